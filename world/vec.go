package world

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"portalscope/world/pmath"
)

// Vec3 is a point or a direction. It is a struct and not an array, as mathgl's
// is, because the compiler keeps only structs in registers.
type Vec3 struct{ X, Y, Z float32 }

// V is short for Vec3{x, y, z}.
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Mul multiplies part by part.
func (v Vec3) Mul(o Vec3) Vec3 {
	return Vec3{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z)}
}

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Dot returns the scalar product.
func (v Vec3) Dot(o Vec3) float32 { return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z) }

// Cross returns the vector product.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{
		float32(v.Y*o.Z) - float32(v.Z*o.Y),
		float32(v.Z*o.X) - float32(v.X*o.Z),
		float32(v.X*o.Y) - float32(v.Y*o.X),
	}
}

// LenSq is the squared length.
func (v Vec3) LenSq() float32 { return v.Dot(v) }

// Len is the length.
func (v Vec3) Len() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	if l := v.Len(); l > 0 {
		return v.Scale(1 / l)
	}
	return Vec3{}
}

// Flat drops the height.
func (v Vec3) Flat() Vec3 { return Vec3{v.X, v.Y, 0} }

// Lerp returns the point a fraction t of the way to o.
func (v Vec3) Lerp(o Vec3, t float32) Vec3 { return v.Add(o.Sub(v).Scale(t)) }

// Finite reports whether no part is NaN or infinite.
func (v Vec3) Finite() bool { return finite(v.X) && finite(v.Y) && finite(v.Z) }

// Heading is the direction of v in plan, in degrees clockwise from north, from 0 up to 360.
func (v Vec3) Heading() float32 {
	degrees := pmath.Atan2(float64(v.X), float64(v.Y)) * 180 / math.Pi
	return float32(math.Mod(float64(float32(degrees+360)), 360))
}

func (v Vec3) String() string { return fmt.Sprintf("[%.3f %.3f %.3f]", v.X, v.Y, v.Z) }

// MarshalJSON writes [x, y, z].
func (v Vec3) MarshalJSON() ([]byte, error) { return jsonFloats(v.X, v.Y, v.Z), nil }

// UnmarshalJSON reads [x, y, z].
func (v *Vec3) UnmarshalJSON(data []byte) error { return readJSONFloats(data, &v.X, &v.Y, &v.Z) }

// Plane holds the points p with N·p + D = 0. Its front is where that sum is positive.
type Plane struct {
	N Vec3    `json:"normal"`
	D float32 `json:"d"`
}

// Distance is how far p lies in front of the plane.
func (pl Plane) Distance(p Vec3) float32 { return pl.N.Dot(p) + pl.D }

// Sphere is a ball.
type Sphere struct {
	Center Vec3    `json:"center"`
	Radius float32 `json:"radius"`
}

// Box is an axis-aligned bounding box.
type Box struct {
	Min Vec3 `json:"min"`
	Max Vec3 `json:"max"`
}

// EmptyBox holds nothing, so that the first Grow sets both corners.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Min: Vec3{far, far, far}, Max: Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// Grow returns the smallest box that holds b and p.
func (b Box) Grow(p Vec3) Box {
	return Box{
		Min: Vec3{min(b.Min.X, p.X), min(b.Min.Y, p.Y), min(b.Min.Z, p.Z)},
		Max: Vec3{max(b.Max.X, p.X), max(b.Max.Y, p.Y), max(b.Max.Z, p.Z)},
	}
}

// Center is the middle of the box.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Distance is how far p is from the nearest point of the box: 0 inside it.
func (b Box) Distance(p Vec3) float32 {
	lo, hi := b.Min.Sub(p), p.Sub(b.Max)
	return V(max(lo.X, hi.X, 0), max(lo.Y, hi.Y, 0), max(lo.Z, hi.Z, 0)).Len()
}

// Sphere is the smallest one that holds the box.
func (b Box) Sphere() Sphere { return Sphere{Center: b.Center(), Radius: b.Max.Sub(b.Min).Len() / 2} }

func finite(f float32) bool { return math.Abs(float64(f)) <= math.MaxFloat32 }

// jsonFloats writes null for what JSON has no number for, so that a bad value
// from a server can still be reported.
func jsonFloats(values ...float32) []byte {
	out := []byte{'['}
	for i, f := range values {
		if i > 0 {
			out = append(out, ',')
		}
		if finite(f) {
			out = strconv.AppendFloat(out, float64(f+0), 'g', -1, 32)
		} else {
			out = append(out, "null"...)
		}
	}
	return append(out, ']')
}

func readJSONFloats(data []byte, into ...*float32) error {
	var values []*float32
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	if len(values) != len(into) {
		return fmt.Errorf("want %d numbers, got %d", len(into), len(values))
	}
	for i, f := range values {
		if f == nil {
			*into[i] = float32(math.NaN())
		} else {
			*into[i] = *f
		}
	}
	return nil
}
