package geom

import (
	"math"

	"portalscope/world"
)

// Frame places a local space within an outer one.
type Frame struct {
	Origin Vec
	Rot    Quat
}

// At is an unturned frame.
func At(x, y, z float64) Frame { return Frame{Vec{x, y, z}, Quat{W: 1}} }

// Facing is the frame upright, with its +Y at a heading in degrees clockwise from north.
func (f Frame) Facing(heading float64) Frame { return Frame{f.Origin, Turn(Up, -heading)} }

// ToOuter takes a local point into the outer space.
func (f Frame) ToOuter(p Vec) Vec { return f.Rot.Rotate(p).Add(f.Origin) }

// ToLocal takes a point of the outer space into the local one.
func (f Frame) ToLocal(p Vec) Vec { return f.Rot.Conjugate().Rotate(p.Sub(f.Origin)) }

// Compose takes a frame given in f's local space into the outer space.
func (f Frame) Compose(inner Frame) Frame {
	return Frame{f.ToOuter(inner.Origin), f.Rot.Mul(inner.Rot)}
}

// Stored is the frame as the files hold it.
func (f Frame) Stored() world.Frame {
	q := f.Rot
	return world.Frame{Origin: Stored(f.Origin), Rot: world.Quat{W: unit(q.W), X: unit(q.V[0]), Y: unit(q.V[1]), Z: unit(q.V[2])}}
}

// unit rounds a part of a unit vector, which needs more digits than a length does.
func unit(x float64) float32 { return float32(math.Round(x*1e9)/1e9 + 0) }

// Plane holds the points p with N·p + D = 0. Its front is where that sum is positive.
type Plane struct {
	N Vec
	D float64
}

// PlaneAt is the plane through p that faces along normal.
func PlaneAt(p, normal Vec) Plane {
	n := normal.Normalize()
	return Plane{n, -n.Dot(p)}
}

// Distance is how far p lies in front of the plane.
func (pl Plane) Distance(p Vec) float64 { return pl.N.Dot(p) + pl.D }

// Flipped is the same plane facing the other way.
func (pl Plane) Flipped() Plane { return Plane{pl.N.Mul(-1), -pl.D} }

// Stored is the plane as the files hold it.
func (pl Plane) Stored() world.Plane {
	return world.Plane{N: world.V(unit(pl.N[0]), unit(pl.N[1]), unit(pl.N[2])), D: Round(pl.D)}
}
