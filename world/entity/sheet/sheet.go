// Package sheet owns the character sheet: attributes, vitals, skills and the enchantments
// on them, as the server has described them, and the rules that combine them.
package sheet

import (
	"math"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/pmath"
)

// The ids of attributes.
const (
	Strength = iota + 1
	Endurance
	Quickness
	Coordination
	Focus
	Self
)

// The ids of vitals, as maxima. An update of the current level names the next id.
const (
	Health  = 1
	Stamina = 3
	Mana    = 5
)

// The keys of integer properties that the rules use.
const (
	propertyCarrying      = 230 // each adds a fifth to what can be carried, up to five
	propertyMelee         = 300 // adds 10 to the skills of close combat
	propertyMissile       = 301
	propertyMagic         = 302
	propertyAllTrades     = 326 // adds 5 to every skill
	propertySpecialised   = 344 // adds 2 to every specialised skill
	propertyAllSkills     = 365 // adds 1 to every skill
	propertyGearHealth    = 379
	propertyEnlightenment = 390 // adds 2 to health and 1 to every trained skill
)

// The bits of an enchantment's type.
const (
	onAttribute    = uint32(msg.EnchantAttribute)
	onVital        = uint32(msg.EnchantVital)
	onSkill        = uint32(msg.EnchantSkill)
	onEvery        = uint32(msg.EnchantEvery)
	multiplicative = uint32(msg.EnchantMultiplies)
	vitae          = uint32(msg.EnchantVitae)
	cooldown       = uint32(msg.EnchantCooldown)
	beneficial     = uint32(msg.EnchantBeneficial)
)

// Sheet is plain data, and its slices are never written to, so assignment copies it.
type Sheet struct {
	Known    bool // whether the server has described the character
	Revision int  // counts the changes to anything but the vitals' current levels

	Attributes [Self]msg.Attribute // by id, less one
	Vitals     [3]msg.Vital        // by half the id
	Skills     msg.Table[msg.Skill]
	Ints       msg.Table[int32]
	Int64s     msg.Table[int64]
	Spells     []Spell

	Exhausted bool
	HeardRate float32 // the server's own run rate, until the sheet gives a different one
}

// Spell is an enchantment in force.
type Spell struct {
	msg.LayeredSpell
	Category         uint16
	Power, Type, Key uint32
	Value            float32
	Timed            bool          // unlike those of items, and the vitae penalty
	Ends             time.Duration // on the clock that Receive is given
}

// IsVitae reports whether it is the penalty for dying.
func (e Spell) IsVitae() bool { return e.Type&vitae != 0 }

// IsCooldown reports whether it only times an item's next use.
func (e Spell) IsCooldown() bool { return e.Type&cooldown != 0 }

// Beneficial reports whether the server calls it a blessing.
func (e Spell) Beneficial() bool { return e.Type&beneficial != 0 }

// Value is a figure without its enchantments, and with them.
type Value struct{ Base, Current int }

// Int is an integer property, or zero.
func (s *Sheet) Int(key uint32) int {
	value, _ := s.Ints.Get(key)
	return int(value)
}

// Attribute is the attribute with an id, or zero if there is none.
func (s *Sheet) Attribute(id uint32) Value {
	if id < Strength || id > Self {
		return Value{}
	}
	const floor = 10
	a := s.Attributes[id-1]
	return s.enchanted(onAttribute, id, int(a.Start)+int(a.Ranks), 0, floor)
}

// Maximum is the most that Health, Stamina or Mana can be.
func (s *Sheet) Maximum(id uint32, f dat.Formula) Value {
	const floor = 5
	v := s.Vitals[id/2]
	points := int(v.Start) + int(v.Ranks)
	if id == Health {
		points += s.Int(propertyGearHealth) + 2*s.Int(propertyEnlightenment)
	}
	from := s.formula(f)
	return Value{points + from.Base, s.enchanted(onVital, id, points+from.Current, 0, floor).Current}
}

// Skill is a skill's level. Give the zero Formula for one that cannot be used untrained, and is not trained.
func (s *Sheet) Skill(id uint32, f dat.Formula) Value {
	skill, _ := s.Skills.Get(id)
	points := int(skill.Init) + int(skill.Ranks) + s.Int(propertyAllSkills) + 10*s.Int(augmentationOf(id))
	late := 5 * s.Int(propertyAllTrades)
	if skill.Training >= msg.Trained {
		points += s.Int(propertyEnlightenment)
	}
	if skill.Training == msg.Specialized {
		late += 2 * s.Int(propertySpecialised)
	}
	from := s.formula(f)
	return Value{points + from.Base, s.enchanted(onSkill, id, points+from.Current, late, 0).Current}
}

func augmentationOf(skill uint32) (property uint32) {
	switch skill {
	case 41, 44, 45, 46, 49:
		return propertyMelee
	case 47:
		return propertyMissile
	case 31, 32, 33, 34, 43:
		return propertyMagic
	}
	return 0
}

// Load is what the character carries, and what it can carry with ease, in units of burden.
func (s *Sheet) Load() (carried, capacity int) {
	return max(s.Int(msg.PropertyBurden), 0), s.Attribute(Strength).Current * (150 + 30*min(max(s.Int(propertyCarrying), 0), 5))
}

func (s *Sheet) formula(f dat.Formula) Value {
	a, b := s.Attribute(f.Attribute1), s.Attribute(f.Attribute2)
	return Value{int(f.Of(uint32(a.Base), uint32(b.Base))), int(f.Of(uint32(a.Current), uint32(b.Current)))}
}

// enchanted applies the spells on one figure. Of those in one category, only the strongest
// counts. Late is added after they have multiplied, and no curse goes below floor.
func (s *Sheet) enchanted(kind, id uint32, base, late, floor int) Value {
	applies := func(e Spell) bool { return e.Type&kind != 0 && (e.Key == id || e.Type&(onEvery|vitae) != 0) }
	times, plus := float32(1), float32(late)
	for i, e := range s.Spells {
		switch {
		case !applies(e) || s.beaten(i, applies):
		case e.Type&multiplicative != 0:
			times = min(max(times*e.Value, 0), 100)
		default:
			plus += e.Value
		}
	}
	changed := float32(float32(base)*times) + plus
	return Value{base, max(pmath.Int(math.Round(float64(changed))), min(floor, base), 0)}
}

// Surpassed reports whether Spells[i] does nothing while another of its category lasts.
func (s *Sheet) Surpassed(i int) bool { return s.beaten(i, func(Spell) bool { return true }) }

func (s *Sheet) beaten(i int, among func(Spell) bool) bool {
	e := s.Spells[i]
	rival := func(o Spell) bool { return o.Category == e.Category && among(o) }
	return slices.ContainsFunc(s.Spells[:i], func(o Spell) bool { return rival(o) && o.Power > e.Power }) ||
		slices.ContainsFunc(s.Spells[i+1:], func(o Spell) bool { return rival(o) && o.Power >= e.Power })
}
