package entity

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// drawing is the workspace of Figures and Obstacles.
type drawing struct {
	figures []land.Figure
	poses   []world.Frame
	held    []*actor
	near    []*actor
}

// Figures lists what is to be drawn within some metres of the player, the player too:
// first the objects that stand in the world, in id order, then what they hold. Objects that
// are hidden, in a cell that is not loaded, or without a model are left out.
//
// The result is valid until the next call; CloneFigures makes a copy to keep.
func (w *World) Figures(within float32) []land.Figure {
	d := &w.draw
	d.figures, d.poses, d.held = d.figures[:0], d.poses[:0], d.held[:0]
	for _, a := range w.actors {
		switch {
		case a.model == nil || a.hidden():
		case a.Parent.GUID != 0:
			d.held = append(d.held, a)
		case a.loaded && w.distanceSq(a) <= within*within, a == w.me && a.inWorld():
			d.figures = append(d.figures, w.figure(a, a.Drawn()))
		}
	}
	standing := len(d.figures)
	for _, a := range d.held {
		i, drawn := slices.BinarySearchFunc(d.figures[:standing], a.Parent.GUID,
			func(f land.Figure, id world.ObjectID) int { return int(int64(f.ID) - int64(id)) })
		if !drawn {
			continue
		}
		if at, ok := holdingPlace(&d.figures[i], a.Parent.Location); ok {
			d.figures = append(d.figures, w.figure(a, at))
		}
	}
	return d.figures
}

// CloneFigures copies the result of Figures.
func CloneFigures(figures []land.Figure) []land.Figure {
	parts := 0
	for i := range figures {
		parts += len(figures[i].Pose)
	}
	out, poses := slices.Clone(figures), make([]world.Frame, 0, parts)
	for i := range out {
		poses = append(poses, out[i].Pose...)
		out[i].Pose = slices.Clip(poses[len(poses)-len(out[i].Pose):])
	}
	return out
}

func (w *World) figure(a *actor, at world.Position) land.Figure {
	f := land.Figure{ID: a.ID, Position: at, Scale: a.Scale, Model: a.model, Look: a.Look, Translucency: a.Translucency}
	f.Pose = a.keyPose()
	// Far off, or at rest, the key frame itself will do.
	if m := &a.Motion.Animator; a.table != nil && !m.Still() && w.distanceSq(a) < blendRange*blendRange {
		d := &w.draw
		d.poses = append(d.poses, f.Pose...)
		f.Pose = slices.Clip(d.poses[len(d.poses)-len(f.Pose):])
		m.Pose(a.table, f.Pose)
	}
	for _, e := range a.Effects {
		if script, age := a.script(e), w.state.Now-e.Began; script != 0 && age <= effectLife {
			f.Effects = append(f.Effects, land.Effect{Script: script, Age: float32(age.Seconds())})
		}
	}
	return f
}

// blendRange is how near, in metres, poses are blended between key frames.
const blendRange = 48

// keyPose is the parts' frames at the animation's key frame, or else at the object's placement.
func (a *actor) keyPose() []world.Frame {
	pose := a.Motion.Animator.KeyFrame(a.table)
	if pose == nil && a.model.Setup != nil {
		if placement := a.model.Setup.Pose(a.Placement); placement != nil {
			pose = placement.Parts
		}
	}
	if pose == nil {
		return a.model.Rest
	}
	return pose[:min(len(pose), len(a.model.Parts))]
}

func (a *actor) script(e Effect) dat.ID {
	if e.Script != 0 || a.effects == nil {
		return e.Script
	}
	for _, effect := range a.effects.Effects {
		if effect.Key != e.Key {
			continue
		}
		for _, s := range effect.Scripts {
			if e.Intensity <= s.Intensity {
				return s.Script
			}
		}
	}
	return 0
}

// holdingPlace is where a figure holds something. It fails if its model has no such place.
func holdingPlace(holder *land.Figure, location uint32) (world.Position, bool) {
	if holder.Model.Setup == nil {
		return world.Position{}, false
	}
	for _, h := range holder.Model.Setup.HoldingLocations {
		if h.Key != location {
			continue
		}
		at := holder.Position
		if h.Part >= 0 && int(h.Part) < len(holder.Model.Rest) {
			part := holder.Model.Rest[h.Part]
			if int(h.Part) < len(holder.Pose) {
				part = holder.Pose[h.Part]
			}
			part.Origin = part.Origin.Scale(holder.Scale)
			at.Frame = at.Compose(part)
		}
		at.Frame = at.Compose(h.Frame)
		return at, true
	}
	return world.Position{}, false
}
