// Benchtable is make bench: it runs the benchmarks that docs/performance.md names, and
// prints each figure beside its target. With -write it also puts them in that page.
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
	binaries, err := os.MkdirTemp("", "benchtable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(binaries)

	began, outputs, misses, failures := time.Now(), map[benchmark][]string{}, 0, 0
	rows := slices.DeleteFunc(page.rows, func(r row) bool { return !wanted.MatchString(r.benchmark.String()) })
	// Whole passes, so that a slow spell of the machine spoils only one run of each.
	for pass := range runs {
		fmt.Fprintf(os.Stderr, "Run %d of %d\n", pass+1, runs)
		for _, row := range rows {
			if len(outputs[row.benchmark]) > pass {
				continue
			}
			output, err := row.benchmark.run(binaries)
			if err != nil {
				fmt.Fprintf(os.Stderr, "%v: %v\n%s", row.benchmark, err, output)
			}
			outputs[row.benchmark] = append(outputs[row.benchmark], output)
			page.setMachine(output)
		}
	}
	for _, row := range rows {
		figure, verdict := "not measured", ""
		if value, ok := row.median(outputs[row.benchmark]); !ok {
			failures++
		} else if figure = page.fill(row, value); !row.meets(value) {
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
	slices.Sort(values)
	return values[len(values)/2], true
}

// benchmark is a Go benchmark, without the word Benchmark.
type benchmark struct{ pkg, name string }

func (b benchmark) String() string { return b.pkg + " " + b.name }

// run gives each benchmark a process of its own, so that none inherits another's heap.
func (b benchmark) run(binaries string) (string, error) {
	binary := filepath.Join(binaries, strings.ReplaceAll(b.pkg, "/", "-")+".exe")
	if _, err := os.Stat(binary); err != nil {
		if out, err := exec.Command("go", "test", "-c", "-o", binary, "./"+b.pkg).CombinedOutput(); err != nil {
			return string(out), err
		}
	}
	pattern := "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(b.name), "/", "$/^") + "$"
	cmd := exec.Command(binary, "-test.run", "^$", "-test.bench", pattern, "-test.benchmem")
	cmd.Dir = b.pkg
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
