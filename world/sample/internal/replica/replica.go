// Package replica owns the copying by which a few models and landblocks become as many
// as the game has. Copies go straight to the files, so memory does not grow with them.
package replica

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/store"
)

// Files counts what is written. The writer keeps its first error for Err and Close.
type Files struct {
	CellRecords, PortalRecords int
	Err                        error

	writer    *dat.Writer
	store     *store.Store
	originals map[dat.ID]dat.Record
	crate     dat.ID
	wares     []dat.ID // each stands in for one crate, in turn
	crates    int
}

// New writes the records that a store has for the portal file, which can then be copied.
func New(w *dat.Writer, s *store.Store) *Files {
	f := &Files{writer: w, store: s, originals: map[dat.ID]dat.Record{}}
	for _, record := range s.Records {
		switch r := record.(type) {
		case *dat.LandBlock, *dat.LandBlockInfo, *dat.EnvCell:
			continue
		case *dat.Setup:
			f.originals[r.ID] = r
		case *dat.GfxObj:
			f.originals[r.ID] = r
		case *dat.DegradeInfo:
			f.originals[r.ID] = r
		case *dat.Environment:
			f.originals[r.ID] = r
		case *dat.Surface:
			f.originals[r.ID] = r
		case *dat.SurfaceTexture:
			f.originals[r.ID] = r
		case *dat.RenderSurface:
			f.originals[r.ID] = r
		}
		f.addPortal(record)
	}
	return f
}

func (f *Files) addPortal(record dat.Record) {
	f.PortalRecords++
	f.Err = f.writer.Add(record)
}

// AddCell writes a record of the cell file.
func (f *Files) AddCell(record dat.Record) {
	f.CellRecords++
	f.Err = f.writer.Add(record)
}

// Province has models, room shapes and pictures of its own. They look like the
// originals, but no cache can tell that they are the same.
type Province struct {
	files  *Files
	copies map[dat.ID]dat.ID
}

// NewProvince writes a copy of everything that the templates use.
func (f *Files) NewProvince(templates []*room.Block) *Province {
	p := &Province{f, map[dat.ID]dat.ID{}}
	for _, t := range templates {
		p.place(t, 0, func(dat.Record) {})
	}
	return p
}

// Place writes a template's buildings, objects and rooms as those of a landblock.
func (p *Province) Place(template *room.Block, at world.LandblockID) {
	p.place(template, at, p.files.AddCell)
}

func (p *Province) place(template *room.Block, at world.LandblockID, add func(dat.Record)) {
	info := *template.Info
	info.ID, info.Objects = dat.LandBlockInfoID(at), slice.Map(info.Objects, p.object)
	info.Buildings = slice.Map(info.Buildings, func(b dat.Building) dat.Building {
		b.Model = p.own(b.Model)
		return b
	})
	add(&info)
	var cell dat.EnvCell
	for i, r := range template.Rooms {
		cell = *r.EnvCell
		cell.ID, cell.Environment = at.Room(i), p.own(cell.Environment)
		cell.Surfaces, cell.Objects = slice.Map(cell.Surfaces, p.own), slice.Map(cell.Objects, p.object)
		add(&cell)
	}
}

func (p *Province) object(o dat.StaticObject) dat.StaticObject {
	if f := p.files; o.Model == f.crate && len(f.wares) > 0 {
		o.Model = f.wares[f.crates%len(f.wares)]
		f.crates++
	} else {
		o.Model = p.own(o.Model)
	}
	return o
}

// own returns the id of the province's copy of a record, which it writes if there is none yet.
func (p *Province) own(original dat.ID) dat.ID {
	if id, ok := p.copies[original]; ok {
		return id
	}
	record := p.files.originals[original]
	if record == nil {
		return original
	}
	id := p.files.store.NewID(store.Kind(original >> 24))
	p.copies[original] = id // first, since a model's levels of detail name the model
	switch r := record.(type) {
	case *dat.Setup:
		c := *r
		c.ID, c.Parts, record = id, slice.Map(r.Parts, p.own), &c
	case *dat.GfxObj:
		c := *r
		c.ID, c.Surfaces, c.Degrade, record = id, slice.Map(r.Surfaces, p.own), p.own(r.Degrade), &c
	case *dat.DegradeInfo:
		record = &dat.DegradeInfo{ID: id, Levels: slice.Map(r.Levels, func(l dat.DegradeLevel) dat.DegradeLevel {
			l.GfxObj = p.own(l.GfxObj)
			return l
		})}
	case *dat.Environment:
		record = &dat.Environment{ID: id, Structures: r.Structures}
	case *dat.Surface:
		c := *r
		c.ID, c.Texture, record = id, p.own(r.Texture), &c
	case *dat.SurfaceTexture:
		c := *r
		c.ID, c.Images, record = id, slice.Map(r.Images, p.own), &c
	case *dat.RenderSurface:
		c := *r
		c.ID, record = id, &c
	}
	p.files.addPortal(record)
	return id
}
