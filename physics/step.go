package physics

import "portalscope/world"

// obstruction is a mesh or round that a step ends in.
type obstruction struct {
	solid
	normal vec
	byHead bool
	grazed bool // the step does not point into it
}

// settle corrects the end of a step until nothing objects to it, or refuses it.
func (w *sweeper) settle(end *stance) bool {
	tries := patience{rounds: 3, perRound: 3}
	for {
		var o obstruction
		v := w.survey(end, &tries, moving, func(s *solid) verdict {
			switch {
			case s.part != nil:
				return w.touchMesh(s, end.pos, &o)
			case s.round != nil:
				return w.touchRound(s, end.pos, &o)
			}
			return w.meetTerrain(s, end)
		})
		obstructed, byOwnCell := v == touching || o.grazed, v == touching && o.cell == end.cell
		switch {
		case v == blocked:
			return false
		case obstructed && w.contact.Touching():
			v = w.meetWall(&o, end)
		case obstructed:
			return w.meetInAir(&o, end, &tries)
		case w.contact.Touching() && !end.contact.Touching() && w.state&Missile == 0:
			v = w.descend(end)
		}
		if v != slid || !tries.spend(byOwnCell) {
			return v == content
		}
	}
}

// touchRound fills in o if a step that ends at pos runs into a round.
func (w *sweeper) touchRound(s *solid, pos vec, o *obstruction) verdict {
	for i, sphere := range [...]world.Sphere{w.feet, w.head} {
		if sphere.Radius > 0 && s.round.overlaps(s.center(sphere, pos), sphere.Radius) {
			normal := s.round.normal(s.center(sphere, w.at.pos), s.center(sphere, pos), sphere.Radius)
			*o = obstruction{solid: *s, normal: normal, byHead: i == 1}
			return touching
		}
	}
	return content
}

// touchMesh is touchRound for a mesh. A graze is put in o too, but is no objection yet.
func (w *sweeper) touchMesh(s *solid, pos vec, o *obstruction) verdict {
	center, radius := s.inMesh(w.feet, pos)
	start, _ := s.inMesh(w.feet, w.at.pos)
	move := center.Sub(start)
	for _, byHead := range [...]bool{false, true} {
		if byHead {
			center, radius = s.inMesh(w.head, pos)
		}
		face, into := s.part.tree.met(center, radius, move)
		if face != nil && (into || !w.contact.Touching()) {
			*o = obstruction{solid: *s, normal: s.part.turnOut(face.plane.N), byHead: byHead}
			return touching
		}
		if face != nil && w.hasHead() && (byHead || !o.byHead) {
			*o = obstruction{solid: *s, normal: s.part.turnOut(face.plane.N).Neg(), byHead: byHead, grazed: true}
		}
	}
	return content
}

// meetInAir lands the feet back along the step, if they can come to rest there.
func (w *sweeper) meetInAir(o *obstruction, end *stance, tries *patience) (landed bool) {
	w.noteTouched(&o.solid, moving)
	if o.byHead || w.state&Missile != 0 {
		w.normal = o.normal
		w.recordHit(&o.solid, moving, blocked, end.pos, o.normal)
		return false
	}
	w.recordHit(&o.solid, landing, adjusted, end.pos, o.normal)
	if !tries.spend(o.cell == end.cell) {
		return false
	}
	var found resting
	w.rest(&found, end.spot, line{end.pos.Sub(w.at.pos), landingZ, landing}, *tries)
	*end = found.stance
	landed = found.ok && w.fits(end, 1)
	if landed || found.spoiled {
		return landed
	}
	end.contact = Contact{}
	if w.takeOff.Touching() {
		w.takeOff, w.stopped = Contact{}, true // a jump into a wall goes nowhere
	} else {
		w.normal = o.normal
	}
	return false
}

// meetWall climbs a wall, or else slides along it.
func (w *sweeper) meetWall(o *obstruction, end *stance) verdict {
	if !o.byHead && w.climb(&o.solid, end) {
		return content
	}
	if !o.grazed {
		w.noteTouched(&o.solid, moving)
	}
	v := w.slide(o.normal, end)
	w.recordHit(&o.solid, moving, v, end.pos, o.normal)
	return v
}

// climb brings the feet to rest straight above the end of the step, if they can.
func (w *sweeper) climb(wall *solid, end *stance) bool {
	soles := wall.center(w.feet, end.pos).Z - w.feet.Radius
	if wall.round != nil && wall.round.top()-soles+epsilon > w.upHeight {
		return false
	}
	end.contact = Contact{}
	var found resting
	w.rest(&found, end.spot, w.plumb(w.usable(w.upHeight)), plumbTries)
	climbed := found.ok && w.fits(&found.stance, 0)
	if climbed {
		*end = found.stance
	}
	return climbed
}

// slide keeps of a step what runs along both a wall and the ground.
func (w *sweeper) slide(wall vec, end *stance) verdict {
	ground := w.contact.Plane.N
	if end.contact.Touching() {
		ground = end.contact.Plane.N
	}
	w.normal, end.contact = wall, Contact{}
	move, crease := w.moveTo(end.pos), wall.Cross(ground)
	if crease.LenSq() < epsilon {
		if wall.Dot(ground) < 0 {
			return blocked // pinched between the two
		}
		end.pos = end.pos.Sub(wall.Scale(wall.Dot(move)))
		return slid
	}
	kept := crease.Scale(crease.Dot(move) / crease.LenSq())
	if kept.LenSq() < epsilon {
		return blocked // head on
	}
	end.pos = end.pos.Sub(move).Add(kept)
	return slid
}

// moveTo is how far the centre of the feet goes in a step that ends at pos.
func (w *sweeper) moveTo(pos vec) vec { return pos.Add(w.feet.Center).Sub(w.at.pos.Add(w.feet.Center)) }
