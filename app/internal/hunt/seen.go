package hunt

import (
	"math/bits"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// rooms has a word for each room of a landblock: a bit for having been entered, and one for each
// doorway that it was left by. It is replaced and never changed, so plans can share it.
type rooms []uint32

const (
	mostDoorways = 31
	entered      = 1 << mostDoorways
)

func (r rooms) of(cell world.CellID) uint32 {
	if i := cell.RoomIndex(); i >= 0 && i < len(r) {
		return r[i]
	}
	return 0
}

func (r rooms) entered() (n int) {
	for _, room := range r {
		n += int(room >> mostDoorways)
	}
	return n
}

// thing is anything but a place that a run may see. There is a fixed number of them.
type thing struct {
	kind       thingKind
	name, with string
}

type thingKind uint8

const (
	aState   thingKind = iota // a field and its value
	aPair                     // of states that were seen together, or one after the other
	aMessage                  // its name
	aWord                     // that passed
)

// sights is what one run saw.
type sights struct {
	rooms  map[world.CellID]visit
	things map[thing]bool

	last     *frame.Snapshot
	messages int // the number of the last that was looked at
}

type visit struct {
	bits     uint32 // as in rooms
	doorways int
}

func newSights(now *frame.Snapshot) *sights {
	return &sights{rooms: map[world.CellID]visit{}, things: map[thing]bool{}, last: now}
}

func (s *sights) see(now *frame.Snapshot) {
	before := s.last
	s.last = now
	if now.Player.Cell != before.Player.Cell || now.Teleport.InTransit != before.Teleport.InTransit {
		s.seeRoom(before, now)
	}
	if is := statesOf(now); is != statesOf(before) || now.Teleport.Count != before.Teleport.Count {
		s.seeStates(before, now, is)
	}
	for _, m := range slices.Backward(now.Server.Messages) {
		if m.Number <= s.messages {
			break
		}
		s.things[thing{kind: aMessage, name: msg.Name(m.Dir, m.Data)}] = true
	}
	if n := len(now.Server.Messages); n > 0 {
		s.messages = now.Server.Messages[n-1].Number
	}
}

func (s *sights) seeRoom(before, now *frame.Snapshot) {
	if now.Teleport.InTransit {
		return
	}
	if room := now.View.Resident.Room(now.Player.Cell); room != nil {
		s.mark(room, entered)
	}
	left := now.View.Resident.Room(before.Player.Cell)
	if left == nil || before.Teleport.InTransit {
		return
	}
	for i, p := range left.Portals[:min(len(left.Portals), mostDoorways)] {
		if p.To == now.Player.Cell || p.Exit() && now.Player.Cell.Outdoors() {
			s.mark(left, entered|1<<i)
		}
	}
}

func (s *sights) mark(room *land.Room, bits uint32) {
	s.rooms[room.ID] = visit{s.rooms[room.ID].bits | bits, min(len(room.Portals), mostDoorways)}
}

// stateFields are those of arrival and cover, in the order of statesOf.
var stateFields = [...]string{"teleport.phase", "teleport.cover", "teleport.outcome", "teleport.awaiting", "login.stage"}

func statesOf(s *frame.Snapshot) [len(stateFields)]string {
	t := &s.Teleport
	return [...]string{string(t.Phase), string(t.Cover), string(t.Outcome), t.Awaiting, string(s.Login.Stage)}
}

func (s *sights) seeStates(before, now *frame.Snapshot, states [len(stateFields)]string) {
	for i, value := range states {
		s.things[thing{aState, stateFields[i], value}] = true
	}
	together := strings.Join(states[:], " ")
	s.things[thing{aPair, together, string(now.Settings.Cover)}] = true
	if now.Teleport.Count != before.Teleport.Count { // what a teleport broke in on
		was := statesOf(before)
		s.things[thing{aPair, strings.Join(was[:], " "), before.Player.Goal + string(before.Combat.Mode)}] = true
	}
}

// seen is what all the runs so far saw.
type seen struct {
	blocks          map[world.LandblockID]rooms
	things          map[thing]bool
	listed          map[world.LandblockID]bool // those whose rooms are counted
	rooms, doorways Share
}

func newSeen(g *ground) seen {
	s := seen{blocks: map[world.LandblockID]rooms{}, things: map[thing]bool{}, listed: map[world.LandblockID]bool{}}
	for _, of := range g.blocks {
		s.rooms.Of += of.count
		s.listed[of.block] = true
	}
	return s
}

// add returns how much of it is new.
func (s *seen) add(run *sights) (fresh int) {
	copied := map[world.LandblockID]bool{}
	for cell, v := range run.rooms {
		id, i := cell.Landblock(), cell.RoomIndex()
		news := v.bits &^ s.blocks[id].of(cell)
		if news == 0 || !s.listed[id] {
			continue
		}
		if old := s.blocks[id]; !copied[id] || i >= len(old) {
			s.blocks[id], copied[id] = make(rooms, max(len(old), i+1)), true
			copy(s.blocks[id], old)
		}
		s.blocks[id][i] |= news
		if news&entered != 0 {
			s.rooms.Reached++
			s.doorways.Of += v.doorways
		}
		s.doorways.Reached += bits.OnesCount32(news &^ entered)
		fresh++
	}
	before := len(s.things)
	for t := range run.things {
		s.things[t] = true
	}
	return fresh + len(s.things) - before
}

// Coverage is what a hunt reached, and what it never did.
type Coverage struct {
	Landblocks Share `json:"landblocks"` // with rooms
	States     Tally `json:"states"`     // of arrival, cover and login
	Messages   Tally `json:"messages"`
	Words      Tally `json:"words"` // that passed
	// MissedRooms is the first of the rooms that were never entered.
	MissedRooms []world.CellID `json:"missed_rooms"`
}

// Tally is a Share, and the names of the rest.
type Tally struct {
	Share
	Missed []string `json:"missed"`
}

func (t *Tally) count(name string, reached bool) {
	if t.Of++; reached {
		t.Reached++
	} else {
		t.Missed = append(t.Missed, name)
	}
}

func (s *seen) coverage(g *ground) Coverage {
	const mostMissed = 1000
	none := Tally{Missed: []string{}}
	c := Coverage{Landblocks: Share{len(s.blocks), len(g.blocks)}, States: none, Messages: none, Words: none, MissedRooms: []world.CellID{}}
	for _, of := range g.blocks {
		for i := 0; i < of.count && len(c.MissedRooms) < mostMissed; i++ {
			if cell := of.block.Room(i); s.blocks[of.block].of(cell) == 0 {
				c.MissedRooms = append(c.MissedRooms, cell)
			}
		}
	}
	for _, field := range stateFields {
		for _, value := range schema.Find(field).Values {
			if value != "" {
				c.States.count(field+" "+value, s.things[thing{aState, field, value}])
			}
		}
	}
	kinds := slice.Map(msg.Kinds(), msg.Kind.Name)
	slices.Sort(kinds)
	for _, name := range slices.Compact(kinds) {
		c.Messages.count(name, s.things[thing{kind: aMessage, name: name}])
	}
	for _, word := range g.words {
		c.Words.count(word.Name, s.things[thing{kind: aWord, name: word.Name}])
	}
	return c
}
