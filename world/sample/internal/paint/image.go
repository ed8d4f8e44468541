// Package paint owns the sample world's pictures: tileable procedural textures
// in one palette, and their encodings. Each picture depends only on its arguments.
package paint

import (
	"math"
	"sync"

	"portalscope/world/pmath"
)

// Colour has parts from 0 to 1, and straight alpha.
type Colour struct{ R, G, B, A float64 }

// RGB is an opaque colour written 0xRRGGBB.
func RGB(hex uint32) Colour {
	return Colour{float64(hex>>16&0xFF) / 255, float64(hex>>8&0xFF) / 255, float64(hex&0xFF) / 255, 1}
}

// Mix moves a fraction t of the way to o.
func (c Colour) Mix(o Colour, t float64) Colour {
	t = clamp(t)
	return Colour{pmath.Lerp(c.R, o.R, t), pmath.Lerp(c.G, o.G, t), pmath.Lerp(c.B, o.B, t), pmath.Lerp(c.A, o.A, t)}
}

// Lit multiplies the brightness.
func (c Colour) Lit(by float64) Colour {
	return Colour{float64(c.R * by), float64(c.G * by), float64(c.B * by), c.A}
}

func (c Colour) alpha(a float64) Colour { return Colour{c.R, c.G, c.B, a} }

// ARGB packs the colour as 0xAARRGGBB.
func (c Colour) ARGB() uint32 {
	return uint32(toByte(c.A))<<24 | uint32(toByte(c.R))<<16 | uint32(toByte(c.G))<<8 | uint32(toByte(c.B))
}

func toByte(x float64) byte { return pmath.To[byte](float64(clamp(x)*255) + 0.5) }

func clamp(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// Ramp rises smoothly from 0 at from to 1 at to. Either may be the larger.
func Ramp(from, to, x float64) float64 {
	t := clamp((float64(x) - from) / (to - from))
	return t * t * (3 - 2*t)
}

// fract, like Ramp, rounds x, which is often a product that would be fused.
func fract(x float64) float64 { return float64(x) - math.Floor(x) }

// Image is a picture, top row first.
type Image struct {
	Width, Height int
	pixels        []Colour
}

// Most pictures have one of two sizes, so that a renderer can batch them.
const (
	large = 256
	small = 128
)

// band is how many rows one goroutine paints.
const band = 32

// fill paints each pixel from its centre's coordinates, which run from 0 to 1.
func fill(width, height int, shade func(u, v float64) Colour) *Image {
	img := &Image{width, height, make([]Colour, width*height)}
	var painters sync.WaitGroup
	for first := 0; first < height; first += band {
		painters.Go(func() {
			for y := first; y < min(first+band, height); y++ {
				for x := range width {
					img.pixels[y*width+x] = shade((float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height))
				}
			}
		})
	}
	painters.Wait()
	return img
}

// dab paints a pointed leaf shape from (u, v), wrapping at the edges. Its angle
// is clockwise from up, and it brightens toward its tip.
func (img *Image) dab(u, v, angle, length, width float64, c Colour) {
	size := float64(img.Width)
	length, width = length*size, float64(width*size)
	sin, cos := pmath.Sincos(angle)
	x0, y0 := float64(u*size), float64(v*float64(img.Height))
	x1, y1 := x0+float64(sin*length), y0-float64(cos*length)
	for y := pmath.Floor(min(y0, y1) - width); float64(y) <= max(y0, y1)+width; y++ {
		for x := pmath.Floor(min(x0, x1) - width); float64(x) <= max(x0, x1)+width; x++ {
			dx, dy := float64(x)+0.5-x0, float64(y)+0.5-y0
			along, across := (float64(dx*sin)-float64(dy*cos))/length, float64(dx*cos)+float64(dy*sin)
			if along <= 0 || along >= 1 {
				continue
			}
			if cover := float64(2*width*along*(1-along)) - math.Abs(across) + 0.5; cover > 0 {
				p := &img.pixels[wrap(y, img.Height)*img.Width+wrap(x, img.Width)]
				*p = p.Mix(c.Lit(0.86+float64(0.24*along)), cover)
			}
		}
	}
}

// Mean is the picture's average colour.
func (img *Image) Mean() Colour {
	var sum Colour
	for _, c := range img.pixels {
		sum = Colour{sum.R + c.R, sum.G + c.G, sum.B + c.B, 1}
	}
	return sum.Lit(1 / float64(len(img.pixels)))
}
