package dat

import (
	"hash/crc32"
	"slices"
	"sync"
)

// Use is a record that was asked for, with enough to tell whether other files have the same.
type Use struct {
	File File
	ID   ID
	Sum  uint32 // as Set.Sum gives it
}

type usage struct {
	mu   sync.Mutex
	seen map[Use]bool
	uses []Use
}

// Track makes the set remember the records that are asked for from now on, missing ones too.
// Pictures, palettes and sounds are left out: they are large, and change no frame.
func (s *Set) Track() { s.usage.CompareAndSwap(nil, &usage{seen: map[Use]bool{}}) }

// Used lists the records asked for since Track, each once, oldest first.
func (s *Set) Used() []Use {
	u := s.usage.Load()
	if u == nil {
		return nil
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clip(u.uses)
}

// Sum digests a record's bytes. It is 0 only for one that is missing or cannot be read.
func (s *Set) Sum(file File, id ID) uint32 {
	if file >= fileCount {
		return 0
	}
	entry, err := s.Find(file, id)
	if err != nil {
		return 0
	}
	w := getWorkspace()
	defer w.release()
	return sum(s.read(&w.blocks, entry))
}

func sum(data []byte, err error) uint32 {
	if err != nil {
		return 0
	}
	return max(1, crc32.ChecksumIEEE(data))
}

func (s *Set) noteUse(file File, id ID, data []byte, err error) {
	u := s.usage.Load()
	if u == nil || isMedia(file, id) {
		return
	}
	use := Use{file, id, sum(data, err)}
	u.mu.Lock()
	defer u.mu.Unlock()
	if !u.seen[use] {
		u.seen[use] = true
		u.uses = append(u.uses, use)
	}
}

func isMedia(file File, id ID) bool {
	const palette, surfaceTexture, picture, wave = 0x04, 0x05, 0x06, 0x0A
	return file != CellFile && slices.Contains([]ID{palette, surfaceTexture, picture, wave}, id>>24)
}
