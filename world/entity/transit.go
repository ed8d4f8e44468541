package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/entity/internal/motion"
)

const (
	// lateAnnouncement is how long after an unannounced destination a PlayerTeleport is
	// taken to be that same teleport's. If it was not, its own position still starts a transit.
	lateAnnouncement = 2 * time.Second
	samePlace        = 0.1 // metres; ACE's two copies of a destination can differ a little
)

// Transit is what is needed to match a teleport's messages, which come in either order.
// Servers number them differently: the retail server announces with the old sequence and
// ACE with the new. So only a position with a newer sequence is ever a destination.
type Transit struct {
	Announced   bool           // a PlayerTeleport is waiting for its position
	Unannounced bool           // the last destination has had no PlayerTeleport
	Since       time.Duration  // when it came
	Destination world.Position // its frame is zero if it was not finite
}

// adopt learns which object is the player.
func (w *World) adopt(id world.ObjectID) {
	if w.state.Player.ID != 0 {
		return
	}
	w.state.Player.ID, w.state.Player.Frozen = id, true
	if a := w.actor(id); a != nil {
		w.login(a, a.Body.Position)
	}
}

func (w *World) login(a *actor, at world.Position) {
	w.me = a
	a.Motion.Clock = 0
	w.equip(a)
	w.locate(a)
	w.destination(at, Login)
}

// recreatePlayer takes a repeated create of the player. The client knows better where it is.
func (w *World) recreatePlayer(d *msg.Object) {
	me := w.me
	me.Parent = msg.Attachment{}
	teleported := d.Sequences.Instance != me.Seq.Instance || d.Sequences.Teleport.After(me.Seq.Teleport)
	if teleported {
		me.Seq = d.Sequences
		w.teleported(d.Position)
	}
	me.Seq.State, me.Seq.Visual = d.Sequences.State, d.Sequences.Visual
	w.bind(me)
	w.locate(me)
}

func (w *World) teleportAnnounced(seq msg.Seq) {
	t := &w.state.Player.Transit
	if w.me == nil {
		return // the create that is still to come says where the player is
	}
	have := w.me.Seq.Teleport
	overtaken := t.Unannounced && w.state.Now-t.Since <= lateAnnouncement && !seq.After(have)
	t.Unannounced = false
	switch {
	case overtaken:
	case have.After(seq):
		w.state.Counts.Stale++
	default:
		t.Announced = true
		w.Freeze()
		w.emit(Event{Kind: TeleportBegun, Seq: seq})
	}
}

// ownPosition sorts out a position that the server sent about the player.
func (w *World) ownPosition(m *msg.UpdatePosition) {
	p, seq := &w.state.Player, &w.me.Seq
	forced := m.ForcePositionSeq.After(seq.ForcePosition)
	if m.TeleportSeq.After(seq.Teleport) {
		seq.Teleport, seq.Position, seq.ForcePosition = m.TeleportSeq, m.PositionSeq, m.ForcePositionSeq
		w.teleported(m.Position)
		return
	}
	if m.TeleportSeq != seq.Teleport || !forced && !m.PositionSeq.After(seq.Position) {
		w.state.Counts.Stale++
		w.emit(Event{Kind: StalePosition, To: m.Position, Seq: m.TeleportSeq})
		return
	}
	seq.Position = m.PositionSeq
	if forced {
		seq.ForcePosition = m.ForcePositionSeq
	}
	switch {
	case p.Frozen && !p.Transit.Announced && !p.Following:
		// Nothing has been reported since the destination, so this is no echo.
		if !samePosition(m.Position, p.Transit.Destination) {
			w.destination(m.Position, Redirected)
		}
	case !w.believable(w.me, m.Position):
	case forced && !p.Frozen:
		w.correct(m.Position)
	default:
		w.hearEcho(m.Position)
		p.Server = m.Position
		w.emit(Event{Kind: Echoed, To: m.Position})
		if p.Following && p.Reports.Sent == 0 { // a capture of the server's side alone
			w.followTo(m.Position, m.Flags&msg.Grounded != 0)
		}
	}
}

func samePosition(a, b world.Position) bool {
	return a.Cell == b.Cell && finiteOrZero(a).Origin.Sub(b.Origin).Len() < samePlace
}

func finiteOrZero(p world.Position) world.Position {
	if !p.Origin.Finite() || !p.Rot.Finite() {
		p.Frame = world.Frame{}
	}
	return p
}

func (w *World) teleported(to world.Position) {
	if w.state.Player.Transit.Announced {
		w.destination(to, Announced)
	} else {
		w.destination(to, Unannounced)
	}
}

