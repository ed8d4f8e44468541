package physics

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// obstacle is a model where it stands: a static, a building's shell or a server object.
// It collides by its parts' trees if it has any, else by its cylinders, else by its spheres.
type obstacle struct {
	bound  world.Sphere
	block  world.LandblockID // whose space it is in
	id     world.ObjectID    // 0 for what the DAT files place
	rank   uint64            // orders the guests of a cell, however they arrived
	model  dat.ID
	state  State
	traits Traits
	parts  []part
	rounds []round
}

// part is a collision tree where it stands.
type part struct {
	tree *tree
	space
}

type meshTree struct{ *tree }

func treeOf(mesh *land.Mesh) *tree {
	if mesh == nil {
		return nil
	}
	return land.Derive(&mesh.Memo, func() meshTree { return meshTree{newTree(&mesh.Record.Mesh)} }).tree
}

// pose puts the model's collision shapes at a frame, and appends the volume of each to volumes.
// Parts beyond the end of the pose are at rest.
func (o *obstacle) pose(m *land.Model, at world.Frame, scale float32, pose []world.Frame, volumes []volume) []volume {
	o.parts, o.rounds, o.model = o.parts[:0], o.rounds[:0], 0
	if m == nil {
		return volumes
	}
	o.model = m.ID
	switch {
	case m.HasPhysicsBSP:
		for i := range m.Parts {
			frame := m.Parts[i].Frame
			if i < len(pose) {
				frame = pose[i]
			}
			o.addPart(&m.Parts[i], at, scale, frame)
		}
	case len(m.CylSpheres) > 0:
		for _, c := range m.CylSpheres {
			o.addRound(round{at.ToOuter(c.Origin.Scale(scale)), float32(c.Radius * scale), float32(c.Height * scale), true})
		}
	default:
		for _, s := range m.Spheres {
			o.addRound(round{base: at.ToOuter(s.Center.Scale(scale)), radius: float32(s.Radius * scale)})
		}
	}
	return o.measure(volumes)
}

// addPart scales a tree evenly, by the part's height alone, as ACE does.
func (o *obstacle) addPart(p *land.Part, at world.Frame, scale float32, frame world.Frame) {
	frame.Origin = frame.Origin.Scale(scale)
	frame = at.Compose(frame)
	if t, size := treeOf(p.Mesh), scale*p.Scale.Z; t != nil && size > epsilon && frame.Origin.Finite() {
		o.parts = append(o.parts, part{t, newSpace(frame, size)})
	}
}

func (o *obstacle) addRound(r round) {
	if r.base.Finite() && r.radius >= 0 && r.height >= 0 && r.radius+r.height <= maxSweep*maxScale {
		o.rounds = append(o.rounds, r)
	}
}

// measure sets the bounding sphere and appends the volume of each shape.
func (o *obstacle) measure(volumes []volume) []volume {
	first := len(volumes)
	for i := range o.parts {
		p := &o.parts[i]
		half := p.tree.bounds.Max.Sub(p.tree.bounds.Min).Scale(p.scale / 2)
		volumes = append(volumes, volume{
			center: p.out(p.tree.bounds.Center()), boxed: true,
			axes: [3]vec{p.x.Scale(half.X), p.y.Scale(half.Y), p.z.Scale(half.Z)},
		})
	}
	for _, r := range o.rounds {
		half := vec{Z: float32(r.height / 2)}
		volumes = append(volumes, volume{center: r.base.Add(half), radius: r.radius, boxed: r.cylinder, axes: [3]vec{half}})
	}
	centers := world.EmptyBox()
	for i := first; i < len(volumes); i++ {
		centers = centers.Grow(volumes[i].center)
	}
	o.bound = world.Sphere{Center: centers.Center()}
	for i := first; i < len(volumes); i++ {
		v := &volumes[i]
		corner := sqrt(v.axes[0].LenSq() + v.axes[1].LenSq() + v.axes[2].LenSq())
		o.bound.Radius = max(o.bound.Radius, v.center.Sub(o.bound.Center).Len()+corner+v.radius)
	}
	return volumes
}

func (o *obstacle) intangible() bool { return len(o.parts)+len(o.rounds) == 0 }

// near is a quick, generous test. A cylinder's square rim is met up to √2 radii from a sphere's centre.
func (o *obstacle) near(center vec, radius float32) bool {
	return within(center, o.bound.Center, o.bound.Radius+float32(1.5*radius))
}

// overlaps reports whether a sphere, in the obstacle's landblock, shares space with it.
func (o *obstacle) overlaps(center vec, radius float32, filled bool) bool {
	for i := range o.parts {
		if p := &o.parts[i]; p.obstructs(center, radius, filled) {
			return true
		}
	}
	for i := range o.rounds {
		if o.rounds[i].overlaps(center, radius) {
			return true
		}
	}
	return false
}

// obstructs reports whether a sphere, in the part's landblock, touches a polygon or, if filled, has its centre in solid space.
func (p *part) obstructs(center vec, radius float32, filled bool) bool {
	if p.tree == nil {
		return false
	}
	center, radius = p.in(center), radius*p.shrink
	return filled && p.tree.root.buries(center, radius) || p.tree.root.walk(&center, radius, func(*polygon) bool { return true })
}

// absent reports whether the obstacle is not even touched by those that pass through it.
func (o *obstacle) absent() bool {
	return o.state&(Missile|Hidden) != 0 || o.state&(Ethereal|IgnoreCollisions) == Ethereal|IgnoreCollisions
}

// ignoredBy reports whether a body passes through a server object without touching it.
func (o *obstacle) ignoredBy(m *mover) bool {
	both, either := o.traits&m.traits, o.traits|m.traits
	return o.id == m.id || o.absent() ||
		both&Player != 0 && either&Impenetrable == 0 && both&(PK|PKLite) == 0
}

// yieldsTo reports whether a body passes through a server object, touching it.
func (o *obstacle) yieldsTo(m *mover) bool {
	return o.state&Ethereal != 0 || m.state&Ethereal != 0 && o.state&Static == 0
}
