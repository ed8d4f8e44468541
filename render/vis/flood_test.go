package vis_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

const planBlock world.LandblockID = 0x0040

func TestCorridorIsDrawnFarToNear(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(4)
	r := run(camera(c[1], world.V(2, 15, 2), north), p.done())
	wantCells(t, r.Inside, c[3], c[2], c[1])
	if far := r.Inside.Rooms[0]; far.Parent != c[2] || far.Portal != 1 || far.Depth != 2 || far.Tests[0].Verdict != vis.Entry {
		t.Errorf("the far room is %+v", far)
	}
	want := vis.Stats{Cells: 3, Visited: 3, Drawn: 3, BlockCells: 4, Tested: 3, Rejected: 1, Windows: 3, Depth: 2}
	if r.Stats != want {
		t.Errorf("stats are %+v, want %+v", r.Stats, want)
	}
	if len(r.Outside) != 0 {
		t.Error("the landscape shows in a sealed corridor")
	}
}

func TestRoomsFarFromTheOrigin(t *testing.T) {
	p := newPlan(planBlock)
	p.shift = world.V(1000, -1573, -60)
	c := p.corridor(12)
	r := run(camera(c[0], p.at(2, 5, 2), north), p.done())
	slices.Reverse(c)
	wantCells(t, r.Inside, c...)
}

func TestFloodIsBoundedByTheRootsVisibleList(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(4)
	resident := p.done()
	p.block.Room(c[0]).Visible = []world.CellID{c[1], c[3], planBlock.Room(900), planBlock.Cell(1)}
	r := run(camera(c[0], world.V(2, 5, 2), north), resident)
	wantCells(t, r.Inside, c[1], c[0])
	if got := r.Inside.Find(c[1]).Tests[1].Verdict; got != vis.NotListed {
		t.Errorf("the portal to the unlisted room is %q", got)
	}
}

// The right way into the middle room is long, so its window comes after the room was visited.
func TestLateWindowIsPushedOn(t *testing.T) {
	p := newPlan(planBlock)
	root, left := p.room(-10, 0, 10, 10), p.room(-10, 10, 0, 20)
	right := p.room(0, 10, 200, 20)
	middle := p.room(-10, 20, 10, 30)
	farLeft, farRight := p.room(-10, 30, 0, 40), p.room(0, 30, 10, 40)
	p.join(root, left, -3, 10, -1, 10)
	p.join(root, right, 1, 10, 3, 10)
	p.join(left, middle, -6, 20, -2, 20)
	p.join(right, middle, 2, 20, 6, 20)
	p.join(middle, farLeft, -8, 30, -4, 30)
	p.join(middle, farRight, 4, 30, 8, 30)
	c := camera(root, world.V(0, 0.5, 2), north)
	r := run(c, p.done())

	wantCells(t, r.Inside, farLeft, farRight, middle, left, right, root)
	if r.Stats.Cells != 6 || r.Stats.Visited != 7 {
		t.Errorf("%d rooms and %d visits, want 6 and 7", r.Stats.Cells, r.Stats.Visited)
	}
	windows := r.Inside.Find(middle).Windows
	for x, want := range map[float32]bool{-5: true, 0: false, 5: true} {
		if got := shows(c, windows, world.V(x, 25, 2)); got != want {
			t.Errorf("x = %g in the middle room shows: %v", x, got)
		}
	}
}

func TestMismatchedPortalIsCutByBothPolygons(t *testing.T) {
	p := newPlan(planBlock)
	wide, narrow := p.room(-5, 0, 5, 10), p.room(-1, 10, 1, 20)
	p.join(wide, narrow, -1, 10, 1, 10)
	portal := &p.block.Room(wide).Portals[0]
	portal.Face, portal.Exact = p.face(-5, 10, 5, 10, world.Vec3{}, 1), false
	c := camera(wide, world.V(0, 1, 2), north)
	windows := run(c, p.done()).Inside.Find(narrow).Windows
	if !shows(c, windows, world.V(0.9, 10, 2)) || shows(c, windows, world.V(1.1, 10, 2)) {
		t.Errorf("the window %v is not the narrow room's polygon", windows)
	}
}

