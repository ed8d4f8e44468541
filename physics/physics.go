package physics

import (
	"errors"
	"math"

	"portalscope/world"
)

// WalkableZ is the least Z of the normal of a surface that can be stood on: about 48 degrees.
const WalkableZ = 0.66417414

const (
	landingZ = 0.0871557 // the least Z of the normal of a surface that can be landed on and slid down
	epsilon  = 0.0002    // metres within which two things merely touch
)

// Limits on what one call may be asked to do.
const (
	maxSweep  = world.BlockSize // metres
	maxSteps  = 1000            // of one radius each
	maxCells  = 256             // that one body or object is listed in
	minRadius = 0.01
	maxRadius = 100
	maxScale  = 1000
)

// Why a body could not be put somewhere.
var (
	ErrNotLoaded = errors.New("the cell is not loaded")
	ErrNoCell    = errors.New("no cell holds the point")
	ErrNoSpace   = errors.New("there is no free spot")
)

type vec = world.Vec3

func abs(f float32) float32 { return math.Float32frombits(math.Float32bits(f) &^ (1 << 31)) }

func sqrt(f float32) float32 { return float32(math.Sqrt(float64(f))) }

// direction returns v at length 1, unless it is too short to have one.
func direction(v vec) (vec, bool) {
	length := v.Len()
	if length < epsilon {
		return vec{}, false
	}
	return v.Scale(1 / length), true
}

func within(a, b vec, distance float32) bool { return a.Sub(b).LenSq() < distance*distance }

// shifted is the plane moved by an offset.
func shifted(p world.Plane, by vec) world.Plane { return world.Plane{N: p.N, D: p.D - p.N.Dot(by)} }
