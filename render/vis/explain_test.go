package vis_test

import (
	"strings"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

func TestExplain(t *testing.T) {
	p := newPlan(planBlock)
	c := p.corridor(8)
	p.door(c[7], 1, 80, 3, 80)
	p.door(p.room(0, 90, 4, 100), 1, 90, 3, 90)
	resident := p.done().With(&land.Block{ID: 0x0041, Detail: land.Far})
	p.block.Terrain = &land.Terrain{Block: planBlock}
	p.block.Room(c[3]).HasMesh = false
	p.block.Room(c[2]).Visible = c[:7]
	p.block.Rooms[5] = land.Room{ID: c[5], State: land.RoomUnreadable}
	house := c[7] + 1

	corridor, atExit := camera(c[2], world.V(2, 25, 2), north), camera(c[7], world.V(2, 75, 2), north)
	distant := camera(planBlock.LandCell(0, 0), world.V(2, -300, 2), north)
	for _, tc := range []struct {
		from   vis.Camera
		cell   world.CellID
		reason vis.Reason
		path   int
		words  string
	}{
		{corridor, c[2], vis.ReasonDrawn, 0, "0x00400102 is drawn: it is the root of the flood."},
		{corridor, c[4], vis.ReasonDrawn, 2, "through portal 1 of 0x00400103, at depth 2"},
		{corridor, c[3], vis.ReasonNoMesh, 1, "has nothing to draw"},
		{corridor, c[1], vis.ReasonClippedAway, 1, "clipped away at portal 0 of 0x00400102"},
		{corridor, c[0], vis.ReasonBehindPortal, 1, "behind portal 0 of 0x00400102, which is out of view"},
		{corridor, c[5], vis.ReasonNotLoaded, 0, "unreadable"},
		{corridor, c[6], vis.ReasonBehindPortal, 3, "leads to 0x00400105, a room that is not loaded"},
		{corridor, c[7], vis.ReasonNotListed, 3, "not on the visible list of the root, 0x00400102"},
		{corridor, 0x00400200, vis.ReasonNoSuchCell, 0, "has 9 rooms"},
		{corridor, 0x00400050, vis.ReasonNoSuchCell, 0, "neither"},
		{corridor, 0x00410100, vis.ReasonNotLoaded, 0, "only the terrain"},
		{corridor, 0x00420100, vis.ReasonNotLoaded, 0, "0x0042 is not resident"},
		{corridor, planBlock.LandCell(0, 5), vis.ReasonOutOfView, 0, "no exit is in view"},
		{atExit, planBlock.LandCell(0, 5), vis.ReasonDrawn, 1, "through portal 1 of 0x00400107"},
		{atExit, planBlock.LandCell(7, 5), vis.ReasonOutOfView, 0, "outside the part of the screen"},
		{atExit, house, vis.ReasonDrawn, 2, "through opening 0 of the building in 0x00400004"},
		{camera(planBlock.LandCell(0, 4), world.V(2, 110, 2), north.Neg()), house, vis.ReasonBehindPortal, 1, "faces away"},
		{distant, house, vis.ReasonOutOfRange, 0, "m away, and rooms show within 250 m"},
		{camera(c[5], world.V(2, 55, 2), north), c[6], vis.ReasonOutOfView, 0, "0x00400105, is not loaded"},
	} {
		e := run(tc.from, resident).Explain(resident, tc.cell)
		if e.Reason != tc.reason || len(e.Path) != tc.path || !strings.Contains(e.Sentence, tc.words) {
			t.Errorf("from %v: got %+v, want %q with %d portals and the words %q", tc.from.Cell, e, tc.reason, tc.path, tc.words)
		}
	}
}

func TestEveryRoomHasAnExplanationWithAnUnbrokenPath(t *testing.T) {
	w := sampleWorld(t)
	reasons := map[vis.Reason]int{}
	for _, block := range []world.LandblockID{hallArrival.Landblock(), cottageDoor.Landblock()} {
		p := newProver(t, w, block)
		for i := range 30 {
			r := run([]func() viewpoint{p.inRoom, p.inPortal, p.inStreet}[i%3]().camera, w.resident)
			for _, c := range p.chambers {
				e := r.Explain(w.resident, c.id)
				reasons[e.Reason]++
				if reached := e.Reason == vis.ReasonDrawn || e.Reason == vis.ReasonNoMesh; reached != r.Reached(c.id) {
					t.Fatalf("the flood disagrees with %+v", e)
				}
				at := r.Root
				for k, step := range e.Path {
					if joined := step.From == at || step.From.Outdoors() && !at.Indoors(); !joined || step.Verdict != vis.Passed && k < len(e.Path)-1 {
						t.Fatalf("from %v the path breaks at step %d: %+v", r.Root, k, e)
					}
					at = step.To
				}
				if e.Reason == vis.ReasonDrawn && at != c.id || e.Reason == vis.ReasonNoMesh && c.id != undrawnRoom {
					t.Fatalf("from %v: %+v", r.Root, e)
				}
			}
		}
	}
	if len(reasons) < 5 || reasons[vis.ReasonOutOfView] > 0 {
		t.Errorf("reasons given: %v", reasons)
	}
}
