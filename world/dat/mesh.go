package dat

import "portalscope/world"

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
	for i := range e.Structures {
		if e.Structures[i].Key == uint32(key) {
			return &e.Structures[i]
		}
	}
	return nil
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
