// Adapted from Go's package math. Copyright 2009 The Go Authors; see LICENSE in this folder.

package pmath

import "math"

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	quarter, z := reduce(math.Abs(x))
	if math.Signbit(x) {
		quarter += 2
	}
	return sine(quarter, z)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	quarter, z := reduce(math.Abs(x))
	return sine(quarter+1, z)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	quarter, z := reduce(math.Abs(x))
	sin, cos = sine(quarter, z), sine(quarter+1, z)
	if math.Signbit(x) {
		sin = -sin
	}
	return sin, cos
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	quarter, z := reduce(math.Abs(x))
	y, zz := z, z*z
	if zz > 1e-14 {
		p := polynomial(zz, -1.30936939181383777646e4, 1.15351664838587416140e6, -1.79565251976484877988e7)
		q := polynomial(zz, 1, 1.36812963470692954678e4, -1.32089234440210967447e6,
			2.50083801823357915839e7, -5.38695755929454629881e7)
		y = z + float64(z*(zz*p/q))
	}
	if quarter&1 == 1 {
		y = -1 / y
	}
	if math.Signbit(x) {
		return -y
	}
	return y
}

// reduce splits an angle that is not negative into whole quarter turns and a rest within ±π/4.
// From 2²⁹ radians on it is less exact than package math, by under an ulp of x.
func reduce(x float64) (quarters int, rest float64) {
	const ( // π/4 in three parts
		a = 7.85398125648498535156e-1
		b = 3.77489470793079817668e-8
		c = 2.69515142907905952645e-15
	)
	if x >= 1<<29 {
		x = math.Mod(x, 2*math.Pi)
	}
	eighths := Int(x * (4 / math.Pi))
	eighths += eighths & 1
	y := float64(eighths)
	return eighths >> 1, x - float64(y*a) - float64(y*b) - float64(y*c)
}

// sine is that of so many quarter turns and z radians.
func sine(quarters int, z float64) float64 {
	var y float64
	zz := z * z
	if quarters&1 == 0 {
		y = z + float64(z*zz*polynomial(zz, sinSeries[:]...))
	} else {
		y = 1 - float64(0.5*zz) + float64(zz*zz*polynomial(zz, cosSeries[:]...))
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

var sinSeries = [...]float64{
	1.58962301576546568060e-10, -2.50507477628578072866e-8, 2.75573136213857245213e-6,
	-1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1,
}

var cosSeries = [...]float64{
	-1.13585365213876817300e-11, 2.08757008419747316778e-9, -2.75573141792967388112e-7,
	2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2,
}
