package entity_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/worldtest"
)

func TestKeysMoveAtTheGamesSpeeds(t *testing.T) {
	for name, c := range map[string]struct {
		keys entity.Controls
		goes world.Vec3
		turn float32
	}{
		"run":          {keys: entity.Controls{Forward: true}, goes: world.V(0, defaultRun, 0)},
		"walk":         {keys: entity.Controls{Forward: true, Walk: true}, goes: world.V(0, 3.12, 0)},
		"back":         {keys: entity.Controls{Backward: true, Walk: true}, goes: world.V(0, -2.028, 0)},
		"sidestep":     {keys: entity.Controls{StepLeft: true}, goes: world.V(-3.705, 0, 0)},
		"run and step": {keys: entity.Controls{Forward: true, StepRight: true}, goes: world.V(3.705, defaultRun, 0)},
		"stop":         {keys: entity.Controls{Forward: true, Stop: true}},
		"turn":         {keys: entity.Controls{TurnRight: true}, turn: 128.9},
		"turn slowly":  {keys: entity.Controls{TurnLeft: true, Walk: true}, turn: 360 - 85.9},
		"mouse":        {keys: entity.Controls{MouseTurn: 0.5}, turn: 30},
	} {
		r := sample(t).enter(street(137, 70))
		r.hold(0.5, c.keys)
		from := r.Me().Drawn()
		r.hold(1, c.keys)
		to := r.Me().Drawn()
		turned := from.Rot.Inverse().Mul(to.Rot).Heading()
		if goes := from.OffsetTo(to); goes.Sub(c.goes).Len() > 0.02 || !near(turned, c.turn, 0.1) {
			t.Errorf("%s: a second goes %v and turns %v, want %v and %v", name, goes, turned, c.goes, c.turn)
		}
	}
}

func TestRunningIsSmoothAndTheSameAtAnyDisplayRate(t *testing.T) {
	var ends []world.Position
	for _, hz := range []time.Duration{60, 10, 25, 144, 500} {
		r := sample(t).enter(street(137, 55))
		dt, before := time.Second/hz, r.Me().Drawn()
		for i := range 2 * hz {
			r.step(dt, entity.Controls{Forward: true})
			now := r.Me().Drawn()
			if speed := before.OffsetTo(now).Len() * float32(hz); i > hz/2 && !near(speed, defaultRun, 0.1) {
				t.Fatalf("at %d Hz frame %d shows %v m/s", hz, i, speed)
			}
			before = now
		}
		ends = append(ends, before)
		r.wantNear("the run's end", before, ends[0], 0.01)
	}
}

func TestAutorunAndPostures(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	press := func(c entity.Controls) (moving bool) {
		r.hold(0.1, c)
		r.wait(0.6)
		from := r.at()
		r.wait(0.1)
		return from != r.at()
	}
	for i, c := range []struct {
		keys   entity.Controls
		moving bool
	}{
		{entity.Controls{Autorun: true}, true}, {entity.Controls{TurnLeft: true}, true}, {entity.Controls{Autorun: true}, false},
		{entity.Controls{Autorun: true}, true}, {entity.Controls{Backward: true}, false},
		{entity.Controls{Autorun: true}, true}, {entity.Controls{Posture: entity.Crouch}, false}, {entity.Controls{Jump: true}, false},
		{entity.Controls{Autorun: true}, true}, {entity.Controls{Stop: true}, false},
	} {
		if got := press(c.keys); got != c.moving {
			t.Errorf("after press %d, %+v, moving is %t", i, c.keys, got)
		}
	}
	crouched := slices.ContainsFunc(sentOf[*msg.MoveToState](r), func(m *msg.MoveToState) bool { return m.Forward == 0x41000012 })
	if !crouched || len(r.eventsOf(entity.JumpRefused)) != 1 {
		t.Errorf("the crouch was sent: %t; events %v", crouched, r.events)
	}
}

