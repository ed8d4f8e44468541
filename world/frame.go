package world

import (
	"fmt"
	"math"

	"portalscope/world/pmath"
)

// Quat is a rotation, in the order in which the game stores it.
type Quat struct{ W, X, Y, Z float32 }

// North is no rotation: upright and facing +Y.
func North() Quat { return Quat{W: 1} }

// AxisAngle turns anticlockwise about a unit axis.
func AxisAngle(axis Vec3, radians float32) Quat {
	sin, cos := pmath.Sincos(float64(radians) / 2)
	v := axis.Scale(float32(sin))
	return Quat{float32(cos), v.X, v.Y, v.Z}
}

// Facing is upright with a heading in degrees clockwise from north.
func Facing(degrees float32) Quat {
	sin, cos := pmath.Sincos(-float64(degrees) * math.Pi / 360)
	return Quat{W: float32(cos), Z: float32(sin)}
}

// Mul returns the rotation o followed by q.
func (q Quat) Mul(o Quat) Quat {
	return Quat{
		float32(q.W*o.W) - float32(q.X*o.X) - float32(q.Y*o.Y) - float32(q.Z*o.Z),
		float32(q.W*o.X) + float32(q.X*o.W) + float32(q.Y*o.Z) - float32(q.Z*o.Y),
		float32(q.W*o.Y) - float32(q.X*o.Z) + float32(q.Y*o.W) + float32(q.Z*o.X),
		float32(q.W*o.Z) + float32(q.X*o.Y) - float32(q.Y*o.X) + float32(q.Z*o.W),
	}
}

// Inverse undoes a unit rotation.
func (q Quat) Inverse() Quat { return Quat{q.W, -q.X, -q.Y, -q.Z} }

// Rotate turns v by a unit rotation.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Forward is where +Y points after the rotation.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Y: 1}) }

// Heading is the direction of Forward in degrees clockwise from north.
func (q Quat) Heading() float32 { return q.Forward().Heading() }

// Unit returns q at length 1, or North when it has no direction.
func (q Quat) Unit() Quat {
	l := float32(math.Sqrt(float64(q.dot(q))))
	if l == 0 || !finite(l) {
		return North()
	}
	return Quat{q.W / l, q.X / l, q.Y / l, q.Z / l}
}

// Lerp blends toward o the short way round. The speed is not quite even, which
// does not show between the near rotations that it is meant for.
func (q Quat) Lerp(o Quat, t float32) Quat {
	s := 1 - t
	if q.dot(o) < 0 {
		t = -t
	}
	return Quat{
		float32(s*q.W) + float32(t*o.W),
		float32(s*q.X) + float32(t*o.X),
		float32(s*q.Y) + float32(t*o.Y),
		float32(s*q.Z) + float32(t*o.Z),
	}.Unit()
}

// Finite reports whether no part is NaN or infinite.
func (q Quat) Finite() bool { return finite(q.W) && Vec3{q.X, q.Y, q.Z}.Finite() }

func (q Quat) dot(o Quat) float32 {
	return float32(q.W*o.W) + float32(q.X*o.X) + float32(q.Y*o.Y) + float32(q.Z*o.Z)
}

// MarshalJSON writes [w, x, y, z].
func (q Quat) MarshalJSON() ([]byte, error) { return jsonFloats(q.W, q.X, q.Y, q.Z), nil }

// UnmarshalJSON reads [w, x, y, z].
func (q *Quat) UnmarshalJSON(data []byte) error {
	return readJSONFloats(data, &q.W, &q.X, &q.Y, &q.Z)
}

// Frame places a local space within an outer one.
type Frame struct {
	Origin Vec3 `json:"origin"`
	Rot    Quat `json:"rotation"`
}

// At is an unturned frame at origin.
func At(origin Vec3) Frame { return Frame{Origin: origin, Rot: North()} }

// ToOuter takes a local point into the outer space.
func (f Frame) ToOuter(p Vec3) Vec3 { return f.Rot.Rotate(p).Add(f.Origin) }

// ToLocal takes a point of the outer space into the local one.
func (f Frame) ToLocal(p Vec3) Vec3 { return f.Rot.Inverse().Rotate(p.Sub(f.Origin)) }

// PlaneToOuter takes a local plane into the outer space.
func (f Frame) PlaneToOuter(pl Plane) Plane {
	n := f.Rot.Rotate(pl.N)
	return Plane{N: n, D: pl.D - n.Dot(f.Origin)}
}

// Compose takes a frame given in f's local space into the outer space.
func (f Frame) Compose(inner Frame) Frame {
	return Frame{Origin: f.ToOuter(inner.Origin), Rot: f.Rot.Mul(inner.Rot)}
}

// maxCoordinate bounds a believable coordinate: the whole world is 49 km across.
const maxCoordinate = 50_000

// Position is a cell and a frame in the space of that cell's landblock. Indoors the
// frame may lie far outside the landblock's square, so never derive the cell from it.
type Position struct {
	Cell CellID `json:"cell"`
	Frame
}

// In is the position's origin in the coordinates of landblock b.
func (p Position) In(b LandblockID) Vec3 { return p.Origin.Add(p.Cell.Landblock().OriginIn(b)) }

// OffsetTo is the vector from p to o.
func (p Position) OffsetTo(o Position) Vec3 { return o.In(p.Cell.Landblock()).Sub(p.Origin) }

// Check says why no body could be at p, or returns nil.
func (p Position) Check() error {
	o := p.Origin
	switch {
	case !p.Cell.Landblock().OnGrid():
		return fmt.Errorf("landblock %v is outside the world grid", p.Cell.Landblock())
	case !p.Cell.Valid():
		return fmt.Errorf("cell %v is neither a land cell nor a room", p.Cell)
	case !o.Finite() || !p.Rot.Finite():
		return fmt.Errorf("position %v in %v has a part that is not a finite number", o, p.Cell)
	case max(o.X, -o.X, o.Y, -o.Y, o.Z, -o.Z) > maxCoordinate:
		return fmt.Errorf("position [%g %g %g] is over %d m from landblock %v", o.X, o.Y, o.Z, maxCoordinate, p.Cell.Landblock())
	}
	return nil
}

// String is the form that the game's /loc prints and @teleloc takes.
func (p Position) String() string {
	o, q := p.Origin, p.Rot
	// Adding zero drops the sign of a negative zero.
	return fmt.Sprintf("%v [%f %f %f] %f %f %f %f", p.Cell, o.X+0, o.Y+0, o.Z+0, q.W+0, q.X+0, q.Y+0, q.Z+0)
}
