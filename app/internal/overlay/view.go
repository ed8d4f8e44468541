package overlay

import (
	"os"
	"path/filepath"

	"portalscope/world/dat"
)

// State is what an overlay says of a record. Of two changes in one patch, the greater counts.
type State uint8

// The states.
const (
	Untouched State = iota
	PurgedBeside
	Purged
	Held
)

// Ref is how a recording names the view that it was made on. The zero value is no overlay.
type Ref struct {
	Name   string
	Levels Levels
}

// RefOf names the view that lies over a set.
func RefOf(set *dat.Set) Ref {
	if v, ok := set.Overlay().(View); ok {
		return Ref{filepath.Base(v.store.dir), v.Levels}
	}
	return Ref{}
}

// View is an overlay as it is at some levels.
type View struct {
	store  *Store
	Levels Levels
}

// At returns the view at some levels.
func (s *Store) At(levels Levels) View { return View{s, levels} }

// latest needs the store's lock.
func (v View) latest(key Key) (last change) {
	for _, c := range v.store.changes[key] {
		if c.level <= v.Levels[key.File] && (c.level > last.level || c.level == last.level && c.state > last.state) {
			last = c
		}
	}
	return last
}

func (c change) entry(key Key) dat.Entry {
	return dat.Entry{File: key.File, ID: key.ID, Size: c.size, Iteration: uint32(c.level)}
}

// State says what the view makes of a record.
func (v View) State(key Key) State {
	v.store.mu.RLock()
	defer v.store.mu.RUnlock()
	return v.latest(key).state
}

// Find is that of dat.Overlay.
func (v View) Find(file dat.File, id dat.ID) (entry dat.Entry, ours bool, err error) {
	v.store.mu.RLock()
	defer v.store.mu.RUnlock()
	key := Key{file, id}
	c := v.latest(key)
	if c.state == Purged || c.state == PurgedBeside {
		return entry, true, dat.ErrNotFound
	}
	return c.entry(key), c.state == Held, nil
}

// Entries is that of dat.Overlay.
func (v View) Entries(file dat.File) (entries []dat.Entry) {
	v.store.mu.RLock()
	defer v.store.mu.RUnlock()
	for key := range v.store.changes {
		if c := v.latest(key); key.File == file && c.state == Held {
			entries = append(entries, c.entry(key))
		}
	}
	return entries
}

// Read is that of dat.Overlay.
func (v View) Read(e dat.Entry) ([]byte, error) {
	return os.ReadFile(v.store.recordPath(Key{e.File, e.ID}, int(e.Iteration)))
}

// Level is that of dat.Overlay.
func (v View) Level(file dat.File) int { return v.Levels[file] }
