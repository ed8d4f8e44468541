// Package mesh turns the polygons of a model or a room into indexed triangles,
// grouped by surface. It uses no GL.
package mesh

import (
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// maxSections is how many surfaces one mesh can draw: a vertex names its own in a byte.
const maxSections = 256

// Vertex is a corner as the GPU reads it.
type Vertex struct {
	Pos     world.Vec3
	Normal  [3]int8
	Section uint8
	UV      dat.UV
}

// Section is the triangles that one surface paints.
type Section struct {
	Surface     int  // index into the owner's surfaces
	Plain, Fine Span // the same shape; Fine has more vertices, for lamps to light
	Repeats     bool // the texture tiles; otherwise it is clamped at its edges
	Underfoot   bool // it lies flat at the height of the mesh's origin, as a shadow does
}

// Span is a run of indices.
type Span struct{ First, Count int }

// Mesh is triangles, anticlockwise seen from the side that is drawn.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Sections []Section
	Bounds   world.Sphere
	Flat     world.Vec3 // the normal when the mesh is a single polygon, else zero
}

// side is one drawn face of a polygon.
type side struct {
	polygon *dat.Polygon
	uvs     []uint8
	back    bool
	repeats bool
}

// Kind says what a mesh is for.
type Kind uint8

// The kinds of mesh.
const (
	Object Kind = iota
	// Walls is a room or a building's shell. Its polygons without texture coordinates are
	// openings. The others are widened by a hair within their planes, which closes the
	// pinholes that open where one polygon's corner meets the middle of another's edge.
	Walls
)

const overlap = 0.001 // metres by which Walls are widened

// Build triangulates the polygons painted with the given surfaces, in that order.
func Build(src *dat.Mesh, surfaces []int, kind Kind) (*Mesh, error) {
	sides := sidesBySurface(src)
	b := builder{src: src, kind: kind, shared: map[Vertex]uint32{}}
	for _, surface := range surfaces {
		if len(sides[surface]) == 0 {
			continue
		}
		if len(b.out.Sections) == maxSections {
			return nil, fmt.Errorf("it draws more than %d surfaces", maxSections)
		}
		section := Section{Surface: surface, Plain: Span{First: len(b.out.Indices)}}
		for _, s := range sides[surface] {
			section.Repeats = section.Repeats || s.repeats
			b.add(s)
		}
		if section.Plain.Count = len(b.out.Indices) - section.Plain.First; section.Plain.Count > 0 {
			section.Underfoot = b.out.underfoot(section.Plain)
			b.out.Sections = append(b.out.Sections, section)
		}
	}
	out := b.out
	out.Bounds = enclose(out.Vertices)
	if len(src.Polygons) == 1 {
		out.Flat = b.normal
	}
	out.divide()
	return &out, nil
}

func (m *Mesh) underfoot(span Span) bool {
	const ankle = 0.1 // metres
	return !slices.ContainsFunc(m.Indices[span.First:][:span.Count], func(i uint32) bool {
		return m.Vertices[i].Pos.Z < 0 || m.Vertices[i].Pos.Z > ankle
	})
}

func sidesBySurface(src *dat.Mesh) map[int][]side {
	sides := map[int][]side{}
	for i := range src.Polygons {
		p := &src.Polygons[i]
		if len(p.Vertices) < 3 {
			continue
		}
		front := side{polygon: p, uvs: p.FrontUVs, repeats: p.Stippling&dat.RepeatFront != 0}
		sides[int(p.FrontSurface)] = append(sides[int(p.FrontSurface)], front)
		switch p.Sides {
		case dat.SidesBoth:
			front.back = true
			sides[int(p.FrontSurface)] = append(sides[int(p.FrontSurface)], front)
		case dat.SidesTwoSurfaces:
			back := side{polygon: p, uvs: p.BackUVs, back: true, repeats: p.Stippling&dat.RepeatBack != 0}
			sides[int(p.BackSurface)] = append(sides[int(p.BackSurface)], back)
		}
	}
	return sides
}

type builder struct {
	src     *dat.Mesh
	kind    Kind
	out     Mesh
	shared  map[Vertex]uint32
	corners []world.Vec3
	indices []uint32
	normal  world.Vec3 // of the last polygon
}

