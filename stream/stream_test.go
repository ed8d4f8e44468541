package stream

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"portalscope/world"
	"portalscope/world/land"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const home = world.LandblockID(0x4040)

// rig joins a Window to a Loader as a frame does.
type rig struct {
	Window
	Store
	loader *Loader
	focus  Focus
	frame  int
}

func emptyBlocks(_ context.Context, job Job, _ *Sabotage) Result {
	return Result{Block: &land.Block{ID: job.Block, Detail: job.detail()}}
}

func newRig(t *testing.T, build BuildFunc) *rig {
	r := &rig{loader: NewLoader(build, func() time.Duration { return 0 }), frame: 1}
	t.Cleanup(r.loader.Close)
	return r
}

func open(centre world.LandblockID) Want { return Want{Shape: Open, Centre: centre, Near: 4, Far: 8} }

func (r *rig) want(want Want) Orders {
	r.focus.Centre = want.Centre
	orders := Orders{Focus: r.focus}
	r.DropBlocks(r.Recentre(want, Moment{Frame: r.frame}, &orders))
	r.loader.Submit(orders, Moment{Frame: r.frame})
	return orders
}

func (r *rig) step() []Event {
	r.loader.Wait()
	r.frame++
	applied := r.Take(r.loader.Collect(r.frame))
	r.Apply(applied)
	return applied
}

func (r *rig) settle() {
	for len(r.step()) > 0 {
		continue
	}
}

func TestWindowsAndHysteresis(t *testing.T) {
	r := newRig(t, emptyBlocks)
	r.want(open(home))
	r.settle()
	if got := r.Count(); got != (Counts{Resident: 17 * 17, Whole: 9 * 9}) {
		t.Fatalf("got %+v", got)
	}
	nearEdge, farEdge := home-4, home-8
	for steps, want := range []struct{ near, far Kind }{{Whole, Terrain}, {Whole, Terrain}, {Whole, Terrain}, {Terrain, Nothing}} {
		r.want(open(home + world.LandblockID(steps)))
		r.settle()
		near, _ := r.Slot(nearEdge)
		far, _ := r.Slot(farEdge)
		if near.Resident != want.near || far.Resident != want.far || (r.Blocks.Block(farEdge) == nil) != (want.far == Nothing) {
			t.Errorf("%d steps north: the near edge is %v and the far edge %v", steps, near.Resident, far.Resident)
		}
	}
	if back := r.want(open(home + 2)); len(back.Start) != 0 {
		t.Errorf("a step back asked for %d builds", len(back.Start))
	}
}

func TestTheWindowStopsAtTheEdgeOfTheGrid(t *testing.T) {
	var w Window
	w.Recentre(open(0x0000), Moment{Frame: 1}, &Orders{})
	if len(w.Slots) != 9*9 {
		t.Errorf("%d slots in the corner", len(w.Slots))
	}
}

func TestARoomNotSeenFromOutsideCollapsesTheWindow(t *testing.T) {
	r := newRig(t, emptyBlocks)
	r.want(open(home))
	r.settle()
	if orders := r.want(Want{Shape: Undecided, Centre: home + 6, Near: 4, Far: 8}); len(orders.Start) != 1 || r.Blocks.Block(home) == nil {
		t.Errorf("an undecided window asked for %d builds", len(orders.Start))
	}
	r.want(Want{Shape: Collapsed, Centre: home + 6, Near: 4, Far: 8})
	r.settle()
	if all := r.Blocks.All(); len(all) != 1 || all[0].ID != home+6 || all[0].Detail != land.Near {
		t.Errorf("%d landblocks stayed", len(all))
	}
}

func TestTheLaneIsAppliedAtOnceAndOutsideTheBudget(t *testing.T) {
	for _, c := range []struct {
		focus  Focus
		frames int
	}{
		{Focus{Budget: 4, Lane: []world.LandblockID{home}}, 1},
		{Focus{Budget: 4, InTurn: true}, 37},
	} {
		r := newRig(t, emptyBlocks)
		r.focus = c.focus
		r.want(open(home))
		if applied := r.step(); len(applied) != 4+len(c.focus.Lane) || r.Count().Outbox != 17*17-len(applied) {
			t.Errorf("%+v: the first frame applied %d and left %+v", c.focus, len(applied), r.Count())
		}
		r.settle()
		if slot, _ := r.Slot(home); slot.Loaded.Applied.Frame-slot.Loaded.Built.Frame != c.frames {
			t.Errorf("%+v: timing %+v, want a wait of %d frames", c.focus, slot.Loaded, c.frames)
		}
	}
}

