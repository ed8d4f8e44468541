package game

import (
	"portalscope/net/msg"
	"portalscope/world"
)

// maxStride is ACE's limit, in metres, on a move that also skips a landblock.
const maxStride = 50

// move takes a reported position and echoes it, or refuses it without a word, as ACE does.
func (g *Game) move(s *Session, report msg.Report, onGround bool) {
	p, to := s.Player, report.Position
	if p.Teleporting || g.awaits(s, respawn) {
		g.state.Stats.Ignored++
		return
	}
	fault := g.ground.judge(to)
	if reason := g.objection(p, to, fault); reason != Sound {
		// A client that has yet to hear of a teleport is not at fault for where it was.
		if p.Sequences.Teleport.After(report.TeleportSeq) && fault == Sound {
			g.state.Stats.Ignored++
			return
		}
		stats := &g.state.Stats
		stats.Refusals++
		stats.Reasons[reason]++
		stats.Last = Refusal{reason, to}
		return
	}
	from, justArrived := p.Position, p.Arriving
	if justArrived {
		p.RecallFrom = to // where the client settled an arrival is no move away from a recall
	}
	p.Position, p.Airborne, p.Arriving, p.Adrift = to, !onGround, false, fault != Sound
	g.sendPosition(&p.Body)
	// The client settles an arrival on the ground, and that is no walk through what lies between.
	h := g.hero(s)
	if h.closeIfFar(); !h.resumeErrand() && !justArrived {
		g.touchPortals(s, from)
	}
}

// objection says why a player may not move to a position, given the world's view of it.
func (g *Game) objection(p *Player, to world.Position, fault Reason) Reason {
	from := p.Position
	here, there := from.Cell.Landblock(), to.Cell.Landblock()
	stride := from.OffsetTo(to)
	if p.Arriving {
		stride = stride.Flat() // the client may have had to lift the body out of a mountain
	}
	switch {
	case fault == NotAPlace:
		return fault
	case stride.Len() > maxStride && here.Distance(there) > 1:
		return TooFar
	case here != there && from.Cell.Indoors() && to.Cell.Indoors() && g.ground.dungeon(here):
		return OtherDungeon
	case fault == Sound, to.Cell == from.Cell && to.Origin == from.Origin:
		return Sound
	case fault != NoSuchCell && (p.Adrift || p.Arriving && g.ground.judge(from) != Sound):
		// The server put the body where none should be, so it may do what it must to get out.
		return Sound
	}
	return fault
}

func (g *Game) changeMotion(s *Session, m *msg.MoveToState) {
	g.stopApproaching(s)
	if !g.awaits(s, respawn) {
		g.sendMotion(&s.Player.Body, interpret(s.Player, m, g.hero(s).runRate()), true)
	}
	g.move(s, m.Report, m.Contact)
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

func (g *Game) jump(s *Session, m *msg.Jump) {
	p := s.Player
	if p.Teleporting || !m.Velocity.Finite() {
		g.state.Stats.Ignored++
		return
	}
	g.stopApproaching(s)
	g.sendMotion(&p.Body, msg.Movement{}, true) // as on ACE, whatever keys are held
	p.Sequences.Vector++
	g.broadcast(&p.Body, &msg.VectorUpdate{
		GUID: p.ID, Velocity: p.Position.Rot.Unit().Rotate(m.Velocity),
		InstanceSeq: p.Sequences.Instance, VectorSeq: p.Sequences.Vector,
	})
}
