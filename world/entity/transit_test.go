package entity_test

import (
	"slices"
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

func teleported(teleport, position msg.Seq, to world.Position) *msg.UpdatePosition {
	m := moved(me, position, to)
	m.TeleportSeq = teleport
	return m
}

func TestEveryNumberingGivesExactlyOneArrival(t *testing.T) {
	here, there := street(84, 7), street(150, 90)
	for _, old := range []msg.Seq{4, 65535} {
		next := old + 1
		announce := func(seq msg.Seq) msg.Message { return &msg.PlayerTeleport{TeleportSeq: seq} }
		for name, c := range map[string]struct {
			messages []msg.Message
			cause    entity.Cause
		}{
			"retail":            {[]msg.Message{announce(old), teleported(next, 1, there)}, entity.Announced},
			"ACE":               {[]msg.Message{announce(next), teleported(next, 1, there), teleported(next, 2, there)}, entity.Announced},
			"a late echo first": {[]msg.Message{announce(old), teleported(old, 1, here), teleported(next, 2, there)}, entity.Announced},
			"a late echo last":  {[]msg.Message{announce(next), teleported(next, 1, there), teleported(old, 2, here)}, entity.Announced},
			"admin move":        {[]msg.Message{teleported(next, 1, there)}, entity.Unannounced},
			"retail, overtaken": {[]msg.Message{teleported(next, 1, there), announce(old)}, entity.Unannounced},
			"ACE, overtaken":    {[]msg.Message{teleported(next, 1, there), announce(next), teleported(next, 2, there)}, entity.Unannounced},
		} {
			r := bare(t)
			player := human(me, here)
			player.Sequences = msg.Sequences{Teleport: old, ServerControl: 8}
			r.hear(&msg.PlayerCreate{GUID: me}, player)
			r.arrive(here)
			r.hold(0.1, entity.Controls{Forward: true})
			r.forget()

			for _, m := range c.messages {
				r.hear(m)
				r.hold(0.5, entity.Controls{Forward: true, Jump: true, MouseTurn: 1})
			}
			got, begun := r.eventsOf(entity.Destination), len(r.eventsOf(entity.TeleportBegun))
			if len(got) != 1 || got[0].To != there || got[0].Cause != c.cause || (begun == 1) != (c.cause == entity.Announced) || len(r.sent) != 0 {
				t.Errorf("%s from %d: events %v, and %d messages sent in transit", name, old, r.events, len(r.sent))
			}
			r.arrive(there)
			r.wait(0.1)
			want := msg.Report{Position: there, ServerControlSeq: 8, TeleportSeq: next}
			if reports := sentOf[*msg.AutonomousPosition](r); len(reports) != 1 || reports[0].Report != want {
				t.Errorf("%s from %d: afterwards sent %+v", name, old, reports)
			}
		}
	}
}

func TestDestinationsThatChangeOrCannotBe(t *testing.T) {
	r := bare(t).enter(street(84, 7))
	lost := hall
	lost.Origin.X = nan
	r.Step(frame, entity.Controls{Forward: true}) // its report is not yet taken
	r.hear(&msg.PlayerTeleport{TeleportSeq: 1}, teleported(1, 1, street(9, 9)), teleported(1, 2, hall), teleported(1, 3, hall),
		&msg.PlayerTeleport{TeleportSeq: 2}, teleported(2, 4, lost), teleported(2, 5, lost))
	var causes []entity.Cause
	got := r.eventsOf(entity.Destination)
	for _, e := range got {
		causes = append(causes, e.Cause)
	}
	if want := []entity.Cause{entity.Announced, entity.Redirected, entity.Announced}; !slices.Equal(causes, want) {
		t.Fatalf("causes are %v, want %v", causes, want)
	}
	if got[1].Problem != "" || got[2].Problem == "" || r.at() != street(84, 7) || len(r.sent) != 0 {
		t.Errorf("events %v; at %v; %d sent", got, r.at(), len(r.sent))
	}
}

func TestAJumpDoesNotSurviveATeleportAndACorrectionIsAppliedOnce(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	r.hold(0.5, entity.Controls{Forward: true})
	r.hold(0.5, entity.Controls{Forward: true, Jump: true})
	r.hold(0.2, entity.Controls{Forward: true})
	midAir := street(120, 70)
	midAir.Origin.Z += 5
	r.hear(&msg.PlayerTeleport{TeleportSeq: 1}, teleported(1, 1, midAir))
	r.arrive(midAir)
	r.wait(2)
	r.wantNear("the landing", r.at(), street(120, 70), 0.01)

	r.pursue(r.WalkTo(126, 70))
	r.forget()
	back := teleported(1, 2, street(122, 70))
	back.ForcePositionSeq = 1
	r.hear(back)
	r.step(frame, entity.Controls{})
	if reports := sentOf[*msg.AutonomousPosition](r); len(reports) != 1 || reports[0].ForcePositionSeq != 1 || reports[0].Position != r.at() {
		t.Errorf("the correction was answered with %+v", reports)
	}
	r.wantNear("the corrected player", r.at(), street(122, 70), 0.01)
	r.pursue(r.WalkTo(126, 70))
	again := *back
	again.PositionSeq++
	r.hear(back, &again)
	r.wait(0.1)
	r.wantNear("after its repeats the player", r.at(), street(126, 70), 0.01)
	got := r.eventsOf(entity.Corrected)
	if len(got) != 1 || !near(got[0].Gap(), 4, 0.01) || got[0].Seq != 1 || len(r.eventsOf(entity.Destination)) != 0 {
		t.Errorf("events %v", r.events)
	}
}

func TestALateArrivalStaysStillUntilItsGroundComes(t *testing.T) {
	r := sample(t).enter(street(84, 7))
	there := world.Position{Cell: 0x016C01BC, Frame: world.At(world.V(50, -30, 0.4))}
	r.hear(teleported(1, 1, there))
	r.Await(there)
	r.Resume()
	r.hold(2, entity.Controls{Forward: true})
	if r.at() != there || r.grounded() || len(r.sent) != 0 {
		t.Errorf("without ground the player is at %v and has sent %d messages", r.at(), len(r.sent))
	}
	r.load(market)
	r.wait(0.1)
	there.Origin.Z = 0.005
	r.wantNear("with it the player", r.at(), there, 0.01)
	if !r.grounded() || len(r.eventsOf(entity.Settled)) != 1 || len(sentOf[*msg.AutonomousPosition](r)) != 1 {
		t.Errorf("events %v; %d sent", r.events, len(r.sent))
	}
}
