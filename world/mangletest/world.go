package mangletest

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// World copies a folder of DAT files, with some records of some types changed, and returns the copy.
func (m *Mangler) World(t *testing.T, from string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := dat.Open(from)
	must(err)
	defer set.Close()
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	must(err)
	defer w.Abort()
	trial := trial{dir: t.TempDir()}
	defer trial.end()

	// If all types were damaged at once, the first fault would hide the rest.
	shares := map[string]float64{"Iteration": 0}
	for _, file := range set.Files() {
		for e, err := range set.Entries(file) {
			must(err)
			if _, chosen := shares[e.Type()]; !chosen {
				shares[e.Type()] = Pick(m, 0, 0, 0.2, 1)
			}
			if m.Float64() < shares[e.Type()] {
				if record := m.record(set, e); record != nil && trial.fits(file, record) {
					must(w.AddTo(file, record))
					continue
				}
			}
			if e.ID != dat.IterationID {
				data, err := set.Bytes(e)
				must(err)
				must(w.AddRaw(file, e.ID, data))
			}
		}
	}
	must(w.Close())
	if text, err := os.ReadFile(filepath.Join(from, spawn.FileName)); err == nil {
		must(os.WriteFile(filepath.Join(dir, spawn.FileName), text, 0o600))
	}
	return dir
}

func (m *Mangler) record(set *dat.Set, e dat.Entry) dat.Record {
	record, err := set.Decode(e)
	if err != nil {
		return nil
	}
	changes := 1 + m.IntN(4)
	if e.ID == dat.RegionID { // there is one, with a great many fields
		changes *= 8
	}
	m.Learn(record)
	id := reflect.ValueOf(record).Elem().FieldByName("ID")
	was := id.Uint()
	m.Change(record, changes)
	id.SetUint(was)
	return record
}

// trial finds out whether the format can hold a record, since a Writer's first error is its last.
type trial struct {
	dir    string
	writer *dat.Writer
}

func (t *trial) fits(file dat.File, record dat.Record) bool {
	var err error
	if t.writer == nil {
		t.writer, err = dat.NewWriter(t.dir, dat.WriterOptions{})
	}
	if err == nil {
		err = t.writer.AddTo(file, record)
	}
	if err != nil {
		t.end()
	}
	return err == nil
}

func (t *trial) end() {
	if t.writer != nil {
		t.writer.Abort()
		t.writer = nil
	}
}
