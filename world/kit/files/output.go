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
	"slices"
	"strings"
	"sync"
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

// held are the files that are in use. One leaves the list by being closed.
var held struct {
	sync.Mutex
	files []*os.File
}

// Hold keeps every other output away from a file until it is closed.
func Hold(file *os.File) {
	held.Lock()
	defer held.Unlock()
	held.files = append(slices.DeleteFunc(held.files, func(old *os.File) bool {
		_, err := old.Stat()
		return err != nil
	}), file)
}

func isHeld(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	held.Lock()
	defer held.Unlock()
	return slices.ContainsFunc(held.files, func(file *os.File) bool {
		open, err := file.Stat()
		return err == nil && os.SameFile(info, open)
	})
}

// sources are inputs by their names alone, since a setting, a folder or a script's word may lead to them.
var sources = map[string]string{
	"client_*.dat": "one of the game's files, which are never written to",
	"*.sql":        "a file of SQL, a kind that is only read",
	"*.star":       "a file of Starlark, a kind that is only read",
	"*.toml":       "a file of TOML, a kind that is only read",
}

// Check refuses an output that is one of the inputs, that is in use, or that is of a kind that is only read.
func Check(path string) error {
	if protected := inputs.Load(); protected != nil {
		for _, input := range *protected {
			if path != "-" && Same(path, input) {
				return fmt.Errorf("%s is an input of this command, which is never written to: choose another name", path)
			}
		}
	}
	if isHeld(path) {
		return fmt.Errorf("%s is in use by this run: choose another name", path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		for pattern, what := range sources {
			if is, _ := filepath.Match(pattern, strings.ToLower(filepath.Base(target))); is {
				return fmt.Errorf("%s is %s: choose another name", path, what)
			}
		}
	}
	return nil
}

// Create opens an output for writing. It writes into a pipe or through a link, and a file keeps its mode.
func Create(path string) (*os.File, error) {
	if err := Check(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err == nil {
		Hold(file)
	}
	return file, err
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
