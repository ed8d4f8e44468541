package entity_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

const (
	frame = time.Second / 60

	me    world.ObjectID = 0x50000001
	other world.ObjectID = 0x80000001
	third world.ObjectID = 0x80000002

	town    world.LandblockID = 0xA9B4
	dungeon world.LandblockID = 0x0125
	market  world.LandblockID = 0x016C

	defaultRun = 4 * 2.375 // m/s with no character sheet
)

var hall = inHall(30, -60)

// inCorridor is a place in a corridor west of the hall, whose north wall is at y = -58.
func inCorridor(x, y float32) world.Position {
	return world.Position{Cell: 0x0125011D, Frame: inHall(x, y).Frame}
}

// inHall is a place in the dungeon's great hall.
func inHall(x, y float32) world.Position {
	return world.Position{Cell: 0x01250126, Frame: world.At(world.V(x, y, 0.005))}
}

// street is a place on the town's flat ground. In the sample world the lines x = 137 and
// y = 48 are clear, and so is the ground round 130 76.
func street(x, y float32) world.Position {
	p := world.Position{Frame: world.At(world.V(x, y, 94.005))}
	p.Cell, _ = town.OutdoorCellAt(p.Origin)
	return p
}

// rig is a World with as much of a client and a server round it as the tests need.
type rig struct {
	*entity.World
	t        testing.TB
	lib      *land.Library // nil for a world of empty landblocks
	scene    *physics.Scene
	resident land.Resident
	assets   map[dat.ID]entity.Asset
	withhold bool // leave wants unanswered

	wants  []dat.ID
	sent   []sent
	events []entity.Event
	hooks  []entity.Hook
}

type sent struct {
	at time.Duration
	msg.GameAction
}

// bare has no files, so nothing in it collides or animates. The town is resident.
func bare(t testing.TB) *rig {
	r := &rig{t: t, scene: physics.NewScene(land.Resident{}), assets: map[dat.ID]entity.Asset{}}
	r.World = entity.New(r.lookUp, r.scene)
	r.load(town)
	return r
}

// libraries are opened once, by folder, so that the tests share what they have built.
var libraries = map[string]*land.Library{}

// sample has the sample world's town and first dungeon resident.
func sample(t testing.TB) *rig { return rigIn(t, sampletest.Dir(t)) }

func conformance(t testing.TB) *rig { return rigIn(t, worldtest.Conformance(t, "world")) }

