package content

import (
	"slices"
	"sync"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// Source gives the sandbox a folder's objects, dressed from a set of DAT files. It is safe from many goroutines.
type Source struct {
	folder *Folder
	set    *dat.Set

	mu     sync.Mutex
	blocks map[world.LandblockID][]spawn.Resident
}

// AddTo gives a sandbox's content the folder's objects and places. A place of the same name is replaced.
func (f *Folder) AddTo(c *spawn.Content, set *dat.Set) {
	c.Residents = &Source{folder: f, set: set, blocks: map[world.LandblockID][]spawn.Resident{}}
	named := spawn.Content{Places: f.Places()}
	c.Places = slices.DeleteFunc(c.Places, func(p spawn.Place) bool { _, replaced := named.Place(p.Name); return replaced })
	c.Places = append(c.Places, named.Places...)
}

// Landblock lists the objects that a player would find in a landblock, in the order of their ids.
func (s *Source) Landblock(id world.LandblockID) []spawn.Resident {
	const keptBlocks = 256
	s.mu.Lock()
	defer s.mu.Unlock()
	residents, known := s.blocks[id]
	if !known {
		if len(s.blocks) == keptBlocks {
			clear(s.blocks)
		}
		residents = s.populate(s.folder.read(subject{Kind: aboutBlock, ID: uint32(id)}))
		s.blocks[id] = residents
	}
	return residents
}

// family is a landblock's instances, and which are linked under which.
type family struct {
	all      []Instance
	byID     map[world.ObjectID]Instance
	children map[world.ObjectID][]Instance
	present  map[world.ObjectID]bool
}

// familyOf follows ACE: a linked child is there only through its parent.
func (s *Source) familyOf(r rows) *family {
	f := &family{instancesIn(r), map[world.ObjectID]Instance{}, map[world.ObjectID][]Instance{}, map[world.ObjectID]bool{}}
	for _, in := range f.all {
		f.byID[in.ID] = in
	}
	for _, link := range r[links] {
		parent := world.ObjectID(whole(cell(links, link, "parent_guid")))
		if child, has := f.byID[world.ObjectID(whole(cell(links, link, "child_guid")))]; has {
			f.children[parent] = append(f.children[parent], child)
		}
	}
	var due []Instance
	for _, row := range r[instances] {
		if cell(instances, row, "is_link_child").Number == 0 {
			due = append(due, f.byID[world.ObjectID(guidOf(row))])
		}
	}
	for ; len(due) > 0; due = due[1:] {
		if in := due[0]; !f.present[in.ID] && !s.folder.weenie(in.Class).occasional() {
			f.present[in.ID], due = true, append(due, f.children[in.ID]...)
		}
	}
	return f
}

func (s *Source) populate(r rows) (residents []spawn.Resident) {
	f := s.familyOf(r)
	for _, in := range f.all {
		w := s.folder.weenie(in.Class)
		if !f.present[in.ID] || !w.seen() || in.Location.Check() != nil {
			continue
		}
		o := w.object()
		o.Location, o.Look = in.Location, s.lookOf(w)
		if o.Kind == spawn.Portal {
			o.Destination, _ = w.destination()
			for _, child := range f.children[in.ID] {
				if s.folder.weenie(child.Class).marksDestination() {
					o.Destination = &child.Location
				}
			}
		}
		residents = append(residents, spawn.Resident{Object: o, ID: in.ID, Class: in.Class, Ethereal: w.ethereal()})
	}
	return residents
}
