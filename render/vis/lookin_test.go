package vis_test

import (
	"reflect"
	"slices"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// street has two houses whose doors face each other across y = 10 to 20. The second has a back room.
func street() (p *plan, first, second world.CellID) {
	p = newPlan(planBlock)
	first, second = p.room(0, 0, 4, 10), p.room(0, 20, 4, 30)
	p.join(second, p.room(0, 30, 4, 40), 0, 30, 4, 30)
	p.door(first, 1, 10, 3, 10)
	p.door(second, 1, 20, 3, 20)
	return p, first, second
}

func TestLandscapeShowsThroughExits(t *testing.T) {
	p, first, _ := street()
	c := camera(first, world.V(2, 5, 2), north)
	r := run(c, p.done())
	if !shows(c, r.Outside, world.V(2.9, 10, 2)) || shows(c, r.Outside, world.V(3.1, 10, 2)) {
		t.Errorf("the outside view %v is not the door", r.Outside)
	}
	if exits := r.Inside.Exits; len(exits) != 1 || exits[0].Room != first || exits[0].Polygon[0] != world.V(1, 10, 0) {
		t.Errorf("the exits to seal are %+v", exits)
	}
	if r := run(camera(first, c.Origin, north.Neg()), p.done()); len(r.Outside)+len(r.Inside.Exits)+len(r.LookIns) > 0 {
		t.Errorf("with the back to the door: %+v", r)
	}
}

func TestRoomsShowFromTheStreetClippedToTheDoor(t *testing.T) {
	p, _, second := street()
	c := camera(planBlock.LandCell(0, 0), world.V(2, 15, 2), north)
	r := run(c, p.done())
	if len(r.LookIns) != 1 || len(r.Inside.Rooms) != 0 || r.Stats.Cells != 2 {
		t.Fatalf("result is %+v", r)
	}
	v := r.LookIns[0]
	wantCells(t, v, second+1, second)
	if windows := v.Find(second).Windows; !shows(c, windows, world.V(2.9, 20, 2)) || shows(c, windows, world.V(3.1, 20, 2)) {
		t.Errorf("the room's windows %v are not the door", windows)
	}
	if v.Opening.Building != 1 || v.Opening.Polygon[0] != world.V(1, 20, 0) {
		t.Errorf("the opening to punch is %+v", v.Opening)
	}
}

func TestRoomsShowAcrossTheStreetFromIndoors(t *testing.T) {
	p, first, second := street()
	r := run(camera(first, world.V(2, 5, 2), north), p.done())
	if len(r.LookIns) != 1 || r.Stats.Cells != 3 {
		t.Fatalf("result is %+v", r)
	}
	wantCells(t, r.LookIns[0], second+1, second)

	// From the corner the far door is on the screen, but behind the wall.
	r = run(camera(first, world.V(0.1, 8, 2), north), p.done())
	if len(r.Outside) == 0 || len(r.LookIns) != 0 || r.Street[1].Verdict != vis.ClippedAway {
		t.Errorf("from the corner: %+v", r)
	}
}

func TestLookInsAreFarToNearAndInViewerSpace(t *testing.T) {
	near, far := newPlan(planBlock), newPlan(planBlock+1)
	near.door(near.room(0, 180, 4, 190), 1, 180, 3, 180)
	far.door(far.room(10, 8, 14, 18), 11, 8, 13, 8)
	r := run(camera(planBlock.LandCell(0, 7), world.V(2, 170, 2), north), near.done().With(far.done().All()...))
	if len(r.LookIns) != 2 || r.LookIns[0].Opening.Polygon[0] != world.V(11, 200, 0) {
		t.Errorf("look-ins are %+v", r.LookIns)
	}
}

func TestRoomSeenThroughTwoDoorsCountsOnce(t *testing.T) {
	p := newPlan(planBlock)
	room := p.room(0, 20, 10, 30)
	p.door(room, 1, 20, 3, 20)
	p.door(room, 7, 20, 9, 20)
	r := run(camera(planBlock.LandCell(0, 0), world.V(5, 5, 2), north), p.done())
	if len(r.LookIns) != 2 || r.Stats.Cells != 1 {
		t.Errorf("%d look-ins and %d rooms, want 2 and 1", len(r.LookIns), r.Stats.Cells)
	}
}

func TestStandingInADoorDoesNotPunchOutTheStreet(t *testing.T) {
	p, _, second := street()
	c := camera(planBlock.LandCell(0, 0), world.V(2, 20, 2), east)
	r := run(c, p.done())
	windows := r.LookIns[len(r.LookIns)-1].Opening.Windows
	if !r.Reached(second) || !shows(c, windows, world.V(4, 20.5, 2)) || shows(c, windows, world.V(4, 19.5, 2)) {
		t.Errorf("the door's windows are %v", windows)
	}
}

// The viewer cell comes from the rooms' containment trees here, as it would from the camera's sweep.
func TestNoFrameOfWalkingThroughADoorIsVoid(t *testing.T) {
	w := sampleWorld(t)
	door := w.resident.Room(cottageDoor).Portals[0]
	inward := door.Plane.N
	for step := -100; step <= 100; step++ {
		eye, cell := door.Center().Add(inward.Scale(float32(step*step*step)*1e-6)), cottageYard
		for _, room := range []world.CellID{cottageDoor, cottageFront} {
			if w.resident.Room(room).Contains(eye) {
				cell = room
			}
		}
		in, out := run(camera(cell, eye, inward), w.resident), run(camera(cell, eye, inward.Neg()), w.resident)
		if !showsAt(in, cottageFront, vis.Point{}) || !showsAt(out, 0, vis.Point{}) {
			t.Fatalf("at %v in %v: looking in %+v, looking out %+v", eye, cell, in.Stats, out.Stats)
		}
	}
}

func TestABuildingHidesTheDoorsBehindIt(t *testing.T) {
	const town = world.LandblockID(0xA9B4)
	w := sampleWorld(t)
	c := camera(town.LandCell(0, 0), world.V(84, 7, 96.3), north)
	result, through := run(c, w.resident), new(vis.Flood).Run(c, w.resident, vis.Options{SeeThrough: true})
	i := slices.IndexFunc(result.Street, func(test vis.Test) bool { return test.Verdict == vis.Hidden && !result.Reached(test.To) })
	if i < 0 || through.Street[i].Verdict != vis.Passed {
		t.Fatalf("no door is hidden: %d rooms show, and %d when buildings hide nothing", result.Stats.Cells, through.Stats.Cells)
	}

	glass := must(w.lib.Build(t.Context(), town, land.Near))(t)
	for i := range glass.Rooms {
		glass.Rooms[i].Opaque = false
	}
	if got := run(c, w.resident.With(glass)).Stats.Cells; got != through.Stats.Cells {
		t.Errorf("with walls of glass %d rooms show, want %d", got, through.Stats.Cells)
	}
}

func TestKeptResultsOutliveLaterFloods(t *testing.T) {
	p, _, _ := street()
	resident := p.done()
	var flood vis.Flood
	var kept, want []*vis.Result
	for i := range 40 {
		c := camera(planBlock.LandCell(0, 0), world.V(float32(i)/10, 15, 2), north.Scale(float32(1-2*(i/7%2))))
		kept, want = append(kept, flood.Keep(c, resident, vis.Options{})), append(want, run(c, resident))
	}
	for i := range kept {
		if len(kept[i].LookIns) == 0 || !reflect.DeepEqual(kept[i], want[i]) {
			t.Fatalf("flood %d became\n%+v, and was\n%+v", i, kept[i], want[i])
		}
	}
}
