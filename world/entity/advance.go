package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/motion"
)

const (
	// tick is the original client's shortest physics step, and its collision rules are
	// tuned for it. It is two whole frames of 1/60 s, to the nanosecond.
	tick = 2 * (time.Second / 60)
	// Beyond fineRange metres from the player, bodies are swept a third as often.
	coarseTick = 3 * tick
	fineRange  = 24

	maxGlide = 8    // metres; a server position further off than this is jumped to
	slipFade = 4    // how fast the picture catches up, as a multiple of the gap each second
	minSlip  = 0.05 // and the least speed at which it does, in m/s
	minTwist = 5    // and in degrees a second
)

func (w *World) awake(a *actor) bool {
	return a.loaded && !a.has(msg.StateHidden|msg.StateFrozen) && w.distanceSq(a) <= wakeRange*wakeRange
}

// restless reports whether time could change anything about the object.
func (a *actor) restless() bool {
	m := &a.Motion
	return !m.Animator.Still() || m.Order.Kind != NoOrder || m.Solidifying || a.unsettled() ||
		m.Spin != world.Vec3{} || m.Lag != world.Vec3{} || m.Slip != world.Vec3{} || m.Twist != 0 ||
		m.Listed != a.Body.Position.Rot
}

// unsettled reports whether the next tick has to sweep the body.
func (a *actor) unsettled() bool {
	return a.Motion.Stride != world.Vec3{} || a.Body.Velocity != world.Vec3{} || a.airborne()
}

func (a *actor) airborne() bool {
	return a.Motion.Footing == FootingFound && a.Body.State&physics.Gravity != 0 && !a.Body.Grounded()
}

// stepOther moves an object that the server controls.
func (w *World) stepOther(a *actor, dt time.Duration) {
	if a.lively = a.loaded && a.restless(); !a.lively {
		return
	}
	if m := &a.Motion; !w.awake(a) {
		m.Lag, m.Slip, m.Twist = world.Vec3{}, world.Vec3{}, 0
		if m.Animator.Busy() {
			m.Animator.SkipLinks()
			w.repose(a)
		}
		return
	}
	w.advance(a, dt)
}

// advance plays an object's animation through dt, and sweeps its body at each tick on the way.
func (w *World) advance(a *actor, dt time.Duration) {
	m := &a.Motion
	m.fade(seconds(dt))
	for dt > 0 {
		piece := min(dt, m.Tick-m.Clock)
		w.animate(a, seconds(piece))
		dt, m.Clock = dt-piece, m.Clock+piece
		if m.Clock < m.Tick {
			break
		}
		if w.drives(a) {
			w.tickPlayer()
		} else {
			w.tickOther(a)
		}
		m.Clock = 0
	}
	w.repose(a)
}

// animate turns the body at once and gathers its travel for the next sweep.
func (w *World) animate(a *actor, dt float32) {
	m, rot := &a.Motion, &a.Body.Position.Rot
	var moved world.Frame
	moved, w.hooks = m.Animator.Advance(a.table, dt, w.hooks[:0])
	if moved.Origin != (world.Vec3{}) && moved.Origin.Finite() {
		m.Stride = m.Stride.Add(rot.Rotate(moved.Origin.Scale(a.Scale)))
	}
	if m.Aim != 0 {
		drive := motion.Drive{Turn: max(1, m.Order.Params.Speed), Run: a.Flags&msg.IsPlayer != 0}
		most := drive.Intent(0, 1).Turn * a.table.TurnRate(m.Animator.Style) * degreesPerRadian * dt
		turn := min(max(m.Aim, -most), most)
		*rot, m.Aim = world.Facing(turn).Mul(*rot).Unit(), m.Aim-turn
	} else if moved.Rot != world.North() && !w.aiming(a) {
		*rot = rot.Mul(moved.Rot).Unit()
	}
	if m.Spin != (world.Vec3{}) {
		*rot = world.AxisAngle(m.Spin.Unit(), m.Spin.Len()*dt).Mul(*rot).Unit()
	}
	for _, h := range w.hooks {
		w.hook(a, h)
	}
}

