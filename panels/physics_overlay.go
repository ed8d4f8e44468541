package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// The layers of the collision overlay.
const (
	shapesLayer = iota
	walkableLayer
	bodyLayer
	sweepLayer
)

var collisionLayers = [...]struct{ name, help string }{
	shapesLayer:   {"Shapes", "What is solid near the body: the world in amber, server objects in teal, ethereal ones in grey"},
	walkableLayer: {"Walkable", "The polygons that are level enough to stand on"},
	bodyLayer:     {"Body", "The body's spheres, and the normal of its contact plane"},
	sweepLayer:    {"Sweep", "The last sweep with the normals of what it hit, and the trail of those before it"},
}

// collisionOverlay draws what physics sees. It works from the snapshot alone, so a past frame
// shows the doors and creatures as they were then.
type collisionOverlay struct {
	on    [len(collisionLayers)]bool
	reach float32 // metres

	scene    *physics.Scene
	blocks   []*land.Block // of the scene
	sketched *frame.Snapshot
	within   float32
	outlines []physics.Outline
}

func (o *collisionOverlay) Words() []script.Word {
	const usage = "shapes|walkable|body|sweep|all on|off"
	return []script.Word{{Name: "collision", Usage: usage, Help: "Shows what physics sees in the viewport", Parse: func(args string) (script.Action, error) {
		words := plainWords(args)
		var layers []*bool
		for i, layer := range collisionLayers {
			if len(words) == 2 && (words[0] == "all" || strings.EqualFold(words[0], layer.name)) {
				layers = append(layers, &o.on[i])
			}
		}
		if len(layers) == 0 || words[1] != "on" && words[1] != "off" {
			return nil, fmt.Errorf("write it as: collision %s", usage)
		}
		return func(*script.Session) (script.Wait, error) {
			for _, on := range layers {
				*on = words[1] == "on"
			}
			return nil, nil
		}, nil
	}}}
}

func (o *collisionOverlay) drawSwitches(c *Context) {
	for i, layer := range collisionLayers {
		flow(i, ui.ButtonWidth(layer.name)+ui.Px(12))
		c.switchBox(layer.name, o.on[i], layer.help+". Drawn in the viewport.", "collision "+strings.ToLower(layer.name))
	}
	if o.on[shapesLayer] || o.on[walkableLayer] {
		ui.Beside(ui.Px(90))
		imgui.SetNextItemWidth(min(imgui.ContentRegionAvail().X, ui.Px(160)))
		ui.SliderFloat("reach", &o.reach, 1, 24, "m around")
	}
}

func (o *collisionOverlay) Always(c *Context) {
	// While the world fades out, the picture is of a place that physics has left.
	if !c.inWorld() || c.Now.View.Cover.Tunnel || c.Now.Teleport.Cover == frame.WorldFadeOut {
		o.forget()
		return
	}
	body := &c.Now.Player.Body
	home := body.Position.Cell.Landblock()
	if o.on[shapesLayer] || o.on[walkableLayer] {
		for _, outline := range o.sketch(c.Now) {
			if pen := o.pen(outline); pen != (Pen{}) {
				c.Viewport.shape(home, pen, outline.Points...)
			}
		}
	} else {
		o.forget()
	}
	if o.on[bodyLayer] {
		for _, outline := range body.Outlines() {
			c.Viewport.shape(home, Pen{Line: ui.Accent, OnTop: true}, outline.Points...)
		}
		if body.Contact.Touching() {
			drawNormal(c, home, ui.Good, body.Position.Origin, body.Contact.Plane.N)
		}
	}
	if o.on[sweepLayer] {
		drawSweepTrail(c)
	}
}

// forget lets go of the landblocks that the scene holds.
func (o *collisionOverlay) forget() { *o = collisionOverlay{on: o.on, reach: o.reach} }

func (o *collisionOverlay) pen(outline physics.Outline) (pen Pen) {
	switch {
	case outline.Walkable && !outline.Ethereal && o.on[walkableLayer]:
		return Pen{Line: ui.Good, Fill: ui.Good.Alpha(0.22)}
	case !o.on[shapesLayer]:
		return Pen{}
	case outline.Ethereal:
		pen.Line = ui.Muted
	case outline.Object != 0:
		pen.Line = ui.Teal
	default:
		pen.Line = ui.Warn
	}
	pen.OnTop = outline.Object != 0 // its shape often lies inside its own picture
	return pen
}

// sketch returns the shapes around a frame's body. The scene is kept while the landblocks stay the same.
func (o *collisionOverlay) sketch(now *frame.Snapshot) []physics.Outline {
	if now == o.sketched && o.reach == o.within {
		return o.outlines
	}
	at := now.Player.Body.Position
	near := slices.DeleteFunc(slices.Clone(now.View.Resident.All()), func(b *land.Block) bool { return b.ID.Distance(at.Cell.Landblock()) > 1 })
	if o.scene == nil || !slices.Equal(near, o.blocks) {
		o.scene, o.blocks = physics.NewScene(land.Resident{}.With(near...)), near
	} else {
		for _, object := range o.sketched.Player.Obstacles {
			o.scene.RemoveObject(object.ID)
		}
	}
	for _, object := range now.Player.Obstacles {
		_ = o.scene.SetObject(object) // the client's own scene has taken it
	}
	o.sketched, o.within, o.outlines = now, o.reach, o.scene.Outlines(at, o.reach)
	return o.outlines
}

func drawNormal(c *Context, block world.LandblockID, color ui.Color, from, normal world.Vec3) {
	pen, tip := Pen{Line: color, OnTop: true}, from.Add(normal.Unit().Scale(0.8))
	c.Viewport.shape(block, pen, from, tip)
	c.Viewport.sphere(block, pen, tip, 0.025)
}

func drawSweepTrail(c *Context) {
	const trailFrames = 300
	for i, past := range c.History {
		age := c.Now.Frame - past.Frame
		if freshSweep(c.History, i) == nil || age < 0 || age >= trailFrames || past.Teleport.Count != c.Now.Teleport.Count || c.History[i-1].Teleport.InTransit {
			continue
		}
		// From frame to frame, since a slow frame holds only the last of its sweeps.
		block, pen := past.Player.Cell.Landblock(), Pen{Line: sweepColor(&past.Player.Sweep).Alpha(1 - float32(age)/trailFrames), OnTop: true}
		c.Viewport.shape(block, pen, c.History[i-1].Player.Body.Position.In(block), past.Player.Body.Position.Origin)
	}

	sweep, feet := &c.Now.Player.Sweep, c.Now.Player.Body.Shape.Spheres[0]
	if len(sweep.Steps) == 0 {
		return
	}
	block := sweep.From.Cell.Landblock()
	for _, step := range sweep.Steps {
		c.Viewport.shape(block, Pen{Line: ui.White, OnTop: true}, step.From, step.End)
	}
	c.Viewport.sphere(block, Pen{Line: ui.White.Alpha(0.45), OnTop: true}, sweep.From.ToOuter(feet.Center).Add(sweep.Offset), feet.Radius)
	for i, hit := range slice.Filter(sweep.Hits, obstructs) {
		point := hit.At.Add(feet.Center).Sub(hit.Normal.Scale(feet.Radius))
		if hit.Normal != (world.Vec3{}) {
			drawNormal(c, block, ui.Bad, point, hit.Normal)
		}
		if i == 0 {
			c.Viewport.Labels = append(c.Viewport.Labels, Label{Block: block, At: point, Color: ui.Bad, Text: hitSubject(c.Now, hit)})
		}
	}
}
