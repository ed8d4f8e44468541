package dat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"portalscope/world/kit/slice"
)

// folder is a listing of the place where the files are. They were named on Windows,
// where letter case does not count, so it does not count here.
type folder struct {
	path  string
	names []string
}

func openFolder(path string) (folder, error) {
	f := folder{path: respell(filepath.Clean(path))}
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, missingError(fmt.Sprintf("the DAT folder %s does not exist, so there is no %v", path, PortalFile))
	case err == nil && !info.IsDir():
		return f, fmt.Errorf("%s is a file: give the folder that holds %v", path, PortalFile)
	}
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return f, fmt.Errorf("the DAT folder cannot be read: %w", err)
	}
	f.names = slice.Map(entries, fs.DirEntry.Name)
	return f, nil
}

// respell returns path with the letter case that its parts have on disk.
func respell(path string) string {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	parent, name := respell(filepath.Dir(path)), filepath.Base(path)
	if _, err := os.Lstat(filepath.Join(parent, name)); err != nil {
		entries, _ := os.ReadDir(parent) // if it cannot be listed, the caller finds that out
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return filepath.Join(parent, name)
}

// match returns the first name that fits a lower-case pattern, or "".
func (f folder) match(pattern string) string {
	for _, name := range f.names {
		if ok, _ := filepath.Match(pattern, strings.ToLower(name)); ok {
			return name
		}
	}
	return ""
}

// locate returns a file's path. Any language will do when there is no English.
func (f folder) locate(file File) (string, error) {
	name := file.String()
	if !slices.Contains(f.names, name) {
		name = f.match(strings.ToLower(name))
	}
	if name == "" && file == LanguageFile {
		name = f.match("client_local_*.dat")
	}
	if name != "" {
		return filepath.Join(f.path, name), nil
	}
	if old := f.match(fileKinds[file].role + ".dat"); old != "" {
		return "", fmt.Errorf("%v is missing from %s, and the %s there %w", file, f.path, old, errTooOld)
	}
	return "", missingError(fmt.Sprintf("%v is missing from the folder %s", file, f.path))
}

// missingError is fs.ErrNotExist in better words.
type missingError string

func (e missingError) Error() string { return string(e) }
func (e missingError) Unwrap() error { return fs.ErrNotExist }
