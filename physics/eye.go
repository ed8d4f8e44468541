package physics

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/pmath"
)

// EyeRadius is the size of the sphere that the camera is swept as.
const EyeRadius = 0.3

// Eye sweeps the camera from a pivot toward the wanted eye, both measured in the landblock
// of the player's position, and returns the exact place of its first touch and the cell that
// holds it. The sweep starts in the cell that holds the pivot, which need not be the player's.
// Water, creatures and ethereal objects do not stop it; the end of what is loaded does.
// While the player's cell is not loaded, the answer is the wanted eye in that cell.
func (s *Scene) Eye(player world.Position, pivot, want world.Vec3) (world.Position, error) {
	if err := player.Check(); err != nil {
		return world.Position{}, err
	}
	if !within(pivot, player.Origin, maxSweep) || !within(want, pivot, maxSweep) {
		return world.Position{}, fmt.Errorf("the camera's pivot %v must be within %d m of the player, and its eye %v of the pivot", pivot, maxSweep, want)
	}
	c := s.grid.cell(player.Cell)
	if c == nil {
		return world.Position{Cell: player.Cell, Frame: world.Frame{Origin: want, Rot: player.Rot}}, nil
	}
	base, eye := player.Cell.Landblock(), spot{pivot, c}
	if c.room != nil {
		if eye.cell, _ = s.resolve(player.Cell, pivot); eye.cell == nil || eye.cell.room == nil {
			// The pivot is out of a door, above a low ceiling or in a missing room: get as near as the way allows.
			eye = s.glide(base, spot{player.Origin.Add(vec{Z: StandIn().Spheres[0].Center.Z}), c}, pivot)
		}
	}
	eye = s.glide(base, eye, want)
	return s.lister.position(eye.cell, eye.pos, player.Rot), nil
}

// glide moves the camera's sphere in steps no longer than its radius, which cannot skip a
// portal. Within each step the clip is exact.
func (s *Scene) glide(base world.LandblockID, from spot, to vec) spot {
	l, at, c := &s.lister, from.pos, from.cell
	steps := pmath.Int(to.Sub(at).Len()/EyeRadius) + 1
	for i, stopped := 1, false; i <= steps && !stopped; i++ {
		end := to.Lerp(from.pos, 1-float32(i)/float32(steps))
		l.reset(&s.grid, base)
		cells := l.list(c.id, at, []volume{{center: end, radius: EyeRadius}, {center: at, radius: EyeRadius}})
		ray := ray{from: at, move: end.Sub(at), radius: EyeRadius, clear: 1}
		for _, listed := range cells {
			if listed.cell != nil {
				s.castAtCell(&ray, listed.cell)
			}
		}
		if stopped = ray.clear < 1; stopped {
			end = at.Lerp(end, ray.clear)
		}
		holder := l.holder(cells, end)
		if holder == nil {
			var nudge vec
			holder, nudge = l.acrossCrack(cells, c, end)
			end = end.Add(nudge)
		}
		if holder == nil {
			break
		}
		at, c = end, holder
	}
	return spot{at, c}
}

// ray is a moving sphere, and the part of its movement that is clear so far. A sphere that
// starts in touch with something is stopped by it only if it is moving closer.
type ray struct {
	from, move    vec
	radius, clear float32
}

func (s *Scene) castAtCell(r *ray, c *cell) {
	shift := s.lister.shift(c.id.Landblock())
	if c.room != nil {
		r.castAtPart(&c.room.part, shift)
	} else {
		r.castAtTerrain(c, shift)
	}
	s.eachObstacle(c, func(o *obstacle, _ bool) {
		shift := s.lister.shift(o.block)
		if o.absent() || o.state&Ethereal != 0 || o.traits&(Creature|Player) != 0 || !o.near(r.from.Sub(shift), 2*r.radius) {
			return
		}
		for i := range o.parts {
			r.castAtPart(&o.parts[i], shift)
		}
		for _, round := range o.rounds {
			if round.cylinder {
				r.castAtCylinder(round.base.Add(shift), round.radius, round.height)
			} else {
				r.castAtBall(round.base.Add(shift), round.radius+r.radius)
			}
		}
	})
}

