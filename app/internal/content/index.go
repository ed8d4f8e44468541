package content

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"portalscope/app/internal/content/sql"
	"portalscope/world/kit/files"
	"portalscope/world/kit/textfile"
)

const (
	maxFiles    = 1_000_000
	maxFileSize = 512 << 20
	maxDepth    = 32
	// keptMistakes is how many are named of one file.
	keptMistakes = 20
	// indexVersion is in the name of a cached index, so another build's is never read.
	indexVersion = 2
)

// entry is what the index knows of one file.
type entry struct {
	Path       string // within the folder
	Size, Time int64
	Subjects   []subject
	Problems   []Problem
}

func (e entry) sameFile(other entry) bool {
	return e.Path == other.Path && e.Size == other.Size && e.Time == other.Time
}

// inParallel does n things on all cores, until the context ends.
func inParallel(ctx context.Context, n int, do func(i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// list finds the SQL files in the order in which they apply: by name, each folder in its place.
func list(ctx context.Context, dir string) ([]entry, error) {
	w := walker{dir: dir, seen: map[string]bool{}}
	if err := w.walk("", 0); err != nil {
		return nil, err
	}
	err := inParallel(ctx, len(w.found), func(i int) {
		if info, err := os.Stat(dir + string(filepath.Separator) + w.found[i].Path); err == nil { // reading it will say what is wrong
			w.found[i].Size, w.found[i].Time = info.Size(), info.ModTime().UnixNano()
		}
	})
	return w.found, err
}

type walker struct {
	dir   string
	seen  map[string]bool // folders, since links may lead round in a circle
	found []entry
}

func (w *walker) walk(folder string, depth int) error {
	path := filepath.Join(w.dir, folder)
	real, err := filepath.EvalSymlinks(path)
	if err != nil || w.seen[real] {
		return err
	}
	if w.seen[real] = true; depth > maxDepth {
		return fmt.Errorf("%s is more than %d folders deep", path, maxDepth)
	}
	names, err := os.ReadDir(path)
	for _, name := range names {
		within := strings.TrimPrefix(folder+string(filepath.Separator)+name.Name(), string(filepath.Separator))
		switch {
		case strings.HasPrefix(name.Name(), "."):
		case name.IsDir() || name.Type() == fs.ModeSymlink && isFolder(filepath.Join(w.dir, within)):
			err = errors.Join(err, w.walk(within, depth+1))
		case !strings.EqualFold(filepath.Ext(name.Name()), ".sql"):
		case len(w.found) == maxFiles:
			return fmt.Errorf("%s has more than the limit of %d SQL files", w.dir, maxFiles)
		default:
			w.found = append(w.found, entry{Path: within})
		}
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func readText(path string) (string, error) {
	const mostAtOnce = 1 << 20
	info, err := os.Stat(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return "", errors.New("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	return textfile.Read(bufio.NewReaderSize(file, int(min(info.Size(), mostAtOnce))), maxFileSize)
}

// survey reads a file for what it is about, and for its mistakes.
func (e *entry) survey(dir string) {
	text, err := readText(filepath.Join(dir, e.Path))
	if err != nil {
		e.Problems = []Problem{{Origin{File: e.Path}, err.Error()}}
		e.Time = 0 // to be tried again
		return
	}
	seen, taken := map[subject]bool{}, map[uint32]int{}
	for statement, mistake := range sql.Read(e.Path, text, tables) {
		if mistake != nil {
			e.complain(mistake.Line, "this statement is left out: %v", mistake.Err)
			continue
		}
		if statement.Table == instances {
			e.checkGUIDs(statement, taken)
		}
		subjectsOf(statement, func(s subject) {
			if !seen[s] {
				seen[s], e.Subjects = true, append(e.Subjects, s)
			}
		})
	}
}

func (e *entry) complain(line int, format string, args ...any) {
	if len(e.Problems) < keptMistakes {
		e.Problems = append(e.Problems, Problem{Origin{e.Path, line}, fmt.Sprintf(format, args...)})
	}
}

// checkGUIDs names the rows by which an object would be lost. taken has the line of each guid in the file so far.
func (e *entry) checkGUIDs(s *sql.Statement, taken map[uint32]int) {
	if s.Verb != sql.Insert {
		clear(taken) // it may have freed any
	}
	for _, row := range s.Rows {
		id := guidOf(row)
		if id == 0 {
			e.complain(row.Line, "this object is left out: it has no guid")
		} else if line, again := taken[id]; again && s.Strict {
			e.complain(row.Line, "guid 0x%08X is that of line %d too: a database refuses this object, and here it replaces that one", id, line)
		}
		taken[id] = row.Line
	}
}

// index surveys the files that a cached index lacks. The cache only saves time, so nothing that goes wrong with it matters.
func index(ctx context.Context, dir, cacheDir string) ([]entry, error) {
	cache := filepath.Join(cacheDir, fmt.Sprintf("content-%d-%.8x", indexVersion, sha256.Sum256([]byte(dir))))
	entries, err := list(ctx, dir)
	if err != nil {
		return nil, err
	}
	cached := loadIndex(cache)
	if slices.EqualFunc(entries, cached, entry.sameFile) {
		return cached, nil
	}
	known := map[string]*entry{}
	for i := range cached {
		known[cached[i].Path] = &cached[i]
	}
	err = inParallel(ctx, len(entries), func(i int) {
		if old := known[entries[i].Path]; old != nil && old.sameFile(entries[i]) {
			entries[i] = *old
		} else {
			entries[i].survey(dir)
		}
	})
	if err == nil {
		saveIndex(cache, entries)
	}
	return entries, err
}

func loadIndex(path string) (entries []entry) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	if gob.NewDecoder(bufio.NewReader(file)).Decode(&entries) != nil {
		return nil
	}
	return entries
}

func saveIndex(path string, entries []entry) {
	if file, err := files.Replace(path); err == nil {
		_ = gob.NewEncoder(file).Encode(entries)
		_ = file.Close()
	}
}
