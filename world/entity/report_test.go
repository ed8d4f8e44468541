package entity_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

func TestReportsHaveTheRetailClientsFormAndCadence(t *testing.T) {
	r := sample(t).enter(street(132, 74))
	start := r.Now()
	r.hold(0.7, entity.Controls{Forward: true})
	r.wait(2)
	r.hold(0.7, entity.Controls{TurnLeft: true})
	r.wait(2)
	r.hold(0.5, entity.Controls{Jump: true})
	r.wait(4)
	r.hold(2.6, entity.Controls{Forward: true})
	r.hold(0.5, entity.Controls{Forward: true, Walk: true})

	var got []string
	for _, s := range r.sent {
		line := fmt.Sprintf("%.1f %T", (s.at - start).Seconds(), s.GameAction)
		if _, ok := s.GameAction.(*msg.MoveToState); ok {
			const header, report = 12, 44
			data := msg.Encode(s.GameAction)
			line += " " + hex.EncodeToString(data[header:len(data)-report]) + " " + hex.EncodeToString(data[len(data)-4:])
		}
		got = append(got, line)
	}
	// As far as the jump, the bytes and the delays are those of the retail client for the same keys.
	want := []string{
		"0.0 *msg.MoveToState 050000000200000005000045 01000000",
		"0.7 *msg.MoveToState 0100000002000000 01000000",
		"1.7 *msg.AutonomousPosition",
		"2.7 *msg.MoveToState 01010000020000000e000065 01000000",
		"3.4 *msg.MoveToState 0100000002000000 01000000",
		"4.4 *msg.AutonomousPosition",
		"5.4 *msg.MoveToState 0100000002000000 03000000",
		"5.9 *msg.Jump",
		"9.9 *msg.MoveToState 050000000200000005000045 01000000",
		"10.9 *msg.AutonomousPosition",
		"11.2 *msg.AutonomousPosition", // a new cell
		"12.2 *msg.AutonomousPosition",
		"12.5 *msg.MoveToState 0400000005000045 01000000",
	}
	if !slices.Equal(got, want) {
		t.Errorf("sent\n%q\nwant\n%q", got, want)
	}
}

func TestTheMouseIsReportedTwiceASecond(t *testing.T) {
	r := bare(t).enter(street(84, 50))
	r.wait(1)
	r.hold(2.9, entity.Controls{MouseTurn: 1})
	r.wait(0.5)
	sent := sentOf[*msg.MoveToState](r)
	if len(sent) != 7 || sent[6].Position != r.at() {
		t.Errorf("%d reports, the last of %v", len(sent), sent[len(sent)-1].Position)
	}
}

func TestCellAndPositionAgreeAcrossABorder(t *testing.T) {
	r := sample(t)
	r.load(0xA9B3)
	r.enter(street(134, 7))
	if got := r.pursue(r.WalkTo(116, -10)); got != entity.Reached || r.at().Cell.Landblock() != 0xA9B3 {
		t.Fatalf("%v at %v", got, r.at())
	}
	reports := sentOf[*msg.AutonomousPosition](r)
	for _, m := range reports {
		if cell, _ := m.Position.Cell.Landblock().OutdoorCellAt(m.Position.Origin); cell != m.Position.Cell {
			t.Errorf("reported %v, which is in %v", m.Position, cell)
		}
	}
	if len(reports) < 2 {
		t.Errorf("%d reports for two new cells", len(reports))
	}
}

func TestTouchingAPortalIsReportedAtOnce(t *testing.T) {
	for name, leap := range map[string]bool{"grazing it": false, "leaping through it": true} {
		r := sample(t).enter(street(137, 50))
		r.hear(portal(other, street(138.2, 57.5)))
		r.hold(0.4, entity.Controls{Forward: true})
		if leap {
			r.hold(0.2, entity.Controls{Forward: true, Jump: true})
		}
		r.hold(0.8, entity.Controls{Forward: true})
		touches := func(m *msg.AutonomousPosition) bool {
			return m.Position.OffsetTo(street(138.2, 57.5)).Flat().Len() < 0.9+0.48 && m.Contact != leap
		}
		if !slices.ContainsFunc(sentOf[*msg.AutonomousPosition](r), touches) || len(r.eventsOf(entity.PortalTouched)) != 1 {
			t.Errorf("%s: no report touches the portal; events %v", name, r.events)
		}
	}
}

