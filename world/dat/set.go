package dat

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"reflect"
	"sync/atomic"

	"portalscope/world/kit/slice"
)

// Set is the DAT files of one folder, open for reading. It is safe from many goroutines.
// Every call reads and decodes afresh, so the caller owns what it gets.
type Set struct {
	dir        string
	files      [fileCount]*container // nil for a high-resolution file that is absent
	handles    []*os.File
	opened     [fileCount]fs.FileInfo // as each was then; nil if it is absent
	iterations [fileCount]Iteration
	overlay    Overlay               // or nil
	usage      atomic.Pointer[usage] // nil until Track
}

// Open opens the DAT files in dir, reading only their headers and patch levels. An error
// names the file and the cause; it is fs.ErrNotExist when the folder or a file is missing.
func Open(dir string) (*Set, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Set{dir: f.path}
	for file := range fileCount {
		path, err := f.locate(file)
		if err == nil {
			err = s.open(file, path)
		}
		if file == HighResFile && err != nil {
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			err = fmt.Errorf("%w (this file is optional: move it away to do without)", err)
		}
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func (s *Set) open(file File, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return fmt.Errorf("%s is not a DAT file, nor a plain file at all", path)
	}
	handle, err := os.Open(path)
	if err != nil {
		return err
	}
	s.handles, s.opened[file] = append(s.handles, handle), info
	if s.files[file], err = openContainer(handle, info.Size(), file); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	entry, err := s.files[file].find(IterationID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	// Only a server asks for the patch level, so the world works without it.
	if it := new(Iteration); err == nil && s.decode(entry, it) == nil {
		s.iterations[file] = *it
	}
	return nil
}

// Close closes the files. Reads after it return errors.
func (s *Set) Close() error {
	errs := slice.Map(s.handles, (*os.File).Close)
	for _, c := range s.files {
		if c != nil {
			c.r.forget()
		}
	}
	return errors.Join(errs...)
}

// Dir is the folder, spelled as it is on disk.
func (s *Set) Dir() string { return s.dir }

// Iterations returns the patch level of each file; it is empty where a file's record of it is damaged.
func (s *Set) Iterations() Iterations {
	it := s.iteration
	return Iterations{Portal: it(PortalFile), Cell: it(CellFile), Language: it(LanguageFile), HighRes: it(HighResFile)}
}

// Files lists the files that the set has.
func (s *Set) Files() []File {
	var files []File
	for file, c := range s.files {
		if c != nil {
			files = append(files, File(file))
		}
	}
	return files
}

// Entries lists a file's records in order of id. For each damaged part of the
// directory it yields an error, and goes on with the rest.
func (s *Set) Entries(file File) iter.Seq2[Entry, error] {
	own := func(yield func(Entry, error) bool) {
		if c := s.files[file]; c != nil {
			c.walk(c.top, yield)
		}
	}
	if s.overlay != nil {
		return s.overlaidEntries(file, own)
	}
	return own
}

// Find looks a record up in one file. The same id can be a model in the
// portal file and a room in the cell file.
func (s *Set) Find(file File, id ID) (Entry, error) {
	entry, err := s.find(file, id)
	if err != nil {
		return entry, &RecordError{file, id, err}
	}
	return entry, nil
}

// Bytes returns a record undecoded, but inflated if it is stored compressed.
func (s *Set) Bytes(e Entry) ([]byte, error) {
	data, err := s.read(new([]byte), e)
	if err != nil {
		return nil, &RecordError{e.File, e.ID, err}
	}
	return data, nil
}

// Decode returns a record of any type. One of a type that the client
// has no use for is still read, and if it is whole the error is ErrUnused.
func (s *Set) Decode(e Entry) (Record, error) {
	var rec Record
	if t := typeOf(e.File, e.ID); t.of != nil {
		rec = reflect.New(t.of).Interface().(Record)
	}
	if err := s.decode(e, rec); err != nil {
		return nil, err
	}
	return rec, nil
}

func (s *Set) decode(e Entry, rec Record) error {
	w := getWorkspace()
	defer w.release()
	data, err := s.read(&w.blocks, e)
	s.noteUse(e.File, e.ID, data, err)
	switch {
	case err != nil:
	case rec == nil:
		err = ErrUnused
	default:
		err = w.decode(e.ID, data, rec)
	}
	if err != nil {
		return &RecordError{e.File, e.ID, err}
	}
	return nil
}

// get reads a record of a known type.
func get[T any, P interface {
	*T
	Record
}](s *Set, file File, id ID) (*T, error) {
	if want := reflect.TypeFor[T](); typeOf(file, id).of != want {
		return nil, &RecordError{file, id, fmt.Errorf("%w: it is not the id of a %s", ErrNotFound, want.Name())}
	}
	entry, err := s.Find(file, id)
	if err != nil {
		s.noteUse(file, id, nil, err)
		return nil, err
	}
	rec := new(T)
	if err := s.decode(entry, P(rec)); err != nil {
		return nil, err
	}
	return rec, nil
}
