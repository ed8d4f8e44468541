package client_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestAFloodOfObjectsDelaysNoArrivalAndLosesNothing(t *testing.T) {
	to := distantTown(t)
	calm := apptest.Start(t).Run("teleport %v\narrive\nstep 200", to)

	p, mostInAFrame, last := apptest.Start(t), 0, 0
	p.Each = func(s *frame.Snapshot) {
		if last > 0 {
			mostInAFrame = max(mostInAFrame, s.Entities.Count-last)
		}
		last = s.Entities.Count
	}
	s := p.Run("fault flood 3000\nteleport %v\narrive\nstep 200", to)
	for stage, mark := range s.Teleport.Current.Marks {
		if want := calm.Teleport.Current.Marks[stage].Frame; mark.Frame != want {
			t.Errorf("%v came in frame %d, and without the flood in %d", frame.Stage(stage), mark.Frame, want)
		}
	}
	if s.Entities.Count != calm.Entities.Count+3000 || mostInAFrame != s.Settings.MessageBudget {
		t.Errorf("%d objects, at most %d in a frame", s.Entities.Count, mostInAFrame)
	}
}

func TestATeleportOvertakesABacklog(t *testing.T) {
	p := apptest.Start(t)
	s := p.Run("set message_budget 5\nfault flood 2000 now\nteleport %v\narrive", hall(t))
	if s.Entities.Backlog == 0 || s.Player.Cell != hall(t).Cell {
		t.Errorf("in %v with a backlog of %d", s.Player.Cell, s.Entities.Backlog)
	}
}

func TestTheTownIsAsFullAfterAShortAbsenceAsAfterALongOne(t *testing.T) {
	p := apptest.Start(t)
	window := frame.Hands{Viewport: frame.Size{Width: 800, Height: 600}}
	present := func() (ids []world.ObjectID) {
		p.Run("step 120")
		for _, o := range p.Step(host.FrameTime, window).Entities.Objects {
			if o.Status == entity.Present {
				ids = append(ids, o.ID)
			}
		}
		return ids
	}
	home, want := sampletest.Place(t, "Alderbrook"), present()
	for _, away := range []int{5, 23, 24, 25, 26, 35} {
		p.Run("teleport %v\narrive\nstep %d\nteleport %v\narrive", hall(t), away*60, home)
		if got := present(); len(want) < 50 || !slices.Equal(got, want) {
			t.Errorf("after %d s: %d objects, and at first %d", away, len(got), len(want))
		}
	}
}

func TestTheViewerDecidesWhatIsSeenAndThePlayerTheRest(t *testing.T) {
	options := apptest.Options(t)
	options.World.Start = "0xA9B40011 [70.5 14.5 94]" // before the cottage's door
	p, straddled := apptest.Open(t, options), 0
	p.MayBreak = true // it turns safeguards off, which brings back the void
	p.Enter()
	p.Each = func(s *frame.Snapshot) {
		if s.Player.Indoors != s.Viewer.Indoors {
			straddled++
		}
		want := map[frame.FloodRoot]world.CellID{frame.RootViewer: s.Viewer.Cell, frame.RootPlayer: s.Player.Cell}
		if s.Flood.Root != want[s.Settings.FloodRoot] || s.Stream.Collapsed || !s.Settings.CameraCollision && s.Viewer.Cell != s.Player.Cell {
			t.Fatalf("frame %d: player %v, viewer %v, root %v", s.Frame, s.Player.Cell, s.Viewer.Cell, s.Flood.Root)
		}
	}
	const inAndOut = "walkto 66.5 14.5\nexpect player.indoors\nwalkto 70.5 14.5\n"
	p.Run(inAndOut + "set flood_root player\n" + inAndOut + "set camera_collision off\n" + inAndOut)
	if straddled == 0 {
		t.Error("player and viewer were never on different sides of the door")
	}

	// Standing anywhere in the doorway, with the eye anywhere, the viewer cell comes to rest.
	p.Run("set flood_root viewer\nset camera_collision on")
	for along := float32(0); along < 4.5; along += 0.25 {
		p.Run("walkto %v 14.5\nface %v\nstep 150\nexpect viewer.changes == 0", 70.5-along, int(along*400)%360)
	}
}

// Seeded players mash the keys. The invariants and the sandbox are the judges.
func TestRandomPlayBreaksNothing(t *testing.T) {
	starts := []string{"0xA9B40001 [1 1 94]"} // where four landblocks meet
	for _, place := range sampletest.Content(t).Places {
		starts = append(starts, place.Location.String())
	}
	playAtRandom(t, sampletest.Dir(t), starts...)
}

func TestConformanceRandomPlayBreaksNothing(t *testing.T) {
	playAtRandom(t, worldtest.Conformance(t, "world"),
		"0xA9B40022 [108.4 29.3 94]", "0x01250126 [30 -60 0]", "0xA9B40036 [156 120 94]", "0xA9B40001 [1 1 94]")
}

func playAtRandom(t *testing.T, dats string, starts ...string) {
	options := apptest.Options(t)
	options.World.Dats = dats
	p := apptest.Open(t, options)
	p.Enter()
	for seed, start := range starts {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		p.Run("wait !teleport.in_transit\nteleport %s\narrive", start)
		for range 40 {
			one := func(in int) bool { return random.IntN(in) == 0 }
			hands := frame.Hands{Controls: entity.Controls{
				Forward: !one(4), Backward: one(8), TurnLeft: one(4), TurnRight: one(5), StepLeft: one(6), Jump: one(5), Walk: one(8),
			}}
			elapsed := host.FrameTime << random.IntN(4)
			for range 5 + random.IntN(20) {
				p.Step(elapsed, hands)
			}
		}
		if s := p.Latest(); s.Server.Refusals > 0 || s.Server.Unechoed > 0 || s.Violations > 0 {
			t.Fatalf("from %s: %s", start, fmt.Sprintln(s.Server.Refusals, "refusals;", p.Log()))
		}
	}
}

func TestClearingFaultsUndoesFloodsAndCancelsWhatWasOrdered(t *testing.T) {
	p := apptest.Start(t)
	calm := p.Run("step 60").Entities.Count
	const flood = "fault flood 300 now\nstep 20\nexpect entities.count == %d\nfault clear\n"
	p.Run(flood+flood+"step 20\nexpect entities.count == %d", calm+300, calm+300, calm)
	p.Run("fault withhold\nfault flood 300\nfault clear\nrecall lifestone\narrive\nexpect teleport.outcome == 'ready' && entities.count == %d", calm)
}
