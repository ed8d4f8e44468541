package paint

import (
	"math"

	"portalscope/world/pmath"
)

// Grass is turf between two tones, with a number of small flowers in it.
func Grass(dark, light Colour, flowers int) *Image {
	tone := func(u, v float64) Colour { return dark.Mix(light, 0.5+float64(1.1*(fractal(u, v, 6, 6, 3, 11)-0.5))) }
	img := fill(large, large, func(u, v float64) Colour { return tone(u, v).Lit(0.93) })
	for i := range 9000 {
		u, v := Hash(i, 0, 12), Hash(i, 1, 12)
		img.dab(u, v, 2.2*(Hash(i, 2, 12)-0.5), 0.02+float64(0.025*Hash(i, 3, 12)), 0.005, tone(u, v).Lit(0.84+float64(0.36*Hash(i, 4, 12))))
	}
	for i := range flowers {
		petal := []Colour{RGB(0xF2EEDA), RGB(0xEBD260)}[i%2]
		img.dab(Hash(i, 0, 13), Hash(i, 1, 13), float64(i), 0.011, 0.009, petal)
	}
	return img
}

// Soil is earth, sand or snow, with a number of small stones on it.
func Soil(dark, light Colour, stones int) *Image {
	img := fill(large, large, func(u, v float64) Colour {
		return dark.Mix(light, 0.5+float64(1.3*(fractal(u, v, 6, 6, 4, 21)-0.5))).Lit(0.96 + float64(0.08*noise(u, v, 128, 128, 22)))
	})
	for i := range stones {
		u, v, size := Hash(i, 0, 23), Hash(i, 1, 23), 0.01+float64(0.015*Hash(i, 2, 23))
		img.dab(u+0.003, v+0.004, float64(i), size, size*0.7, dark.Lit(0.8))
		img.dab(u, v, float64(i), size, size*0.7, light.Lit(1+float64(0.15*Hash(i, 3, 23))))
	}
	return img
}

// Rock is weathered, cracked stone.
func Rock(dark, light Colour) *Image {
	return fill(large, large, func(u, v float64) Colour {
		grain := fractal(u, v, 5, 5, 5, 31)
		p := pebbleAt(u+float64(0.14*grain), v+float64(0.14*noise(u, v, 7, 7, 32)), 5, 6, 0.8, 33)
		crack := Ramp(0.035, 0, p.edge) * Ramp(0.35, 0.6, noise(u, v, 6, 6, 34))
		return dark.Mix(light, float64(1.3*grain)-0.3+float64(0.3*p.id)).Lit(1 - float64(0.12*p.dv) - float64(0.25*crack))
	})
}

// Water is a rippled surface.
func Water(deep, shallow Colour) *Image {
	return fill(large, large, func(u, v float64) Colour {
		ripple := fractal(u+float64(0.05*noise(u, v, 6, 6, 41)), v+float64(0.06*noise(u, v, 8, 5, 42)), 7, 22, 3, 43)
		return deep.Mix(shallow, float64(1.2*ripple)-0.1).Mix(RGB(0xD8ECF2), 0.3*Ramp(0.68, 0.85, ripple))
	})
}

// Cobbles is rounded paving, or walling of field stones, columns by rows to the tile.
func Cobbles(cool, warm, joint Colour, columns, rows int) *Image {
	return fill(large, large, func(u, v float64) Colour {
		grain := fractal(u, v, 24, 24, 3, 51)
		p := pebbleAt(u+float64(0.008*grain), v+float64(0.008*noise(u, v, 20, 20, 53)), columns, rows, 0.55, 52)
		bevel := Ramp(0.22, 0.02, p.edge)
		stone := cool.Mix(warm, p.id).Lit(0.8 + float64(0.18*fract(p.id*37)) + float64(0.22*grain) - float64(bevel*(0.1+float64(0.3*p.dv))))
		return joint.Lit(0.8+float64(0.4*grain)).Mix(stone, Ramp(0.015, 0.06, p.edge))
	})
}

// The blend maps are black where the overlay shows. Each is drawn for the corners
// that its code names, and must meet its neighbours however those are turned, so
// its ragged edge calms down toward the tile's border.

func blendMap(seed int, ragged, soft float64, depth func(u, v float64) float64) *Image {
	return fill(small, small, func(u, v float64) Colour {
		calm := Ramp(0, 0.12, min(u, 1-u, v, 1-v))
		d := depth(u, v) + float64(ragged*calm*(fractal(u, v, 5, 5, 4, seed)-0.5))
		return Colour{1, 1, 1, 1}.Lit(Ramp(soft, -soft, d))
	})
}

// CornerBlend covers the north-west corner. Each variant has another edge.
func CornerBlend(variant int) *Image {
	return blendMap(60+5*variant, 0.6, 0.16, func(u, v float64) float64 { return 0.5 - pmath.Hypot(u, v) })
}

// SideBlend covers the west side.
func SideBlend() *Image {
	return blendMap(90, 0.6, 0.16, func(u, _ float64) float64 { return 0.5 - u })
}

// roadReach is how far a road's paving extends from its middle, in cells.
const roadReach = 0.125

func roadBlend(distance func(u, v float64) float64) *Image {
	return blendMap(95, 0.04, 0.012, func(u, v float64) float64 { return roadReach - distance(u, v) })
}

// RoadSide runs along the west side.
func RoadSide() *Image { return roadBlend(func(u, _ float64) float64 { return u }) }

// RoadDiagonal runs from the north-west corner to the south-east one.
func RoadDiagonal() *Image { return roadBlend(func(u, v float64) float64 { return math.Abs(u - v) }) }

// RoadCorner covers the north-west corner, and completes a diagonal that passes through it.
func RoadCorner() *Image { return roadBlend(func(u, v float64) float64 { return u + v }) }
