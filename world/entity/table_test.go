package entity_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
)

var nan = float32(math.NaN())

func TestARepeatedCreateUpdatesTheOneObject(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	first := human(other, street(90, 7))
	first.Sequences.Position, first.Sequences.Instance = 40, 3
	again := human(other, street(95, 7))
	again.Name, again.Sequences.Instance = "Renamed", 3
	older := human(other, street(10, 7))
	older.Sequences.Instance = 2
	next := moved(other, 1, street(96, 7))
	next.InstanceSeq = 3
	r.hear(first, again, older, next)

	if o := r.Object(other); r.Len() != 2 || o.Name != "Renamed" || o.Position() != street(96, 7) {
		t.Errorf("%d objects; the other is %q at %v", r.Len(), o.Name, o.Position())
	}
	if got, want := r.Counts(), (entity.Counts{Created: 2, Repeated: 1, Stale: 1}); got != want {
		t.Errorf("counts are %+v, want %+v", got, want)
	}
}

func TestEachKindOfUpdateGoesByItsOwnWrappingSequence(t *testing.T) {
	for name, c := range map[string]struct {
		update func(seq msg.Seq, value float32) msg.Message
		read   func(*entity.Object) float32
	}{
		"position": {
			func(seq msg.Seq, v float32) msg.Message { return moved(other, seq, street(v, 7)) },
			func(o *entity.Object) float32 { return o.Position().Origin.X },
		},
		"motion": {
			func(seq msg.Seq, v float32) msg.Message { return does(other, seq, msg.RunForward, v) },
			func(o *entity.Object) float32 { return o.Motion.Intent.Speed },
		},
		"state": {
			func(seq msg.Seq, v float32) msg.Message {
				return &msg.SetState{GUID: other, StateSeq: seq, State: msg.PhysicsState(v)}
			},
			func(o *entity.Object) float32 { return float32(o.State) },
		},
		"vector": {
			func(seq msg.Seq, v float32) msg.Message {
				return &msg.VectorUpdate{GUID: other, VectorSeq: seq, Velocity: world.V(v, 0, 0)}
			},
			func(o *entity.Object) float32 { return o.Body.Velocity.X },
		},
		"appearance": {
			func(seq msg.Seq, v float32) msg.Message {
				look := msg.Appearance{Parts: []msg.PartSwap{{Part: uint8(v), Model: 0x01000001}}}
				return &msg.ObjDescEvent{GUID: other, VisualSeq: seq, Appearance: look}
			},
			func(o *entity.Object) float32 { return float32(o.Look.Parts[0].Part) },
		},
		"parent": {
			func(seq msg.Seq, v float32) msg.Message {
				return &msg.ParentEvent{Parent: me, Child: other, PositionSeq: seq, Location: uint32(v)}
			},
			func(o *entity.Object) float32 { return float32(o.Parent.Location) },
		},
	} {
		r := bare(t).enter(street(84, 7))
		m := human(other, street(90, 7))
		const late = 65534
		m.Sequences = msg.Sequences{Position: late, Movement: late, ServerControl: late, State: late, Vector: late, Visual: late}
		r.hear(m)
		for _, u := range []struct {
			seq         msg.Seq
			value, want float32
		}{{65535, 1, 1}, {1, 2, 2}, {0, 3, 2}, {1, 4, 2}, {65535, 5, 2}, {2, 6, 6}} {
			r.hear(c.update(u.seq, u.value))
			if got := c.read(r.Object(other)); got != u.want {
				t.Errorf("%s: after sequence %d it has %v, want %v", name, u.seq, got, u.want)
			}
		}
		if got := r.Counts().Stale; got != 3 {
			t.Errorf("%s: %d stale, want 3", name, got)
		}
	}
}

