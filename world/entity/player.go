package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/entity/sheet"
)

const (
	chargeTime = time.Second // to a jump's full power

	// The server's order is dropped when the player has not moved for stallAfter, and in
	// any case after giveUpAfter. ACE itself gives up after 15 s.
	stallAfter  = 2 * time.Second
	giveUpAfter = 30 * time.Second
)

// Controls is the state of the player's keys and mouse during one step.
type Controls struct {
	Forward, Backward   bool
	TurnLeft, TurnRight bool
	StepLeft, StepRight bool
	Walk                bool    // running is the default
	Stop                bool    // stands still, and ends autorun, a goal or the server's order
	Autorun             bool    // each press switches it on or off
	Jump                bool    // charges while it is held, and leaps when it is let go
	Posture             Posture // taken up in the step that names it
	MouseTurn           float32 // degrees clockwise during this step
}

// Posture is a way of staying put. The zero value asks for no change.
type Posture uint8

// The postures.
const (
	Stand Posture = iota + 1
	Crouch
	Sit
	Lie
)

// Player is what is known of the player's character beyond its Object.
type Player struct {
	ID    world.ObjectID
	Sheet sheet.Sheet // which also gives RunRate and JumpSpeed

	Frozen    bool // in transit or stranded: nothing moves and nothing is sent
	Settling  bool // standing still until the ground is resident
	Steered   bool // the server's last movement is in force, not the controls
	Following bool // moved by a recorded client's reports; see World.Follow

	Keys     Controls // as of the last step
	Autorun  bool
	Posture  motion.Command // or zero
	Charging bool
	Charge   time.Duration
	LongJump bool // charging from a standstill: the keys aim the leap and do not move the body
	Goal     Goal
	Stalled  time.Duration // how long the server's order has got nowhere

	Transit Transit
	Reports Reports
	Server  world.Position // the last sound position that the server gave
}

// Power is the power of the jump being charged, from 0 to 1.
func (p *Player) Power() float32 { return min(1, float32(p.Charge)/float32(chargeTime)) }

// Player returns the player's state. It is the World's own: read it and do not keep it.
func (w *World) Player() *Player { return &w.state.Player }

// Me is the player's object, or nil before the server has created it.
func (w *World) Me() *Object {
	if w.me == nil {
		return nil
	}
	return &w.me.Object
}

// Where is the player's position, and whether it stands on walkable ground. When following
// a recording, both are as last reported. For the camera, use Me().Drawn().
func (w *World) Where() (at world.Position, grounded bool) {
	p := &w.state.Player
	switch {
	case w.me == nil:
		return at, false
	case p.Following && p.Reports.Position.Cell != 0:
		return p.Reports.Position, p.Reports.Contact
	}
	return w.me.Body.Position, w.me.Body.Grounded()
}

// Trace is the player's last sweep that tried to move. It is overwritten by the next; Clone it to keep it.
func (w *World) Trace() *physics.Trace { return &w.trace }

// drives reports whether the object is moved by this client's controls.
func (w *World) drives(a *actor) bool {
	return a.ID == w.state.Player.ID && !w.state.Player.Following
}

func (w *World) stepPlayer(dt time.Duration, c Controls) {
	p, me := &w.state.Player, w.me
	before := p.Keys
	if !finite(c.MouseTurn) {
		c.MouseTurn = 0
	}
	p.Keys = c
	if p.Settling && !p.Frozen {
		w.settle()
	}
	switch {
	case p.Frozen || p.Settling:
		_, w.hooks = me.Motion.Animator.Advance(me.table, seconds(dt), w.hooks[:0])
		w.holdGoal(dt)
	case p.Following:
		w.stepOther(me, dt)
	default:
		w.readControls(c, before)
		w.chargeJump(c.Jump, before.Jump, dt)
		w.drive()
		w.advance(me, dt)
		w.drive() // a goal may have ended
		w.reportPosition()
	}
}