func TestAReportWithoutAnEchoIsNoticed(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	r.hear(moved(me, 1, r.at()))
	r.hold(2.5, entity.Controls{Forward: true, Walk: true})
	r.wait(1.1)
	var places []world.Position
	for _, report := range r.Player().Reports.Pending {
		places = append(places, report.Position)
	}
	if len(places) != 4 || len(r.eventsOf(entity.NotEchoed)) != 1 {
		t.Fatalf("%d reports are pending; events %v", len(places), r.events)
	}
	r.hear(moved(me, 2, places[0]), moved(me, 3, places[2]), moved(me, 4, places[3]))
	r.wait(5)
	p := r.Player()
	if missed := r.eventsOf(entity.NotEchoed); len(missed) != 2 || missed[1].To != places[1] || missed[1].From != places[0] {
		t.Errorf("missed %v, want the second to be %v", missed, places[1])
	}
	if p.Server != r.at() || p.Reports.Missed != 2 || len(p.Reports.Unechoed) != 2 || len(r.eventsOf(entity.Corrected)) != 0 {
		t.Errorf("the server has %v; %+v", p.Server, p.Reports)
	}
}

func TestReportsHeldUpByALossShareOneEcho(t *testing.T) {
	r := bare(t).enter(street(137, 50))
	r.hold(2.5, entity.Controls{TurnLeft: true})
	r.ReportsHeldUp()
	pending := r.Player().Reports.Pending
	if len(pending) < 3 {
		t.Fatalf("%d reports are pending", len(pending))
	}
	r.hear(moved(me, 1, pending[len(pending)-1].Position))
	if left := r.Player().Reports.Pending; len(left) != 0 {
		t.Errorf("one echo left %d reports of the same place unanswered", len(left))
	}

	r = sample(t).enter(street(137, 50))
	r.hold(2.5, entity.Controls{Forward: true, Walk: true})
	r.ReportsHeldUp()
	pending = r.Player().Reports.Pending
	r.hear(moved(me, 1, pending[len(pending)-1].Position))
	if missed := r.Player().Reports.Missed; missed != 0 || len(pending) < 3 {
		t.Errorf("%d of %d reports count as refused", missed, len(pending))
	}
}

func TestHeldKeysAreReportedAgainAfterAJump(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	r.hold(0.3, entity.Controls{Forward: true, Jump: true})
	r.hold(0.2, entity.Controls{Forward: true})
	inTheAir := len(sentOf[*msg.MoveToState](r))
	r.hold(2, entity.Controls{Forward: true})
	sent := sentOf[*msg.MoveToState](r)[inTheAir:]
	if len(sent) != 1 || sent[0].Forward != msg.WalkForward || !sent[0].Contact {
		t.Errorf("sent %+v after the jump", sent)
	}
}

// ACE moves nobody in a landblock that has been empty for a minute, until the newcomer's next heartbeat.
func TestADormantLandblockEchoesLateAndOnce(t *testing.T) {
	r := sample(t).enter(street(137, 50))
	r.hold(4.5, entity.Controls{Forward: true, Walk: true})
	pending := r.Player().Reports.Pending
	r.hear(moved(me, 1, pending[len(pending)-1].Position))
	if missed := r.Player().Reports.Missed; missed != 0 || len(pending) < 5 {
		t.Errorf("%d of %d reports count as refused", missed, len(pending))
	}

	r = sample(t).enter(street(137, 50))
	if r.wait(8.5); r.Player().Reports.Missed != 1 {
		t.Errorf("with no echo at all, %d reports count as refused", r.Player().Reports.Missed)
	}
}
