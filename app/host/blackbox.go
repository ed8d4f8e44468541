package host

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"portalscope/app/client"
	"portalscope/app/home"
	"portalscope/app/journal"
)

// blackbox keeps the last minutes on disk in two files, starting a new one and deleting
// the older as each fills, so that nothing has to be rewritten.
type blackbox struct {
	header journal.Header
	file   *journal.Writer
	frames int
	paths  []string
	failed bool
}

const (
	blackboxKind = "unfinished"
	// keptUnfinished bounds what killed runs leave behind.
	keptUnfinished = 20
)

func (b *blackbox) turnOver(start *client.Checkpoint) (err error) {
	if b.failed {
		return nil
	}
	if b.file != nil {
		err = b.file.Close()
	}
	if len(b.paths) == 2 {
		os.Remove(b.paths[0])
		b.paths = b.paths[1:]
	}
	path := newRecordingPath(home.Find().Recordings(), blackboxKind)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err == nil {
		b.file, err = journal.Create(path, b.header)
	}
	if b.frames, b.paths = 0, append(b.paths, path); err != nil {
		b.giveUp()
		return err
	}
	b.file.StartFrom(start)

	left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), blackboxKind+"-*.rec")) // their names sort by age
	for _, old := range left[:max(0, len(left)-keptUnfinished)] {
		if !slices.Contains(b.paths, old) {
			os.Remove(old)
		}
	}
	return nil
}

// giveUp also gives a full disk its room back.
func (b *blackbox) giveUp() {
	b.discard()
	b.file, b.paths, b.failed = nil, nil, true
}

func (b *blackbox) discard() {
	if b.file != nil {
		b.file.Close()
	}
	for _, path := range b.paths {
		os.Remove(path)
	}
}
