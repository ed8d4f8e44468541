// Package prop owns the sample world's fixed models: plants, street and house
// furniture, and lights. Each stands on its origin with its front toward +Y.
package prop

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/store"
)

type (
	vec  = geom.Vec
	ring = geom.Ring
)

// Set holds the id of each model, a GfxObj or a Setup.
type Set struct {
	Oak, Birch, Maple, Pine         dat.ID
	Bush, Flowers, Bluebells, Grass dat.ID
	Boulder                         dat.ID

	Well, Cart, Fence, Signpost, Haystack   dat.ID
	SteppingStones, Shade, Bunting, InnSign dat.ID
	Path, Dais, FlowerBed, Obelisk          dat.ID
	Stall                                   [material.Dyes]dat.ID

	Barrel, Crate, Sacks, Chest   dat.ID
	Table, Bench, Chair, Bookcase dat.ID
	Bed, Banner, Rug, Carpet      [material.Dyes]dat.ID

	Lamp, Torch, Brazier, Chandelier, Lantern, Hearth, Smoke dat.ID
}

// TableHeight is the height of a table's top and of a stall's counter.
const TableHeight = 0.85

type workshop struct {
	*Set
	m     *material.Set
	store *store.Store
}

// New builds and stores every model.
func New(s *store.Store, m *material.Set) *Set {
	w := workshop{&Set{}, m, s}
	w.plants()
	w.street()
	w.furniture()
	w.lights()
	return w.Set
}

// boxed stores a mesh that collides as a box standing on the origin.
func (w workshop) boxed(width, depth, height float64, drawn ...geom.Mesh) dat.ID {
	return w.store.Shape(store.Shape{Drawn: geom.Join(drawn...), Solid: geom.Box(geom.Material{}, width, depth, height)}).ID
}

// round stores a shape that collides as an upright cylinder.
func (w workshop) round(radius, height float32, shape store.Shape) dat.ID {
	return w.store.Assemble(dat.Setup{CylSpheres: cylinder(radius, height)}, store.Whole(shape)).ID
}

func cylinder(radius, height float32) []dat.CylSphere {
	return []dat.CylSphere{{Radius: radius, Height: height}}
}

func drawn(meshes ...geom.Mesh) store.Shape { return store.Shape{Drawn: geom.Join(meshes...)} }

// atCorners repeats a mesh at (±x, ±y).
func atCorners(m geom.Mesh, x, y float64) geom.Mesh {
	return geom.Join(m.Moved(-x, -y, 0), m.Moved(x, -y, 0), m.Moved(-x, y, 0), m.Moved(x, y, 0))
}

// crossed is upright cards that cross on the vertical axis, so that some face every viewer.
func crossed(m geom.Material, cards int, width, height float64) geom.Mesh {
	var out geom.Mesh
	for i := range cards {
		card := geom.Mesh{geom.Card(m, vec{}, geom.East.Mul(width), geom.Up.Mul(height))}
		out = append(out, card.BothSides().Turned(geom.Up, 180*float64(i)/float64(cards))...)
	}
	return out
}

// Light is a point light on a model.
func Light(at vec, rgb dat.Color, intensity, falloff float32) []dat.Light {
	return []dat.Light{{Frame: world.At(geom.Stored(at)), Color: 0xFF000000 | rgb, Intensity: intensity, Falloff: falloff}}
}