func TestJumps(t *testing.T) {
	const full = 22.2*300/1600 + 0.05
	apex := func(r *rig, keys entity.Controls) (height float32) {
		for r.step(frame, keys); !r.grounded(); r.step(frame, keys) {
			height = max(height, r.at().Origin.Z-94.005)
		}
		for range 10 {
			if r.step(frame, keys); !r.grounded() {
				t.Fatal("the landing bounced")
			}
		}
		return height
	}
	r := sample(t).enter(street(137, 50))
	for _, c := range []struct {
		held   float64
		height float32
	}{{0.02, 0.35}, {0.5, full / 2}, {3, full}} {
		r.hold(c.held, entity.Controls{Jump: true})
		if got := apex(r, entity.Controls{}); !near(got, c.height, 0.02) {
			t.Errorf("held for %v s it rose %v m, want %v", c.held, got, c.height)
		}
	}
	if got := r.pursue(r.Jump(0.25)); got != entity.Reached || r.grounded() || r.pursue(r.Jump(1)) != entity.Blocked {
		t.Errorf("a scripted jump was %v, and a second in the air %v", got, r.Player().Goal.Outcome)
	}
	if got := apex(r, entity.Controls{}); !near(got, full/4, 0.02) {
		t.Errorf("power 0.25 rose %v m", got)
	}

	// Charged from a standstill, the keys aim the leap without moving the feet.
	r.hold(0.1, entity.Controls{Jump: true})
	r.hold(0.9, entity.Controls{Jump: true, Forward: true})
	r.wantNear("while charging the player", r.at(), street(137, 50), 0.01)
	r.step(frame, entity.Controls{Forward: true})
	apex(r, entity.Controls{})
	r.wantNear("the landing, with a sixth of a second's skid,", r.at(), street(137, 50+defaultRun*1.854+1.2), 0.4)
}

