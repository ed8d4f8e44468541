package dat

import (
	"cmp"

	"portalscope/world"
)

// LandVertices is the number of terrain corners along a landblock's side.
const LandVertices = world.CellsPerSide + 1

// LandBlock is a landblock's terrain. Corner (x, y) is at index x*LandVertices + y.
type LandBlock struct {
	ID      ID
	HasInfo bool // whether there is a LandBlockInfo
	Terrain [LandVertices * LandVertices]Terrain
	Height  [LandVertices * LandVertices]uint8 // indices into Region.Heights
}

// Terrain is the ground at one corner.
type Terrain uint16

// MakeTerrain packs a terrain type (0 to 31), a scenery number (0 to 31) and road bits (0 to 3).
func MakeTerrain(typ, scenery, road int) Terrain {
	return Terrain(road&3 | typ&31<<2 | scenery&31<<11)
}

// Road is not 0 where a road passes.
func (t Terrain) Road() int { return int(t & 3) }

// Type is an index into Region.Terrains.
func (t Terrain) Type() int { return int(t >> 2 & 31) }

// Scenery is an index into the terrain type's SceneTypes.
func (t Terrain) Scenery() int { return int(t >> 11) }

// LandBlockInfo is what stands on a landblock.
type LandBlockInfo struct {
	ID           ID
	NumCells     uint32 // its EnvCells are numbered from 0x100
	Objects      []StaticObject
	Buildings    []Building
	Restrictions []Restriction
	buckets      uint16 // of the restriction table as it was read; 0 when it had none
}

// StaticObject places a GfxObj or a Setup, always in the landblock's space.
type StaticObject struct {
	Model ID
	Frame world.Frame
}

// Building is the shell of a house, with the openings that lead to its rooms.
type Building struct {
	Model     ID
	Frame     world.Frame
	NumLeaves uint32
	Portals   []BuildingPortal // numbered by PortalRef.Portal in the model's drawing BSP
}

// BuildingPortal is a way into a building. Cells are numbers within the landblock.
type BuildingPortal struct {
	Flags        PortalFlags
	OtherCell    uint16
	OtherPortal  uint16
	VisibleCells []uint16
}

// Restriction ties a cell to the server object, a house, that decides who may enter.
type Restriction struct {
	Cell   world.CellID
	Object world.ObjectID
}

// EnvCell is a room: one structure of an Environment, placed and textured.
type EnvCell struct {
	ID           world.CellID
	Flags        EnvCellFlags
	Surfaces     []ID // by the structure's polygons' surface index
	Environment  ID
	Structure    uint16 // the Key of one of the Environment's structures
	Frame        world.Frame
	Portals      []CellPortal
	VisibleCells []uint16 // numbers within the landblock
	Objects      []StaticObject
	Restriction  world.ObjectID
}

// EnvCellFlags describe a room.
type EnvCellFlags uint32

// The flags of an EnvCell.
const (
	CellSeenOutside    EnvCellFlags = 0x1
	CellHasObjects     EnvCellFlags = 0x2
	CellHasRestriction EnvCellFlags = 0x8
)

// CellPortal is an opening from a room.
type CellPortal struct {
	Flags       PortalFlags
	Polygon     uint16 // a drawing polygon of the room's structure
	OtherCell   uint16 // a number within the landblock, or Outside
	OtherPortal uint16 // index into the other room's Portals
}

// Outside is the OtherCell of an exit.
const Outside = 0xFFFF

// PortalFlags describe an opening.
type PortalFlags uint16

// The flags of a portal.
const (
	PortalExactMatch PortalFlags = 0x1 // both rooms have the same polygon here
	PortalFacesOwner PortalFlags = 0x2 // the polygon's front is toward the room that lists it
	PortalExit       PortalFlags = 0x4
)

// Scene is a set of trees, rocks and the like to scatter around a terrain corner.
type Scene struct {
	ID      ID
	Objects []SceneObject
}

// SceneObject says how often, and how, one model is scattered.
type SceneObject struct {
	Model                ID
	Frame                world.Frame
	Frequency            float32
	DisplaceX, DisplaceY float32
	MinScale, MaxScale   float32
	MaxRotation          float32 // degrees
	MinSlope, MaxSlope   float32 // bounds on the Z of the ground's normal
	Align                uint32  // not 0: turned to face down the slope
	Orient               uint32
	Weenie               uint32 // not 0: the server places it, and the client does not
}

func (b *LandBlock) code(c *codec) {
	ownID(c, &b.ID)
	c.bool(4, &b.HasInfo)
	bulk(c, b.Terrain[:], 2)
	c.raw(b.Height[:])
	c.align()
}

func (b *LandBlockInfo) code(c *codec) {
	ownID(c, &b.ID)
	if u32(c, &b.NumCells); b.NumCells > world.MaxRooms {
		c.fail("%d rooms are more than a landblock can number", b.NumCells)
	}
	declared(c, &b.Objects)
	buildings := c.number(2, len(b.Buildings))
	restricted := c.number(2, when(len(b.Restrictions) > 0 || b.buckets != 0, 1))&1 != 0
	items(c, &b.Buildings, buildings, 40, (*Building).code)
	if !restricted {
		return
	}
	const usualBuckets = 8
	n := c.number(2, len(b.Restrictions))
	if buckets := c.number(2, int(cmp.Or(b.buckets, usualBuckets))); !c.writing {
		b.buckets = uint16(buckets)
	}
	bulk(c, sized(c, &b.Restrictions, n, 8), 4)
}

func (b *Building) code(c *codec) {
	u32(c, &b.Model)
	c.frame(&b.Frame)
	u32(c, &b.NumLeaves)
	list(c, 4, &b.Portals, 8, func(p *BuildingPortal, c *codec) {
		u16(c, &p.Flags)
		u16(c, &p.OtherCell)
		u16(c, &p.OtherPortal)
		c.indices(&p.VisibleCells, c.number(2, len(p.VisibleCells)))
		c.align()
	})
}

func (e *EnvCell) code(c *codec) {
	ownID(c, &e.ID)
	has := flags(c, &e.Flags, when(len(e.Objects) > 0, CellHasObjects)|when(e.Restriction != 0, CellHasRestriction))
	c.number(4, int(e.ID)) // the id again
	surfaces := c.number(1, len(e.Surfaces))
	portals := c.number(1, len(e.Portals))
	visible := c.number(2, len(e.VisibleCells))
	items(c, &e.Surfaces, surfaces, 2, func(id *ID, c *codec) { c.shortID(firstSurface, id) })
	c.shortID(firstEnvironment, &e.Environment)
	u16(c, &e.Structure)
	if c.frame(&e.Frame); !e.Frame.Origin.Finite() || !e.Frame.Rot.Finite() {
		c.fail("the room's frame has a part that is not a finite number")
	}
	bulk(c, sized(c, &e.Portals, portals, 8), 2)
	c.indices(&e.VisibleCells, visible)
	if has&CellHasObjects != 0 {
		declared(c, &e.Objects)
	}
	if has&CellHasRestriction != 0 {
		u32(c, &e.Restriction)
	}
}
