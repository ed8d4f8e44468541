// Adapted from Go's package math. Copyright 2009 The Go Authors; see LICENSE in this folder.

package pmath

import "math"

// Atan returns the arctangent of x, in radians.
func Atan(x float64) float64 {
	const (
		lost    = 6.123233995736765886130e-17 // what a float64 lacks of π/2
		tan3pi8 = 2.41421356237309504880
	)
	var angle float64
	switch a := math.Abs(x); {
	case a <= 0.66:
		angle = smallAtan(a)
	case a > tan3pi8:
		angle = math.Pi/2 - smallAtan(1/a) + lost
	default:
		angle = math.Pi/4 + smallAtan((a-1)/(a+1)) + lost/2
	}
	return math.Copysign(angle, x)
}

// smallAtan holds within ±0.66.
func smallAtan(x float64) float64 {
	z := x * x
	p := polynomial(z, -8.750608600031904122785e-01, -1.615753718733365076637e+01, -7.500855792314704667340e+01,
		-1.228866684490136173410e+02, -6.485021904942025371773e+01)
	q := polynomial(z, 1, 2.485846490142306297962e+01, 1.650270098316988542046e+02, 4.328810604912902668951e+02,
		4.853903996359136964868e+02, 1.945506571482613964425e+02)
	return float64(x*(z*p/q)) + x
}

// Atan2 returns the arctangent of y/x, in the quadrant of the point (x, y).
func Atan2(y, x float64) float64 {
	if y == 0 || x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return edgeAtan2(y, x)
	}
	angle := Atan(y / x)
	switch {
	case x > 0:
		return angle
	case angle <= 0:
		return angle + math.Pi
	}
	return angle - math.Pi
}

// edgeAtan2 is Atan2 on an axis or at infinity.
func edgeAtan2(y, x float64) float64 {
	var angle float64
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		angle = math.Pi / 4
	case math.Abs(y) > math.Abs(x):
		angle = math.Pi / 2
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin returns the arcsine of x, in radians.
func Asin(x float64) float64 {
	sin, cos := math.Abs(x), math.Sqrt(1-float64(x*x))
	if sin > 0.7 {
		return math.Copysign(math.Pi/2-Atan(cos/sin), x)
	}
	return Atan(x / cos)
}

// Acos returns the arccosine of x, in radians.
func Acos(x float64) float64 { return math.Pi/2 - Asin(x) }