func TestEyeInAPortalsPlaneSeesBothRooms(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(2)
	resident := p.done()
	for _, offset := range []float32{-0.001, 0, 0.001} {
		for heading := float32(0); heading < 360; heading += 45 {
			for _, root := range c {
				r := run(camera(root, world.V(2, 10+offset, 2), world.Facing(heading).Forward()), resident)
				if r.Stats.Cells != 2 || r.Stats.Windows != 2 {
					t.Errorf("from %v, %g m past the portal, heading %g: %+v", root, offset, heading, r.Stats)
				}
			}
		}
	}
}

func TestEyeInAPortalSeesWhatEitherRoomLists(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(3)
	resident := p.done()
	p.block.Room(c[0]).Visible = c[1:2]
	wantCells(t, run(camera(c[0], world.V(2, 9.9, 2), north), resident).Inside, c[1], c[0])
	wantCells(t, run(camera(c[0], world.V(2, 10, 2), north), resident).Inside, c[2], c[1], c[0])
}

func TestPortalNearerThanTheNearPlaneIsOpen(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(3)
	wantCells(t, run(camera(c[0], world.V(2, 9.99, 2), north), p.done()).Inside, c[2], c[1], c[0])
}

func TestOpenHallKeepsOneWindowARoom(t *testing.T) {
	p := newPlan(planBlock)
	p.hall(12, 0)
	r := run(camera(planBlock.Room(0), world.V(3, 4, 2), world.V(1, 1, 0)), p.done())
	if r.Stats.Cells < 140 || r.Stats.Windows > r.Stats.Cells*5/4 {
		t.Errorf("stats are %+v", r.Stats)
	}
}

func TestFloodAlwaysEnds(t *testing.T) {
	t.Run("the eye where four rooms meet", func(t *testing.T) {
		p := newPlan(planBlock)
		p.hall(2, 0)
		if r := run(camera(planBlock.Room(0), world.V(10, 10, 2), east), p.done()); r.Stats.Cells != 4 || r.Stats.Windows != 4 {
			t.Errorf("stats are %+v", r.Stats)
		}
	})
	t.Run("portals that lead back, and more windows than the limit", func(t *testing.T) {
		p := newPlan(planBlock)
		a, b := p.room(-20, 0, 20, 30), p.room(-20, 30, 20, 60)
		for x := float32(-20); x < 20; x++ {
			p.join(a, b, x, 30, x+0.5, 30)
		}
		for _, to := range []world.CellID{a, b} {
			loop := land.Portal{Face: p.face(-20, 60, 20, 60, world.Vec3{}, 1), To: to, Back: 99}
			p.block.Room(b).Portals = append(p.block.Room(b).Portals, loop)
		}
		c := camera(a, world.V(0, 1, 2), north)
		r := run(c, p.done())
		wantCells(t, r.Inside, b, a)
		windows := r.Inside.Find(b).Windows
		if r.Stats.Widened != 1 || len(windows) > 17 || !shows(c, windows, world.V(19.25, 30, 2)) {
			t.Errorf("%d windows, stats %+v", len(windows), r.Stats)
		}
	})
}

