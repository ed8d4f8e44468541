// Package pmath is portable arithmetic: it gives the same bits on every processor.
//
// Package math does not. Its functions are written in assembly for some processors, and for
// others the compiler fuses their products and sums. Those here give what math gives on amd64
// when it is built for GOAMD64=v1 and runs on a processor that has FMA.
//
// What IEEE 754 defines exactly needs no copy: math.Sqrt, Abs, Floor, Ceil, Round, Mod and Remainder.
package pmath

import "math"

// Lerp returns the number a fraction t of the way from a to b.
func Lerp[F float](a, b, t F) F { return a + F((b-a)*t) } //nolint:unconvert // the conversion rounds, so no processor fuses the two steps

// Hypot returns Sqrt(p*p + q*q), without needless overflow.
func Hypot(p, q float64) float64 {
	p, q = math.Abs(p), math.Abs(q)
	if p > math.MaxFloat64 || q > math.MaxFloat64 {
		return math.Inf(1)
	}
	if p < q {
		p, q = q, p
	}
	if q == 0 {
		return p
	}
	q /= p
	return p * math.Sqrt(1+float64(q*q))
}

// polynomial evaluates the one with these coefficients, the highest power first.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}
