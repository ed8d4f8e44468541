package land

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

func TestHall(t *testing.T) {
	b := build(t, sample(t, Options{}), hall)
	if !b.Dungeon || len(b.Rooms) != 71 || len(b.Faults) != 0 {
		t.Fatalf("dungeon %v, %d rooms, faults %v", b.Dungeon, len(b.Rooms), b.Faults)
	}
	structures := map[*Structure]bool{}
	for i := range b.Rooms {
		room := &b.Rooms[i]
		structures[room.Structure] = true
		if !room.HasVisibility() || !room.HasCollision() || room.Containment() != HasRoot || room.HasMesh == (room.ID == undrawnRoom) {
			t.Errorf("room %v: %v, containment %v, mesh %v", room.ID, room.State, room.Containment(), room.HasMesh)
		}
		for k, p := range room.Portals {
			front, behind := p.Center().Add(p.Plane.N.Scale(0.05)), p.Center().Sub(p.Plane.N.Scale(0.05))
			if !room.Contains(front) || room.Contains(behind) || !b.Room(p.To).Contains(behind) || b.Room(p.To).Portals[p.Back].To != room.ID {
				t.Errorf("portal %d of %v does not face its room from %v: %+v", k, room.ID, p.To, p)
			}
		}
	}
	if len(structures) > len(b.Rooms)/2 {
		t.Errorf("%d rooms have %d structures, so they are not shared", len(b.Rooms), len(structures))
	}
	if s := b.Room(arrival).Statics; len(s) != 4 || s[0].Model.ID != chandelier || s[0].Frame.Origin != world.V(30, -60, 7.6) || len(s[0].Model.Lights) != 1 {
		t.Errorf("the arrival room has %+v, want four things, the first a lit chandelier", s)
	}
}

func TestBuildingOpeningsMeetTheirRooms(t *testing.T) {
	b := build(t, sample(t, Options{}), town)
	if b.Dungeon || len(b.Buildings) != 12 || len(b.Statics) == 0 || len(b.Faults) != 0 {
		t.Fatalf("dungeon %v, %d buildings, %d statics, faults %v", b.Dungeon, len(b.Buildings), len(b.Statics), b.Faults)
	}
	house := b.Buildings[0]
	if house.Cell != 0xA9B40012 || len(house.Portals) != 8 {
		t.Fatalf("the tavern is %+v", house)
	}
	for i, p := range house.Portals {
		room := b.Room(p.To)
		exit := room.Portals[p.Back]
		if len(p.Faces) != 1 || len(p.Visible) != 15 || !room.SeenOutside || !exit.Exit() ||
			p.Faces[0].Center().Sub(exit.Center()).Len() > 1e-3 || !within(p.Faces[0].Plane.N.Dot(exit.Plane.N), -1, 1e-4) {
			t.Errorf("opening %d is %+v, and the exit behind it %+v", i, p, exit)
		}
	}
}

func TestFarHasOnlyTerrainAndTheDungeonFlag(t *testing.T) {
	l := sample(t, Options{})
	for _, id := range []world.LandblockID{town, woods, hall} {
		b := must(l.Build(t.Context(), id, Far))(t)
		if b.Terrain == nil || b.Dungeon != (id == hall) || len(b.Rooms)+len(b.Buildings)+len(b.Statics)+len(b.Scenery) > 0 {
			t.Errorf("%v at far detail is %+v", id, b)
		}
	}
}

func TestLandblockThatDoesNotExistIsEmpty(t *testing.T) {
	l := sample(t, Options{})
	for _, id := range []world.LandblockID{0x0000, 0x5050, 0xFFFF} {
		if b := build(t, l, id); !b.Empty() || b.ID != id || len(b.Faults) > 0 {
			t.Errorf("%v is %+v", id, b)
		}
	}
}

