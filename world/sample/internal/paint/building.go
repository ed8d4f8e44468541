package paint

import (
	"math"

	"portalscope/world/pmath"
)

// Plaster is a limewashed wall.
func Plaster(tint Colour) *Image {
	return fill(large, large, func(u, v float64) Colour {
		stain := fractal(u, v, 4, 3, 4, 101)
		return tint.Mix(RGB(0xA89474), 0.5*Ramp(0.45, 0.95, stain)).Lit(0.96 + float64(0.07*noise(u, v, 96, 96, 102)))
	})
}

// Masonry is dressed stone in courses, columns by rows to the tile.
func Masonry(cool, warm Colour, columns, rows int) *Image {
	return stonework(cool, warm, func(u, v float64) brick { return brickAt(u, v, columns, rows, 0.5, 0.25, 111) })
}

// Flagstones is square paving whose joints meet however the tile is turned.
func Flagstones(cool, warm Colour, across int) *Image {
	return stonework(cool, warm, func(u, v float64) brick { return brickAt(u, v, across, across, 0, 0, 115) })
}

func stonework(cool, warm Colour, layout func(u, v float64) brick) *Image {
	return fill(large, large, func(u, v float64) Colour {
		b := layout(u, v)
		grain := fractal(u+b.id, v, 12, 12, 4, 112)
		edge := b.edge - float64(0.008*(grain-0.5))
		bevel := float64(Ramp(0.018, 0.003, edge) * (0.12 - float64(0.36*b.t)))
		stone := cool.Mix(warm, b.id).Lit(0.76 + float64(0.14*fract(b.id*53)) + float64(0.34*grain) + bevel)
		return cool.Lit(0.58).Mix(stone, Ramp(0.001, 0.006, edge))
	})
}

func woodGrain(u, v float64, seed int) float64 {
	return 0.72 + float64(0.4*fractal(u+float64(0.02*noise(u, v, 4, 3, seed)), v, 28, 2, 3, seed+1)) + float64(0.14*noise(u, v, 110, 7, seed+5))
}

// Wood is one piece of timber, with its grain along V.
func Wood(tint Colour) *Image {
	return fill(large, large, func(u, v float64) Colour { return tint.Lit(woodGrain(u, v, 121)) })
}

func plank(tint Colour, u, v float64, boards int) Colour {
	b := brickAt(v, u, 1, boards, 0.5, 0.4, 131)
	return tint.Lit(woodGrain(u, v+b.id, 132) * (0.88 + float64(0.22*b.id)) * (0.5 + float64(0.5*Ramp(0, 0.007, b.edge))))
}

// Planks is boards that run along V.
func Planks(tint Colour) *Image {
	return fill(large, large, func(u, v float64) Colour { return plank(tint, u, v, 8) })
}

// RoofTiles is overlapping rows of round-ended tiles.
func RoofTiles(dark, light Colour) *Image {
	const columns, rows = 10, 8
	return fill(large, large, func(u, v float64) Colour {
		b := brickAt(u, v, columns, rows, 0.5, 0, 141)
		lip := 0.97 - float64(1.3*pmath.Pow(math.Abs(b.s-0.5), 2.4))
		shade := (0.7 + float64(0.36*Ramp(-0.1, 0.65, b.t))) * (0.7 + float64(0.3*Ramp(0, 0.09, min(b.s, 1-b.s))))
		shade *= 1 - float64(0.42*Ramp(lip-0.05, lip+0.03, b.t))
		weather := fractal(u, v, 5, 5, 4, 142)
		return dark.Mix(light, b.id).Mix(RGB(0x77794A), 0.4*Ramp(0.58, 0.85, weather)).Lit(shade * (0.92 + float64(0.24*weather)))
	})
}

// Thatch is layered straw.
func Thatch() *Image {
	return fill(large, large, func(u, v float64) Colour {
		straw := fractal(u, v, 64, 5, 2, 151)
		layer := fract(float64(v*4) + float64(0.22*noise(u, v, 48, 4, 152)))
		return RGB(0x8F7038).Mix(RGB(0xDDBE74), straw).Lit((0.74 + float64(0.3*Ramp(0, 0.5, layer))) * (0.9 + float64(0.2*noise(u, v, 4, 4, 153))))
	})
}

// Glazing is a leaded window that reflects the sky.
func Glazing(top, bottom Colour) *Image {
	return fill(small, small, func(u, v float64) Colour {
		a, b := float64(3*u)+float64(4*v), float64(3*u)-float64(4*v)
		pane := top.Mix(bottom, v+float64(0.5*(Hash(pmath.Floor(a), pmath.Floor(b), 161)-0.5)))
		lead := min(fract(a), 1-fract(a), fract(b), 1-fract(b))
		return RGB(0x2B2A2E).Mix(pane, Ramp(0.02, 0.07, lead))
	})
}

// Door is a boarded leaf with iron straps and a ring.
func Door() *Image {
	return fill(large, large, func(u, v float64) Colour {
		c := RGB(0x7A4E2C).Lit(woodGrain(u, v, 171) * (0.55 + float64(0.45*Ramp(0, 0.06, min(fract(u*6), 1-fract(u*6))))))
		strap := min(math.Abs(v-0.2), math.Abs(v-0.8))
		ring := math.Abs(pmath.Hypot(u-0.84, (v-0.54)*1.7) - 0.05)
		switch {
		case u < 0.82 && pmath.Hypot((fract(u*8)-0.5)/8, strap*1.7) < 0.012:
			return RGB(0x85858A)
		case u < 0.82 && strap < 0.022, ring < 0.011:
			return RGB(0x2E2D31)
		}
		return c
	})
}

// Crate is one side of a braced box.
func Crate() *Image {
	tint := RGB(0xB08A55)
	return fill(small, small, func(u, v float64) Colour {
		frame := min(min(u, 1-u, v, 1-v)-0.12, float64(math.Abs(u-v)*0.7)-0.055)
		if frame < 0 {
			return tint.Lit(woodGrain(v, u, 181) * 0.95)
		}
		return plank(tint, u, v, 5).Lit(0.55 + float64(0.3*Ramp(0, 0.05, frame)))
	})
}

// Staves is a barrel's side, unrolled, with its hoops.
func Staves() *Image {
	return fill(small, small, func(u, v float64) Colour {
		if from := math.Abs(v - 0.5); math.Abs(from-0.4) < 0.035 || math.Abs(from-0.17) < 0.03 {
			return RGB(0x45444A).Lit(0.8 + float64(0.4*noise(u, v, 20, 20, 191)))
		}
		return RGB(0x96693C).Lit(woodGrain(u, v, 192) * (0.6 + float64(0.4*Ramp(0, 0.12, min(fract(u*14), 1-fract(u*14))))))
	})
}

// Clock is a tower clock's face, cut out of its square.
func Clock() *Image {
	return fill(small, small, func(u, v float64) Colour {
		r, angle := pmath.Hypot(u-0.5, v-0.5), pmath.Atan2(u-0.5, 0.5-v)
		hand := func(hour, length float64) bool {
			sin, cos := pmath.Sincos(angle - hour*math.Pi/6)
			return cos > 0 && r < length && math.Abs(sin*r) < 0.016
		}
		c := RGB(0x23406B)
		if r > 0.44 || r > 0.33 && r < 0.41 && math.Abs(fract(angle*6/math.Pi+0.5)-0.5) < 0.09 || hand(10.2, 0.22) || hand(2, 0.34) {
			c = gold
		}
		return c.alpha(Ramp(0.495, 0.485, r))
	})
}