func TestConformanceWalksEndAsACEsDo(t *testing.T) {
	data, err := os.ReadFile(worldtest.Conformance(t, "world", "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected struct {
		Physics struct {
			Walks []struct {
				Name               string
				StartCell, EndCell world.CellID
				Start, End         world.Vec3
				Waypoints          [][2]float32
				Reached            bool
			}
		}
	}
	if err := json.Unmarshal(data, &expected); err != nil || len(expected.Physics.Walks) == 0 {
		t.Fatal("no walks: ", err)
	}
	for _, walk := range expected.Physics.Walks {
		r := conformance(t)
		home := walk.StartCell.Landblock()
		r.load(home, walk.EndCell.Landblock())
		r.enter(world.Position{Cell: walk.StartCell, Frame: world.At(walk.Start)})
		outcome := entity.Reached
		for _, p := range walk.Waypoints {
			to := home.OriginIn(r.at().Cell.Landblock()).Add(world.V(p[0], p[1], 0))
			if outcome = r.pursue(r.WalkTo(to.X, to.Y)); outcome != entity.Reached {
				break
			}
		}
		r.wait(0.5)
		if (outcome == entity.Reached) != walk.Reached || r.at().Cell != walk.EndCell || !r.grounded() {
			t.Errorf("%s: %v in %v, want reached %t in %v", walk.Name, outcome, r.at().Cell, walk.Reached, walk.EndCell)
		}
		slack := float32(0.15)
		if walk.Reached {
			slack = 0.02
		}
		r.wantNear(walk.Name, r.at(), world.Position{Cell: walk.EndCell, Frame: world.At(walk.End)}, slack)
	}
}

func TestAWalkBegunInTheAirLandsFirst(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	r.pursue(r.Jump(1))
	start := r.Now()
	if got := r.pursue(r.WalkTo(137, 62)); got != entity.Reached || r.Now()-start > 2500*time.Millisecond {
		t.Errorf("%v after %v at %v", got, r.Now()-start, r.at())
	}
}

func TestBeingBlockedIsNoticedSoon(t *testing.T) {
	for name, to := range map[string][2]float32{"head on": {132, 56}, "sliding": {133, 56.3}} {
		r := sample(t).enter(street(139.5, 56))
		start := r.Now()
		got := r.pursue(r.WalkTo(to[0], to[1]))
		if took := r.Now() - start; got != entity.Blocked || took > 1200*time.Millisecond {
			t.Errorf("%s: %v after %v; the house is 0.53 s away", name, got, took)
		}
		if trace := r.Trace(); len(r.eventsOf(entity.GoalEnded)) != 1 || trace.From.Cell == 0 {
			t.Errorf("%s: events %v, trace %+v", name, r.events, trace)
		}
	}
}

func TestFaceAndInterruptions(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	for _, heading := range []float32{90, 350, 350, 10, -160, 740} {
		if got := r.pursue(r.Face(heading)); got != entity.Reached || r.at().Rot.Forward().Sub(world.Facing(heading).Forward()).Len() > 1e-5 {
			t.Errorf("facing %v: %v at %v", heading, got, r.at().Rot.Heading())
		}
	}
	r.wait(1)
	if !near(r.at().Rot.Heading(), 20, 1e-3) || r.at().Origin.Flat() != world.V(137, 60, 0) {
		t.Errorf("afterwards the player is at %v", r.at())
	}
	if r.WalkTo(nan, 0) == nil || r.Face(nan) == nil || r.Jump(2) == nil || r.WalkTo(137, 80) != nil {
		t.Error("a bad goal was taken, or a good one was not")
	}
	r.wait(0.2)
	r.hold(0.1, entity.Controls{Stop: true})
	if r.Freeze(); r.Player().Goal.Outcome != entity.Interrupted || !errors.Is(r.Face(0), entity.ErrCannotMove) {
		t.Errorf("after a key the goal is %v", r.Player().Goal.Outcome)
	}
}

func TestTheServerWalksThePlayerToWhatIsUsed(t *testing.T) {
	r := sample(t).enter(street(137, 76))
	r.hear(human(other, street(127, 70)), ordered(me, 1, msg.MoveToObject, other, street(127, 70)))
	r.wait(6)
	reports := sentOf[*msg.AutonomousPosition](r)
	arrived := slices.IndexFunc(reports, func(m *msg.AutonomousPosition) bool {
		return m.Position.OffsetTo(street(127, 70)).Len() <= 2*0.679+0.6
	})
	if arrived < 0 || reports[arrived].ServerControlSeq != 1 || len(sentOf[*msg.MoveToState](r)) != 0 {
		t.Errorf("the server heard %d positions (arrival: %d) and %d changes of mind", len(reports), arrived, len(sentOf[*msg.MoveToState](r)))
	}

	r.hear(ordered(me, 2, msg.MoveToPosition, 0, street(153, 70)))
	r.wait(2)
	r.hold(0.1, entity.Controls{Stop: true})
	if r.wait(1); r.Player().Steered || r.at().Origin.X > 138 || len(sentOf[*msg.MoveToState](r)) != 1 {
		t.Errorf("a key did not take control back: at %v", r.at())
	}

	r.arrive(inCorridor(10, -61))
	r.hear(ordered(me, 3, msg.MoveToPosition, 0, inCorridor(10, -51)))
	if r.wait(5); r.at().Origin.Y > -58 || r.Me().Motion.Order.Kind != entity.NoOrder {
		t.Error("the player is still walking into the wall")
	}
}

func TestThePlayerComesWithinReachOfWhereTheServerHasAnother(t *testing.T) {
	const reach, edges = 2, 2 * 0.679
	r := sample(t).enter(street(137, 76))
	patron, truly := human(other, street(137, 72.7)), street(137, 72.4)
	patron.DescriptionFlags |= msg.IsPlayer
	order := ordered(me, 1, msg.MoveToObject, other, truly)
	order.Params.Distance = reach
	r.hear(patron, order)
	r.wait(4)
	reports := sentOf[*msg.AutonomousPosition](r)
	if gap := reports[len(reports)-1].Position.OffsetTo(truly).Len() - edges; gap > reach {
		t.Errorf("the server sees the player stop %.2f m off", gap)
	}
}

func TestHeldKeysWaitForTheServersActionButNotForDeath(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	run := entity.Controls{Forward: true}
	r.hold(0.5, run)
	r.hear(does(me, 1, 0x10000153, 1)) // a recall's two seconds
	r.hold(0.5, run)
	from := r.at()
	r.hold(1, run)
	r.wantNear("during the action the player", r.at(), from, 0)
	if r.hold(1.5, run); from.OffsetTo(r.at()).Y < 3 {
		t.Error("the held key never took over again")
	}
	r.hear(does(me, 2, msg.Dead, 1))
	r.wait(1)
	from = r.at()
	r.hold(2, run)
	r.wantNear("the dead player", r.at(), from, 0)
}

func TestTheServersRunRateIsAdopted(t *testing.T) {
	r := bare(t).enter(street(84, 50))
	echo := does(me, 1, msg.RunForward, 3)
	echo.Autonomous, echo.ServerControlSeq = true, 0
	if r.hear(echo); r.Player().Sheet.RunRate() != 3 || r.Player().Steered {
		t.Errorf("the rate is %v", r.Player().Sheet.RunRate())
	}
}