func TestLostRecordIsOneFaultAndCostsOnlyItself(t *testing.T) {
	l := sample(t, Options{})
	room := build(t, l, hall).Room(arrival)
	part := must(l.Model(chandelier))(t).Parts[0].Mesh.ID
	loaded := func(b *Block) (n int) {
		for i := range b.Rooms {
			if b.Rooms[i].State == RoomLoaded {
				n++
			}
		}
		return n
	}
	taproom := &build(t, l, town).Rooms[0]
	roomLost := func(b *Block, id world.CellID) bool {
		state := b.Rooms[id.RoomIndex()].State
		return b.Room(id) == nil && (state == RoomMissing) == b.Faults[0].Missing
	}
	for _, tc := range []struct {
		block  world.LandblockID
		record dat.ID
		holds  func(*Block) bool
	}{
		{hall, dat.ID(arrival), func(b *Block) bool { return roomLost(b, arrival) && loaded(b) == 70 }},
		{town, taproom.Structure.Environment, func(b *Block) bool { return roomLost(b, taproom.ID) && loaded(b) > 0 }},
		{hall, room.Surfaces[0], func(b *Block) bool { return loaded(b) == 71 && b.Room(arrival).HasMesh }},
		{hall, chandelier, func(b *Block) bool { return len(b.Room(arrival).Statics) == 3 }},
		{hall, part, func(b *Block) bool { return b.Room(arrival).Statics[0].Model.Parts[0].Mesh == nil }},
		{hall, dat.LandBlockID(hall), func(b *Block) bool { return b.Terrain == nil && b.Dungeon && loaded(b) == 71 }},
		{town, dat.LandBlockInfoID(town), func(b *Block) bool { return b.Terrain != nil && len(b.Rooms) == 0 }},
		{town, tavern, func(b *Block) bool { return b.Buildings[0].Model == nil && loaded(b) == 123 }},
		{town, must(l.Mesh(flowers))(t).Record.Degrade, func(b *Block) bool { return len(b.Statics) == len(build(t, l, town).Statics) }},
	} {
		for _, s := range []Sabotage{{Hide: []dat.ID{tc.record}}, {Corrupt: []dat.ID{tc.record}}} {
			b := must(l.BuildWith(t.Context(), tc.block, Near, s))(t)
			if len(b.Faults) != 1 || b.Faults[0].Record != tc.record || b.Faults[0].Missing != (s.Hide != nil) || !tc.holds(b) {
				t.Errorf("%+v: faults %v, %d rooms loaded", s, b.Faults, loaded(b))
			}
			if faults := build(t, l, tc.block).Faults; len(faults) > 0 {
				t.Errorf("%+v reached the next build: %v", s, faults)
			}
		}
	}
}

func TestARoomsPartsAreSeparate(t *testing.T) {
	l := sample(t, Options{})
	s := Sabotage{StripContainment: []world.CellID{arrival, 0x01250999}, StripMesh: []world.CellID{arrival + 1}, Hide: []dat.ID{dat.ID(arrival + 2)}}
	r := Resident{}.With(must(l.BuildWith(t.Context(), hall, Near, s))(t))
	elsewhere := world.V(500, 500, 500)
	if room := r.Room(arrival); room.Containment() != NoRoot || !room.Contains(elsewhere) || !room.HasMesh || !room.HasCollision() || !room.HasVisibility() {
		t.Errorf("the room with no containment root is %+v", room)
	}
	if room := r.Room(arrival + 1); room.Containment() != HasRoot || room.Contains(elsewhere) || room.HasMesh || !room.HasCollision() || !room.HasVisibility() {
		t.Errorf("the room with no mesh is %+v", room)
	}
	if room := r.Room(arrival + 2); room.Containment() != NotLoaded || room.Contains(elsewhere) || room.HasCollision() || room.HasVisibility() {
		t.Errorf("the hidden room is %+v", room)
	}
	must(l.BuildWith(t.Context(), hall, Near, Sabotage{StripContainment: s.StripContainment}))(t)
	if got := build(t, l, hall).Room(arrival).Containment(); got != HasRoot {
		t.Errorf("stripping reached the shared structure: %v", got)
	}
}

// edited changes records after they are read, into ones that decode but make no sense.
type edited struct {
	source
	cell func(*dat.EnvCell)
	info func(*dat.LandBlockInfo)
}

func (e edited) EnvCell(id world.CellID) (*dat.EnvCell, error) {
	record, err := e.source.EnvCell(id)
	if e.cell != nil && id == arrival {
		e.cell(record)
	}
	return record, err
}

func (e edited) LandBlockInfo(id world.LandblockID) (*dat.LandBlockInfo, error) {
	record, err := e.source.LandBlockInfo(id)
	if e.info != nil {
		e.info(record)
	}
	return record, err
}

