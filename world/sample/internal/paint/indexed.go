package paint

import (
	"math"

	"portalscope/world/pmath"
)

// Dye is a run of palette entries that holds one colour from dark to light.
// A server recolours a figure by replacing such runs.
type Dye int

// The figure's dyes. Skin, hair and eyes start where the game's do.
const (
	Skin     Dye = 0
	Hair     Dye = 192
	Eyes     Dye = 256
	Tunic    Dye = 320
	Trousers Dye = 384
	Leather  Dye = 448
	Linen    Dye = 512
	Brass    Dye = 576
	Felt     Dye = 640
	Boots    Dye = 704

	Shades      = 64   // entries in a dye
	PaletteSize = 2048 // entries in a palette
)

// Shade is a dye's colour at one of its entries. The named colour is at three quarters.
func Shade(c Colour, entry int) Colour {
	t := float64(entry) / (0.75 * Shades)
	if t > 1 {
		return c.Mix(white, 0.6*(t-1))
	}
	return c.Lit(0.08 + float64(0.92*t))
}

// Indexed is a picture of palette entries.
type Indexed struct {
	Width, Height int
	Entries       []uint16
}

// At is the entry at a point, which wraps.
func (img *Indexed) At(u, v float64) uint16 {
	return img.Entries[wrap(pmath.Int(v*float64(img.Height)), img.Height)*img.Width+wrap(pmath.Int(u*float64(img.Width)), img.Width)]
}

// dyed paints each pixel with a dye at a brightness, where 1 is the dye's own colour.
func dyed(shade func(u, v float64) (Dye, float64)) *Indexed {
	img := &Indexed{Width: small, Height: small}
	for y := range small {
		for x := range small {
			dye, brightness := shade((float64(x)+0.5)/small, (float64(y)+0.5)/small)
			img.Entries = append(img.Entries, uint16(int(dye)+min(max(pmath.Int(brightness*0.75*Shades), 0), Shades-1)))
		}
	}
	return img
}

// The figure's pictures wrap once around a limb, with the front in the middle.

func folds(u, v float64) float64 {
	return 0.84 + float64(0.2*fractal(u+float64(0.05*noise(u, v, 3, 3, 501)), v, 10, 2, 2, 502)) + float64(0.07*noise(u, v, 64, 64, 504))
}

// Plain is a garment of one dye.
func Plain(dye Dye) *Indexed {
	return dyed(func(u, v float64) (Dye, float64) {
		if dye == Skin {
			return dye, 0.98
		}
		return dye, folds(u, v)
	})
}

// Hemmed is tunic cloth with an embroidered lower edge.
func Hemmed() *Indexed {
	return dyed(func(u, v float64) (Dye, float64) {
		if v > 0.86 && v < 0.95 {
			return Brass, 0.75 + float64(0.25*Ramp(0.2, 0.3, math.Abs(fract(u*16)-0.5)))
		}
		return Tunic, folds(u, v) * (0.8 + float64(0.2*Ramp(0, 0.4, v)))
	})
}

// Bodice is a tunic's upper half, laced over a linen shirt.
func Bodice() *Indexed {
	return dyed(func(u, v float64) (Dye, float64) {
		opening := float64(0.1*(1-v/0.55)) - math.Abs(u-0.5)
		switch {
		case opening > 0 && v > 0.2 && fract(v*14) < 0.25:
			return Leather, 0.8
		case opening > 0:
			return Linen, folds(u, v)
		case opening > -0.014:
			return Brass, 0.9
		}
		return Tunic, folds(u, v)
	})
}

// Locks is combed hair.
func Locks() *Indexed {
	return dyed(func(u, v float64) (Dye, float64) { return Hair, 0.62 + float64(0.6*fractal(u, v, 30, 2, 2, 511)) })
}

// Features is how a face differs from the plainest.
type Features struct {
	Open, Frown            float64 // of the eyes and brows
	Freckles, Woad         bool    // across the nose
	Glum                   float64 // at 1 the mouth is straight
	Lips, Moustache, Beard bool
}

// A face is shown in three strips, which meet at these heights. No feature crosses them.
const (
	BelowEyes = 0.55
	BelowNose = 0.68
)

// Face is a whole head.
func Face(f Features) *Indexed {
	return dyed(func(u, v float64) (Dye, float64) {
		x, height := math.Abs(u-0.5), 0.034*(1+f.Open)
		eye := pmath.Hypot((x-0.068)/0.032, (v-0.49)/height)
		iris := pmath.Hypot((x-0.066)/0.016, (v-0.49)/height)
		mouth := math.Abs(v - 0.765 + float64(7*(1-f.Glum)*x*x))
		switch {
		case iris < 0.5:
			return Eyes, 0.15
		case iris < 1:
			return Eyes, 0.9
		case eye < 1:
			return Linen, 1.15
		case eye < 1.3 && v < 0.49:
			return Skin, 0.45
		case x > 0.03 && x < 0.11 && math.Abs(v-0.405-float64(8*(x-0.07)*(x-0.07))+float64(f.Frown*(x-0.14))) < 0.014:
			return Hair, 0.7
		case x < 0.05 && mouth < 0.011:
			return Skin, 0.55
		case f.Lips && mouth < 0.034-float64(11*x*x):
			return Skin, 0.74
		case v < 0.26+float64(0.55*Ramp(0.14, 0.36, x)),
			f.Beard && x < 0.3 && v > 0.84-float64(0.16*Ramp(0.04, 0.12, x)),
			f.Moustache && x < 0.075 && math.Abs(v-0.712-float64(6*x*x)) < 0.024:
			return Hair, 0.62 + float64(0.5*fractal(u, v, 30, 2, 2, 511))
		case f.Woad && x < 0.13 && (math.Abs(v-0.585) < 0.014 || math.Abs(v-0.64) < 0.014):
			return Eyes, 1
		case f.Freckles && x < 0.12 && math.Abs(v-0.61) < 0.05 && Hash(pmath.Int(u*small), pmath.Int(v*small/2), 512) < 0.2:
			return Skin, 0.66
		}
		return Skin, 1 - float64(0.1*Ramp(1.75, 1, eye))
	})
}
