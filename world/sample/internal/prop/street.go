package prop

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/paint"
)

// PathLength is the length of one piece of path or of stepping stones, and a whole number of paving tiles.
const PathLength = 10

func (w workshop) street() {
	m := w.m
	kerb := geom.Box(m.Dressed, 0.2, PathLength, 0.05)
	w.Path = w.store.Mesh(geom.Box(m.Flags, 10.0/3, PathLength, 0.025), kerb.Moved(-1.75, 0, 0), kerb.Moved(1.75, 0, 0))
	var stones geom.Mesh
	for i := range PathLength {
		slab := geom.Drum(m.Rock, 7, 0.42, 0.025).Faceted().Scaled(1.25, 1, 1).Turned(geom.Up, float64(50*paint.Hash(i, 0, 3))-25)
		stones = append(stones, slab.Moved(0.14*float64(i%2*2-1), float64(i)+0.5, 0)...)
	}
	w.SteppingStones = w.store.Mesh(stones)
	w.Dais = w.store.Mesh(geom.Drum(m.Dressed, 16, 2.5, 0.035), geom.Drum(m.DarkFlags, 16, 2.2, 0.05))

	rail := func(z float64) geom.Mesh { return geom.Beam(m.Oak, vec{-2, 0, z}, vec{2, 0, z}, 0.09) }
	post := geom.Box(m.Timber, 0.15, 0.15, 1.15)
	w.Fence = w.boxed(4, 0.16, 1.15, rail(0.45), rail(0.92), post.Moved(-1.92, 0, 0), post, post.Moved(1.92, 0, 0))

	arrow := geom.Sweep(m.Oak, []vec{{-0.1, 0.08, 0}, {0.7, 0.08, 0}, {0.88, 0.08, 0.12}, {0.7, 0.08, 0.24}, {-0.1, 0.08, 0.24}}, vec{0, 0.04, 0}).Faces()
	w.Signpost = w.round(0.15, 2.5, drawn(geom.Box(m.Timber, 0.16, 0.16, 2.5),
		arrow.Moved(0, 0, 2.1), arrow.Turned(geom.Up, 180).Moved(0, 0, 1.8), arrow.Turned(geom.Up, 90).Moved(0, 0, 1.5)))

	w.Haystack = w.round(1.3, 2.4, drawn(geom.Lathe(m.Thatch, 10, ring{1.3, 0}, ring{1.4, 0.8}, ring{1.05, 1.7}, ring{0.45, 2.35}, ring{0, 2.55}),
		geom.Box(m.Timber, 0.08, 0.08, 3)))
	w.Obelisk = w.boxed(1.8, 1.8, 5, geom.Box(m.Ashlar, 1.8, 1.8, 0.7), geom.Box(m.Dressed, 1.3, 1.3, 1.3),
		geom.Lathe(m.Dressed, 4, ring{0.65, 1.3}, ring{0.4, 4.6}).Faceted().Turned(geom.Up, 45),
		geom.Lathe(m.Gold, 4, ring{0.4, 4.6}, ring{0, 5.2}).Faceted().Turned(geom.Up, 45))

	w.Shade = w.store.Mesh(geom.Mesh{geom.Card(w.store.Veil(paint.SpotShadow(), 0), vec{0, -3.6, 0.06}, vec{7.2, 0, 0}, vec{0, 7.2, 0})})
	w.Bunting = w.store.Mesh(w.bunting())
	board := geom.Mesh{geom.Card(m.Banner[material.Green], vec{0, 0.75, -1.15}, vec{0, 0.7, 0}, vec{0, 0, 1.1})}
	w.InnSign = w.store.Mesh(board.BothSides(), geom.Beam(m.Iron, vec{}, vec{0, 1.25, 0}, 0.06), geom.Beam(m.Iron, vec{0, 0, -0.5}, vec{0, 0.35, 0}, 0.04))

	w.Well = w.round(1.15, 2.6, drawn(w.well()))
	w.Cart = w.boxed(1.8, 2.4, 1.2, w.cart())
	produce := [material.Dyes][]uint32{{0xC93A2C, 0x8DB53C, 0xE08A28}, {0xD9B25E, 0xEBD9A0, 0xB87838}, {0x6FA040, 0xE0962C, 0x7A4585}}
	for dye := range material.Dyes {
		w.Stall[dye] = w.boxed(3, 1, TableHeight, w.stall(m.Awning[dye], produce[dye]))
	}
}

// buntingLength is the distance along Y between the two ends of a string of flags.
const buntingLength = 26.4

func (w workshop) bunting() geom.Mesh {
	const flags, sag = 44, 1.3
	point := func(i float64) vec { t := i / flags; return vec{0, buntingLength * t, -4 * sag * t * (1 - t)} }
	cloths := append([]geom.Material{w.m.Gold, w.m.Linen}, w.m.Cloth[:]...)
	var out geom.Mesh
	for i := range flags {
		at := float64(i)
		flag := geom.Poly(cloths[i%len(cloths)], point(at+0.15), point(at+0.85), point(at+0.5).Sub(geom.Up.Mul(0.5)))
		cord := geom.Poly(w.m.Timber, point(at), point(at+1), point(at+1).Add(geom.Up.Mul(0.03)), point(at).Add(geom.Up.Mul(0.03)))
		out = append(out, flag, cord)
	}
	return out.BothSides()
}

