package paint

import (
	"math"

	"portalscope/world/pmath"
)

var (
	gold  = RGB(0xE0B54E)
	cream = RGB(0xEFE4C8)
)

func weave(u, v float64) float64 {
	return 0.88 + float64(0.07*noise(u, v, 64, 8, 201)) + float64(0.07*noise(u, v, 8, 64, 202)) + float64(0.1*noise(u, v, 4, 3, 203))
}

// Cloth is plain woven stuff.
func Cloth(dye Colour) *Image {
	return fill(small, small, func(u, v float64) Colour { return dye.Lit(weave(u, v)) })
}

// Awning is canvas with two dyed stripes along V.
func Awning(dye Colour) *Image {
	return fill(small, small, func(u, v float64) Colour {
		return cream.Mix(dye, Ramp(0.24, 0.26, math.Abs(fract(2*u)-0.5))).Lit(weave(u, v))
	})
}

// Banner is a swallow-tailed hanging with a golden star in a ring, for a card twice as tall as wide.
func Banner(dye Colour) *Image {
	return fill(large, large, func(u, v float64) Colour {
		x, y := math.Abs(u-0.5), math.Abs(v-0.38)*2
		hem := 0.86 + float64(0.28*x) - v
		border := min(0.5-x, 2*hem, 2*v)
		c := dye
		if border > 0.04 && border < 0.075 || math.Abs(pmath.Hypot(x, y)-0.29) < 0.018 || math.Sqrt(x)+math.Sqrt(y) < 0.56 {
			c = gold
		}
		return c.Lit(weave(u, v) * (0.92 + float64(0.1*pmath.Sin(float64(u*19)+2*v)))).alpha(Ramp(-0.002, 0.002, hem))
	})
}

// Rug is a bordered carpet with a lozenge pattern.
func Rug(field, border Colour) *Image {
	return fill(large, large, func(u, v float64) Colour {
		edge, lozenge := min(u, 1-u, v, 1-v), math.Abs(u-0.5)+math.Abs(v-0.5)
		motif := math.Abs(fract(u*12)-0.5)+math.Abs(fract(v*12)-0.5) < 0.22
		c := field
		switch {
		case math.Abs(edge-0.075) < 0.007, math.Abs(edge-0.172) < 0.007, math.Abs(lozenge-0.26) < 0.01, lozenge < 0.06:
			c = gold.Lit(0.85)
		case edge > 0.075 && edge < 0.172 && motif:
			c = cream.Lit(0.85)
		case edge > 0.075 && edge < 0.172, lozenge < 0.17:
			c = border
		case motif:
			c = field.Lit(0.78)
		}
		return c.Lit(weave(u, v))
	})
}

// Books is the front of four full shelves.
func Books() *Image {
	bindings := []uint32{0x7C2F2A, 0x2F4F6B, 0x486038, 0x8A6A35, 0x57375A, 0x5C3E28}
	return fill(large, large, func(u, v float64) Colour {
		b := brickAt(u+float64(0.012*pmath.Sin(u*14*math.Pi)), v, 20, 4, 0.5, 1, 211)
		top := 0.12 + float64(0.25*fract(b.id*41))
		switch {
		case b.t > 0.9:
			return RGB(0x6B4A2E).Lit(woodGrain(v, u, 212))
		case b.t < top || b.id > 0.92:
			return RGB(0x20160F)
		case math.Abs(b.t-top-0.1) < 0.02 || math.Abs(b.t-0.78) < 0.012:
			return gold.Lit(0.75)
		}
		return RGB(bindings[pmath.Int(b.id*97)%len(bindings)]).Lit(0.6 + float64(2.2*b.s*(1-b.s)))
	})
}

// Fleece is curly wool.
func Fleece() *Image {
	return fill(small, small, func(u, v float64) Colour {
		return RGB(0xF0E9D8).Lit(0.84 + float64(0.16*Ramp(0, 0.3, pebbleAt(u, v, 8, 8, 0.9, 221).edge)))
	})
}
