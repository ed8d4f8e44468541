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
