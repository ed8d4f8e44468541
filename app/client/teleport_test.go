package client_test

import (
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func hall(t *testing.T) world.Position        { return sampletest.Place(t, "Meeting Hall") }
func distantTown(t *testing.T) world.Position { return sampletest.Place(t, "Saltmere") }

func loginCompletes(p *apptest.Play, after int) int {
	return len(apptest.Sent[*msg.LoginComplete](p, after))
}

// reports lists the positions sent after a frame.
func reports(p *apptest.Play, after int) (sent []msg.Report) {
	for _, m := range apptest.Sent[*msg.AutonomousPosition](p, after) {
		sent = append(sent, m.Report)
	}
	for _, m := range apptest.Sent[*msg.MoveToState](p, after) {
		sent = append(sent, m.Report)
	}
	return sent
}

func TestATeleportGoesThroughEveryPhaseOnce(t *testing.T) {
	p, to := apptest.Start(t), hall(t)
	var steps []string
	p.Each = func(s *frame.Snapshot) {
		steps = slices.Compact(append(steps, fmt.Sprint(s.Teleport.Phase, "/", s.Teleport.Cover)))
	}
	asked := p.Latest().Frame
	s := p.Run("teleport %v\narrive\nstep 5", to)
	const want = "Idle/Off Holding/WorldFadeOut Placing/WorldFadeOut Placing/TunnelFadeIn Placing/Tunnel Placing/TunnelContinue Placing/TunnelFadeOut Placing/WorldFadeIn Idle/Off"
	if got := strings.Join(steps, " "); got != want {
		t.Errorf("went through %s", got)
	}
	if s.Player.Cell != to.Cell || !s.Player.Grounded || s.Teleport.Outcome != frame.Ready || loginCompletes(p, asked) != 1 || s.Stream.Lane != nil {
		t.Errorf("ended as %+v, %+v", s.Player, s.Teleport)
	}
	if !s.Stream.Collapsed || s.Stream.Resident != 1 || s.Flood.Outside {
		t.Errorf("in a dungeon, streaming is %+v and the flood %+v", s.Stream, s.Flood)
	}
	sent := reports(p, asked)
	if len(sent) == 0 || slices.ContainsFunc(sent, func(r msg.Report) bool { return r.Position.Cell != to.Cell }) {
		t.Errorf("reported %+v", sent)
	}
	for stage, mark := range s.Teleport.Current.Marks {
		if !mark.Reached() {
			t.Errorf("the timeline has no %v", frame.Stage(stage))
		}
	}
}

func TestMovementStopsInTransitAndChatGoesOn(t *testing.T) {
	p, to := apptest.Start(t), distantTown(t)
	from := p.Run("fault delay %v 200\nteleport %v\nwait teleport.in_transit", to.Cell, to)
	for range 30 {
		p.Step(host.FrameTime, frame.Hands{Controls: entity.Controls{Forward: true, TurnLeft: true, Jump: true}})
	}
	s := p.Run("walkto 0 0\nsay still here\nstep 5")
	if s.Player.Pos != from.Player.Pos || len(reports(p, from.Frame-1)) > 0 || s.Chat.Last != `You say, "still here"` {
		t.Errorf("at %v, reported %v, chat %q", s.Player.Pos, reports(p, from.Frame-1), s.Chat.Last)
	}
	if s.Teleport.Awaiting != "landblock" || !strings.Contains(s.Teleport.Sentence, "is still being built") {
		t.Errorf("an outdoor destination awaits %q: %s", s.Teleport.Awaiting, s.Teleport.Sentence)
	}
	if old := from.View.Blocks.Block(from.Player.Cell.Landblock()); old == nil || s.View.Resident.Block(old.ID) != nil {
		t.Error("the old landblock should fade out in the view, and be dropped from the window")
	}
}

func TestALateArrivalWaitsForItsGround(t *testing.T) {
	for _, to := range []world.Position{hall(t), distantTown(t)} {
		p := apptest.Start(t)
		asked := p.Latest().Frame
		s := p.Run("fault delay %v 900\nteleport %v\narrive\nwalkto %v %v", to.Cell, to, to.Origin.X, to.Origin.Y)
		held := s.Teleport.Current.Marks[frame.StagePlaced].Frame - s.Teleport.Current.Marks[frame.StageAim].Frame
		if s.Teleport.Outcome != frame.Late || held != 600 || loginCompletes(p, asked) != 1 {
			t.Errorf("outcome %s after %d frames", s.Teleport.Outcome, held)
		}
		p.Said("Late: after 10s")
		p.Each = func(s *frame.Snapshot) {
			if s.Player.Still && (s.Player.Cell != to.Cell || s.Player.Pos != to.Origin) {
				t.Fatalf("the waiting body is at %v %v", s.Player.Cell, s.Player.Pos)
			}
		}
		if s = p.Run("wait player.grounded\nstep 5"); s.Player.Cell != to.Cell || s.Server.Refusals != 0 {
			t.Errorf("settled as %+v", s.Player)
		}
	}
}

func TestTheSafetyNet(t *testing.T) {
	dungeon, town := hall(t).Cell, distantTown(t).Cell
	for name, c := range map[string]struct {
		fault   string
		cell    world.CellID
		outcome frame.Outcome
		says    string
		terrain bool
	}{
		"past the last room": {"", dungeon.Landblock().Room(5000), frame.Impossible, "there is no room", true},
		"a missing room":     {fmt.Sprint("fault hide ", dungeon), dungeon, frame.Impossible, "is missing. The player stands", true},
		"a corrupt room":     {fmt.Sprint("fault corrupt ", dungeon), dungeon, frame.Impossible, "is unreadable. The player stands", true},
		"a failed build":     {fmt.Sprint("fault fail ", town), town, frame.Impossible, "Impossible: landblock", false},
		"no such landblock":  {"", 0x70700001, frame.Impossible, "have no landblock 0x7070", false},
		"off the grid":       {"", 0xFF700001, frame.Refused, "outside the world grid", false},
		"no such cell":       {"", dungeon.Landblock().Cell(0x41), frame.Impossible, "neither a land cell nor a room", true},
		"the terrain's id":   {"", dungeon.Landblock().Cell(0xFFFF), frame.Impossible, "neither a land cell nor a room", true},
		"no cell at all":     {"", 0, frame.Refused, "neither a land cell nor a room", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := apptest.Start(t)
			before := p.Run("set cover none\nstep 5\n%s", c.fault)
			y := -60
			if c.cell.Outdoors() {
				y = 20 // outdoors, the point decides the landblock
			}
			s := p.Run("teleport %v [30 %d 0]\narrive\nstep 100\nwalkto 31 1", c.cell, y)
			p.Said(c.says)
			if took := s.Teleport.Current.Marks[frame.StageControl].Frame - before.Frame; s.Teleport.Outcome != c.outcome || took > 5 || loginCompletes(p, before.Frame) != 1 {
				t.Errorf("outcome %s after %d frames", s.Teleport.Outcome, took)
			}
			if c.terrain && (s.Player.Cell.Landblock() != c.cell.Landblock() || s.Player.Indoors || !s.Player.Grounded || s.Player.Goal != "reached") {
				t.Errorf("not walking on the destination's terrain: %+v", s.Player)
			}
			if !c.terrain && (s.Player.Cell != before.Player.Cell || s.Player.Pos != before.Player.Pos || len(reports(p, before.Frame)) > 0) {
				t.Errorf("moved to %v or reported %v", s.Player.Pos, reports(p, before.Frame))
			}
			if c.outcome == frame.Refused && s.Stream.Window.Want != before.Stream.Window.Want {
				t.Error("streaming was recentred")
			}
			p.Run("say hello\nwait chat.last contains 'hello'\nrecall lifestone\narrive\nexpect teleport.outcome == 'ready' && player.grounded && server.refusals == 0")
		})
	}
}

