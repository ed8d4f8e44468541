package files

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	scratchPrefix = ".portalscope-scratch-"
	lockSuffix    = ".lock"
)

// Scratch is a temporary folder. The system lets go of its lock when its
// process dies, which is how a later one knows that it may be deleted.
type Scratch struct {
	Dir  string
	lock *flock.Flock
}

// NewScratch makes one in a folder, or with "" in the system's temporary one, and sweeps there.
func NewScratch(parent string) (*Scratch, error) {
	parent = cmp.Or(parent, os.TempDir())
	Sweep(parent)
	marker, err := os.CreateTemp(parent, scratchPrefix+"*"+lockSuffix)
	if err != nil {
		return nil, err
	}
	marker.Close()
	s := &Scratch{strings.TrimSuffix(marker.Name(), lockSuffix), flock.New(marker.Name())}
	_ = s.lock.Lock() // where a file system has no locks, nothing can be swept either
	if err := os.Mkdir(s.Dir, 0o700); err != nil {
		s.Remove()
		return nil, fmt.Errorf("making a temporary folder: %w", err)
	}
	return s, nil
}

// Path names a file in the folder.
func (s *Scratch) Path(name string) string { return filepath.Join(s.Dir, name) }

// Remove deletes the folder with all that is in it.
func (s *Scratch) Remove() {
	os.RemoveAll(s.Dir)
	s.lock.Close()
	os.Remove(s.lock.Path())
}

// Sweep deletes the scratch folders that killed processes have left in a folder.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		name, marks := strings.CutSuffix(entry.Name(), lockSuffix)
		if !marks || !strings.HasPrefix(name, scratchPrefix) || !entry.Type().IsRegular() {
			continue
		}
		s := &Scratch{filepath.Join(parent, name), flock.New(filepath.Join(parent, entry.Name()), flock.SetFlag(os.O_RDONLY))}
		if free, _ := s.lock.TryLock(); free {
			s.Remove()
		}
	}
}
