package entity_test

import (
	"math/rand/v2"
	"testing"

	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

// session is a rig that plays on the sandbox, in the sample world.
type session struct {
	*rig
	server *sandbox.Sandbox
	conn   link.Conn
}

func play(t *testing.T, place string) *session {
	set, err := dat.Open(sampletest.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = set.Close() })
	s := &session{rig: bare(t)}
	if s.lib, err = land.NewLibrary(set, land.Options{}); err != nil {
		t.Fatal(err)
	}
	content := sampletest.Content(t)
	start, _ := content.Place(place)
	if s.server, err = sandbox.New(sandbox.Config{Library: s.lib, Spawns: content, Start: &start}); err != nil {
		t.Fatal(err)
	}
	s.unload(town)
	if s.conn, err = s.server.Dial(link.Config{Account: "tester"}); err != nil {
		t.Fatal(err)
	}
	if s.run(1, entity.Controls{}); !s.grounded() {
		t.Fatalf("not standing in %s after a second: %v", place, s.events)
	}
	s.forget()
	return s
}

func (s *session) run(seconds float64, c entity.Controls) {
	send := func(m msg.Message) { s.conn.Send(msg.Encode(m)) }
	for range int(seconds*60 + 0.5) {
		events, sent := len(s.events), len(s.sent)
		s.server.Step(frame)
		for _, data := range s.conn.Receive() {
			m, err := msg.Decode(msg.S2C, data)
			if err != nil {
				s.t.Fatal(err)
			}
			if list, ok := m.(*msg.CharacterList); ok {
				send(&msg.CharacterEnterWorldRequest{})
				send(&msg.CharacterEnterWorld{GUID: list.Characters[0].GUID, Account: list.Account})
			}
			s.Receive(m)
		}
		s.collect()
		for _, e := range s.events[events:] {
			if e.Kind == entity.Destination {
				s.load(e.To.Cell.Landblock())
				s.arrive(e.To)
				send(&msg.LoginComplete{})
			}
		}
		s.step(frame, c)
		for _, m := range s.sent[sent:] {
			send(m.GameAction)
		}
	}
}

func TestTheSandboxTakesEveryMoveOfARandomWalk(t *testing.T) {
	for i, place := range []string{"Town square", "Tavern", "Cellar", "Meeting Hall"} {
		s := play(t, place)
		rng := rand.New(rand.NewPCG(1, uint64(i)))
		oneIn := func(n int) bool { return rng.IntN(n) == 0 }
		for range 50 {
			s.run(rng.Float64(), entity.Controls{Forward: !oneIn(4), TurnLeft: oneIn(3), StepRight: oneIn(5), Walk: oneIn(4), Jump: oneIn(8)})
		}
		s.run(5, entity.Controls{})
		reports := s.Player().Reports
		if stats := s.server.Stats(); stats.Refusals != 0 || reports.Missed != 0 || len(reports.Pending) != 0 || reports.Sent < 50 {
			t.Errorf("%s: of %d reports %d had no echo; the server says %+v", place, reports.Sent, reports.Missed, stats)
		}
		s.wantNear(place+": the server's idea of the player", s.Player().Server, s.at(), 0.01)
	}
}

func TestAPortalTakesThePlayerWhetherUsedOrTouched(t *testing.T) {
	for _, used := range []bool{true, false} {
		s := play(t, "Alderbrook")
		var portal *entity.Object
		for o := range s.All() {
			if o.IsPortal() && o.Position().Origin.X > 100 {
				portal = o
			}
		}
		if to := portal.Position().Origin; used {
			s.conn.Send(msg.Encode(&msg.Use{GUID: portal.ID}))
		} else if err := s.WalkTo(to.X, to.Y); err != nil {
			t.Fatal(err)
		}
		s.run(8, entity.Controls{})
		if got := s.eventsOf(entity.Destination); len(got) != 1 || s.at().Cell != hall.Cell || !s.grounded() {
			t.Errorf("used %t: at %v after %v", used, s.at(), s.events)
		}
	}
}

func TestPatrolsAreShownWhereTheSandboxHasThem(t *testing.T) {
	s := play(t, "Town square")
	before := map[world.ObjectID]world.Position{}
	var travelled, worst float32
	for range 60 * 30 {
		s.run(1.0/60, entity.Controls{})
		for o := range s.All() {
			if was, seen := before[o.ID]; seen {
				travelled += was.OffsetTo(o.Drawn()).Len()
			}
			before[o.ID], worst = o.Drawn(), max(worst, o.Motion.Slip.Len())
		}
	}
	if travelled < 30 || worst > 1 {
		t.Errorf("they went %v m, and were up to %v m out", travelled, worst)
	}
}
