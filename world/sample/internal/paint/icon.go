package paint

import (
	"math"

	"portalscope/world/pmath"
)

// IconSize is twice the game's, so that icons stay sharp at double scale.
const IconSize = 64

// Outlined is an icon of a shape, which is clear where it has no colour, with a dark
// edge that sets it off from any background. Each pixel is the mean of grain by grain samples.
func Outlined(grain int, sample func(x, y int) Colour) *Image {
	shape := fill(IconSize, IconSize, func(u, v float64) Colour {
		var sum Colour
		for i := range grain * grain {
			c := sample(pmath.Int(u*IconSize)*grain+i%grain, pmath.Int(v*IconSize)*grain+i/grain)
			sum = Colour{sum.R + c.R, sum.G + c.G, sum.B + c.B, sum.A + c.A}
		}
		return sum.Lit(1 / max(sum.A, 1)).alpha(sum.A / float64(grain*grain))
	})
	return fill(IconSize, IconSize, func(u, v float64) Colour {
		x, y, edge := pmath.Int(u*IconSize), pmath.Int(v*IconSize), 0.0
		for i := range 9 {
			edge = max(edge, shape.pixels[wrap(y+i/3-1, IconSize)*IconSize+wrap(x+i%3-1, IconSize)].A)
		}
		c := shape.pixels[y*IconSize+x]
		return shadow.alpha(0.9*edge).Mix(c.alpha(1), c.A)
	})
}

// Stroke is a line through points, each an X and a Y from -1 to 1 with Y up.
type Stroke []float64

// Arc is a stroke around a centre, between angles in degrees anticlockwise from the right.
func Arc(x, y, radius, from, to float64) (s Stroke) {
	const steps = 16
	for i := range steps + 1 {
		sin, cos := pmath.Sincos((from + float64((to-from)*float64(i)/steps)) * math.Pi / 180)
		s = append(s, x+float64(radius*cos), y+float64(radius*sin))
	}
	return s
}

func (s Stroke) distance(x, y float64) float64 {
	nearest := math.Inf(1)
	for i := 0; i+3 < len(s); i += 2 {
		px, py, dx, dy := x-s[i], y-s[i+1], s[i+2]-s[i], s[i+3]-s[i+1]
		t := clamp((float64(px*dx) + float64(py*dy)) / (float64(dx*dx) + float64(dy*dy)))
		nearest = min(nearest, float64((px-float64(t*dx))*(px-float64(t*dx)))+float64((py-float64(t*dy))*(py-float64(t*dy))))
	}
	return math.Sqrt(nearest)
}

// Sigil is an icon of strokes that glow on a tinted tile.
func Sigil(tint Colour, strokes ...Stroke) *Image {
	return fill(IconSize, IconSize, func(u, v float64) Colour {
		x, y, away := 2*u-1, 1-2*v, math.Inf(1)
		for _, s := range strokes {
			away = min(away, s.distance(x/0.68, y/0.68))
		}
		inset := 0.2 - pmath.Hypot(max(math.Abs(x)-0.8, 0), max(math.Abs(y)-0.8, 0))
		c := shadow.Mix(tint, 0.14+float64(0.26*Ramp(1.4, 0, pmath.Hypot(x, y)))).Mix(tint, 0.8*Ramp(0.36, 0, away))
		c = c.Mix(tint.Mix(white, 0.8), Ramp(0.11, 0.06, away))
		return c.Mix(tint.Lit(0.7+float64(0.25*y)), Ramp(0.08, 0.05, inset)).alpha(Ramp(-0.02, 0.02, inset))
	})
}

// Backing is the tile behind an item's icon.
func Backing(tint Colour) *Image {
	return fill(IconSize, IconSize, func(u, v float64) Colour {
		return tint.Lit((0.5 + float64(0.6*Ramp(0.75, 0, pmath.Hypot(u-0.5, v-0.45)))) * weave(u, v))
	})
}
