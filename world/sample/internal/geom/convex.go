package geom

import (
	"math"
	"slices"

	"portalscope/world/kit/slice"
)

// Epsilon is the distance within which a point counts as lying on a plane.
const Epsilon = 1e-6

// Side says where a face lies against a plane.
type Side int

// A face that crosses a plane is InFront|Behind.
const (
	OnPlane Side = 0
	InFront Side = 1
	Behind  Side = 2
)

// Side says where the face lies against pl.
func (f Face) Side(pl Plane) Side {
	side := OnPlane
	for i := range f.Corners {
		p := &f.Corners[i].Pos // written out, since this is where modelling spends its time
		if d := float64(pl.N[0]*p[0]) + float64(pl.N[1]*p[1]) + float64(pl.N[2]*p[2]) + pl.D; d > Epsilon {
			side |= InFront
		} else if d < -Epsilon {
			side |= Behind
		}
	}
	return side
}

// Split cuts a face that crosses pl.
func (f Face) Split(pl Plane) (front, back Face) {
	front, back = Face{make([]Vertex, 0, len(f.Corners)+1), f.Material}, Face{make([]Vertex, 0, len(f.Corners)+1), f.Material}
	for i, a := range f.Corners {
		b := f.Corners[(i+1)%len(f.Corners)]
		da, db := pl.Distance(a.Pos), pl.Distance(b.Pos)
		if da >= -Epsilon {
			front.Corners = append(front.Corners, a)
		}
		if da <= Epsilon {
			back.Corners = append(back.Corners, a)
		}
		if da > Epsilon && db < -Epsilon || da < -Epsilon && db > Epsilon {
			cut := a.lerp(b, da/(da-db))
			front.Corners, back.Corners = append(front.Corners, cut), append(back.Corners, cut)
		}
	}
	return front, back
}

// Bound is one outward plane of a convex volume, with what it is made of.
type Bound struct {
	Plane
	Material Material
}

// Convex is the volume behind all of its planes.
type Convex []Bound

// Block is an axis-aligned box.
func Block(m Material, lo, hi Vec) Convex {
	var c Convex
	for _, axis := range []Vec{East, North, Up} {
		c = append(c, Bound{PlaneAt(hi, axis), m}, Bound{PlaneAt(lo, axis.Mul(-1)), m})
	}
	return c
}

// Sweep is the volume that a convex outline, in either winding, passes through when moved by along.
func Sweep(m Material, outline []Vec, along Vec) Convex {
	base := Poly(m, outline...)
	middle := base.Centre().Add(along.Mul(0.5))
	var c Convex
	add := func(p, normal Vec) {
		pl := PlaneAt(p, normal)
		if pl.Distance(middle) > 0 {
			pl = pl.Flipped()
		}
		c = append(c, Bound{pl, m})
	}
	add(outline[0], base.Plane().N)
	add(outline[0].Add(along), base.Plane().N)
	for i, p := range outline {
		add(p, outline[(i+1)%len(outline)].Sub(p).Cross(along))
	}
	return c
}

// Cut removes what lies in front of pl, and makes the new face of m.
func (c Convex) Cut(pl Plane, m Material) Convex { return append(slices.Clone(c), Bound{pl, m}) }

// Lined gives the volume's underside and its upper faces other materials than its walls.
func (c Convex) Lined(bottom, top Material) Convex {
	c = slices.Clone(c)
	for i, b := range c {
		if b.N[2] < -0.1 {
			c[i].Material = bottom
		} else if b.N[2] > 0.1 {
			c[i].Material = top
		}
	}
	return c
}

// Placed takes the volume out of a frame's local space.
func (c Convex) Placed(f Frame) Convex {
	return slice.Map(c, func(b Bound) Bound { return Bound{PlaneAt(f.ToOuter(b.N.Mul(-b.D)), f.Rot.Rotate(b.N)), b.Material} })
}

// Holds reports whether p is inside the volume or on its surface.
func (c Convex) Holds(p Vec) bool {
	return !slices.ContainsFunc(c, func(b Bound) bool { return b.Distance(p) > Epsilon })
}

// Faces is the volume's surface, facing out.
func (c Convex) Faces() Mesh {
	const reach = 200 // larger than any model
	var out Mesh
planes:
	for i, b := range c {
		right := East
		if math.Abs(b.N[2]) < 0.9 {
			right = Up
		}
		right = right.Cross(b.N).Normalize().Mul(reach)
		up, centre := b.N.Cross(right), b.N.Mul(-b.D)
		f := Poly(b.Material, centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up), centre.Sub(right).Add(up))
		for j, other := range c {
			switch f.Side(other.Plane) {
			case InFront:
				continue planes
			case OnPlane:
				if j < i {
					continue planes
				}
			case InFront | Behind:
				_, f = f.Split(other.Plane)
			}
		}
		out = append(out, f)
	}
	return out
}

