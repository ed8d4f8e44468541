package panels

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/worldtest"
)

// hiddenRoom is one that the flood stopped short of, at the end of a path of several portals.
func hiddenRoom(t *testing.T, now *frame.Snapshot) vis.Explanation {
	for _, room := range now.View.Blocks.Block(now.Flood.Root.Landblock()).Rooms {
		if e := now.View.Flood.Explain(now.View.Blocks, room.ID); e.Reason == vis.ReasonClippedAway && len(e.Path) > 1 {
			return e
		}
	}
	t.Fatal("no room is clipped away")
	return vis.Explanation{}
}

func panelOf[V view](r *rig) (found V) {
	for _, p := range r.Set.All() {
		if v, ok := p.view.(V); ok {
			found = v
		}
	}
	return found
}

func (r *rig) enter(field, text string) {
	r.Click(field)
	r.Press(imgui.ModCtrl, imgui.KeyA)
	r.Type(text)
	r.Press(imgui.KeyEnter)
}

func TestVisibilityExplainsWhatIsAskedWithItsPath(t *testing.T) {
	r := newRig(t, "Visibility")
	r.Visit("Meeting Hall")
	hidden := hiddenRoom(t, r.Play("face 25\nstep 60"))
	r.enter("ask", hidden.Cell.String())
	r.Shows("clipped away at portal", "Path from the root")
	for _, step := range hidden.Path {
		r.Shows(fmt.Sprintf("%v %d %v %v", step.From, step.Portal, step.To, step.Verdict))
	}
	from := hidden.Path[len(hidden.Path)-1].From
	if r.Click(from.String()); r.Context.Selected.Cell != from {
		t.Errorf("the id in the sentence selected %v", r.Context.Selected.Cell)
	}
	r.Shows("is drawn: it shows through")

	r.enter("ask", "baker")
	r.Shows("Baker", "is in a cell that is not loaded")
	r.enter("ask", "object 0x80001234")
	r.Shows("never sent")
	r.enter("ask", "100%n")
	r.Shows(`"100%n" is not an id`)
}

func TestTheSecondCameraFliesRoundAFrozenViewer(t *testing.T) {
	r := newRig(t, "Visibility")
	viewer := r.Visit("Meeting Hall").View.Camera
	r.Click("Freeze and fly")
	now := r.Play("walkto 30 -50")
	r.Frames(1)
	v := &r.Context.Viewport
	if !now.Viewer.Frozen || now.View.Camera != viewer || v.Scene.Observer == nil || !v.TakeHands {
		t.Fatalf("viewer %+v, observer %v", now.Viewer, v.Scene.Observer)
	}
	if at, inFront := v.Eye().Project(viewer.Origin); !inFront || max(at.X, -at.X, at.Y, -at.Y) > 1 {
		t.Errorf("the second camera has the viewer at %v", at)
	}
	drawn := func(pen func(Pen) bool) int {
		r.Frames(1)
		return len(slices.DeleteFunc(slices.Clone(v.shapes), func(s placedShape) bool { return !pen(s.pen) }))
	}
	r.Play("outline frustum off\noutline windows off\noutline rooms off")
	stats, passed := now.View.Flood.Stats, func(p Pen) bool { return p.Line == ui.Good }
	if all := drawn(func(Pen) bool { return true }); all != stats.Tested || drawn(passed) != stats.Tested-stats.Rejected {
		t.Errorf("%d portals are outlined, %d as passed, for %+v", all, drawn(passed), stats)
	}
	r.Play("outline portals off\noutline rooms on")
	if n := drawn(func(Pen) bool { return true }); n != stats.Cells || drawn(func(p Pen) bool { return p.Line == depthColor(0).Alpha(0.7) }) != 1 {
		t.Errorf("%d floors are coloured for %+v", n, stats)
	}

	r.Play("observe 30 -60 20 90 0")
	r.Shows("observe 30.0 -60.0 20.0 90 0")
	r.Click("Back to the viewer")
	if r.Play("step").Viewer.Frozen || drawn(func(Pen) bool { return true }) > 0 || v.Scene.Observer != nil || v.TakeHands {
		t.Error("the second camera outlived fly off")
	}
}

