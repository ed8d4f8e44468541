package entity

import (
	"cmp"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

// Follow takes a message that a recorded client sent, and moves the player as it says.
// From the first call on, the controls are ignored and nothing is sent. Any message may
// be offered, and nil only starts the following.
func (w *World) Follow(m msg.Message) {
	p := &w.state.Player
	if !p.Following {
		p.Following = true
		if w.me != nil {
			w.equip(w.me)
		}
	}
	if w.me == nil {
		return
	}
	switch m := m.(type) {
	case *msg.MoveToState:
		if w.followReport(m.Report, m.Contact) {
			w.awaitEcho(m.Position)
			w.followKeys(m)
		}
	case *msg.AutonomousPosition:
		if w.followReport(m.Report, m.Contact) {
			w.awaitEcho(m.Position)
		}
	case *msg.Jump:
		// A jump says where it began, from the ground; the retail client reports no landing on the spot.
		if m.Short && !p.Frozen || !m.Short && w.followReport(m.Report, true) {
			w.launch(w.me, w.me.Body.Position.Rot.Rotate(m.Velocity), world.Vec3{})
		}
	}
}

// followReport moves the body to a reported position, unless that is from before a teleport.
func (w *World) followReport(r msg.Report, contact bool) bool {
	p, me := &w.state.Player, w.me
	early := p.Frozen && (p.Transit.Announced || r.TeleportSeq != me.Seq.Teleport)
	if early || !w.believable(me, r.Position) {
		return false
	}
	w.followTo(r.Position, contact)
	return true
}

// FollowArrival puts a followed player at the server's destination, as the recorded client
// did, whatever the DAT files at hand have there.
func (w *World) FollowArrival(at world.Position) {
	if w.me == nil || !w.believable(w.me, at) {
		return
	}
	w.put(w.me, at)
	w.locate(w.me)
	w.stop()
	w.followTo(at, true)
}

func (w *World) followTo(at world.Position, contact bool) {
	p := &w.state.Player
	p.Reports.Position, p.Reports.Contact = at, contact
	if !p.Frozen {
		w.catchUp()
	}
}

// catchUp brings the body to the last reported position.
func (w *World) catchUp() {
	r, me := &w.state.Player.Reports, w.me
	if r.Position.Cell == 0 {
		return
	}
	velocity := me.Body.Velocity
	w.glide(me, r.Position)
	if !r.Contact {
		w.launch(me, velocity, world.Vec3{})
	}
	w.locate(me)
}

func (w *World) followKeys(m *msg.MoveToState) {
	me := w.me
	d := motion.Drive{
		Forward: axis(m.Forward == msg.WalkForward || m.Forward == msg.RunForward, m.Forward == msg.WalkBackwards),
		Side:    axis(m.Sidestep == msg.SideStepRight, m.Sidestep == msg.SideStepLeft),
		Turn:    axis(m.Turn == msg.TurnRight, m.Turn == msg.TurnLeft) * motion.Limit(m.TurnSpeed),
		Run:     m.HoldKey == msg.HoldRun,
	}
	if m.StandingLongJump {
		d.Forward, d.Side = 0, 0
	}
	w.halt(me)
	me.Motion.Intent = d.Intent(cmp.Or(motion.Command(m.Style), motion.NonCombat), w.state.Player.Sheet.RunRate())
	if c := motion.Command(m.Forward); c > motion.Run {
		me.Motion.Intent.Forward, me.Motion.Intent.Speed = c, 1
	}
	w.show(me)
}
