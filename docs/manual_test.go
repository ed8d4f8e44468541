// Package docs_test keeps the manual true: its commands work and its links lead somewhere.
package docs_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/script"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// pages maps the path of each, from the repository's root, to its text.
func pages(t *testing.T) map[string]string {
	t.Chdir(worldtest.Root(t))
	paths, _ := filepath.Glob("docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, "README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(text)
	}
	return all
}

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	anchor := strings.NewReplacer(" ", "-", ".", "", ",", "", "'", "", "?", "", "`", "", ":", "")
	for path, text := range all {
		if name := filepath.ToSlash(path); path != "README.md" && !strings.Contains(all["README.md"], "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(all[target], -1), func(h []string) bool {
				return anchor.Replace(strings.ToLower(h[1])) == m[2]
			}) {
				t.Errorf("%s: %s has no heading #%s", path, target, m[2])
			}
		}
	}
}

// shownLines are the indented lines of a page, without the remarks that follow a gap.
func shownLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line, indented := strings.CutPrefix(line, "    "); indented && line[0] != ' ' {
			line, _, _ = strings.Cut(strings.TrimSpace(line), "  ")
			lines = append(lines, line)
		}
	}
	return lines
}

var (
	writesFile  = regexp.MustCompile(`^(?:echo|printf) .* > [\w.]+$`)
	program     = regexp.MustCompile(`(?:^|\| |bin/)(portalctl|portalscope)\b(.*)`)
	quoted      = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	placeholder = regexp.MustCompile(`\[|\b[A-Z]+\b`)
	longFlag    = regexp.MustCompile(`--[a-z-]+`)
	subcommands = regexp.MustCompile(`^( [a-z]+\b)*`)
)

// TestCommandsWork runs each page's commands in order, in a folder of that page's own. One
// with a placeholder, such as FILE, cannot be run: its subcommand and flags must be in --help.
func TestCommandsWork(t *testing.T) {
	if os.Getenv("DISPLAY") == "" {
		t.Skip("there is no display")
	}
	dats, all := sampletest.Dir(t), pages(t)
	bin, home := programs(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte("version = 1\ndats = '"+dats+"'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PORTALSCOPE_HOME", home)

	ran := 0
	for path, text := range all {
		dir := t.TempDir()
		for name, target := range map[string]string{"bin": bin, "docs": filepath.Join(worldtest.Root(t), "docs")} {
			if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
		}
		for _, line := range shownLines(text) {
			m := program.FindStringSubmatch(line)
			switch {
			case m == nil && writesFile.MatchString(line):
				shell(t, path, dir, line)
			case m == nil:
			case placeholder.MatchString(quoted.ReplaceAllString(line, "")):
				checkUsage(t, path, m[1], m[2])
			case m[1] == "portalscope" && !strings.Contains(line, "--script") && !strings.Contains(line, "completion"):
				line = "echo quit | " + line + " --script -"
				fallthrough
			default:
				shell(t, path, dir, line)
				ran++
			}
		}
	}
	if ran < 15 {
		t.Errorf("only %d commands were found to run", ran)
	}
}

// programs builds both into a folder, which it puts first on the path.
func programs(t *testing.T) (bin string) {
	bin = t.TempDir()
	build := exec.Command("go", "build", "-ldflags=-w", "-o", bin, "./cmd/portalctl", "./cmd/portalscope")
	build.Dir = worldtest.Root(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	return bin
}

func shell(t *testing.T, page, dir, line string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-c", line)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%s: %s: %v\n%.2000s", page, line, err, out)
	}
	return string(out)
}

func checkUsage(t *testing.T, page, name, args string) {
	command := name + subcommands.FindString(args)
	help := shell(t, page, "", command+" --help")
	if !strings.Contains(help, "Usage:\n  "+command) {
		t.Errorf("%s: there is no command %q", page, command)
	}
	for _, flag := range longFlag.FindAllString(args, -1) {
		if !strings.Contains(help, " "+flag+" ") {
			t.Errorf("%s: %s has no flag %s", page, command, flag)
		}
	}
}

var (
	makeTarget = regexp.MustCompile("(?m)(?:^    |`)make ([a-z]+)")
	goTest     = regexp.MustCompile("go test (\\./[a-z/]+)([^`\n]*)")
	testChoice = regexp.MustCompile(`-(run|bench|fuzz) ([A-Za-z]+)`)
	testFlag   = regexp.MustCompile(` -([a-z]+)`)
)

// Running these would run the suite again, so the targets, tests and flags that they name are looked up.
func TestMakeAndGoTestCommandsNameWhatExists(t *testing.T) {
	for path, text := range pages(t) {
		makefile, _ := os.ReadFile("Makefile")
		for _, m := range makeTarget.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(string(makefile), "\n"+m[1]+":") {
				t.Errorf("%s: there is no target %s", path, m[1])
			}
		}
		for _, m := range goTest.FindAllStringSubmatch(text, -1) {
			var source []byte
			files, _ := filepath.Glob(filepath.Join(m[1], "*_test.go"))
			for _, file := range files {
				text, _ := os.ReadFile(file)
				source = append(source, text...)
			}
			patterns := []string{`func (Test|Benchmark)`}
			for _, choice := range testChoice.FindAllStringSubmatch(m[2], -1) {
				patterns = append(patterns, `func \w*`+choice[2])
			}
			for _, flag := range testFlag.FindAllStringSubmatch(m[2], -1) {
				if !slices.Contains(strings.Fields("run bench benchtime benchmem count cpu cpuprofile fuzz fuzztime timeout v"), flag[1]) {
					patterns = append(patterns, `flag\.\w+\("`+flag[1]+`"`)
				}
			}
			for _, pattern := range patterns {
				if !regexp.MustCompile(pattern).Match(source) {
					t.Errorf("%s: %s: nothing there matches %s", path, m[0], pattern)
				}
			}
		}
	}
}

func TestScriptLinesParse(t *testing.T) {
	table, parsed := script.NewTable(), 0
	for path, text := range pages(t) {
		for _, line := range shownLines(text) {
			word, _, _ := strings.Cut(line, " ")
			if !slices.ContainsFunc(table.Words(), func(w script.Word) bool { return w.Name == word }) {
				continue
			}
			if _, err := table.Parse(line); err != nil {
				t.Errorf("%s: %s: %v", path, line, err)
			}
			parsed++
		}
	}
	if parsed == 0 {
		t.Error("no script line was found")
	}
}
