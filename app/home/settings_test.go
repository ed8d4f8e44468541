package home

import (
	"fmt"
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
		FieldOfView: 90, CameraShoulder: 55, // newer than the file, like the last line of the preferences
	}, Preferences: Preferences{
		Fullscreen: true, UIScale: 150, MouseSpeed: 60, InvertLook: true, Volume: 50, EffectsVolume: 40, AmbienceVolume: 30, InterfaceVolume: 20,
		Brightness: 100, BackgroundFPS: 20, Gamepad: true, FineDetail: DetailAuto, AutoQuality: true,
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

func TestAMistakeIsNamedByLineAndTheFileIsLeftAlone(t *testing.T) {
	for line, hint := range map[string]string{
		`dats = "C:\Games"`:    "backslash",
		`dats = "C:\temp"`:     "backslash",
		`layout = player`:      "needs quotes",
		`layout = “player”`:    "straight",
		`layout = "player`:     "",
		`cover = 'retail'`:     "already",
		"volume =\u00a03":      "no-break",
		`volume 3`:             "",
		`ui_scale = 1.5`:       "in percent",
		`fullscreen = 'maybe'`: "on, off",
		`password = "s3cret"`:  "keyring",
		`version = 2`:          "knows version 1",
	} {
		text := "# mine\ncover = 'fade'\n" + line + "\nhold = false\n"
		f := withSettings(t, text)
		got, problems := f.LoadSettings()
		want := DefaultSettings()
		want.Client.Cover, want.Client.Hold = frame.StyleFade, false
		if got != want || len(problems) != 1 || !strings.Contains(problems[0], "settings.toml, line 3: ") || !strings.Contains(problems[0], hint) {
			t.Errorf("%s gives %+v and %q", line, got, problems)
		}
		if read(t, f.SettingsFile()) != text || strings.Contains(problems[0], "s3cret") {
			t.Errorf("%s: the file was changed, or is quoted in %q", line, problems)
		}
		err := f.SaveSetting("hold", "on")
		if after := read(t, f.SettingsFile()); !strings.Contains(after, line) || err != nil && after != text {
			t.Errorf("%s: saving gives %v and\n%s", line, err, after)
		}
	}
}

func TestAFileWithABrokenLineOrOfAnotherVersionIsNotWritten(t *testing.T) {
	for text, why := range map[string]string{"hold = true\nvolume 3\n": "line 2", "version = 2\n": "not of version 1"} {
		if err := withSettings(t, text).SaveSetting("hold", "off"); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAReadOnlyFileIsNotWritten(t *testing.T) {
	f := withSettings(t, "hold = true\n")
	if err := os.Chmod(f.SettingsFile(), 0o444); err != nil {
		t.Fatal(err)
	}
	if err := f.SaveSetting("hold", "off"); err == nil || read(t, f.SettingsFile()) != "hold = true\n" {
		t.Errorf("it was written: %v", err)
	}
}

func TestEachDamagedFileIsSetAside(t *testing.T) {
	f := withSettings(t, "")
	for i, text := range []string{"\x00\x00\x00\x00", "<html>\n"} {
		if err := WriteFile(f.SettingsFile(), []byte(text)); err != nil {
			t.Fatal(err)
		}
		aside := fmt.Sprint(".damaged-", i+1)
		if got, problems := f.LoadSettings(); got != DefaultSettings() || len(problems) != 1 || !strings.Contains(problems[0], aside) {
			t.Errorf("got %+v, %q", got, problems)
		}
		if kept := read(t, f.SettingsFile()+aside); kept != text {
			t.Errorf("kept %q", kept)
		}
	}
}

func TestSavingKeepsTheOwnersCommentsAndLineEnds(t *testing.T) {
	const before = "# mine\nCover = 'retail' # why not\n\n# for later\n[later]\nhold = 1\n"
	const after = "# mine\nCover = 'fade' # why not\nhold = false\ndats = \"C:\\\\Asheron's Call\"\nvolume = 5\n\n# for later\n[later]\nhold = 1\n"
	for _, end := range []string{"\n", "\r\n"} {
		f := withSettings(t, strings.ReplaceAll(before, "\n", end))
		for _, change := range [][2]string{{"cover", "fade"}, {"hold", "off"}, {KeyDats, `C:\Asheron's Call`}, {"volume", "5%"}} {
			if err := f.SaveSetting(change[0], change[1]); err != nil {
				t.Fatal(err)
			}
		}
		if got := read(t, f.SettingsFile()); got != strings.ReplaceAll(after, "\n", end) {
			t.Errorf("got %q", got)
		}
	}
}