func (b *builder) add(s side) {
	if b.kind == Walls && len(s.uvs) == 0 {
		return
	}
	b.corners, b.indices = b.corners[:0], b.indices[:0]
	for _, v := range s.polygon.Vertices {
		b.corners = append(b.corners, b.src.Vertices[v].Pos)
	}
	b.normal = planeNormal(b.corners)
	if b.normal == (world.Vec3{}) || !b.normal.Finite() {
		return
	}
	for i, id := range s.polygon.Vertices {
		from := &b.src.Vertices[id]
		normal := from.Normal.Unit()
		if normal == (world.Vec3{}) || !normal.Finite() {
			normal = b.normal
		}
		if s.back {
			normal = normal.Neg()
		}
		v := Vertex{Pos: b.widened(i), Normal: PackNormal(normal), Section: uint8(len(b.out.Sections))}
		if i < len(s.uvs) && int(s.uvs[i]) < len(from.UVs) {
			v.UV = from.UVs[s.uvs[i]]
		}
		b.indices = append(b.indices, b.index(v))
	}
	for i := 2; i < len(b.indices); i++ {
		if s.back {
			b.out.Indices = append(b.out.Indices, b.indices[0], b.indices[i], b.indices[i-1])
		} else {
			b.out.Indices = append(b.out.Indices, b.indices[0], b.indices[i-1], b.indices[i])
		}
	}
}

func (b *builder) index(v Vertex) uint32 {
	i, ok := b.shared[v]
	if !ok {
		i = uint32(len(b.out.Vertices))
		b.shared[v] = i
		b.out.Vertices = append(b.out.Vertices, v)
	}
	return i
}

// widened is where a corner goes when both its edges move outward by the overlap.
func (b *builder) widened(i int) world.Vec3 {
	n, p := len(b.corners), b.corners[i]
	if b.kind != Walls {
		return p
	}
	before := p.Sub(b.corners[(i+n-1)%n]).Cross(b.normal).Unit()
	after := b.corners[(i+1)%n].Sub(p).Cross(b.normal).Unit()
	const sharpest = 0.05 // keeps the tip of a sliver from flying off
	return p.Add(before.Add(after).Scale(overlap / max(1+before.Dot(after), sharpest)))
}

func planeNormal(corners []world.Vec3) world.Vec3 {
	var sum world.Vec3
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	return sum.Unit()
}

// PackNormal stores a unit vector in three bytes.
func PackNormal(n world.Vec3) [3]int8 {
	return [3]int8{int8(n.X * 127), int8(n.Y * 127), int8(n.Z * 127)}
}

func enclose(vertices []Vertex) world.Sphere {
	if len(vertices) == 0 {
		return world.Sphere{}
	}
	box := world.EmptyBox()
	for _, v := range vertices {
		box = box.Grow(v.Pos)
	}
	s := world.Sphere{Center: box.Center()}
	for _, v := range vertices {
		s.Radius = max(s.Radius, v.Pos.Sub(s.Center).Len())
	}
	return s
}

// Marker is a small cube, to stand in for a mesh that cannot be read.
func Marker() *Mesh {
	const half = 0.25
	var cube dat.Mesh
	axes := [...]world.Vec3{{X: half}, {Y: half}, {Z: half}}
	for face := range 6 {
		out, u, v := axes[face%3], axes[(face+1)%3], axes[(face+2)%3]
		if face >= 3 {
			out, u, v = out.Neg(), v, u
		}
		polygon := dat.Polygon{FrontUVs: make([]uint8, 4)}
		for _, uv := range []dat.UV{{}, {U: 1}, {U: 1, V: 1}, {V: 1}} {
			pos := out.Add(u.Scale(2*uv.U - 1)).Add(v.Scale(2*uv.V - 1)).Add(world.Vec3{Z: half})
			polygon.Vertices = append(polygon.Vertices, uint16(len(cube.Vertices)))
			cube.Vertices = append(cube.Vertices, dat.Vertex{Pos: pos, UVs: []dat.UV{uv}})
		}
		cube.Polygons = append(cube.Polygons, polygon)
	}
	m, _ := Build(&cube, []int{0}, Object) // one surface is within the limit
	return m
}