// readControls acts on the keys that have just been pressed.
func (w *World) readControls(c, before Controls) {
	p, me := &w.state.Player, w.me
	if me.Dead() {
		p.Autorun = false
		w.endGoal(Interrupted)
		return
	}
	lengthwise := c.Forward && !before.Forward || c.Backward && !before.Backward
	toggled := c.Autorun && !before.Autorun
	pressed := lengthwise || toggled || c.Stop && !before.Stop || c.Jump && !before.Jump ||
		c.TurnLeft && !before.TurnLeft || c.TurnRight && !before.TurnRight ||
		c.StepLeft && !before.StepLeft || c.StepRight && !before.StepRight
	if pressed || c.MouseTurn != 0 || c.Posture != 0 {
		w.endGoal(Interrupted)
		w.takeControl()
	}
	p.Autorun = p.Autorun != toggled && !lengthwise && !c.Stop && c.Posture == 0
	if pressed && !c.Jump || c.Posture == Stand {
		p.Posture = 0
	}
	if c.Posture > Stand && c.Posture <= Lie && me.Motion.Intent.Style == motion.NonCombat {
		p.Posture = motion.Crouch + motion.Command(c.Posture-Crouch)
	}
	if c.MouseTurn != 0 {
		rot := &me.Body.Position.Rot
		*rot, p.Reports.MouseTurned = world.Facing(c.MouseTurn).Mul(*rot).Unit(), true
	}
}

// wish is what the keys or the goal ask for.
func (w *World) wish() motion.Drive {
	p := &w.state.Player
	c := p.Keys
	d := motion.Drive{Run: !c.Walk}
	switch {
	case p.Goal.Outcome == Pursuing:
		d.Run = true
		if p.Goal.Kind == WalkTo {
			d.Forward = 1
		}
		if p.Goal.Kind == Face {
			d.Turn = axis(p.Goal.Clockwise, !p.Goal.Clockwise)
		}
	case !c.Stop && p.Posture == 0:
		d.Forward = axis(c.Forward || p.Autorun, c.Backward)
		d.Side, d.Turn = axis(c.StepRight, c.StepLeft), axis(c.TurnRight, c.TurnLeft)
	}
	return d
}

// drive turns the wish into an intent, and tells the server if that is news.
func (w *World) drive() {
	p, m := &w.state.Player, &w.me.Motion
	if p.Steered {
		// Keys that are still held take over again once the server's movement is done.
		wish := w.wish()
		wanted := wish != motion.Drive{Run: wish.Run} || p.Goal.Outcome == Pursuing
		if !wanted || m.Order.Kind != NoOrder || m.Animator.Busy() || w.me.Dead() {
			return
		}
		w.takeControl()
	}
	w.startGoal()
	wish := w.wish()
	w.reportMotion(wish)
	if p.LongJump {
		wish.Forward, wish.Side = 0, 0
	}
	m.Intent = wish.Intent(m.Intent.Style, p.Sheet.RunRate())
	if p.Posture != 0 {
		m.Intent.Forward = p.Posture
	}
	w.show(w.me)
}

func (w *World) takeControl() {
	if p := &w.state.Player; p.Steered {
		p.Steered, p.Reports.MotionDue = false, true
		w.halt(w.me)
	}
}

// ownMovement takes a movement that the server sent about the player.
func (w *World) ownMovement(m *msg.Movement, autonomous bool) {
	p := &w.state.Player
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
	p.Goal.Started = false
	if m.Type != msg.Interpreted {
		p.Autorun = false
	}
	w.perform(w.me, m)
	if p.Frozen {
		w.me.Motion.Order, w.me.Motion.Aim = Order{}, 0
	}
}

func (w *World) tickPlayer() {
	p, me := &w.state.Player, w.me
	m := &me.Motion
	from := me.Body.Position
	w.restrain(me)
	switch {
	case p.Goal.Outcome == Pursuing && p.Goal.Kind == WalkTo && p.Goal.Started:
		w.walk()
	case me.unsettled():
		w.sweepPlayer(m.Stride, tick)
	}
	m.Stride, m.Lag = world.Vec3{}, me.Body.Position.OffsetTo(from)
	w.locate(me)
	w.judgeGoal()
	if m.Order.Kind != NoOrder {
		w.obey()
	}
	w.show(me)
}

func (w *World) sweepPlayer(stride world.Vec3, dt time.Duration) {
	w.scene.Record(&w.trace)
	result := w.sweep(w.me, stride, dt)
	w.scene.Record(nil)
	w.notePortals(result.Touched)
}

// obey carries the server's order on by one tick.
func (w *World) obey() {
	p, m := &w.state.Player, &w.me.Motion
	m.Order.Age += tick
	p.Stalled += tick
	if m.Order.Kind != Going || m.Lag.Len() > minSlip*seconds(tick) {
		p.Stalled = 0
	}
	stage := m.Order.Kind
	if p.Stalled > stallAfter || m.Order.Age > giveUpAfter {
		w.halt(w.me)
	} else {
		w.steer(w.me)
	}
	// The server is waiting to hear that the player is within reach. Only a position will
	// do: ACE takes a MoveToState as a change of mind.
	if m.Order.Kind != stage && m.Order.Kind != Going && m.Order.Kind != Turning {
		p.Reports.PositionDue = true
	}
}
