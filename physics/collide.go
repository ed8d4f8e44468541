package physics

import (
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// askCell puts the sweep's question to a cell's walls or terrain, then to its
// buildings, then to its objects. The first answer that is not free stands.
func (w *sweep) askCell(c *cell) verdict {
	shift := w.shift(c.id.Landblock())
	if c.room == nil {
		if v := w.askTerrain(c, shift); v != free {
			w.scene.trace.hit(w, Hit{What: "terrain", Cell: c.id}, v)
			return v
		}
	} else if c.room.tree != nil {
		if v := w.askPart(&c.room.part, shift, true); v != free {
			w.scene.trace.hit(w, Hit{What: "room", Cell: c.id}, v)
			return v
		}
	}
	for _, house := range c.buildings {
		// A shell is solid right through, except to a body that reaches its rooms.
		if v := w.askObstacle(&house.obstacle, !w.interior); v != free {
			w.scene.trace.hit(w, Hit{What: "building", Cell: c.id, Model: house.model}, v)
			return v
		}
	}
	guests := w.scene.guests[c.id]
	if len(guests)+len(c.statics) == 0 || w.phase == freeing {
		return free
	}
	if w.traits&Ghost != 0 {
		guests = staticsOf(guests)
	}
	for _, obstacles := range [...][]*obstacle{guests, c.statics} {
		for _, o := range obstacles {
			if v := w.askObstacle(o, true); v != free {
				w.scene.trace.hit(w, Hit{What: o.kind(), Cell: c.id, Model: o.model, Object: o.id}, v)
				return v
			}
		}
	}
	return free
}

// askTerrain keeps the lowest point of the feet on or above the ground, less the depth of water.
func (w *sweep) askTerrain(c *cell, shift vec) verdict {
	low := w.center(0)
	if !w.over(c, low) {
		return free
	}
	if c.terrain.Water == land.Flooded && w.state&Missile == 0 {
		return blocked
	}
	low = low.Sub(shift)
	low.Z -= w.spheres[0].Radius
	plane, depth := c.terrain.PlaneAt(low.X, low.Y), float32(0)
	if c.terrain.Water != land.Dry {
		depth = c.terrain.WaterDepthAt(low.X, low.Y)
	}
	gap := plane.Distance(low) + depth
	switch {
	case gap > epsilon:
		return free
	case gap < -epsilon && w.phase == probing:
		return blocked
	}
	if w.phase == lowering || !w.walking || plane.N.Z >= WalkableZ {
		w.contact = Contact{Terrain, shifted(plane, shift), c.id}
		if depth > 0 {
			w.contact.Surface = Water
		}
	}
	if !w.touching && w.phase != lowering {
		w.collide(plane.N)
	}
	if gap >= -epsilon {
		return free
	}
	lift := -gap / plane.N.Z
	if w.phase == lowering && !w.rise(lift/(w.depth*w.left), 0.1) {
		return blocked
	}
	w.pos.Z += lift
	return adjusted
}

func (w *sweep) askObstacle(o *obstacle, filled bool) verdict {
	shift := w.shift(o.block)
	if !o.near(w.center(0).Sub(shift), w.spheres[0].Radius) && !o.near(w.center(w.count-1).Sub(shift), w.spheres[w.count-1].Radius) {
		return free
	}
	if o.id != 0 && !w.heeds(o, shift) {
		return free
	}
	v := free
	for i := 0; i < len(o.parts) && v == free; i++ {
		v = w.askPart(&o.parts[i], shift, filled)
	}
	for i := 0; i < len(o.rounds) && v == free; i++ {
		r := o.rounds[i]
		r.base = r.base.Add(shift)
		v = w.askRound(&r, o.traits&(Creature|Player) != 0)
	}
	if v != free && o.id != 0 && w.phase != lowering && w.phase != probing {
		w.touch(o.id)
	}
	return v
}

// heeds reports whether a server object is in the body's way, and notes the touch of one that it passes through.
func (w *sweep) heeds(o *obstacle, shift vec) bool {
	if o.ignoredBy(&w.mover) {
		return false
	}
	if o.yieldsTo(&w.mover) {
		if w.phase != lowering && w.phase != probing && w.overlaps(o, w.pos.Sub(shift)) {
			w.touch(o.id)
		}
		return false
	}
	// A server may put an object on top of a body, which must then be able to walk out.
	if from := w.from.pos.Sub(shift); !w.placing && w.overlaps(o, from) {
		return len(o.rounds) > 0 && w.moved().Flat().Dot(from.Sub(o.bound.Center)) < -epsilon
	}
	return true
}

func (w *sweep) overlaps(o *obstacle, origin vec) bool {
	for _, s := range w.spheres[:w.count] {
		if o.overlaps(origin.Add(s.Center), s.Radius, true) {
			return true
		}
	}
	return false
}

func (w *sweep) touch(id world.ObjectID) {
	if !slices.Contains(w.touched, id) {
		w.touched = append(w.touched, id)
	}
}

// local is one of the body's spheres in a part's space.
func (w *sweep) local(i int, p *part, shift vec) (center vec, radius float32) {
	return p.in(w.center(i).Sub(shift)), w.spheres[i].Radius * p.shrink
}

// askPart puts the sweep's question to a collision tree.
func (w *sweep) askPart(p *part, shift vec, filled bool) verdict {
	switch w.phase {
	case moving:
		return w.runInto(p, shift)
	case landing:
		return w.restOn(p, shift, p.turnIn(w.moved()).Scale(p.shrink))
	case lowering:
		return w.restOn(p, shift, p.up().Scale(-w.depth*w.left*p.shrink))
	case probing:
		center, radius := w.local(0, p, shift)
		if up := p.up(); p.tree.root.walk(&center, radius, func(floor *polygon) bool {
			return floor.plane.N.Dot(up) > w.minZ && floor.supports(center, radius, up)
		}) {
			return blocked
		}
	case fitting:
		for i := range w.count {
			if p.obstructs(w.center(i).Sub(shift), w.spheres[i].Radius, filled) {
				return blocked
			}
		}
	case freeing:
		return w.pushOut(p, shift, filled)
	}
	return free
}

// runInto answers a step. On the ground the feet step up and the head slides; in the air
// the feet look for a landing and the head stops.
func (w *sweep) runInto(p *part, shift vec) verdict {
	var grazed graze
	for i := range w.count {
		face, headOn := w.strikes(i, p, shift)
		if face == nil {
			continue
		}
		switch normal, feet := p.turnOut(face.plane.N), i == 0; {
		case !w.touching && feet && w.state&Missile == 0:
			return w.strike(normal)
		case !w.touching:
			w.collide(normal)
			return blocked
		case headOn && feet:
			return w.stepUp(normal)
		case headOn:
			return w.slide(normal)
		case w.count == 2:
			grazed = graze{found: true, feet: feet, normal: normal.Neg()}
		}
	}
	if grazed.found {
		w.graze = grazed
	}
	return free
}

// strikes finds the first polygon that a sphere touches while moving into its front.
// Failing that it returns the last one that the sphere only grazes, if any.
func (w *sweep) strikes(sphere int, p *part, shift vec) (touched *polygon, headOn bool) {
	center, radius := w.local(sphere, p, shift)
	headOn = p.tree.root.walk(&center, radius, func(face *polygon) bool {
		// After a slide this product is nearly zero, so it is rounded as ACE rounds it.
		feet := w.spheres[0].Center
		touched = face
		return p.in(w.pos.Add(feet).Sub(shift)).Sub(p.in(w.from.pos.Add(feet).Sub(shift))).Dot(face.plane.N) < 0
	})
	return touched, headOn
}

// restOn takes the feet back along a movement, in the part's space, until they rest on every floor that they cut.
func (w *sweep) restOn(p *part, shift, move vec) verdict {
	start, radius := w.local(0, p, shift)
	center, up := start, p.up()
	var floor *polygon
	p.tree.root.walk(&center, radius, func(face *polygon) bool {
		speed := move.Dot(face.plane.N)
		if face.plane.N.Dot(up) <= w.minZ || abs(speed) <= epsilon {
			return false
		}
		gap := face.plane.Distance(center) - radius
		if speed > 0 { // it came from behind
			gap = -gap - 2*radius
		}
		if part := gap / speed; w.rise(part, 0.5) {
			center, floor = center.Sub(move.Scale(part)), face
		}
		return false
	})
	if floor == nil {
		return free
	}
	w.push(p.turnOut(center.Sub(start)).Scale(p.scale))
	w.contact = Contact{Polygon, shifted(p.planeOut(floor.plane), shift), w.cell.id}
	w.support = support{floor, p, shift}
	return adjusted
}

func (w *sweep) pushOut(p *part, shift vec, filled bool) verdict {
	var spheres [2]world.Sphere
	for i := range w.count {
		spheres[i].Center, spheres[i].Radius = w.local(i, p, shift)
	}
	switch offset, ok := p.tree.free(spheres[:w.count], filled); {
	case !ok:
		return blocked
	case offset != vec{}:
		w.push(p.turnOut(offset).Scale(p.scale))
		return adjusted
	}
	return free
}
