package pmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

// arguments are the special ones, and then random ones of many sizes.
func arguments(random int) []float64 {
	var all []float64
	for _, x := range []float64{0, 0.5, 0.66, 0.7, 1, 2, 3, math.Pi / 4, math.Pi / 2, math.Pi, 800, 1e-300, math.Inf(1), math.NaN()} {
		all = append(all, x, -x)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range random {
		all = append(all, math.Ldexp(r.Float64()-0.5, r.IntN(20)-10))
	}
	return all
}

// agree allows for the last bits, in which math itself differs between processors.
func agree(got, want float64) bool {
	if math.IsNaN(want) {
		return math.IsNaN(got)
	}
	if want == 0 || math.IsInf(want, 0) {
		return math.Float64bits(got) == math.Float64bits(want)
	}
	return math.Abs(got/want-1) < 1e-12 || math.Abs(got-want) < 1e-320
}

type unary struct{ ours, theirs func(float64) float64 }

var unaries = map[string]unary{
	"Sin": {Sin, math.Sin}, "Cos": {Cos, math.Cos}, "Tan": {Tan, math.Tan},
	"Asin": {Asin, math.Asin}, "Acos": {Acos, math.Acos}, "Atan": {Atan, math.Atan},
	"Exp": {Exp, math.Exp}, "Exp2": {Exp2, math.Exp2},
	"Sincos.sin": {func(x float64) float64 { sin, _ := Sincos(x); return sin }, math.Sin},
	"Sincos.cos": {func(x float64) float64 { _, cos := Sincos(x); return cos }, math.Cos},
}

type binary struct {
	ours, theirs func(x, y float64) float64
}

var binaries = map[string]binary{"Atan2": {Atan2, math.Atan2}, "Hypot": {Hypot, math.Hypot}, "Pow": {Pow, math.Pow}}

func TestFunctionsAgreeWithMath(t *testing.T) {
	for name, f := range unaries {
		for _, x := range arguments(20000) {
			if got, want := f.ours(x), f.theirs(x); !agree(got, want) {
				t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
	some := arguments(300)
	for name, f := range binaries {
		for _, x := range some {
			for _, y := range some {
				if got, want := f.ours(x, y), f.theirs(x, y); !agree(got, want) {
					t.Fatalf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
				}
			}
		}
	}
}

func TestHugeAnglesStayOnTheCircle(t *testing.T) {
	for _, x := range []float64{1 << 29, -1e12, 1e30, math.MaxFloat64} {
		if radius := Hypot(Sincos(x)); !agree(radius, 1) {
			t.Errorf("Sincos(%v) is %v from the centre", x, radius)
		}
	}
}

func TestConversionsAreDefinedEverywhere(t *testing.T) {
	for _, c := range []struct {
		x    float64
		wide int64
		word uint32
	}{
		{2.9, 2, 2},
		{-2.9, -2, math.MaxUint32 - 1},
		{1<<32 + 5, 1<<32 + 5, 5},
		{1 << 63, math.MinInt64, 0},
		{math.Inf(1), math.MinInt64, 0},
		{math.Inf(-1), math.MinInt64, 0},
		{math.NaN(), math.MinInt64, 0},
	} {
		if got := To[int64](c.x); got != c.wide {
			t.Errorf("To[int64](%v) = %d, want %d", c.x, got, c.wide)
		}
		if got := To[uint32](c.x); got != c.word {
			t.Errorf("To[uint32](%v) = %d, want %d", c.x, got, c.word)
		}
	}
}