// Flush chooses which faces that lie in a volume's surface count as inside it.
type Flush int

// Faces that look into the volume always count as inside it.
const (
	FlushOutside Flush = iota // those that look out of it are outside
	FlushInside               // those that look out of it are inside too
)

// divide cuts the mesh into what is outside the volume and what is inside.
// A face that the volume does not reach stays whole.
func (m Mesh) divide(c Convex, flush Flush) (outside, inside Mesh) {
	for _, f := range m {
		if pieces, core, ok := f.divide(c, flush); ok {
			outside, inside = append(outside, pieces...), append(inside, core)
		} else {
			outside = append(outside, f)
		}
	}
	return outside, inside
}

func (f Face) divide(c Convex, flush Flush) (outside Mesh, inside Face, reached bool) {
	if slices.ContainsFunc(c, func(b Bound) bool { return f.Side(b.Plane) == InFront }) {
		return nil, f, false
	}
	for _, b := range c {
		switch f.Side(b.Plane) {
		case InFront:
			return nil, f, false
		case OnPlane:
			if flush == FlushOutside && f.areaVector().Dot(b.N) > 0 {
				return nil, f, false
			}
		case InFront | Behind:
			var piece Face
			piece, f = f.Split(b.Plane)
			outside = append(outside, piece)
		}
	}
	return outside, f, true
}

// Minus removes what lies in the volumes or touches their surfaces.
func (m Mesh) Minus(volumes ...Convex) Mesh {
	for _, c := range volumes {
		m, _ = m.divide(c, FlushInside)
	}
	return m
}

// Within keeps what can be seen from inside the volumes.
func (m Mesh) Within(volumes ...Convex) Mesh {
	var kept Mesh
	for _, c := range volumes {
		var inside Mesh
		m, inside = m.divide(c, FlushOutside)
		kept = append(kept, inside...)
	}
	return kept
}

// Union is the outer surface of volumes that may touch and overlap.
func Union(volumes ...Convex) Mesh {
	var out Mesh
	for i, c := range volumes {
		faces := c.Faces().Minus(volumes[:i]...)
		for _, later := range volumes[i+1:] {
			faces, _ = faces.divide(later, FlushOutside)
		}
		out = append(out, faces...)
	}
	return out
}

// Stitched gives each edge a corner wherever another face, of the mesh or of
// neighbours, has one on it. Without that a rasteriser leaves pinholes there.
func (m Mesh) Stitched(neighbours Mesh) Mesh {
	var points []Vec
	seen := map[[3]float32]bool{}
	for _, f := range Join(m, neighbours) {
		for _, c := range f.Corners {
			if key := [3]float32{Round(c.Pos[0]), Round(c.Pos[1]), Round(c.Pos[2])}; !seen[key] {
				seen[key], points = true, append(points, c.Pos)
			}
		}
	}
	out := make(Mesh, len(m))
	for i, f := range m {
		out[i].Material = f.Material
		for j, a := range f.Corners {
			b := f.Corners[(j+1)%len(f.Corners)]
			out[i].Corners = append(out[i].Corners, a)
			for _, t := range pointsOnEdge(points, a.Pos, b.Pos) {
				out[i].Corners = append(out[i].Corners, a.lerp(b, t))
			}
		}
		out[i] = out[i].startingAtBend()
	}
	return out
}

// pointsOnEdge returns how far along the edge each point strictly within it lies, in order.
func pointsOnEdge(points []Vec, a, b Vec) []float64 {
	const margin = 1e-3
	length := b.Sub(a).Len()
	along := b.Sub(a).Mul(1 / length)
	var found []float64
	for _, p := range points {
		offset := p.Sub(a)
		if d := offset.Dot(along); d > margin && d < length-margin && offset.LenSqr()-float64(d*d) < Epsilon*Epsilon*100 {
			found = append(found, d/length)
		}
	}
	slices.Sort(found)
	return found
}

// startingAtBend rotates the corners until the first three span the plane, as readers expect.
func (f Face) startingAtBend() Face {
	n := len(f.Corners)
	for i := range n {
		a, b, c := f.Corners[i].Pos, f.Corners[(i+1)%n].Pos, f.Corners[(i+2)%n].Pos
		if b.Sub(a).Normalize().Cross(c.Sub(b).Normalize()).Len() > 1e-3 {
			return Face{slices.Concat(f.Corners[i:], f.Corners[:i]), f.Material}
		}
	}
	return f
}
