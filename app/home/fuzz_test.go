package home

import (
	"os"
	"testing"
)

// Whatever is in the file, the settings are usable, and saving one changes no other.
func FuzzSettings(f *testing.F) {
	fixture, err := os.ReadFile("testdata/settings-v1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fixture)
	f.Add([]byte("Cover = 'retail' # why\r\ndats = \"C:\\Games\"\r\n[later]\r\nhold = [1, {a = 2}]\r\n"))
	f.Add([]byte("dats = '''\nhold = true\n'''\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		folders := Folders{Config: t.TempDir()}
		if err := os.WriteFile(folders.SettingsFile(), text, 0o600); err != nil {
			t.Fatal(err)
		}
		want, _ := folders.LoadSettings()
		if err := want.Client.Check(); err != nil {
			t.Fatal(err)
		}
		if folders.SaveSetting("hold", "off") == nil {
			want.Client.Hold = false
		}
		if got, problems := folders.LoadSettings(); got != want {
			t.Errorf("got %+v\nwant %+v\n%q", got, want, problems)
		}
	})
}
