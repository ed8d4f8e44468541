package rulebook

import (
	"slices"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Memory is how long ACE counts on a client to keep an object that is not visible.
const Memory = 25 * time.Second

// Room is what visibility needs of one.
type Room struct {
	SeenOutside bool
	Visible     []world.CellID
}

// Rooms finds a room, if it is known.
type Rooms func(world.CellID) (Room, bool)

// RoomsOf reads the rooms of DAT files, and keeps what it has read. It is for one goroutine.
func RoomsOf(set *dat.Set) Rooms {
	const most = 1 << 16
	read := map[world.CellID]*Room{}
	return func(id world.CellID) (Room, bool) {
		room, tried := read[id]
		if !tried {
			if len(read) == most {
				clear(read)
			}
			room = readRoom(set, id)
			read[id] = room
		}
		if room == nil {
			return Room{}, false
		}
		return *room, true
	}
}

func readRoom(set *dat.Set, id world.CellID) *Room {
	cell, err := set.EnvCell(id)
	if err != nil {
		return nil
	}
	room := &Room{SeenOutside: cell.Flags&dat.CellSeenOutside != 0}
	room.Visible = slice.Map(cell.VisibleCells, id.Landblock().Cell)
	return room
}

// Sight says whether ACE counts an object as visible to a player.
type Sight uint8

// The answers.
const (
	Unknown   Sight = iota // it depends on a room that is not known
	Unchanged              // ACE has had no cause to look again
	Unseen
	Seen
)

// Sees says whether a player in one cell has the objects of another. A room sees those on
// its list. The open air, with the rooms that are seen from it, sees all of itself in the
// landblocks round about.
func (rooms Rooms) Sees(viewer, object world.CellID) Sight {
	switch {
	case viewer == object:
		return Seen
	case viewer.Landblock().Distance(object.Landblock()) > 1:
		return Unseen
	}
	if viewer.Indoors() {
		if room, _ := rooms(viewer); slices.Contains(room.Visible, object) {
			return Seen
		}
	}
	from, to := rooms.open(viewer), rooms.open(object)
	switch {
	case from == Unseen:
		return Unseen
	case from == Seen:
		return to
	case viewer.Landblock() != object.Landblock() && to == Unseen:
		return Unseen
	}
	return Unknown
}

// open says whether a cell is seen from the open air.
func (rooms Rooms) open(cell world.CellID) Sight {
	if !cell.Indoors() {
		return Seen
	}
	switch room, known := rooms(cell); {
	case !known:
		return Unknown
	case room.SeenOutside:
		return Seen
	}
	return Unseen
}

// InFirstSight reports whether ACE would send a player an object that it does not have.
func (rooms Rooms) InFirstSight(viewer, object world.Position) bool {
	const reach = 112.5 // metres, in plan
	return viewer.OffsetTo(object).Flat().LenSq() <= reach*reach && rooms.Sees(viewer.Cell, object.Cell) == Seen
}

// Watch is the cells that a player and an object were in when ACE last looked from one to
// the other, which it does only when either enters a cell. The zero value is for an object
// that has just been sent. It is plain data.
type Watch struct{ Viewer, Object world.CellID }

// Look says what ACE makes of the two being where they now are.
func (w *Watch) Look(rooms Rooms, viewer, object world.CellID) Sight {
	if *w == (Watch{viewer, object}) {
		return Unchanged
	}
	sight := rooms.Sees(viewer, object)
	switch {
	case sight != Unseen:
	case *w == Watch{}:
		// A new object goes to whoever it can see, and rooms' lists need not agree.
		sight = rooms.Sees(object, viewer)
	case w.Viewer == viewer && viewer.Indoors() && viewer.Landblock().Distance(object.Landblock()) <= 1:
		// A player in a room that is seen from outside does not lose what moves into a cellar.
		sight = rooms.open(viewer)
	}
	if sight != Unknown {
		*w = Watch{viewer, object}
	}
	return sight
}
