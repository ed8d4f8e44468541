package dat

import (
	"bytes"
	"math/bits"
)

// SpellTable is every spell, as far as a client knows it. What a spell does is the server's business.
type SpellTable struct {
	ID         ID
	Spells     []Spell
	Sets       []SpellSet
	buckets    uint16
	setBuckets uint8
}

// School is a school of magic.
type School uint32

// The schools.
const (
	SchoolWar School = iota + 1
	SchoolLife
	SchoolItem
	SchoolCreature
	SchoolVoid
)

// SpellFlags says how a spell behaves.
type SpellFlags uint32

// Some spell flags.
const (
	SpellResistable SpellFlags = 0x1
	SpellBeneficial SpellFlags = 0x4
	SpellOnSelf     SpellFlags = 0x8
	SpellProjectile SpellFlags = 0x100
	SpellFellowship SpellFlags = 0x2000
)

// SpellKind is what sort of thing a spell does.
type SpellKind uint32

// Some kinds of spell.
const (
	KindEnchantment       SpellKind = 1
	KindProjectile        SpellKind = 2
	KindBoost             SpellKind = 3
	KindPortalSummon      SpellKind = 7
	KindFellowEnchantment SpellKind = 12
	lastSpellKind         SpellKind = 15
)

// Spell is one spell.
type Spell struct {
	Key               uint32
	Name, Description string
	School            School
	Icon              ID
	Category          uint32 // of the enchantments in one category, only the most powerful counts
	Flags             SpellFlags
	Mana              uint32
	Range, RangeMod   float32 // it reaches Range + RangeMod times the caster's skill, in metres
	Power             uint32
	Economy           float32 // nothing reads it
	FormulaVersion    uint32
	ComponentLoss     float32
	Kind              SpellKind
	KindKey           uint32 // Key again

	Duration                      float64 // seconds, of an enchantment
	DegradeModifier, DegradeLimit float32
	PortalLifetime                float64

	Formula                                  [8]uint32 // keys of components; 0 is an empty slot
	CasterEffect, TargetEffect, FizzleEffect uint32    // keys of an object's effect table
	RecoveryInterval                         float64
	RecoveryAmount                           float32
	Order                                    uint32 // in the spell book
	TargetType                               uint32 // the item types that a server lets it be cast at
	ManaPerTarget                            uint32
}

// SpellSet is the spells that a set of equipment grants.
type SpellSet struct {
	Key   uint32
	Tiers []SpellTier
}

// SpellTier is what a SpellSet grants from so many pieces on.
type SpellTier struct {
	Pieces uint32
	Spells []uint32
}

// ComponentTable is everything that spells are made of.
type ComponentTable struct {
	ID         ID
	Components []Component
	buckets    uint16
}

// Component is one ingredient of spells.
type Component struct {
	Key      uint32
	Name     string `dat:"swapped"`
	Category uint32
	Icon     ID
	Type     uint32 // 1 scarab, 2 herb, 3 powder, 4 potion, 5 talisman, 6 taper
	Gesture  uint32 // a motion command
	Time     float32
	Word     string `dat:"swapped"` // its part of the incantation
	Loss     float32
}

func (t *SpellTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.buckets, &t.Spells)
	sets := c.number(3, len(t.Sets))
	u8(c, &t.setBuckets)
	items(c, &t.Sets, sets, 8, func(s *SpellSet, c *codec) {
		u32(c, &s.Key)
		tiers := c.number(2, len(s.Tiers))
		c.number(2, 0) // the game's files have none, and other writers a count of buckets
		items(c, &s.Tiers, tiers, 8, func(t *SpellTier, c *codec) {
			u32(c, &t.Pieces)
			dwordList(c, 4, &t.Spells)
		})
	})
}

func (s *Spell) code(c *codec) {
	u32(c, &s.Key)
	offset := c.swappedText(&s.Name) % 0x12107680
	offset += c.swappedText(&s.Description) % 0xBEADCF45
	u32(c, &s.School)
	u32(c, &s.Icon)
	u32(c, &s.Category)
	u32(c, &s.Flags)
	u32(c, &s.Mana)
	c.floats(&s.Range, &s.RangeMod)
	u32(c, &s.Power)
	c.floats(&s.Economy)
	u32(c, &s.FormulaVersion)
	c.floats(&s.ComponentLoss)
	u32(c, &s.Kind)
	u32(c, &s.KindKey)
	switch {
	case s.Kind == KindEnchantment, s.Kind == KindFellowEnchantment:
		c.double(&s.Duration)
		c.floats(&s.DegradeModifier, &s.DegradeLimit)
	case s.Kind == KindPortalSummon:
		c.double(&s.PortalLifetime)
	case s.Kind > lastSpellKind:
		c.fail("spell %d is of the unknown kind %d", s.Key, s.Kind)
	}
	for i, component := range s.Formula {
		stored := when(component != 0, component+offset)
		if u32(c, &stored); !c.writing {
			s.Formula[i] = when(stored != 0, stored-offset)
		}
	}
	u32s(c, &s.CasterEffect, &s.TargetEffect, &s.FizzleEffect)
	c.double(&s.RecoveryInterval)
	c.floats(&s.RecoveryAmount)
	u32s(c, &s.Order, &s.TargetType, &s.ManaPerTarget)
}

func (t *ComponentTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.buckets, &t.Components)
}

// swappedText moves a padded string that is stored with the halves of each byte exchanged.
// It returns the text's hash, by which a spell's formula is hidden.
func (c *codec) swappedText(s *string) (hash uint32) {
	plain := codec{writing: true}
	if c.writing {
		if plain.letters(s, 0); plain.err != nil {
			c.fail("%q has a letter that Windows-1252 lacks", *s)
		}
	}
	n := c.number(2, len(plain.buf))
	if !c.fits(n, 1) {
		return 0
	}
	if stored := c.next(n); c.writing {
		swapNibbles(stored, plain.buf)
	} else {
		plain = codec{buf: make([]byte, n)}
		swapNibbles(plain.buf, stored)
		plain.letters(s, n)
	}
	c.align()
	text, _, _ := bytes.Cut(plain.buf, []byte{0})
	return KeyHash(text)
}

func swapNibbles(to, from []byte) {
	for i, b := range from {
		to[i] = bits.RotateLeft8(b, 4)
	}
}
