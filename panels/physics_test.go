package panels

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

// drawn lists the shapes that the panels put in the viewport with lines of a colour.
func (r *rig) drawn(line ui.Color) (shapes [][]world.Vec3) {
	r.Frames(1)
	for _, s := range r.Context.Viewport.shapes {
		if s.pen.Line == line {
			shapes = append(shapes, s.points)
		}
	}
	return shapes
}

func TestPhysicsNamesTheFloorAndWhatIsInTheWay(t *testing.T) {
	r := newRig(t, "Physics")
	r.Shows("standing on terrain in", "Slope 0.0° walkable up to 48.4°")
	r.Visit("Meeting Hall")
	s := r.Play("walkto 30 -50\nwalkto 43 -50\nwalkto 50 -50\nexpect player.goal == 'blocked'")
	cell := s.Player.Cell.String()
	r.Shows("standing on polygon in "+cell, "Plane 0.00 0.00 1.00", "Touches "+cell, "In the way: static 0x01", "static: ", "moving")

	if len(r.drawn(ui.Warn)) > 0 {
		t.Error("the overlay starts switched on")
	}
	for _, layer := range collisionLayers {
		r.Click(layer.name)
	}
	wall := s.Player.Pos.X + s.Player.Body.Shape.Spheres[0].Radius
	if !slices.ContainsFunc(r.drawn(ui.Warn), func(face []world.Vec3) bool {
		return !slices.ContainsFunc(face, func(p world.Vec3) bool { return p.X < wall-0.01 || p.X > wall+0.15 })
	}) {
		t.Errorf("no face is drawn at x = %v", wall)
	}
	if len(r.drawn(ui.Good)) == 0 || len(r.drawn(ui.Accent)) != 6 || len(r.drawn(ui.Bad)) == 0 || len(r.Context.Viewport.Labels) != 1 {
		t.Error("the floor, the two spheres or the hit is not drawn")
	}

	r.Play("jump 1\nstep 10")
	if text := r.Text(); !strings.Contains(text, "Contact in the air Velocity") {
		t.Errorf("a jump shows as: %s", text)
	}
}

func TestTheCollisionOverlayShowsAPastFrameAsItWas(t *testing.T) {
	r := newRig(t, "Physics")
	objects := sampletest.Content(t).Objects
	walker := objects[slices.IndexFunc(objects, func(o spawn.Object) bool { return len(o.Patrol) > 1 })].Location.Position
	walker.Origin.X += 2
	then := r.Play(fmt.Sprintf("teleport %v\narrive\ncollision shapes on\nstep 30", walker))
	objectsThen, worldThen := r.drawn(ui.Teal), r.drawn(ui.Warn)
	r.Play("step 240")
	if len(objectsThen) == 0 || reflect.DeepEqual(r.drawn(ui.Teal), objectsThen) {
		t.Fatal("no server object's shape was seen to move")
	}
	for _, elsewhere := range []bool{false, true} {
		if r.Host.SetPaused(false); elsewhere {
			r.Visit("Meeting Hall")
			r.Frames(1)
		}
		r.Host.Show(then.Frame)
		if !reflect.DeepEqual(r.drawn(ui.Teal), objectsThen) || !reflect.DeepEqual(r.drawn(ui.Warn), worldThen) {
			t.Errorf("the past frame is drawn otherwise (after a teleport: %v)", elsewhere)
		}
	}
}
