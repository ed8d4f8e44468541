// Package quirk owns the oddities of the game's own files, as others have measured them, and gives
// each to a sample world. A record that is famous for one has the game's id, and nothing else of it.
package quirk

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

type vec = geom.Vec

// World is a finished sample world, to be changed in place.
type World struct {
	Store     *store.Store
	Materials *material.Set
	Props     *prop.Set
	Dungeons  *dungeon.Builder
	Content   *spawn.Content
	Town, Hub world.Location
	Portal    spawn.Model // the usual one

	sharp []dat.Record // of the high-resolution file
	raw   []rawRecord
}

// rawRecord is one that package dat has no struct for, or would write in another way.
type rawRecord struct {
	file dat.File
	id   dat.ID
	data []byte
}

// Apply adds the odd places and records, and then makes odd what the whole world has.
func (w *World) Apply() error {
	w.markers()
	w.usualPortal()
	w.tunnel()
	yard := w.yard()
	if err := w.academies(); err != nil {
		return err
	}
	if err := w.greatHall(); err != nil {
		return err
	}
	w.leftOverRooms()
	w.people()
	w.tables(yard)
	w.region()

	w.turnPortals()
	w.coarsenShells()
	w.reshapeTrees()
	w.unevenSetups()
	w.opaquePalettes()
	return nil
}

// all lists the records of one type.
func all[T dat.Record](w *World) (found []T) {
	for _, record := range w.Store.Records {
		if r, ok := record.(T); ok {
			found = append(found, r)
		}
	}
	return found
}

// find returns a record that the sample world is known to have.
func find[T dat.Record](w *World, is func(T) bool) T {
	for _, record := range w.Store.Records {
		if r, ok := record.(T); ok && is(r) {
			return r
		}
	}
	panic("the sample world lacks a record that its quirks need")
}

func (w *World) gfxObj(id dat.ID) *dat.GfxObj {
	return find(w, func(g *dat.GfxObj) bool { return g.ID == id })
}

func (w *World) setup(id dat.ID) *dat.Setup {
	return find(w, func(s *dat.Setup) bool { return s.ID == id })
}

func (w *World) structureOf(room *dat.EnvCell) *dat.Structure {
	return find(w, func(e *dat.Environment) bool { return e.ID == room.Environment }).Structure(room.Structure)
}

// numbered stores a mesh under one of the game's ids.
func (w *World) numbered(id dat.ID, drawn ...geom.Mesh) *dat.GfxObj {
	g := w.Store.Shape(store.Shape{Drawn: geom.Join(drawn...)})
	g.ID = id
	return g
}

// card is an upright square that stands on the origin and faces south.
func card(m geom.Material, size float64) geom.Mesh {
	return geom.Mesh{geom.Card(m, vec{}, geom.East.Mul(size), geom.Up.Mul(size))}
}

func (w *World) place(name string, at world.Location) {
	w.Content.Places = append(w.Content.Places, spawn.Place{Name: name, Location: at})
}

func (w *World) portal(name string, at, to world.Location) {
	w.Content.Objects = append(w.Content.Objects, spawn.Object{Name: "Portal to " + name, Kind: spawn.Portal, Model: w.Portal, Location: at, Destination: &to})
}
