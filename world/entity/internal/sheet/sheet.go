// Package sheet keeps the parts of the character sheet that decide how fast the player
// runs and how high it jumps.
package sheet

import (
	"math"
	"slices"

	"portalscope/net/msg"
)

// The skills of a character whose sheet has not come.
const (
	defaultRun  = 200
	defaultJump = 300
)

// The ids of attributes and vitals.
const (
	strength     = 1
	quickness    = 3
	coordination = 4
	stamina      = 3 // as a maximum; an update of the current level names the next id
)

// The keys of integer properties.
const (
	propertyEncumbrance = 5
	propertyCarrying    = 230 // each adds a fifth to what can be carried, up to five
	propertyAllTrades   = 326 // adds 5 to every skill
	propertySpecialised = 344 // adds 2 to every specialised skill
	propertyAllSkills   = 365 // adds 1 to every skill
)

// The bits of an enchantment's type.
const (
	onAttribute    = 0x1
	onSkill        = 0x10
	onEvery        = 0x2000
	multiplicative = 0x4000
	vitae          = 0x800000
	beneficial     = 0x2000000
)

const (
	maxSpells  = 512
	topRunRate = 4.5
	topSkill   = 800 // from which everyone runs at topRunRate
	leastJump  = 0.35
	gravity    = 9.8
)

// Sheet is plain data, and its slice is never written to, so assignment copies it.
type Sheet struct {
	Known                             bool // whether the server has described the character
	Strength, Quickness, Coordination uint32
	Run, Jump                         Skill
	Exhausted                         bool

	Encumbrance, Carrying, AllTrades, Specialised, AllSkills int32

	Spells    []Spell
	HeardRate float32 // the server's own run rate, until the sheet gives a different one
}

// Skill is what a character has put into a skill, on top of its attributes.
type Skill struct {
	Points      uint32
	Specialised bool
}

// Spell is an enchantment on an attribute or a skill.
type Spell struct {
	msg.LayeredSpell
	Category         uint16
	Power, Type, Key uint32
	Value            float32
	Timed            bool // unlike those of items, and the vitae penalty
}

// Receive takes any message, and heeds those that change the sheet.
func (s *Sheet) Receive(m msg.Message) {
	before := *s
	if s.apply(m) && s.ruledRunRate() != before.ruledRunRate() {
		s.HeardRate = 0
	}
}

// HearRunRate takes the rate at which the server shows the character running.
func (s *Sheet) HearRunRate(rate float32) {
	if rate >= 1 && rate <= 4*topRunRate {
		s.HeardRate = rate
	}
}

// RunRate is the running speed as a multiple of the running animation's.
func (s *Sheet) RunRate() float32 {
	if s.HeardRate != 0 {
		return s.HeardRate
	}
	return s.ruledRunRate()
}

func (s *Sheet) ruledRunRate() float32 {
	skill := s.RunSkill()
	if skill >= topSkill {
		return topRunRate
	}
	return (s.loadFactor()*11*skill/(skill+200) + 4) / 4
}

// JumpSpeed is the upward speed, in m/s, of a jump with a power from 0 to 1.
func (s *Sheet) JumpSpeed(power float32) float32 {
	skill := s.JumpSkill()
	height := max(leastJump, s.loadFactor()*(22.2*skill/(skill+1300)+0.05)*power)
	return float32(math.Sqrt(2 * gravity * float64(height)))
}

// CanJump reports whether the character is light enough to leave the ground.
func (s *Sheet) CanJump() bool { return s.Burden() < 2 }

// RunSkill is the Run skill as it stands now.
func (s *Sheet) RunSkill() float32 {
	if !s.Known {
		return defaultRun
	}
	return s.skill(msg.SkillRun, s.Run, s.attribute(quickness, s.Quickness))
}

// JumpSkill is the Jump skill as it stands now.
func (s *Sheet) JumpSkill() float32 {
	if !s.Known {
		return defaultJump
	}
	return s.skill(msg.SkillJump, s.Jump, round((s.attribute(strength, s.Strength)+s.attribute(coordination, s.Coordination))/2))
}

// Burden is the load as a share of what the character carries with ease.
func (s *Sheet) Burden() float32 {
	if s.Encumbrance <= 0 {
		return 0
	}
	capacity := s.attribute(strength, s.Strength) * float32(150+30*min(max(s.Carrying, 0), 5))
	return float32(s.Encumbrance) / max(capacity, 1)
}

func (s *Sheet) loadFactor() float32 { return min(max(2-s.Burden(), 0), 1) }

func (s *Sheet) attribute(id, base uint32) float32 {
	times, plus := s.enchantment(onAttribute, id)
	return max(round(float32(base)*times+plus), 0)
}

func (s *Sheet) skill(id uint32, skill Skill, fromAttributes float32) float32 {
	if s.Exhausted {
		return 0
	}
	times, plus := s.enchantment(onSkill, id)
	plus += 5 * float32(s.AllTrades)
	if skill.Specialised {
		plus += 2 * float32(s.Specialised)
	}
	return max(round((fromAttributes+float32(skill.Points)+float32(s.AllSkills))*times+plus), 0)
}

// enchantment sums the spells on one value. Of those in one category, only the strongest counts.
func (s *Sheet) enchantment(kind, id uint32) (times, plus float32) {
	applies := func(e Spell) bool { return e.Type&kind != 0 && (e.Key == id || e.Type&(onEvery|vitae) != 0) }
	times = 1
	for i, e := range s.Spells {
		if !applies(e) {
			continue
		}
		rival := func(o Spell) bool { return o.Category == e.Category && applies(o) }
		if slices.ContainsFunc(s.Spells[:i], func(o Spell) bool { return rival(o) && o.Power > e.Power }) ||
			slices.ContainsFunc(s.Spells[i+1:], func(o Spell) bool { return rival(o) && o.Power >= e.Power }) {
			continue
		}
		if e.Type&multiplicative != 0 {
			times = min(times*e.Value, 100)
		} else {
			plus += e.Value
		}
	}
	return times, plus
}

func round(f float32) float32 { return float32(math.Round(float64(f))) }
