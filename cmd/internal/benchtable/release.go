package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"portalscope/cmd/internal/promises"
)

// baseline is the release that figures are compared with.
var baseline = promises.Releases[0]

// checkOutBaseline puts that release's source into a new folder. It adds today's files named *_portable_test.go
// to the packages that are compared, since their benchmarks are newer than the release.
func checkOutBaseline(dir string, rows []row) error {
	archive, err := exec.Command("git", "archive", baseline.Commit).Output()
	if err != nil {
		return fmt.Errorf("git does not have release %s: %w", baseline.Name, err)
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	unpack := exec.Command("tar", "-xf", "-", "-C", dir)
	unpack.Stdin = bytes.NewReader(archive)
	if out, err := unpack.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	for _, r := range rows {
		files, _ := filepath.Glob(filepath.Join(r.benchmark.pkg, "*_portable_test.go"))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, file), source, 0o644)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
