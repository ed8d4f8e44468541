package msg

import "portalscope/world"

// Command is a motion command or stance in full, as motion tables and clients write it.
// Its high bits give its class.
type Command uint32

// Some commands.
const (
	NonCombat     Command = 0x8000003D
	Ready         Command = 0x41000003
	WalkForward   Command = 0x45000005
	WalkBackwards Command = 0x45000006
	RunForward    Command = 0x44000007
	On            Command = 0x4000000B // an open door
	Off           Command = 0x4000000C
	Dead          Command = 0x40000011
	TurnRight     Command = 0x6500000D
	TurnLeft      Command = 0x6500000E
	SideStepRight Command = 0x6500000F
	SideStepLeft  Command = 0x65000010
)

// Some stances of a fight.
const (
	HandStance   Command = 0x8000003C
	SwordStance  Command = 0x8000003E
	BowStance    Command = 0x8000003F
	ShieldStance Command = 0x80000040 // with a sword
	MagicStance  Command = 0x80000049
)

// Some motions that a server orders. The middle and the low form of a blow follow its high one.
const (
	MotionReload            Command = 0x40000016
	MotionEat               Command = 0x4000001A
	MotionDrink             Command = 0x4000001B
	MotionAimLevel          Command = 0x4000001E
	MotionCastBlast         Command = 0x4000002B
	MotionCastOnSelf        Command = 0x4000002D
	MotionFlinch            Command = 0x10000051
	MotionSanctuary         Command = 0x10000057 // at a lifestone
	MotionSlashHigh         Command = 0x1000005B
	MotionPunchHigh         Command = 0x10000062
	MotionKneel             Command = 0x13000092
	MotionLogOut            Command = 0x1000011E
	MotionHouseRecall       Command = 0x1000013A
	MotionLifestoneRecall   Command = 0x10000153
	MotionMarketplaceRecall Command = 0x10000166
	MotionHometownRecall    Command = 0x10000171
	MotionArenaRecall       Command = 0x10000172
)

// The reaches for an item, from the ground up.
const (
	Pickup   Command = 0x40000018
	Pickup5  Command = 0x40000136
	Pickup10 Command = 0x40000137
	Pickup15 Command = 0x40000138
	Pickup20 Command = 0x40000139
)

// CommandIndex is a command without its class, as servers send it.
type CommandIndex uint16

// Index is the 16-bit form of the command.
func (c Command) Index() CommandIndex { return CommandIndex(c) }

// HoldKey says whether a client's motion is at a run.
type HoldKey uint32

// The hold keys.
const (
	HoldDefault HoldKey = iota // as the motion's own HoldKey
	HoldNone
	HoldRun
)

// MotionAction is an animation that plays once.
type MotionAction struct {
	Command    CommandIndex
	Seq        Seq // 15 bits
	Autonomous bool
	Speed      float32
}

func motionAction(c *codec, a *MotionAction) {
	u16(c, &a.Command)
	stamp := a.Seq&0x7FFF | bitIf(a.Autonomous, Seq(0x8000))
	u16(c, &stamp)
	store(c, &a.Seq, stamp&0x7FFF)
	store(c, &a.Autonomous, stamp&0x8000 != 0)
	f32(c, &a.Speed)
}

// motionFlags is a word of flags with the number of actions above its lowest bits.
func motionFlags(c *codec, field *uint32, bits, actions int) (gate, int) {
	const maxActions = 31
	mask := uint32(1)<<bits - 1
	word := *field&mask | uint32(min(actions, maxActions))<<bits
	g := flags(c, &word)
	store(c, field, word&mask)
	return g, int(word >> bits & maxActions)
}

// RawMotion is the keys that a client holds. As in the retail client, a field at
// its usual value is not sent: HoldNone, NonCombat, Ready, speed 1. Decoding fills those in.
type RawMotion struct {
	Flags   uint32 `json:"motion_flags"`
	HoldKey HoldKey
	Style   Command

	Forward, Sidestep, Turn                      Command
	ForwardHoldKey, SidestepHoldKey, TurnHoldKey HoldKey
	ForwardSpeed, SidestepSpeed, TurnSpeed       float32

	Actions []MotionAction
}

func rawMotion(c *codec, m *RawMotion) {
	g, n := motionFlags(c, &m.Flags, 11, len(m.Actions))
	optOr(g, 0x1, &m.HoldKey, HoldNone, u32)
	optOr(g, 0x2, &m.Style, NonCombat, u32)
	optOr(g, 0x4, &m.Forward, Ready, u32)
	opt(g, 0x8, &m.ForwardHoldKey, u32)
	optOr(g, 0x10, &m.ForwardSpeed, 1, f32)
	opt(g, 0x20, &m.Sidestep, u32)
	opt(g, 0x40, &m.SidestepHoldKey, u32)
	optOr(g, 0x80, &m.SidestepSpeed, 1, f32)
	opt(g, 0x100, &m.Turn, u32)
	opt(g, 0x200, &m.TurnHoldKey, u32)
	optOr(g, 0x400, &m.TurnSpeed, 1, f32)
	items(c, &m.Actions, n, 8, motionAction)
}

