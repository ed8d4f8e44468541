package physics

import (
	"fmt"
	"math"

	"portalscope/world"
	"portalscope/world/pmath"
)

// Result says what happened in a sweep.
type Result struct {
	Waiting    bool       // the body's cell is not loaded, so nothing about it changed
	Blocked    bool       // something stopped or turned it
	Normal     world.Vec3 // of what it last ran into, if anything
	Landed     bool       // it is grounded and was not
	LeftGround bool       // it was grounded and is not
	// Touched lists the server objects that it ran into or passed through, in the order
	// met. The scene reuses the slice in its next call.
	Touched []world.ObjectID
}

// spot is a place for the body's origin, in the space of the landblock where the sweep began.
type spot struct {
	pos  vec
	cell *cell
}

// mover is what a sweep needs to know of a body besides its spheres. It is a copy, so that the Body can stay on a stack.
type mover struct {
	id                   world.ObjectID
	state                State
	traits               Traits
	upHeight, downHeight float32
}

// sweep is one movement or placement in progress. It tries spots: from is the last one
// that the body was accepted at, and the embedded one is on trial.
type sweep struct {
	scene *Scene
	lister
	touched []world.ObjectID
	trial
}

// trial is the part of a sweep that starts from zero.
type trial struct {
	mover
	spot
	from    spot
	spheres [2]world.Sphere // turned as the body is, measured from its origin
	count   int
	placing bool

	// How the body stood when the step began, and on what.
	touching, walking bool
	last              Contact

	// What the step has found.
	contact  Contact
	sliding  vec
	normal   vec // of the last thing run into, in any step
	collided bool
	stopped  bool // it has lost its velocity
	stalls   uint8
	graze    graze
	support  support

	// Within a distance of this spot the body is known to reach no other cell.
	alone struct {
		spot
		distance float32
	}

	phase phase
	descent
	impact struct { // where a body in the air met what it may yet land on
		spot
		normal vec
	}
}

// begin readies the scene's sweep for a body whose origin is at a point of a landblock.
func (s *Scene) begin(b *Body, c *cell, base world.LandblockID, frame world.Frame) *sweep {
	w := &s.sweep
	w.trial = trial{}
	w.scene, w.touched, w.mover = s, w.touched[:0], mover{b.ID, b.State, b.Traits, b.Shape.StepUp, b.Shape.StepDown}
	w.reset(&s.grid, base)
	w.from = spot{frame.Origin, c}
	w.spot, w.spheres, w.count = w.from, b.Shape.Spheres, 1
	if w.spheres[1].Radius > 0 {
		w.count = 2
	}
	upright := frame.Rot.X == 0 && frame.Rot.Y == 0
	for i := range w.count {
		if center := &w.spheres[i].Center; !upright || center.X != 0 || center.Y != 0 {
			*center = frame.Rot.Unit().Rotate(*center)
		}
	}
	return w
}

func (w *sweep) center(i int) vec { return w.pos.Add(w.spheres[i].Center) }

// moved is the step so far.
func (w *sweep) moved() vec { return w.pos.Sub(w.from.pos) }

func (w *sweep) push(offset vec) { w.pos = w.pos.Add(offset) }

func (b *Body) check(offset vec) error {
	// Position.Check costs a twentieth of a step, so it is kept for what is not plainly sound.
	if p := &b.Position; !p.Cell.Valid() || !(p.Origin.LenSq() < 1e8 && abs(p.Rot.W+p.Rot.X+p.Rot.Y+p.Rot.Z) < 4) {
		if err := p.Check(); err != nil {
			return err
		}
	}
	if err := b.Shape.check(); err != nil {
		return err
	}
	if limit, size := maxSteps*b.Shape.Spheres[0].Radius, offset.LenSq(); !(size <= limit*limit && size <= maxSweep*maxSweep) {
		return fmt.Errorf("cannot sweep by [%g %g %g]: the limit for this body is %g m", offset.X, offset.Y, offset.Z, min(limit, maxSweep))
	}
	if !(b.Velocity.LenSq()+b.Sliding.LenSq()+b.Contact.Plane.N.LenSq()+abs(b.Contact.Plane.D) <= math.MaxFloat32 &&
		b.Friction >= 0 && b.Friction <= 1 && abs(b.Elasticity) <= 1) {
		return fmt.Errorf("velocity %v, friction %v, elasticity %v or the contact is out of range", b.Velocity, b.Friction, b.Elasticity)
	}
	return nil
}

// Sweep moves a body by an offset, as far as the world lets it: sliding along walls,
// stepping up and down, and landing. No time passes, but a collision changes the
// velocity. The body never enters a cell that is not loaded. With an error it is unchanged.
func (s *Scene) Sweep(b *Body, offset world.Vec3) (Result, error) {
	if err := b.check(offset); err != nil {
		return Result{}, err
	}
	start := s.grid.cell(b.Position.Cell)
	if start == nil {
		return Result{Waiting: true}, nil
	}
	result, _ := s.move(b, start, offset)
	return result, nil
}

