// Package material owns the sample world's stock of building materials, and so its palette.
package material

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// Dye indexes the materials that come in several colours.
type Dye int

// The dyes.
const (
	Red Dye = iota
	Blue
	Green
	Dyes // how many there are
)

// Set holds the materials that several kinds of model share.
type Set struct {
	Limewash, Ochre, Rose              geom.Material // plasters
	Ashlar, Sandstone, Rubble, Basalt  geom.Material // walling
	Dressed, Rock, Soil                geom.Material
	Flags, WarmFlags, DarkFlags        geom.Material // paving
	Tiles, Slates, Thatch              geom.Material // roofing
	Timber, Oak, Boards                geom.Material
	Iron, Gold, Linen, Sacking         geom.Material
	Glazing, Daylight, Clock, Blossoms geom.Material
	EdgeShadow                         geom.Material
	Flame, Halo, Lamplight             geom.Material

	Paint, Cloth, Awning, Banner [Dyes]geom.Material
}

// New paints and stores the materials.
func New(s *store.Store) *Set {
	rgb := paint.RGB
	m := &Set{
		Limewash:   s.Textured(paint.Plaster(rgb(0xF1E8D2)), 4),
		Ochre:      s.Textured(paint.Plaster(rgb(0xEDD198)), 4),
		Rose:       s.Textured(paint.Plaster(rgb(0xE9C4AE)), 4),
		Ashlar:     s.Textured(paint.Masonry(rgb(0xA3A29C), rgb(0xC2B9A4), 4, 8), 10.0/3),
		Sandstone:  s.Textured(paint.Masonry(rgb(0xC4A983), rgb(0xDCC69C), 4, 8), 10.0/3),
		Basalt:     s.Textured(paint.Masonry(rgb(0x77838A), rgb(0x929C8C), 3, 6), 10.0/3),
		Rubble:     s.Textured(paint.Cobbles(rgb(0x9C9C98), rgb(0xBFAE92), rgb(0x80786A), 6, 10), 2.4),
		Dressed:    s.Textured(paint.Masonry(rgb(0xC9C2B2), rgb(0xD9D0BC), 1, 4), 2),
		Rock:       s.Textured(paint.Rock(rgb(0x75736E), rgb(0xB0AA9C)), 2.5),
		Soil:       s.Textured(paint.Soil(rgb(0x4A3826), rgb(0x6B5338), 60), 2),
		Flags:      s.Textured(paint.Flagstones(rgb(0x9E9C94), rgb(0xBBB19C), 4), 10.0/3),
		WarmFlags:  s.Textured(paint.Flagstones(rgb(0xA8765A), rgb(0xC79E76), 6), 10.0/3),
		DarkFlags:  s.Textured(paint.Flagstones(rgb(0x687078), rgb(0x868A82), 4), 10.0/3),
		Tiles:      s.Textured(paint.RoofTiles(rgb(0xA9492F), rgb(0xCB7246)), 3),
		Slates:     s.Textured(paint.RoofTiles(rgb(0x4F6078), rgb(0x73849A)), 3),
		Thatch:     s.Textured(paint.Thatch(), 3),
		Timber:     s.Textured(paint.Wood(rgb(0x5E412B)), 1.5),
		Oak:        s.Textured(paint.Wood(rgb(0x9A7045)), 1.5),
		Boards:     s.Textured(paint.Planks(rgb(0xA57C4E)), 2.4),
		Iron:       s.Textured(paint.Cloth(rgb(0x38383E)), 1),
		Gold:       s.Textured(paint.Cloth(rgb(0xDDB04A)), 1),
		Linen:      s.Textured(paint.Cloth(rgb(0xEFE6D0)), 1),
		Sacking:    s.Textured(paint.Cloth(rgb(0xBDA474)), 0.6),
		Glazing:    s.Textured(paint.Glazing(rgb(0x8FB2CC), rgb(0x34485E)), 0),
		Daylight:   s.Luminous(paint.Glazing(rgb(0xB5D3EE), rgb(0xDDE6CF)), 0),
		Clock:      s.CutOut(paint.Clock()),
		Blossoms:   s.CutOut(paint.Flowers(rgb(0xDC4A4A), rgb(0xF4EDDD), rgb(0xE98BB0))),
		EdgeShadow: s.Veil(paint.EdgeShadow(), 0),
		Flame:      s.Luminous(paint.Flame(), dat.SurfaceAlpha),
		Halo:       s.Luminous(paint.Glow(rgb(0xFFA940), 0.12), dat.SurfaceAlpha|dat.SurfaceAdditive),
		Lamplight:  s.Luminous(paint.Cloth(rgb(0xFFDD92)), 0).Tiled(1),
	}
	for dye, colour := range [Dyes]paint.Colour{Red: rgb(0xAE3A34), Blue: rgb(0x35629C), Green: rgb(0x3F7F55)} {
		m.Paint[dye] = s.Textured(paint.Planks(colour), 1)
		m.Cloth[dye] = s.Textured(paint.Cloth(colour), 1)
		m.Awning[dye] = s.Textured(paint.Awning(colour), 1)
		m.Banner[dye] = s.CutOut(paint.Banner(colour))
	}
	return m
}
