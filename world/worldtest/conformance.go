// Package worldtest finds the conformance data for tests: DAT files, traffic and
// physics results that other programs produced. It is no part of the product's API.
package worldtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Conformance returns a path within the conformance folder, which is
// $PORTALSCOPE_CONFORMANCE or else shared/conformance beside the checkout.
// It skips the test when that folder is absent. So that only comparisons with other programs
// can skip, a test must declare itself one: its name starts with TestConformance, or it is
// within a subtest named "conformance". Any other fails, whether or not the folder is there.
func Conformance(t testing.TB, path ...string) string {
	t.Helper()
	if !mayCompare(t.Name()) {
		t.Fatal(`only a comparison with other programs may read the conformance data: use sampletest, ` +
			`or name the test TestConformance... or the subtest "conformance"`)
	}
	dir := os.Getenv("PORTALSCOPE_CONFORMANCE")
	if dir == "" {
		dir = filepath.Join(Root(t), "..", "shared", "conformance")
	}
	if _, err := os.Stat(dir); err != nil {
		t.Skip("there is no conformance data to compare with (set PORTALSCOPE_CONFORMANCE)")
	}
	return filepath.Join(append([]string{dir}, path...)...)
}

// mayCompare lets benchmarks by too, since they assert nothing and make test does not run them.
func mayCompare(name string) bool {
	return strings.HasPrefix(name, "TestConformance") || strings.HasPrefix(name, "Benchmark") ||
		slices.Contains(strings.Split(name, "/"), "conformance")
}

// Root returns the top folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			t.Fatal("no go.mod above the working folder")
		}
		dir = parent
	}
}
