package host

import (
	"errors"
	"os"
	"path/filepath"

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

const blackboxKind = "unfinished"

func (b *blackbox) turnOver(start journal.Start) (err error) {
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
	b.file.StartAt(start)

	prune(filepath.Dir(path), blackboxKind, b.paths...)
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
