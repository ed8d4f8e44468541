// Package project owns a project's own invariants, tracks and hunt actions: functions of its Starlark files.
//
// A program has one project, as it has one working folder. Its invariants and tracks are names of
// expressions, such as project.solvent, so all that takes an expression takes them.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"portalscope/app/internal/expression"
	"portalscope/app/internal/star"
	"portalscope/world/kit/files"
	"portalscope/world/kit/slice"
)

// Names are what the files of tests and projects have that plug-ins do not.
var Names = []string{"cases", "client", "skip", "expect_screenshot", "pick", "between"}

// Limits are those of the functions of tests and projects.
var Limits = star.Limits{Steps: 10_000_000, Time: 30 * time.Second}

// The prefixes of a project's functions.
const (
	Invariant = "invariant_"
	Track     = "track_"
	Action    = "action_"
)

// Entry is one function of a project.
type Entry struct {
	Name, Summary string
	file          *File
	prefix        string
	looksBack     bool
}

// Expression is the entry's value: for an invariant, whether it holds.
func (e Entry) Expression() string { return expression.ProjectGroup + "." + e.Name }

// Broken is the expression that is true where an invariant breaks.
func (e Entry) Broken() string { return "!" + e.Expression() }

// Counts reports whether the invariant fails scripts and tests. The others are only watched.
func (e Entry) Counts() bool { return e.file.counts }

// File is one of a project's.
type File struct {
	*star.Program
	entries []Entry
	counts  bool
	idle    sync.Pool // of *runner, since many goroutines ask at once
}

// Project is some files together. It is never changed. Where two have one name, the later counts.
type Project struct{ files []*File }

var (
	current  atomic.Pointer[Project]
	changing sync.Mutex
)

func init() { current.Store(&Project{}) }

// Current is the program's project, which may have no files.
func Current() *Project { return current.Load() }

// Use makes a project the program's.
func Use(p *Project) {
	current.Store(p)
	expression.Define(slice.Map(slices.Concat(p.All(Invariant), p.All(Track)), Entry.definition))
}

// All lists the entries of one kind.
func (p *Project) All(prefix string) (all []Entry) {
	for _, f := range p.files {
		for _, e := range f.entries {
			sameName := func(old Entry) bool { return old.Name == e.Name && (e.prefix == Action) == (prefix == Action) }
			if all = slices.DeleteFunc(all, sameName); e.prefix == prefix {
				all = append(all, e)
			}
		}
	}
	return all
}

// Paths lists its files, as they were given.
func (p *Project) Paths() []string { return slice.Map(p.files, func(f *File) string { return f.Path }) }

// Load adds a file, or those of a folder, to the program's project. Counts makes their invariants fail scripts.
func Load(path string, counts bool) error {
	paths := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		entries = slice.Filter(entries, func(e fs.DirEntry) bool { return star.Is(e.Name()) && e.Name()[0] != '.' })
		paths = slice.Map(entries, func(e fs.DirEntry) string { return filepath.Join(path, e.Name()) })
	} else if !star.Is(path) {
		return fmt.Errorf("%s is neither a %s file nor a folder", path, star.Extension)
	}
	if len(paths) == 0 {
		return fmt.Errorf("%s has no %s file in it", path, star.Extension)
	}
	for _, path := range paths {
		program, err := star.Read(path, Names)
		if err == nil {
			err = Add(program, counts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Add is Load for a file that has been read. It takes the place of an earlier reading.
func Add(program *star.Program, counts bool) error {
	f := &File{Program: program, counts: counts}
	r, err := f.newRunner()
	if err != nil {
		return err
	}
	for _, prefix := range []string{Invariant, Track, Action} {
		for _, fn := range r.Functions(prefix) {
			if err := f.add(prefix, fn); err != nil {
				return f.Blame(fn.Function, err)
			}
		}
	}
	changing.Lock()
	defer changing.Unlock()
	others := slices.DeleteFunc(slices.Clone(Current().files), func(old *File) bool {
		same := files.Same(old.Path, f.Path)
		f.counts = f.counts || same && old.counts
		return same
	})
	Use(&Project{append(others, f)})
	return nil
}

func (f *File) add(prefix string, fn star.Function) error {
	switch {
	case !expression.IsName(fn.Short):
		return fmt.Errorf("after %s comes a name of plain letters, digits and _ that starts with a letter", prefix)
	case prefix == Action && fn.NumParams() > 0:
		return errors.New("an action takes no parameter")
	case fn.NumParams() > 1:
		return errors.New("it takes no parameter, or one for the frame before")
	case prefix == Track && slices.ContainsFunc(f.entries, func(e Entry) bool { return e.Name == fn.Short }):
		return errors.New("an invariant has that name")
	}
	f.entries = append(f.entries, Entry{Name: fn.Short, Summary: fn.Summary(), file: f, prefix: prefix, looksBack: fn.NumParams() == 1})
	return nil
}
