// Package content reads a user's copy of ACE's world: a folder of SQL files that place objects and say what
// they are. An index says which files speak of which landblock or weenie, and those are read when it is asked for.
package content

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"portalscope/app/internal/content/sql"
	"portalscope/world"
)

// Origin is a line of a file.
type Origin struct {
	File string // within the folder
	Line int    // 0 for the whole file
}

func (o Origin) String() string {
	if o.Line == 0 {
		return o.File
	}
	return fmt.Sprintf("%s:%d", o.File, o.Line)
}

func originOf(row sql.Row) Origin { return Origin{row.File, row.Line} }

// Problem is a file or a statement that cannot be read.
type Problem struct {
	Origin
	Why string
}

func (p Problem) String() string { return fmt.Sprintf("%v: %s", p.Origin, p.Why) }

// Folder is an indexed folder. It is safe from many goroutines.
type Folder struct {
	Dir      string
	Problems []Problem

	entries []entry
	about   map[subject][]int32 // entries, in order

	mu      sync.Mutex
	shared  map[int32]digest // of the files that have many subjects
	weenies map[uint32]rows
}

// Open indexes a folder, with the help of what an earlier call left in cacheDir.
func Open(ctx context.Context, dir, cacheDir string) (*Folder, error) {
	if !isFolder(dir) {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := index(ctx, dir, cacheDir)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("there is no .sql file in or under %s", dir)
	}
	f := &Folder{Dir: dir, entries: entries, about: map[subject][]int32{}, shared: map[int32]digest{}, weenies: map[uint32]rows{}}
	for i := range entries {
		f.Problems = append(f.Problems, entries[i].Problems...)
		for _, s := range entries[i].Subjects {
			f.about[s] = append(f.about[s], int32(i))
		}
	}
	return f, nil
}

// Changed reports whether a file has been edited, added or taken away since Open.
func (f *Folder) Changed(ctx context.Context) bool {
	now, err := list(ctx, f.Dir)
	return err != nil || !slices.EqualFunc(now, f.entries, entry.sameFile)
}

// Landblocks lists those of which any file speaks.
func (f *Folder) Landblocks() []world.LandblockID {
	var ids []world.LandblockID
	for _, id := range f.subjects(aboutBlock) {
		ids = append(ids, world.LandblockID(id))
	}
	return ids
}

func (f *Folder) subjects(kind subjectKind) (ids []uint32) {
	for s := range f.about {
		if s.Kind == kind && !s.All {
			ids = append(ids, s.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// read applies, in order, all that the files say of a subject.
func (f *Folder) read(about subject) rows {
	f.mu.Lock()
	defer f.mu.Unlock()
	if r, known := f.weenies[about.ID]; known && about.Kind == aboutWeenie {
		return r
	}
	order := slices.Concat(f.about[about], f.about[subject{Kind: about.Kind, All: true}])
	slices.Sort(order)
	r := rows{}
	for _, i := range slices.Compact(order) {
		for _, statement := range f.statements(i, about) {
			if kind, _ := owners(statement.Table); kind == about.Kind {
				r.apply(statement, about)
			}
		}
	}
	if about.Kind == aboutWeenie {
		const keptWeenies = 2000 // each holds on to the text of its file
		if len(f.weenies) == keptWeenies {
			clear(f.weenies)
		}
		f.weenies[about.ID] = r
	}
	return r
}

// statements lists those of a file that may change a subject, and perhaps others.
func (f *Folder) statements(i int32, about subject) (all []*sql.Statement) {
	if d, known := f.shared[i]; known {
		return d.about(about)
	}
	e := &f.entries[i]
	text, _ := readText(filepath.Join(f.Dir, e.Path)) // the index has the file's problems
	for statement := range sql.Read(e.Path, text, tables) {
		if statement != nil {
			all = append(all, statement)
		}
	}
	if len(e.Subjects) > 2 || slices.ContainsFunc(e.Subjects, func(s subject) bool { return s.All }) {
		f.shared[i] = digestOf(all)
		return f.shared[i].about(about)
	}
	return all
}

func (f *Folder) weenie(class uint32) weenie {
	return weenie{f.read(subject{Kind: aboutWeenie, ID: class})}
}
