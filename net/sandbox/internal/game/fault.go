package game

import (
	"errors"
	"fmt"
	"math"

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

// faults makes trouble for clients. Its exported methods are the Game's.
type faults struct{ *base }

func (f *faults) withSession(id SessionID, do func(*Session) error) error {
	if s := f.clients.session(id); s != nil {
		return do(s)
	}
	return errNoSession
}

// Flood creates n small objects around a player, and sends them at once.
func (f *faults) Flood(id SessionID, n int) error {
	return f.withSession(id, func(s *Session) error {
		if s.Player == nil {
			return errNotInWorld
		}
		err := f.checkFlood(n)
		if err == nil {
			f.flood(s, n)
		}
		return err
	})
}

// FloodNextTeleport has a flood of n objects follow the messages of a player's next teleport.
func (f *faults) FloodNextTeleport(id SessionID, n int) error {
	return f.withSession(id, func(s *Session) error {
		err := f.checkFlood(n)
		if err == nil {
			s.Faults.Flood = n
		}
		return err
	})
}

func (f *faults) floodRoom() int { return MaxFlood - (len(f.things.Things) - f.things.Placed) }

func (f *faults) checkFlood(n int) error {
	if n < 0 || n > f.floodRoom() {
		return fmt.Errorf("cannot flood with %d objects: there is room for %d more", n, f.floodRoom())
	}
	return nil
}

// flood lays its objects out like a sunflower's seeds, tightly enough to stay within a room.
func (f *faults) flood(s *Session, n int) {
	const goldenAngle = 137.50776
	centre, radius := s.Player.Position, 20.0
	if !centre.Cell.Outdoors() {
		radius = 1.5
	}
	for i := range min(n, f.floodRoom()) {
		at := centre
		at.Rot = world.Facing(float32(math.Mod(float64(i)*goldenAngle, 360)))
		out := at.Rot.Forward().Scale(float32(radius * math.Sqrt(float64(i+1)/float64(n))))
		thing := f.things.place(f.content.flotsam, f.ground.follow(at, at.Origin.Add(out)))
		thing.Sequences.Instance, thing.SeenBy = f.things.Clearings, []Sighting{{Session: s.ID, At: f.Now}}
		s.send(f.content.flotsam.describe(&thing.Body))
	}
}

// afterTeleport uses up the faults that were ordered for one.
func (f *faults) afterTeleport(s *Session) {
	f.flood(s, s.Faults.Flood)
	s.Faults.Flood, s.Faults.WithholdDestination = 0, false
}

// ClearFaults cancels the trouble ordered for a session, and deletes the objects of all floods.
func (f *faults) ClearFaults(id SessionID) error {
	return f.withSession(id, func(s *Session) error {
		s.Faults = Faults{}
		if p := s.Player; p != nil && !p.Teleporting && p.State == inPortalSpace {
			f.clients.setState(&p.Body, inTheWorld)
		}
		f.things.clearFloods()
		return nil
	})
}

// WithholdDestination has a player's next teleport start portal space and name no destination.
func (f *faults) WithholdDestination(id SessionID) error {
	return f.withSession(id, func(s *Session) error {
		s.Faults.WithholdDestination = true
		return nil
	})
}

// Vanish hides a player as in portal space, and starts no teleport. The next one ends that.
func (f *faults) Vanish(id SessionID) error {
	return f.withSession(id, func(s *Session) error {
		if s.Player == nil {
			return errNotInWorld
		}
		f.clients.setState(&s.Player.Body, inPortalSpace)
		return nil
	})
}

// NumberAsRetail has teleports announced with the old sequence number, and their
// destination sent once with the new one. ACE puts the new one in both.
func (f *faults) NumberAsRetail(id SessionID, on bool) error {
	return f.withSession(id, func(s *Session) error {
		s.Faults.NumberAsRetail = on
		return nil
	})
}

// SetTeleportSeq chooses the number that a player's teleports count on from, to try the
// step from 65535 to 0. It applies from the next time a character enters the world, since
// a client would rightly take a leap in the count for old news.
func (f *faults) SetTeleportSeq(id SessionID, seq msg.Seq) error {
	return f.withSession(id, func(s *Session) error {
		s.Faults.FirstTeleportSeq = seq
		return nil
	})
}

// Correct forces a player back to the last position that the server took, moved by offset.
func (f *faults) Correct(id SessionID, offset world.Vec3) error {
	return f.withSession(id, func(s *Session) error {
		p := s.Player
		if p == nil || p.Teleporting {
			return errNotInWorld
		}
		to := f.ground.locate(p.Position, p.Position.Origin.Add(offset))
		if reason := f.ground.judge(to); reason != Valid {
			return fmt.Errorf("cannot move the player to %v: %v", to, reason)
		}
		p.Position = to
		p.Sequences.ForcePosition++
		f.clients.sendPosition(&p.Body)
		return nil
	})
}