func TestARecentreStopsPointlessBuildsAndPutsTheDestinationFirst(t *testing.T) {
	const destination = world.LandblockID(0xC0C0)
	started := make(chan world.LandblockID, 1000)
	r := newRig(t, func(ctx context.Context, job Job, _ *Sabotage) Result {
		started <- job.Block
		<-ctx.Done() // only cancellation ends a build
		return Result{}
	})
	r.want(open(home))
	<-started
	r.focus.Lane = []world.LandblockID{destination + 8}
	r.want(open(destination))
	for id := range started {
		if id == destination+8 {
			break
		}
	}
	if events := r.loader.Collect(2); slices.ContainsFunc(events, func(e Event) bool { return e.Job.Block.Distance(destination) > 8 }) {
		t.Errorf("cancelled jobs were reported: %v", events)
	}
}

func TestAStaleResultIsNeverApplied(t *testing.T) {
	var w Window
	var first Orders
	only := Want{Shape: Collapsed, Centre: home}
	w.Recentre(only, Moment{Frame: 1}, &first)
	w.Recentre(Want{}, Moment{Frame: 2}, &Orders{})
	w.Recentre(only, Moment{Frame: 3}, &Orders{})
	stale := Event{Job: first.Start[0], Timing: Timing{Applied: Moment{Frame: 4}}}
	if applied := w.Take([]Event{stale}); len(applied) != 0 || w.Count().Resident != 0 {
		t.Errorf("applied %v", applied)
	}
}

func TestAnInjectedDelayCountsFrames(t *testing.T) {
	r := newRig(t, emptyBlocks)
	r.loader.SetFaults(Faults{Delays: map[world.LandblockID]int{home: 30}})
	r.want(Want{Shape: Collapsed, Centre: home})
	for len(r.step()) == 0 {
		if r.Count().Building != 1 {
			t.Fatalf("frame %d: %+v", r.frame, r.Count())
		}
	}
	if timing := r.Slots[0].Loaded; timing.Built.Frame-timing.Queued.Frame != 30 || timing.Applied.Frame-timing.Built.Frame != 1 {
		t.Errorf("got %+v", timing)
	}
}

func TestABuildThatPanicsIsResidentAndSaysWhy(t *testing.T) {
	r := newRig(t, Builder(nil))
	r.want(Want{Shape: Collapsed, Centre: home})
	r.settle()
	if slot := r.Slots[0]; slot.Resident != Whole || !strings.Contains(slot.Failure, "panicked") || !r.Blocks.Block(home).Empty() {
		t.Errorf("got %+v", slot)
	}
}

// However the window is thrown about, it ends as if it had only ever been where it is now.
func TestAnyWanderingSettlesOnTheWantedSet(t *testing.T) {
	r := newRig(t, emptyBlocks)
	r.focus.Budget = 7
	rapid.Check(t, func(t *rapid.T) {
		want := Want{Near: 1, Far: 2}
		for range rapid.IntRange(1, 6).Draw(t, "moves") {
			want.Shape = Shape(rapid.IntRange(0, 3).Draw(t, "shape"))
			want.Centre = home + world.LandblockID(rapid.IntRange(0, 12).Draw(t, "north"))
			r.want(want)
			for range rapid.IntRange(0, 2).Draw(t, "frames") {
				r.step()
			}
		}
		want.Shape = Open
		r.want(want)
		r.settle()
		within := 0
		for _, slot := range r.Slots {
			block, distance := r.Blocks.Block(slot.ID), slot.ID.Distance(want.Centre)
			whole := slot.Resident == Whole
			if block == nil || (block.Detail == land.Near) != whole || distance > 4 || distance <= 1 && !whole || distance > 3 && whole {
				t.Fatalf("%+v at distance %d", slot, distance)
			}
			if distance <= 2 {
				within++
			}
		}
		if within != 25 || r.Blocks.Len() != len(r.Slots) {
			t.Fatalf("%d within the window, %d blocks for %d slots", within, r.Blocks.Len(), len(r.Slots))
		}
	})
}
