package dat

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"sync"
)

// WriterOptions say what goes in the headers. The zero value is fine.
type WriterOptions struct {
	Iteration int // the patch level of every file; 0 means 1
	MasterMap ID  // the IDMapper at which Set.Mapped starts
}

// Writer writes a set of DAT files that ACE and DatReaderWriter can read. Records may come
// in any order and from many goroutines; they go straight to disk, and only their directory
// entries stay in memory. Nothing in the folder is replaced until Close succeeds.
//
// The first error sticks, so a caller may check only that of Close.
type Writer struct {
	dir     string
	options WriterOptions

	mu    sync.Mutex
	files [fileCount]*fileWriter
	err   error
}

// NewWriter starts a set in dir, which it creates. End with Close or Abort.
func NewWriter(dir string, options WriterOptions) (*Writer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	options.Iteration = max(options.Iteration, 1)
	w := &Writer{dir: dir, options: options}
	for file := range HighResFile {
		if err := w.begin(file); err != nil {
			w.Abort()
			return nil, err
		}
	}
	return w, nil
}

func (w *Writer) begin(file File) (err error) {
	if w.files[file], err = newFileWriter(w.dir, file, w.options); err != nil {
		return err
	}
	data, err := new(codec).encode(&Iteration{Runs: []IterationRun{{1, int32(w.options.Iteration)}}}, nil)
	if err != nil {
		return err
	}
	return w.files[file].add(Entry{ID: IterationID}, data)
}

// Add writes a record to the portal or the cell file, as its type demands.
// It neither changes nor keeps the record.
func (w *Writer) Add(rec Record) error { return w.AddTo(fileOf(rec), rec) }

// AddTo writes a record to the given file. The high-resolution file is made only if it gets one.
func (w *Writer) AddTo(file File, rec Record) error {
	space := getWorkspace()
	defer space.release()
	id := rec.recordID()
	var err error
	if space.blocks, err = space.encode(rec, space.blocks); err == nil && !typeOf(file, id).is(rec) {
		err = fmt.Errorf("it is not the id of a %s", reflect.TypeOf(rec).Elem().Name())
	}
	return w.add(Entry{File: file, ID: id}, space.blocks, err)
}

// AddRaw writes bytes as a record, unchecked.
func (w *Writer) AddRaw(file File, id ID, data []byte) error {
	return w.add(Entry{File: file, ID: id}, data, nil)
}

// Copy writes a record of another set as it is, and as of the same patch. A server then sends only the others.
func (w *Writer) Copy(from *Set, e Entry) error {
	data, err := from.Bytes(e)
	return w.add(Entry{File: e.File, ID: e.ID, Iteration: e.Iteration}, data, err)
}

func (w *Writer) add(e Entry, data []byte, err error) error {
	file := e.File
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err != nil {
		return w.err
	}
	if err == nil && w.files[file] == nil {
		err = w.begin(file)
	}
	if err == nil {
		err = w.files[file].add(e, data)
	}
	if err != nil {
		w.err = &RecordError{file, e.ID, err}
	}
	return w.err
}

// Close writes the directories and gives the files their names, the portal file last.
// After any error it leaves the folder as it was.
func (w *Writer) Close() error {
	defer w.Abort()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err != nil {
		return w.err
	}
	w.err = fs.ErrClosed
	for file, f := range w.files {
		if f == nil {
			continue
		}
		if err := f.finish(); err != nil {
			return fmt.Errorf("writing %v in %s: %w", File(file), w.dir, err)
		}
	}
	for _, file := range []File{HighResFile, LanguageFile, CellFile, PortalFile} {
		if f := w.files[file]; f != nil {
			if err := os.Rename(f.temp.Name(), filepath.Join(w.dir, file.String())); err != nil {
				return err
			}
			w.files[file] = nil
		}
	}
	return nil
}

// Abort throws away what was written. After Close it does nothing, so it can be deferred.
func (w *Writer) Abort() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = errors.New("writing was aborted")
	}
	for file, f := range w.files {
		if f != nil {
			f.discard()
			w.files[file] = nil
		}
	}
}
