package physics_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

func arrive(t *testing.T, s *physics.Scene, claim world.Position) (physics.Body, physics.Arrival) {
	t.Helper()
	b := human()
	b.Velocity = v(3, 0, 7)
	arrival, err := s.Arrive(&b, claim)
	must(t, err)
	if b.Velocity != (world.Vec3{}) {
		t.Errorf("a jump's speed survived the teleport: %v", b.Velocity)
	}
	if arrival.Claimed != claim.Cell || arrival.Found != b.Position.Cell {
		t.Errorf("%+v, for a claim of %v that ended in %v", arrival, claim.Cell, b.Position.Cell)
	}
	return b, arrival
}

func TestArrivalIndoorsEndsOnTheFloor(t *testing.T) {
	s := sampleWorld(t).whole()
	for name, c := range map[string]struct {
		claim, want world.Position
		tolerance   float32
	}{
		"on it":             {at(hall, 30, -60, 0), at(hall, 30, -60, 0.005), 0.001},
		"high above it":     {at(hall, 31, -61, 3), at(hall, 31, -61, 0.005), 0.001},
		"half sunk in it":   {at(hall, 34.9, -60, -0.4), at(hall, 34.9, -60, 0.005), 0.001},
		"far below it":      {at(hall, 31, -61, -40), at(hall, 31, -61, 0.005), 0.001},
		"in no room at all": {at(corridor, 900, -70, 0), at(corridor, 61.42, -69.57, 0.005), 0.1},
		"on a ramp":         {at(ramp, 30, -80, -3), at(ramp, 30, -80, -2.915), 0.005},
		"inside a pillar":   {at(hall, 34.8, -64.8, 0), at(hall, 34.8, -64.8, 0.005), 2.5},
		"in a cellar":       {at(cellar, 66.5, 36, 91.5), at(cellar, 66.5, 36, 90.555), 0.001},
	} {
		t.Run(name, func(t *testing.T) {
			b, arrival := arrive(t, s, c.claim)
			if wantAt(t, b.Position, c.want, c.tolerance); !b.Grounded() || arrival.Forced || violation(s, &b) != "" {
				t.Errorf("grounded %v, %+v %s", b.Grounded(), arrival, violation(s, &b))
			}
		})
	}
}

func TestFeetOnTheFloorArePlacedWhereTheyAre(t *testing.T) {
	s := sampleWorld(t).whole()
	onACrate := at(0xA9B4001A, 75.4, 39.2, 94.899)
	for _, claim := range []world.Position{at(hall, 30, -55.2, 0), at(hall, 34.9, -62, -0.001), at(ramp, 30, -80, -3), onACrate} {
		if b := placed(t, s, claim); !near(b.Position.Origin.Flat(), claim.Origin.Flat(), 0.001) || !b.Grounded() {
			t.Errorf("%v ended at %v", claim, b.Position)
		}
	}
}

func TestArrivalFindsTheRoomOfARenumberedDungeon(t *testing.T) {
	block := sampleWorld(t).block(market)
	s, claimed, unseen := sceneOf(block), &block.Rooms[0], 0
	for _, room := range block.Rooms[1:] {
		honest, _ := arrive(t, s, world.Position{Cell: room.ID, Frame: world.At(room.Bounds.Center())})
		claim := honest.Position
		claim.Cell = claimed.ID
		b, arrival := arrive(t, s, claim)
		if wantAt(t, b.Position, honest.Position, 0.01); !b.Grounded() || arrival.Found != room.ID {
			t.Errorf("%+v, want to stand in %v", arrival, room.ID)
		}
		if !slices.Contains(claimed.Visible, room.ID) {
			unseen++
		}
	}
	if unseen == 0 {
		t.Error("every room was on the claimed one's visible list")
	}
}

func TestArrivalInARoomWithNoFloorFalls(t *testing.T) {
	s := sampleWorld(t).whole()
	b, arrival := arrive(t, s, at(stairwell, 66.4, 42, 93.4))
	if walk(t, s, &b, world.Vec3{}, 60); arrival.Forced || b.Position.Cell != cellar || !b.Grounded() {
		t.Errorf("%+v, and then at %v", arrival, b.Position)
	}
}

func TestArrivalBelowTheGroundIsLifted(t *testing.T) {
	s := sampleWorld(t).whole()
	for _, claim := range []world.Position{at(street, 84, 7.1, 0), at(0xABB6000A, 26, 26, 20), at(street, 84, 7.1, -40_000)} {
		b, arrival := arrive(t, s, claim)
		height, _, _ := s.Ground(claim.Cell.Landblock(), claim.Origin)
		wantAt(t, b.Position, at(claim.Cell, claim.Origin.X, claim.Origin.Y, height), 0.02)
		if lift := b.Position.Origin.Z - claim.Origin.Z; arrival.Lift != lift || arrival.Forced || !b.Contact.Touching() {
			t.Errorf("%+v on %v, want a lift of %v", arrival, b.Contact.Surface, lift)
		}
	}
	if b, arrival := arrive(t, s, at(street, 84, 7.1, 120)); b.Position.Origin.Z != 120 || arrival.Lift != 0 || b.Grounded() {
		t.Errorf("a destination in mid-air ended at %v, %+v", b.Position, arrival)
	}
}

