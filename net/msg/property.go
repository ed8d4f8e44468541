package msg

import "portalscope/world"

// Update sets one property of the player. Seq counts the updates of that property.
type Update[V any] struct {
	Seq      uint8
	Property uint32
	Value    V
}

func (u *Update[V]) private(c *codec, opcode uint32, value func(*codec, *V)) {
	c.opcode(opcode)
	u8(c, &u.Seq)
	u32(c, &u.Property)
	value(c, &u.Value)
}

// PublicUpdate sets one property of any object.
type PublicUpdate[V any] struct {
	GUID world.ObjectID
	Update[V]
}

func (u *PublicUpdate[V]) public(c *codec, opcode uint32, value func(*codec, *V)) {
	c.opcode(opcode)
	u8(c, &u.Seq)
	u32(c, &u.GUID)
	u32(c, &u.Property)
	value(c, &u.Value)
}

func alignedText(c *codec, s *string) {
	c.align()
	text(c, s)
}

// PrivateUpdatePropertyInt sets an integer of the player.
type PrivateUpdatePropertyInt struct{ Update[int32] }

func (m *PrivateUpdatePropertyInt) wire(c *codec) { m.private(c, 0x02CD, u32) }

// PublicUpdatePropertyInt sets an integer of an object.
type PublicUpdatePropertyInt struct{ PublicUpdate[int32] }

func (m *PublicUpdatePropertyInt) wire(c *codec) { m.public(c, 0x02CE, u32) }

// PrivateUpdatePropertyInt64 sets a long integer of the player.
type PrivateUpdatePropertyInt64 struct{ Update[int64] }

func (m *PrivateUpdatePropertyInt64) wire(c *codec) { m.private(c, 0x02CF, u64) }

// PublicUpdatePropertyInt64 sets a long integer of an object.
type PublicUpdatePropertyInt64 struct{ PublicUpdate[int64] }

func (m *PublicUpdatePropertyInt64) wire(c *codec) { m.public(c, 0x02D0, u64) }

// PrivateUpdatePropertyBool sets a switch of the player.
type PrivateUpdatePropertyBool struct{ Update[bool] }

func (m *PrivateUpdatePropertyBool) wire(c *codec) { m.private(c, 0x02D1, bool32) }

// PublicUpdatePropertyBool sets a switch of an object.
type PublicUpdatePropertyBool struct{ PublicUpdate[bool] }

func (m *PublicUpdatePropertyBool) wire(c *codec) { m.public(c, 0x02D2, bool32) }

// PrivateUpdatePropertyFloat sets a real number of the player.
type PrivateUpdatePropertyFloat struct{ Update[float64] }

func (m *PrivateUpdatePropertyFloat) wire(c *codec) { m.private(c, 0x02D3, f64) }

// PublicUpdatePropertyFloat sets a real number of an object.
type PublicUpdatePropertyFloat struct{ PublicUpdate[float64] }

func (m *PublicUpdatePropertyFloat) wire(c *codec) { m.public(c, 0x02D4, f64) }

// PrivateUpdatePropertyString sets a text of the player.
type PrivateUpdatePropertyString struct{ Update[string] }

func (m *PrivateUpdatePropertyString) wire(c *codec) { m.private(c, 0x02D5, alignedText) }

// PublicUpdatePropertyString sets a text of an object.
type PublicUpdatePropertyString struct{ PublicUpdate[string] }

// Alone of its family, it has the property before the object.
func (m *PublicUpdatePropertyString) wire(c *codec) {
	c.opcode(0x02D6)
	u8(c, &m.Seq)
	u32(c, &m.Property)
	u32(c, &m.GUID)
	alignedText(c, &m.Value)
}

// PrivateUpdatePropertyDataID sets a record id of the player.
type PrivateUpdatePropertyDataID struct{ Update[DataID] }

func (m *PrivateUpdatePropertyDataID) wire(c *codec) { m.private(c, 0x02D7, u32) }

// PublicUpdatePropertyDataID sets a record id of an object.
type PublicUpdatePropertyDataID struct{ PublicUpdate[DataID] }

func (m *PublicUpdatePropertyDataID) wire(c *codec) { m.public(c, 0x02D8, u32) }

// PrivateUpdatePropertyInstanceID sets an object id of the player.
type PrivateUpdatePropertyInstanceID struct{ Update[world.ObjectID] }

func (m *PrivateUpdatePropertyInstanceID) wire(c *codec) { m.private(c, 0x02D9, u32) }

