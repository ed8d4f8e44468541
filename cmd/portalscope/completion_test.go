package main

import (
	"strings"
	"testing"

	"portalscope/app/shell"

	"portalscope/app/version"
)

func TestVersionAndCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"--version":            "portalscope " + version.String() + "\n",
		"__complete --layout ": "player\nqa\n",
		"__complete --script ": ":0\n",
		"__complete --dats ":   ":16\n",
		"__complete bug":       ":0\n",
	} {
		var out strings.Builder
		cmd := command(new(shell.Options))
		cmd.SetArgs(strings.Split(line, " "))
		cmd.SetOut(&out)
		cmd.SetErr(new(strings.Builder))
		if err := cmd.Execute(); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: %v, and printed %.200q", line, err, out.String())
		}
	}
}
