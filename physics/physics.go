// Package physics owns how bodies move through the world and which cell they are in:
// swept spheres against terrain, rooms, buildings and objects, gravity, placement,
// and the camera's sweep. It follows the original client's rules.
//
// A Body is plain data. A Scene is derived from the resident landblocks and the
// server's objects, and answers the same whatever the order in which it got them.
// Nothing here reads a clock, a file or a random source.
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

// space places a mesh in a landblock. It keeps its axes, which turn a point faster than a quaternion does.
type space struct {
	origin, x, y, z vec
	scale, shrink   float32 // shrink is 1/scale
}

func newSpace(f world.Frame, scale float32) space {
	return space{f.Origin, f.Rot.Rotate(vec{X: 1}), f.Rot.Rotate(vec{Y: 1}), f.Rot.Rotate(vec{Z: 1}), scale, 1 / scale}
}

func (s *space) turnIn(v vec) vec { return vec{X: v.Dot(s.x), Y: v.Dot(s.y), Z: v.Dot(s.z)} }

func (s *space) turnOut(v vec) vec { return s.x.Scale(v.X).Add(s.y.Scale(v.Y)).Add(s.z.Scale(v.Z)) }

func (s *space) in(p vec) vec { return s.turnIn(p.Sub(s.origin)).Scale(s.shrink) }

func (s *space) out(p vec) vec { return s.turnOut(p).Scale(s.scale).Add(s.origin) }

// up is the landblock's up in the mesh's space.
func (s *space) up() vec { return vec{X: s.x.Z, Y: s.y.Z, Z: s.z.Z} }

func (s *space) planeOut(p world.Plane) world.Plane {
	n := s.turnOut(p.N)
	return world.Plane{N: n, D: p.D*s.scale - n.Dot(s.origin)}
}