func TestABadRecordIsReportedOnceAndHoldsUpNothing(t *testing.T) {
	p, to := apptest.Start(t), hall(t)
	s := p.Run("fault corrupt %v\nteleport %v\narrive\nreload", to.Cell+1, to)
	p.Said(fmt.Sprint("EnvCell ", to.Cell+1))
	if s.Teleport.Outcome != frame.Ready || s.Stream.Faults != 1 {
		t.Errorf("outcome %s with %d faults", s.Teleport.Outcome, s.Stream.Faults)
	}
}

func TestPortalSpaceThatNeverEnds(t *testing.T) {
	p := apptest.Start(t)
	from := p.Latest()
	s := p.Run("fault withhold\nteleport %v\nstep 120", hall(t))
	if s.Teleport.Awaiting != "destination" || !strings.Contains(s.Teleport.Sentence, fmt.Sprintf("since frame %d", from.Frame+2)) {
		t.Errorf("awaiting %q: %s", s.Teleport.Awaiting, s.Teleport.Sentence)
	}
	s = p.Run("arrive\nstep 100")
	p.Said("named no destination")
	if s.Player.Pos != from.Player.Pos || len(reports(p, from.Frame+1)) > 0 {
		t.Errorf("a position was invented: %v, %v", s.Player.Pos, reports(p, from.Frame+1))
	}
}

