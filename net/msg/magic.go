package msg

import "portalscope/world"

// LayeredSpell is one casting of a spell among others of the same spell.
type LayeredSpell struct{ SpellID, Layer uint16 }

func layeredSpell(c *codec, s *LayeredSpell) { each(c, u16, &s.SpellID, &s.Layer) }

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
	Event
	LayeredSpell
}

func (m *MagicRemoveEnchantment) wire(c *codec) {
	m.begin(c, 0x02C3)
	layeredSpell(c, &m.LayeredSpell)
}

// MagicRemoveMultipleEnchantments says that several have run out.
type MagicRemoveMultipleEnchantments struct {
	Event
	Spells []LayeredSpell
}

func (m *MagicRemoveMultipleEnchantments) wire(c *codec) {
	m.begin(c, 0x02C5)
	list(c, &m.Spells, 4, layeredSpell)
}

// MagicDispelEnchantment removes an enchantment without a notice.
type MagicDispelEnchantment struct {
	Event
	LayeredSpell
}

func (m *MagicDispelEnchantment) wire(c *codec) {
	m.begin(c, 0x02C7)
	layeredSpell(c, &m.LayeredSpell)
}

// MagicDispelMultipleEnchantments removes several without a notice.
type MagicDispelMultipleEnchantments struct {
	Event
	Spells []LayeredSpell
}

func (m *MagicDispelMultipleEnchantments) wire(c *codec) {
	m.begin(c, 0x02C8)
	list(c, &m.Spells, 4, layeredSpell)
}

// MagicPurgeEnchantments removes every enchantment that has a duration, as at death.
type MagicPurgeEnchantments struct{ Event }

func (m *MagicPurgeEnchantments) wire(c *codec) { m.begin(c, 0x02C6) }

// MagicPurgeBadEnchantments removes the harmful ones among them.
type MagicPurgeBadEnchantments struct{ Event }

func (m *MagicPurgeBadEnchantments) wire(c *codec) { m.begin(c, 0x0312) }

// MagicUpdateSpell adds a spell to the spellbook.
type MagicUpdateSpell struct {
	Event
	LayeredSpell
}

func (m *MagicUpdateSpell) wire(c *codec) {
	m.begin(c, 0x02C1)
	layeredSpell(c, &m.LayeredSpell)
}

// MagicRemoveSpell takes a spell out of the spellbook.
type MagicRemoveSpell struct {
	Event
	LayeredSpell
}

func (m *MagicRemoveSpell) wire(c *codec) {
	m.begin(c, 0x01A8)
	layeredSpell(c, &m.LayeredSpell)
}

// CastUntargetedSpell casts a spell that needs no target.
type CastUntargetedSpell struct {
	Action
	SpellID uint32
}

func (m *CastUntargetedSpell) wire(c *codec) {
	m.begin(c, 0x0048)
	u32(c, &m.SpellID)
}

// CastTargetedSpell casts a spell at an object.
type CastTargetedSpell struct {
	Action
	Target  world.ObjectID
	SpellID uint32
}

func (m *CastTargetedSpell) wire(c *codec) {
	m.begin(c, 0x004A)
	u32(c, &m.Target)
	u32(c, &m.SpellID)
}

// RemoveSpell asks to forget a spell.
type RemoveSpell struct {
	Action
	SpellID uint32
}

func (m *RemoveSpell) wire(c *codec) {
	m.begin(c, 0x01A8)
	u32(c, &m.SpellID)
}

// AddSpellFavorite puts a spell on a spell bar.
type AddSpellFavorite struct {
	Action
	SpellID, Index, Bar uint32
}

func (m *AddSpellFavorite) wire(c *codec) {
	m.begin(c, 0x01E3)
	each(c, u32, &m.SpellID, &m.Index, &m.Bar)
}

// RemoveSpellFavorite takes a spell off a spell bar.
type RemoveSpellFavorite struct {
	Action
	SpellID, Bar uint32
}

func (m *RemoveSpellFavorite) wire(c *codec) {
	m.begin(c, 0x01E4)
	each(c, u32, &m.SpellID, &m.Bar)
}

// SpellbookFilter saves which schools and levels the spellbook shows.
type SpellbookFilter struct {
	Action
	Filters uint32
}

func (m *SpellbookFilter) wire(c *codec) {
	m.begin(c, 0x0286)
	u32(c, &m.Filters)
}

// SetDesiredComponentLevel saves how many of a component to buy.
type SetDesiredComponentLevel struct {
	Action
	WCID, Amount uint32
}

func (m *SetDesiredComponentLevel) wire(c *codec) {
	m.begin(c, 0x0224)
	each(c, u32, &m.WCID, &m.Amount)
}
