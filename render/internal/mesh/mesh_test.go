package mesh

import (
	"math"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

// floor is a square of the given side that faces up.
func floor(side float32, polygon dat.Polygon) *dat.Mesh {
	m := &dat.Mesh{}
	for i, uv := range []dat.UV{{}, {U: 1}, {U: 1, V: 1}, {V: 1}} {
		m.Vertices = append(m.Vertices, dat.Vertex{Pos: world.V(side*uv.U, side*uv.V, 0), UVs: []dat.UV{uv, {U: -uv.U, V: -uv.V}}})
		polygon.Vertices = append(polygon.Vertices, uint16(i))
	}
	m.Polygons = []dat.Polygon{polygon}
	return m
}

func build(t *testing.T, src *dat.Mesh, kind Kind, surfaces ...int) *Mesh {
	t.Helper()
	m, err := Build(src, surfaces, kind)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// areas sums the triangles of a span that face up and that face down.
func areas(m *Mesh, s Span) (up, down float64) {
	for i := s.First; i < s.First+s.Count; i += 3 {
		a, b, c := m.Vertices[m.Indices[i]].Pos, m.Vertices[m.Indices[i+1]].Pos, m.Vertices[m.Indices[i+2]].Pos
		area := float64(b.Sub(a).Cross(c.Sub(a)).Z / 2)
		up, down = up+max(area, 0), down+max(-area, 0)
	}
	return up, down
}

var firstUVs, secondUVs = []uint8{0, 0, 0, 0}, []uint8{1, 1, 1, 1}

func TestSides(t *testing.T) {
	one := build(t, floor(1, dat.Polygon{FrontUVs: firstUVs, BackSurface: 1}), Object, 0, 1)
	if up, down := areas(one, one.Sections[0].Plain); len(one.Sections) != 1 || up != 1 || down != 0 || one.Flat != world.V(0, 0, 1) {
		t.Errorf("one side: %d sections, areas %g and %g, normal %v", len(one.Sections), up, down, one.Flat)
	}
	both := build(t, floor(1, dat.Polygon{Sides: dat.SidesBoth, FrontUVs: firstUVs}), Object, 0)
	if up, down := areas(both, both.Sections[0].Plain); up != 1 || down != 1 {
		t.Errorf("both sides: areas %g and %g", up, down)
	}
	if span := both.Sections[0].Plain; both.Vertices[both.Indices[span.First]].Normal[2] != 127 || both.Vertices[both.Indices[span.Count-1]].Normal[2] != -127 {
		t.Errorf("both sides: the back's normals are not turned round: %+v", both.Vertices)
	}
	two := build(t, floor(1, dat.Polygon{Sides: dat.SidesTwoSurfaces, Stippling: dat.RepeatBack, BackSurface: 1, FrontUVs: firstUVs, BackUVs: secondUVs}), Object, 1, 0)
	back := two.Sections[0]
	corner := two.Vertices[two.Indices[back.Plain.First+1]]
	if up, down := areas(two, back.Plain); back.Surface != 1 || !back.Repeats || two.Sections[1].Repeats || up != 0 || down != 1 {
		t.Errorf("two surfaces: the back is %+v with areas %g and %g", back, up, down)
	}
	if corner.UV != (dat.UV{U: -1, V: -1}) || corner.Normal[2] != -127 || corner.Section != 0 {
		t.Errorf("two surfaces: a corner of the back is %+v", corner)
	}
}

func TestOpeningsAreLeftOutOfWallsOnly(t *testing.T) {
	untextured := floor(1, dat.Polygon{Stippling: dat.NoFrontUVs})
	if walls, object := build(t, untextured, Walls, 0), build(t, untextured, Object, 0); len(walls.Sections) != 0 || len(object.Sections) != 1 {
		t.Errorf("walls have %d sections and an object %d", len(walls.Sections), len(object.Sections))
	}
}

func TestWallsOverlapByAHair(t *testing.T) {
	m := build(t, floor(1, dat.Polygon{FrontUVs: firstUVs}), Walls, 0)
	if up, _ := areas(m, m.Sections[0].Plain); math.Abs(up-(1+4*overlap)) > 1e-5 {
		t.Errorf("the area is %g", up)
	}
}

func TestBadPolygonsAreSkippedOrMended(t *testing.T) {
	if m := build(t, floor(float32(math.NaN()), dat.Polygon{FrontUVs: firstUVs}), Walls, 0); len(m.Indices) != 0 {
		t.Errorf("a polygon of NaNs has %d indices", len(m.Indices))
	}
	if m := build(t, floor(1, dat.Polygon{FrontUVs: []uint8{9, 9}}), Object, 0); len(m.Indices) != 6 {
		t.Errorf("a polygon with bad UV indices has %d indices", len(m.Indices))
	}
	many := floor(1, dat.Polygon{})
	surfaces := []int{0}
	for i := 1; i <= maxSections; i++ {
		many.Polygons = append(many.Polygons, dat.Polygon{FrontSurface: int16(i), Vertices: []uint16{0, 1, 2}})
		surfaces = append(surfaces, i)
	}
	if _, err := Build(many, surfaces, Object); err == nil {
		t.Error("too many surfaces were accepted")
	}
}

func TestFineTrianglesAreShortAndLeaveNoCrack(t *testing.T) {
	const side = 10
	m := build(t, floor(side, dat.Polygon{FrontUVs: firstUVs}), Object, 0)
	fine := m.Sections[0].Fine
	if up, down := areas(m, fine); up != side*side || down != 0 {
		t.Errorf("the areas are %g and %g", up, down)
	}
	edges := map[[2]world.Vec3]bool{}
	for i := range fine.Count {
		from, to := m.Vertices[m.Indices[fine.First+i]], m.Vertices[m.Indices[fine.First+i/3*3+(i+1)%3]]
		edges[[2]world.Vec3{from.Pos, to.Pos}] = true
		if from.Pos.Sub(to.Pos).Len() > finestEdge || from.UV != (dat.UV{U: from.Pos.X / side, V: from.Pos.Y / side}) {
			t.Fatalf("the edge from %+v to %+v is too long or wrongly mapped", from, to)
		}
	}
	for e := range edges {
		middle := e[0].Lerp(e[1], 0.5)
		if rim := min(middle.X, middle.Y) == 0 || max(middle.X, middle.Y) == side; !rim && !edges[[2]world.Vec3{e[1], e[0]}] {
			t.Fatalf("the edge %v has no neighbour", e)
		}
	}
}

func TestTinyAndHugeMeshesAreNotDivided(t *testing.T) {
	for _, side := range []float32{1, 5000, 1e8} {
		if m := build(t, floor(side, dat.Polygon{FrontUVs: firstUVs}), Object, 0); m.Sections[0].Fine != m.Sections[0].Plain || len(m.Vertices) != 4 {
			t.Errorf("a square of %g m has %d vertices", side, len(m.Vertices))
		}
	}
}

func TestMarkerFacesOutward(t *testing.T) {
	m := Marker()
	for _, v := range m.Vertices {
		if out := v.Pos.Sub(m.Bounds.Center); out.Dot(world.V(float32(v.Normal[0]), float32(v.Normal[1]), float32(v.Normal[2]))) <= 0 {
			t.Errorf("%+v faces inward", v)
		}
	}
	if len(m.Indices) != 36 {
		t.Errorf("it has %d indices", len(m.Indices))
	}
}