// castAtTerrain is one-sided, as a cellar is under the ground.
func (r *ray) castAtTerrain(c *cell, shift vec) {
	local := *r
	local.from = r.from.Sub(shift)
	for _, corners := range c.terrain.Triangles(c.id.LandXY()) {
		if min(local.from.Z, local.from.Z+r.move.Z) > max(corners[0].Z, corners[1].Z, corners[2].Z)+2*r.radius {
			continue
		}
		var edges [3]edge
		if p, ok := newPolygon(corners[:], edges[:0]); ok && p.plane.Distance(local.from) > 0 {
			local.castAtPolygon(&p)
		}
	}
	r.clear = local.clear
}

func (r *ray) castAtPart(p *part, shift vec) {
	if p.tree == nil {
		return
	}
	local := ray{p.in(r.from.Sub(shift)), p.turnIn(r.move).Scale(p.shrink), r.radius * p.shrink, r.clear}
	middle := local.from.Add(local.move.Scale(0.5))
	p.tree.root.walk(&middle, local.radius+float32(local.move.Len()/2)+2*epsilon, func(face *polygon) bool {
		local.castAtPolygon(face)
		return false
	})
	r.clear = local.clear
}

func (r *ray) stopAt(part float32) {
	if part < r.clear {
		r.clear = max(part, 0)
	}
}

func (r *ray) castAtPolygon(p *polygon) {
	height, speed := p.plane.Distance(r.from), -p.plane.N.Dot(r.move)
	if height < 0 {
		height, speed = -height, -speed
	}
	if height-max(speed, 0) > r.radius {
		return
	}
	if speed > epsilon/10 {
		part := max((height-r.radius)/speed, 0)
		if p.crossed(r.from.Add(r.move.Scale(part)), 0) == nil {
			r.stopAt(part)
			return
		}
	}
	for i := range p.edges {
		e := &p.edges[i]
		r.castAtBall(e.start, r.radius)
		offset := r.from.Sub(e.start)
		along, drift := offset.Dot(e.along), r.move.Dot(e.along)
		part, ok := approach(offset.Sub(e.along.Scale(along)), r.move.Sub(e.along.Scale(drift)), r.radius)
		if along += float32(drift * part); ok && along >= 0 && along <= e.length {
			r.stopAt(part)
		}
	}
}

func (r *ray) castAtBall(center vec, reach float32) {
	if part, ok := approach(r.from.Sub(center), r.move, reach); ok {
		r.stopAt(part)
	}
}

func (r *ray) castAtCylinder(base vec, radius, height float32) {
	offset, reach, half := r.from.Sub(base), radius+r.radius, float32(height/2)+r.radius
	offset.Z -= float32(height / 2)
	if part, ok := approach(offset.Flat(), r.move.Flat(), reach); ok && abs(offset.Z+float32(r.move.Z*part)) <= half {
		r.stopAt(part)
	}
	if gap := abs(offset.Z) - half; gap >= 0 && offset.Z*r.move.Z < 0 {
		if part := gap / abs(r.move.Z); within(offset.Add(r.move.Scale(part)).Flat(), vec{}, reach) {
			r.stopAt(part)
		}
	}
}

// approach returns the part of a movement at which an offset first shrinks to a length.
func approach(offset, move vec, length float32) (part float32, ok bool) {
	toward, size := -offset.Dot(move), move.LenSq()
	root := float32(toward*toward) - float32((offset.LenSq()-float32(length*length))*size)
	if toward <= epsilon*epsilon || root < 0 {
		return 0, false
	}
	return max((toward-sqrt(root))/size, 0), true
}
