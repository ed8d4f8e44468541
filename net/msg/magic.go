package msg

import "portalscope/world"

// LayeredSpell is one casting of a spell among others of the same spell.
type LayeredSpell struct{ SpellID, Layer uint16 }

// Enchantment is a spell in force.
type Enchantment struct {
	LayeredSpell
	SpellCategory, HasSpellSetID  uint16
	PowerLevel                    uint32
	StartTime, Duration           float64
	Caster                        world.ObjectID
	DegradeModifier, DegradeLimit float32
	LastTimeDegraded              float64
	StatModType, StatModKey       uint32
	StatModValue                  float32
	SpellSetID                    uint32
}

// EnchantmentType is an Enchantment's StatModType: what it changes, and how.
type EnchantmentType uint32

// Some of its bits.
const (
	EnchantAttribute       EnchantmentType = 0x1
	EnchantVital           EnchantmentType = 0x2
	EnchantSkill           EnchantmentType = 0x10
	EnchantOne             EnchantmentType = 0x1000 // the one that StatModKey names
	EnchantEvery           EnchantmentType = 0x2000
	EnchantMultiplies      EnchantmentType = 0x4000
	EnchantAdds            EnchantmentType = 0x8000
	EnchantAdditiveDegrade EnchantmentType = 0x200000
	EnchantVitae           EnchantmentType = 0x800000
	EnchantCooldown        EnchantmentType = 0x1000000
	EnchantBeneficial      EnchantmentType = 0x2000000
)

const enchantmentSize = 60

func enchantment(c *codec, e *Enchantment) {
	each(c, u16, &e.SpellID, &e.Layer, &e.SpellCategory, &e.HasSpellSetID)
	u32(c, &e.PowerLevel)
	each(c, f64, &e.StartTime, &e.Duration)
	u32(c, &e.Caster)
	each(c, f32, &e.DegradeModifier, &e.DegradeLimit)
	f64(c, &e.LastTimeDegraded)
	each(c, u32, &e.StatModType, &e.StatModKey)
	f32(c, &e.StatModValue)
	if e.HasSpellSetID != 0 {
		u32(c, &e.SpellSetID)
	}
}

// Enchantments is all the spells in force on a character.
type Enchantments struct {
	Flags                               uint32
	Multiplicative, Additive, Cooldowns []Enchantment
	Vitae                               *Enchantment
}

func enchantments(c *codec, e *Enchantments) {
	g := flags(c, &e.Flags)
	optList(g, 0x1, &e.Multiplicative, enchantmentSize, enchantment)
	optList(g, 0x2, &e.Additive, enchantmentSize, enchantment)
	optList(g, 0x8, &e.Cooldowns, enchantmentSize, enchantment)
	optPointer(g, 0x4, &e.Vitae, enchantment)
}

// MagicUpdateEnchantment adds or renews an enchantment.
type MagicUpdateEnchantment struct {
	Event
	Enchantment
}

func (m *MagicUpdateEnchantment) wire(c *codec) {
	m.begin(c, 0x02C2)
	enchantment(c, &m.Enchantment)
}

// MagicUpdateMultipleEnchantments adds or renews several.
type MagicUpdateMultipleEnchantments struct {
	Event
	Enchantments []Enchantment
}

func (m *MagicUpdateMultipleEnchantments) wire(c *codec) {
	m.begin(c, 0x02C4)
	list(c, &m.Enchantments, enchantmentSize, enchantment)
}

// MagicRemoveEnchantment says that an enchantment has run out.
type MagicRemoveEnchantment struct {
	Event `number:"0x02C3"`
	LayeredSpell
}

// MagicRemoveMultipleEnchantments says that several have run out.
type MagicRemoveMultipleEnchantments struct {
	Event  `number:"0x02C5"`
	Spells []LayeredSpell
}

// MagicDispelEnchantment removes an enchantment without a notice.
type MagicDispelEnchantment struct {
	Event `number:"0x02C7"`
	LayeredSpell
}

// MagicDispelMultipleEnchantments removes several without a notice.
type MagicDispelMultipleEnchantments struct {
	Event  `number:"0x02C8"`
	Spells []LayeredSpell
}

// MagicPurgeEnchantments removes every enchantment that has a duration, as at death.
type MagicPurgeEnchantments struct {
	Event `number:"0x02C6"`
}

// MagicPurgeBadEnchantments removes the harmful ones among them.
type MagicPurgeBadEnchantments struct {
	Event `number:"0x0312"`
}

// MagicUpdateSpell adds a spell to the spellbook.
type MagicUpdateSpell struct {
	Event `number:"0x02C1"`
	LayeredSpell
}

// MagicRemoveSpell takes a spell out of the spellbook.
type MagicRemoveSpell struct {
	Event `number:"0x01A8"`
	LayeredSpell
}

// CastUntargetedSpell casts a spell that needs no target.
type CastUntargetedSpell struct {
	Action  `number:"0x0048"`
	SpellID uint32
}

// CastTargetedSpell casts a spell at an object.
type CastTargetedSpell struct {
	Action  `number:"0x004A"`
	Target  world.ObjectID
	SpellID uint32
}

// RemoveSpell asks to forget a spell.
type RemoveSpell struct {
	Action  `number:"0x01A8"`
	SpellID uint32
}

// AddSpellFavorite puts a spell on a spell bar.
type AddSpellFavorite struct {
	Action              `number:"0x01E3"`
	SpellID, Index, Bar uint32
}

// RemoveSpellFavorite takes a spell off a spell bar.
type RemoveSpellFavorite struct {
	Action       `number:"0x01E4"`
	SpellID, Bar uint32
}

// SpellbookFilter saves which schools and levels the spellbook shows.
type SpellbookFilter struct {
	Action  `number:"0x0286"`
	Filters uint32
}

// SetDesiredComponentLevel saves how many of a component to buy.
type SetDesiredComponentLevel struct {
	Action       `number:"0x0224"`
	WCID, Amount uint32
}