// Motion is the animation state that a server shows. Going backwards or left is a
// negative speed. Decoding fills in what is not sent: NonCombat, Ready, speed 1.
type Motion struct {
	Flags                                  uint32 `json:"state_flags"`
	Style, Forward, Sidestep, Turn         CommandIndex
	ForwardSpeed, SidestepSpeed, TurnSpeed float32
	Actions                                []MotionAction
}

func motion(c *codec, m *Motion) {
	g, n := motionFlags(c, &m.Flags, 7, len(m.Actions))
	optOr(g, 0x1, &m.Style, NonCombat.Index(), u16)
	optOr(g, 0x2, &m.Forward, Ready.Index(), u16)
	opt(g, 0x8, &m.Sidestep, u16)
	opt(g, 0x20, &m.Turn, u16)
	optOr(g, 0x4, &m.ForwardSpeed, 1, f32)
	optOr(g, 0x10, &m.SidestepSpeed, 1, f32)
	optOr(g, 0x40, &m.TurnSpeed, 1, f32)
	items(c, &m.Actions, n, 8, motionAction)
	c.align()
}

// MovementType says which fields of a Movement count.
type MovementType uint8

// The movement types.
const (
	Interpreted    MovementType = 0 // Motion, and Target when sticking to one
	MoveToObject   MovementType = 6 // Target, Destination, Params, RunRate
	MoveToPosition MovementType = 7 // Destination, Params, RunRate
	TurnToObject   MovementType = 8 // Target, TargetHeading, Params
	TurnToHeading  MovementType = 9 // Params
)

// Bits of Movement.Options.
const (
	StickToObject    = 0x1
	StandingLongJump = 0x2
)

// Bits of MoveParams.Flags.
const (
	CanWalk = 1 << iota
	CanRun
	CanSidestep
	CanWalkBackwards
	CanCharge
	FailWalk
	UseFinalHeading
	Sticky
	MoveAway
	MoveTowards
	UseSpheres // distances are between the bodies' edges
)

// MoveParams says how to carry out a move or a turn. A turn has only Flags, Speed and Heading.
type MoveParams struct {
	Flags                               uint32
	Distance, MinDistance, FailDistance float32
	Speed                               float32
	WalkRunThreshold                    float32 // run when further than this
	Heading                             float32
}

// Point is a position without a rotation.
type Point struct {
	Cell   world.CellID
	Origin world.Vec3
}

// Movement is what an object is doing: an animation state, or an order to go somewhere.
type Movement struct {
	Type    MovementType `json:"movement_type"`
	Options uint8
	Stance  CommandIndex // ACE echoes the usual stance as zero
	Motion
	Target        world.ObjectID
	TargetHeading float32
	Destination   Point
	Params        MoveParams
	RunRate       float32
}

func movement(c *codec, m *Movement) {
	u8(c, &m.Type)
	u8(c, &m.Options)
	u16(c, &m.Stance)
	if m.Type == MoveToObject || m.Type == TurnToObject {
		u32(c, &m.Target)
	}
	if c.absent != nil {
		m.skipUnused(c)
	}
	switch p := &m.Params; m.Type {
	case Interpreted:
		motion(c, &m.Motion)
		if m.Options&StickToObject != 0 {
			u32(c, &m.Target)
		}
	case MoveToObject, MoveToPosition:
		u32(c, &m.Destination.Cell)
		vec3(c, &m.Destination.Origin)
		u32(c, &p.Flags)
		each(c, f32, &p.Distance, &p.MinDistance, &p.FailDistance, &p.Speed, &p.WalkRunThreshold, &p.Heading, &m.RunRate)
	case TurnToObject, TurnToHeading:
		if m.Type == TurnToObject {
			f32(c, &m.TargetHeading)
		}
		u32(c, &p.Flags)
		each(c, f32, &p.Speed, &p.Heading)
	default:
		c.fail("there is no movement type %d", m.Type)
	}
}

func (m *Movement) skipUnused(c *codec) {
	if m.Type != TurnToObject {
		c.skip(&m.TargetHeading)
	}
	if m.Type != MoveToObject && m.Type != MoveToPosition {
		c.skip(&m.Destination)
		c.skip(&m.RunRate)
	}
	if m.Type == Interpreted {
		c.skip(&m.Params)
	} else {
		c.skip(&m.Motion)
	}
}

// UpdateMotion changes what an object is doing. An autonomous one about the player is an echo.
type UpdateMotion struct {
	GUID                                       world.ObjectID
	InstanceSeq, MovementSeq, ServerControlSeq Seq
	Autonomous                                 bool
	Movement
}

func (m *UpdateMotion) wire(c *codec) {
	c.opcode(0xF74C)
	u32(c, &m.GUID)
	each(c, u16, &m.InstanceSeq, &m.MovementSeq, &m.ServerControlSeq)
	bool8(c, &m.Autonomous)
	c.align()
	movement(c, &m.Movement)
}
