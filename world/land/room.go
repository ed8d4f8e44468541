package land

import (
	"errors"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/enum"
)

// Room is an indoor cell. Unless its State is RoomLoaded, it has only an ID.
//
// Its parts stand or fall separately: every loaded room has a visibility node and a
// collision record, whether or not it has a mesh, a physics tree or a containment tree.
type Room struct {
	ID          world.CellID
	State       RoomState
	HasMesh     bool // whether it has anything to draw
	SeenOutside bool
	Opaque      bool // it is seen from outside, and nothing shows through its walls

	Structure *Structure // shared with every room of the same shape
	Frame     world.Frame
	Bounds    world.Box
	Surfaces  []dat.ID // by the structure's polygons' surface index

	Portals     []Portal
	Visible     []world.CellID // the rooms that can be seen from it, in file order
	Statics     []Static
	Restriction world.ObjectID
}

// RoomState says whether a room was built, or why not.
type RoomState uint8

// The states of a room.
const (
	RoomMissing    RoomState = iota // its record or its structure is not in the files
	RoomUnreadable                  // its record or its structure is damaged
	RoomLoaded
)

var roomStateNames = []string{"missing", "unreadable", "loaded"}

func (s RoomState) String() string { return enum.Name(s, roomStateNames...) }

// MarshalText writes the state as a word.
func (s RoomState) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *RoomState) UnmarshalText(text []byte) error { return enum.Parse(s, text, roomStateNames...) }

// Containment says how a room answers "is this point inside?".
type Containment uint8

// The containment states. Only the first makes a room unavailable.
const (
	NotLoaded Containment = iota
	NoRoot                // loaded with no containment tree: it holds every point, and can swallow its neighbours
	HasRoot
)

var containmentNames = []string{"not loaded", "no root", "root"}

func (c Containment) String() string { return enum.Name(c, containmentNames...) }

// MarshalText writes the state in words.
func (c Containment) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (c *Containment) UnmarshalText(text []byte) error {
	return enum.Parse(c, text, containmentNames...)
}

// HasVisibility reports whether the portal flood can enter the room, which may be nil.
func (r *Room) HasVisibility() bool { return r != nil && r.State == RoomLoaded }

// HasCollision reports whether bodies can be in the room, which may be nil.
func (r *Room) HasCollision() bool { return r != nil && r.Structure != nil }

// Containment is the containment state of the room, which may be nil.
func (r *Room) Containment() Containment {
	switch {
	case !r.HasCollision():
		return NotLoaded
	case len(r.Structure.Record.CellBSP) == 0:
		return NoRoot
	}
	return HasRoot
}

// Contains reports whether a point is inside the room. A room that is not loaded holds none.
func (r *Room) Contains(p world.Vec3) bool {
	if !r.HasCollision() {
		return false
	}
	const slack = 0.0002
	p = r.Frame.ToLocal(p)
	tree := r.Structure.Record.CellBSP
	for i := 0; i < len(tree); i = int(tree[i].Pos) {
		if tree[i].Tag != dat.TagLeaf && tree[i].Plane.Distance(p) < -slack {
			return false
		}
		if int(tree[i].Pos) <= i {
			break
		}
	}
	return true
}

// Portal is an opening from a room. Its plane faces into that room.
type Portal struct {
	Face
	To      world.CellID // 0 for the outdoors
	Back    int          // the index of the matching portal in To, unchecked; -1 for none
	Exact   bool         // To has the same polygon
	Polygon uint16       // the structure's drawing polygon
	Flags   dat.PortalFlags
}

// Exit reports whether the portal leads outdoors.
func (p *Portal) Exit() bool { return p.To == 0 }

// Structure is the shape of a room, in its own space.
type Structure struct {
	Environment dat.ID
	Record      *dat.Structure
	Bounds      world.Box
	Memo        Memo

	drawn []int16 // the surface indices of the polygons that are drawn
}

// environment is the structures of one Environment record, by key.
type environment map[uint32]*Structure

func newEnvironment(record *dat.Environment) environment {
	env := make(environment, len(record.Structures))
	for i := range slices.Backward(record.Structures) { // the first of equal keys wins
		shape := &record.Structures[i]
		s := &Structure{Environment: record.ID, Record: shape, Bounds: growToVertices(world.EmptyBox(), &shape.Mesh)}
		if s.Bounds.Empty() {
			s.Bounds = world.Box{}
		}
		for k := range shape.Polygons {
			s.noteDrawn(&shape.Polygons[k])
		}
		env[shape.Key] = s
	}
	return env
}

