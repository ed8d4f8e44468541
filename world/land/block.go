// Package land owns the built world: landblocks with their terrain, scenery, buildings
// and rooms, and the models and motions that they and the server's objects use.
//
// A Library builds these from DAT records, on any goroutine. What it returns is never
// changed again, by it or by anyone else, and depends on the DAT files alone.
// Positions are in the space of their landblock unless a comment says otherwise.
package land

import (
	"portalscope/world"
	"portalscope/world/enum"
)

// Detail says how much of a landblock is built. More is greater.
type Detail uint8

// The levels of detail.
const (
	Far  Detail = 1 + iota // terrain only
	Near                   // everything
)

var detailNames = []string{"none", "far", "near"}

func (d Detail) String() string { return enum.Name(d, detailNames...) }

// MarshalText writes the detail as a word.
func (d Detail) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (d *Detail) UnmarshalText(text []byte) error { return enum.Parse(d, text, detailNames...) }

// Block is a built landblock.
type Block struct {
	ID      world.LandblockID
	Detail  Detail
	Terrain *Terrain // nil when missing or unreadable
	Dungeon bool     // flat, with rooms and no buildings; known at Far too

	Rooms        []Room // by room index, loaded or not
	Buildings    []Building
	Statics      []Static // placed outdoors by hand; a room has its own
	Scenery      []Static // generated, in order of terrain corner and then of scene
	Restrictions map[world.CellID]world.ObjectID

	Faults []Fault // one for each record that could not be used, in the order met
	Memo   Memo
}

// Empty reports whether there is nothing here: the files have no such landblock, or none of it is readable.
func (b *Block) Empty() bool { return b.Terrain == nil && len(b.Rooms) == 0 && !b.Dungeon }

// Room returns a loaded room of this landblock, or nil.
func (b *Block) Room(cell world.CellID) *Room {
	if b == nil || cell.Landblock() != b.ID {
		return nil
	}
	if i := cell.RoomIndex(); i >= 0 && i < len(b.Rooms) && b.Rooms[i].State == RoomLoaded {
		return &b.Rooms[i]
	}
	return nil
}

// Static is a model that never moves.
type Static struct {
	Model  *Model
	Cell   world.CellID // the room that lists it, or the land cell under its origin
	Frame  world.Frame
	Scale  float32
	Sphere world.Sphere // holds all of it at rest
}

func place(m *Model, cell world.CellID, frame world.Frame, scale float32) Static {
	sphere := world.Sphere{Center: frame.ToOuter(m.Sphere.Center.Scale(scale)), Radius: m.Sphere.Radius * scale}
	return Static{Model: m, Cell: cell, Frame: frame, Scale: scale, Sphere: sphere}
}
