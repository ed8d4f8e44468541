//go:build promises

package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// guardNames looks for each of the release's commands, flags, script words, faults, settings and snapshot fields.
func guardNames(t *testing.T, release *released, today *tree) {
	keeps(t, "command or flag", commandLine(t, &release.tree, "portalctl"), commandLine(t, today, "portalctl"))
	keeps(t, "command or flag", commandLine(t, &release.tree, "portalscope"), commandLine(t, today, "portalscope"))

	was := func(line string) string { return release.run(t, "", line, "portalctl", "run", "-") }
	is := func(line string) string { return today.run(t, t.TempDir(), line, "portalctl", "run", "-") }
	keeps(t, "script word", leadingWords(was("help"), 1), leadingWords(is("help"), 1))
	keeps(t, "script word", leadingWords(was("fault"), 2), leadingWords(is("fault"), 2))
	keeps(t, "snapshot field", jsonFields(t, was("snapshot")), jsonFields(t, is("snapshot")))

	// Each setting still takes the value that it had.
	is("set " + strings.Join(leadingWords(was("set"), 2), "\nset "))
}

func guardWindowWords(t *testing.T, release *released, today *tree) {
	if os.Getenv("DISPLAY") == "" {
		skip(t, "there is no display")
	}
	help := func(tr tree) string {
		tr.home = t.TempDir()
		dats := sampleWorld(t, release)
		return tr.run(t, t.TempDir(), "help\nquit", "portalscope", "--dats", dats, "--size", "320x240", "--script", "-")
	}
	dir := release.cached(t, "window-words", "", func(dir string) {
		check(t, os.WriteFile(filepath.Join(dir, "help.txt"), []byte(help(release.tree)), 0o644))
	})
	keeps(t, "window's word", leadingWords(string(readFile(t, dir, "help.txt")), 1), leadingWords(help(*today), 1))
}

func keeps(t *testing.T, kind string, promised, present []string) {
	t.Helper()
	if len(promised) == 0 {
		t.Errorf("no %s was found in the release", kind)
	}
	for _, name := range promised {
		if !slices.Contains(present, name) {
			t.Errorf("the %s %q is gone", kind, name)
		}
	}
}

var (
	helpCommands = regexp.MustCompile(`(?m)^(?:[A-Z].*)?Commands:\n(?:  .*\n)+`)
	helpFlag     = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[\w-]+)( \S)?`)
)

// commandLine lists a command, its flags and its subcommands with theirs, from their help.
func commandLine(t *testing.T, tr *tree, path ...string) []string {
	help := tr.run(t, "", "", path[0], slices.Concat(path[1:], []string{"--help"})...)
	name := strings.Join(path, " ")
	names := []string{name}
	for _, flag := range helpFlag.FindAllStringSubmatch(help, -1) {
		short, long, value := flag[1], flag[2], ""
		if flag[3] != "" {
			value = " VALUE"
		}
		names = append(names, name+" "+long+value)
		if short != "" {
			names = append(names, name+" "+short+value)
		}
	}
	for _, section := range helpCommands.FindAllString(help, -1) {
		_, rows, _ := strings.Cut(section, "\n")
		for _, sub := range leadingWords(rows, 1) {
			names = append(names, commandLine(t, tr, append(slices.Clip(path), sub)...)...)
		}
	}
	return names
}

// leadingWords returns the first n words of each line that has as many.
func leadingWords(text string, n int) (starts []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) >= n {
			starts = append(starts, strings.Join(words[:n], " "))
		}
	}
	return starts
}

// jsonFields lists the path and type of each value, such as ".player.pos[2] float64".
func jsonFields(t *testing.T, text string) (fields []string) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, inner := range value {
				walk(path+"."+name, inner)
			}
		case []any:
			for i, inner := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), inner)
			}
		default:
			fields = append(fields, fmt.Sprintf("%s %T", path, value))
		}
	}
	var top any
	check(t, json.Unmarshal([]byte(text), &top))
	walk("", top)
	slices.Sort(fields)
	return fields
}
