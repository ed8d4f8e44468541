package render

import (
	"maps"
	"math"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/light"
	"portalscope/render/internal/particle"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

const (
	sunIndoors    = 0.35 // the share of sunlight in a room that is seen from outside
	animationRate = 30   // frames a second of a model's default animation
	smallest      = 0.75 // pixels of radius below which a thing is not drawn
	unknownReach  = 10   // metres around a lively thing, until it is prepared and measured
	particleRange = 150  // metres
	// headStart is added to the age of a model's own script, so that its fire is burning when first seen.
	headStart = 600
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
	for i := range c.scene.Figures {
		if f := &c.scene.Figures[i]; f.Model != nil && f.Position.Origin.Finite() && f.Position.Rot.Finite() {
			c.figures = append(c.figures, c.newFigure(f))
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
		origin := t.frame.Origin.Add(offset)
		bounds = world.Sphere{Center: origin, Radius: max(reach, body.Center.Sub(origin).Len()+body.Radius)}
	}
	distance := body.Center.Sub(c.viewer).Len()
	if t.shell != nil { // to the bit as the flood has it, so that shell and rooms change in the same frame
		distance = t.shell.Distance(c.scene.Flood.Camera.In(t.shell.Cell.Landblock()))
	}
	if t.drawnIn == c.pass || bounds.Radius < smallest*c.pixel*distance || !c.frustum.Sphere(bounds) {
		return false
	}
	prop := c.wearable(t, distance)
	if prop == nil {
		return false
	}
	*p = placed{Prop: prop, frame: t.frame, scale: t.scale, distance: distance, nearest: distance - body.Radius}
	p.frame.Origin = p.frame.Origin.Add(offset)
	p.instance = batch.Instance{Opacity: 1, Sun: 1, Lights: c.lights.Reaching(cube(body), t.place)}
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
	age := c.frame.Clock + headStart + float64(t.seed*0x9E3779B97F4A7C15>>54)/64
	if t.figure != nil {
		c.drawFigure(t.figure, &p)
	} else {
		p.pose.From = poseAt(p.Animation, age*animationRate, 0)
		if spin := p.Script.Omega; spin != (world.Vec3{}) {
			// The game turns scenery by its spin once a tick, not once a second.
			angle := math.Mod(float64(spin.Len())*age*animationRate, 2*math.Pi)
			p.frame.Rot = p.frame.Rot.Mul(world.AxisAngle(spin.Unit(), float32(angle)))
		}
		c.drawParts(&p)
	}
	c.drawScript(p.Prop, &p, age, t.seed)
}

func (c *composer) drawFigure(f *land.Figure, p *placed) {
	p.pose, p.instance.Opacity = f.Pose, min(1-f.Translucency, 1)
	for _, e := range f.Effects {
		if effect := c.store.Effect(e.Script); effect.Ready(p.distance) {
			p.instance.Opacity = min(p.instance.Opacity, effect.Script.Opacity(float64(e.Age)))
			c.drawScript(effect, p, float64(e.Age), uint64(f.ID)<<32^uint64(e.Script))
		}
	}
	if p.instance.Opacity > 0 {
		c.drawParts(p)
	}
	if !c.frame.List.SolidOnly {
		c.count.figures++
	}
}

// poseAt loops an animation from frame first to its end.
func poseAt(a *dat.Animation, frames float64, first int) []world.Frame {
	if a == nil || len(a.Frames) <= first {
		return nil
	}
	return a.Frames[first+int(math.Mod(max(frames, 0), float64(len(a.Frames)-first)))].Parts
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

func (c *composer) drawParts(p *placed) {
	in := p.instance
	for i := range p.Parts {
		part := &p.Parts[i]
		level := part.At(land.DetailDistance(p.distance, part.Scale.Z*p.scale))
		if level.Skin == nil {
			continue
		}
		c.place(&in, level, p.partFrame(i))
		in.Scale, in.Scroll = part.Scale.Scale(p.scale), scroll(part.Scroll, c.frame.Clock)
		c.frame.List.Add(level.Skin, &in, p.nearest)
	}
}

// drawScript draws the particles of a script that plays on owner.
func (c *composer) drawScript(script *asset.Prop, owner *placed, age float64, seed uint64) {
	if len(script.Sprites) == 0 || owner.distance > particleRange || c.frame.List.SolidOnly {
		return
	}
	in := owner.instance
	for i := range script.Sprites {
		level := script.Sprites[i].At(owner.distance)
		if level.Skin == nil {
			continue
		}
		c.particles = script.Script.Append(c.particles[:0], i, owner.partFrame(script.Script.Emitters[i].Part), age, seed)
		c.count.particles += len(c.particles)
		for _, p := range c.particles {
			c.addParticle(&in, level, p, owner.nearest)
		}
	}
}

// addParticle sorts it a little in front of its owner, so that an emitter's particles stay one draw call.
func (c *composer) addParticle(in *batch.Instance, level *asset.Level, p particle.Particle, ownerDistance float32) {
	c.place(in, level, p.Frame)
	in.Scale, in.Opacity = world.V(p.Scale, p.Scale, p.Scale), p.Opacity
	c.frame.List.Add(level.Skin, in, ownerDistance-0.01)
}

func scroll(velocity dat.UV, seconds float64) [2]uint16 {
	if velocity == (dat.UV{}) {
		return [2]uint16{}
	}
	return [2]uint16{uint16(int64(float64(velocity.U) * seconds * 65536)), uint16(int64(float64(velocity.V) * seconds * 65536))}
}

// place puts an instance at a frame, turned toward the eye if its level asks for that.
func (c *composer) place(in *batch.Instance, level *asset.Level, frame world.Frame) {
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
		in.Rot = c.camera.Rot.Mul(turn(front, back, world.Vec3{Z: 1}))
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
