// Package files owns how the programs write where a user has told them to: never over an
// input, into whatever is there, and with nothing left behind by a kill.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/moby/sys/atomicwriter"
)

// inputs belong to the whole process, as its command line does, so that a script's words honour them too.
var inputs atomic.Pointer[[]string]

// Protect names the files that the command reads. "-" is standard input.
func Protect(paths []string) { inputs.Store(&paths) }

// Same reports whether two paths lead to one plain file, by any links. A pipe or a device loses nothing by being shared.
func Same(a, b string) bool {
	x, errA := stat(a)
	y, errB := stat(b)
	return errA == nil && errB == nil && x.Mode().IsRegular() && os.SameFile(x, y)
}

func stat(path string) (fs.FileInfo, error) {
	if path == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// Check refuses an output that is one of the inputs, or that looks like one of the game's files.
func Check(path string) error {
	if protected := inputs.Load(); protected != nil {
		for _, input := range *protected {
			if path != "-" && Same(path, input) {
				return fmt.Errorf("%s is an input of this command, which is never written to: choose another name", path)
			}
		}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		if game, _ := filepath.Match("client_*.dat", strings.ToLower(filepath.Base(target))); game {
			return fmt.Errorf("%s is one of the game's files, which are never written to: choose another name", path)
		}
	}
	return nil
}

// Create opens an output for writing. It writes into a pipe or through a link, and a file keeps its mode.
func Create(path string) (*os.File, error) {
	if err := Check(path); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
}

// Write is Create for a report that is ready, and makes its folder.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Replace is Create for what cannot be made again: a plain file is replaced only
// on Close, so that a crash or a full disk leaves the earlier one whole.
func Replace(path string) (io.WriteCloser, error) {
	if err := errors.Join(Check(path), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return nil, err
	}
	mode := fs.FileMode(0o644)
	if _, err := os.Lstat(path); err == nil {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return Create(path)
		}
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	RemoveUnfinished(filepath.Dir(path), "*"+filepath.Ext(path), time.Minute)
	return atomicwriter.New(path, mode)
}

// RemoveUnfinished deletes what killed processes left of their replacements for the files that match a pattern.
func RemoveUnfinished(dir, pattern string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if ours, _ := filepath.Match(".tmp-"+pattern+"[0-9][0-9][0-9][0-9]*", entry.Name()); ours {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) >= age {
				os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
