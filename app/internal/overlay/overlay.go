package overlay

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"portalscope/app/internal/document"
	"portalscope/world/dat"
)

const (
	version = 1
	// MaxBytes bounds an overlay. The game's own files are 1.4 GB together.
	MaxBytes = 2 << 30
	// leastCost is what a small record takes on disk, so that their number is bounded too.
	leastCost = 4 << 10

	manifestName = "overlay.json"
	recordName   = "%08X-%d"        // its id and its patch
	purgeName    = "purged-%d.json" // its patch
)

// Levels is the last patch that an overlay gives each DAT file, or 0.
type Levels [dat.HighResFile + 1]int

var folderNames = [len(Levels{})]string{dat.PortalFile: "portal", dat.CellFile: "cell", dat.LanguageFile: "language", dat.HighResFile: "highres"}

// Key names a record.
type Key struct {
	File dat.File
	ID   dat.ID
}

// Purge is the records that one patch takes away.
type Purge struct {
	Named []dat.ID `json:"named"` // the server has a new version of each, unless it is deleted
	// Beside are the other records of a landblock that was purged whole. The server may no longer have them.
	Beside []dat.ID `json:"beside,omitempty"`
}

type manifest struct {
	Version int      `json:"version"`
	Levels  Levels   `json:"levels"` // up to which every patch is whole
	LeftOut []string `json:"left_out,omitempty"`
}

// change is what one patch did to a record.
type change struct {
	level int
	size  uint32
	state State
}

// Store is an overlay's folder. It is safe from many goroutines.
type Store struct {
	Limit int64 // bytes

	dir      string
	mu       sync.RWMutex
	manifest manifest
	changes  map[Key][]change
	bytes    int64
}

var validName = regexp.MustCompile(`^[0-9a-f]{16}-[1-9][0-9]{0,5}$`)

// For opens the overlay of a server on some DAT files. Its folder is made only when there is something to keep.
// The name does not show the server's address, since recordings hold it.
func For(parent, server string, files dat.Iterations) (*Store, error) {
	sum := sha256.Sum256(fmt.Appendln(nil, strings.ToLower(server), files.Portal.Total(), files.Cell.Total(), files.Language.Total()))
	for n := 1; ; n++ {
		dir := filepath.Join(parent, fmt.Sprintf("%x-%d", sum[:8], n))
		if _, err := os.Stat(filepath.Join(dir, retiredName)); err != nil {
			return open(dir)
		}
	}
}

// Named opens the overlay that a recording names, from the first of some folders that has it.
func Named(name string, parents ...string) (*Store, error) {
	if !validName.MatchString(name) {
		return nil, fmt.Errorf("%.40q is not the name of an overlay", name)
	}
	for _, parent := range parents {
		if info, err := os.Stat(filepath.Join(parent, name)); err == nil && info.IsDir() {
			return open(filepath.Join(parent, name))
		}
	}
	return nil, fs.ErrNotExist
}

func open(dir string) (*Store, error) {
	s := &Store{Limit: MaxBytes, dir: dir, changes: map[Key][]change{}, manifest: manifest{Version: version}}
	err := readJSON(filepath.Join(dir, manifestName), &s.manifest)
	if s.manifest.Version > version {
		return nil, fmt.Errorf("the patches in %s were kept by a newer Portalscope", dir)
	}
	for file := range folderNames {
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = s.index(dat.File(file))
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the patches in %s cannot be read; delete that folder to fetch them again: %w", dir, err)
	}
	return s, nil
}

func (s *Store) index(file dat.File) error {
	entries, err := os.ReadDir(s.path(file, ""))
	for _, entry := range entries {
		var id uint32
		var level int
		if _, err := fmt.Sscanf(entry.Name(), purgeName, &level); err == nil {
			var purge Purge
			if err := readJSON(s.path(file, entry.Name()), &purge); err != nil {
				return err
			}
			s.notePurge(file, level, purge)
		} else if _, err := fmt.Sscanf(entry.Name(), recordName, &id, &level); err == nil {
			info, err := entry.Info()
			if err != nil {
				return err
			}
			s.noteRecord(Key{file, dat.ID(id)}, level, info.Size())
		}
	}
	return err
}

func readJSON[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func writeJSON[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return document.WriteFile(path, data)
}

func (s *Store) path(file dat.File, name string) string {
	return filepath.Join(s.dir, folderNames[file], name)
}

func (s *Store) recordPath(key Key, level int) string {
	return s.path(key.File, fmt.Sprintf(recordName, uint32(key.ID), level))
}

func (s *Store) notePurge(file dat.File, level int, purge Purge) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for state, ids := range map[State][]dat.ID{Purged: purge.Named, PurgedBeside: purge.Beside} {
		for _, id := range ids {
			key := Key{file, id}
			s.changes[key] = append(s.changes[key], change{level: level, state: state})
		}
	}
	s.bytes += purge.cost()
}

func (p Purge) cost() int64 {
	const perID = len(`"0x01250126",`)
	return int64(max(leastCost, perID*(len(p.Named)+len(p.Beside))))
}

func (s *Store) noteRecord(key Key, level int, size int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes[key] = append(s.changes[key], change{level, uint32(size), Held})
	s.bytes += max(size, leastCost)
}

// Dir is the overlay's folder.
func (s *Store) Dir() string { return s.dir }

// Empty reports whether the server has never patched anything.
func (s *Store) Empty() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.changes) == 0
}

// Fit refuses an amount that would take the overlay past its limit.
func (s *Store) Fit(bytes int64) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.bytes+bytes > s.Limit {
		return fmt.Errorf("one server's patches may take %d MiB, and these would take more", s.Limit>>20)
	}
	return nil
}

// Has reports whether a patch's version of a record is kept.
func (s *Store) Has(key Key, level int) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.ContainsFunc(s.changes[key], func(c change) bool { return c.level == level && c.state == Held })
}

// Keep stores a patch's version of a record.
func (s *Store) Keep(key Key, level int, data []byte) error {
	if s.Has(key, level) {
		return nil
	}
	err := s.Fit(max(int64(len(data)), leastCost))
	if err == nil {
		err = document.WriteFile(s.recordPath(key, level), data)
	}
	if err == nil {
		s.noteRecord(key, level, int64(len(data)))
	}
	return err
}

// KeepPurge stores what a patch takes away from a file.
func (s *Store) KeepPurge(file dat.File, level int, purge Purge) error {
	err := s.Fit(purge.cost())
	if err == nil {
		err = writeJSON(s.path(file, fmt.Sprintf(purgeName, level)), purge)
	}
	if err == nil {
		s.notePurge(file, level, purge)
	}
	return err
}

// Whole is the levels up to which every patch has been kept, and a sentence for each record that is missing from them for good.
func (s *Store) Whole() (Levels, []string) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.manifest.Levels, s.manifest.LeftOut
}

// Reach says that the patches up to some levels are kept, so that the next login goes on from there.
func (s *Store) Reach(levels Levels, leftOut []string) error {
	next := manifest{version, levels, leftOut}
	if err := writeJSON(filepath.Join(s.dir, manifestName), next); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.manifest = next
	return nil
}

const retiredName = "retired"

// Retire makes the next login start a new overlay. This one stays, for the recordings that need it.
func (s *Store) Retire() error { return document.WriteFile(filepath.Join(s.dir, retiredName), nil) }
