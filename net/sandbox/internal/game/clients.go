package game

import (
	"cmp"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Connections is who is connected.
type Connections struct {
	LastSession SessionID
	Sessions    []*Session
}

// clients knows which bodies each client has, and sends it their news.
type clients struct {
	*Clock
	*Connections
	ground *ground
}

func (cs *clients) add(account string) *Session {
	cs.LastSession++
	s := &Session{ID: cs.LastSession, Account: account}
	cs.Sessions = append(cs.Sessions, s)
	return s
}

func (cs *clients) remove(s *Session) {
	cs.Sessions = slices.DeleteFunc(cs.Sessions, func(other *Session) bool { return other == s })
}

func (cs *clients) session(id SessionID) *Session {
	return slice.First(cs.Sessions, func(s *Session) bool { return s.ID == id })
}

// playing finds the session that has a character in the world.
func (cs *clients) playing(id world.ObjectID) *Session {
	return slice.First(cs.Sessions, func(s *Session) bool { return s.Player != nil && s.Player.ID == id })
}

func (cs *clients) named(name string) *Session {
	return slice.First(cs.Sessions, func(s *Session) bool { return s.Player != nil && strings.EqualFold(s.Player.Name, name) })
}

// inWorld lists the sessions that have a character there.
func (cs *clients) inWorld() []*Session {
	return slices.DeleteFunc(slices.Clone(cs.Sessions), func(s *Session) bool { return s.Player == nil })
}

// notice looks from a player to a body, and reports whether the body is to be sent.
func (cs *clients) notice(s *Session, b *Body) (isNew bool) {
	if cs.review(s, b) || !cs.ground.rooms.InFirstSight(s.Player.Position, b.Position) {
		return false
	}
	b.forget(s)
	b.SeenBy = append(b.SeenBy, Sighting{Session: s.ID, At: cs.Now})
	return cs.review(s, b)
}

// review brings a client's sighting of a body up to date, and reports whether it has one.
func (cs *clients) review(s *Session, b *Body) (known bool) {
	i := slices.IndexFunc(b.SeenBy, func(seen Sighting) bool { return seen.Session == s.ID })
	if i < 0 || !cs.remembered(b.SeenBy[i]) {
		return false
	}
	seen := &b.SeenBy[i]
	wasVisible := !seen.Lost
	if sight := seen.Watch.Look(cs.ground.rooms, s.Player.Position.Cell, b.Position.Cell); sight != rulebook.Unchanged {
		seen.Lost = sight == rulebook.Unseen
	}
	if wasVisible || !seen.Lost {
		seen.At = cs.Now
	}
	return true
}

func (b *Body) forget(s *Session) {
	b.SeenBy = slices.DeleteFunc(b.SeenBy, func(seen Sighting) bool { return seen.Session == s.ID })
}

func (cs *clients) remembered(seen Sighting) bool { return cs.Now-seen.At < rulebook.Memory }

// knows reports whether a client has a body, which may be its own.
func (cs *clients) knows(s *Session, b *Body) bool {
	return s.Player != nil && (s.Player.ID == b.ID ||
		slices.ContainsFunc(b.SeenBy, func(seen Sighting) bool { return seen.Session == s.ID && cs.remembered(seen) }))
}

func (s *Session) is(account string) bool { return strings.EqualFold(s.Account, account) }

func (s *Session) send(m msg.Message) {
	if event, ok := m.(msg.GameEvent); ok {
		s.Player.Events++
		*event.EventHeader() = msg.Event{Player: s.Player.ID, Order: s.Player.Events}
	}
	s.Outbox = append(s.Outbox, msg.Encode(m))
}

func (s *Session) boot(reason string) {
	s.send(&msg.AccountBoot{Text: " because " + reason})
	s.Booted = true
}

// together sends what ACE would make within one tick. That leaves ACE sorted by queue,
// so an item may be put in its pack before it is created.
func (cs *clients) together(act func()) {
	waiting := slice.Map(cs.Sessions, func(s *Session) int { return len(s.Outbox) })
	act()
	for i, s := range cs.Sessions {
		slices.SortStableFunc(s.Outbox[waiting[i]:], func(a, b []byte) int {
			return cmp.Compare(msg.QueueOf(msg.S2C, a), msg.QueueOf(msg.S2C, b))
		})
	}
}

// broadcast sends news of a body to every client that has it.
func (cs *clients) broadcast(b *Body, m msg.Message) {
	data := msg.Encode(m)
	for _, s := range cs.Sessions {
		if cs.knows(s, b) {
			s.Outbox = append(s.Outbox, data)
		}
	}
}

func (cs *clients) sendPosition(b *Body) {
	seq := &b.Sequences
	seq.Position++
	m := &msg.UpdatePosition{
		GUID: b.ID, Position: b.sentPosition(),
		InstanceSeq: seq.Instance, PositionSeq: seq.Position, TeleportSeq: seq.Teleport, ForcePositionSeq: seq.ForcePosition,
	}
	if !b.Airborne {
		m.Flags = msg.Grounded
	}
	cs.broadcast(b, m)
}

func (cs *clients) setState(b *Body, state msg.PhysicsState) {
	b.State = state
	b.Sequences.State++
	cs.broadcast(b, &msg.SetState{GUID: b.ID, State: state, InstanceSeq: b.Sequences.Instance, StateSeq: b.Sequences.State})
}

// order makes a body do something. For a player, that overrules the client.
func (cs *clients) order(b *Body, movement msg.Movement) {
	b.Sequences.ServerControl++
	cs.sendMotion(b, b.inStance(movement), false)
}

// inStance puts a movement in the stance that the body has.
func (b *Body) inStance(m msg.Movement) msg.Movement {
	if b.Stance != 0 {
		m.Stance, m.Style = b.Stance.Index(), b.Stance.Index()
	}
	return m
}

func (cs *clients) sendMotion(b *Body, movement msg.Movement, autonomous bool) {
	seq := &b.Sequences
	seq.Movement++
	cs.broadcast(b, &msg.UpdateMotion{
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
func (cs *clients) perform(b *Body, action msg.Command) {
	b.Actions++
	movement := standing(msg.Ready)
	movement.Actions = []msg.MotionAction{{Command: action.Index(), Seq: b.Actions, Speed: 1}}
	cs.order(b, movement)
}

// swingAt sends an attack as ACE does: as the forward command, with the body stuck to its target.
func (cs *clients) swingAt(b *Body, target world.ObjectID, attack msg.Command) {
	m := standing(attack)
	m.Options, m.Target = msg.StickToObject, target
	cs.order(b, m)
	b.Movement = b.inStance(standing(msg.Ready))
}

func (cs *clients) sound(b *Body, id msg.SoundID) {
	cs.broadcast(b, &msg.Sound{GUID: b.ID, Sound: uint32(id), Volume: 1})
}

func (cs *clients) effect(b *Body, id msg.EffectID) {
	cs.broadcast(b, &msg.PlayEffect{GUID: b.ID, Script: uint32(id), Speed: 1})
}

// delete takes a body from every client that has it.
func (cs *clients) delete(b *Body) {
	cs.broadcast(b, &msg.ObjectDelete{GUID: b.ID, InstanceSeq: b.Sequences.Instance})
	b.SeenBy = nil
}
