package sampletest

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

// Copy returns a folder with the sample world in it, which the test may change.
func Copy(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(Dir(t))))
	return dir
}

// CellFileWith returns the bytes of the world's cell file with one room changed.
func CellFileWith(t testing.TB, cell world.CellID, change func(*dat.EnvCell)) []byte {
	t.Helper()
	dir := Edited(t, func(set *dat.Set) []dat.Record {
		room, err := set.EnvCell(cell)
		check(t, err)
		change(room)
		return []dat.Record{room}
	})
	data, err := os.ReadFile(filepath.Join(dir, dat.CellFile.String()))
	check(t, err)
	return data
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

// Edited returns a folder with the world's DAT files, in which some records are replaced.
func Edited(t testing.TB, change func(*dat.Set) []dat.Record) string {
	t.Helper()
	return edited(t, 1, change)
}

// Patched is Edited with the changes as a second patch, as a server of its own would have them.
func Patched(t testing.TB, change func(*dat.Set) []dat.Record) string {
	t.Helper()
	return edited(t, 2, change)
}

func edited(t testing.TB, iteration int, change func(*dat.Set) []dat.Record) string {
	t.Helper()
	set, err := dat.Open(Dir(t))
	check(t, err)
	defer set.Close()
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{Iteration: iteration})
	check(t, err)
	replaced := map[dat.ID]bool{dat.IterationID: true}
	for _, record := range change(set) {
		check(t, w.Add(record))
		replaced[dat.ID(reflect.ValueOf(record).Elem().FieldByName("ID").Uint())] = true
	}
	for _, file := range set.Files() {
		for entry, err := range set.Entries(file) {
			check(t, err)
			if !replaced[entry.ID] {
				check(t, w.Copy(set, entry))
			}
		}
	}
	check(t, w.Close())
	return dir
}

// Levelled gives a mesh a table of its own in which it ends at a distance, and then the others in turn, each at twice the last.
// A distance of 0 hides it. It returns the records for Edited.
func Levelled(t testing.TB, set *dat.Set, id dat.ID, maxDist float32, coarser ...dat.ID) []dat.Record {
	t.Helper()
	mesh, err := set.GfxObj(id)
	check(t, err)
	mesh.Degrade = 0x11100000 | id&0xFFFFF
	table := &dat.DegradeInfo{ID: mesh.Degrade}
	for _, level := range append([]dat.ID{id}, coarser...) {
		table.Levels = append(table.Levels, dat.DegradeLevel{GfxObj: level, Mode: dat.BillboardNone, IdealDist: maxDist / 2, MaxDist: maxDist})
		maxDist *= 2
	}
	table.Levels = append(table.Levels, dat.DegradeLevel{Mode: dat.BillboardNone, IdealDist: math.MaxFloat32, MaxDist: math.MaxFloat32})
	return []dat.Record{mesh, table}
}
