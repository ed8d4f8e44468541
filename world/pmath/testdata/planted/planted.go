// Package planted holds each fault that the scan must find, beside code that it must pass.
package planted

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"portalscope/world/pmath"
)

func Fused(x, y, z float32) float32 { return x*y + z } // fused

func FusedLater(x, y, z float64) float64 {
	product := x * y
	return z + product // fused
}

func Converted(x float32) uint32 { return uint32(x) } // conversion

func Assembly(x float64) float64 { return math.Exp(x) } // math.

func Indirect(r *rand.Rand) float64 { return r.NormFloat64() } // NormFloat64

func Value() func(float64) float64 { return math.Tan } // math.Tan

func Inlined(v mgl32.Vec2) float32 { return v.LenSqr() } // mgl32

func Portable(x, y, z float64, r *rand.Rand) int {
	return pmath.Int(float64(x*y) + math.Sqrt(math.Mod(z, 3)) + math.Floor(pmath.Exp(r.Float64())))
}
