package paint

import (
	"math"

	"portalscope/world/pmath"
)

var white, shadow = RGB(0xFFFFFF), RGB(0x0C1422)

// Swirl is a spiral of light that fades out toward its rim.
func Swirl(dark, light Colour, arms int) *Image {
	return fill(large, large, func(u, v float64) Colour {
		r, turn := 2*pmath.Hypot(u-0.5, v-0.5), pmath.Atan2(v-0.5, u-0.5)/(2*math.Pi)
		twisted := turn + float64(1.24*math.Sqrt(r))
		arm := 0.5 + float64(0.5*pmath.Sin(2*math.Pi*float64(arms)*twisted))
		streak := float64(0.55*arm) + float64(0.6*fractal(twisted, r, 14, 3, 3, 401)) - 0.1
		c := dark.Mix(light, streak*streak*1.4).Mix(white, Ramp(0.42, 0, r))
		return c.alpha(Ramp(0.99, 0.55, r+float64(0.22*(0.6-streak))) * Ramp(0.99, 0.9, r) * (0.72 + float64(0.28*clamp(streak+1-2*r))))
	})
}

// Glow is a soft spot of light with a hot core, of a size from 0 to 1.
func Glow(tint Colour, core float64) *Image {
	return fill(small, small, func(u, v float64) Colour {
		r := 2 * pmath.Hypot(u-0.5, v-0.5)
		hot, halo := Ramp(float64(core*1.25), float64(core*0.8), r), Ramp(0.98, 0, r)
		return tint.Mix(white, hot).alpha(max(hot, 0.8*halo*halo))
	})
}

// SpotShadow is the shade under a tree or a stall.
func SpotShadow() *Image {
	return fill(small, small, func(u, v float64) Colour {
		r := 2 * pmath.Hypot(u-0.5, v-0.5)
		return shadow.alpha(0.42 * Ramp(0.85, 0.4, r+float64(0.4*(fractal(u, v, 8, 8, 2, 405)-0.5))) * Ramp(0.98, 0.9, r))
	})
}

// EdgeShadow is darkest along its top, where a wall meets the ground or the eaves.
func EdgeShadow() *Image {
	return fill(small, small, func(_, v float64) Colour { return shadow.alpha(0.5 * (1 - v) * Ramp(0.99, 0, v)) })
}

// Puff is a wisp of smoke.
func Puff() *Image {
	return fill(small, small, func(u, v float64) Colour {
		body := fractal(u, v, 4, 4, 3, 411)
		return RGB(0xDAD8D6).alpha(Ramp(0.95, 0.1, 2*pmath.Hypot(u-0.5, v-0.5)) * clamp(float64(1.6*body)-0.1))
	})
}

// Flame is a tongue of fire.
func Flame() *Image {
	return fill(small, small, func(u, v float64) Colour {
		sway := u - 0.5 + float64(0.3*(1-v)*(noise(u, v, 3, 4, 421)-0.5))
		tongue := func(x, top float64) float64 {
			t := (v - top) / (1 - top)
			if t <= 0 {
				return 0
			}
			return 1 - math.Abs(sway-float64(x*(1.6-t)))/(0.001+float64(1.1*(1-top)*t*t*math.Sqrt(1-t)))
		}
		heat := max(tongue(0, 0), 0.8*tongue(-0.19, 0.3), 0.8*tongue(0.2, 0.4))
		c := RGB(0xE8501A).Mix(RGB(0xFFB435), Ramp(0.1, 0.6, heat*(0.4+v))).Mix(RGB(0xFFF6C8), Ramp(0.55, 1, heat*(0.3+v)))
		return c.alpha(Ramp(0, 0.35, heat) * Ramp(0.02, 0.2, v) * Ramp(1, 0.94, v))
	})
}

// Crystal is veined, glowing stone.
func Crystal() *Image {
	return fill(small, small, func(u, v float64) Colour {
		p := pebbleAt(u, v, 4, 4, 0.9, 431)
		return RGB(0x2460D0).Mix(RGB(0x62C4F5), float64(0.5*p.id)+float64(0.6*fractal(u, v, 4, 4, 3, 432))).Mix(white, 0.55*Ramp(0.04, 0, p.edge))
	})
}

// The sky's pictures wrap around a dome: U is the bearing, and V runs from the
// zenith to the horizon. They fade out there, so that the fog's colour shows.

// Firmament is the clear sky.
func Firmament(zenith, low Colour) *Image {
	return fill(small, small, func(_, v float64) Colour {
		return zenith.Mix(low, v*v*v).alpha(Ramp(1.02, 0.72, v) * Ramp(0.99, 0.95, v))
	})
}

// Clouds is a level layer of cloud seen in perspective.
func Clouds() *Image {
	const threshold = 0.55
	return fill(4*large, large, func(u, v float64) Colour {
		fade := Ramp(0.08, 0.3, v) * Ramp(0.985, 0.88, v)
		if fade == 0 {
			return white.alpha(0)
		}
		sin, cos := pmath.Sincos(2 * math.Pi * u)
		distance := float64(3.4 * pmath.Tan(v*1.22))
		density := Field(40+float64(distance*sin), 40+float64(distance*cos), 5, 441) - threshold
		if density < 0 {
			return white.alpha(0)
		}
		above := Field(40+float64((distance-0.22)*sin), 40+float64((distance-0.22)*cos), 3, 441) - threshold
		return white.Mix(RGB(0xB9C5DA), 0.7*Ramp(0, 0.3, above)).alpha(fade * Ramp(0, 0.11, density))
	})
}

// Stars is a scatter of stars that tiles.
func Stars() *Image {
	img := cutOut(white)
	for i := range 110 {
		img.pixels[pmath.Int(Hash(i, 0, 451)*large*large)] = white.alpha(0.25 + float64(0.75*pmath.Pow(Hash(i, 1, 451), 3)))
	}
	return img
}

// Moon is a full moon.
func Moon() *Image {
	return fill(small, small, func(u, v float64) Colour {
		r := 2 * pmath.Hypot(u-0.5, v-0.5)
		face := RGB(0xF0EEE0).Mix(RGB(0xA9B0BE), Ramp(0.45, 0.7, fractal(u, v, 7, 7, 3, 461))*Ramp(0.52, 0.48, r))
		return face.alpha(max(Ramp(0.52, 0.48, r), 0.2*Ramp(0.98, 0.4, r)))
	})
}
