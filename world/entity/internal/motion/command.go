package motion

import "portalscope/world"

// Command is a stance, a held motion or an action, by the low 16 bits of its number.
// That is how servers send it; the motion table tells which of the three it is.
type Command uint16

// The commands that movement itself depends on.
const (
	Ready         Command = 0x03
	Walk          Command = 0x05
	WalkBackwards Command = 0x06
	Run           Command = 0x07
	Fallen        Command = 0x08
	TurnRight     Command = 0x0D
	TurnLeft      Command = 0x0E
	SidestepRight Command = 0x0F
	SidestepLeft  Command = 0x10
	Dead          Command = 0x11
	Crouch        Command = 0x12
	Sit           Command = 0x13
	Sleep         Command = 0x14
	Falling       Command = 0x15
	NonCombat     Command = 0x3D
)

// What the commands do at speed 1 when no motion table says otherwise.
const (
	walkSpeed     = 3.12 // m/s
	RunSpeed      = 4.0  // m/s
	sidestepSpeed = 1.25 // m/s
	turnSpeed     = 1.5  // rad/s
)

const (
	backwardFactor = 0.65
	sidestepFactor = 0.5 * walkSpeed / sidestepSpeed
	maxSidestep    = 3
	runTurnFactor  = 1.5
	maxSpeed       = 50 // as a multiple of the table's; the fastest runner has 4.5
)

// Intent is what a body is doing, on three axes that combine.
type Intent struct {
	Style   Command
	Forward Command // a held motion: Ready, Walk, Run, Dead, a door's On or Off...
	Speed   float32 // of Forward; negative plays it backwards
	Side    float32 // speed of the sidestep; negative is left
	Turn    float32 // speed of the turn; negative is left
}

// Rest is standing still in a stance.
func Rest(style Command) Intent { return Intent{Style: style, Forward: Ready, Speed: 1} }

// Drive is a wish to move, before skill has a say. On each axis 1 is full speed.
type Drive struct {
	Forward, Side, Turn float32
	Run                 bool
}

// Intent applies ACE's rules for running, backing and sidestepping to a drive.
func (d Drive) Intent(style Command, runRate float32) Intent {
	in := Rest(style)
	rate, gait := float32(1), Walk
	in.Turn = d.Turn
	if d.Run {
		rate, gait = runRate, Run
		in.Turn *= runTurnFactor
	}
	switch {
	case d.Forward > 0:
		in.Forward, in.Speed = gait, d.Forward*rate
	case d.Forward < 0:
		in.Forward, in.Speed = Walk, d.Forward*rate*backwardFactor
	}
	in.Side = min(max(d.Side*sidestepFactor*rate, -maxSidestep), maxSidestep)
	return in
}

// Velocity is the intent's nominal velocity in the body's own axes.
func (in Intent) Velocity() world.Vec3 {
	v := world.Vec3{X: float32(in.Side * sidestepSpeed)}
	switch in.Forward {
	case Walk:
		v.Y = in.Speed * walkSpeed
	case Run:
		v.Y = in.Speed * RunSpeed
	}
	return v
}

// Limit makes a speed from a server safe to play: NaN is 0, and the rest is bounded.
func Limit(speed float32) float32 {
	if speed != speed {
		return 0
	}
	return min(max(speed, -maxSpeed), maxSpeed)
}
