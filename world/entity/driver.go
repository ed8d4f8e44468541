package entity

import (
	"fmt"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// driver moves the player. It is either the controls, or a recorded client that is followed.
type driver interface {
	// step is given the keys of the step before. It is not called in transit.
	step(dt time.Duration, before Controls)
	where() (at world.Position, grounded bool)
	setGoal(Goal) error
	gesture(msg.Command) error
	// silentInTransit says that no position that the server sends in transit can be an echo.
	silentInTransit() bool

	// These follow a new destination, an echo, a correction and the end of a transit.
	// With settle, the body waits for its ground and is set down on it.
	departed()
	echoed(*msg.UpdatePosition)
	corrected(to world.Position) (settle bool)
	resumed() (settle bool)
}

// seat knows who drives the player, and passes on to the driver what callers ask.
type seat struct {
	*objects
	player   *Player
	bodies   *bodies
	controls *controls
	follower *follower
	driver   driver
}

// assign follows every change of Player.ID or Player.Following.
func (s *seat) assign() {
	s.myID = s.player.ID
	if s.player.Following {
		s.driver, s.driven = s.follower, 0
	} else {
		s.driver, s.driven = s.controls, s.myID
	}
}

// Follow takes a message that a recorded client sent, and moves the player as it says.
// From the first call on, the controls are ignored and nothing is sent. Any message may
// be offered, and nil only starts the following.
func (s *seat) Follow(m msg.Message) {
	s.player.Following = true
	if s.driver != s.follower {
		s.assign()
		if s.me != nil {
			s.bodies.equip(s.me)
		}
	}
	if s.me != nil {
		s.follower.hear(m)
	}
}

// Where is the player's position, and whether it stands on walkable ground. When following
// a recording, both are as last reported. For the camera, use Me().Drawn().
func (s *seat) Where() (at world.Position, grounded bool) {
	if s.me == nil {
		return at, false
	}
	return s.driver.where()
}

// WalkTo runs straight at a point of the landblock that the player is in. Like every goal it
// starts in the next step, waits for a movement of the server's to finish, and is over
// when Player.Goal.Outcome is no longer Pursuing.
func (s *seat) WalkTo(x, y float32) error {
	if !(abs(x) <= longestWalk && abs(y) <= longestWalk) {
		return fmt.Errorf("cannot walk to %v %v: each must be a number within %d m", x, y, longestWalk)
	}
	at, _ := s.Where()
	at.Frame = world.At(world.V(x, y, 0))
	return s.driver.setGoal(Goal{Kind: WalkTo, Point: at})
}

// Face turns to a heading, in degrees clockwise from north.
func (s *seat) Face(heading float32) error {
	if !finite(heading) {
		return fmt.Errorf("cannot face %v degrees", heading)
	}
	return s.driver.setGoal(Goal{Kind: Face, Heading: turnBetween(0, heading)})
}

// Jump leaps with a power from 0 to 1. The goal is reached as the feet leave the ground.
func (s *seat) Jump(power float32) error {
	if !(power >= 0 && power <= 1) {
		return fmt.Errorf("a jump's power is from 0 to 1, not %v", power)
	}
	return s.driver.setGoal(Goal{Kind: Jump, Power: power})
}

// GiveUpApproach tells the server, by a report of the keys, that the player will not get to where it was ordered.
func (s *seat) GiveUpApproach() {
	if s.me != nil && !s.player.Following {
		s.controls.takeControl()
	}
}

// Gesture plays a motion such as a wave, or holds one such as a bow until the player moves, and tells the server.
func (s *seat) Gesture(c msg.Command) error { return s.driver.gesture(c) }
