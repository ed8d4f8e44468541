package msg

import "portalscope/world"

// Where the ranges of ids begin: those of players, of what the world's database places, and of what is made in play.
const (
	FirstPlayerID  world.ObjectID = 0x50000001
	FirstStaticID  world.ObjectID = 0x70000000
	FirstDynamicID world.ObjectID = 0x80000000
)

// Object is all that a client is told about an object.
type Object struct {
	GUID world.ObjectID
	Appearance
	Physics
	Weenie
}

func object(c *codec, o *Object) {
	u32(c, &o.GUID)
	appearance(c, &o.Appearance)
	physics(c, &o.Physics)
	weenie(c, &o.Weenie)
}

// ObjectCreate introduces an object. A repeat for the same instance updates it.
type ObjectCreate struct{ Object }

func (m *ObjectCreate) wire(c *codec) {
	c.opcode(0xF745)
	object(c, &m.Object)
}

// UpdateObject replaces an object, whatever its sequences say.
type UpdateObject struct{ Object }

func (m *UpdateObject) wire(c *codec) {
	c.opcode(0xF7DB)
	object(c, &m.Object)
}

// PlayerCreate says which object is the player. It comes before that object's ObjectCreate.
type PlayerCreate struct{ GUID world.ObjectID }

func (m *PlayerCreate) wire(c *codec) { simple(c, 0xF746, m) }

// ObjectDelete destroys an object.
type ObjectDelete struct {
	GUID        world.ObjectID
	InstanceSeq Seq
}

func (m *ObjectDelete) wire(c *codec) {
	c.opcode(0xF747)
	u32(c, &m.GUID)
	u16(c, &m.InstanceSeq)
	c.align()
}

// ObjDescEvent changes how an object looks.
type ObjDescEvent struct {
	GUID world.ObjectID
	Appearance
	InstanceSeq, VisualSeq Seq
}

func (m *ObjDescEvent) wire(c *codec) {
	c.opcode(0xF625)
	u32(c, &m.GUID)
	appearance(c, &m.Appearance)
	each(c, u16, &m.InstanceSeq, &m.VisualSeq)
}

// ForceObjectDescSend asks the server to describe an object again.
type ForceObjectDescSend struct{ GUID world.ObjectID }

func (m *ForceObjectDescSend) wire(c *codec) { simple(c, 0xF6EA, m) }

// ParentEvent puts one object in another's hand.
type ParentEvent struct {
	Parent, Child world.ObjectID
	Location      uint32 // a holding location of the parent's Setup
	Placement     uint32 // a placement of the child's Setup
	InstanceSeq   Seq    // the parent's
	PositionSeq   Seq    // the child's
}

func (m *ParentEvent) wire(c *codec) { simple(c, 0xF749, m) }

// PickupEvent takes an object out of the world without destroying it.
type PickupEvent struct {
	Item                     world.ObjectID
	InstanceSeq, PositionSeq Seq
}

func (m *PickupEvent) wire(c *codec) { simple(c, 0xF74A, m) }

// SetState replaces an object's physics state.
type SetState struct {
	GUID                  world.ObjectID
	State                 PhysicsState `json:"physics_state"`
	InstanceSeq, StateSeq Seq
}

func (m *SetState) wire(c *codec) {
	c.opcode(0xF74B)
	u32(c, &m.GUID)
	u32(c, &m.State)
	each(c, u16, &m.InstanceSeq, &m.StateSeq)
}

// Sound plays an entry of an object's sound table.
type Sound struct {
	GUID   world.ObjectID
	Sound  uint32
	Volume float32
}

func (m *Sound) wire(c *codec) { simple(c, 0xF750, m) }

// PlayEffect plays an entry of an object's effect table.
type PlayEffect struct {
	GUID   world.ObjectID
	Script uint32
	Speed  float32
}

func (m *PlayEffect) wire(c *codec) { simple(c, 0xF755, m) }

// PlayScriptID plays a physics script record on an object.
type PlayScriptID struct {
	GUID   world.ObjectID
	Script DataID
}

func (m *PlayScriptID) wire(c *codec) { simple(c, 0xF754, m) }
