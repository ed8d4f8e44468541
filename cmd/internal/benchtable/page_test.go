package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

func TestFiguresAreFilledIn(t *testing.T) {
	const output = "BenchmarkA-2 \t 10\t 241234 ns/op\t 1.5 p99-ms\t 1234567 steps/s\t 0 allocs/op\nPASS\n"
	for before, after := range map[string]string{
		"| Open | under 20 ms | | `a A ns/op` |":                  "| Open | under 20 ms | 0.24 ms | `a A ns/op` |",
		"| Step | under 1.5 ms | 1 ms | `a A p99-ms` |":           "| Step | under 1.5 ms | **1.5 ms** (missed) | `a A p99-ms` |",
		"| Step | | **9 ms** (missed) | `a A p99-ms` |":           "| Step | | 1.5 ms | `a A p99-ms` |",
		"| Rate | at least 2,000,000 | | `a A steps/s` |":         "| Rate | at least 2,000,000 | **1,230,000** (missed) | `a A steps/s` |",
		"| Allocations | at most 0 | 3 | `a A/sub allocs/op` |":   "| Allocations | at most 0 | 0 | `a A/sub allocs/op` |",
		"| Step | at least 2 times better | | | | `a A p99-ms` |": "| Step | at least 2 times better | 1.5 ms | 3 ms | 2 | `a A p99-ms` |",
		"| Step | at least 3 times better | | | | `a A p99-ms` |": "| Step | at least 3 times better | **1.5 ms** (missed) | 3 ms | 2 | `a A p99-ms` |",
	} {
		p, err := parsePage(before)
		if err != nil || len(p.rows) != 1 {
			t.Fatalf("%s: %+v, %v", before, p, err)
		}
		value, ok := p.rows[0].find(output)
		if p.fill(p.rows[0], value, 3); !ok || p.String() != after {
			t.Errorf("got  %s\nwant %s", p, after)
		}
	}
	if _, err := parsePage("| Open | about 20 ms | | `a A ns/op` |"); err == nil {
		t.Error("a target that cannot be judged was accepted")
	}
}

func TestEveryRowOfThePageNamesABenchmark(t *testing.T) {
	t.Chdir(worldtest.Root(t))
	text, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	p, err := parsePage(string(text))
	if want := strings.Count(string(text), "\n| ") - strings.Count(string(text), "\n|---"); err != nil || len(p.rows) != want {
		t.Fatalf("%v; the tables have %d rows, and these were understood: %+v", err, want, p)
	}
	for _, r := range p.rows {
		name, _, _ := strings.Cut(r.benchmark.name, "/")
		files, _ := filepath.Glob(filepath.Join(r.benchmark.pkg, "*_test.go"))
		found := false
		for _, file := range files {
			source, _ := os.ReadFile(file)
			found = found || strings.Contains(string(source), "func Benchmark"+name+"(")
		}
		if !found {
			t.Errorf("line %d: there is no benchmark %v", r.line+1, r.benchmark)
		}
	}
}