func TestSenselessRecordsAreNamed(t *testing.T) {
	l := sample(t, Options{})
	files, nan := l.source, float32(math.NaN())
	for want, edit := range map[string]edited{
		"has no structure 999":       {cell: func(c *dat.EnvCell) { c.Structure = 999 }},
		"its position is not":        {cell: func(c *dat.EnvCell) { c.Frame.Origin.X = nan }},
		"position of object 0":       {cell: func(c *dat.EnvCell) { c.Objects[0].Frame.Rot.W = nan }},
		"portal 1 names polygon 900": {cell: func(c *dat.EnvCell) { c.Portals[1].Polygon = 900 }},
		"not the id of a Setup":      {cell: func(c *dat.EnvCell) { c.Objects[0].Model = 0x06000403 }},
		"claims 4000000000 rooms":    {info: func(i *dat.LandBlockInfo) { i.NumCells = 4e9 }},
		"0x01250147 is missing":      {info: func(i *dat.LandBlockInfo) { i.NumCells++ }},
	} {
		edit.source = files
		l.source = edit
		if faults := build(t, l, hall).Faults; len(faults) != 1 || !strings.Contains(faults[0].String(), want) {
			t.Errorf("faults are %v, want one with %q", faults, want)
		}
	}
}

func TestALandblockHasABudget(t *testing.T) {
	l := sample(t, Options{})
	l.source = edited{source: l.source, cell: func(c *dat.EnvCell) {
		c.Objects[0].Model = human
		c.Objects = slices.Repeat(c.Objects[:1], 100_000)
	}}
	b := build(t, l, hall)
	if n := len(b.Room(arrival).Statics); n < 1000 || n > 50_000 || len(b.Faults) != 1 || !strings.Contains(b.Faults[0].Cause, "the rest is left out") {
		t.Errorf("%d statics, and the faults %v", n, b.Faults)
	}
}

func TestBuildStopsWhenCancelled(t *testing.T) {
	l := sample(t, Options{Prepare: func(*Block) { t.Error("a cancelled build was prepared") }})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	counter := &countingCells{source: edited{source: l.source, cell: func(*dat.EnvCell) { cancel() }}}
	l.source = counter
	if b, err := l.Build(ctx, hall, Near); b != nil || !errors.Is(err, context.Canceled) || counter.reads != arrival.RoomIndex()+1 {
		t.Errorf("got %v and error %v after reading %d rooms", b, err, counter.reads)
	}
}

type countingCells struct {
	source
	reads int
}

func (c *countingCells) EnvCell(id world.CellID) (*dat.EnvCell, error) {
	c.reads++
	return c.source.EnvCell(id)
}

func TestResidentIsAValue(t *testing.T) {
	a, b, c, newB := &Block{ID: 0}, &Block{ID: 0x0125}, &Block{ID: 0xA9B4}, &Block{ID: 0x0125}
	first := Resident{}.With(c, a, b)
	second := first.With(newB).Without(c.ID, 0x7777)
	if !slices.Equal(first.All(), []*Block{a, b, c}) || !slices.Equal(second.All(), []*Block{a, newB}) {
		t.Errorf("the sets are %v and %v", first.All(), second.All())
	}
	if second.Block(0) != a || second.Block(c.ID) != nil || second.Room(arrival) != nil || second.Room(0) != nil {
		t.Error("look-ups disagree with the set")
	}
}

// BenchmarkConformanceHall builds 71 rooms of plain shapes from an empty cache.
func BenchmarkConformanceHall(b *testing.B) {
	l := conformance(b, Options{})
	b.ReportAllocs()
	for b.Loop() {
		l.Empty()
		build(b, l, hall)
	}
}

// Each build under a fault would otherwise hold its own copy of the world's geometry.
func TestASabotagedBuildSharesWhatIsSound(t *testing.T) {
	l := sample(t, Options{})
	s := Sabotage{Hide: []dat.ID{dat.ID(arrival + 2)}}
	room := must(l.BuildWith(t.Context(), hall, Near, s))(t).Room(arrival)
	mesh := must(s.library(l).Mesh(flowers))(t)
	if room.Structure != build(t, l, hall).Room(arrival).Structure || mesh.Record != must(l.Mesh(flowers))(t).Record {
		t.Error("a room's shape or a mesh was read again")
	}
}
