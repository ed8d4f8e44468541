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
	drift, velocity := b.coast(dt)
	// A tick forgets a wall that it is stuck at, or a door that has opened would stay one.
	return s.sweep(b, offset.Add(drift), velocity, vec{})
}

// coast returns how far the body goes by itself in dt seconds, and its velocity afterwards.
func (b *Body) coast(dt float32) (drift, velocity vec) {
	var pull vec
	if b.State&Gravity != 0 && !b.Grounded() {
		pull.Z = gravity
	}
	velocity = b.Velocity
	if velocity == (vec{}) {
		return vec{}, pull.Scale(dt)
	}
	speedSq := velocity.LenSq()
	if speedSq > topSpeed*topSpeed {
		velocity, speedSq = velocity.Unit().Scale(topSpeed), topSpeed*topSpeed
	}
	ground := b.Contact.Plane.N
	if leaving := velocity.Dot(ground); b.Grounded() && leaving < restSpeed {
		kept := pmath.Pow(float64(1-b.friction(speedSq)), float64(dt))
		velocity = velocity.Sub(ground.Scale(leaving)).Scale(float32(kept))
	}
	if speedSq < restSpeed*restSpeed+epsilon {
		velocity = vec{}
	}
	drift = velocity.Scale(dt).Add(pull.Scale(dt * dt / 2))
	return drift, velocity.Add(pull.Scale(dt))
}

// friction is the body's own, unless it is a sled that is slow, or fast on a slope.
func (b *Body) friction(speedSq float32) float32 {
	const gripSpeed, glideSpeed, slopeZ = 1.25, 2.5, 0.98480775 // a slope is over 10 degrees
	switch sled := b.State&Sledding != 0; {
	case sled && speedSq < gripSpeed*gripSpeed:
		return 1
	case sled && speedSq >= glideSpeed*glideSpeed && b.Contact.Plane.N.Z < slopeZ:
		return 0.2
	}
	return b.Friction
}

// bounce turns back the part of the velocity that goes into a surface.
func (b *Body) bounce(normal vec) {
	if b.State&Inelastic != 0 {
		b.Velocity = vec{}
	} else if into := b.Velocity.Dot(normal); into < 0 {
		b.Velocity = b.Velocity.Sub(normal.Scale(into * (1 + b.Elasticity)))
	}
}
