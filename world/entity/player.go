package entity

import (
	"time"

	"portalscope/world"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/entity/sheet"
)

const (
	chargeTime = time.Second // to a jump's full power

	// The server's order is dropped when the player has not moved for stallAfter, and in
	// any case after giveUpAfter. ACE itself gives up after 15 s.
	stallAfter  = 2 * time.Second
	giveUpAfter = 30 * time.Second
)

// Controls is the state of the player's keys and mouse during one step.
type Controls struct {
	Forward, Backward   bool
	TurnLeft, TurnRight bool
	StepLeft, StepRight bool
	Walk                bool    // running is the default
	Stop                bool    // stands still, and ends autorun, a goal or the server's order
	Autorun             bool    // each press switches it on or off
	Jump                bool    // charges while it is held, and leaps when it is let go
	Posture             Posture // taken up in the step that names it
	MouseTurn           float32 // degrees clockwise during this step
}

// Posture is a way of staying put. The zero value asks for no change.
type Posture uint8

// The postures.
const (
	Stand Posture = iota + 1
	Crouch
	Sit
	Lie
)

// Player is what is known of the player's character beyond its Object.
type Player struct {
	ID    world.ObjectID
	Sheet sheet.Sheet // which also gives RunRate and JumpSpeed

	Frozen    bool // in transit or stranded: nothing moves and nothing is sent
	Settling  bool // standing still until the ground is resident
	Steered   bool // the server's last movement is in force, not the controls
	Following bool // moved by a recorded client's reports; see World.Follow

	Keys     Controls // as of the last step
	Autorun  bool
	Posture  motion.Command // or zero
	Charging bool
	Charge   time.Duration
	LongJump bool // charging from a standstill: the keys aim the leap and do not move the body
	Goal     Goal
	Stalled  time.Duration // how long the server's order has got nowhere

	Transit Transit
	Reports Reports
	Server  world.Position // the last valid position that the server gave
}

// Power is the power of the jump being charged, from 0 to 1.
func (p *Player) Power() float32 { return min(1, float32(p.Charge)/float32(chargeTime)) }

// Blocked reports whether the server's last order to walk was dropped because the body got no further.
func (p *Player) Blocked() bool { return p.Stalled > stallAfter }
