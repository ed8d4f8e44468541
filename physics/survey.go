package physics

import (
	"math"
	"slices"

	"portalscope/world/land"
)

// stance is a spot, and what the body would rest on there.
type stance struct {
	spot
	contact Contact
}

// verdict is what a solid makes of the body at a spot.
type verdict uint8

const (
	content  verdict = iota
	adjusted         // it moved the body, so the new spot must be surveyed
	slid             // likewise, along a wall
	blocked
	touching // the caller has to decide
)

func blockedIf(objects bool) verdict {
	if objects {
		return blocked
	}
	return content
}

// patience limits corrections. A round ends with the last that the body's own cell may make, or with one from elsewhere.
type patience struct{ rounds, perRound, used int }

// spend counts a correction, and reports whether its spot may still be surveyed.
func (p *patience) spend(byOwnCell bool) bool {
	p.used++
	if !byOwnCell || p.used == p.perRound {
		p.rounds, p.used = p.rounds-1, 0
	}
	return p.rounds > 0
}

// survey has each solid near the body judged, and starts again whenever one adjusts it.
// When all are content, the stance gets the cell that holds it.
func (w *sweeper) survey(at *stance, tries *patience, while activity, judge func(*solid) verdict) verdict {
	for at.pos.LenSq() <= math.MaxFloat32 { // finite
		s, v := w.firstObjection(at.spot, while, judge)
		switch v {
		case content:
			return w.enter(at, while)
		case touching:
			return v
		}
		w.noteTouched(s, while)
		if v == blocked {
			w.recordHit(s, while, v, at.pos, vec{})
			break
		}
		w.recordHit(s, while, v, at.pos, at.contact.Plane.N)
		if !tries.spend(s.cell == at.cell) {
			break
		}
	}
	return blocked
}

// firstObjection asks the body's cell first, so that the others need not be found if it objects.
func (w *sweeper) firstObjection(at spot, while activity, judge func(*solid) verdict) (*solid, verdict) {
	solids := w.inOwnCell(at)
	for pass := range 2 {
		for i := range solids {
			s := &solids[i]
			if s.isServerObject() && w.passes(s, at.pos, while) {
				continue
			}
			if v := judge(s); v != content {
				return s, v
			}
		}
		if pass == 0 {
			solids = w.inOtherCells(at)
		}
	}
	return nil, content
}

// enter gives a stance that was just surveyed the cell that holds it, if one is loaded.
func (w *sweeper) enter(at *stance, while activity) verdict {
	if at.spot != w.held {
		w.held, w.heldBy = at.spot, w.holder(w.cells, at.pos.Add(w.feet.Center))
	}
	holder := w.heldBy
	if holder == nil {
		var nudge vec
		holder, nudge = w.acrossCrack(w.cells, at.cell, at.pos.Add(w.feet.Center))
		at.pos = at.pos.Add(nudge)
	}
	if holder == nil {
		w.recordHit(&solid{cell: at.cell, owner: &obstacle{}}, while, blocked, at.pos, vec{})
		return blocked
	}
	at.cell = holder
	return content
}

// passes reports whether a server object lets the body through to pos: it yields, or the body is getting out of it.
func (w *sweeper) passes(s *solid, pos vec, while activity) bool {
	o, start := s.owner, w.at.pos.Sub(s.shift)
	if o.yieldsTo(&w.mover) {
		if s.overlaps(&w.mover, pos, true) {
			w.noteTouched(s, while)
		}
		return true
	}
	inward := pos.Sub(w.at.pos).Dot(o.bound.Center.Sub(start).Flat()) > epsilon
	if w.placing || s.round != nil && inward {
		return false
	}
	return o.overlaps(s.center(w.feet, w.at.pos), w.feet.Radius, true) ||
		w.hasHead() && o.overlaps(s.center(w.head, w.at.pos), w.head.Radius, true)
}

// noteTouched lists a server object, unless it was met only in looking for ground.
func (w *sweeper) noteTouched(s *solid, while activity) {
	if s.isServerObject() && while != lowering && while != probing && !slices.Contains(w.touched, s.owner.id) {
		w.touched = append(w.touched, s.owner.id)
	}
}

// meetTerrain lifts feet that are under the ground, and takes it as their contact if they are on it.
func (w *sweeper) meetTerrain(s *solid, at *stance) verdict {
	ground, lift, v := w.reachTerrain(s, at.pos)
	if !ground.Touching() {
		return v
	}
	if ground.walkable() || !w.contact.walkable() {
		at.contact = ground
	}
	if !w.contact.Touching() {
		w.normal = ground.Plane.N
	}
	at.pos.Z += lift
	return v
}

// reachTerrain returns the ground if the feet are on or under it, and how far they must be lifted.
func (w *sweeper) reachTerrain(s *solid, pos vec) (ground Contact, lift float32, v verdict) {
	ground, height := w.terrainUnder(s, pos)
	switch {
	case ground.Touching() && s.cell.terrain.Water == land.Flooded && w.state&Missile == 0:
		return Contact{}, 0, blocked // the open sea
	case height > epsilon:
		return Contact{}, 0, content
	case height >= -epsilon:
		return ground, 0, content
	}
	return ground, -height / ground.Plane.N.Z, adjusted
}

// fits reports whether the body has space where it stands, after terrain has lifted it at most so many times.
func (w *sweeper) fits(at *stance, lifts int) bool {
	return content == w.survey(at, &patience{rounds: 1 + lifts, perRound: 1}, fitting, func(s *solid) verdict {
		if s.isTerrain() {
			return w.meetTerrain(s, at)
		}
		return blockedIf(s.overlaps(&w.mover, at.pos, w.filled(s, at.spot)))
	})
}
