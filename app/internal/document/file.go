package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"context"
	"time"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"

	"portalscope/world/kit/files"
)

// File is where a document is kept, and what a new one starts with.
type File struct {
	Path    string
	Version int
	Comment string // the first line
}

// Read hands the document to read, if there is one to hand, and returns a sentence for each
// thing that was wrong. A file with mistakes stays as it is. One that is damaged is set aside.
func (f File) Read(read func(*Document)) (problems []string) {
	d, err := f.open()
	if err == nil {
		read(d)
		return d.problems()
	}
	problem := fmt.Sprintf("%v, so the defaults are in use", err)
	if errors.Is(err, errDamaged) {
		if aside, err := SetAside(f.Path); err == nil {
			problem += "; it was kept as " + filepath.Base(aside)
		}
	}
	return []string{problem + "."}
}

// Change reads the file afresh, since its owner or another window may have changed it, and
// writes it back with what change did. A change that does nothing writes nothing.
func (f File) Change(change func(*Document)) error {
	unlock, err := lock(f.Path)
	if err != nil {
		return err
	}
	defer unlock()
	d, err := f.open()
	if err != nil {
		return err
	}
	if change(d); len(d.splices) == 0 {
		return nil
	}
	if info, err := os.Stat(f.Path); err == nil && info.Mode().Perm()&0o200 == 0 { // a rename would get round that
		return fmt.Errorf("%s is read-only", f.Path)
	}
	data, err := d.bytes()
	if err != nil {
		return err
	}
	return WriteFile(f.Path, data)
}

// lock keeps other clients from changing a file between our reading and our writing of it.
func lock(path string) (unlock func(), err error) {
	const patience, retry = 5 * time.Second, time.Millisecond
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	held := flock.New(filepath.Join(dir, ".lock"))
	if _, err := held.TryLockContext(ctx, retry); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another Portalscope has been saving %s for over %v", path, patience)
	}
	// A folder that can have no lock is still worth a try: writing says what is wrong with it.
	files.RemoveUnfinished(dir, filepath.Base(path), 0)
	return func() { held.Close() }, nil
}

func (f File) open() (*Document, error) {
	switch info, err := os.Stat(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return parse(f.Path, fmt.Appendf(nil, "# %s\nversion = %d\n", f.Comment, f.Version), f.Version)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s is not a plain file", f.Path)
	case info.Size() > maxSize:
		return nil, fmt.Errorf("%s %w (it is longer than the limit of %d bytes)", f.Path, errDamaged, maxSize)
	}
	data, err := os.ReadFile(f.Path)
	if err != nil {
		return nil, err
	}
	return parse(f.Path, data, f.Version)
}

// WriteFile replaces a file in one step, so that a crash or a full disk leaves the old one whole.
func WriteFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // keep a link into a dotfiles repository
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := atomicwriter.WriteFile(path, data, 0o600); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// SetAside renames a damaged file to a name that no earlier one has, and returns that name.
func SetAside(path string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(aside); errors.Is(err, fs.ErrNotExist) {
			return aside, os.Rename(path, aside)
		} else if err != nil {
			return "", err
		}
	}
}