func TestANewLoginInheritsNothingFromATransit(t *testing.T) {
	p := apptest.Start(t)
	s := p.Run("fault withhold\nteleport %v\nstep 60\nlogoff", hall(t))
	if s.Teleport.InTransit || s.Teleport.Cover != frame.CoverOff || s.Entities.Count != 0 || s.Stream.Resident != 0 || s.Player.Cell != 0 {
		t.Errorf("at the character list: %+v, %+v", s.Teleport, s.Stream)
	}
	back := p.Run("enter %s", s.Login.Character)
	if back.Teleport.Current.Cause != frame.ByLogin || back.Teleport.Outcome != frame.Ready || loginCompletes(p, s.Frame) != 1 || !back.Player.Grounded {
		t.Errorf("came back as %+v", back.Teleport)
	}
}

func TestEitherNumberingGivesOneArrival(t *testing.T) {
	for _, numbering := range []string{"ace", "retail"} {
		p := apptest.Start(t)
		before := p.Run("fault numbering %s", numbering)
		s := p.Run("teleport %v\narrive\nstep 200", hall(t))
		if s.Teleport.Count != before.Teleport.Count+1 || loginCompletes(p, before.Frame) != 1 || s.Server.Unechoed != 0 {
			t.Errorf("%s: %+v", numbering, s.Teleport)
		}
	}
}

func TestTwoTeleportsInARowEndAtTheSecond(t *testing.T) {
	first, second := distantTown(t), hall(t)
	for _, gap := range []int{0, 3, 40, 58, 64} {
		p := apptest.Start(t)
		s := p.Run("fault delay %v 2\nteleport %v\nstep %d\nteleport %v\narrive\nstep 100", first.Cell, first, gap, second)
		if s.Player.Cell != second.Cell || s.Stream.Resident != 1 || s.Server.Refusals != 0 || len(s.Teleport.Earlier) != 2 {
			t.Errorf("%d frames apart: in %v with %d resident", gap, s.Player.Cell, s.Stream.Resident)
		}
	}
}

func TestATeleportThatLoadsNothing(t *testing.T) {
	p := apptest.Start(t)
	before := p.Latest()
	s := p.Run("teleport %v\narrive", sampletest.Place(t, "Tavern"))
	if s.Stream.Window.LastTicket != before.Stream.Window.LastTicket || !strings.Contains(s.Teleport.Sentence, "nothing to load") || !s.Player.SeenOutside {
		t.Errorf("%s %+v", s.Teleport.Sentence, s.Stream)
	}
}

func TestDeathUsesTheSamePath(t *testing.T) {
	p := apptest.Start(t)
	before := p.Run("teleport %v\narrive\nsay /die\nstep 300", hall(t))
	if before.Teleport.Count != 2 {
		t.Fatal("/die did not ask first")
	}
	if s := p.Run("say /die\narrive"); s.Player.Indoors || !s.Player.Grounded || loginCompletes(p, before.Frame) != 1 {
		t.Errorf("respawned as %+v", s.Player)
	}
	p.Run("walkto %v %v\nexpect player.goal == 'reached'", p.Latest().Player.Pos.X+1, p.Latest().Player.Pos.Y)
}

func TestLoginCompleteCanGoOutWithTheAim(t *testing.T) {
	p := apptest.Start(t)
	s := p.Run("set login_complete aim\nteleport %v\narrive", hall(t))
	if marks := s.Teleport.Current.Marks; marks[frame.StageLoginComplete] != marks[frame.StageAim] {
		t.Errorf("got %+v", marks)
	}
}

func TestRecallsAreByteExact(t *testing.T) {
	p := apptest.Start(t)
	for action, lines := range map[uint32][]string{
		0x0063: {"recall lifestone", "/lifestone", "/lif", "@LS"},
		0x028D: {"recall marketplace", "/marketplace", "/mar", "/mp"},
		0x0262: {"recall house", "/house  recall", "/hor", "/hr"},
		0x0278: {"recall mansion", "/house mansion_recall", "/hom", "/hoa"},
		0x02AB: {"recall hometown", "/allegiance hometown", "/alh", "/ah"},
		0x0027: {"recall pkarena", "/pkarena", "/pka"},
		0x0026: {"recall pklarena", "/pklarena", "/pla"},
	} {
		for _, line := range lines {
			s := p.Run("%s", line)
			at := slices.IndexFunc(s.Server.Messages, func(m frame.Message) bool {
				return m.Frame == s.Frame && m.Dir == msg.C2S && len(m.Data) == 12 &&
					binary.LittleEndian.Uint32(m.Data) == 0xF7B1 && binary.LittleEndian.Uint32(m.Data[8:]) == action
			})
			if at < 0 {
				t.Errorf("%s did not send the bare action %#04x", line, action)
			}
		}
	}
}

