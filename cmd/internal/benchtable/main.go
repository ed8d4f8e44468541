// Benchtable is make bench: it runs the benchmarks that docs/performance.md names, and
// prints each figure beside its target. With -write it also puts them in that page. Where a table has
// columns for release 0.1.0, it builds that from git and runs the two by turns.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"portalscope/world/kit/slice"
)

const pagePath = "docs/performance.md"

func main() {
	write := flag.Bool("write", false, "put the figures in "+pagePath)
	only := flag.String("only", "", "run only the benchmarks whose package and name match this `REGEXP`")
	runs := flag.Int("runs", 3, "give the median of this many runs")
	flag.Parse()
	if err := run(*only, max(*runs, 1), *write); err != nil {
		fmt.Fprintln(os.Stderr, "benchtable:", err)
		os.Exit(1)
	}
}

func run(only string, runs int, write bool) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	page, err := parsePage(string(text))
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "benchtable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	began, misses, failures := time.Now(), 0, 0
	rows := slices.DeleteFunc(page.rows, func(r row) bool { return !wanted.MatchString(r.benchmark.String()) })
	today := &tree{source: ".", binaries: filepath.Join(scratch, "today"), outputs: map[benchmark][]string{}}
	release := &tree{source: filepath.Join(scratch, "source"), binaries: filepath.Join(scratch, "release"), outputs: map[benchmark][]string{}}
	if compared := slice.Filter(rows, func(r row) bool { return r.compared }); len(compared) > 0 {
		if err := checkOutBaseline(release.source, compared); err != nil {
			return err
		}
	}
	// Whole passes, so that a slow spell of the machine spoils only one run of each.
	for pass := range runs {
		fmt.Fprintf(os.Stderr, "Run %d of %d\n", pass+1, runs)
		for _, row := range rows {
			page.setMachine(today.measure(row.benchmark, pass))
			if row.compared {
				release.measure(row.benchmark, pass)
			}
		}
	}
	for _, row := range rows {
		figure, verdict := "not measured", ""
		now, ok := row.median(today.outputs[row.benchmark])
		then, okThen := row.median(release.outputs[row.benchmark])
		if !ok || row.compared && !okThen {
			failures++
		} else if figure = page.fill(row, now, then); !row.meets(now, then) {
			misses++
			verdict = "  MISSED"
		}
		fmt.Printf("%-72s %14s  %s%s\n", strings.ReplaceAll(row.what, "`", ""), figure, row.target, verdict)
	}
	fmt.Printf("Missed: %d. That took %v.\n", misses, time.Since(began).Round(time.Second))
	if write {
		if err := os.WriteFile(pagePath, []byte(page.String()), 0o644); err != nil {
			return err
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d figures could not be measured", failures)
	}
	return nil
}

// median is not ok if any run lacks the figure.
func (r row) median(outputs []string) (value float64, ok bool) {
	values := make([]float64, len(outputs))
	for i, output := range outputs {
		if values[i], ok = r.find(output); !ok {
			return 0, false
		}
	}
	if len(values) == 0 {
		return 0, false
	}
	slices.Sort(values)
	return values[len(values)/2], true
}

// benchmark is a Go benchmark, without the word Benchmark.
type benchmark struct{ pkg, name string }

func (b benchmark) String() string { return b.pkg + " " + b.name }

// tree is one version's source, and what its benchmarks printed in each pass.
type tree struct {
	source, binaries string
	outputs          map[benchmark][]string
}

// measure runs a benchmark unless this pass already has.
func (t *tree) measure(b benchmark, pass int) (output string) {
	if len(t.outputs[b]) <= pass {
		output, err := t.run(b)
		if err != nil {
			fmt.Fprintf(os.Stderr, "%v in %s: %v\n%s", b, t.source, err, output)
		}
		t.outputs[b] = append(t.outputs[b], output)
	}
	return t.outputs[b][pass]
}

// run gives each benchmark a process of its own, so that none inherits another's heap.
func (t *tree) run(b benchmark) (string, error) {
	binary := filepath.Join(t.binaries, strings.ReplaceAll(b.pkg, "/", "-")+".exe")
	if _, err := os.Stat(binary); err != nil {
		if out, err := exec.Command("go", "test", "-C", t.source, "-c", "-o", binary, "./"+b.pkg).CombinedOutput(); err != nil {
			return string(out), err
		}
	}
	pattern := "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(b.name), "/", "$/^") + "$"
	cmd := exec.Command(binary, "-test.run", "^$", "-test.bench", pattern, "-test.benchmem")
	cmd.Dir = filepath.Join(t.source, b.pkg)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

var cpuLine = regexp.MustCompile(`(?m)^cpu: (.*\S)`)

func (p *page) setMachine(output string) {
	i := slices.IndexFunc(p.lines, func(line string) bool { return strings.HasPrefix(line, "Machine: ") })
	if cpu := cpuLine.FindStringSubmatch(output); cpu != nil && i >= 0 {
		p.lines[i] = fmt.Sprintf("Machine: %s, %d cores, %s/%s, %s.", cpu[1], runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	}
}
