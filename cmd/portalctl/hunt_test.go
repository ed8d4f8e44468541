package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/search"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// buildPlanted builds portalctl with all the plants in it, and leaves the source as it is.
func buildPlanted(b *testing.B) string {
	root, dir := worldtest.Root(b), b.TempDir()
	texts := map[string]string{}
	for _, p := range plants {
		if p.file == "" {
			continue
		}
		path := filepath.Join(root, p.file)
		if texts[path] == "" {
			text, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			texts[path] = string(text)
		}
		for old, changed := range map[string]string{p.old: p.new, p.old2: p.new2} {
			if n := strings.Count(texts[path], old); old != "" && n != 1 {
				b.Fatalf("%s: %s has %q %d times", p.name, p.file, old, n)
			}
			texts[path] = strings.Replace(texts[path], old, strings.ReplaceAll(changed, "BUG", fmt.Sprintf("(planted == %q)", p.name)), 1)
		}
		pkg := filepath.Dir(path)
		texts[filepath.Join(pkg, "planted.go")] = fmt.Sprintf("package %s\nimport \"os\"\nvar planted = os.Getenv(\"PLANTED\")\n", filepath.Base(pkg))
	}
	replace := map[string]string{}
	for path, text := range texts {
		replace[path] = writeTemp(b, dir, fmt.Sprint(len(replace), ".go"), text)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	program := filepath.Join(dir, "portalctl.exe")
	if out, err := exec.Command("go", "build", "-overlay", writeTemp(b, dir, "overlay.json", string(overlay)), "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

func writeTemp(b *testing.B, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkPlantedBugs hunts each plant on the sample world, with the default seed. A time is half
// the processor time up to the shrunk script, so it is that of two idle cores however busy the machine is.
func BenchmarkPlantedBugs(b *testing.B) {
	const (
		patience = 60 * time.Second
		runs     = "1000" // more than that allows
	)
	program, dats := buildPlanted(b), sampletest.Dir(b)
	var lines []int
	var times []time.Duration
	for _, p := range plants {
		b.Run(p.name, func(b *testing.B) {
			dir := b.TempDir()
			cmd := exec.Command(program, "hunt", "--dats", dats, "--first", "--runs", runs, "--json", "--out", dir, "--setup", writeTemp(b, dir, "setup", p.setup))
			cmd.Env = append(os.Environ(), "PLANTED="+p.name, "GOMAXPROCS=2", "PORTALSCOPE_HOME="+dir)
			out, err := cmd.Output()
			var first search.Finding
			if cmd.ProcessState.ExitCode() > 1 || json.NewDecoder(bytes.NewReader(out)).Decode(&first) != nil {
				b.Fatalf("%v\n%s", err, out)
			}
			took := (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()) / 2
			b.ReportMetric(took.Seconds(), "s")
			b.ReportMetric(float64(len(first.Lines)), "lines")
			b.Logf("run %d: %s %q", first.Run, first.Sentence, first.Lines)
			if first.Name == "" {
				return
			}
			mended := slices.DeleteFunc(slices.Clone(first.Lines), func(line string) bool { return line == p.setup })
			cmd = exec.Command(program, "run", "--dats", dats, "--bugs", dir, writeTemp(b, dir, "mended", strings.Join(mended, "\n")))
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Errorf("the script fails without the plant too: %s", out)
			} else if took <= patience {
				lines, times = append(lines, len(first.Lines)), append(times, took)
			}
		})
	}
	b.Run("all", func(b *testing.B) {
		if len(lines) == 0 {
			b.Fatal("nothing was found")
		}
		slices.Sort(lines)
		slices.Sort(times)
		b.ReportMetric(100*float64(len(lines))/float64(len(plants)), "found-%")
		b.ReportMetric(float64(lines[len(lines)/2]), "median-lines")
		b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	})
}