func TestBadCamerasGiveASoundResult(t *testing.T) {
	p := newPlan(planBlock)
	p.door(p.corridor(3)[2], 0, 30, 4, 30)
	resident := p.done()
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, spoil := range map[string]func(*vis.Camera){
		"no viewport":   func(c *vis.Camera) { c.Width, c.Height = 0, -1 },
		"one pixel":     func(c *vis.Camera) { c.Width, c.Height = 1, 1 },
		"no rotation":   func(c *vis.Camera) { c.Rot = world.Quat{} },
		"NaN eye":       func(c *vis.Camera) { c.Origin.X = nan },
		"infinite eye":  func(c *vis.Camera) { c.Origin.Y = -inf },
		"NaN angle":     func(c *vis.Camera) { c.FOV = nan },
		"a half circle": func(c *vis.Camera) { c.FOV = 180 },
	} {
		c := camera(planBlock.Room(0), world.V(2, 5, 2), north)
		spoil(&c)
		r := run(c, resident)
		if _, err := json.Marshal(r.Inside); err != nil || !r.Reached(c.Cell) {
			t.Errorf("%s: rooms %v, JSON error %v", name, cellsOf(r.Inside), err)
		}
	}
}

func TestNoOtherDungeonIsDrawn(t *testing.T) {
	w := sampleWorld(t)
	for _, root := range []world.CellID{hallArrival, marketplace} {
		for heading := float32(0); heading < 360; heading += 30 {
			r := run(camera(root, w.resident.Room(root).Bounds.Center(), world.Facing(heading).Forward()), w.resident)
			cells := cellsOf(r.Inside)
			slices.Sort(cells)
			if len(r.Outside)+len(r.LookIns) > 0 || len(slices.Compact(cells)) != r.Stats.Cells ||
				cells[0].Landblock() != root.Landblock() || cells[r.Stats.Cells-1].Landblock() != root.Landblock() {
				t.Errorf("from %v, heading %g: rooms %v, %d outside windows", root, heading, cellsOf(r.Inside), len(r.Outside))
			}
		}
	}
}

func TestRootOverrideBringsBackTheDoorwayVoid(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(2)
	viewer, resident := camera(c[0], world.V(2, 8, 2), north), p.done()
	wantCells(t, run(viewer, resident).Inside, c[1], c[0])

	r := new(vis.Flood).Run(viewer, resident, vis.Options{Root: c[1]})
	wantCells(t, r.Inside, c[1])
	if e := r.Explain(resident, c[0]); r.Root != c[1] || e.Path[0].Verdict != vis.FacesAway {
		t.Errorf("root %v, and the viewer's own room: %+v", r.Root, e)
	}
}

func TestRootThatIsNotLoadedShowsNothing(t *testing.T) {
	if r := run(camera(hallArrival, world.Vec3{}, north), land.Resident{}); len(r.Outside) > 0 || r.Stats != (vis.Stats{}) {
		t.Errorf("result is %+v", r)
	}
}

func TestWorkspaceKeepsNothingAndAllocatesNothing(t *testing.T) {
	p, first, second := street()
	resident := p.done()
	across, outdoors := camera(first, world.V(2, 5, 2), north), camera(planBlock.LandCell(0, 0), world.V(2, 15, 2), north)
	var f vis.Flood
	kept := f.Run(across, resident, vis.Options{}).Clone()
	f.Run(camera(second, world.V(1, 29, 1), north.Neg()), resident, vis.Options{})
	fresh := run(across, resident)
	if diff := cmp.Diff(fresh, kept); diff != "" {
		t.Errorf("a later flood changed a clone:\n%s", diff)
	}
	if diff := cmp.Diff(fresh, f.Run(across, resident, vis.Options{})); diff != "" {
		t.Errorf("a used workspace gives another result:\n%s", diff)
	}
	var decoded vis.Result
	if err := json.Unmarshal(must(json.Marshal(kept))(t), &decoded); err != nil || !cmp.Equal(fresh, &decoded) {
		t.Errorf("JSON does not keep the result (%v):\n%s", err, cmp.Diff(fresh, &decoded))
	}
	if n := testing.AllocsPerRun(10, func() {
		f.Run(across, resident, vis.Options{})
		f.Run(outdoors, resident, vis.Options{})
	}); n != 0 {
		t.Errorf("%g allocations a run", n)
	}
}