func TestAnOutdoorClaimUnderAHouseEndsInItsRoom(t *testing.T) {
	b, _ := arrive(t, sampleWorld(t).whole(), at(doorstep, 67.5, 32, 0))
	wantAt(t, b.Position, at(frontRoom, 67.5, 32, 94.005), 0.001)
}

func TestArrivalTakesNoRefusal(t *testing.T) {
	w := sampleWorld(t)
	s := w.whole()
	s.AddBlock(w.block(0x9DA8))
	if b, arrival := arrive(t, s, at(0x9DA80001, 12, 12, -9)); !arrival.Forced || !b.Grounded() || violation(s, &b) != "" {
		t.Errorf("at sea: %+v at %v", arrival, b.Position)
	}
	must(t, s.SetObject(physics.Object{ID: 1, Position: at(hall, 30, -60, -19), Model: w.model(humanModel), Scale: 40}))
	b, _ := arrive(t, s, at(hall, 30, -60, 0))
	wantAt(t, b.Position, at(hall, 30, -60, 0.005), 0.001)

	if b, arrival := arrive(t, s, at(0xA9B40109, 70.35, 36, 95.2)); arrival.Forced || !b.Grounded() || violation(s, &b) != "" {
		t.Errorf("in a window: %+v at %v", arrival, b.Position)
	}
	giant := physics.NewBody(playerID, physics.ShapeOf(w.model(humanModel), 30))
	if arrival, err := s.Arrive(&giant, at(hall, 30, -60, 0)); err != nil || !arrival.Forced || arrival.Found != hall || !giant.Grounded() {
		t.Errorf("a body too big for any room: %+v, %v", arrival, err)
	}

	// Anywhere in or near the tavern, claimed as any of its cells.
	rng := rand.New(rand.NewPCG(3, 3))
	for range 5 * *wanderings {
		claim := at([]world.CellID{doorstep, frontRoom, cellar}[rng.IntN(3)], 58+16*rng.Float32(), 28+16*rng.Float32(), 89+11*rng.Float32())
		b, arrival := arrive(t, s, claim)
		if wrong := violation(s, &b); wrong != "" || b.Position.Cell.Indoors() && !b.Grounded() && b.Position.Cell != stairwell {
			t.Errorf("%v: %+v at %v: %s", claim, arrival, b.Position, wrong)
		}
	}

	before := b
	if _, err := s.Arrive(&b, at(0x10100001, 5, 5, 0)); !errors.Is(err, physics.ErrNotLoaded) || b != before {
		t.Errorf("a landblock that is not loaded: %v", err)
	}
}

func TestRescueUsesTheNearestTerrainInsideTheLandblock(t *testing.T) {
	s := sampleWorld(t).whole()
	for claim, want := range map[world.Position]world.Position{
		at(0xA9B4FFF0, 84, -600, 3):  at(street, 84, 0.48, 94.005),
		at(0xA9B40000, 84, 7.1, 500): at(street, 84, 7.1, 94.005),
	} {
		b := human()
		arrival, err := s.Rescue(&b, claim)
		if wantAt(t, b.Position, want, 0.001); err != nil || !b.Grounded() || arrival.Claimed != claim.Cell || arrival.Found != street {
			t.Errorf("%v: %+v, %v", claim.Cell, arrival, err)
		}
	}
	b := human()
	if _, err := s.Rescue(&b, at(0x0125FFF0, 30, -60, 0)); err != nil || !b.Grounded() || b.Position.Cell != 0x01250009 {
		t.Errorf("on a dungeon's landblock: %v, at %v", err, b.Position)
	}
	before := b
	if _, err := s.Rescue(&b, at(0x10100200, 30, 60, 0)); !errors.Is(err, physics.ErrNotLoaded) || b != before {
		t.Errorf("without terrain: %v", err)
	}
}

func TestRoomsFarFromTheirLandblock(t *testing.T) {
	w, away := sampleWorld(t), v(1000, -1500, 0)
	moved := edited(w.block(dungeon), func(r *land.Room) {
		r.Frame.Origin, r.Statics = r.Frame.Origin.Add(away), nil
		r.Bounds = world.Box{Min: r.Bounds.Min.Add(away), Max: r.Bounds.Max.Add(away)}
	})
	s := sceneOf(moved)
	b, _ := arrive(t, s, at(hall, 1030, -1560, 0))
	if !headFor(t, s, &b, dungeon, v(1030, -1600, 0), func() {}) || !b.Grounded() {
		t.Error("did not get down the ramp")
	}
	wantAt(t, b.Position, at(0x01250131, 1030, -1600, -5.995), 0.01)
	checkRandomWalks(t, []*land.Block{moved})
}
