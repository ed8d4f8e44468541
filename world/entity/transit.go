package entity

import (
	"time"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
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

// transit takes the player through logins, teleports and corrections.
type transit struct {
	*objects
	player   *Player
	bodies   *bodies
	loader   *loader
	controls *controls
	goals    *goals
	reporter *reporter
	seat     *seat
}

// adopt learns which object is the player.
func (tr *transit) adopt(id world.ObjectID) {
	if tr.player.ID != 0 {
		return
	}
	tr.player.ID, tr.player.Frozen = id, true
	tr.seat.assign()
	if a := tr.actor(id); a != nil {
		tr.login(a, a.Body.Position)
	}
}

func (tr *transit) login(a *actor, at world.Position) {
	tr.me = a
	a.Motion.Clock = 0
	tr.bodies.equip(a)
	tr.bodies.locate(a)
	tr.destination(at, Login)
}

// recreatePlayer takes a repeated create of the player. The client knows better where it is.
func (tr *transit) recreatePlayer(d *msg.Object) {
	me := tr.me
	me.Parent = msg.Attachment{}
	teleported := d.Sequences.Instance != me.Seq.Instance || d.Sequences.Teleport.After(me.Seq.Teleport)
	if teleported {
		me.Seq = d.Sequences
		tr.teleported(d.Position)
	}
	me.Seq.State, me.Seq.Visual = d.Sequences.State, d.Sequences.Visual
	tr.loader.bind(me)
	tr.bodies.locate(me)
}

func (tr *transit) teleportAnnounced(seq msg.Seq) {
	t := &tr.player.Transit
	if tr.me == nil {
		return // the create that is still to come says where the player is
	}
	have := tr.me.Seq.Teleport
	overtaken := t.Unannounced && tr.now-t.Since <= lateAnnouncement && !seq.After(have)
	t.Unannounced = false
	if overtaken {
		return
	}
	if have.After(seq) {
		tr.counts.Stale++
		return
	}
	t.Announced = true
	tr.Freeze()
	tr.emit(Event{Kind: TeleportBegun, Seq: seq})
}

// ownPosition sorts out a position that the server sent about the player.
func (tr *transit) ownPosition(m *msg.UpdatePosition) {
	p, seq := tr.player, &tr.me.Seq
	forced := m.ForcePositionSeq.After(seq.ForcePosition)
	if m.TeleportSeq.After(seq.Teleport) {
		seq.Teleport, seq.Position, seq.ForcePosition = m.TeleportSeq, m.PositionSeq, m.ForcePositionSeq
		tr.teleported(m.Position)
		return
	}
	if m.TeleportSeq != seq.Teleport || !forced && !m.PositionSeq.After(seq.Position) {
		tr.counts.Stale++
		tr.emit(Event{Kind: StalePosition, To: m.Position, Seq: m.TeleportSeq})
		return
	}
	seq.Position = m.PositionSeq
	if forced {
		seq.ForcePosition = m.ForcePositionSeq
	}
	if p.Frozen && !p.Transit.Announced && tr.seat.driver.silentInTransit() {
		if !samePosition(m.Position, p.Transit.Destination) {
			tr.destination(m.Position, Redirected)
		}
		return
	}
	if !tr.believable(tr.me, m.Position) {
		return
	}
	if forced && !p.Frozen {
		tr.correct(m.Position)
		return
	}
	tr.reporter.hearEcho(m.Position)
	p.Server = m.Position
	tr.emit(Event{Kind: Echoed, To: m.Position})
	tr.seat.driver.echoed(m)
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

func (tr *transit) teleported(to world.Position) {
	if tr.player.Transit.Announced {
		tr.destination(to, Announced)
	} else {
		tr.destination(to, Unannounced)
	}
}

func (tr *transit) destination(to world.Position, cause Cause) {
	p := tr.player
	tr.Freeze()
	p.Transit = Transit{
		Unannounced: cause == Unannounced || cause == Redirected && p.Transit.Unannounced,
		Since:       tr.now, Destination: finiteOrZero(to),
	}
	tr.seat.driver.departed()
	e := Event{Kind: Destination, From: tr.me.Body.Position, To: to, Seq: tr.me.Seq.Teleport, Cause: cause}
	if err := to.Check(); err != nil {
		e.Problem = err.Error()
	} else {
		p.Server = to
	}
	tr.emit(e)
}

// correct puts the player where the server insists. The heading stays the player's own.
func (tr *transit) correct(to world.Position) {
	p, me := tr.player, tr.me
	tr.emit(Event{Kind: Corrected, From: me.Body.Position, To: to, Seq: me.Seq.ForcePosition})
	p.Server, to.Rot = to, me.Body.Position.Rot
	// Those in flight were made before the correction, and say nothing of how it is taken.
	tr.reporter.forgetPending()
	tr.reporter.positionDue()
	tr.goals.restartGoal()
	tr.bodies.put(me, to)
	tr.bodies.locate(me)
	p.Settling = tr.seat.driver.corrected(to)
}

// Freeze stops the player: nothing moves and nothing is sent until Resume. The World does
// this itself whenever it reports a TeleportBegun or a Destination.
func (tr *transit) Freeze() {
	p := tr.player
	p.Frozen, p.Settling = true, false
	// No position from before a teleport may be sent after it: ACE would undo the teleport.
	tr.out.Send = nil
	tr.reporter.forgetPending()
	if tr.me != nil {
		tr.controls.stop()
	}
}

// Body is a copy of the player's body, for physics to place and for Arrive to take back.
func (tr *transit) Body() physics.Body {
	if tr.me == nil {
		return physics.NewBody(0, physics.StandIn())
	}
	return tr.me.Body
}

// Arrive makes a body that physics has placed the player's, with no speed and no goal.
// A frozen player stays so until Resume.
func (tr *transit) Arrive(placed physics.Body) {
	if tr.me == nil {
		return
	}
	tr.bodies.put(tr.me, placed.Position)
	tr.stand(placed)
	tr.controls.stop()
	tr.me.Motion.Animator.SkipLinks()
}

// Await puts the player at a position whose ground has not come. After Resume it stays
// still and silent until the ground is resident, and is then set down as at an arrival,
// with a Settled event.
func (tr *transit) Await(at world.Position) {
	if tr.me == nil || !tr.believable(tr.me, at) {
		return
	}
	tr.bodies.put(tr.me, at)
	tr.bodies.locate(tr.me)
	tr.controls.stop()
	tr.player.Settling = true
}

// FollowArrival puts a followed player at the server's destination, as the recorded client
// did, whatever the DAT files at hand have there.
func (tr *transit) FollowArrival(at world.Position) {
	if tr.me == nil || !tr.believable(tr.me, at) {
		return
	}
	tr.bodies.put(tr.me, at)
	tr.bodies.locate(tr.me)
	tr.controls.stop()
	tr.seat.follower.followTo(at, true)
}

// Resume gives the controls back. The next step reports the position, so send
// LoginComplete first: ACE ignores positions until it has that.
func (tr *transit) Resume() {
	p := tr.player
	if tr.me == nil || !tr.me.inWorld() || !p.Frozen {
		return
	}
	p.Frozen = false
	tr.reporter.arrived()
	settle := tr.seat.driver.resumed()
	p.Settling = p.Settling || settle
}

func (tr *transit) stand(placed physics.Body) {
	me := tr.me
	me.Body, me.Motion.Footing, me.Misplaced, tr.player.Settling = placed, FootingFound, false, false
	tr.bodies.equip(me)
	tr.bodies.locate(me)
}

// makeRoom has the player placed again if an object that came after it is in the way. ACE
// sends a destination's objects a second after the teleport, and their shapes come later still.
func (tr *transit) makeRoom() {
	const moved = 0.02 // metres
	tr.bodies.crowded = false
	if tr.player.Following {
		return
	}
	// Placing it on trial asks physics whether the two collide at all. Players do not.
	body := tr.me.Body
	err := tr.bodies.scene.Place(&body, body.Position)
	shift := tr.me.Body.Position.OffsetTo(body.Position)
	if err != nil || shift.Flat().Len() > moved || shift.Z > moved {
		tr.player.Settling = true
		tr.reporter.positionDue()
	}
}

// settle sets the player down once its landblock is resident.
func (tr *transit) settle() {
	me := tr.me
	claimed := me.Body.Position
	if !tr.bodies.detailed(claimed.Cell.Landblock()) {
		return
	}
	body := me.Body
	_, err := tr.bodies.scene.Arrive(&body, claimed)
	e := Event{Kind: Settled, From: claimed, To: claimed}
	if err != nil {
		e.Problem = err.Error()
		body = me.Body
		_, err = tr.bodies.scene.Rescue(&body, claimed)
	}
	if err != nil {
		tr.Freeze()
	} else {
		tr.stand(body)
		e.To = body.Position
	}
	tr.emit(e)
}
