package paint

import (
	"math"

	"portalscope/world/pmath"
)

// Bark is a furrowed trunk.
func Bark(dark, light Colour) *Image {
	return fill(small, small, func(u, v float64) Colour {
		furrow := math.Abs(2*fractal(u+float64(0.04*noise(u, v, 5, 5, 301)), v, 12, 3, 3, 302) - 1)
		return dark.Mix(light, 0.15+float64(2.2*furrow))
	})
}

// BirchBark is white with dark bars.
func BirchBark() *Image {
	return fill(small, small, func(u, v float64) Colour {
		return RGB(0xDEDACC).Mix(RGB(0x3A3631), Ramp(0.62, 0.74, fractal(u, v, 4, 18, 3, 305)))
	})
}

// Canopy is a dense mass of leaves that tiles.
func Canopy(dark, light Colour) *Image {
	img := fill(large, large, func(_, _ float64) Colour { return dark.Lit(0.75) })
	const leaves = 2200
	for i := range leaves {
		u, v := Hash(i, 0, 311), Hash(i, 1, 311)
		tone := 0.5*float64(i)/leaves + float64(0.5*noise(u, v, 5, 5, 312)) + float64(0.3*Hash(i, 3, 311)) - 0.25
		img.dab(u, v, math.Pi+float64(3*(Hash(i, 2, 311)-0.5)), 0.06, 0.03, dark.Mix(light, tone))
	}
	return img
}

// cutOut is clear, but tinted so that filtering leaves no dark fringe on what is painted over it.
func cutOut(tint Colour) *Image {
	return fill(large, large, func(_, _ float64) Colour { return tint.alpha(0) })
}

// Foliage is a round spray of leaves with ragged edges.
func Foliage(dark, light Colour) *Image {
	img := cutOut(dark.Mix(light, 0.5))
	const leaves = 620
	for i := range leaves {
		angle := float64(2 * math.Pi * Hash(i, 0, 321))
		reach := math.Sqrt(Hash(i, 1, 321)) * (0.28 + float64(0.14*noise(angle/(2*math.Pi), 0, 9, 1, 322)))
		u, v := 0.5+float64(reach*pmath.Sin(angle)), 0.5-float64(reach*pmath.Cos(angle))
		tone := 0.35*float64(i)/leaves + float64(0.6*(1-v)) + float64(0.35*Hash(i, 3, 321)) - 0.15
		img.dab(u, v, angle+2*(Hash(i, 2, 321)-0.5), 0.07, 0.036, dark.Mix(light, tone))
	}
	return img
}

// Boughs is a skirt of conifer branches that tiles along U and is ragged below.
func Boughs(dark, light Colour) *Image {
	img := fill(large, large, func(_, v float64) Colour { return dark.Lit(0.7 + float64(0.5*v)).alpha(Ramp(0.74, 0.72, v)) })
	const sprays = 1100
	for i := range sprays {
		u := Hash(i, 0, 331)
		tip := 0.72 + float64(0.16*math.Abs(2*fract(u*9)-1))
		v := tip * (1 - float64(i)/sprays)
		tone := float64(0.9*v*v) + float64(0.4*Hash(i, 3, 331)) - 0.1
		img.dab(u, v, math.Pi+float64(0.7*(Hash(i, 2, 331)-0.5)), 0.11, 0.016, dark.Mix(light, tone))
	}
	return img
}

// Flowers is a clump of stems and blossoms, seen from the side. Without petals it is tall grass.
func Flowers(petals ...Colour) *Image {
	dark, light := RGB(0x44692C), RGB(0x8FB04E)
	img := cutOut(dark.Mix(light, 0.5))
	for i := range 80 {
		u := 0.18 + float64(0.64*Hash(i, 0, 341))
		lean := float64(0.55*(u-0.5)) + float64(0.3*(Hash(i, 1, 341)-0.5))
		img.dab(u, 0.995, lean, 0.3+float64(0.45*Hash(i, 2, 341)), 0.026, dark.Mix(light, Hash(i, 3, 341)))
	}
	for i := range min(len(petals), 1) * 26 {
		u, v := 0.12+float64(0.76*Hash(i, 0, 342)), 0.2+float64(0.45*Hash(i, 1, 342))
		img.dab(u, v, math.Pi+float64(0.3*(u-0.5)), 0.3, 0.012, dark)
		for petal := range 6 {
			img.dab(u, v, float64(petal+i)*math.Pi/3, 0.055, 0.036, petals[i%len(petals)])
		}
		img.dab(u, v+0.014, 0, 0.028, 0.026, gold)
	}
	return img
}
