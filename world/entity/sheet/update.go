package sheet

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world/entity/internal/dispatch"
	"portalscope/world/pmath"
)

// Limits on what a server can make a sheet hold. A fully enchanted character has about 400 spells.
const (
	maxSpells   = 1024
	maxEntries  = 1024
	longestLife = 10 * 365 * 24 * time.Hour
)

// Handles reports whether Receive heeds messages of this type.
func Handles(m msg.Message) bool { return handlers.For(m) != nil }

// Receive takes any message, and heeds those that change the sheet.
func (s *Sheet) Receive(m msg.Message, now time.Duration) {
	handle := handlers.For(m)
	if handle == nil {
		return
	}
	before := *s
	handle(change{s, now}, m)
	if _, onlyCurrent := m.(*msg.PrivateUpdateAttribute2ndLevel); !onlyCurrent {
		s.Revision = before.Revision + 1
	}
	if s.HeardRate != 0 && s.ruledRunRate() != before.ruledRunRate() {
		s.HeardRate = 0
	}
}

// change is a sheet at the moment of a message.
type change struct {
	*Sheet
	now time.Duration
}

var handlers = dispatch.Table[change]{}

func on[M msg.Message](handle func(change, M)) { dispatch.On(handlers, handle) }

func init() {
	on(func(s change, m *msg.PlayerDescription) { s.describe(m, s.now) })
	on(func(s change, m *msg.PrivateUpdateAttribute) { s.setAttribute(m.Property, m.Value) })
	on(func(s change, m *msg.PrivateUpdateVital) { s.setVital(m.Property, m.Value) })
	on(func(s change, m *msg.PrivateUpdateAttribute2ndLevel) { s.setCurrent(m.Property-1, m.Value) })
	on(func(s change, m *msg.PrivateUpdateSkill) { set(&s.Skills, m.Property, m.Value) })
	on(func(s change, m *msg.PrivateUpdateSkillLevel) {
		skill, _ := s.Skills.Get(m.Property)
		skill.Ranks = uint16(m.Value)
		set(&s.Skills, m.Property, skill)
	})
	on(func(s change, m *msg.PrivateUpdateSkillTraining) {
		skill, _ := s.Skills.Get(m.Property)
		skill.Training = m.Value
		set(&s.Skills, m.Property, skill)
	})
	on(func(s change, m *msg.PrivateUpdatePropertyInt) { set(&s.Ints, m.Property, m.Value) })
	on(func(s change, m *msg.PrivateUpdatePropertyInt64) { set(&s.Int64s, m.Property, m.Value) })
	on(func(s change, m *msg.MagicUpdateEnchantment) { s.enchant(s.now, m.Enchantment) })
	on(func(s change, m *msg.MagicUpdateMultipleEnchantments) { s.enchant(s.now, m.Enchantments...) })
	on(func(s change, m *msg.MagicRemoveEnchantment) { s.dispel(m.LayeredSpell) })
	on(func(s change, m *msg.MagicDispelEnchantment) { s.dispel(m.LayeredSpell) })
	on(func(s change, m *msg.MagicRemoveMultipleEnchantments) { s.dispel(m.Spells...) })
	on(func(s change, m *msg.MagicDispelMultipleEnchantments) { s.dispel(m.Spells...) })
	on(func(s change, _ *msg.MagicPurgeEnchantments) {
		s.drop(func(e Spell) bool { return e.Timed && !e.IsCooldown() })
	})
	on(func(s change, _ *msg.MagicPurgeBadEnchantments) {
		s.drop(func(e Spell) bool { return e.Timed && !e.IsCooldown() && !e.Beneficial() })
	})
}

func (s *Sheet) describe(m *msg.PlayerDescription, now time.Duration) {
	*s = Sheet{Known: len(m.Attributes) > 0, Skills: bounded(m.Skills), Ints: bounded(m.Ints), Int64s: bounded(m.Int64s)}
	for _, a := range m.Attributes {
		s.setAttribute(a.ID, a)
	}
	for _, v := range m.Vitals {
		s.setVital(v.ID, v)
	}
	if all := m.Enchantments; all != nil {
		s.enchant(now, slices.Concat(all.Multiplicative, all.Additive, all.Cooldowns)...)
		if all.Vitae != nil {
			s.enchant(now, *all.Vitae)
		}
	}
}

func bounded[V any](t msg.Table[V]) msg.Table[V] {
	return msg.Table[V]{Entries: append([]msg.Entry[V](nil), t.Entries[:min(len(t.Entries), maxEntries)]...)}
}

// set leaves the table with fresh entries, which no copy of the sheet shares.
func set[V any](t *msg.Table[V], key uint32, value V) {
	*t = bounded(*t)
	t.Set(key, value)
}

func (s *Sheet) setAttribute(id uint32, a msg.Attribute) {
	if id >= Strength && id <= Self {
		s.Attributes[id-1] = a
	}
}

// setVital takes the id of a maximum or of a current level, as servers differ.
func (s *Sheet) setVital(id uint32, v msg.Vital) {
	if id >= Health && id <= Mana+1 {
		s.Vitals[(id-1)/2] = v
		s.setCurrent(id-1, v.Current)
	}
}

// setCurrent takes such an id less one.
func (s *Sheet) setCurrent(index, level uint32) {
	if index /= 2; index < uint32(len(s.Vitals)) {
		s.Vitals[index].Current = level
	}
	if index == Stamina/2 {
		s.Exhausted = level == 0
	}
}

func (s *Sheet) enchant(now time.Duration, all ...msg.Enchantment) {
	for _, e := range all[:min(len(all), maxSpells)] {
		if s.dispel(e.LayeredSpell); len(s.Spells) == maxSpells {
			continue
		}
		spell := Spell{LayeredSpell: e.LayeredSpell, Category: e.SpellCategory, Power: e.PowerLevel, Type: e.StatModType, Key: e.StatModKey}
		if e.StatModValue > -1e4 && e.StatModValue < 1e4 {
			spell.Value = e.StatModValue
		} else {
			spell.Type &^= onAttribute | onVital | onSkill
		}
		// StartTime counts down from zero as the spell ages.
		if left := e.Duration + e.StartTime; e.Duration >= 0 && !spell.IsVitae() {
			spell.Timed, spell.Ends = true, now
			if left > 0 {
				spell.Ends += pmath.To[time.Duration](min(left, longestLife.Seconds()) * float64(time.Second))
			}
		}
		s.Spells = append(s.Spells, spell)
	}
}

// dispel removes spells. A character has one vitae penalty, whatever layer a message gives it.
func (s *Sheet) dispel(gone ...msg.LayeredSpell) {
	s.drop(func(e Spell) bool {
		return slices.ContainsFunc(gone, func(g msg.LayeredSpell) bool {
			return g.SpellID == e.SpellID && (g.Layer == e.Layer || e.IsVitae())
		})
	})
}

// drop leaves Spells as a fresh slice, which no copy of the sheet shares.
func (s *Sheet) drop(unwanted func(Spell) bool) {
	s.Spells = slices.DeleteFunc(slices.Clone(s.Spells), unwanted)
}
