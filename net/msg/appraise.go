package msg

import "portalscope/world"

// IdentifyObject asks to examine an object.
type IdentifyObject struct {
	Action `number:"0x00C8"`
	GUID   world.ObjectID
}

// ArmorProfile is a piece's protection from each kind of damage.
type ArmorProfile struct{ Slash, Pierce, Bludgeon, Cold, Fire, Acid, Nether, Lightning float32 }

// WeaponProfile is a weapon's figures.
type WeaponProfile struct {
	DamageType, Speed, Skill, Damage                  uint32
	Variance, DamageMod, Length, MaxVelocity, Offense float64
	MaxVelocityEstimated                              uint32
}

// HookProfile describes the item on a house's hook.
type HookProfile struct{ Flags, ValidLocations, AmmoType uint32 }

// ArmorLevels is a creature's armour on each part of its body.
type ArmorLevels struct{ Head, Chest, Abdomen, UpperArm, LowerArm, Hand, UpperLeg, LowerLeg, Foot uint32 }

// Highlight marks which figures a spell has changed, and which of those for the better.
type Highlight struct{ Changed, Raised uint16 }

// CreatureAttributes is the part of a CreatureProfile that a failed appraisal lacks.
type CreatureAttributes struct {
	Strength, Endurance, Quickness, Coordination, Focus, Self uint32
	Stamina, Mana, MaxStamina, MaxMana                        uint32
}

// CreatureProfile is a creature's figures.
type CreatureProfile struct {
	Flags, Health, MaxHealth uint32
	Attributes               *CreatureAttributes
	Highlight                Highlight
}

func creatureProfile(c *codec, m *CreatureProfile) {
	g := flags(c, &m.Flags)
	each(c, u32, &m.Health, &m.MaxHealth)
	optPointer(g, 0x8, &m.Attributes, declared)
	opt(g, 0x1, &m.Highlight, declared)
}

// IdentifyObjectResponse is what examining an object showed.
type IdentifyObjectResponse struct {
	Event
	GUID    world.ObjectID
	Flags   uint32
	Success uint32 // 1 or 0
	Properties
	Spells   []uint32
	Armor    *ArmorProfile
	Creature *CreatureProfile
	Weapon   *WeaponProfile
	Hook     *HookProfile

	ArmorHighlight, WeaponHighlight, ResistHighlight Highlight

	ArmorLevels *ArmorLevels
}

func (m *IdentifyObjectResponse) wire(c *codec) {
	m.begin(c, 0x00C9)
	u32(c, &m.GUID)
	g := flags(c, &m.Flags)
	u32(c, &m.Success)
	optTable(g, 0x0001, &m.Ints, u32)
	optTable(g, 0x2000, &m.Int64s, u64)
	optTable(g, 0x0002, &m.Bools, bool32)
	optTable(g, 0x0004, &m.Floats, f64)
	optTable(g, 0x0008, &m.Strings, text)
	optTable(g, 0x1000, &m.DataIDs, u32)
	optList(g, 0x0010, &m.Spells, 4, u32)
	optPointer(g, 0x0080, &m.Armor, declared)
	optPointer(g, 0x0100, &m.Creature, creatureProfile)
	optPointer(g, 0x0020, &m.Weapon, declared)
	optPointer(g, 0x0040, &m.Hook, declared)
	opt(g, 0x0200, &m.ArmorHighlight, declared)
	opt(g, 0x0800, &m.WeaponHighlight, declared)
	opt(g, 0x0400, &m.ResistHighlight, declared)
	optPointer(g, 0x4000, &m.ArmorLevels, declared)
}