func rigIn(t testing.TB, dir string) *rig {
	if libraries[dir] == nil {
		set, err := dat.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		if libraries[dir], err = land.NewLibrary(set, land.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	r := bare(t)
	r.lib = libraries[dir]
	r.load(town, dungeon)
	return r
}

func (r *rig) lookUp(id dat.ID) (entity.Asset, bool) {
	asset, ok := r.assets[id]
	return asset, ok
}

func (r *rig) load(ids ...world.LandblockID) {
	for _, id := range ids {
		b := &land.Block{ID: id, Detail: land.Near}
		if r.lib != nil {
			var err error
			if b, err = r.lib.Build(context.Background(), id, land.Near); err != nil {
				r.t.Fatal(err)
			}
		}
		r.resident = r.resident.With(b)
		r.scene.AddBlock(b)
	}
	r.SetResident(r.resident)
}

func (r *rig) unload(id world.LandblockID) {
	r.resident = r.resident.Without(id)
	r.scene.RemoveBlock(id)
	r.SetResident(r.resident)
}

// hear delivers messages through the codec, as a server's would come.
func (r *rig) hear(messages ...msg.Message) {
	r.t.Helper()
	for _, m := range messages {
		decoded, err := msg.Decode(msg.S2C, msg.Encode(m))
		if err != nil {
			r.t.Fatal(err)
		}
		r.Receive(decoded)
	}
	r.collect()
}

func (r *rig) collect() {
	out := r.Take()
	r.wants, r.events, r.hooks = append(r.wants, out.Wants...), append(r.events, out.Events...), append(r.hooks, out.Hooks...)
	for _, m := range out.Send {
		r.sent = append(r.sent, sent{r.Now(), m})
	}
	for _, id := range r.wants {
		if _, answered := r.assets[id]; answered || r.withhold {
			continue
		}
		r.assets[id] = entity.Asset{}
		if r.lib != nil {
			r.assets[id], _ = entity.Load(r.lib, id)
		}
	}
}

func (r *rig) step(dt time.Duration, c entity.Controls) {
	r.Step(dt, c)
	r.collect()
}

func (r *rig) hold(seconds float64, c entity.Controls) {
	for range int(seconds*60 + 0.5) {
		r.step(frame, c)
	}
}

func (r *rig) wait(seconds float64) { r.hold(seconds, entity.Controls{}) }

// enter logs in and stands the player at a place.
func (r *rig) enter(at world.Position) *rig {
	r.t.Helper()
	player := human(me, at)
	player.DescriptionFlags = msg.IsPlayer
	r.hear(&msg.PlayerCreate{GUID: me}, player)
	r.step(frame, entity.Controls{})
	r.arrive(at)
	r.step(frame, entity.Controls{})
	r.forget()
	return r
}

func (r *rig) arrive(at world.Position) {
	r.t.Helper()
	body := r.Body()
	if body.Position = at; r.lib == nil {
		body.Contact = physics.Contact{Surface: physics.Terrain, Plane: world.Plane{N: world.V(0, 0, 1)}}
	} else if _, err := r.scene.Arrive(&body, at); err != nil {
		r.t.Fatal(err)
	}
	r.Arrive(body)
	r.Resume()
}

func (r *rig) forget() { r.sent, r.events, r.hooks = nil, nil, nil }

// pursue runs the goal that was just set to its end.
func (r *rig) pursue(err error) entity.Outcome {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	for start := r.Now(); r.Player().Goal.Outcome == entity.Pursuing; r.step(frame, entity.Controls{}) {
		if r.Now()-start > time.Minute {
			r.t.Fatalf("the goal never ended: %+v", r.Player().Goal)
		}
	}
	return r.Player().Goal.Outcome
}

func (r *rig) at() world.Position {
	at, _ := r.Where()
	return at
}

func (r *rig) grounded() bool {
	_, grounded := r.Where()
	return grounded
}

func (r *rig) eventsOf(kind entity.EventKind) []entity.Event {
	return slices.DeleteFunc(slices.Clone(r.events), func(e entity.Event) bool { return e.Kind != kind })
}

func (r *rig) wantStatus(id world.ObjectID, want entity.Status) {
	r.t.Helper()
	if got := r.Sighting(id).Status; got != want {
		r.t.Errorf("%v is %q, want %q", id, got, want)
	}
}

func (r *rig) wantNear(what string, got, want world.Position, slack float32) {
	r.t.Helper()
	if !(got.OffsetTo(want).Len() <= slack) {
		r.t.Errorf("%s is at %v %v, want within %v m of %v %v", what, got.Cell, got.Origin, slack, want.Cell, want.Origin)
	}
}

func sentOf[T msg.GameAction](r *rig) []T {
	var out []T
	for _, s := range r.sent {
		if m, ok := s.GameAction.(T); ok {
			out = append(out, m)
		}
	}
	return out
}

func create(id world.ObjectID, name string, setup, motions msg.DataID, at world.Position) *msg.ObjectCreate {
	m := &msg.ObjectCreate{}
	m.GUID, m.Name, m.Setup, m.MotionTable, m.Position = id, name, setup, motions, at
	m.State = msg.StateGravity | msg.StateReportCollisions
	return m
}

func human(id world.ObjectID, at world.Position) *msg.ObjectCreate {
	m := create(id, "Someone", 0x02000001, 0x09000001, at)
	m.ItemType = msg.ItemCreature
	m.State |= msg.StateEdgeSlide
	return m
}

func portal(id world.ObjectID, at world.Position) *msg.ObjectCreate {
	m := create(id, "Portal", 0x020001B3, 0x09000003, at)
	m.ItemType = msg.ItemPortal
	m.State |= msg.StateEthereal
	return m
}

func moved(id world.ObjectID, seq msg.Seq, to world.Position) *msg.UpdatePosition {
	return &msg.UpdatePosition{GUID: id, Flags: msg.Grounded, Position: to, PositionSeq: seq}
}

func does(id world.ObjectID, seq msg.Seq, forward msg.Command, speed float32) *msg.UpdateMotion {
	m := &msg.UpdateMotion{GUID: id, MovementSeq: seq, ServerControlSeq: seq}
	m.Stance = msg.NonCombat.Index()
	m.Motion = msg.Motion{Style: m.Stance, Forward: forward.Index(), ForwardSpeed: speed, SidestepSpeed: 1, TurnSpeed: 1}
	return m
}

// ordered is a move or turn with ACE's usual parameters.
func ordered(id world.ObjectID, seq msg.Seq, kind msg.MovementType, target world.ObjectID, to world.Position) *msg.UpdateMotion {
	m := &msg.UpdateMotion{GUID: id, MovementSeq: seq, ServerControlSeq: seq}
	m.Movement = msg.Movement{
		Type: kind, Stance: msg.NonCombat.Index(), Target: target, RunRate: 1,
		Destination: msg.Point{Cell: to.Cell, Origin: to.Origin},
		Params: msg.MoveParams{
			Flags:    msg.CanWalk | msg.CanRun | msg.MoveTowards | msg.UseSpheres,
			Distance: 0.6, FailDistance: 3e38, Speed: 1, WalkRunThreshold: 15,
		},
	}
	return m
}

func near(a, b, slack float32) bool { return a-b <= slack && b-a <= slack }
