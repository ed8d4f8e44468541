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
	// tick is ACE's shortest physics step, and the rules of collision are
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

// mover moves objects through time.
type mover struct {
	*objects
	bodies *bodies
	orders *orders
	goal   *Goal // the player's
	loader *loader
	hooks  []motion.Hook
}

// restless reports whether time could change anything about the object.
func (a *actor) restless() bool {
	m := &a.Motion
	return !m.Animator.Still() || m.Order.Kind != NoOrder || m.Solidifying || m.Unsupported || a.unsettled() ||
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
func (mv *mover) stepOther(a *actor, dt time.Duration) {
	a.lively = a.loaded && a.restless()
	if !a.lively {
		return
	}
	m := &a.Motion
	if !mv.bodies.awake(a) {
		m.Lag, m.Slip, m.Twist = world.Vec3{}, world.Vec3{}, 0
		if m.Animator.Busy() {
			m.Animator.SkipLinks()
			mv.bodies.repose(a)
		}
		return
	}
	if m.Unsupported && !a.waiting {
		mv.bodies.letGo(a)
	}
	mv.advance(a, dt, mv.tickOther)
	a.trace(mv.now)
}

// advance plays an object's animation through dt, and has its body swept at each tick on the way.
func (mv *mover) advance(a *actor, dt time.Duration, sweep func(*actor)) {
	m := &a.Motion
	m.fade(seconds(dt))
	for dt > 0 {
		piece := min(dt, m.Tick-m.Clock)
		mv.animate(a, seconds(piece))
		dt, m.Clock = dt-piece, m.Clock+piece
		if m.Clock < m.Tick {
			break
		}
		sweep(a)
		m.Clock = 0
	}
	mv.bodies.repose(a)
}

// animateInPlace plays the animation for its looks alone.
func (mv *mover) animateInPlace(a *actor, dt time.Duration) {
	_, mv.hooks = a.Motion.Animator.Advance(a.table, seconds(dt), mv.hooks[:0])
	for _, h := range mv.hooks {
		a.fire(h, mv.now)
	}
}

// animate turns the body at once and gathers its travel for the next sweep.
func (mv *mover) animate(a *actor, dt float32) {
	m, rot := &a.Motion, &a.Body.Position.Rot
	var moved world.Frame
	moved, mv.hooks = m.Animator.Advance(a.table, dt, mv.hooks[:0])
	if moved.Origin != (world.Vec3{}) && moved.Origin.Finite() {
		m.Stride = m.Stride.Add(rot.Rotate(moved.Origin.Scale(a.Scale)))
	}
	if m.Aim != 0 {
		drive := motion.Drive{Turn: max(1, m.Order.Params.Speed), Run: a.Flags&msg.IsPlayer != 0}
		most := drive.Intent(0, 1).Turn * a.table.TurnRate(m.Animator.Style) * degreesPerRadian * dt
		turn := min(max(m.Aim, -most), most)
		*rot, m.Aim = world.Facing(turn).Mul(*rot).Unit(), m.Aim-turn
	} else if moved.Rot != world.North() && !mv.aiming(a) {
		*rot = rot.Mul(moved.Rot).Unit()
	}
	if m.Spin != (world.Vec3{}) {
		*rot = world.AxisAngle(m.Spin.Unit(), m.Spin.Len()*dt).Mul(*rot).Unit()
	}
	for _, h := range mv.hooks {
		mv.hook(a, h)
	}
}

func (mv *mover) hook(a *actor, h motion.Hook) {
	mv.out.Hooks = append(mv.out.Hooks, Hook{a.ID, h.Hook})
	a.fire(h, mv.now)
	switch h.Type {
	case dat.HookDefaultScript:
		if own := a.Showing.OwnEffect; own.Key != 0 {
			mv.loader.play(a, own)
		}
	case dat.HookEthereal:
		mv.bodies.setEthereal(a, a.has(msg.StateEthereal), h.On)
	case dat.HookNoDraw:
		a.set(msg.StateNoDraw, h.On)
	case dat.HookSetOmega:
		if h.Omega.Len() <= maxSpeed {
			a.Motion.Spin = h.Omega
		}
	}
}

func (mv *mover) tickOther(a *actor) {
	m := &a.Motion
	mv.orders.restrain(a)
	from, moving := a.Body.Position, a.unsettled()
	if moving && m.Footing == FootingUnknown {
		mv.bodies.findFooting(a)
	}
	if moving && m.Footing == FootingFound {
		mv.bodies.sweep(a, m.Stride, m.Tick)
		if v := a.Body.Velocity; a.has(msg.StateAlignPath) && v != (world.Vec3{}) {
			a.Body.Position.Rot = alongPath(v)
		}
	}
	m.Stride, m.Lag = world.Vec3{}, a.Body.Position.OffsetTo(from)
	if moving || m.Listed != a.Body.Position.Rot {
		m.Listed = a.Body.Position.Rot
		mv.bodies.locate(a)
	}
	if m.Solidifying {
		mv.bodies.setEthereal(a, true, false)
	}
	if m.Order.Kind != NoOrder {
		m.Order.Age += m.Tick
		mv.orders.steer(a)
	}
	a.show()
	if mv.distanceSq(a) > fineRange*fineRange {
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

// show makes the animation follow the intent.
func (a *actor) show() {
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

// glide moves a body to a server's position, and lets its picture catch up.
func (mv *mover) glide(a *actor, p world.Position) {
	was, m, watched := a.Body.Position, a.Motion, mv.bodies.awake(a)
	mv.bodies.put(a, p)
	slip := a.Body.Position.OffsetTo(was).Add(m.Slip)
	if watched && slip.LenSq() < maxGlide*maxGlide {
		a.Motion.Lag, a.Motion.Slip = m.Lag, slip
		if m.Intent.Velocity() != (world.Vec3{}) {
			a.Motion.Stride = m.Stride // without it the next tick would look like a stumble
		}
		a.Motion.Twist = turnBetween(a.Body.Position.Rot.Heading(), was.Rot.Heading()+m.Twist)
	}
	if a.Motion.Order.Kind != NoOrder {
		mv.orders.steer(a)
	}
}

// aiming reports whether an order or a goal, and not the animation, turns the body.
func (mv *mover) aiming(a *actor) bool {
	return a.Motion.Order.Kind != NoOrder || a == mv.me && mv.goal.Outcome == Pursuing
}