func (w workshop) well() geom.Mesh {
	m := w.m
	water := w.store.Textured(paint.Water(paint.RGB(0x1F4560), paint.RGB(0x3A7390)), 3)
	slope := geom.Sweep(m.Timber, []vec{{-1.35, 0, 3}, {-1.35, 1.1, 2.25}, {-1.35, 1.1, 2.35}, {-1.35, 0, 3.1}}, vec{2.7, 0, 0}).Lined(m.Boards, m.Tiles).Faces()
	side := geom.Join(slope, geom.Box(m.Timber, 0.16, 0.16, 2.95).Moved(0.98, 0, 0), geom.Beam(m.Timber, vec{0.98, -0.9, 2.33}, vec{0.98, 0.9, 2.33}, 0.1))
	return geom.Join(
		geom.Lathe(m.Rubble, 12, ring{1.1, 0}, ring{1.1, 0.8}),
		geom.Lathe(m.Dressed, 12, ring{1.1, 0.78}, ring{1.18, 0.8}, ring{1.18, 0.94}, ring{1.18, 0.94}, ring{0.8, 0.94}, ring{0.8, 0.94}, ring{0.8, 0.4}),
		geom.Mesh{geom.Disc(water, 12, 0.8, 0.5)},
		side.Around(2),
		geom.Drum(m.Oak, 8, 0.09, 2.3).Turned(geom.North, 90).Moved(-1.15, 0, 1.85),
		geom.Beam(m.Sacking, vec{0, 0.09, 1.85}, vec{0, 0.09, 1.4}, 0.025),
		geom.Lathe(m.Boards, 8, ring{0, 1.15}, ring{0.13, 1.15}, ring{0.13, 1.15}, ring{0.17, 1.42}).BothSides().Moved(0, 0.09, 0),
	)
}

func (w workshop) cart() geom.Mesh {
	m := w.m
	rim := geom.Lathe(m.Timber, 12, ring{0.5, -0.04}, ring{0.6, -0.04}, ring{0.6, 0.04}, ring{0.5, 0.04}, ring{0.5, -0.04}).Faceted()
	wheel := geom.Join(rim, geom.Beam(m.Oak, vec{}, vec{0.52, 0, 0}, 0.05).Around(8), geom.Drum(m.Iron, 6, 0.09, 0.16).Moved(0, 0, -0.08)).Turned(geom.North, 90)
	half := geom.Join(wheel.Moved(0.82, 0, 0.6), geom.Box(m.Boards, 0.06, 2.2, 0.4).Moved(0.67, 0, 0.75), geom.Box(m.Boards, 1.28, 0.06, 0.4).Moved(0, 1.07, 0.75))
	shaft := geom.Beam(m.Timber, vec{0, 0.9, 0.66}, vec{0, 2.4, 0.05}, 0.08)
	hay := geom.Ball(m.Thatch, 8, 1).Scaled(0.68, 1.08, 0.42).Moved(0, 0, 1.12)
	return geom.Join(half.Around(2), geom.Box(m.Timber, 1.4, 2.2, 0.1).Moved(0, 0, 0.65), shaft.Moved(-0.5, 0, 0), shaft.Moved(0.5, 0, 0), hay)
}

func (w workshop) stall(awning geom.Material, produce []uint32) geom.Mesh {
	m := w.m
	canvas := geom.Mesh{
		geom.Poly(awning, vec{1.75, 1.1, 2.3}, vec{-1.75, 1.1, 2.3}, vec{-1.75, -0.4, 2.95}, vec{1.75, -0.4, 2.95}),
		geom.Poly(awning, vec{-1.75, -1.7, 2.4}, vec{1.75, -1.7, 2.4}, vec{1.75, -0.4, 2.95}, vec{-1.75, -0.4, 2.95}),
	}
	for i := range 14 {
		x := 1.75 - float64(0.25*float64(i))
		canvas = append(canvas, geom.Poly(awning, vec{x, 1.1, 2.3}, vec{x, 1.1, 2.14}, vec{x - 0.125, 1.1, 2.06}, vec{x - 0.25, 1.1, 2.14}, vec{x - 0.25, 1.1, 2.3}))
	}
	out := geom.Join(canvas.BothSides(),
		atCorners(geom.Box(m.Timber, 0.09, 0.09, 2.47), 1.55, 1).Moved(0, -0.45, 0),
		geom.Box(m.Boards, 2.9, 0.85, TableHeight-0.06), geom.Box(m.Oak, 3.05, 1, 0.06).Moved(0, 0, TableHeight-0.06))
	for tray, colour := range produce {
		fruit := geom.Ball(w.store.Colour(colour), 5, 0.085)
		x := float64(0.75*float64(tray)) - 1.05
		out = append(out, geom.Box(m.Timber, 0.62, 0.62, 0.09).Moved(x, 0, TableHeight)...)
		for i := range 9 {
			out = append(out, fruit.Moved(x+float64(0.17*float64(i%3-1)), 0.17*float64(i/3-1), TableHeight+0.13+float64(0.06*paint.Hash(i, tray, 2)))...)
		}
	}
	return out
}
