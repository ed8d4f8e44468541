package dat

import (
	"math"
	"unsafe"

	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Mesh is the geometry that a GfxObj and a room's structure have in common.
//
// A vertex's or polygon's id is its index. Should a file skip an id, the gap holds a
// zero value: a polygon without vertices. In a decoded mesh every vertex index of a
// polygon, and every child and polygon index of a BSP, is in range.
type Mesh struct {
	Vertices        []Vertex
	Polygons        []Polygon // for drawing
	DrawingBSP      BSP       // may be empty in a room's structure
	PhysicsPolygons []Polygon
	PhysicsBSP      BSP
}

// GfxObj is one rigid mesh.
type GfxObj struct {
	ID       ID
	Flags    GfxObjFlags
	Surfaces []ID // by the polygons' surface index
	Mesh
	SortCenter world.Vec3
	Degrade    ID // a DegradeInfo, or 0
}

// GfxObjFlags say which parts a GfxObj has.
type GfxObjFlags uint32

// The flags of a GfxObj.
const (
	GfxHasPhysics GfxObjFlags = 0x1
	GfxHasDrawing GfxObjFlags = 0x2
	GfxHasDegrade GfxObjFlags = 0x8
)

// Environment is a set of room shapes.
type Environment struct {
	ID         ID
	Structures []Structure
}

// Structure returns the structure that an EnvCell names, or nil.
func (e *Environment) Structure(key uint16) *Structure {
	return slice.Pointer(e.Structures, func(s Structure) bool { return s.Key == uint32(key) })
}

// Structure is the shape of a room.
type Structure struct {
	Key uint32
	Mesh
	Portals []uint16 // the drawing polygons that are openings
	CellBSP BSP      // a chain of positive children; inside is behind none of its planes
}

// Vertex is a corner that polygons share.
type Vertex struct {
	Pos, Normal world.Vec3
	UVs         []UV // may be empty
}

// UV is a texture coordinate.
type UV struct{ U, V float32 }

// Polygon is convex and runs anticlockwise seen from its front.
type Polygon struct {
	Stippling    Stippling
	Sides        Sides
	FrontSurface int16 // an index into the owner's Surfaces, or -1
	BackSurface  int16 // used only with SidesTwoSurfaces
	Vertices     []uint16
	FrontUVs     []uint8 // for each corner, an unchecked index into that vertex's UVs; nil with NoFrontUVs
	BackUVs      []uint8 // only with SidesTwoSurfaces
}

// Stippling is the files' name for a polygon's texturing flags.
type Stippling uint8

// The flags of a polygon.
const (
	RepeatFront Stippling = 0x1 // the texture wraps; without it, it is clamped
	RepeatBack  Stippling = 0x2
	NoFrontUVs  Stippling = 0x4 // as on portals and physics polygons
	NoBackUVs   Stippling = 0x8
)

// Sides says which faces of a polygon are drawn.
type Sides uint32

// The kinds of polygon.
const (
	SidesOne         Sides = 0
	SidesBoth        Sides = 1 // the back uses the front's surface and UVs
	SidesTwoSurfaces Sides = 2
)

// DegradeInfo lists the simpler meshes that stand in for a GfxObj, nearest first.
type DegradeInfo struct {
	ID     ID
	Levels []DegradeLevel
}

// DegradeLevel is one level of detail. Its distances count from 50 m away.
type DegradeLevel struct {
	GfxObj                      ID // 0 draws nothing
	Mode                        Billboard
	MinDist, IdealDist, MaxDist float32
}

// Billboard says how a mesh turns toward the viewer when drawn.
type Billboard uint32

// The ways to face the viewer.
const (
	BillboardNone Billboard = 1 + iota
	BillboardFull
	BillboardAboutX
	BillboardAboutY
	BillboardAboutZ
)

func (g *GfxObj) code(c *codec) {
	ownID(c, &g.ID)
	has := flags(c, &g.Flags, when(len(g.PhysicsPolygons)+len(g.PhysicsBSP) > 0, GfxHasPhysics)|
		when(len(g.Polygons)+len(g.DrawingBSP) > 0, GfxHasDrawing)|when(g.Degrade != 0, GfxHasDegrade))
	dwordList(c, packed, &g.Surfaces)
	g.codeVertices(c)
	if has&GfxHasPhysics != 0 {
		g.codePolygons(c, &g.PhysicsPolygons, c.number(packed, len(g.PhysicsPolygons)))
		g.PhysicsBSP.code(c, physicsTree, len(g.PhysicsPolygons))
	}
	c.vec(&g.SortCenter)
	if has&GfxHasDrawing != 0 {
		g.codePolygons(c, &g.Polygons, c.number(packed, len(g.Polygons)))
		g.DrawingBSP.code(c, drawingTree, len(g.Polygons))
	}
	if has&GfxHasDegrade != 0 {
		u32(c, &g.Degrade)
	}
}

func (e *Environment) code(c *codec) {
	ownID(c, &e.ID)
	list(c, 4, &e.Structures, 44, (*Structure).code)
}

func (s *Structure) code(c *codec) {
	u32(c, &s.Key)
	drawing := c.number(4, len(s.Polygons))
	physics := c.number(4, len(s.PhysicsPolygons))
	portals := c.number(4, len(s.Portals))
	s.codeVertices(c)
	s.codePolygons(c, &s.Polygons, drawing)
	c.indices(&s.Portals, portals)
	c.checkIndices(s.Portals, len(s.Polygons), "polygon")
	c.align()
	s.CellBSP.code(c, cellTree, 0)
	s.codePolygons(c, &s.PhysicsPolygons, physics)
	s.PhysicsBSP.code(c, physicsTree, len(s.PhysicsPolygons))
	if c.number(4, when(len(s.DrawingBSP) > 0, 1)) != 0 {
		s.DrawingBSP.code(c, drawingTree, len(s.Polygons))
	}
	c.align()
}

func (m *Mesh) codeVertices(c *codec) {
	const onlyKind = 1
	if kind := c.number(4, onlyKind); kind != onlyKind {
		c.fail("unknown vertex type %d", kind)
	}
	numbered(c, &m.Vertices, c.number(4, len(m.Vertices)), 28, func(v *Vertex, c *codec) {
		n := c.number(2, len(v.UVs))
		if c.floats(&v.Pos.X, &v.Pos.Y, &v.Pos.Z, &v.Normal.X, &v.Normal.Y, &v.Normal.Z); !v.Pos.Finite() {
			c.fail("a vertex has a coordinate that is not a finite number")
		}
		bulk(c, small(c, &c.uvs, &v.UVs, n), 4)
	})
}

func (m *Mesh) codePolygons(c *codec, polygons *[]Polygon, n int) {
	numbered(c, polygons, n, 12, func(p *Polygon, c *codec) {
		corners := c.number(1, len(p.Vertices))
		lacks := flags(c, &p.Stippling, when(len(p.FrontUVs) < len(p.Vertices), NoFrontUVs)|
			when(p.Sides == SidesTwoSurfaces && len(p.BackUVs) < len(p.Vertices), NoBackUVs))
		u32(c, &p.Sides)
		u16(c, &p.FrontSurface)
		u16(c, &p.BackSurface)
		c.indices(&p.Vertices, corners)
		c.checkIndices(p.Vertices, len(m.Vertices), "vertex")
		if lacks&NoFrontUVs == 0 {
			c.raw(small(c, &c.bytes, &p.FrontUVs, corners))
		}
		if p.Sides == SidesTwoSurfaces && lacks&NoBackUVs == 0 {
			c.raw(small(c, &c.bytes, &p.BackUVs, corners))
		}
	})
}

func (c *codec) checkIndices(indices []uint16, count int, what string) {
	for _, i := range indices {
		if int(i) >= count {
			c.fail("%s %d is named, of only %d", what, i, count)
			return
		}
	}
}

// numbered moves n items, each stored after its 16-bit id, and leaves each at the index
// that is its id. The game's files have them in order, but those of modding tools need not.
func numbered[T any](c *codec, s *[]T, n, size int, code func(*T, *codec)) {
	var moved map[int]int // position to id, where they differ
	all := sized(c, s, n, size)
	for i := 0; i < len(all) && c.err == nil; i++ {
		if id := c.number(2, i); i > math.MaxUint16 {
			c.fail("%d items are more than 16 bits can number", n)
		} else if id != i {
			if moved == nil {
				moved = map[int]int{}
			}
			moved[i], n = id, max(n, id+1)
		}
		code(&all[i], c)
	}
	if moved == nil || !c.spend(n*int(unsafe.Sizeof(all[0]))) {
		return
	}
	*s = make([]T, n)
	taken := make([]bool, n)
	for i := range all {
		id, ok := moved[i]
		if !ok {
			id = i
		}
		if taken[id] {
			c.fail("two items of a mesh have the id %d", id)
		}
		(*s)[id], taken[id] = all[i], true
	}
}
