package render

import (
	"maps"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/light"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

const (
	sunIndoors   = 0.35 // the share of sunlight in a room that is seen from outside
	smallest     = 0.75 // pixels of radius below which a thing is not drawn
	unknownReach = 10   // metres around a lively thing, until it is prepared and measured
	effectReach  = 10   // metres around a figure within which its effects are taken to stay
)

// worn is the last look that a figure was drawn in, which serves while a new one is prepared.
type worn struct {
	prop  *asset.Prop
	model *land.Model
	at    uint64
}

// listFigures puts each figure in the cells that it reaches.
func (c *composer) listFigures() {
	clear(c.figures)
	c.figures, c.street = c.figures[:0], c.street[:0]
	for _, figures := range [...][]land.Figure{c.scene.Figures, c.scene.Unseen} {
		for i := range figures {
			if f := &figures[i]; f.Model != nil && f.Position.Origin.Finite() && f.Position.Rot.Finite() {
				c.figures = append(c.figures, c.newFigure(f))
			}
		}
	}
	for i := range c.figures {
		t := &c.figures[i]
		cell := t.figure.Position.Cell
		s := c.site(cell.Landblock())
		rooms, outdoors := c.reach(c.scene.Resident.Block(cell.Landblock()), cell, t.sphere)
		if outdoors {
			c.street = append(c.street, t)
		}
		for _, room := range rooms {
			in := s.chamber(room.ID)
			if in.figuresAt != c.number {
				in.figures, in.figuresAt = in.figures[:0], c.number
			}
			in.figures = append(in.figures, t)
		}
	}
	if c.number%sweepFrames == 0 {
		maps.DeleteFunc(c.worn, func(_ world.ObjectID, w worn) bool { return c.number-w.at > sweepFrames })
	}
}

func (c *composer) newFigure(f *land.Figure) thing {
	t := thing{
		prop: c.store.Dressed(f.Model, &f.Look), frame: f.Position.Frame, scale: f.Scale, place: placeOf(f.Position.Cell),
		seed: uint64(f.ID), lively: true, figure: f, offset: f.Position.Cell.Landblock().OriginIn(c.frame.Block),
	}
	if !(t.scale > 0 && t.scale < 1e4) {
		t.scale = 1
	}
	t.sphere = f.Sphere()
	if t.place == light.Indoors {
		t.room = c.scene.Resident.Room(f.Position.Cell)
	}
	t.prop.Keep(t.frame.Origin.Add(t.offset).Sub(c.viewer).Len())
	return t
}

func placeOf(cell world.CellID) light.Place {
	if cell.Indoors() {
		return light.Indoors
	}
	return light.Outdoors
}

// placed is a prop about to be drawn, in viewer space.
type placed struct {
	*asset.Prop
	frame    world.Frame
	scale    float32
	pose     land.Pose
	distance float32 // from the viewer
	seeming  float32 // the distance that chooses its detail
	nearest  float32 // of any part of it
	instance batch.Instance
}

// inView places a thing, if it shows in the frustum and is ready.
func (c *composer) inView(t *thing, offset world.Vec3, p *placed) bool {
	body := world.Sphere{Center: t.sphere.Center.Add(offset), Radius: t.sphere.Radius}
	bounds := body
	if t.lively {
		reach := float32(unknownReach)
		if t.prop.Done() {
			reach = t.prop.Reach * t.scale
		}
		if f := t.figure; f != nil && len(f.Effects) > 0 {
			reach += effectReach
		}
		if f := t.figure; f != nil && f.Trail != nil {
			reach += trailReach(f)
		}
		origin := t.frame.Origin.Add(offset)
		bounds = world.Sphere{Center: origin, Radius: max(reach, body.Center.Sub(origin).Len()+body.Radius)}
	}
	distance := body.Center.Sub(c.viewer).Len()
	seeming := distance * c.coarseness
	if t.shell != nil { // to the bit as the flood has it, so that shell and rooms change in the same frame
		distance = t.shell.Distance(c.scene.Flood.Camera.In(t.shell.Cell.Landblock()))
		seeming = distance
	} else if distance-bounds.Radius > c.farthest {
		return false
	}
	if t.drawnIn == c.pass || bounds.Radius < smallest*c.pixel*seeming || !c.frustum.Sphere(bounds) {
		return false
	}
	prop := c.wearable(t, distance)
	if prop == nil {
		return false
	}
	*p = placed{Prop: prop, frame: t.frame, scale: t.scale, distance: distance, seeming: seeming, nearest: distance - body.Radius}
	p.frame.Origin = p.frame.Origin.Add(offset)
	p.instance = batch.Instance{Opacity: 1, Sun: 1, Lights: c.lights.Reaching(cube(body), t.place, t.room)}
	if t.place == light.Indoors {
		p.instance.Sun = sunIndoors
	}
	c.frame.List.SolidOnly = t.drawnAt == c.number
	t.drawnIn, t.drawnAt = c.pass, c.number
	return true
}

// wearable is the thing's prop or, for a figure that is changing clothes, its last one.
func (c *composer) wearable(t *thing, distance float32) *asset.Prop {
	ready := t.prop.Ready(distance)
	switch {
	case t.figure == nil && ready:
		return t.prop
	case t.figure == nil:
		return nil
	}
	last := c.worn[t.figure.ID]
	if ready {
		last = worn{prop: t.prop, model: t.figure.Model}
	} else if last.model != t.figure.Model || !last.prop.Keep(distance) {
		return nil
	}
	last.at = c.number
	c.worn[t.figure.ID] = last
	return last.prop
}

func (c *composer) drawThing(t *thing, offset world.Vec3) {
	var p placed
	if !c.inView(t, offset, &p) {
		return
	}
	if t.figure == nil && !t.lively {
		c.show.reset()
		c.drawParts(&p)
		return
	}
	if f := t.figure; f != nil {
		c.stageFigure(f, p.Prop, p.distance)
		c.show.path.figure, c.show.path.offset = f, offset
		p.pose, p.instance.Opacity = f.Pose, min(1-f.Translucency, 1)
	} else {
		c.stageAlone(&p, c.frame.Clock+lead(t.seed), t.seed)
	}
	c.drawParts(&p)
	c.drawParticles(&p)
	if t.figure != nil && t.figure.Translucency < 1 && !c.frame.List.SolidOnly {
		c.count.figures++
	}
}

// partFrame is where a part is, or the whole when there is no such part.
func (p *placed) partFrame(i int) world.Frame {
	if i < 0 || i >= len(p.Parts) {
		return p.frame
	}
	local := p.pose.Part(i, p.Parts[i].Rest)
	local.Origin = local.Origin.Scale(p.scale)
	return p.frame.Compose(local)
}

// drawParts draws a thing as the show has changed it.
func (c *composer) drawParts(p *placed) {
	in, stage := p.instance, c.show.stage
	changed := stage.Changes()
	if changed {
		p.scale = stage.Scale(p.scale)
	}
	for i := range p.Parts {
		part, shape := &p.Parts[i], &p.Parts[i]
		if changed {
			in.Opacity, in.Scroll = min(p.instance.Opacity, stage.Opacity(i)), scroll(stage.Scroll(i), c.frame.Clock)
			if play, swap, swapped := stage.Swap(i); swapped {
				shape = &c.show.props[play].Swaps[swap]
			}
		}
		level := shape.At(land.DetailDistance(p.seeming, part.Scale.Z*p.scale))
		if level.Skin == nil || !(in.Opacity > 0) {
			continue
		}
		c.place(&in, level, p.partFrame(i), c.camera.Rot)
		in.Scale = part.Scale.Scale(p.scale)
		c.frame.List.Add(level.Skin, &in, p.nearest)
	}
}

func scroll(velocity dat.UV, seconds float64) [2]uint16 {
	if velocity == (dat.UV{}) {
		return [2]uint16{}
	}
	return [2]uint16{uint16(int64(float64(velocity.U) * seconds * 65536)), uint16(int64(float64(velocity.V) * seconds * 65536))}
}

// place puts an instance at a frame, turned toward the eye if its level asks for that. The eye looks at it along gaze.
func (c *composer) place(in *batch.Instance, level *asset.Level, frame world.Frame, gaze world.Quat) {
	in.Origin, in.Rot = frame.Origin.Sub(c.frame.Eye), frame.Rot
	if level.Billboard <= dat.BillboardNone || level.Billboard > dat.BillboardAboutZ {
		return
	}
	back := world.Vec3{Y: -1}
	front := level.Skin.Mesh.Flat
	if front == (world.Vec3{}) {
		if front = back; level.Billboard == dat.BillboardAboutY {
			front = world.Vec3{Z: 1}
		}
	}
	if level.Billboard == dat.BillboardFull {
		in.Rot = gaze.Mul(turn(front, back, world.Vec3{Z: 1}))
		return
	}
	axis := [...]world.Vec3{{X: 1}, {Y: 1}, {Z: 1}}[level.Billboard-dat.BillboardAboutX]
	across := func(v world.Vec3) world.Vec3 { return v.Sub(axis.Scale(v.Dot(axis))).Unit() }
	in.Rot = frame.Rot.Mul(turn(across(front), across(frame.Rot.Inverse().Rotate(in.Origin.Neg())), axis))
}

// turn is the shortest rotation from one unit vector to another. Between opposites it is about the axis.
func turn(from, to, axis world.Vec3) world.Quat {
	if w := 1 + from.Dot(to); w > 1e-6 {
		v := from.Cross(to)
		return world.Quat{W: w, X: v.X, Y: v.Y, Z: v.Z}.Unit()
	}
	return world.Quat{X: axis.X, Y: axis.Y, Z: axis.Z}
}
