package dat

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// Overlay lies over a set's files, and replaces, adds or hides records. It is safe from many goroutines.
type Overlay interface {
	// Find returns its own entry for a record. Its error is ErrNotFound for one that it hides.
	Find(File, ID) (entry Entry, ours bool, err error)
	// Entries lists its own, in any order.
	Entries(File) []Entry
	Read(Entry) ([]byte, error)
	// Level is the last patch that it gives a file, or 0.
	Level(File) int
}

// With returns the same open files under an overlay, or with nil under none. Closing either set closes both.
func (s *Set) With(overlay Overlay) *Set {
	return &Set{dir: s.dir, files: s.files, handles: s.handles, opened: s.opened, iterations: s.iterations, overlay: overlay}
}

// Overlay is what With was given.
func (s *Set) Overlay() Overlay { return s.overlay }

func (s *Set) iteration(file File) Iteration {
	own := s.iterations[file]
	if s.overlay == nil || s.overlay.Level(file) <= own.Total() {
		return own
	}
	return Iteration{Runs: []IterationRun{{First: 1, Count: int32(s.overlay.Level(file))}}}
}

func (s *Set) find(file File, id ID) (Entry, error) {
	if s.overlay != nil {
		if entry, ours, err := s.overlay.Find(file, id); ours {
			entry.overlaid = true
			return entry, err
		}
	}
	if s.files[file] == nil {
		return Entry{}, ErrNotFound
	}
	return s.files[file].find(id)
}

// read returns a record's bytes, which may lie in *buf.
func (s *Set) read(buf *[]byte, e Entry) ([]byte, error) {
	if e.overlaid {
		return s.overlay.Read(e)
	}
	return s.files[e.File].read(buf, e)
}

// overlaidEntries merges the overlay's entries with those of the file.
func (s *Set) overlaidEntries(file File, below iter.Seq2[Entry, error]) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		above := s.overlay.Entries(file)
		slices.SortFunc(above, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
		yieldUpTo := func(id ID) bool {
			for ; len(above) > 0 && above[0].ID <= id; above = above[1:] {
				if above[0].overlaid = true; !yield(above[0], nil) {
					return false
				}
			}
			return true
		}
		for entry, err := range below {
			_, covered, _ := s.overlay.Find(file, entry.ID)
			if !yieldUpTo(entry.ID) || (err != nil || !covered) && !yield(entry, err) {
				return
			}
		}
		yieldUpTo(^ID(0))
	}
}

// Unpack returns the bytes of a record that came from outside the files, inflated if they are
// compressed. It refuses a record that the client uses and could not decode.
func Unpack(file File, id ID, data []byte, compressed bool) (_ []byte, err error) {
	if compressed {
		if data, err = inflate(data); err != nil {
			return nil, fmt.Errorf("its compressed data is damaged: %w", err)
		}
	}
	if t := typeOf(file, id); t.of != nil {
		w := getWorkspace()
		defer w.release()
		err = w.decode(id, data, reflect.New(t.of).Interface().(Record))
	}
	return data, err
}
