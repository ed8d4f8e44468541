package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"portalscope/app/internal/sound"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// stock is what a set of files holds.
type stock struct {
	files   []fileStock
	entries []dat.Entry
	damage  []error        // of the directories
	types   map[string]int // records of the portal and cell files
	lowIDs  int            // meshes that are numbered as the game's are

	mu       sync.Mutex
	contents map[string]int // what is counted within records
	unheard  []string       // why waves cannot be played
	results  []error        // for each entry
}

type fileStock struct {
	file             dat.File
	records, patches int
}

func takeStock(ctx context.Context, set *dat.Set) *stock {
	const lastGameMesh = 0x01004FFF
	s, it := &stock{types: map[string]int{}, contents: map[string]int{}}, set.Iterations()
	patches := [...]dat.Iteration{dat.PortalFile: it.Portal, dat.CellFile: it.Cell, dat.LanguageFile: it.Language, dat.HighResFile: it.HighRes}
	for _, file := range set.Files() {
		before := len(s.entries)
		for entry, err := range set.Entries(file) {
			if ctx.Err() != nil {
				return s
			}
			if err != nil {
				s.damage = append(s.damage, err)
				continue
			}
			s.entries = append(s.entries, entry)
			if file == dat.PortalFile || file == dat.CellFile {
				s.types[entry.Type()]++
			}
			if file == dat.PortalFile && entry.ID.IsGfxObj() && entry.ID <= lastGameMesh {
				s.lowIDs++
			}
		}
		s.files = append(s.files, fileStock{file, len(s.entries) - before, patches[file].Total()})
	}
	return s
}

func (s *stock) decode(ctx context.Context, set *dat.Set, cores int, progress Progress) {
	progress(0, "Decoding "+counted(len(s.entries), "record"))
	decoding := Decoding{Cores: cores, each: s.tally, Progress: func(done int) {
		progress(float64(done)/float64(len(s.entries)), fmt.Sprintf("Decoded %s of %s", figure(done), counted(len(s.entries), "record")))
	}}
	s.results = decoding.Run(ctx, set, s.entries)
	slices.Sort(s.unheard)
}

// What is counted within records. These show a misreading that still ends on a record's last byte.
const (
	roomShapes     = "room shapes"
	roomPortals    = "portals"
	buildings      = "buildings"
	outdoorStatics = "outdoor statics"
	meshPolygons   = "polygons of meshes"
	litModels      = "models with a light"
	scriptHooks    = "hooks of scripts"
	movingRoots    = "animations that move the root"
)

func (s *stock) tally(record dat.Record) {
	count := func(what string, n int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.contents[what] += n
	}
	switch r := record.(type) {
	case *dat.Environment:
		count(roomShapes, len(r.Structures))
	case *dat.EnvCell:
		count(roomPortals, len(r.Portals))
	case *dat.LandBlockInfo:
		count(buildings, len(r.Buildings))
		count(outdoorStatics, len(r.Objects))
	case *dat.GfxObj:
		count(meshPolygons, len(r.Polygons))
	case *dat.Setup:
		count(litModels, min(len(r.Lights), 1))
	case *dat.PhysicsScript:
		count(scriptHooks, len(r.Steps))
	case *dat.Animation:
		count(movingRoots, min(len(r.RootMotion), 1))
	case *dat.Wave:
		if err := sound.Check(r); err != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.unheard = append(s.unheard, fmt.Sprintf("%v: %v", r.ID, err))
		}
	}
}

// describeRecords gives a line to each type of record that fails, with one example, however many there are.
func (r *Report) describeRecords(s *stock) {
	const mostTypes = 6
	if len(s.damage) > 0 {
		r.Add(Problem, recordsCheck, "The directory is damaged in %s, which hides records. Copy the file again. %v.", counted(len(s.damage), "place"), s.damage[0])
	}
	var types []string
	failures := map[string][]error{}
	for i, err := range s.results {
		if err != nil && !errors.Is(err, dat.ErrUnused) {
			name := s.entries[i].Type()
			slice.Intern(&types, name)
			failures[name] = append(failures[name], err)
		}
	}
	for _, name := range types[:min(len(types), mostTypes)] {
		r.Add(Problem, recordsCheck, "%s cannot be read. The first: %v.", counted(len(failures[name]), name+" record"), failures[name][0])
	}
	if len(types) > mostTypes {
		r.Add(Problem, recordsCheck, "Nor can some of %s. portalctl dat verify names every record.", counted(len(types)-mostTypes, "more type"))
	}
	if len(s.unheard) > 0 {
		r.Add(Note, recordsCheck, "%s will be silent: %s.", counted(len(s.unheard), "sound"), listed(s.unheard, "; ", 2))
	}
	decoded := slice.Count(s.results, func(err error) bool { return err == nil })
	unused := slice.Count(s.results, func(err error) bool { return errors.Is(err, dat.ErrUnused) })
	r.Add(OK, recordsCheck, "Of %s, %s decode, and %s are of types that a client has no use for.", counted(len(s.results), "record"), figure(decoded), figure(unused))
}
