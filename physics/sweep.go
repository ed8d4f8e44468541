package physics

import (
	"cmp"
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
	return s.sweep(b, offset, b.Velocity, b.Sliding)
}

// sweeper is the work space of one sweep or placement.
type sweeper struct {
	surroundings
	progress
	trace   *Trace
	touched []world.ObjectID
	barred  func(house world.ObjectID) bool
}

// progress is the state of the body between steps.
type progress struct {
	at      spot
	contact Contact
	takeOff Contact // what it is leaving, until it gets away
	normal  vec     // the last that it met, or zero
	stalls  uint8
	stopped bool // it has lost its velocity
	placing bool // so it is not let out of objects that it starts in
}

// start readies the sweeper for a body at a position in c.
func (s *Scene) start(b *Body, c *cell, at world.Position) *sweeper {
	w := &s.sweeper
	w.reset(&s.grid, at.Cell.Landblock())
	w.id, w.state, w.traits, w.upHeight, w.downHeight = b.ID, b.State, b.Traits, b.Shape.StepUp, b.Shape.StepDown
	w.feet, w.head = b.Shape.Spheres[0], b.Shape.Spheres[1]
	w.feet.Center, w.head.Center = at.Rot.Rotate(w.feet.Center), at.Rot.Rotate(w.head.Center)
	w.guests, w.trace, w.touched = s.guests, s.trace, w.touched[:0]
	w.progress = progress{at: spot{at.Origin, c}}
	return w
}

// sweep gives a body a velocity and moves it. If its first step is aimed at nothing, it is left with wallIfStuck.
func (s *Scene) sweep(b *Body, offset, velocity, wallIfStuck vec) (Result, error) {
	if err := b.check(offset); err != nil {
		return Result{}, err
	}
	c := s.grid.cell(b.Position.Cell)
	if c == nil {
		return Result{Waiting: true}, nil
	}
	b.Velocity, offset = velocity, b.Position.Origin.Add(offset).Sub(b.Position.Origin)
	if offset == (vec{}) {
		return Result{}, nil
	}
	w := s.start(b, c, b.Position)
	w.contact, w.stalls = b.Contact, b.Stalls
	if leaving := b.Velocity.Dot(b.Contact.Plane.N); leaving > epsilon {
		w.contact, w.takeOff = Contact{}, b.Contact
	}
	count, stride := 1, offset
	if offset.LenSq() > w.feet.Radius*w.feet.Radius {
		count = pmath.Ceil(float64(offset.Len() / w.feet.Radius))
		stride = offset.Scale(1 / float32(count))
	}
	aim := w.aim(stride, b.Sliding)
	if tooShort(aim) {
		result := Result{Blocked: b.Sliding != vec{}, Normal: b.Sliding.Unit()}
		b.Sliding = wallIfStuck
		return result, nil
	}
	w.trace.begin(b.Position, offset)
	for i := 1; w.step(aim) && i < count; i++ {
		aim = w.aim(stride, w.normal.Flat())
		if tooShort(aim) {
			break
		}
	}
	return w.finish(b), nil
}

func tooShort(aim vec) bool { return aim.LenSq() < epsilon*epsilon }

// aim turns a stride along the contact and the remembered wall.
func (w *sweeper) aim(stride, wall vec) vec {
	into := stride.Dot(wall)
	if !w.contact.Touching() {
		return stride.Sub(wall.Scale(min(into, 0)))
	}
	ground := w.contact.Plane.N
	switch away := stride.Dot(ground); {
	case into < 0:
		crease, _ := direction(ground.Cross(wall))
		return crease.Scale(crease.Dot(stride))
	case away <= 0: // uphill
		return stride.Sub(ground.Scale(away))
	case abs(ground.Z) > epsilon: // downhill, keeping its length in plan
		stride.Z = -stride.Flat().Dot(ground) / ground.Z
	}
	return stride
}

// ahead is where an aim leads. Feet that are sunk into the plane of their contact first rise to be tangent to it.
func (w *sweeper) ahead(aim vec) spot {
	from, plane, radius := w.at, w.contact.Plane, w.feet.Radius
	depth := radius - plane.Distance(from.pos.Add(w.feet.Center))
	firm := w.contact.Touching() && w.contact.Surface != Water && w.contact.Surface != Round
	if rise := depth / plane.N.Z; firm && depth > epsilon && abs(rise) < radius {
		from.pos.Z += rise
	}
	return from.moved(aim)
}

// step takes one step, or stays. It reports whether the sweep goes on.
func (w *sweeper) step(aim vec) bool {
	w.forget()
	from, target := w.at.pos, w.ahead(aim)
	end := stance{spot: target}
	accepted := w.settle(&end)
	if accepted && w.meetsBarrier(end.spot) {
		accepted, end.contact = false, Contact{}
	}
	if accepted {
		w.at, w.contact = end.spot, end.contact
	} else {
		w.stay(end.contact)
	}
	w.takeOff = Contact{}
	stalled := w.state&Gravity != 0 && within(w.at.pos, from, epsilon) && !w.contact.walkable()
	if stalled {
		w.stall()
	} else {
		w.stalls = 0
	}
	w.recordStep(from, target.pos, accepted)
	return !stalled && (w.state&Missile == 0 || w.normal == vec{})
}

// stay is what a refused step does to the body, given the contact that was found at its end.
func (w *sweeper) stay(found Contact) {
	const slack = 0.002
	w.normal = cmp.Or(w.normal, vec{Z: 1})
	had := cmp.Or(w.contact, w.takeOff)
	w.contact, w.stopped = found, w.stopped || had.Touching()
	if had.Touching() && abs(had.Plane.Distance(w.at.pos.Add(w.feet.Center))) < w.feet.Radius+slack {
		w.contact = had
	}
}

// stall counts a step in which the body hung unmoved. It is stopped, and then given something to jump from.
func (w *sweeper) stall() {
	w.stalls++
	w.stopped = w.stopped || w.stalls >= 2
	if w.stalls >= 3 {
		soles := w.at.pos.Z + w.feet.Center.Z - w.feet.Radius
		w.contact, w.stalls = Contact{Wedge, world.Plane{N: vec{Z: 1}, D: -soles}, w.at.cell.id}, 0
	}
}

// finish gives the body what the sweep made of it.
func (w *sweeper) finish(b *Body) Result {
	before, after, normal := b.Grounded(), w.contact.walkable(), w.normal
	if !b.Contact.Touching() && w.contact.Surface == Wedge {
		normal = w.contact.Plane.N // it has landed on the wedge
	}
	w.put(b, b.Position.Rot, w.normal.Flat())
	met := normal != vec{}
	if w.stopped {
		b.Velocity = vec{}
	} else if met && (!before || !after || b.State&Sledding != 0) {
		b.bounce(normal)
	}
	return Result{Blocked: met, Normal: normal, Landed: after && !before, LeftGround: before && !after, Touched: w.touched}
}

// put moves the body to where the sweeper is, measured in the landblock of its cell.
func (w *sweeper) put(b *Body, rot world.Quat, wall vec) {
	b.Position, b.Contact, b.Sliding, b.Stalls = w.position(w.at.cell, w.at.pos, rot), w.contact, wall, w.stalls
	b.Contact.Plane = shifted(b.Contact.Plane, w.shift(w.at.cell.id.Landblock()).Neg())
}
