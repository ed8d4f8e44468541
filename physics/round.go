package physics

import "portalscope/world"

// round is a sphere, or an upright cylinder standing on its base. To a sphere that meets
// it, a cylinder has a square rim: it is the same cylinder grown by that sphere's radius.
type round struct {
	base           vec
	radius, height float32
	cylinder       bool
}

func (r *round) overlaps(center vec, radius float32) bool {
	offset, reach := center.Sub(r.base), r.radius+radius-epsilon
	if !r.cylinder {
		return offset.LenSq() <= reach*reach
	}
	return offset.Flat().LenSq() <= reach*reach && abs(offset.Z-float32(r.height/2)) <= float32(r.height/2)+radius-epsilon
}

func (r *round) top() float32 {
	if r.cylinder {
		return r.base.Z + r.height
	}
	return r.base.Z + r.radius
}

// normal is that of the side which a sphere meets in moving from one centre to another.
func (r *round) normal(from, to vec, radius float32) (vec, bool) {
	offset := from.Sub(r.base)
	switch reach := r.radius + radius - epsilon; {
	case !r.cylinder:
		return direction(offset)
	case offset.Flat().LenSq() > reach*reach || offset.Z > 0 && offset.Z < r.height:
		return direction(offset.Flat())
	case to.Z <= from.Z:
		return vec{Z: 1}, true
	}
	return vec{Z: -1}, true
}

// emerge returns the part of a movement at which an overlapping sphere comes out on top,
// and the normal there. It fails if the sphere would come out elsewhere.
func (r *round) emerge(center vec, radius float32, move vec) (part float32, normal vec, ok bool) {
	offset, reach := center.Sub(r.base), r.radius+radius
	if r.cylinder {
		part = (r.height + radius - offset.Z) / move.Z
		return part, vec{Z: 1}, within(offset.Add(move.Scale(part)).Flat(), vec{}, reach-epsilon)
	}
	toward, size := -move.Dot(offset), move.LenSq()
	part = (toward + sqrt(float32(toward*toward)-float32((offset.LenSq()-float32(reach*reach))*size))) / size
	return part, offset.Add(move.Scale(part)).Scale(1 / reach), true
}

// askRound puts the sweep's question to a sphere or cylinder.
func (w *sweep) askRound(r *round, creature bool) verdict {
	i := 0
	for !r.overlaps(w.center(i), w.spheres[i].Radius) {
		if i++; i == w.count {
			return free
		}
	}
	switch w.phase {
	case moving:
		return w.runIntoRound(r, i)
	case landing, lowering:
		if creature && !r.cylinder {
			return free
		}
		return w.restOnRound(r)
	}
	return blocked
}

func (w *sweep) runIntoRound(r *round, sphere int) verdict {
	center, radius, feet := w.center(sphere), w.spheres[sphere].Radius, sphere == 0
	switch normal, ok := r.normal(center.Sub(w.moved()), center, radius); {
	case !ok:
	case w.touching && feet && r.top()+radius-center.Z <= w.upHeight:
		return w.stepUp(normal)
	case w.touching:
		return w.slide(normal)
	case feet && w.state&Missile == 0:
		return w.strike(normal)
	default:
		w.collide(normal)
	}
	return blocked
}

func (w *sweep) restOnRound(r *round) verdict {
	back := w.moved().Neg()
	if w.phase == lowering {
		back = vec{Z: w.depth * w.left}
	}
	if r.cylinder && abs(back.Z) < epsilon || back.LenSq() < epsilon*epsilon {
		return blocked
	}
	radius, before := w.spheres[0].Radius, w.left
	part, normal, onTop := r.emerge(w.center(0), radius, back)
	switch {
	case !onTop && w.phase == landing:
		return free
	case !w.rise(part, 0.1):
		return blocked
	case normal.Z <= w.minZ:
		w.left = before
		return free
	}
	w.push(back.Scale(part))
	w.contact = Contact{Round, world.Plane{N: normal, D: radius - normal.Dot(w.center(0))}, w.cell.id}
	return adjusted
}
