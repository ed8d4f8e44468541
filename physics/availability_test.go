package physics_test

import (
	"slices"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// edited returns a block like b whose rooms have been changed.
func edited(b *land.Block, edit func(*land.Room)) *land.Block {
	rooms := slices.Clone(b.Rooms)
	for i := range rooms {
		edit(&rooms[i])
	}
	return &land.Block{ID: b.ID, Detail: b.Detail, Terrain: b.Terrain, Dungeon: b.Dungeon, Rooms: rooms, Buildings: b.Buildings}
}

func TestContainmentHasThreeStates(t *testing.T) {
	w := sampleWorld(t)
	farAway := v(900, 900, 0.5)
	for _, c := range []struct {
		sabotage         land.Sabotage
		loaded, holdsAll bool
	}{
		{land.Sabotage{Hide: []dat.ID{recordOf(hall)}}, false, false},
		{land.Sabotage{StripContainment: []world.CellID{hall}}, true, true},
		{land.Sabotage{}, true, false},
	} {
		s, b := sceneOf(w.spoiled(dungeon, c.sabotage)), human()
		b.Position = world.Position{Cell: hall, Frame: world.At(farAway)}
		if s.Loaded(hall) != c.loaded || s.Holds(&b) != c.holdsAll {
			t.Errorf("%+v: loaded %v, holds a far point %v", c.sabotage, s.Loaded(hall), s.Holds(&b))
		}
	}
}

func TestARoomWithoutARootSwallowsItsNeighbours(t *testing.T) {
	s := sceneOf(sampleWorld(t).spoiled(dungeon, land.Sabotage{StripContainment: []world.CellID{hall}}))
	b := placed(t, s, at(hall, 30, -60, 0))
	walk(t, s, &b, v(0, 0.2, 0), 40)
	wantAt(t, b.Position, at(hall, 30, -52, 0.005), 0.01)
}

func TestARoomCollidesWhateverPartsItLacks(t *testing.T) {
	const undrawn world.CellID = 0x01250135
	w := sampleWorld(t)
	for name, c := range map[string]struct {
		strip     func(*dat.Structure)
		hasFloors bool
	}{
		"nothing to draw":     {func(*dat.Structure) {}, true},
		"no containment tree": {func(s *dat.Structure) { s.CellBSP = nil }, true},
		"no physics tree":     {func(s *dat.Structure) { s.PhysicsBSP = nil }, false},
	} {
		s := sceneOf(edited(w.block(dungeon), func(r *land.Room) {
			if r.ID == undrawn {
				record := *r.Structure.Record
				c.strip(&record)
				r.Structure = &land.Structure{Record: &record}
			}
		}))
		if b := placed(t, s, at(undrawn, 0, -110, -5.5)); b.Position.Cell != undrawn || b.Grounded() != c.hasFloors {
			t.Errorf("%s: placed in %v, grounded %v", name, b.Position.Cell, b.Grounded())
		}
	}
}

// onTheDoorstep claims the land cell, but stands in the tavern's doorway and reaches its front room.
func onTheDoorstep(w testWorld) physics.Object {
	portal := w.block(town).Buildings[0].Portals[0].Faces[0]
	p := portal.Center().Add(portal.Plane.N.Scale(-0.1))
	return physics.Object{ID: 1, Position: at(doorstep, p.X, p.Y, 94), Model: w.model(humanModel)}
}

func wantCells(t *testing.T, s *physics.Scene, id world.ObjectID, want ...world.CellID) {
	t.Helper()
	got := s.ObjectCells(id)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("listed in %v, want %v", got, want)
	}
}

func TestListingFromAnOutdoorSeed(t *testing.T) {
	w := sampleWorld(t)
	visitor := onTheDoorstep(w)
	list := func(o physics.Object, blocks ...*land.Block) *physics.Scene {
		s := sceneOf(blocks...)
		must(t, s.SetObject(o))
		return s
	}
	t.Run("adds every overlapped land cell, loaded or not", func(t *testing.T) {
		atCorner := physics.Object{ID: 1, Position: at(0xA9B40001, 0.1, 0.1, 94), Model: visitor.Model}
		wantCells(t, list(atCorner), 1, 0xA8B30040, 0xA8B40039, 0xA9B30008, 0xA9B40001)
	})
	t.Run("walks into buildings from a loaded seed", func(t *testing.T) {
		wantCells(t, list(visitor, w.block(town)), 1, doorstep, frontRoom, doorway)
	})
	t.Run("not without a sphere", func(t *testing.T) {
		shapeless := visitor
		shapeless.Model = nil
		wantCells(t, list(shapeless, w.block(town)), 1, doorstep)
	})
	t.Run("not from a seed that is not loaded, though the land it overlaps is", func(t *testing.T) {
		stray := visitor
		stray.Position.Cell, stray.Position.Origin = 0xA9B30028, visitor.Position.In(0xA9B3)
		wantCells(t, list(stray, w.block(town)), 1, doorstep)
		wantCells(t, list(stray, w.block(town), w.block(0xA9B3)), 1, doorstep, frontRoom, doorway)
	})
	t.Run("skips a missing room on its own", func(t *testing.T) {
		wantCells(t, list(visitor, w.spoiled(town, land.Sabotage{Hide: []dat.ID{recordOf(frontRoom)}})), 1, doorstep, doorway)
	})
	t.Run("no building adopts it through a missing land cell", func(t *testing.T) {
		bare := edited(w.block(town), func(*land.Room) {})
		bare.Terrain = nil
		s := list(visitor, bare)
		if wantCells(t, s, 1, doorstep); !s.Loaded(doorway) || s.Loaded(doorstep) {
			t.Error("want the rooms loaded and the land not")
		}
	})
}

