// Package worldtest finds the conformance data for tests: DAT files, traffic and
// physics results that other programs produced. It is no part of the product's API.
package worldtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Conformance returns a path within the conformance folder, which is
// $PORTALSCOPE_CONFORMANCE or else shared/conformance beside the checkout.
// It skips the test when that folder is absent.
func Conformance(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("PORTALSCOPE_CONFORMANCE")
	if dir == "" {
		dir = filepath.Join(Root(t), "..", "shared", "conformance")
	}
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("no conformance data (set PORTALSCOPE_CONFORMANCE): %v", err)
	}
	return filepath.Join(append([]string{dir}, path...)...)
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
