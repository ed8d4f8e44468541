package entity

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

// follower is the driver that moves the player as a recorded client reported. It sends nothing.
type follower struct {
	*objects
	player   *Player
	bodies   *bodies
	mover    *mover
	reporter *reporter
}

func (f *follower) step(dt time.Duration, _ Controls) { f.mover.stepOther(f.me, dt) }
func (f *follower) setGoal(Goal) error                { return ErrCannotMove }
func (f *follower) gesture(msg.Command) error         { return errNoGesture }
func (f *follower) silentInTransit() bool             { return false }

// departed begins the wait for LoginComplete. An admin's move has no tunnel, and none is owed for it.
func (f *follower) departed() {
	if !f.player.Transit.Unannounced {
		f.reporter.setInTunnel(true)
	}
}

func (f *follower) where() (world.Position, bool) {
	if r := &f.player.Reports; r.Position.Cell != 0 {
		return r.Position, r.Contact
	}
	return f.me.Body.Position, f.me.Body.Grounded()
}

func (f *follower) echoed(m *msg.UpdatePosition) {
	if f.player.Reports.Sent == 0 { // a capture of the server's side alone
		f.followTo(m.Position, m.Flags&msg.Grounded != 0)
	}
}

func (f *follower) corrected(to world.Position) (settle bool) {
	f.reporter.setPosition(to)
	return false
}

func (f *follower) resumed() (settle bool) {
	f.catchUp()
	return false
}

// hear takes a message that the recorded client sent.
func (f *follower) hear(m msg.Message) {
	switch m := m.(type) {
	case *msg.LoginComplete:
		f.reporter.setInTunnel(false)
	case *msg.MoveToState:
		if f.followReport(m.Report, m.Contact) {
			f.awaitEcho(m.Position)
			f.followKeys(m)
		}
	case *msg.AutonomousPosition:
		if f.followReport(m.Report, m.Contact) {
			f.awaitEcho(m.Position)
		}
	case *msg.Jump:
		// A jump says where it began, from the ground; the retail client reports no landing on the spot.
		if m.Short && !f.player.Frozen || !m.Short && f.followReport(m.Report, true) {
			f.bodies.launch(f.me, f.me.Body.Position.Rot.Rotate(m.Velocity), world.Vec3{})
		}
	}
}

// awaitEcho expects none of a report from the tunnel: the retail client sends those, and ACE ignores them.
func (f *follower) awaitEcho(at world.Position) {
	if !f.player.Reports.InTunnel {
		f.reporter.awaitEcho(at, f.reporter.dormant())
	}
}

// followReport moves the body to a reported position, unless that is from before a teleport.
func (f *follower) followReport(r msg.Report, contact bool) bool {
	p, me := f.player, f.me
	early := p.Frozen && (p.Transit.Announced || r.TeleportSeq != me.Seq.Teleport)
	if early || !f.believable(me, r.Position) {
		return false
	}
	f.followTo(r.Position, contact)
	return true
}

func (f *follower) followTo(at world.Position, contact bool) {
	f.reporter.setPosition(at)
	f.reporter.setContact(contact)
	if !f.player.Frozen {
		f.catchUp()
	}
}

// catchUp brings the body to the last reported position.
func (f *follower) catchUp() {
	r, me := &f.player.Reports, f.me
	if r.Position.Cell == 0 {
		return
	}
	velocity := me.Body.Velocity
	f.mover.glide(me, r.Position)
	if !r.Contact {
		f.bodies.launch(me, velocity, world.Vec3{})
	}
	f.bodies.locate(me)
}

func (f *follower) followKeys(m *msg.MoveToState) {
	me := f.me
	d := motion.Drive{
		Forward: axis(m.Forward == msg.WalkForward || m.Forward == msg.RunForward, m.Forward == msg.WalkBackwards),
		Side:    axis(m.Sidestep == msg.SideStepRight, m.Sidestep == msg.SideStepLeft),
		Turn:    axis(m.Turn == msg.TurnRight, m.Turn == msg.TurnLeft) * motion.Limit(m.TurnSpeed),
		Run:     m.HoldKey == msg.HoldRun,
	}
	if m.StandingLongJump {
		d.Forward, d.Side = 0, 0
	}
	me.halt()
	me.Motion.Intent = d.Intent(cmp.Or(motion.Command(m.Style), motion.NonCombat), f.player.Sheet.RunRate())
	if c := motion.Command(m.Forward); c > motion.Run {
		me.Motion.Intent.Forward, me.Motion.Intent.Speed = c, 1
	}
	me.show()
}
