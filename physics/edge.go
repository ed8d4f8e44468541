package physics

// descend finds new ground for a step that has lost its contact, or holds the body back from the edge.
func (w *sweeper) descend(end *stance) verdict {
	careful := w.contact.walkable() && w.state&EdgeSlide != 0
	height, count := w.drops(w.usable(w.downHeight))
	below := w.drop(end.spot, height, count, careful)
	var behind resting
	if careful && !below.ok {
		behind = w.drop(w.at, height, 1, careful)
		// A body that landed on a brink has no footing to be held back to, and would never move again.
		if careful = behind.ok; !careful {
			below = w.drop(end.spot, height, count, careful)
		}
	}
	switch {
	case below.ok:
		*end = below.stance
		return content
	case !careful:
		return content // it walks off
	case below.contact.Touching() && !below.contact.walkable():
		return w.skirt(below.contact.Plane.N, end)
	case below.face != nil:
		return w.followEdge(&below, end)
	case below.contact.Touching():
		return content // there is ground, if no space on it
	case behind.face == nil:
		return blocked // there is no edge to follow
	}
	return w.followEdge(&behind, end)
}

// drops divides a step-down height into equal drops, so that a sphere does not fall through a floor in one.
func (w *sweeper) drops(total float32) (height float32, count int) {
	switch {
	case total <= 2*w.feet.Radius:
		return total, 1
	case w.hasHead():
		return total / 2, 2
	}
	return float32(w.feet.Radius / 2), 1
}

// drop lowers the body until it can stand. Each drop starts where the last one left it.
func (w *sweeper) drop(from spot, height float32, count int, needsFooting bool) (r resting) {
	l := w.plumb(height)
	r.spot = from
	for i := 0; i < count && !r.ok; i++ {
		w.rest(&r, r.moved(l.move), l, plumbTries)
		r.ok = r.ok && (!needsFooting || w.hasFooting(&r, l)) && w.fits(&r.stance, 0)
	}
	return r
}

// hasFooting reports whether enough of the body is over its polygon, or over other ground one drop lower.
func (w *sweeper) hasFooting(r *resting, l line) bool {
	if r.face == nil {
		return true // it is on terrain or a round
	}
	center, radius := r.mesh.inMesh(w.feet, r.pos)
	if r.face.supports(center, r.mesh.part.up(), radius/2) {
		return true
	}
	lower := r.moved(l.move)
	s, v := w.firstObjection(lower, probing, func(s *solid) verdict { return blockedIf(w.bears(s, lower.pos)) })
	if v == blocked {
		w.recordHit(s, probing, v, lower.pos, vec{})
	}
	return v == blocked
}

// bears reports whether a solid gives footing to feet that are sunk into it at pos.
func (w *sweeper) bears(s *solid, pos vec) bool {
	if s.isTerrain() {
		_, height := w.terrainUnder(s, pos)
		return height < -epsilon
	}
	if s.round != nil {
		return s.overlaps(&w.mover, pos, false)
	}
	center, radius := s.inMesh(w.feet, pos)
	return s.part.tree.root.walk(&center, radius, func(p *polygon) bool {
		return p.plane.N.Dot(s.part.up()) > WalkableZ && p.supports(center, s.part.up(), radius/2)
	})
}

// followEdge slides a step along the edge of a polygon that it would go beyond.
func (w *sweeper) followEdge(on *resting, end *stance) verdict {
	center, _ := on.mesh.inMesh(w.feet, end.pos)
	e := on.face.crossed(on.face.below(center, on.mesh.part.up()), 0)
	if e == nil {
		return blocked // the trouble is not the edge
	}
	return w.slide(against(on.mesh.part.turnOut(e.inward), w.moveTo(end.pos)), end)
}

// skirt turns a step along the foot or brow of terrain that is too steep to stand on.
func (w *sweeper) skirt(steep vec, end *stance) verdict {
	crease := steep.Cross(w.contact.Plane.N)
	across, move := vec{X: -crease.Y, Y: crease.X}.Unit(), w.moveTo(end.pos)
	lost := across.Scale(across.Dot(move))
	if move.Sub(lost).Flat().LenSq() < epsilon {
		return blocked // head on
	}
	end.pos, w.normal = end.pos.Sub(lost), against(across, move)
	return slid
}

// against turns a normal to face a move.
func against(normal, move vec) vec {
	if normal.Dot(move) > 0 {
		return normal.Neg()
	}
	return normal
}
