package geom

import (
	"math"

	"portalscope/world/pmath"
)

// Vec is a point or a direction, in metres. It is not mathgl's, whose results differ between processors.
type Vec [3]float64

// Elem returns the three parts.
func (v Vec) Elem() (x, y, z float64) { return v[0], v[1], v[2] }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v[0] + o[0], v[1] + o[1], v[2] + o[2]} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v[0] - o[0], v[1] - o[1], v[2] - o[2]} }

// Mul returns v times s.
func (v Vec) Mul(s float64) Vec { return Vec{float64(v[0] * s), float64(v[1] * s), float64(v[2] * s)} }

// Dot returns the scalar product.
func (v Vec) Dot(o Vec) float64 { return float64(v[0]*o[0]) + float64(v[1]*o[1]) + float64(v[2]*o[2]) }

// Cross returns the vector product.
func (v Vec) Cross(o Vec) Vec {
	return Vec{
		float64(v[1]*o[2]) - float64(v[2]*o[1]),
		float64(v[2]*o[0]) - float64(v[0]*o[2]),
		float64(v[0]*o[1]) - float64(v[1]*o[0]),
	}
}

// LenSqr is the squared length.
func (v Vec) LenSqr() float64 { return v.Dot(v) }

// Len is the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Normalize returns v at length 1.
func (v Vec) Normalize() Vec { return v.Mul(1 / v.Len()) }

// Quat is a rotation, as a unit quaternion.
type Quat struct {
	W float64
	V Vec
}

// Turn is an anticlockwise rotation about a unit axis.
func Turn(axis Vec, degrees float64) Quat {
	sin, cos := pmath.Sincos(degrees * math.Pi / 360)
	return Quat{cos, axis.Mul(sin)}
}

// Mul is the rotation o and then q.
func (q Quat) Mul(o Quat) Quat {
	return Quat{float64(q.W*o.W) - q.V.Dot(o.V), q.V.Cross(o.V).Add(o.V.Mul(q.W)).Add(q.V.Mul(o.W))}
}

// Conjugate is the opposite rotation.
func (q Quat) Conjugate() Quat { return Quat{q.W, q.V.Mul(-1)} }

// Rotate turns v.
func (q Quat) Rotate(v Vec) Vec {
	cross := q.V.Cross(v)
	return v.Add(cross.Mul(2 * q.W)).Add(q.V.Mul(2).Cross(cross))
}
