package pmath

// Only this file may hold the instructions that the scan of the compiled code forbids.

import "math"

type float interface{ ~float32 | ~float64 }

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// To is the conversion T(x), which Go leaves to the processor where T cannot hold x.
// Here x wraps round as an integer does. NaN, and what is beyond an int64, count as math.MinInt64.
func To[T integer, F float](x F) T {
	whole := int64(math.MinInt64)
	if x > -(1<<63) && x < 1<<63 {
		whole = int64(x)
	}
	return T(whole)
}

// Int is short for To[int].
func Int[F float](x F) int { return To[int](x) }

// Floor is the greatest int that is not above x.
func Floor(x float64) int { return Int(math.Floor(x)) }

// Ceil is the least int that is not below x.
func Ceil(x float64) int { return Int(math.Ceil(x)) }

// fma is x*y + z, rounded once. A processor without the instruction gets the same from software.
func fma(x, y, z float64) float64 { return math.FMA(x, y, z) }