func (w *World) hook(a *actor, h *dat.Hook) {
	w.out.Hooks = append(w.out.Hooks, Hook{a.ID, h})
	switch h.Type {
	case dat.HookEthereal:
		w.setEthereal(a, a.has(msg.StateEthereal), h.On)
	case dat.HookNoDraw:
		a.set(msg.StateNoDraw, h.On)
	case dat.HookSetOmega:
		if h.Omega.Len() <= maxSpeed {
			a.Motion.Spin = h.Omega
		}
	}
}

func (w *World) tickOther(a *actor) {
	m := &a.Motion
	w.restrain(a)
	from, moving := a.Body.Position, a.unsettled()
	if moving && m.Footing == FootingUnknown {
		w.findFooting(a)
	}
	if moving && m.Footing == FootingFound {
		w.sweep(a, m.Stride, m.Tick)
		if v := a.Body.Velocity; a.has(msg.StateAlignPath) && v != (world.Vec3{}) {
			a.Body.Position.Rot = alongPath(v)
		}
	}
	m.Stride, m.Lag = world.Vec3{}, a.Body.Position.OffsetTo(from)
	if moving || m.Listed != a.Body.Position.Rot {
		m.Listed = a.Body.Position.Rot
		w.locate(a)
	}
	if m.Solidifying {
		w.setEthereal(a, true, false)
	}
	if m.Order.Kind != NoOrder {
		m.Order.Age += m.Tick
		w.steer(a)
	}
	w.show(a)
	if w.distanceSq(a) > fineRange*fineRange {
		m.setTick(coarseTick)
	} else {
		m.setTick(tick)
	}
}

// setTick changes the length of the tick that is beginning, but not the speed of the picture.
func (m *Motion) setTick(length time.Duration) {
	if length != m.Tick {
		lag := m.Lag.Scale(float32(length) / float32(m.Tick))
		m.Tick, m.Lag, m.Slip = length, lag, m.Slip.Add(m.Lag).Sub(lag)
	}
}

func (w *World) findFooting(a *actor) {
	a.Motion.Footing = FootingFound
	if !a.has(msg.StateGravity) {
		return
	}
	if b := a.Body; w.scene.Place(&b, b.Position) == nil {
		a.Body = b
	} else {
		a.Motion.Footing = FootingNone
	}
}

// sweep runs one step of physics. Only a body on the ground can walk, and one that walks
// off it keeps its speed.
func (w *World) sweep(a *actor, stride world.Vec3, dt time.Duration) physics.Result {
	if a.airborne() {
		stride = world.Vec3{}
	}
	// An error means that nothing moved, which is all that there is to do about it.
	result, _ := w.scene.Tick(&a.Body, stride, seconds(dt))
	if b := &a.Body; result.Landed && a.Type&msg.ItemCreature != 0 {
		// The centimetre that it would bounce is not seen, but would count as a second fall.
		b.Velocity = b.Velocity.Sub(b.Contact.Plane.N.Scale(b.Velocity.Dot(b.Contact.Plane.N)))
	}
	if v := &a.Body.Velocity; result.LeftGround && v.Flat() == (world.Vec3{}) {
		*v = v.Add(stride.Flat().Scale(1 / seconds(dt)))
	}
	return result
}

// show makes the animation follow the intent.
func (w *World) show(a *actor) {
	a.Motion.Animator.Show(a.table, a.Motion.Intent, a.Type&msg.ItemCreature != 0 && a.airborne())
	a.lively = true
}

// fade lets the picture catch up with the body: quickly at first, and never ending in a crawl.
func (m *Motion) fade(dt float32) {
	if m.Slip != (world.Vec3{}) {
		m.Slip = m.Slip.Scale(faded(m.Slip.Len(), minSlip, dt))
	}
	if m.Twist != 0 {
		m.Twist *= faded(abs(m.Twist), minTwist, dt)
	}
}

// faded is the share of a gap that is left after dt.
func faded(gap, leastSpeed, dt float32) float32 {
	return max(0, 1/(1+float32(slipFade*dt))-leastSpeed*dt/gap)
}