func TestEveryIDHasAStatus(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	const unheard, unsent, deleted, hidden, away, packed, lost world.ObjectID = 10, 11, 12, 13, 14, 15, 16
	inPack := create(packed, "Gem", 0, 0, world.Position{})
	inPack.Container = me
	r.hear(human(other, street(90, 7)), human(deleted, street(90, 7)), human(hidden, street(90, 7)), human(away, hall), inPack,
		human(lost, world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(nan, 0, 0))}),
		moved(unsent, 1, street(1, 1)), does(unsent, 1, msg.Ready, 1), &msg.ObjectDelete{GUID: deleted}, &msg.ObjectDelete{GUID: me},
		&msg.SetState{GUID: hidden, StateSeq: 1, State: msg.StateHidden})
	r.step(3*time.Second, entity.Controls{})

	for id, want := range map[world.ObjectID]entity.Status{
		me: entity.Present, other: entity.Present, unheard: entity.NeverSent, unsent: entity.NeverSent, deleted: entity.Deleted,
		hidden: entity.Hidden, away: entity.CellNotLoaded, packed: entity.Carried, lost: entity.Misplaced,
	} {
		r.wantStatus(id, want)
	}
	if got, want := r.Sighting(unsent), (entity.Sighting{Heard: true, Age: 3 * time.Second, Updates: 2}); got != want {
		t.Errorf("the id that only had updates: %+v, want %+v", got, want)
	}
	if r.Sighting(unheard).Heard || r.Counts().Unknown != 2 || len(r.eventsOf(entity.UnknownObject)) != 1 {
		t.Errorf("counts %+v, events %v", r.Counts(), r.events)
	}
}

func TestAnUpdateThatOvertakesItsCreateIsKeptAWhile(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	r.hear(moved(other, 1, street(91, 7)), moved(third, 1, street(91, 7)), &msg.ObjectDelete{GUID: other})
	r.hear(human(other, street(90, 7)))
	r.wait(6)
	r.hear(human(third, street(90, 7)))
	r.wantNear("the prompt one", r.Object(other).Position(), street(91, 7), 0)
	r.wantNear("the late one", r.Object(third).Position(), street(90, 7), 0)
}

func TestImpossibleNumbersAreRefusedAndReported(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	r.hear(human(other, street(90, 7)))
	bad := []world.Position{street(90, 7), street(90, 7), street(90, 7), street(90, 7), street(90, 7)}
	bad[0].Origin.X, bad[1].Origin.Z, bad[2].Origin.Y, bad[3].Origin.Y, bad[4].Cell = nan, float32(math.Inf(1)), 1e30, nan, 0xFFB40001
	for i, p := range bad {
		forced := moved(me, msg.Seq(i+1), p)
		forced.ForcePositionSeq = msg.Seq(i + 1)
		r.hear(moved(other, msg.Seq(i+1), p), forced)
	}
	wild := ordered(other, 2, msg.TurnToHeading, 0, world.Position{})
	wild.Params.Heading = nan
	r.hear(&msg.VectorUpdate{GUID: other, VectorSeq: 1, Velocity: world.V(nan, 0, 0)}, does(other, 1, msg.RunForward, nan), wild)
	r.wait(1)

	if got := r.eventsOf(entity.Refused); len(got) != 12 || r.Counts().Refused != 12 || got[0].Problem == "" {
		t.Errorf("%d refusals: %v", len(got), got)
	}
	if r.Object(other).Drawn() != street(90, 7) || r.at() != street(84, 7) {
		t.Errorf("the other is at %v and the player at %v", r.Object(other).Drawn(), r.at())
	}
}

func TestARotationThatIsNoNumberCostsOnlyTheHeading(t *testing.T) {
	at := street(84, 7)
	at.Rot.W = nan
	r := bare(t)
	r.hear(&msg.PlayerCreate{GUID: me}, human(me, at))
	if got := r.eventsOf(entity.Destination); len(got) != 1 || got[0].To.Check() != nil {
		t.Errorf("the login leads to %v", got)
	}
}