func TestObjectsAreListedAgainWhenTheirCellsArrive(t *testing.T) {
	w, s := sampleWorld(t), sceneOf()
	must(t, s.SetObject(onTheDoorstep(w)))
	must(t, s.SetObject(physics.Object{ID: 2, Position: at(hall, 30, -55.1, 0), Model: w.model(humanModel)}))
	wantCells(t, s, 1, doorstep)
	wantCells(t, s, 2, hall)

	s.AddBlock(w.block(town))
	s.AddBlock(w.block(dungeon))
	wantCells(t, s, 1, doorstep, frontRoom, doorway)
	wantCells(t, s, 2, 0x01250119, hall)

	s.RemoveBlock(town)
	wantCells(t, s, 1, doorstep)
}

func TestASweepOverMissingGroundKeepsItsCell(t *testing.T) {
	w := sampleWorld(t)
	s := sceneOf(w.block(town))
	for _, cell := range []world.CellID{0x00B40019, 0x00000001, 0xA9B30020, hall} {
		b := human()
		b.Position, b.Velocity = at(cell, 84, 182, 94), v(1, 0, -3)
		before := b
		result, err := s.Tick(&b, v(0, 20, 0), 0.1)
		if err != nil || !result.Waiting || b != before {
			t.Errorf("from %v: %+v, %v, now at %v", cell, result, err, b.Position)
		}
		if eye, err := s.Eye(b.Position, v(84, 182, 95.5), v(84, 195, 96)); err != nil || eye.Cell != cell {
			t.Errorf("from %v: the eye is in %v, %v", cell, eye.Cell, err)
		}
	}

	b := placed(t, s, at(street, 84, 3, 94))
	walk(t, s, &b, v(0, -0.4, 0), 20)
	wantAt(t, b.Position, at(street, 84, 0.2, 94.005), 0.01)
	s.AddBlock(w.block(0xA9B3))
	walk(t, s, &b, v(0, -0.4, 0), 3)
	wantAt(t, b.Position, at(0xA9B30020, 84, 191, 94.005), 0.01)
}

func TestAnOpeningToAMissingRoomIsAWall(t *testing.T) {
	w := sampleWorld(t)
	for missing, stopsIn := range map[world.CellID]world.CellID{doorway: doorstep, frontRoom: doorstep, 0xA9B40102: frontRoom} {
		s := sceneOf(w.spoiled(town, land.Sabotage{Hide: []dat.ID{recordOf(missing)}}))
		b := placed(t, s, at(doorstep, 73, 32, 94))
		through := true
		for _, goal := range []world.Vec3{v(67.5, 32, 0), v(66.5, 37, 0), v(66.5, 40, 0)} {
			through = through && headFor(t, s, &b, town, goal, func() {})
		}
		if through || b.Position.Cell != stopsIn || violation(s, &b) != "" {
			t.Errorf("without %v: ended at %v %s", missing, b.Position, violation(s, &b))
		}
	}
}

func TestColumnZeroIsARealPlaceAndTheWorldEndsBesideIt(t *testing.T) {
	flat := func(id world.LandblockID) *land.Block {
		return &land.Block{ID: id, Detail: land.Far, Terrain: &land.Terrain{Block: id}}
	}
	s := sceneOf(flat(0x0000), flat(0x0100))
	b := placed(t, s, at(0x01000001, 1, 12, 0))
	walk(t, s, &b, v(-0.4, 0, 0), 5)
	wantAt(t, b.Position, at(0x00000039, 191, 12, 0.005), 0.01)
	walk(t, s, &b, v(-0.4, 0, 0), 500)
	wantAt(t, b.Position, at(0x00000001, 0.2, 12, 0.005), 0.21)
}

func TestAStaticThatCrossesABorderIsSolidOnBothSides(t *testing.T) {
	w := sampleWorld(t)
	post := land.Static{Model: w.model(humanModel), Cell: 0x01010001, Frame: world.At(v(0.2, 12, 0)), Scale: 3}
	s := sceneOf(
		&land.Block{ID: 0x0101, Detail: land.Near, Terrain: &land.Terrain{Block: 0x0101}, Statics: []land.Static{post}},
		&land.Block{ID: 0x0001, Detail: land.Near, Terrain: &land.Terrain{Block: 0x0001}})
	b := placed(t, s, at(0x00010039, 188, 12, 0))
	if walk(t, s, &b, v(0.1, 0, 0), 34); b.Position.Origin.X > 190.6 {
		t.Errorf("walked into it, to %v", b.Position)
	}
	s.RemoveBlock(0x0101)
	if walk(t, s, &b, v(0, 0.1, 0), 1); s.InWall(b.Position.Cell, world.Sphere{Center: v(191.4, 12, 1), Radius: 0.5}) {
		t.Error("it outlived its landblock")
	}
}
