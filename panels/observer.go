package panels

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/render/vis"
	"portalscope/world"
)

const (
	flySpeed = 12  // metres a second; walking is a fifth of it
	flyTurn  = 90  // degrees a second
	flyNotch = 2.5 // metres for a notch of the wheel
	flySteep = 89.5
	flyFOV   = 55
	flyLimit = 1e5 // metres that a script may ask for
)

// observer is the second camera. It passes through walls, and changes nothing in the game.
type observer struct {
	on     bool
	parked bool // the keys stay with the player

	cell           world.CellID // of the viewer, whose landblock it is measured in
	at             world.Vec3
	heading, pitch float32 // degrees clockwise from north, and up
}

func (o *observer) rot() world.Quat {
	return world.Facing(o.heading).Mul(world.AxisAngle(world.V(1, 0, 0), o.pitch*math.Pi/180))
}

// work flies the camera and gives it the viewport.
func (o *observer) work(c *Context, seconds float32) {
	view := &c.Now.View
	if !o.on || view.Flood == nil {
		return
	}
	if view.Camera.Cell.Landblock().Distance(o.cell.Landblock()) > 1 {
		o.takeIn(view, false)
	}
	if !o.parked {
		c.Viewport.TakeHands = true
		o.fly(c.Viewport.Hands, min(seconds, 0.25))
	}
	c.Viewport.Scene.Observer = o.camera()
}

func (o *observer) fly(hands frame.Hands, seconds float32) {
	axis := func(more, less bool) float32 { return float32(pick(more, 1, 0) - pick(less, 1, 0)) }
	keys, stride := hands.Controls, flySpeed*seconds
	if keys.Walk {
		stride /= 5
	}
	o.heading += axis(keys.TurnRight, keys.TurnLeft)*flyTurn*seconds + keys.MouseTurn + hands.Look.Swing
	o.pitch = min(max(o.pitch-hands.Look.Tilt, -flySteep), flySteep)
	step := world.V(axis(keys.StepRight, keys.StepLeft)*stride, axis(keys.Forward, keys.Backward || keys.Stop)*stride-hands.Look.Zoom*flyNotch, 0)
	o.at = o.at.Add(o.rot().Rotate(step)).Add(world.V(0, 0, axis(keys.Jump, keys.Autorun)*stride))
}

// takeIn stands back far enough to show the viewer and the rooms near it, from the side or from above.
func (o *observer) takeIn(view *frame.View, above bool) {
	const near, margin, tries = 36, 0.86, 40 // metres; of the picture
	eye, ahead := view.Camera, float32(4)
	if len(view.Flood.Outside) > 0 {
		ahead = 20
	}
	points := []world.Vec3{eye.Origin, eye.Origin.Add(eye.Rot.Forward().Flat().Scale(ahead))}
	shift := view.Flood.Root.Landblock().OriginIn(eye.Cell.Landblock())
	for _, visit := range view.Flood.Inside.Rooms {
		room := view.Blocks.Room(visit.Cell)
		if room == nil || !(room.Bounds.Center().Add(shift).Sub(eye.Origin).Len() < near) {
			continue
		}
		for _, p := range roomOutline(room) {
			points = append(points, world.V(p.X, p.Y, room.Bounds.Min.Z).Add(shift), world.V(p.X, p.Y, room.Bounds.Max.Z).Add(shift))
		}
	}
	box := world.EmptyBox()
	for _, p := range points {
		box = box.Grow(p)
	}
	o.on, o.cell, o.heading, o.pitch = true, eye.Cell, eye.Rot.Heading()-55, -42
	if above {
		o.heading, o.pitch = 0, -flySteep
	}
	distance := float32(8)
	for range tries {
		o.at, distance = box.Center().Sub(o.rot().Forward().Scale(distance)), distance*1.08
		camera := o.camera()
		camera.Width, camera.Height = eye.Width, eye.Height
		if !slices.ContainsFunc(points, func(p world.Vec3) bool {
			at, inFront := camera.Project(p)
			return !inFront || max(at.X, -at.X, at.Y, -at.Y) > margin
		}) {
			return
		}
	}
}

func (o *observer) camera() *vis.Camera {
	return &vis.Camera{Position: world.Position{Cell: o.cell, Frame: world.Frame{Origin: o.at, Rot: o.rot()}}, FOV: flyFOV}
}

// line is the command that puts the camera here again.
func (o *observer) line() string {
	return fmt.Sprintf("observe %.1f %.1f %.1f %.0f %.0f", o.at.X, o.at.Y, o.at.Z, math.Remainder(float64(o.heading), 360), o.pitch)
}

const observeUsage = "[above|off|X Y Z HEADING PITCH]"

// parse reads the word observe. It tells switched whether the camera is now in use.
func (o *observer) parse(args string, switched func(on bool)) (script.Action, error) {
	words := plainWords(args)
	how := strings.Join(words, " ")
	place, ok := plainNumbers(words, flyLimit)
	if exact := ok && len(place) == 5; !exact && how != "" && how != "above" && how != "off" {
		return nil, errors.New("write it as: observe " + observeUsage)
	}
	return func(s *script.Session) (script.Wait, error) {
		view, was := &s.Host.Shown().View, o.on
		switch {
		case how == "off":
			o.on = false
		case view.Flood == nil:
			return nil, errors.New("nothing is being drawn")
		case len(place) > 0:
			o.on, o.cell, o.at = true, view.Camera.Cell, world.V(place[0], place[1], place[2])
			o.heading, o.pitch = place[3], min(max(place[4], -flySteep), flySteep)
		default:
			o.takeIn(view, how == "above")
		}
		if o.on != was {
			switched(o.on)
		}
		return nil, nil
	}, nil
}