func TestObjectsOutliveTheirLandblock(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	const sword, loot, own world.ObjectID = 20, 21, 22
	held, inside, mine := create(sword, "Sword", 0, 0, world.Position{}), create(loot, "Loot", 0, 0, world.Position{}), create(own, "Loot", 0, 0, world.Position{})
	held.Parent.GUID, inside.Container, mine.Container = other, other, other
	r.hear(human(other, street(90, 7)), held, inside, mine, &msg.InventoryPutObjInContainer{Item: own, Container: me})
	far := world.Position{Cell: 0x10100001, Frame: world.At(world.V(1, 1, 0))}
	trips := msg.Seq(0)
	travel := func(from, to world.Position, stay float64) {
		trips++
		m := moved(me, trips, to)
		m.TeleportSeq = trips
		r.hear(m)
		r.unload(from.Cell.Landblock())
		r.load(to.Cell.Landblock())
		r.arrive(to)
		r.wait(stay)
	}

	for range 2 {
		travel(street(84, 7), far, 24.5)
		r.wantStatus(other, entity.CellNotLoaded)
		travel(far, street(84, 7), 1)
		r.wantStatus(other, entity.Present)
		r.wantStatus(sword, entity.Present)
	}
	travel(street(84, 7), far, 26)
	for _, id := range []world.ObjectID{other, sword, loot} {
		r.wantStatus(id, entity.Expired)
	}
	r.wantStatus(own, entity.Carried)
	travel(far, street(84, 7), 0)
	r.hear(human(other, street(90, 7)))
	r.wantStatus(other, entity.Present)
}

func TestASlowLoadLosesNoObjects(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	r.unload(town)
	r.hear(human(other, street(90, 7)), human(third, world.Position{Cell: 0xAAB50001, Frame: world.At(world.V(1, 1, 0))}))
	r.wait(60)
	if r.Len() != 3 {
		t.Errorf("%d objects are left of 3", r.Len())
	}
}

func TestNoGhostIsLeftBehindAndNoQuietObjectGoes(t *testing.T) {
	r := sample(t).enter(hall)
	beside := hall
	beside.Origin.X += 2
	r.hear(human(other, beside), human(third, beside))
	r.wait(1)
	drawn := func(id world.ObjectID) bool {
		for _, f := range r.Figures(100) {
			if f.ID == id {
				return true
			}
		}
		return false
	}
	if !drawn(other) || len(r.scene.ObjectCells(other)) == 0 {
		t.Fatal("the other player was never there")
	}
	gone := moved(other, 1, world.Position{Cell: 0x016C01BC, Frame: world.At(world.V(50, -30, 0))})
	gone.TeleportSeq = 1
	r.hear(gone)
	if drawn(other) || slices.Contains(r.scene.ObjectCells(other), hall.Cell) {
		t.Error("the one who left is still in the hall")
	}
	for range 300 {
		r.step(time.Second, entity.Controls{})
	}
	if s := r.Sighting(third); !drawn(third) || s.Status != entity.Present || s.Age.Round(time.Second) != 301*time.Second {
		t.Errorf("the quiet one: %+v", s)
	}
}

func TestTheTableIsBounded(t *testing.T) {
	r := bare(t)
	for id := range world.ObjectID(entity.MaxObjects + 5) {
		r.Receive(create(id+1, "", 0, 0, street(1, 1)))
	}
	for id := range world.ObjectID(10_000) {
		r.Receive(moved(other+id, 1, street(1, 1)))
	}
	r.enter(street(84, 7))
	s := r.Save()
	if r.Len() != entity.MaxObjects+1 || r.Me() == nil || s.Counts.Refused != 5 || len(s.Absent) > 4096 || len(s.Parked) > 256 {
		t.Errorf("%d objects, %d absent, %d parked, %+v", r.Len(), len(s.Absent), len(s.Parked), s.Counts)
	}
}

func TestAssetsAreAskedForOnceAndMayComeLate(t *testing.T) {
	r := sample(t)
	r.withhold = true
	r.enter(street(84, 7))
	r.hear(human(other, street(90, 7)), create(third, "Nothing", 0x02007777, 0x09007777, street(80, 7)))
	r.hold(1, entity.Controls{Backward: true, Walk: true})
	if want := []dat.ID{0x02000001, 0x09000001, 0x02007777, 0x09007777}; !slices.Equal(r.wants, want) {
		t.Errorf("wanted %v, want %v", r.wants, want)
	}
	r.wantNear("the player without a model", r.at(), street(84, 7-2.028), 0.1)
	if len(r.Figures(100)) != 0 {
		t.Error("something is drawn without a model")
	}
	r.withhold = false
	r.wait(0.1)
	if figures := r.Figures(100); len(figures) != 2 || len(figures[1].Pose.From) != 17 || len(r.wants) != 4 || len(r.InUse()) != 4 {
		t.Errorf("%d figures after wanting %v", len(figures), r.wants)
	}
}
