// Package goods owns the sample world's items other than clothes: their models, icons and figures.
package goods

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/icon"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

type (
	vec  = geom.Vec
	ring = geom.Ring
)

// The items' names.
const (
	Sword     = "Short Sword"
	Axe       = "Woodsman's Axe"
	Bow       = "Hunting Bow"
	Arrow     = "Arrow"
	Wand      = "Willow Wand"
	Shield    = "Round Shield"
	Coin      = "Penny"
	Draught   = "Healing Draught"
	Satchel   = "Satchel"
	Garnet    = "Garnet"
	Tooth     = "Imp Tooth"
	Apple     = "Apple"
	Loaf      = "Loaf"
	Mug       = "Mug"
	Bottle    = "Bottle"
	Book      = "Book"
	Millstone = "Millstone"
)

type workshop struct {
	store   *store.Store
	m       *material.Set
	classes []spawn.ItemClass

	steel, brass, leather, wood, ivory geom.Material
}

func newWorkshop(s *store.Store, m *material.Set) *workshop {
	return &workshop{
		store: s, m: m,
		steel: s.Colour(0xC3CAD4), brass: s.Colour(0xDDB04A), leather: s.Colour(0x84542E), wood: s.Colour(0xB08450), ivory: s.Colour(0xEFE6D0),
	}
}

// New stores every item's model and icon.
func New(s *store.Store, m *material.Set) []spawn.ItemClass {
	w := newWorkshop(s, m)
	w.weapons()
	w.valuables()
	w.tableware()
	return w.classes
}

// add stores a model that is held as it was made, and lies turned by rest. Its icon shows the portrait.
func (w *workshop) add(class spawn.ItemClass, model geom.Mesh, rest geom.Frame, portrait geom.Mesh) *dat.Setup {
	lo, _ := model.Placed(rest).Bounds()
	rest.Origin[2] -= lo[2]
	setup := w.store.Assemble(dat.Setup{}, store.Part{Shape: store.Shape{Drawn: model}, Frame: rest})
	setup.Placements[0].Pose = dat.Pose{Parts: []world.Frame{geom.At(0, 0, 0).Stored()}}
	class.Model = spawn.Model{Setup: setup.ID, Scale: 1, Icon: w.store.Icon(icon.Of(portrait, w.store.Swatch))}
	w.classes = append(w.classes, class)
	return setup
}

// standing adds an item that stays upright, and is pictured from a little above.
func (w *workshop) standing(class spawn.ItemClass, meshes ...geom.Mesh) {
	model := geom.Join(meshes...)
	w.add(class, model, geom.At(0, 0, 0), model.Turned(geom.Up, 20).Turned(geom.East, -28))
}

func turned(axis vec, degrees float64) geom.Frame { return geom.Frame{Rot: geom.Turn(axis, degrees)} }

func (w *workshop) valuables() {
	coin := geom.Lathe(w.brass, 12, ring{0, 0}, ring{0.05, 0}, ring{0.05, 0}, ring{0.05, 0.012}, ring{0.05, 0.012}, ring{0.04, 0.012}, ring{0.036, 0.008}, ring{0, 0.011})
	var pile geom.Mesh
	for i := range 6 {
		pile = append(pile, coin.Moved(float64(0.005*float64(i%3))+0.03, float64(0.004*float64(i%2))-0.03, 0.015*float64(i))...)
	}
	w.standing(spawn.ItemClass{Name: Coin, Plural: "Pennies", Type: spawn.Coin, Value: 1, MaxStack: 25_000, Description: "The money of the Alder Isles."},
		pile, coin.Moved(0.02, 0.075, 0), coin.Turned(geom.East, -50).Moved(-0.05, 0.03, 0.04))
	w.standing(spawn.ItemClass{Name: Draught, Type: spawn.Potion, Value: 12, Burden: 15, MaxStack: 20, Power: 25, Description: "Bitter, and restores 25 health."},
		geom.Ball(w.store.Colour(0xD42A48), 12, 0.075).Moved(0, 0, 0.075),
		geom.Lathe(w.store.Colour(0xB9D6DE), 8, ring{0.04, 0.135}, ring{0.022, 0.16}, ring{0.022, 0.19}, ring{0.032, 0.2}, ring{0, 0.2}), geom.Drum(w.wood, 8, 0.018, 0.235))
	w.standing(spawn.ItemClass{Name: Garnet, Type: spawn.Gem, Value: 120, Burden: 5, MaxStack: 10, Description: "Any vendor will buy it."},
		geom.Lathe(w.store.Colour(0xC8284A), 8, ring{0, 0}, ring{0.07, 0.07}, ring{0.045, 0.1}, ring{0, 0.1}).Faceted())
	fang := geom.Lathe(w.ivory, 8, ring{0, 0}, ring{0.028, 0.01}, ring{0.034, 0.05}, ring{0.022, 0.12}, ring{0, 0.2}).Triangles().
		Map(func(v geom.Vertex) geom.Vertex { v.Pos[0] += float64(2.2 * v.Pos[2] * v.Pos[2]); return v })
	w.add(spawn.ItemClass{Name: Tooth, Plural: "Imp Teeth", Type: spawn.Misc, Value: 4, Burden: 5, MaxStack: 50, Description: "The Almoner of Alderbrook pays a bounty for these."},
		fang, turned(geom.East, -90), fang.Turned(geom.North, 165))
	bag := geom.Lathe(w.leather, 10, ring{0, 0}, ring{0.85, 0.005}, ring{1, 0.07}, ring{0.92, 0.24}, ring{0, 0.25})
	flap := geom.Lathe(w.store.Colour(0xA36C3C), 10, ring{1.03, 0.15}, ring{0.96, 0.26}, ring{0, 0.29})
	w.standing(spawn.ItemClass{Name: Satchel, Type: spawn.Pack, Value: 30, Burden: 40, Description: "Holds 24 items."},
		geom.Join(bag, flap).Scaled(0.17, 0.1, 1), geom.Box(w.m.Timber, 0.04, 0.012, 0.18).Moved(0, 0.1, 0.07), geom.Box(w.brass, 0.06, 0.012, 0.045).Moved(0, 0.108, 0.12),
		hoop(w.m.Timber, 0.1, 0.018).Moved(0, 0, 0.26))
	w.standing(spawn.ItemClass{Name: Millstone, Type: spawn.Misc, Value: 8, Burden: 14_000, Description: "Heavy enough to slow anyone down."},
		geom.Lathe(w.m.Rock, 14, ring{0.4, 0}, ring{0.4, 0.18}, ring{0.4, 0.18}, ring{0.09, 0.2}, ring{0.09, 0.2}, ring{0.09, 0}))
}

