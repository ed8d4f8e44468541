package game

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
)

func (s *Session) send(m msg.Message) {
	if event, ok := m.(msg.GameEvent); ok {
		s.Player.Events++
		*event.EventHeader() = msg.Event{Player: s.Player.ID, Order: s.Player.Events}
	}
	s.Outbox = append(s.Outbox, msg.Encode(m))
}

// together sends what ACE would make within one tick. That leaves ACE sorted by queue,
// so an item may be put in its pack before it is created.
func (g *Game) together(act func()) {
	waiting := make([]int, len(g.state.Sessions))
	for i, s := range g.state.Sessions {
		waiting[i] = len(s.Outbox)
	}
	act()
	for i, s := range g.state.Sessions {
		slices.SortStableFunc(s.Outbox[waiting[i]:], func(a, b []byte) int { return cmp.Compare(msg.QueueOf(msg.S2C, a), msg.QueueOf(msg.S2C, b)) })
	}
}

// broadcast sends news of a body to every client that has it.
func (g *Game) broadcast(b *Body, m msg.Message) {
	data := msg.Encode(m)
	for _, s := range g.state.Sessions {
		if g.knows(s, b) {
			s.Outbox = append(s.Outbox, data)
		}
	}
}

func (g *Game) sendPosition(b *Body) {
	seq := &b.Sequences
	seq.Position++
	m := &msg.UpdatePosition{
		GUID: b.ID, Position: b.sentPosition(),
		InstanceSeq: seq.Instance, PositionSeq: seq.Position, TeleportSeq: seq.Teleport, ForcePositionSeq: seq.ForcePosition,
	}
	if !b.Airborne {
		m.Flags = msg.Grounded
	}
	g.broadcast(b, m)
}

func (g *Game) setState(b *Body, state msg.PhysicsState) {
	b.State = state
	b.Sequences.State++
	g.broadcast(b, &msg.SetState{GUID: b.ID, State: state, InstanceSeq: b.Sequences.Instance, StateSeq: b.Sequences.State})
}

// order makes a body do something. For a player, that overrules the client.
func (g *Game) order(b *Body, movement msg.Movement) {
	b.Sequences.ServerControl++
	g.sendMotion(b, b.inStance(movement), false)
}

// inStance puts a movement in the stance that the body has.
func (b *Body) inStance(m msg.Movement) msg.Movement {
	if b.Stance != 0 {
		m.Stance, m.Style = b.Stance.Index(), b.Stance.Index()
	}
	return m
}

func (g *Game) sendMotion(b *Body, movement msg.Movement, autonomous bool) {
	seq := &b.Sequences
	seq.Movement++
	g.broadcast(b, &msg.UpdateMotion{
		GUID: b.ID, InstanceSeq: seq.Instance, MovementSeq: seq.Movement, ServerControlSeq: seq.ServerControl,
		Autonomous: autonomous, Movement: movement,
	})
	b.Movement = movement
	b.Movement.Actions = nil
}

// standing is a movement that stays in place, in the pose of a command.
func standing(pose msg.Command) msg.Movement {
	const styleAndForward = 0x3 // ACE sends both even at their usual values
	stance := msg.NonCombat.Index()
	return msg.Movement{Stance: stance, Motion: msg.Motion{Flags: styleAndForward, Style: stance, Forward: pose.Index()}}
}

// perform plays an animation once.
func (g *Game) perform(b *Body, action msg.Command) {
	b.Actions++
	movement := standing(msg.Ready)
	movement.Actions = []msg.MotionAction{{Command: action.Index(), Seq: b.Actions, Speed: 1}}
	g.order(b, movement)
}
