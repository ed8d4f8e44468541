package physics

import "portalscope/world"

// line is the way by which feet came to a spot, and along which they are drawn back to rest.
type line struct {
	move  vec
	flatZ float32 // the least Z of the normal of a surface that will do
	while activity
}

// How far past the start of their line feet may be drawn, in its lengths.
const polygonOvershoot, otherOvershoot = 0.5, 0.1

var plumbTries = patience{rounds: 5, perRound: 5}

// resting is where an attempt to come to rest left the body.
type resting struct {
	stance
	ok      bool     // it has a flat enough contact, though it may not fit
	spoiled bool     // the attempt was cut short
	left    float32  // the part of the line that the feet still go; negative past its start
	face    *polygon // the last to move them
	mesh    solid    // that has the face
}

// plumb is a line straight down, for climbing and descending.
func (w *sweeper) plumb(height float32) line {
	if w.contact.walkable() {
		return line{vec{Z: -height}, WalkableZ, lowering}
	}
	return line{vec{Z: -height}, landingZ, lowering}
}

// usable is how much of a step height the body can use on its contact.
func (w *sweeper) usable(height float32) float32 {
	if w.contact.walkable() {
		return height
	}
	return 0.04
}

// rest draws feet back from the end of a line until no flat enough surface moves them further.
func (w *sweeper) rest(r *resting, end spot, l line, tries patience) {
	r.spot, r.contact, r.left, r.face = end, Contact{}, 1, nil
	v := w.survey(&r.stance, &tries, l.while, func(s *solid) verdict {
		switch {
		case s.part != nil:
			return w.restOnMesh(s, r, l)
		case s.round != nil:
			return w.restOnRound(s, r, l)
		case l.while == landing:
			return w.meetTerrain(s, &r.stance)
		}
		return w.restOnTerrain(s, r, l)
	})
	r.spoiled = v == blocked
	r.ok = v == content && r.contact.Plane.N.Z >= l.flatZ
}

func (w *sweeper) restOnTerrain(s *solid, r *resting, l line) verdict {
	ground, lift, v := w.reachTerrain(s, r.pos)
	if ground.Touching() {
		r.contact = ground
	}
	if v != adjusted {
		return v
	}
	r.left += lift / l.move.Z
	if !(r.left >= -otherOvershoot) {
		return blocked
	}
	r.pos.Z += lift
	return adjusted
}

func (w *sweeper) restOnRound(s *solid, r *resting, l line) verdict {
	if !s.overlaps(&w.mover, r.pos, false) || !s.round.cylinder && s.owner.traits&(Creature|Player) != 0 {
		return content
	}
	move := l.move.Scale(r.left)
	back, normal := s.round.exit(s.center(w.feet, r.pos), w.feet.Radius, move)
	left := float32(r.left * (1 - back))
	if !(left <= r.left && left >= -otherOvershoot) {
		return blocked
	}
	if normal.Z <= l.flatZ {
		return content
	}
	r.pos, r.left = r.pos.Sub(move.Scale(back)), left
	soles := r.pos.Add(w.feet.Center).Sub(normal.Scale(w.feet.Radius))
	r.contact = Contact{Round, shifted(world.Plane{N: normal}, soles), r.cell.id}
	return adjusted
}

func (w *sweeper) restOnMesh(s *solid, r *resting, l line) verdict {
	start, radius := s.inMesh(w.feet, r.pos)
	center, move := start, l.move.Scale(r.left)
	var face *polygon
	s.part.tree.root.walk(&center, radius, func(p *polygon) bool {
		local := s.part.turnIn(move).Scale(s.part.shrink)
		back := p.backToTangent(center, radius, local)
		left := float32(r.left * (1 - back))
		if p.plane.N.Dot(s.part.up()) > l.flatZ && left < r.left && left >= -polygonOvershoot {
			center, r.left, face = center.Sub(local.Scale(back)), left, p
		}
		return false
	})
	if face == nil {
		return content
	}
	r.pos = r.pos.Add(s.part.turnOut(center.Sub(start)).Scale(s.part.scale))
	r.contact = Contact{Polygon, shifted(s.part.planeOut(face.plane), s.shift), r.cell.id}
	r.face, r.mesh = face, *s
	return adjusted
}
