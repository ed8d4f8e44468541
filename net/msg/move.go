package msg

import (
	"math"

	"portalscope/world"
)

// Grounded is the bit of UpdatePosition.Flags for a body that stands on something.
const Grounded = 0x4

// UpdatePosition says where an object is.
type UpdatePosition struct {
	GUID      world.ObjectID
	Flags     uint32 // a sender sets only Grounded
	Position  world.Position
	Velocity  world.Vec3
	Placement uint32

	InstanceSeq, PositionSeq, TeleportSeq, ForcePositionSeq Seq
}

func (m *UpdatePosition) wire(c *codec) {
	c.opcode(0xF748)
	m.body(c)
}

func (m *UpdatePosition) body(c *codec) {
	u32(c, &m.GUID)
	// A set bit says that a part of the rotation is zero and left out.
	const omitW, omitAll = 0x8, 0x78
	rot := &m.Position.Rot
	parts := [...]*float32{&rot.W, &rot.X, &rot.Y, &rot.Z}
	word := m.Flags &^ omitAll
	for i, part := range parts {
		word |= bitIf(math.Abs(float64(*part)) == 0, uint32(omitW)<<i)
	}
	g := flags(c, &word)
	store(c, &m.Flags, word)
	u32(c, &m.Position.Cell)
	vec3(c, &m.Position.Origin)
	for i, part := range parts {
		if word&(omitW<<i) == 0 {
			f32(c, part)
		}
	}
	opt(g, 0x1, &m.Velocity, vec3)
	opt(g, 0x2, &m.Placement, u32)
	each(c, u16, &m.InstanceSeq, &m.PositionSeq, &m.TeleportSeq, &m.ForcePositionSeq)
}

// PositionAndMovement is an UpdatePosition and an UpdateMotion in one. ACE never sends it.
type PositionAndMovement struct {
	UpdatePosition
	MovementSeq, ServerControlSeq Seq
	Autonomous                    bool
	Movement                      Movement
}

func (m *PositionAndMovement) wire(c *codec) {
	c.opcode(0xF619)
	m.body(c)
	each(c, u16, &m.MovementSeq, &m.ServerControlSeq)
	bool8(c, &m.Autonomous)
	c.align()
	movement(c, &m.Movement)
}

// VectorUpdate sets an object's velocity and spin, as when it jumps.
type VectorUpdate struct {
	GUID                   world.ObjectID
	Velocity, Omega        world.Vec3
	InstanceSeq, VectorSeq Seq
}

func (m *VectorUpdate) wire(c *codec) {
	c.opcode(0xF74E)
	u32(c, &m.GUID)
	each(c, vec3, &m.Velocity, &m.Omega)
	each(c, u16, &m.InstanceSeq, &m.VectorSeq)
}

// PlayerTeleport starts portal space. The destination follows in an UpdatePosition.
type PlayerTeleport struct{ TeleportSeq Seq }

func (m *PlayerTeleport) wire(c *codec) {
	c.opcode(0xF751)
	u16(c, &m.TeleportSeq)
	c.align()
}

// Report is where a client says it is, with the newest sequences that it has seen.
type Report struct {
	Position                                                     world.Position
	InstanceSeq, ServerControlSeq, TeleportSeq, ForcePositionSeq Seq
}

func (r *Report) sequences(c *codec) {
	each(c, u16, &r.InstanceSeq, &r.ServerControlSeq, &r.TeleportSeq, &r.ForcePositionSeq)
}

func report(c *codec, r *Report) {
	position(c, &r.Position)
	r.sequences(c)
}

// MoveToState reports that the player's keys changed.
type MoveToState struct {
	Action
	RawMotion
	Report
	Contact          bool // on the ground
	StandingLongJump bool
}

func (m *MoveToState) wire(c *codec) {
	m.begin(c, 0xF61C)
	rawMotion(c, &m.RawMotion)
	report(c, &m.Report)
	bits := bitIf(m.Contact, uint8(1)) | bitIf(m.StandingLongJump, uint8(2))
	u8(c, &bits)
	store(c, &m.Contact, bits&1 != 0)
	store(c, &m.StandingLongJump, bits&2 != 0)
	c.align()
}

// AutonomousPosition reports where the player has got to.
type AutonomousPosition struct {
	Action
	Report
	Contact bool // on the ground
}

func (m *AutonomousPosition) wire(c *codec) {
	m.begin(c, 0xF753)
	report(c, &m.Report)
	bool8(c, &m.Contact)
	c.align()
}

// Jump reports a leap.
type Jump struct {
	Action
	Extent   float32    // the power, 0 to 1
	Velocity world.Vec3 // in the body's own frame
	Report
	// Short marks the form that some tools send because ACE reads it: no position,
	// and two unused words at the end.
	Short bool
}

func (m *Jump) wire(c *codec) {
	m.begin(c, 0xF61B)
	f32(c, &m.Extent)
	vec3(c, &m.Velocity)
	store(c, &m.Short, c.left() == 16)
	if !m.Short {
		report(c, &m.Report)
		return
	}
	m.sequences(c)
	var unused uint64
	u64(c, &unused)
}