func TestACorrectionIsAppliedOnceAndEchoed(t *testing.T) {
	p := apptest.Start(t)
	before := p.Run("step 10")
	s := p.Run("fault correct 2 0 0\nstep 200")
	sent := reports(p, before.Frame)
	if s.Server.Corrections != 1 || s.Player.Pos.X != before.Player.Pos.X+2 || s.Teleport.Count != 1 || len(sent) == 0 || sent[0].ForcePositionSeq != 1 {
		t.Errorf("at %v after %d corrections, and sent %+v", s.Player.Pos, s.Server.Corrections, sent)
	}
	p.Said("2.00 m")
}

func TestAJumpDoesNotSurviveATeleport(t *testing.T) {
	p, to := apptest.Start(t), distantTown(t)
	to.Origin.Z += 5
	s := p.Run("jump 1\nstep 3\nexpect player.velocity[2] > 0\nteleport %v\nwait teleport.phase == 'Placing'", to)
	if s.Player.Velocity != (world.Vec3{}) {
		t.Errorf("arrived at speed %v", s.Player.Velocity)
	}
	p.Run("arrive\nexpect player.grounded && distance(player.pos, [%v, %v]) < 0.1", to.Origin.X, to.Origin.Y)
}

func TestAMisplacedDestinationIsMendedAloud(t *testing.T) {
	p, room, hill := apptest.Start(t), hall(t), distantTown(t)
	s := p.Run("teleport %v %v\narrive", room.Cell.Landblock().Room(0), room.Origin)
	p.Said("but the point lies in " + room.Cell.String())
	hill.Origin.Z -= 7
	under := p.Run("teleport %v\narrive", hill)
	p.Said("lifted by 7.0")
	if s.Player.Cell != room.Cell || !s.Player.Grounded || !under.Player.Grounded {
		t.Errorf("stood as %+v and %+v", s.Player, under.Player)
	}
}

func TestAnOutdoorPointOffItsLandblock(t *testing.T) {
	p, town := apptest.Start(t), distantTown(t).Cell
	if s := p.Run("teleport %v [0 192 0]\narrive", town); s.Player.Cell.Landblock() != town.Landblock() || !s.Player.Grounded {
		t.Errorf("a point on the edge led to %v", s.Player.Cell)
	}
	south, _ := town.Landblock().Neighbour(0, -1)
	s := p.Run("recall lifestone\narrive\nfault delay %v 30\nteleport %v [70 -95 0]\narrive\nstep 5", south, town)
	p.Said("so the player goes there")
	if s.Player.Cell.Landblock() != south || s.Teleport.Outcome != frame.Ready || s.Player.Pos.Y != 97 || s.Server.Refusals != 0 {
		t.Errorf("a point far over the edge led to %+v", s.Player)
	}
}

// Most real destinations do not exist in our worlds. Each must still end, and say how.
func TestConformanceEveryRealDestination(t *testing.T) {
	t.Parallel()
	file, err := os.Open(worldtest.Conformance(t, "portal-destinations.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comment = '#'
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cell := slices.Index(rows[0], "cell")
	for name, dats := range map[string]string{"sample": sampletest.Dir(t), "conformance": worldtest.Conformance(t, "world")} {
		options := apptest.Options(t)
		options.World.Dats, options.Settings.Cover, options.Settings.FarRadius = dats, frame.StyleNone, 1
		p, outcomes := apptest.Open(t, options), map[frame.Outcome]int{}
		p.Enter()
		for _, row := range rows[1:] {
			to, err := world.ParseLocation(strings.Join(row[cell:cell+8], " "))
			if err != nil {
				t.Fatal(err)
			}
			before := p.Latest()
			s := p.Run("teleport %v\nwait teleport.count > %d && !teleport.in_transit", to, before.Teleport.Count)
			outcomes[s.Teleport.Outcome]++
			stayed := s.Teleport.Outcome != frame.Ready && s.Player.Cell == before.Player.Cell
			holder, _ := to.Cell.Landblock().OutdoorCellAt(to.Origin)
			asked := s.Player.Cell.Landblock() == to.Cell.Landblock() || to.Cell.Outdoors() && s.Player.Cell == holder
			if !asked && !stayed || s.Frame > before.Frame+10 {
				t.Errorf("%s: %v ended in %v after %d frames: %s", name, to, s.Player.Cell, s.Frame-before.Frame, s.Teleport.Sentence)
			}
		}
		t.Log(name, outcomes)
		if outcomes[frame.Ready] == 0 || outcomes[frame.Ready]+outcomes[frame.Impossible] != len(rows)-1 || p.Latest().Server.Refusals != 0 {
			t.Errorf("%s: %v, with %d refusals", name, outcomes, p.Latest().Server.Refusals)
		}
	}
}
