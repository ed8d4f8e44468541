// Package geom owns the sample world's modelling: textured convex faces, the
// shapes made of them, and cutting them with convex volumes. It works in float64,
// so that corners reached by different cuts round to the same stored vertex.
package geom

import (
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

// The axes.
var (
	East  = Vec{1, 0, 0}
	North = Vec{0, 1, 0}
	Up    = Vec{0, 0, 1}
)

// Stored rounds v to a hundredth of a millimetre and to the precision of the files.
func Stored(v Vec) world.Vec3 { return world.V(Round(v[0]), Round(v[1]), Round(v[2])) }

// Round drops the noise of arithmetic from x, and the sign from a zero.
func Round(x float64) float32 { return float32(math.Round(x*1e5)/1e5 + 0) }

// Material is a Surface and the size at which it repeats. The zero value is not drawn.
type Material struct {
	Surface dat.ID
	Tile    float64 // metres to one repeat of the texture
}

// Tiled is the same surface at another size.
func (m Material) Tiled(metres float64) Material { return Material{m.Surface, metres} }

// Vertex is one corner of a face.
type Vertex struct {
	Pos, Normal Vec
	U, V        float64
}

func (a Vertex) lerp(b Vertex, t float64) Vertex {
	return Vertex{Lerp(a.Pos, b.Pos, t), Lerp(a.Normal, b.Normal, t).Normalize(), pmath.Lerp(a.U, b.U, t), pmath.Lerp(a.V, b.V, t)}
}

// Lerp returns the point a fraction t of the way from a to b.
func Lerp(a, b Vec, t float64) Vec { return a.Add(b.Sub(a).Mul(t)) }

// Face is a flat convex polygon, anticlockwise from the front.
type Face struct {
	Corners  []Vertex
	Material Material
}

// Poly makes a face whose texture lies upright on it, continuous with its coplanar neighbours.
func Poly(m Material, points ...Vec) Face {
	f := Face{Material: m}
	f.Corners = slice.Map(points, func(p Vec) Vertex { return Vertex{Pos: p} })
	n := f.Plane().N
	right := East
	if math.Abs(n[2]) < 0.999 {
		right = Up.Cross(n).Normalize()
	}
	down := right.Cross(n)
	for i, p := range points {
		f.Corners[i].Normal = n
		if m.Tile > 0 {
			f.Corners[i].U, f.Corners[i].V = p.Dot(right)/m.Tile, p.Dot(down)/m.Tile
		}
	}
	return f
}

// Card makes a parallelogram that shows its texture once, from the middle of its lower edge.
func Card(m Material, foot, across, up Vec) Face {
	left := foot.Sub(across.Mul(0.5))
	f := Poly(m, left, left.Add(across), left.Add(across).Add(up), left.Add(up))
	for i, uv := range [][2]float64{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		f.Corners[i].U, f.Corners[i].V = uv[0], uv[1]
	}
	return f
}

// areaVector is along the normal and as long as the face's area.
func (f Face) areaVector() Vec {
	var sum Vec
	first := f.Corners[0].Pos
	for i := 2; i < len(f.Corners); i++ {
		sum = sum.Add(f.Corners[i-1].Pos.Sub(first).Cross(f.Corners[i].Pos.Sub(first)))
	}
	return sum.Mul(0.5)
}

// Plane is the plane that the face lies in.
func (f Face) Plane() Plane { return PlaneAt(f.Corners[0].Pos, f.areaVector()) }

// Centre is the mean of the corners.
func (f Face) Centre() Vec {
	var sum Vec
	for _, c := range f.Corners {
		sum = sum.Add(c.Pos)
	}
	return sum.Mul(1 / float64(len(f.Corners)))
}

// Points lists the corners' positions.
func (f Face) Points() []Vec {
	return slice.Map(f.Corners, func(c Vertex) Vec { return c.Pos })
}

// Flipped is the face seen from behind.
func (f Face) Flipped() Face {
	f.Corners = slices.Clone(f.Corners)
	slices.Reverse(f.Corners)
	for i := range f.Corners {
		f.Corners[i].Normal = f.Corners[i].Normal.Mul(-1)
	}
	return f
}

// Mesh is a set of faces. Its methods return changed copies.
type Mesh []Face

// Join puts meshes together.
func Join(meshes ...Mesh) Mesh { return slices.Concat(meshes...) }

// Map changes every corner.
func (m Mesh) Map(change func(Vertex) Vertex) Mesh {
	return slice.Map(m, func(f Face) Face { return Face{slice.Map(f.Corners, change), f.Material} })
}

// Placed takes the mesh out of a frame's local space.
func (m Mesh) Placed(f Frame) Mesh {
	return m.Map(func(v Vertex) Vertex {
		v.Pos, v.Normal = f.ToOuter(v.Pos), f.Rot.Rotate(v.Normal)
		return v
	})
}

// Moved shifts the mesh.
func (m Mesh) Moved(x, y, z float64) Mesh { return m.Placed(At(x, y, z)) }

// Turned turns the mesh anticlockwise about an axis through the origin.
func (m Mesh) Turned(axis Vec, degrees float64) Mesh {
	return m.Placed(Frame{Rot: Turn(axis, degrees)})
}

// Scaled stretches the mesh by positive factors.
func (m Mesh) Scaled(x, y, z float64) Mesh {
	return m.Map(func(v Vertex) Vertex {
		v.Pos = Vec{v.Pos[0] * x, v.Pos[1] * y, v.Pos[2] * z}
		v.Normal = Vec{v.Normal[0] / x, v.Normal[1] / y, v.Normal[2] / z}.Normalize()
		return v
	})
}

// Around repeats the mesh evenly about the vertical axis.
func (m Mesh) Around(copies int) Mesh {
	var out Mesh
	for i := range copies {
		out = append(out, m.Turned(Up, 360*float64(i)/float64(copies))...)
	}
	return out
}

// Flipped turns the mesh inside out.
func (m Mesh) Flipped() Mesh {
	return slice.Map(m, Face.Flipped)
}

// BothSides adds a back to every face.
func (m Mesh) BothSides() Mesh { return Join(m, m.Flipped()) }

// Faceted lights every face as the flat thing that it is.
func (m Mesh) Faceted() Mesh {
	var out Mesh
	for _, f := range m {
		n := f.Plane().N
		out = append(out, Mesh{f}.Map(func(v Vertex) Vertex { v.Normal = n; return v })...)
	}
	return out
}

// Triangles cuts every face into a fan, so that its corners can be moved freely.
func (m Mesh) Triangles() Mesh {
	var out Mesh
	for _, f := range m {
		for i := 2; i < len(f.Corners); i++ {
			out = append(out, Face{[]Vertex{f.Corners[0], f.Corners[i-1], f.Corners[i]}, f.Material})
		}
	}
	return out
}

// Drawn leaves out the faces that have no material.
func (m Mesh) Drawn() Mesh {
	return slices.DeleteFunc(slices.Clone(m), func(f Face) bool { return f.Material.Surface == 0 })
}

// Bounds returns the corners of the box around the mesh.
func (m Mesh) Bounds() (lo, hi Vec) {
	inf := math.Inf(1)
	lo, hi = Vec{inf, inf, inf}, Vec{-inf, -inf, -inf}
	for _, f := range m {
		for i := range f.Corners {
			for axis, x := range &f.Corners[i].Pos {
				if x < lo[axis] {
					lo[axis] = x
				}
				if x > hi[axis] {
					hi[axis] = x
				}
			}
		}
	}
	return lo, hi
}

// Sphere returns a ball that holds the mesh with a millimetre to spare.
func (m Mesh) Sphere() world.Sphere {
	if len(m) == 0 {
		return world.Sphere{}
	}
	lo, hi := m.Bounds()
	centre, farthest := Lerp(lo, hi, 0.5), 0.0
	for _, f := range m {
		for _, c := range f.Corners {
			farthest = max(farthest, c.Pos.Sub(centre).LenSqr())
		}
	}
	return world.Sphere{Center: Stored(centre), Radius: Round(math.Sqrt(farthest) + 0.001)}
}
