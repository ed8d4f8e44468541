//go:build promises

package promises

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func sampleWorld(t *testing.T, release *released) string {
	return release.cached(t, "sample-world", "", func(dir string) { release.run(t, "", "", "portalctl", "sample", dir) })
}

// guardSampleWorld lets that world grow and nothing else, since bug files were made in it.
func guardSampleWorld(t *testing.T, release *released, _ *tree) {
	if runtime.GOARCH != "amd64" {
		skip(t, "a release's sample world is the one that it makes on amd64")
	}
	was, is := sampleWorld(t, release), sampletest.Dir(t)
	keepsRecords(t, was, is)
	keepsContent(t, was, is)
}

func keepsRecords(t *testing.T, wasDir, isDir string) {
	was, err := dat.Open(wasDir)
	check(t, err)
	defer was.Close()
	is, err := dat.Open(isDir)
	check(t, err)
	defer is.Close()

	const mostShown = 20
	count, broken := 0, 0
	for _, file := range was.Files() {
		for entry, err := range was.Entries(file) {
			check(t, err)
			count++
			change := recordChange(t, was, is, entry)
			if change == "" {
				continue
			}
			broken++
			if broken <= mostShown {
				t.Logf("%s %v of %v %s", entry.Type(), entry.ID, file, change)
			}
		}
	}
	if broken > 0 || count == 0 {
		t.Errorf("%d of the release's %d records are gone or changed", broken, count)
	}
}

func recordChange(t *testing.T, was, is *dat.Set, entry dat.Entry) string {
	want, err := was.Bytes(entry)
	check(t, err)
	found, err := is.Find(entry.File, entry.ID)
	if err != nil {
		return "is gone"
	}
	got, err := is.Bytes(found)
	check(t, err)
	if !bytes.Equal(got, want) {
		return "has changed"
	}
	return ""
}

// keepsContent allows additions only at the ends of lists, because the sandbox's ids follow their order.
func keepsContent(t *testing.T, wasDir, isDir string) {
	was, err := spawn.Load(wasDir)
	check(t, err)
	is, err := spawn.Load(isDir)
	check(t, err)
	if len(was.Objects) == 0 {
		t.Fatal("the release's sample world has no object")
	}

	is.Objects = cutTo(is.Objects, was.Objects)
	is.Items = cutTo(is.Items, was.Items)
	is.Places = cutTo(is.Places, was.Places)
	is.Props = append(was.Props[:0:0], cutTo(is.Props, was.Props)...)
	is.Spells = cutTo(is.Spells, was.Spells)
	for recall := range is.Recalls {
		if _, old := was.Recalls[recall]; !old {
			delete(is.Recalls, recall)
		}
	}
	if difference := cmp.Diff(was, is); difference != "" {
		t.Errorf("%s has changed (-release +today):\n%.4000s", spawn.FileName, difference)
	}
}

func cutTo[T any](list, model []T) []T { return list[:min(len(list), len(model))] }
