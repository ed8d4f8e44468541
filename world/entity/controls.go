package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/pmath"
)

// controls is the driver that moves the player by the keys and by goals, and reports it.
type controls struct {
	*objects
	player   *Player
	bodies   *bodies
	mover    *mover
	orders   *orders
	goals    *goals
	reporter *reporter
	trace    physics.Trace
}

// Trace is the player's last sweep that tried to move. It is overwritten by the next; Clone it to keep it.
func (c *controls) Trace() *physics.Trace { return &c.trace }

func (c *controls) step(dt time.Duration, before Controls) {
	keys := c.player.Keys
	c.readControls(keys, before)
	c.chargeJump(keys.Jump, before.Jump, dt)
	c.drive()
	c.mover.advance(c.me, dt, c.tickPlayer)
	c.drive() // a goal may have ended
	c.reporter.reportPosition()
}

func (c *controls) where() (world.Position, bool)          { return c.me.Body.Position, c.me.Body.Grounded() }
func (c *controls) silentInTransit() bool                  { return true }
func (c *controls) departed()                              { c.reporter.setPosition(world.Position{}) }
func (c *controls) echoed(*msg.UpdatePosition)             {}
func (c *controls) corrected(world.Position) (settle bool) { return true }
func (c *controls) resumed() (settle bool)                 { return c.me.Motion.Footing != FootingFound }

// readControls acts on the keys that have just been pressed.
func (c *controls) readControls(keys, before Controls) {
	p, me := c.player, c.me
	if me.Dead() {
		p.Autorun = false
		c.goals.endGoal(Interrupted)
		return
	}
	lengthwise := keys.Forward && !before.Forward || keys.Backward && !before.Backward
	toggled := keys.Autorun && !before.Autorun
	pressed := lengthwise || toggled || keys.Stop && !before.Stop || keys.Jump && !before.Jump ||
		keys.TurnLeft && !before.TurnLeft || keys.TurnRight && !before.TurnRight ||
		keys.StepLeft && !before.StepLeft || keys.StepRight && !before.StepRight
	if pressed || keys.MouseTurn != 0 || keys.Posture != 0 {
		c.goals.endGoal(Interrupted)
		c.takeControl()
	}
	p.Autorun = p.Autorun != toggled && !lengthwise && !keys.Stop && keys.Posture == 0
	if pressed && !keys.Jump || keys.Posture == Stand {
		p.Posture = 0
	}
	if keys.Posture > Stand && keys.Posture <= Lie && me.Motion.Intent.Style == motion.NonCombat {
		p.Posture = motion.Crouch + motion.Command(keys.Posture-Crouch)
	}
	if keys.MouseTurn != 0 {
		rot := &me.Body.Position.Rot
		*rot = world.Facing(keys.MouseTurn).Mul(*rot).Unit()
		c.reporter.mouseTurned()
	}
}

// wish is what the keys or the goal ask for.
func (c *controls) wish() motion.Drive {
	p := c.player
	keys := p.Keys
	d := motion.Drive{Run: !keys.Walk}
	switch {
	case p.Goal.Outcome == Pursuing:
		d.Run = true
		if p.Goal.Kind == WalkTo {
			d.Forward = 1
		}
		if p.Goal.Kind == Face {
			d.Turn = axis(p.Goal.Clockwise, !p.Goal.Clockwise)
		}
	case !keys.Stop && p.Posture == 0:
		d.Forward = axis(keys.Forward || p.Autorun, keys.Backward)
		d.Side, d.Turn = axis(keys.StepRight, keys.StepLeft), axis(keys.TurnRight, keys.TurnLeft)
	}
	return d
}

func atRest(d motion.Drive) bool { return d == motion.Drive{Run: d.Run} }

// drive turns the wish into an intent, and tells the server if that is news.
func (c *controls) drive() {
	p, m := c.player, &c.me.Motion
	if p.Steered {
		// Keys that are still held take over again once the server's movement is done.
		wanted := !atRest(c.wish()) || p.Goal.Outcome == Pursuing
		if !wanted || m.Order.Kind != NoOrder || m.Animator.Busy() || c.me.Dead() {
			return
		}
		c.takeControl()
	}
	if g := &p.Goal; g.Outcome == Pursuing && !g.Started {
		p.Autorun = p.Autorun && g.Kind == Jump
		c.goals.startGoal(c.leap)
	}
	wish := c.wish()
	c.reporter.reportMotion(SentMotion{Drive: wish, Style: m.Intent.Style, Posture: p.Posture, LongJump: p.LongJump})
	if p.LongJump {
		wish.Forward, wish.Side = 0, 0
	}
	m.Intent = wish.Intent(m.Intent.Style, p.Sheet.RunRate())
	if p.Posture != 0 {
		m.Intent.Forward = p.Posture
	}
	c.me.show()
}

