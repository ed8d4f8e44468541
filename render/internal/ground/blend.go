// Package ground prepares terrain for drawing: which textures and masks blend in
// each land cell, and a landblock's mesh. It uses no GL.
package ground

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// MaxOverlays is the most that a cell can need: three kinds of ground and two stretches of road.
const MaxOverlays = 5

// MaxTextures is the number of terrain types, and the road.
const MaxTextures = dat.RoadTerrain + 1

const (
	maxMasks   = 64 // an Overlay names one in six bits
	firstWater = 0x10
	lastWater  = 0x14
)

// Texture is one layer of the array of ground textures.
type Texture struct {
	ID     dat.ID
	Tiling float32 // repeats across a land cell
	Water  bool
}

// Style is a Region's ground, numbered for the GPU.
type Style struct {
	Textures []Texture
	Masks    []dat.ID // SurfaceTextures in which 0 shows the overlay

	layers                [MaxTextures]uint8 // by terrain type
	corners, sides, roads []mask
}

type mask struct{ layer, corners uint8 }

// overlay is a texture seen through a mask.
type overlay struct {
	Texture, Mask uint8
	Turns         uint8 // quarter turns anticlockwise of the mask
}

// blend is the look of one land cell.
type blend struct {
	Base     uint8
	Count    int
	Overlays [MaxOverlays]overlay
}

// NewStyle numbers the textures and masks. Terrain types without a texture take the first.
func NewStyle(land *dat.LandSurface) *Style {
	s := &Style{}
	var seen [MaxTextures]bool
	for _, t := range land.Textures {
		if t.Terrain >= MaxTextures || seen[t.Terrain] {
			continue
		}
		seen[t.Terrain] = true
		texture := Texture{ID: t.Texture, Tiling: float32(max(t.Tiling, 1)), Water: t.Terrain >= firstWater && t.Terrain <= lastWater}
		s.layers[t.Terrain] = uint8(slice.Intern(&s.Textures, texture))
	}
	if len(s.Textures) == 0 {
		s.Textures = []Texture{{Tiling: 1}}
	}
	s.corners, s.sides, s.roads = s.number(land.CornerMaps), s.number(land.SideMaps), s.number(land.RoadMaps)
	return s
}

func (s *Style) number(maps []dat.BlendMap) []mask {
	var masks []mask
	for _, m := range maps {
		if len(s.Masks) < maxMasks {
			masks = append(masks, mask{uint8(slice.Intern(&s.Masks, m.Texture)), uint8(m.Code & 15)})
		}
	}
	return masks
}

// blend picks the look of a cell from its corners: south-west, south-east, north-east
// and north-west, which are bits 1, 2, 4 and 8 of a mask's code.
func (s *Style) blend(corners [4]dat.Terrain) blend {
	var types [4]int
	var roads uint8
	code := uint32(1) << 28
	for i, c := range corners {
		types[i] = c.Type()
		code |= uint32(c.Road())<<(26-2*i) | uint32(c.Type())<<(15-5*i)
		if c.Road() != 0 {
			roads |= 1 << i
		}
	}
	if roads == 15 {
		return blend{Base: s.layers[dat.RoadTerrain]}
	}
	dice := code*1379576222 - 1372186442

	base := baseType(types)
	b := blend{Base: s.layers[base]}
	for i := 0; i < 4; i++ {
		if types[i] == base {
			continue
		}
		texture, cover, masks := s.layers[types[i]], uint8(1)<<i, s.corners
		if i < 3 && types[i+1] == types[i] {
			cover, masks = cover*3, s.sides
			i++
		}
		b.add(texture, cover, masks, dice)
	}
	for _, cover := range roadCovers(roads) {
		if cover != 0 {
			b.add(s.layers[dat.RoadTerrain], cover, s.roads, dice)
		}
	}
	return b
}

// baseType is the first type that two corners share, or else the south-west one.
func baseType(types [4]int) int {
	for i, t := range types {
		if slices.Contains(types[i+1:], t) {
			return t
		}
	}
	return types[0]
}

// roadCovers splits a bend, which no single mask draws, into its two sides.
func roadCovers(roads uint8) [2]uint8 {
	for side := uint8(3); ; side = turn(side) {
		if roads == side|turn(side) {
			return [2]uint8{side, turn(side)}
		}
		if side == 9 {
			return [2]uint8{roads}
		}
	}
}

func turn(corners uint8) uint8 { return (corners<<1 | corners>>3) & 15 }

// add finds a mask that can be turned to cover the corners, starting where the dice point.
func (b *blend) add(texture, cover uint8, masks []mask, dice uint32) {
	first := int(uint64(dice) * uint64(len(masks)) >> 32)
	for i := range masks {
		m := masks[(first+i)%len(masks)]
		for turns := range uint8(4) {
			if m.corners == cover {
				b.Overlays[b.Count] = overlay{Texture: texture, Mask: m.layer, Turns: turns}
				b.Count++
				return
			}
			m.corners = turn(m.corners)
		}
	}
}
