package shell

import (
	"strings"
	"testing"
)

func TestSetAndKeepReadSettingsAndPreferencesAlike(t *testing.T) {
	g, err := newGUI(testOptions(t))
	if err != nil {
		t.Fatal(err)
	}
	for line, complaint := range map[string]string{
		"set volume = 50% # quiet": "",
		"set hour = 5 # dawn":      "",
		"keep hold no":             "",
		"keep reconnect no":        "",
		"set volume 101":           "from 0 to 100, in percent",
		"set hour 5%":              "from -1 to 23, not",
		"set volum 1":              `"volume"`,
		"keep houur 1":             `"hour"`,
		"set volume 1 2":           "write it as: set [NAME [VALUE]]",
		"keep hour":                "write it as: keep NAME VALUE",
	} {
		_, err := g.table.Parse(line)
		if complaint == "" && err != nil {
			t.Errorf("%s: %v", line, err)
		}
		if complaint != "" && (err == nil || !strings.Contains(err.Error(), complaint)) {
			t.Errorf("%s: got %v, want %s", line, err, complaint)
		}
	}
}
