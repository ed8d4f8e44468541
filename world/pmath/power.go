// Adapted from Go's package math. Copyright 2009 The Go Authors; see LICENSE in this folder.

package pmath

import "math"

// ln 2 in two parts, of which the first can be multiplied by an exponent exactly.
const (
	ln2Hi = 6.93147180369123816490e-01
	ln2Lo = 1.90821492927058770002e-10
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	const ( // ln 2 again, split at another place
		upper = 0.69314718055966295651160180568695068359375
		lower = 0.28235290563031577122588448175013436025525412068e-12
	)
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.RoundToEven(x * math.Log2E)
	r := fma(-k, lower, fma(-k, upper, x)) / 16
	sum := 1.0 / 40320
	for _, c := range [...]float64{1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1} {
		sum = fma(sum, r, c)
	}
	// 1+y is the sixteenth root of the result, so it is squared four times.
	y := float64(r * sum)
	for range 3 {
		y = float64(y * (y + 2))
	}
	return math.Ldexp(fma(y, y+2, 1), Int(k))
}

// Exp2 returns 2 to the power x.
func Exp2(x float64) float64 {
	switch {
	case x >= 1024:
		return math.Inf(1)
	case x < -1074:
		return 0
	}
	k := Int(x + math.Copysign(0.5, x))
	t := x - float64(k)
	hi, lo := float64(t*ln2Hi), float64(-t*ln2Lo)
	r := hi - lo
	rr := r * r
	c := r - float64(rr*polynomial(rr, 4.13813679705723846039e-08, -1.65339022054652515390e-06,
		6.61375632143793436117e-05, -2.77777777770155933842e-03, 1.66666666666666657415e-01))
	return math.Ldexp(1-(lo-r*c/(2-c)-hi), k)
}

// log is the natural logarithm of a finite x above zero.
func log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction <= math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	f, k := fraction-1, float64(exponent)
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	odd := float64(s2 * polynomial(s4, 1.479819860511658591e-01, 1.818357216161805012e-01,
		2.857142874366239149e-01, 6.666666666666735130e-01))
	even := float64(s4 * polynomial(s4, 1.531383769920937332e-01, 2.222219843214978396e-01, 3.999999999940941908e-01))
	half := float64(0.5 * f * f)
	return float64(k*ln2Hi) - (half - (float64(s*(half+(odd+even))) + float64(k*ln2Lo)) - f)
}

// Pow returns x to the power y, with the special cases of math.Pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.Signbit(x):
		return negativePow(x, y)
	case x == 0 || math.IsInf(x, 1) || math.Abs(y) >= 1<<63:
		if (x < 1) == (y > 0) {
			return 0
		}
		return math.Inf(1)
	case y == 0.5:
		return math.Sqrt(x)
	case y == -0.5:
		return 1 / math.Sqrt(x)
	}
	return finitePow(x, y)
}

func negativePow(x, y float64) float64 {
	switch {
	case y != math.Trunc(y) && x != 0 && !math.IsInf(x, -1):
		return math.NaN()
	case math.Abs(math.Mod(y, 2)) == 1:
		return -Pow(-x, y)
	}
	return Pow(-x, y)
}

// finitePow takes the fraction of y by logarithms, and the whole part by repeated squaring.
// Powers of two are counted apart, so that nothing overflows on the way.
func finitePow(x, y float64) float64 {
	whole, fraction := math.Modf(math.Abs(y))
	if fraction > 0.5 {
		whole, fraction = whole+1, fraction-1
	}
	result, twos := 1.0, 0
	if fraction != 0 {
		result = Exp(float64(fraction * log(x)))
	}
	square, squareTwos := math.Frexp(x)
	for n := To[int64](whole); n != 0; n >>= 1 {
		if squareTwos < -1<<12 || squareTwos > 1<<12 { // far beyond a float64 already
			twos += squareTwos
			break
		}
		if n&1 == 1 {
			result *= square
			twos += squareTwos
		}
		square, squareTwos = float64(square*square), 2*squareTwos
		if square < 0.5 {
			square, squareTwos = 2*square, squareTwos-1
		}
	}
	if y < 0 {
		return math.Ldexp(1/result, -twos)
	}
	return math.Ldexp(result, twos)
}
