package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

func TestBeingHiddenWithNoTeleportIsExplainedOnce(t *testing.T) {
	const complaint = "has hidden the player"
	for _, cure := range []string{"recall lifestone\narrive", "fault clear", "logoff\nenter Wanderer"} {
		p := apptest.Start(t)
		from := p.Run("step 400\nfault vanish")
		s := p.Run("step 900\nsay still here\nwait chat.last contains 'still here'")
		p.Said(fmt.Sprintf("%s since frame %d,", complaint, from.Frame+1))
		if s.Teleport.Count != 1 || s.Teleport.Cover != frame.CoverOff || s.Player.Pos != from.Player.Pos || loginCompletes(p, from.Frame) != 0 {
			t.Errorf("a teleport was made up: %+v", s.Teleport)
		}
		if p.Run("%s\nstep 400", cure); playerObject(p).State&msg.StateHidden != 0 {
			t.Errorf("still hidden after %q", cure)
		}
		p.Said(complaint)
	}
}

var windowed = frame.Hands{Viewport: frame.Size{Width: 800, Height: 600}}

func playerObject(p *apptest.Play) *frame.Object {
	s := p.Step(host.FrameTime, windowed)
	return s.Entities.Find(s.Player.ID)
}

func TestWalkingAKilometreOutInADungeonKeepsItsLandblock(t *testing.T) {
	p, to := apptest.Start(t), sampletest.Place(t, "Long Deep, far end")
	arrived := p.Run("teleport %v\narrive", to)
	rooms := map[world.CellID]bool{}
	p.Each = func(s *frame.Snapshot) {
		rooms[s.Player.Cell] = true
		if s.Stream.Window.LastTicket != arrived.Stream.Window.LastTicket || s.Stream.Resident != 1 || s.Flood.Drawn == 0 || s.Flood.Outside {
			t.Fatalf("frame %d: streaming is %+v and the flood %+v", s.Frame, s.Stream.Window.Want, s.Flood)
		}
	}
	for _, way := range []world.Vec3{{X: 20}, {X: -20}, {Y: 20}, {Y: -20}} {
		there := to.Origin.Add(way)
		p.Run("walkto %v %v\nwalkto %v %v", there.X, there.Y, to.Origin.X, to.Origin.Y)
	}
	sent := reports(p, arrived.Frame)
	if len(rooms) < 2 || len(sent) == 0 || p.Latest().Server.Refusals > 0 ||
		slices.ContainsFunc(sent, func(r msg.Report) bool { return r.Position.Cell.Landblock() != to.Cell.Landblock() }) {
		t.Errorf("walked %d rooms and reported %+v", len(rooms), sent)
	}
}

func TestAPlayerWhoTeleportsAwayLeavesNoGhost(t *testing.T) {
	t.Parallel()
	options, _ := serve(t, sandbox.Config{Start: &world.Location{Position: hall(t), HasHeight: true}})
	options.Settings.Cover = frame.StyleNone
	stays := apptest.Open(t, options)
	options.World.Account = "another"
	leaves := apptest.Open(t, options)
	stays.Enter()
	leaves.Enter()
	other := leaves.Latest().Player.ID
	await := func(what string, until func(s *frame.Snapshot, drawn bool) bool) {
		for end := time.Now().Add(20 * time.Second); time.Now().Before(end); time.Sleep(host.FrameTime) {
			leaves.Step(host.FrameTime, windowed)
			s := stays.Step(host.FrameTime, windowed)
			if until(s, slices.ContainsFunc(s.View.Figures, func(f land.Figure) bool { return f.ID == other })) {
				return
			}
		}
		t.Fatal("gave up waiting for ", what)
	}
	await("the other player to be drawn", func(_ *frame.Snapshot, drawn bool) bool { return drawn })
	leaves.Run("teleport %v", sampletest.Place(t, "Marketplace"))
	await("word of the departure", func(s *frame.Snapshot, drawn bool) bool {
		o := s.Entities.Find(other)
		gone := o == nil || o.Position.Cell.Landblock() != s.Player.Cell.Landblock()
		if gone && drawn {
			t.Error("the figure outlived the position that took it away")
		}
		return gone
	})
}

func TestTheBudgetKeepsTheOrderOfOneObjectsMessages(t *testing.T) {
	p := apptest.Start(t)
	calm := p.Run("step 60").Entities
	// Each of the same ids is created, deleted and created again, all within one backlog.
	s := p.Run("set message_budget 7\nfault flood 200 now\nfault clear\nfault flood 150 now\nwait entities.backlog > 400\nwait entities.backlog == 0")
	if s.Entities.Count != calm.Count+150 || s.Entities.Unknown != calm.Unknown {
		t.Errorf("%d objects after %d, and %d updates for none", s.Entities.Count, calm.Count, s.Entities.Unknown)
	}
}

func TestARefusedRecallIsPutInWords(t *testing.T) {
	p := apptest.Start(t)
	s := p.Run("recall marketplace\nrecall lifestone\nstep 5")
	busy, _ := msg.Notice(&msg.WeenieError{Code: msg.TooBusy})
	if !strings.Contains(strings.ToLower(busy), "busy") || !slices.ContainsFunc(s.Chat.Lines, func(line frame.Line) bool { return line.Text == busy }) {
		t.Errorf("%q is not in %+v", busy, s.Chat.Lines)
	}
}

func TestAnArrivalThatFitsNowhereSaysSo(t *testing.T) {
	p := apptest.Open(t, apptest.Options(t))
	p.Enter()
	p.Run("teleport 0x9DA80001 [12 12 -9]\narrive\nexpect player.grounded") // the open sea, which nobody may enter
	p.Said("no free spot near 0x9DA80001")
}
