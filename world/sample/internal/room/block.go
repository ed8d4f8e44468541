package room

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/store"
)

// Block is a landblock's rooms, buildings and static objects while they are being placed.
type Block struct {
	ID    world.LandblockID
	Info  *dat.LandBlockInfo
	Rooms []*Room
	store *store.Store
}

// Room is a Structure placed in a Block.
type Room struct {
	*dat.EnvCell
	Structure *Structure
	Frame     geom.Frame
}

// NewBlock starts an empty landblock.
func NewBlock(s *store.Store, id world.LandblockID) *Block {
	b := &Block{ID: id, Info: &dat.LandBlockInfo{ID: dat.LandBlockInfoID(id)}, store: s}
	s.Add(b.Info)
	return b
}

// AddRoom places a structure as the block's next room. Each of its portals is an
// exit until Connect says otherwise.
func (b *Block) AddRoom(s *Structure, frame geom.Frame) *Room {
	r := &Room{Structure: s, Frame: frame, EnvCell: &dat.EnvCell{
		ID: b.ID.Room(len(b.Rooms)), Surfaces: slices.Clone(s.surfaces),
		Environment: s.environment, Structure: s.key, Frame: frame.Stored(),
	}}
	for _, polygon := range s.polygons {
		r.Portals = append(r.Portals, dat.CellPortal{
			Flags: dat.PortalExactMatch | dat.PortalFacesOwner | dat.PortalExit, Polygon: polygon,
			OtherCell: dat.Outside, OtherPortal: dat.Outside,
		})
	}
	b.Rooms = append(b.Rooms, r)
	b.Info.NumCells++
	b.store.Add(r.EnvCell)
	return r
}

// Connect pairs a portal of one room with a portal of another.
func Connect(a *Room, aPortal int, b *Room, bPortal int) {
	lead := func(p *dat.CellPortal, to *Room, back int) {
		p.Flags &^= dat.PortalExit
		p.OtherCell, p.OtherPortal = to.ID.Number(), uint16(back)
	}
	lead(&a.Portals[aPortal], b, bPortal)
	lead(&b.Portals[bPortal], a, aPortal)
}

// Furnish puts a model in the room, at a frame in the room's own space.
func (r *Room) Furnish(model dat.ID, at geom.Frame) {
	r.Objects = append(r.Objects, dat.StaticObject{Model: model, Frame: r.Frame.Compose(at).Stored()})
}

// Place puts a model outdoors.
func (b *Block) Place(model dat.ID, at geom.Frame) {
	b.Info.Objects = append(b.Info.Objects, dat.StaticObject{Model: model, Frame: at.Stored()})
}

// Location names the cell in which something stands at a frame of the landblock.
func (b *Block) Location(at geom.Frame) world.Location {
	loc := world.Location{Position: world.Position{Frame: at.Stored()}, HasHeight: true}
	aboveFloor := at.Origin.Add(geom.Up.Mul(0.1))
	for _, r := range b.Rooms {
		if r.Structure.Hull.Holds(r.Frame.ToLocal(aboveFloor)) {
			loc.Cell = r.ID
			return loc
		}
	}
	loc.Cell, _ = b.ID.OutdoorCellAt(loc.Origin)
	return loc
}
