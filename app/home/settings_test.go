package home

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/app/frame"
)

func withSettings(t *testing.T, text string) Folders {
	t.Helper()
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	f := Find()
	if err := WriteFile(f.SettingsFile(), []byte(text)); err != nil {
		t.Fatal(err)
	}
	return f
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1OpensWhole(t *testing.T) {
	want := Settings{Dats: `C:\Turbine\Asheron's Call`, Layout: "player", Client: frame.Settings{
		NearRadius: 3, FarRadius: 6, ApplyBudget: 4, Cover: frame.StyleRetail, LoginComplete: frame.AtAim,
		Camera: frame.Overhead, FloodRoot: frame.RootPlayer, Hour: 9, RenderScale: 50, AntiAliasing: 4, UploadBudget: 2,
	}}
	fixture := read(t, "testdata/settings-v1.toml")
	for _, text := range []string{fixture, "\ufeff" + strings.ReplaceAll(fixture, "\n", "\r\n")} {
		got, problems := withSettings(t, text).LoadSettings()
		if diff := cmp.Diff(want, got); diff != "" || problems != nil {
			t.Errorf("%v\n%s", problems, diff)
		}
	}
}

func TestAMistakeCostsOnlyItsValue(t *testing.T) {
	const text = "cover = 'fade'\nfar_radius = 900\nnear_radios = 2\n"
	f := withSettings(t, text)
	got, problems := f.LoadSettings()
	all := strings.Join(problems, "\n")
	if got.Client.Cover != frame.StyleFade || got.Client.FarRadius != 8 || read(t, f.SettingsFile()) != text ||
		!strings.Contains(all, "line 2: far_radius is a whole number") || !strings.Contains(all, `line 3: there is no setting "near_radios"; did you mean "near_radius"?`) {
		t.Errorf("got %+v\n%s", got, all)
	}
}

func TestEachDamagedFileIsSetAside(t *testing.T) {
	const text = "cover = 'fade'\ndats = \"C:\\Games\"\n"
	f := withSettings(t, text)
	if err := f.SaveSetting("hold", "off"); err == nil {
		t.Error("a damaged file was written to")
	}
	for _, aside := range []string{".damaged-1", ".damaged-2"} {
		got, problems := f.LoadSettings()
		if got.Client != frame.DefaultSettings() || len(problems) != 1 || !strings.Contains(problems[0], "line 2") || !strings.Contains(problems[0], "backslash") {
			t.Errorf("got %+v, %q", got, problems)
		}
		if kept := read(t, f.SettingsFile()+aside); kept != text {
			t.Errorf("kept %q", kept)
		}
		if err := WriteFile(f.SettingsFile(), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSavingKeepsTheOwnersComments(t *testing.T) {
	f := withSettings(t, "# mine\ncover = 'retail' # why not\n\n[later]\nhold = 1\n")
	for _, change := range [][2]string{{"cover", "fade"}, {"hold", "off"}, {KeyDats, `C:\Asheron's Call`}} {
		if err := f.SaveSetting(change[0], change[1]); err != nil {
			t.Fatal(err)
		}
	}
	const want = "# mine\ncover = 'fade' # why not\n\nhold = false\ndats = \"C:\\\\Asheron's Call\"\n[later]\nhold = 1\n"
	if got := read(t, f.SettingsFile()); got != want {
		t.Errorf("got\n%s", got)
	}
}
