package prop

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/paint"
)

func (w workshop) furniture() {
	m := w.m
	staves := w.store.Textured(paint.Staves(), 0)
	w.Barrel = w.round(0.42, 1.05, drawn(geom.Lathe(staves, 10, ring{0.34, 0}, ring{0.42, 0.35}, ring{0.42, 0.7}, ring{0.34, 1.05}),
		geom.Mesh{geom.Disc(m.Boards.Tiled(1), 10, 0.345, 1.02)}))
	slats := w.store.Textured(paint.Crate(), 0)
	w.Crate = w.boxed(0.9, 0.9, 0.9, geom.Mesh{geom.Card(slats, vec{0, -0.45, 0}, vec{0.9, 0, 0}, vec{0, 0, 0.9})}.Around(4),
		geom.Mesh{geom.Card(slats, vec{0, -0.45, 0.9}, vec{0.9, 0, 0}, vec{0, 0.9, 0})})
	sack := geom.Lathe(m.Sacking, 7, ring{0.2, 0}, ring{0.29, 0.15}, ring{0.26, 0.48}, ring{0.07, 0.64}, ring{0.12, 0.74}, ring{0, 0.72})
	w.Sacks = w.round(0.5, 0.7, drawn(sack.Moved(0.27, 0, 0).Around(3)))

	w.Chest = w.boxed(1.1, 0.6, 0.62, chest(m))

	legged := func(width, depth, height, leg float64) geom.Mesh {
		legs := atCorners(geom.Box(m.Timber, leg, leg, height-0.06), float64(width/2)-leg, float64(depth/2)-leg)
		return geom.Join(geom.Box(m.Oak, width, depth, 0.06).Moved(0, 0, height-0.06), legs)
	}
	w.Table = w.boxed(1.8, 0.95, TableHeight, legged(1.8, 0.95, TableHeight, 0.1), geom.Box(m.Linen, 1.3, 0.4, 0.004).Moved(0, 0, TableHeight))
	w.Bench = w.boxed(1.7, 0.4, 0.46, legged(1.7, 0.4, 0.46, 0.07))
	upright := geom.Box(m.Timber, 0.05, 0.05, 0.6).Moved(0, -0.21, 0.46)
	w.Chair = w.boxed(0.48, 0.48, 1, legged(0.48, 0.48, 0.46, 0.05), upright.Moved(-0.2, 0, 0), upright.Moved(0.2, 0, 0),
		geom.Box(m.Oak, 0.36, 0.03, 0.28).Moved(0, -0.21, 0.74))
	w.Bookcase = w.boxed(1.5, 0.4, 2.1, geom.Box(m.Timber, 1.5, 0.4, 2.1), geom.Box(m.Oak, 1.6, 0.48, 0.07).Moved(0, 0, 2.1),
		geom.Mesh{geom.Card(w.store.Textured(paint.Books(), 0), vec{0, 0.205, 0.1}, vec{-1.36, 0, 0}, vec{0, 0, 1.92})})

	for dye, colours := range [material.Dyes][2]uint32{{0x8E2C2A, 0x27395A}, {0x2B4A78, 0x7E2A2A}, {0x35623F, 0x6B3424}} {
		rug := w.store.Textured(paint.Rug(paint.RGB(colours[0]), paint.RGB(colours[1])), 0)
		flat := func(width, length float64) dat.ID {
			return w.store.Mesh(geom.Mesh{geom.Card(rug, vec{0, -length / 2, 0.015}, vec{width, 0, 0}, vec{0, length, 0})})
		}
		w.Rug[dye], w.Carpet[dye] = flat(2, 2.8), flat(5, 7)
		w.Bed[dye] = w.boxed(1.3, 2.1, 0.62, geom.Box(m.Timber, 1.3, 2.1, 0.35), geom.Box(m.Oak, 1.36, 0.07, 1.1).Moved(0, -1.05, 0),
			geom.Box(m.Oak, 1.36, 0.07, 0.7).Moved(0, 1.05, 0), geom.Box(m.Linen, 1.2, 2, 0.55), geom.Box(m.Cloth[dye], 1.34, 1.4, 0.36).Moved(0, 0.3, 0.24),
			geom.Ball(m.Linen, 8, 1).Scaled(0.42, 0.22, 0.1).Moved(0, -0.72, 0.6))
		w.Banner[dye] = w.store.Mesh(geom.Mesh{geom.Card(m.Banner[dye], vec{0, 0.12, 0}, vec{-1.5, 0, 0}, vec{0, 0, 3})}.BothSides(),
			geom.Beam(m.Gold, vec{-0.9, 0.12, 3}, vec{0.9, 0.12, 3}, 0.07))
	}
}

func chest(m *material.Set) geom.Mesh {
	lid := geom.Arch(0.6, 0.42, 0.2, 5)
	band := geom.Sweep(m.Iron, geom.Arch(0.63, 0.42, 0.215, 5), vec{0, 0.07, 0}).Faces()
	box := geom.Join(geom.Sweep(m.Boards.Tiled(1.2), lid, vec{0, 1.1, 0}).Faces(), band.Moved(0, 0.15, 0), band.Moved(0, 0.88, 0))
	return geom.Join(box.Moved(0, -0.55, 0).Turned(geom.Up, 90), geom.Box(m.Gold, 0.1, 0.04, 0.12).Moved(0, 0.3, 0.32))
}