func (s *Structure) noteDrawn(p *dat.Polygon) {
	note := func(surface int16, drawn bool) {
		if drawn && len(p.Vertices) >= 3 && surface >= 0 && !slices.Contains(s.drawn, surface) {
			s.drawn = append(s.drawn, surface)
		}
	}
	note(p.FrontSurface, p.Stippling&dat.NoFrontUVs == 0)
	note(p.BackSurface, p.Sides == dat.SidesTwoSurfaces && p.Stippling&dat.NoBackUVs == 0)
}

// buildRoom takes a room's record, or the error of reading it.
func (b *builder) buildRoom(id world.CellID, record *dat.EnvCell, err error) Room {
	if !b.afford(0) {
		return Room{ID: id, State: RoomUnreadable}
	}
	if !b.faults.ok(kindEnvCell, dat.ID(id), err) {
		return absentRoom(id, err)
	}
	env, err := b.environment(record.Environment)
	if err != nil {
		return absentRoom(id, err)
	}
	structure := env[uint32(record.Structure)]
	frame, sound := soundFrame(record.Frame)
	switch {
	case structure == nil:
		b.faults.damaged(kindEnvCell, dat.ID(id), "Environment %v has no structure %d", record.Environment, record.Structure)
		return Room{ID: id, State: RoomUnreadable}
	case !sound:
		b.faults.damaged(kindEnvCell, dat.ID(id), "its position is not a finite number")
		return Room{ID: id, State: RoomUnreadable}
	}
	room := Room{
		ID: id, State: RoomLoaded, SeenOutside: record.Flags&dat.CellSeenOutside != 0,
		Structure: structure, Frame: frame, Bounds: growBy(world.EmptyBox(), structure.Bounds, frame.ToOuter),
		Surfaces: record.Surfaces, Visible: b.cells(record.VisibleCells), Restriction: record.Restriction,
	}
	b.afford(cellCost * (len(room.Visible) + len(room.Surfaces)))
	room.HasMesh = b.hasMesh(&room)
	room.Opaque = room.SeenOutside && b.opaque(&room, record.Portals)
	room.Portals = b.roomPortals(&room, record.Portals)
	for i, object := range record.Objects {
		if frame, sound := soundFrame(object.Frame); !sound {
			b.faults.damaged(kindEnvCell, dat.ID(id), "the position of object %d is not a finite number", i)
		} else if model := b.model(object.Model); model != nil {
			room.Statics = append(room.Statics, place(model, id, frame, 1))
		}
	}
	return room
}

func absentRoom(id world.CellID, err error) Room {
	if errors.Is(err, dat.ErrNotFound) {
		return Room{ID: id, State: RoomMissing}
	}
	return Room{ID: id, State: RoomUnreadable}
}

// hasMesh looks for a polygon with a texture: the game draws no solid colour in a room.
func (b *builder) hasMesh(room *Room) bool {
	found := false
	for i, id := range room.Surfaces {
		if b.textured(id) && !found {
			found = slices.Contains(room.Structure.drawn, int16(i))
		}
	}
	return found
}

func (b *builder) roomPortals(room *Room, records []dat.CellPortal) []Portal {
	portals := make([]Portal, len(records))
	for i, record := range records {
		p := Portal{Back: -1, Exact: record.Flags&dat.PortalExactMatch != 0, Polygon: record.Polygon, Flags: record.Flags}
		if record.OtherCell != dat.Outside {
			p.To, p.Back = b.block.ID.Cell(record.OtherCell), int(int16(record.OtherPortal))
		}
		p.Face = portalFace(&room.Structure.Record.Mesh, record.Polygon, world.V(1, 1, 1), room.Frame, record.Flags)
		if len(p.Corners) == 0 {
			b.faults.damaged(kindEnvCell, dat.ID(room.ID), "portal %d names polygon %d, which is absent or has no area", i, record.Polygon)
		}
		b.afford(facesCost(p.Face))
		portals[i] = p
	}
	return portals
}

// opaque reports whether each of a room's polygons is a portal, or is drawn with a texture that has no holes.
func (b *builder) opaque(room *Room, portals []dat.CellPortal) bool {
	const seeThrough = dat.SurfaceClipMap | dat.SurfaceTranslucent | dat.SurfaceAlpha | dat.SurfaceInvAlpha | dat.SurfaceAdditive
	sound := int16(-1) // the last surface found so
	for i, p := range room.Structure.Record.Polygons {
		switch {
		case slices.ContainsFunc(portals, func(portal dat.CellPortal) bool { return int(portal.Polygon) == i }):
		case p.Stippling&dat.NoFrontUVs != 0 || p.FrontSurface < 0 || int(p.FrontSurface) >= len(room.Surfaces):
			return false
		case p.FrontSurface != sound:
			surface, err := b.lib.surface(room.Surfaces[p.FrontSurface])
			if err != nil || !surface.Textured() || surface.Flags&seeThrough != 0 || surface.Translucency > 0 {
				return false
			}
			sound = p.FrontSurface
		}
	}
	return true
}
