package overlay

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

const fixture = "0123456789abcdef-1"

func TestVersion1GivesEachLevelItsOwnRecords(t *testing.T) {
	store, err := Named(fixture, "testdata/version1")
	if err != nil {
		t.Fatal(err)
	}
	base, err := dat.Open(sampletest.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	defer base.Close()
	whole, leftOut := store.Whole()
	if whole != (Levels{3, 2}) || len(leftOut) != 1 {
		t.Errorf("it is whole up to %v, without %q", whole, leftOut)
	}
	for levels, want := range map[Levels]string{{}: "", {2, 0}: "second", whole: "third"} {
		set := base.With(store.At(levels))
		var got []byte
		if entry, err := set.Find(dat.PortalFile, 0x31000001); err == nil {
			got, _ = set.Bytes(entry)
		}
		_, err := set.EnvCell(0x01250100)
		if string(got) != want || (err != nil) != (levels == whole) {
			t.Errorf("at %v the record is %q, and the room gives %v", levels, got, err)
		}
	}

	ids := func(set *dat.Set, file dat.File) (all []dat.ID) {
		for entry := range set.Entries(file) {
			all = append(all, entry.ID)
		}
		return all
	}
	set := base.With(store.At(whole))
	if portal := ids(set, dat.PortalFile); !slices.IsSorted(portal) || len(portal) != len(ids(base, dat.PortalFile))+1 {
		t.Errorf("the portal file lists %d records", len(portal))
	}
	if got, want := len(ids(set, dat.CellFile)), len(ids(base, dat.CellFile))-2; got != want {
		t.Errorf("the cell file lists %d records, want %d", got, want)
	}
}

func TestWhatIsNoOverlayIsRefused(t *testing.T) {
	for manifest, want := range map[string]string{`{"version":2}`: "newer Portalscope", `{"vers`: "delete that folder"} {
		dir := filepath.Join(t.TempDir(), fixture)
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, manifestName), []byte(manifest), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Named(fixture, filepath.Dir(dir)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", manifest, err)
		}
	}
	if _, err := Named("../version1/"+fixture, "testdata/version1"); err == nil {
		t.Error("a recording may name any folder")
	}
}
