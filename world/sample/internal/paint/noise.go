package paint

import (
	"math"

	"portalscope/world/pmath"
)

// Hash is a fraction from 0 up to 1 that depends only on its arguments.
func Hash(x, y, seed int) float64 {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77 ^ uint32(seed)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float64(float64(h^h>>15) / (1 << 32))
}

func wrap(i, period int) int {
	if i >= 0 && i < period {
		return i
	}
	if i >= period && i < 2*period { // the usual overshoot, which needs no division
		return i - period
	}
	return (i%period + period) % period
}

// noise is smooth, from 0 to 1, with nu by nv features in a unit square that tiles.
func noise(u, v float64, nu, nv, seed int) float64 {
	x, y := float64(u*float64(nu)), float64(v*float64(nv))
	fx, fy := math.Floor(x), math.Floor(y)
	s, t := x-fx, y-fy
	s, t = s*s*(3-2*s), t*t*(3-2*t)
	x0, y0 := wrap(pmath.Int(fx), nu), wrap(pmath.Int(fy), nv)
	x1, y1 := wrap(x0+1, nu), wrap(y0+1, nv)
	a, b, c, d := Hash(x0, y0, seed), Hash(x1, y0, seed), Hash(x0, y1, seed), Hash(x1, y1, seed)
	return pmath.Lerp(a, b, s) + float64((c-a)*t) + float64((a-b-c+d)*s*t)
}

// fractal sums octaves of noise, and stays around 0.5.
func fractal(u, v float64, nu, nv, octaves, seed int) float64 {
	sum, weight, total := 0.0, 1.0, 0.0
	for i := range octaves {
		shift := fract(0.37 * float64(i)) // keeps the octaves' lattices apart
		sum += float64(weight * noise(u+shift, v+shift, nu<<i, nv<<i, seed+i))
		total, weight = total+weight, weight*0.55
	}
	return sum / total
}

// Field is fractal noise over the open plane, with features about one unit apart.
func Field(x, y float64, octaves, seed int) float64 {
	const period = 1024
	return fractal(x/period, y/period, period, period, octaves, seed)
}

// pebble is a point's place in a tiling of irregular stones.
type pebble struct {
	id   float64 // the stone's own random fraction
	edge float64 // distance to the nearest joint, in stones
	dv   float64 // distance below the stone's middle, in stones
}

func pebbleAt(u, v float64, nu, nv int, jitter float64, seed int) pebble {
	x, y := float64(u*float64(nu)), float64(v*float64(nv))
	var p pebble
	nearest, second := math.Inf(1), math.Inf(1)
	for j := pmath.Floor(y) - 1; j <= pmath.Floor(y)+1; j++ {
		row := wrap(j, nv)
		for i := pmath.Floor(x) - 1; i <= pmath.Floor(x)+1; i++ {
			h := Hash(wrap(i, nu), row, seed)
			du := x - float64(i) - 0.25 - float64(0.5*float64(row%2)) - float64(jitter*(h-0.5))
			dv := y - float64(j) - 0.5 - float64(jitter*(fract(h*61)-0.5))
			if d := float64(du*du) + float64(dv*dv); d < nearest {
				nearest, second, p = d, nearest, pebble{id: fract(h * 997), dv: dv}
			} else if d < second {
				second = d
			}
		}
	}
	p.edge = (math.Sqrt(second) - math.Sqrt(nearest)) / 2
	return p
}

// brick is a point's place in courses of rectangles.
type brick struct {
	id   float64
	s, t float64 // across and down the brick, from 0 to 1
	edge float64 // distance to the nearest joint, in textures
}

// brickAt shifts every other course by stagger, and each by up to jitter, in bricks.
func brickAt(u, v float64, columns, rows int, stagger, jitter float64, seed int) brick {
	y := v * float64(rows)
	row := wrap(pmath.Floor(y), rows)
	x := float64(u*float64(columns)) + float64(stagger*float64(row%2)) + float64(jitter*Hash(row, 0, seed+1))
	s, t := fract(x), fract(y)
	return brick{Hash(wrap(pmath.Floor(x), columns), row, seed), s, t, min(min(s, 1-s)/float64(columns), min(t, 1-t)/float64(rows))}
}