func (c *controls) setGoal(g Goal) error {
	if c.me == nil || c.player.Frozen {
		return ErrCannotMove
	}
	c.goals.beginGoal(g)
	c.player.Posture = 0
	return nil
}

func (c *controls) takeControl() {
	if p := c.player; p.Steered {
		p.Steered = false
		c.reporter.motionDue()
		c.me.halt()
	}
}

// ownMovement takes a movement that the server sent about the player.
func (c *controls) ownMovement(m *msg.Movement, autonomous bool) {
	p := c.player
	if autonomous {
		// It is the echo of our own. But its run rate is the one that others see, and has in
		// it whatever this server's rules add to the character sheet.
		if m.Type == msg.Interpreted && motion.Command(m.Forward) == motion.Run {
			p.Sheet.HearRunRate(m.ForwardSpeed)
		}
		return
	}
	p.Steered, p.Stalled, p.Posture = true, 0, 0
	p.Charging, p.Charge, p.LongJump = false, 0, false
	c.goals.restartGoal()
	if m.Type != msg.Interpreted {
		p.Autorun = false
	}
	c.orders.perform(c.me, m)
	if p.Frozen {
		c.me.Motion.Order, c.me.Motion.Aim = Order{}, 0
	}
}

// stop clears the player's speed, goals and orders.
func (c *controls) stop() {
	p, me := c.player, c.me
	c.goals.endGoal(Interrupted)
	p.Autorun, p.Steered, p.Posture = false, false, 0
	p.Charging, p.Charge, p.LongJump = false, 0, false
	c.reporter.stopped()
	me.Body.Velocity, me.Motion.Stride, me.Motion.Lag = world.Vec3{}, world.Vec3{}, world.Vec3{}
	me.halt()
	me.show()
}

func (c *controls) tickPlayer(me *actor) {
	p, m := c.player, &me.Motion
	from := me.Body.Position
	c.orders.restrain(me)
	switch {
	case p.Goal.Outcome == Pursuing && p.Goal.Kind == WalkTo && p.Goal.Started:
		c.walk()
	case me.unsettled():
		c.sweepPlayer(m.Stride, tick)
	}
	m.Stride, m.Lag = world.Vec3{}, me.Body.Position.OffsetTo(from)
	c.bodies.locate(me)
	c.goals.judgeGoal()
	if m.Order.Kind != NoOrder {
		c.obey()
	}
	me.show()
}

// walk is one tick of a WalkTo. It goes at the nominal speed and not by root motion, so
// that a script does the same whenever the animations arrive.
func (c *controls) walk() {
	me := c.me
	length := motion.RunSpeed * c.player.Sheet.RunRate() * me.Scale * seconds(tick)
	paces := min(max(1, pmath.Ceil(float64(length/longestPace)-1e-3)), 16)
	if !me.Body.Grounded() {
		// A whole tick, for in a shorter one a fall never gets past the speed at which bodies are stopped.
		c.sweepPlayer(world.Vec3{}, tick)
		paces = 0
	}
	for i := 0; i < paces && me.Body.Grounded(); i++ {
		me.Body.Velocity = world.Vec3{} // no skidding on after a drop
		to := c.goals.toGoal()
		c.sweepPlayer(to.Unit().Scale(min(to.Len(), length/float32(paces))), tick/time.Duration(paces))
	}
	c.goals.faceGoal()
}

func (c *controls) sweepPlayer(stride world.Vec3, dt time.Duration) {
	c.bodies.scene.Record(&c.trace)
	c.bodies.scene.Bar(c.bodies.barred)
	result := c.bodies.sweep(c.me, stride, dt)
	c.bodies.scene.Bar(nil)
	c.bodies.scene.Record(nil)
	c.reporter.notePortals(result.Touched)
}

// obey carries the server's order on by one tick.
func (c *controls) obey() {
	p, m := c.player, &c.me.Motion
	m.Order.Age += tick
	p.Stalled += tick
	if m.Order.Kind != Going || m.Lag.Len() > minSlip*seconds(tick) {
		p.Stalled = 0
	}
	stage := m.Order.Kind
	if p.Stalled > stallAfter || m.Order.Age > giveUpAfter {
		c.me.halt()
	} else {
		c.orders.steer(c.me)
	}
	// The server is waiting to hear that the player is within reach. Only a position will
	// do: ACE takes a MoveToState as a change of mind.
	if m.Order.Kind != stage && m.Order.Kind != Going && m.Order.Kind != Turning {
		c.reporter.positionDue()
	}
}
