//go:build promises

package promises

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// guardFixtures keeps the release's stored files as they were, so that the tests which read them read the real thing.
func guardFixtures(t *testing.T, release *released, today *tree) {
	names := fixtures(string(readFile(t, release.source, "docs", "formats.md")))
	if len(names) == 0 {
		t.Fatal("the release's docs/formats.md names no fixture")
	}
	for _, name := range names {
		now, err := os.ReadFile(filepath.Join(today.source, name))
		if err != nil {
			t.Error(err)
		} else if !bytes.Equal(now, readFile(t, release.source, name)) {
			t.Errorf("%s is not as the release stored it", name)
		}
	}
}

var (
	fixtureCell = regexp.MustCompile(`(?m)\| ([^|]*/testdata/[^|]*) \|$`)
	codeSpan    = regexp.MustCompile("`([^`]+)`")
)

// fixtures reads the last column of the table of formats. A bare name is in the folder of the one before it.
func fixtures(page string) (names []string) {
	for _, cell := range fixtureCell.FindAllStringSubmatch(page, -1) {
		for _, span := range codeSpan.FindAllStringSubmatch(cell[1], -1) {
			name := span[1]
			if !strings.Contains(name, "/") && len(names) > 0 {
				name = path.Join(path.Dir(names[len(names)-1]), name)
			}
			names = append(names, name)
		}
	}
	return names
}
