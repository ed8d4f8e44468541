package entity

import (
	"cmp"
	"slices"
	"sort"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// view lists objects for those who draw them and play their sounds.
type view struct {
	*objects
	nearby []neighbour // the workspace of Obstacles
	held   []int       // and of Figures: indices among the actors
	drawn  int         // how many figures there were last time
}

type neighbour struct {
	index      int32 // among the actors
	distanceSq float32
}

// Obstacles lists the objects within some metres of the player as the scene has them, in id
// order. Where there are more than most, the range shrinks until there are not.
func (v *view) Obstacles(within float32, most int) []physics.Object {
	near := v.nearby[:0]
	for i, a := range v.actors {
		if !a.inScene {
			continue
		}
		if d := v.distanceSq(a); d <= within*within {
			near = append(near, neighbour{int32(i), d})
		}
	}
	for len(near) > most && within > 1 {
		within *= 0.7
		near = slices.DeleteFunc(near, func(n neighbour) bool { return n.distanceSq > within*within })
	}
	obstacles := make([]physics.Object, min(len(near), most))
	for i := range obstacles {
		obstacles[i] = v.actors[near[i].index].obstacle()
	}
	v.nearby = near
	return obstacles
}

// Figures lists what is to be drawn within some metres of the player, the player too:
// first the objects that stand in the world, in id order, then what they hold. Objects that
// are hidden, in a cell that is not loaded, or without a model are left out.
func (v *view) Figures(within float32) []land.Figure { return v.FiguresIn(nil, within) }

// FiguresIn is Figures, written over an old list if that has the room.
func (v *view) FiguresIn(old []land.Figure, within float32) []land.Figure {
	figures := old[:0]
	if cap(figures) < v.drawn || figures == nil {
		figures = make([]land.Figure, 0, v.drawn+v.drawn/16) // a crowd varies
	}
	// One pass, since a crowd does not fit the processor's cache.
	v.held = v.held[:0]
	for i, a := range v.actors {
		switch {
		case a.model == nil || a.hidden():
		case a.Parent.GUID != 0:
			v.held = append(v.held, i)
		case a.loaded && v.distanceSq(a) <= within*within, a == v.me && a.inWorld():
			figures = slices.Grow(figures, 1)[:len(figures)+1]
			v.draw(&figures[len(figures)-1], a, a.Drawn())
		}
	}
	standing := len(figures)
	for _, index := range v.held {
		a := v.actors[index]
		i, drawn := sort.Find(standing, func(i int) int { return cmp.Compare(a.Parent.GUID, figures[i].ID) })
		if !drawn {
			continue
		}
		if grip, ok := gripOf(&figures[i], a.Parent.Location); ok {
			figures = append(figures, land.Figure{})
			v.drawHeld(&figures[len(figures)-1], a, &figures[i], grip)
		}
	}
	v.drawn = len(figures)
	return figures
}

// Unseen lists the hidden objects within some metres of the player whose particles may still show,
// such as a bolt that is bursting, or someone in portal space. They are wholly translucent.
func (v *view) Unseen(within float32) (figures []land.Figure) {
	for _, a := range v.actors {
		if !a.hidden() || a.model == nil || !a.loaded || v.distanceSq(a) > within*within {
			continue
		}
		var f land.Figure
		v.draw(&f, a, a.Drawn())
		if f.Translucency = 1; a.scripted || len(f.Effects) > 0 {
			figures = append(figures, f)
		}
	}
	return figures
}

func (v *view) draw(f *land.Figure, a *actor, at world.Position) {
	*f = land.Figure{}
	f.ID, f.Position, f.Scale, f.Model, f.Look, f.Translucency = a.ID, at, a.Scale, a.model, a.Look, a.Translucency
	if m := &a.Motion.Animator; !m.Still() {
		f.Pose.From, f.Pose.To, f.Pose.Blend = m.KeyFrames(a.table)
	}
	if f.Pose.From == nil {
		f.Pose.From = a.keyPose()
	}
	f.Age, f.Effects = v.now-a.Showing.Born, a.playing(v.now)
	if trail := a.Showing.Trail; len(trail) > 0 {
		f.Trail = &land.Trail{Now: v.now, Prints: trail, Animations: a.table.Animations()}
	}
}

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

// gripOf is where a figure holds something. It fails if its model has no such place.
func gripOf(holder *land.Figure, location uint32) (dat.Attachment, bool) {
	if holder.Model.Setup == nil {
		return dat.Attachment{}, false
	}
	return slice.Find(holder.Model.Setup.HoldingLocations, func(h dat.Attachment) bool { return h.Key == location })
}

func (v *view) drawHeld(f *land.Figure, a *actor, holder *land.Figure, grip dat.Attachment) {
	v.draw(f, a, world.Position{Cell: holder.Position.Cell, Frame: holder.Past(int(grip.Part), 0).Compose(grip.Frame)})
	if f.Trail = nil; holder.Trail != nil {
		f.Trail = &land.Trail{Holder: holder, Grip: grip}
	}
}

// Voice is an object's sound table, and where its sounds come from: its holder, if it is carried.
func (v *view) Voice(id world.ObjectID) (table dat.ID, at world.Position) {
	a := v.actor(id)
	if a == nil {
		return 0, at
	}
	if table = a.SoundTable; table == 0 && a.model != nil && a.model.Setup != nil {
		table = a.model.Setup.DefaultSoundTable
	}
	return table, v.holder(a).Drawn()
}
