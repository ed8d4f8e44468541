package entity

import (
	"time"

	"portalscope/world"
	"portalscope/world/land"
)

// trailLife is how long a footprint is kept. Particles that live longer are drawn along at the trail's end.
const trailLife = 3 * time.Second

// leavesTrail reports whether the object may be bearing particles.
func (a *actor) leavesTrail(now time.Duration) bool {
	return a.scripted || len(a.Showing.Fired) > 0 || now < a.Showing.LeavesTrailFor
}

// astir reports whether the object moves. Idling on the spot counts only just after an effect has begun.
func (a *actor) astir(now time.Duration) bool {
	m, none := &a.Motion, world.Vec3{}
	if now < a.Showing.LeavesTrailFor && !m.Animator.Still() {
		return true
	}
	return m.Animator.Busy() || m.Stride != none || m.Lag != none || m.Slip != none || a.Body.Velocity != none ||
		m.Animator.Omega != none || m.Spin != none
}

// trace adds a footprint, at most once a tick.
func (a *actor) trace(now time.Duration) {
	if !a.leavesTrail(now) || !a.inWorld() {
		return
	}
	trail, here, moved := a.Showing.Trail, a.Drawn(), false
	if n := len(trail); n > 0 {
		if now-trail[n-1].At < tick {
			return
		}
		moved = trail[n-1].Position != here
	}
	if !moved && !a.astir(now) {
		return
	}
	for len(trail) > 1 && now-trail[1].At > trailLife {
		trail = trail[1:]
	}
	animation, frame := a.Motion.Animator.Frame(a.table)
	a.Showing.Trail = append(trail, land.Footprint{At: now, Position: here, Animation: animation, Frame: frame})
}