func (w *World) destination(to world.Position, cause Cause) {
	p := &w.state.Player
	w.Freeze()
	p.Transit = Transit{
		Unannounced: cause == Unannounced || cause == Redirected && p.Transit.Unannounced,
		Since:       w.state.Now, Destination: finiteOrZero(to),
	}
	if !p.Following {
		p.Reports.Position = world.Position{}
	}
	e := Event{Kind: Destination, From: w.me.Body.Position, To: to, Seq: w.me.Seq.Teleport, Cause: cause}
	if err := to.Check(); err != nil {
		e.Problem = err.Error()
	} else {
		p.Server = to
	}
	w.emit(e)
}

// correct puts the player where the server insists. The heading stays the player's own.
func (w *World) correct(to world.Position) {
	p, me := &w.state.Player, w.me
	w.emit(Event{Kind: Corrected, From: me.Body.Position, To: to, Seq: me.Seq.ForcePosition})
	p.Server, to.Rot = to, me.Body.Position.Rot
	// Those in flight were made before the correction, and say nothing of how it is taken.
	p.Reports.Pending, p.Reports.PositionDue, p.Goal.Started = nil, true, false
	w.put(me, to)
	w.locate(me)
	if p.Settling = !p.Following; p.Following {
		p.Reports.Position = to
	}
}

// Freeze stops the player: nothing moves and nothing is sent until Resume. The World does
// this itself whenever it reports a TeleportBegun or a Destination.
func (w *World) Freeze() {
	p := &w.state.Player
	p.Frozen, p.Settling = true, false
	// No position from before a teleport may be sent after it: ACE would undo the teleport.
	w.out.Send, p.Reports.Pending = nil, nil
	if w.me != nil {
		w.stop()
	}
}

// stop clears the player's speed, goals and orders.
func (w *World) stop() {
	p, me := &w.state.Player, w.me
	w.endGoal(Interrupted)
	p.Autorun, p.Steered, p.Posture = false, false, 0
	p.Charging, p.Charge, p.LongJump = false, 0, false
	p.Reports.Portal, p.Reports.PortalDue, p.Reports.MouseTurned = 0, false, false
	me.Body.Velocity, me.Motion.Stride, me.Motion.Lag = world.Vec3{}, world.Vec3{}, world.Vec3{}
	w.halt(me)
	w.show(me)
}

// Body is a copy of the player's body, for physics to place and for Arrive to take back.
func (w *World) Body() physics.Body {
	if w.me == nil {
		return physics.NewBody(0, physics.StandIn())
	}
	return w.me.Body
}

// Arrive makes a body that physics has placed the player's, with no speed and no goal.
// A frozen player stays so until Resume.
func (w *World) Arrive(placed physics.Body) {
	if w.me == nil {
		return
	}
	w.put(w.me, placed.Position)
	w.stand(placed)
	w.stop()
	w.me.Motion.Animator.SkipLinks()
}

// Await puts the player at a position whose ground has not come. After Resume it stays
// still and silent until the ground is resident, and is then set down as at an arrival,
// with a Settled event.
func (w *World) Await(at world.Position) {
	if w.me == nil || !w.believable(w.me, at) {
		return
	}
	w.put(w.me, at)
	w.locate(w.me)
	w.stop()
	w.state.Player.Settling = true
}

// Resume gives the controls back. The next step reports the position, so send
// LoginComplete first: ACE ignores positions until it has that.
func (w *World) Resume() {
	p := &w.state.Player
	if w.me == nil || !w.me.inWorld() || !p.Frozen {
		return
	}
	r := &p.Reports
	p.Frozen, r.PositionDue, r.WakesBy = false, true, w.state.Now+dormantFor
	if r.Sent == 0 {
		r.Motion = SentMotion{Drive: motion.Drive{Run: true}, Style: w.me.Motion.Intent.Style}
	}
	if p.Following {
		w.catchUp()
	} else if w.me.Motion.Footing != FootingFound {
		p.Settling = true
	}
}

func (w *World) stand(placed physics.Body) {
	me := w.me
	me.Body, me.Motion.Footing, me.Misplaced, w.state.Player.Settling = placed, FootingFound, false, false
	w.equip(me)
	w.locate(me)
}

// settle sets the player down once its landblock is resident.
func (w *World) settle() {
	me := w.me
	claimed := me.Body.Position
	if !w.detailed(claimed.Cell.Landblock()) {
		return
	}
	body := me.Body
	_, err := w.scene.Arrive(&body, claimed)
	e := Event{Kind: Settled, From: claimed, To: claimed}
	if err != nil {
		e.Problem = err.Error()
		body = me.Body
		_, err = w.scene.Rescue(&body, claimed)
	}
	if err != nil {
		w.Freeze()
	} else {
		w.stand(body)
		e.To = body.Position
	}
	w.emit(e)
}