// hoop is the upper half of an upright ring.
func hoop(m geom.Material, radius, thickness float64) (out geom.Mesh) {
	points := geom.Arch(2*radius, 0, radius, 6)[2:]
	for i := range len(points) - 1 {
		out = append(out, geom.Beam(m, points[i], points[i+1], thickness)...)
	}
	return out
}

func (w *workshop) tableware() {
	m, pewter := w.m, w.store.Colour(0x9A9CA2)
	w.standing(spawn.ItemClass{Name: Apple, Type: spawn.Food, Value: 2, Burden: 10, MaxStack: 50, Power: 15, Description: "Restores 15 stamina."},
		geom.Ball(w.store.Colour(0xC9352A), 9, 0.055).Moved(0, 0, 0.055), geom.Box(m.Timber, 0.008, 0.008, 0.135),
		geom.Ball(w.store.Colour(0x5A9A3C), 4, 1).Scaled(0.026, 0.012, 0.01).Moved(-0.024, 0, 0.124))
	slash := geom.Ball(w.store.Colour(0xEBCF98), 5, 1).Scaled(0.014, 0.055, 0.016).Turned(geom.Up, 25)
	w.standing(spawn.ItemClass{Name: Loaf, Plural: "Loaves", Type: spawn.Food, Value: 4, Burden: 25, MaxStack: 20, Power: 40, Description: "Restores 40 stamina."},
		geom.Ball(w.store.Colour(0xC58B45), 9, 1).Scaled(0.17, 0.09, 0.06).Moved(0, 0, 0.06), slash.Moved(0, 0, 0.105), slash.Moved(-0.065, 0, 0.098), slash.Moved(0.065, 0, 0.098))
	w.standing(spawn.ItemClass{Name: Mug, Type: spawn.Misc, Value: 6, Burden: 30, Description: "Pewter, and somebody else's."},
		geom.Lathe(pewter, 10, ring{0.06, 0}, ring{0.05, 0.15}), geom.Mesh{geom.Disc(m.Linen, 10, 0.051, 0.145)}, hoop(pewter, 0.042, 0.012).Turned(geom.North, -90).Moved(-0.052, 0, 0.075))
	w.standing(spawn.ItemClass{Name: Bottle, Type: spawn.Misc, Value: 4, Burden: 40, Description: "Corked, and empty."},
		geom.Lathe(w.store.Colour(0x2F7B4D), 8, ring{0.055, 0}, ring{0.06, 0.17}, ring{0.02, 0.24}, ring{0.02, 0.31}), geom.Drum(m.Oak, 6, 0.016, 0.34))
	book := geom.Join(geom.Box(m.Cloth[material.Red], 0.22, 0.3, 0.06), geom.Box(m.Linen, 0.21, 0.305, 0.04).Moved(-0.008, 0, 0.01), geom.Drum(w.brass, 4, 0.06, 0.006).Moved(0, 0, 0.058))
	w.add(spawn.ItemClass{Name: Book, Type: spawn.Misc, Value: 20, Burden: 60, Description: "Tide tables, for a year long gone."},
		book, geom.At(0, 0, 0), book.Turned(geom.Up, 20).Turned(geom.East, -55))
}