// PublicUpdatePropertyInstanceID sets an object id of an object.
type PublicUpdatePropertyInstanceID struct{ PublicUpdate[world.ObjectID] }

func (m *PublicUpdatePropertyInstanceID) wire(c *codec) { m.public(c, 0x02DA, u32) }

// PrivateUpdatePosition sets a saved place of the player.
type PrivateUpdatePosition struct{ Update[world.Position] }

func (m *PrivateUpdatePosition) wire(c *codec) { m.private(c, 0x02DB, position) }

// PublicUpdatePosition sets a saved place of an object.
type PublicUpdatePosition struct{ PublicUpdate[world.Position] }

func (m *PublicUpdatePosition) wire(c *codec) { m.public(c, 0x02DC, position) }

// PrivateUpdateSkill sets a skill of the player.
type PrivateUpdateSkill struct{ Update[Skill] }

func (m *PrivateUpdateSkill) wire(c *codec) { m.private(c, 0x02DD, declared) }

// PublicUpdateSkill sets a skill of an object.
type PublicUpdateSkill struct{ PublicUpdate[Skill] }

func (m *PublicUpdateSkill) wire(c *codec) { m.public(c, 0x02DE, declared) }

// PrivateUpdateSkillLevel sets the ranks in a skill of the player.
type PrivateUpdateSkillLevel struct{ Update[uint32] }

func (m *PrivateUpdateSkillLevel) wire(c *codec) { m.private(c, 0x02DF, u32) }

// PublicUpdateSkillLevel sets the ranks in a skill of an object.
type PublicUpdateSkillLevel struct{ PublicUpdate[uint32] }

func (m *PublicUpdateSkillLevel) wire(c *codec) { m.public(c, 0x02E0, u32) }

// PrivateUpdateSkillTraining sets the training of a skill of the player.
type PrivateUpdateSkillTraining struct{ Update[Training] }

func (m *PrivateUpdateSkillTraining) wire(c *codec) { m.private(c, 0x02E1, u32) }

// PublicUpdateSkillTraining sets the training of a skill of an object.
type PublicUpdateSkillTraining struct{ PublicUpdate[Training] }

func (m *PublicUpdateSkillTraining) wire(c *codec) { m.public(c, 0x02E2, u32) }

// PrivateUpdateAttribute sets an attribute of the player.
type PrivateUpdateAttribute struct{ Update[Attribute] }

func (m *PrivateUpdateAttribute) wire(c *codec) { m.private(c, 0x02E3, attribute) }

// PublicUpdateAttribute sets an attribute of an object.
type PublicUpdateAttribute struct{ PublicUpdate[Attribute] }

func (m *PublicUpdateAttribute) wire(c *codec) { m.public(c, 0x02E4, attribute) }

// PrivateUpdateAttributeLevel sets the ranks in an attribute of the player.
type PrivateUpdateAttributeLevel struct{ Update[uint32] }

func (m *PrivateUpdateAttributeLevel) wire(c *codec) { m.private(c, 0x02E5, u32) }

// PublicUpdateAttributeLevel sets the ranks in an attribute of an object.
type PublicUpdateAttributeLevel struct{ PublicUpdate[uint32] }

func (m *PublicUpdateAttributeLevel) wire(c *codec) { m.public(c, 0x02E6, u32) }

// PrivateUpdateVital sets a vital of the player.
type PrivateUpdateVital struct{ Update[Vital] }

func (m *PrivateUpdateVital) wire(c *codec) { m.private(c, 0x02E7, vital) }

// PublicUpdateVital sets a vital of an object.
type PublicUpdateVital struct{ PublicUpdate[Vital] }

func (m *PublicUpdateVital) wire(c *codec) { m.public(c, 0x02E8, vital) }

// PrivateUpdateAttribute2ndLevel sets the present health (2), stamina (4) or mana (6) of the player.
type PrivateUpdateAttribute2ndLevel struct{ Update[uint32] }

func (m *PrivateUpdateAttribute2ndLevel) wire(c *codec) { m.private(c, 0x02E9, u32) }

// PublicUpdateAttribute2ndLevel sets the present health (2), stamina (4) or mana (6) of an object.
type PublicUpdateAttribute2ndLevel struct{ PublicUpdate[uint32] }

func (m *PublicUpdateAttribute2ndLevel) wire(c *codec) { m.public(c, 0x02EA, u32) }