func TestFlyGoesAndReturnsDuringAPause(t *testing.T) {
	r := newRig(t, "Visibility")
	r.Play("fly\npause")
	for _, want := range []bool{false, true, false} {
		r.run("fly")
		if r.Frames(1); (r.Context.Viewport.Scene.Observer != nil) != want {
			t.Fatalf("the second camera should be on: %v", want)
		}
	}
	r.Play("resume\nstep\nexpect !viewer.frozen")
}

func TestKeysFlyTheSecondCamera(t *testing.T) {
	o := observer{heading: 90}
	o.fly(frame.Hands{Controls: entity.Controls{Forward: true, StepLeft: true, Jump: true}}, 0.5)
	if o.fly(frame.Hands{Look: frame.Look{Swing: 10, Tilt: 200}}, 0.5); o.at.Sub(world.V(6, 6, 6)).Len() > 1e-3 || o.heading != 100 || o.pitch != -flySteep {
		t.Errorf("%+v", o)
	}
}

// What is drawn for a window must be what the viewer sees of the portal: no more, and no less.
func TestWindowsAreLaidOnTheirPortals(t *testing.T) {
	r := newRig(t, "Visibility")
	for _, place := range []string{"Meeting Hall", "Room with two doors", "Town square"} {
		r.Visit(place)
		view := r.Play("face 20\nstep 40\nobserve").View
		sketch := floodSketch{&Viewport{}, view.Flood, view.Blocks}
		sketch.windows()
		var laid []vis.Window
		for _, shape := range sketch.shapes {
			var w vis.Window
			for _, p := range shape.points {
				at, _ := view.Camera.Project(p.Add(shape.block.OriginIn(view.Camera.Cell.Landblock())))
				if w = append(w, at); max(at.X, -at.X, at.Y, -at.Y) > 1.01 {
					t.Fatalf("%s: a window reaches %v", place, at)
				}
			}
			back := slices.Clone(w)
			slices.Reverse(back)
			laid = append(laid, w, back)
		}
		for v := range view.Flood.Views {
			for _, visit := range v.Rooms {
				for _, w := range visit.Windows {
					var middle vis.Point
					for _, p := range w {
						middle.X, middle.Y = middle.X+p.X/float32(len(w)), middle.Y+p.Y/float32(len(w))
					}
					if lo, hi := vis.Bounds(w); visit.Depth > 0 && min(hi.X-lo.X, hi.Y-lo.Y) > 0.01 && !vis.Holds(laid, middle) {
						t.Errorf("%s: nothing is drawn for the window %v of %v", place, w, visit.Cell)
					}
				}
			}
		}
	}
}

func TestPickSelectsTheThingAndItsRecord(t *testing.T) {
	r := newRig(t, "Visibility")
	r.Visit("Meeting Hall")
	now := r.Play("step 30")
	r.run("pick 20 95")
	r.Frames(3)
	if s := r.Context.Selected; s.Cell != now.Player.Cell || s.Object != 0 || s.Record == 0 {
		t.Errorf("the floor is %+v", s)
	}
	r.run("pick 50 55")
	if r.Shows("Wanderer"); r.Context.Selected.Object != now.Player.ID || r.Context.Selected.Cell != 0 {
		t.Errorf("the player is %+v", r.Context.Selected)
	}
}

