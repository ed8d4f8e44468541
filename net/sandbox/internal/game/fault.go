package game

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
)

// MaxFlood bounds the objects that floods may add to a game, all of them together.
const MaxFlood = 50_000

// Faults is the trouble that has been ordered for a session.
type Faults struct {
	Flood               int // objects to create at the next teleport
	WithholdDestination bool
	NumberAsRetail      bool
	FirstTeleportSeq    msg.Seq
}

var (
	errNoSession  = errors.New("that client is not connected to the sandbox")
	errNotInWorld = errors.New("the player is not in the world")
)

func (g *Game) withSession(id SessionID, do func(*Session) error) error {
	if s := g.session(id); s != nil {
		return do(s)
	}
	return errNoSession
}

// Flood creates n small objects around a player, and sends them at once.
func (g *Game) Flood(id SessionID, n int) error {
	return g.withSession(id, func(s *Session) error {
		if s.Player == nil {
			return errNotInWorld
		}
		err := g.checkFlood(n)
		if err == nil {
			g.flood(s, n)
		}
		return err
	})
}

// FloodNextTeleport has a flood of n objects follow the messages of a player's next teleport.
func (g *Game) FloodNextTeleport(id SessionID, n int) error {
	return g.withSession(id, func(s *Session) error {
		err := g.checkFlood(n)
		if err == nil {
			s.Faults.Flood = n
		}
		return err
	})
}

func (g *Game) floodRoom() int { return MaxFlood - (len(g.state.Things) - g.state.Placed) }

func (g *Game) checkFlood(n int) error {
	if n < 0 || n > g.floodRoom() {
		return fmt.Errorf("cannot flood with %d objects: there is room for %d more", n, g.floodRoom())
	}
	return nil
}

// flood lays its objects out like a sunflower's seeds, tightly enough to stay within a room.
func (g *Game) flood(s *Session, n int) {
	const goldenAngle = 137.50776
	centre, radius := s.Player.Position, 20.0
	if !centre.Cell.Outdoors() {
		radius = 1.5
	}
	for i := range min(n, g.floodRoom()) {
		at := centre
		at.Rot = world.Facing(float32(math.Mod(float64(i)*goldenAngle, 360)))
		at = g.ground.follow(at, at.Origin.Add(at.Rot.Forward().Scale(float32(radius*math.Sqrt(float64(i+1)/float64(n))))))
		id := world.ObjectID(firstThingID + len(g.state.Things))
		thing := Thing{Body: Body{ID: id, Position: at, State: g.litter.description.State, Movement: standing(msg.Ready)}}
		thing.Sequences.Instance = g.state.Clearings
		g.sight(s, &thing.Body)
		s.send(g.litter.describe(&thing.Body))
		g.state.Things = append(g.state.Things, thing)
	}
}

// ClearFaults cancels the trouble ordered for a session, and deletes the objects of all floods.
func (g *Game) ClearFaults(id SessionID) error {
	return g.withSession(id, func(s *Session) error {
		s.Faults = Faults{}
		if p := s.Player; p != nil && !p.Teleporting && p.State == inPortalSpace {
			g.setState(&p.Body, inTheWorld)
		}
		for i := g.state.Placed; i < len(g.state.Things); i++ {
			b := &g.state.Things[i].Body
			g.broadcast(b, &msg.ObjectDelete{GUID: b.ID, InstanceSeq: b.Sequences.Instance})
		}
		g.state.Things = slices.Delete(g.state.Things, g.state.Placed, len(g.state.Things))
		g.state.Clearings++
		return nil
	})
}

// WithholdDestination has a player's next teleport start portal space and name no destination.
func (g *Game) WithholdDestination(id SessionID) error {
	return g.withSession(id, func(s *Session) error {
		s.Faults.WithholdDestination = true
		return nil
	})
}

// Vanish hides a player as in portal space, and starts no teleport. The next one ends that.
func (g *Game) Vanish(id SessionID) error {
	return g.withSession(id, func(s *Session) error {
		if s.Player == nil {
			return errNotInWorld
		}
		g.setState(&s.Player.Body, inPortalSpace)
		return nil
	})
}

// NumberAsRetail has teleports announced with the old sequence number, and their
// destination sent once with the new one. ACE puts the new one in both.
func (g *Game) NumberAsRetail(id SessionID, on bool) error {
	return g.withSession(id, func(s *Session) error {
		s.Faults.NumberAsRetail = on
		return nil
	})
}

// SetTeleportSeq chooses the number that a player's teleports count on from, to try the
// step from 65535 to 0. It applies from the next time a character enters the world, since
// a client would rightly take a leap in the count for old news.
func (g *Game) SetTeleportSeq(id SessionID, seq msg.Seq) error {
	return g.withSession(id, func(s *Session) error {
		s.Faults.FirstTeleportSeq = seq
		return nil
	})
}

// Correct forces a player back to the last position that the server took, moved by offset.
func (g *Game) Correct(id SessionID, offset world.Vec3) error {
	return g.withSession(id, func(s *Session) error {
		p := s.Player
		if p == nil || p.Teleporting {
			return errNotInWorld
		}
		to := g.ground.locate(p.Position, p.Position.Origin.Add(offset))
		if reason := g.ground.judge(to); reason != Sound {
			return fmt.Errorf("cannot move the player to %v: %v", to, reason)
		}
		p.Position = to
		p.Sequences.ForcePosition++
		g.sendPosition(&p.Body)
		return nil
	})
}
