package physics

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/pmath"
)

const (
	gravity   = -9.8 // metres a second, a second
	topSpeed  = 50   // metres a second
	restSpeed = 0.25 // metres a second, under which a body stops
	maxTick   = 2    // seconds
)

// Tick lets dt seconds pass for a body: friction, gravity and its velocity, and on top of
// these an offset of its own, such as a stride, in its landblock's axes. It then sweeps.
// While the body's cell is not loaded no time passes for it. With an error it is unchanged.
func (s *Scene) Tick(b *Body, offset world.Vec3, dt float32) (Result, error) {
	if !(dt >= 0 && dt <= maxTick) {
		return Result{}, fmt.Errorf("a tick of %v s is not from 0 to %d s", dt, maxTick)
	}
	velocity, drift := b.coast(dt)
	offset = offset.Add(drift)
	if err := b.check(offset); err != nil {
		return Result{}, err
	}
	start := s.grid.cell(b.Position.Cell)
	if start == nil {
		return Result{Waiting: true}, nil
	}
	b.Velocity = velocity
	result, refused := s.move(b, start, offset)
	if refused {
		b.Sliding = vec{} // look again next time: the wall may be a door that opens
	}
	return result, nil
}

// coast returns the body's velocity after dt, and how far that carries it.
func (b *Body) coast(dt float32) (velocity, drift vec) {
	var pull vec
	if b.State&Gravity != 0 && !b.Grounded() {
		pull.Z = gravity
	}
	if velocity = b.Velocity; velocity != (vec{}) {
		speed := velocity.Len()
		if speed > topSpeed {
			velocity, speed = velocity.Scale(topSpeed/speed), topSpeed
		}
		if rise := velocity.Dot(b.Contact.Plane.N); b.Grounded() && rise < restSpeed {
			kept := pmath.Pow(float64(1-b.friction(speed)), float64(dt))
			velocity = velocity.Sub(b.Contact.Plane.N.Scale(rise)).Scale(float32(kept))
		}
		if speed*speed < restSpeed*restSpeed+epsilon {
			velocity = vec{}
		}
		drift = velocity.Scale(dt).Add(pull.Scale(dt * dt / 2))
	}
	return velocity.Add(pull.Scale(dt)), drift
}

// friction is the body's own, except that a sled stops dead when slow and glides when fast on a slope.
func (b *Body) friction(speed float32) float32 {
	const cos10Degrees = 0.98480775
	switch {
	case b.State&Sledding == 0:
	case speed < 1.25:
		return 1
	case speed >= 2.5 && b.Contact.Plane.N.Z < cos10Degrees:
		return 0.2
	}
	return b.Friction
}

func (b *Body) bounce(normal vec) {
	if b.State&Inelastic != 0 {
		b.Velocity = vec{}
	} else if into := b.Velocity.Dot(normal); into < 0 {
		b.Velocity = b.Velocity.Sub(normal.Scale(into * (1 + b.Elasticity)))
	}
}