func TestTheDiagnosingWordsRefuseNonsense(t *testing.T) {
	r := newOfflineRig(t, "Visibility")
	for _, line := range []string{"fly away", "observe 1 2 3", "observe 1 2 nan 0 0", "outline", "outline walls on", "outline rooms", "pick 50", "pick -1 0", "holes", "freeze 3"} {
		if _, err := r.table.Parse(line); err == nil || !strings.Contains(err.Error(), "write it as") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestFloodTreeListsEveryTestedPortalOnce(t *testing.T) {
	r := newRig(t, "Flood tree")
	for _, place := range []string{"Town square", "Room with two doors", "Meeting Hall"} {
		flood := r.Visit(place).View.Flood
		tree := floodTreePanel{rejected: true}
		tree.list(flood)
		if n := len(slices.DeleteFunc(tree.rows, func(row floodRow) bool { return row.From == 0 })); n != flood.Stats.Tested {
			t.Errorf("%s: %d rows for %+v", place, n, flood.Stats)
		}
	}
	hidden := hiddenRoom(t, r.Play("face 25\nstep 60"))
	r.Shows("0x01250126 root 100%", "depth 2", hidden.Cell.String())
	if r.Click("Rejected portals"); strings.Contains(r.Text(), "clipped away") {
		t.Error("rejected portals are still listed")
	}
	if r.Click("branch"); strings.Contains(r.Text(), "depth 1") {
		t.Error("the root did not fold")
	}
}

func TestMapFollowsTheViewerAndSelectsInTheLongDeep(t *testing.T) {
	r := newRig(t, "Map")
	r.Visit("Long Deep, far end")
	now := r.Play("step 60")
	r.Shows("4100 rooms")
	middle := r.Find("map").Centre()
	if r.ClickAt(middle, imgui.MouseButtonLeft); r.Context.Selected.Cell != now.Viewer.Cell {
		t.Errorf("the middle of the map is %v, and the viewer is in %v", r.Context.Selected.Cell, now.Viewer.Cell)
	}
	m := panelOf[*mapPanel](r)
	entrance := now.View.Blocks.Room(0x0210015C).Bounds.Center()
	inView := func(p world.Vec3) bool { r.Frames(2); return m.plan.Area.Contains(m.plan.Point(p)) }
	if r.Play("select cell 0x0210015C"); !inView(entrance) || inView(now.Viewer.Pos) {
		t.Error("the map did not go to a selection 1 km away")
	}
	if r.Click("Fit"); !inView(entrance) || !inView(now.Viewer.Pos) {
		t.Error("the fitted map lacks one end of the dungeon")
	}
	if r.Click("Follow"); inView(entrance) || !inView(now.Viewer.Pos) {
		t.Error("the map did not return to the viewer")
	}
}

func TestCellsExplainsTheDoorwayVoid(t *testing.T) {
	script, err := os.ReadFile(worldtest.Root(t) + "/docs/scripts/doorway-void.txt")
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t, "Cells")
	now := r.Play(string(script))
	r.Shows("void", "The flood starts in the player's cell, "+now.Player.Cell.String(), "the eye is outdoors, in "+now.Viewer.Cell.String())
	now = r.Play("walkto 67.5 32\nface 90\nstep 60\nwalkto 71.2 32")
	r.Shows("the eye is in "+now.Viewer.Cell.String(), "is behind opening", "faces away from the eye")
	if r.Play("set flood_root viewer"); strings.Contains(r.Text(), "void") {
		t.Errorf("the void is still shown: %s", r.Text())
	}
}

// The client cannot be made to flap, so the panel is shown a frame in which it has.
func TestCellsShowsAFlap(t *testing.T) {
	r := newRig(t, "Cells")
	flapping := *r.Host.Shown()
	flapping.Viewer.Changes = 9
	flapping.Broken = []frame.Violation{{Check: "flap", Frame: 7, Sentence: "The viewer cell went back and forth."}}
	r.Window(900, 880, func() {
		r.Context.Now, r.Context.History = &flapping, r.Host.History()
		cellsPanel{}.Draw(&r.Context)
	})
	r.Shows("changed 9 times", "went back and forth")
	if r.Click("Flap in frame 7"); r.LastLine() != "seek 7" {
		t.Errorf("the button gave %q", r.LastLine())
	}
}
