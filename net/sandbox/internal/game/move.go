package game

import (
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
)

// movement takes what clients report of their own.
type movement struct {
	*base
	errands   *errands
	portals   *portals
	overtaken bool // the message in hand came together with a later report
}

func (f *movement) register(t *table) {
	on(t.inWorld, f.stand)
	on(t.inWorld, f.changeMotion)
	on(t.inWorld, f.jump)
}

func (f *movement) stand(p player, m *msg.AutonomousPosition) {
	if m.Contact && m.Position.Check() == nil {
		p.Footing.Stood(m.Position)
	}
	f.move(p, m.Report, m.Contact)
}

// move takes a reported position and echoes it, or refuses it without a word, as ACE does.
func (f *movement) move(p player, report msg.Report, onGround bool) {
	if p.Teleporting || p.dead() || f.overtaken {
		f.ignore()
		return
	}
	from, to := p.Position, report.Position
	fault := f.ground.judge(to)
	if reason := f.check(p, to, fault); reason != Valid {
		// A client that has yet to hear of a teleport is not at fault for where it was.
		if p.Sequences.Teleport.After(report.TeleportSeq) && fault == Valid {
			f.ignore()
			return
		}
		f.stats.Refusals++
		f.stats.Reasons[reason]++
		f.stats.Last = Refusal{reason, to}
		return
	}
	if !onGround && p.Footing.TooHigh(to, f.Now) {
		f.pullBack(p)
		return
	}
	p.Position, p.Airborne, p.Adrift = to, !onGround, fault != Valid
	f.clients.sendPosition(&p.Body)
	if to.Cell != from.Cell {
		f.table.changedCell.run(p)
	}
	f.table.moved.run(p)
	justArrived := p.Arriving
	p.Arriving = false
	resumed := f.errands.resumeIfThere(p)
	// The client settles an arrival on the ground, and that is no walk through what lies between.
	if !resumed && !justArrived {
		f.portals.touch(p, from)
	}
}

func (f *movement) pullBack(p player) {
	p.Position, p.Airborne = p.Footing.Ground, false
	p.Sequences.ForcePosition++
	f.clients.sendPosition(&p.Body)
	f.table.changedCell.run(p)
}

// check says why a player may not move to a position, given the world's view of it.
func (f *movement) check(p player, to world.Position, fault Reason) Reason {
	from := p.Position
	step := reasonFor[rulebook.Move(from, to, f.ground.dungeon)]
	switch {
	case fault == NotAPlace:
		return fault
	case step != Valid:
		return step
	case fault == Valid, to.Cell == from.Cell && to.Origin == from.Origin:
		return Valid
	case fault != NoSuchCell && (p.Adrift || p.Arriving && f.ground.judge(from) != Valid):
		// The server put the body where none should be, so it may do what it must to get out.
		return Valid
	case (fault == Underground || fault == InWall) && f.ground.bridges(from, to):
		return Valid
	}
	return fault
}

func (f *movement) changeMotion(p player, m *msg.MoveToState) {
	f.errands.stop(p)
	if !p.dead() {
		f.clients.sendMotion(&p.Body, interpret(p.Player, m, f.rules.runRate(p.char)), true)
	}
	f.move(p, m.Report, m.Contact)
}

// interpret turns the keys that a client holds into the animation that others are shown.
func interpret(p *Player, m *msg.MoveToState, runRate float32) msg.Movement {
	const backwards, sidestep, fastestSidestep, runningTurn = -0.65, 3.12 / 1.25 / 2, 3, 1.5
	var out msg.Movement
	if m.Style != msg.NonCombat { // ACE leaves the usual stance at zero
		out.Stance, out.Style = m.Style.Index(), m.Style.Index()
	}
	running := m.HoldKey == msg.HoldRun
	speed, turnSpeed := float32(1), float32(1)
	if running {
		speed, turnSpeed = runRate, runningTurn
	}
	switch {
	case m.StandingLongJump:
		out.Options = msg.StandingLongJump
	case m.Forward == msg.WalkForward && running:
		out.Forward, out.ForwardSpeed = msg.RunForward.Index(), speed
	case m.Forward == msg.WalkBackwards:
		out.Forward, out.ForwardSpeed = msg.WalkForward.Index(), speed*backwards
	default:
		out.Forward = m.Forward.Index()
	}
	if m.Sidestep != 0 && !m.StandingLongJump {
		out.Sidestep, out.SidestepSpeed = msg.SideStepRight.Index(), min(speed*sidestep, fastestSidestep)
		if m.Sidestep == msg.SideStepLeft {
			out.SidestepSpeed = -out.SidestepSpeed
		}
	}
	if m.Turn != 0 {
		if m.TurnSpeed != 1 && m.TurnSpeed != 0 && m.TurnSpeed <= runningTurn {
			turnSpeed = m.TurnSpeed
		}
		if m.Turn == msg.TurnLeft {
			turnSpeed = -turnSpeed
		}
		out.Turn, out.TurnSpeed = msg.TurnRight.Index(), turnSpeed
	}
	for _, action := range m.Actions {
		p.Actions++
		action.Seq = p.Actions
		out.Actions = append(out.Actions, action)
	}
	return out
}

func (f *movement) jump(p player, m *msg.Jump) {
	if p.Teleporting || !m.Velocity.Finite() {
		f.ignore()
		return
	}
	p.Footing.Jumped(f.Now)
	f.errands.stop(p)
	f.clients.sendMotion(&p.Body, msg.Movement{}, true) // as on ACE, whatever keys are held
	p.Sequences.Vector++
	f.clients.broadcast(&p.Body, &msg.VectorUpdate{
		GUID: p.ID, Velocity: p.Position.Rot.Unit().Rotate(m.Velocity),
		InstanceSeq: p.Sequences.Instance, VectorSeq: p.Sequences.Vector,
	})
}