// move also reports whether the offset was refused untried, for leading straight into the last wall.
func (s *Scene) move(b *Body, start *cell, offset vec) (result Result, refused bool) {
	// ACE sweeps between two positions. Rounding as it does decides some slides round corners.
	if offset = b.Position.Origin.Add(offset).Sub(b.Position.Origin); offset == (vec{}) {
		return Result{}, false
	}
	w := s.begin(b, start, start.id.Landblock(), b.Position.Frame)
	w.last, w.sliding, w.stalls = b.Contact, b.Sliding, b.Stalls
	if b.Contact.Touching() && b.Velocity.Dot(b.Contact.Plane.N) <= epsilon { // else it is taking off
		w.contact, w.touching, w.walking = b.Contact, true, b.Contact.walkable()
	}
	steps := 1
	if radius := w.spheres[0].Radius; offset.LenSq() > radius*radius {
		steps = pmath.Ceil(float64(offset.Len() / radius))
	}
	if !w.run(b, offset, steps) {
		return Result{Blocked: b.Sliding != vec{}, Normal: b.Sliding.Unit()}, true
	}
	wasGrounded := b.Grounded()
	w.commit(b, b.Position.Rot)
	result = Result{
		Blocked: w.collided, Normal: w.normal, Touched: w.touched,
		Landed: !wasGrounded && b.Grounded(), LeftGround: wasGrounded && !b.Grounded(),
	}
	switch {
	case w.stopped || w.stalls > 1:
		b.Velocity = vec{}
	case w.collided && (!wasGrounded || !b.Grounded() || b.State&Sledding != 0):
		b.bounce(w.normal)
	}
	return result, false
}

// run takes equal steps and reports whether any was tried.
func (w *sweep) run(b *Body, whole vec, steps int) bool {
	step := whole.Scale(1 / float32(steps))
	for i := range steps {
		offset := w.bend(step)
		if offset.LenSq() < epsilon*epsilon {
			return i > 0
		}
		if i == 0 { // not before: a sweep that is refused untried would erase the one that met the wall
			w.scene.trace.begin(b.Position, whole)
		}
		w.sliding, w.contact, w.graze, w.phase = vec{}, Contact{}, graze{}, moving
		w.push(offset)
		w.scene.trace.beginStep(w)
		w.conclude(w.advance())
		if w.stalls > 0 || w.collided && w.state&Missile != 0 {
			break
		}
	}
	return true
}

// bend turns an offset along the ground, and along the wall that the body last ran into.
func (w *sweep) bend(offset vec) vec {
	into := offset.Dot(w.sliding)
	if !w.contact.Touching() {
		return offset.Sub(w.sliding.Scale(min(into, 0)))
	}
	ground := w.contact.Plane
	switch rise := offset.Dot(ground.N); {
	case into < 0:
		crease, _ := direction(ground.N.Cross(w.sliding))
		offset = crease.Scale(crease.Dot(offset))
	case rise <= 0: // uphill loses ground in plan
		offset = offset.Sub(ground.N.Scale(rise))
	case abs(ground.N.Z) > epsilon: // downhill does not
		offset.Z = -offset.Flat().Dot(ground.N) / ground.N.Z
	}
	// On a slope of terrain the sphere rests on its lowest point, so it starts a step partly sunk.
	if radius := w.spheres[0].Radius; w.contact.Surface != Water && w.contact.Surface != Round {
		if sunk := radius - ground.Distance(w.center(0)); sunk > epsilon && sunk < radius*ground.N.Z {
			w.pos.Z += sunk / ground.N.Z
		}
	}
	return offset
}

// conclude accepts the step or takes it back, and makes what it found the body's footing.
func (w *sweep) conclude(v verdict) {
	accepted := v == free && w.pos.Finite()
	advanced := accepted && !within(w.pos, w.from.pos, epsilon)
	if accepted {
		w.from = w.spot
	} else {
		w.retreat()
	}
	if w.collided {
		w.sliding = w.normal.Flat()
	}
	if advanced || w.contact.walkable() || w.state&Gravity == 0 {
		w.stalls = 0
	} else {
		w.stall()
	}
	w.last, w.touching, w.walking = w.contact, w.contact.Touching(), w.contact.walkable()
	w.scene.trace.endStep(w, accepted)
}

func (w *sweep) retreat() {
	const slack = 10 * epsilon // a kilometre from the landblock's corner, rounding alone is more than epsilon
	w.spot = w.from
	if w.last.Touching() {
		w.stopped = true
		if abs(w.last.Plane.Distance(w.center(0))) < w.spheres[0].Radius+slack {
			w.contact = w.last
		}
	}
	if !w.collided {
		w.collide(vec{Z: 1})
	}
}

// wedgedAfter is the number of stalls after which a body is given something to stand on.
const wedgedAfter = 3

func (w *sweep) stall() {
	if w.stalls++; w.stalls >= wedgedAfter {
		up := vec{Z: 1}
		w.contact = Contact{Wedge, world.Plane{N: up, D: w.spheres[0].Radius - w.center(0).Z}, w.cell.id}
		if !w.touching {
			w.collide(up)
		}
	}
}

func (w *sweep) collide(normal vec) { w.normal, w.collided = normal, true }

// commit gives the body the last accepted spot, measured in that spot's landblock.
func (w *sweep) commit(b *Body, rot world.Quat) {
	b.Position = w.position(w.from.cell, w.from.pos, rot)
	b.Contact, b.Sliding, b.Stalls = w.contact, w.sliding, w.stalls%wedgedAfter
	b.Contact.Plane = shifted(b.Contact.Plane, w.shift(b.Position.Cell.Landblock()).Neg())
}
