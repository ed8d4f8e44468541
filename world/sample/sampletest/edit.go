package sampletest

import (
	"os"
	"path/filepath"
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
	set, err := dat.Open(Dir(t))
	check(t, err)
	defer set.Close()
	room, err := set.EnvCell(cell)
	check(t, err)
	change(room)

	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{Iteration: 1})
	check(t, err)
	check(t, w.Add(room))
	for entry, err := range set.Entries(dat.CellFile) {
		check(t, err)
		if entry.ID != dat.ID(cell) && entry.ID != dat.IterationID {
			data, err := set.Bytes(entry)
			check(t, err)
			check(t, w.AddRaw(dat.CellFile, entry.ID, data))
		}
	}
	check(t, w.Close())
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
