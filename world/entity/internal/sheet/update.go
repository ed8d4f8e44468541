package sheet

import (
	"slices"

	"portalscope/net/msg"
)

// apply reports whether the message is one that can change the sheet.
func (s *Sheet) apply(m msg.Message) bool {
	switch m := m.(type) {
	case *msg.PlayerDescription:
		s.describe(m)
	case *msg.PrivateUpdateAttribute:
		s.setAttribute(m.Property, m.Value)
	case *msg.PrivateUpdateVital:
		s.setVital(m.Property, m.Value.Current)
	case *msg.PrivateUpdateAttribute2ndLevel:
		s.setVital(m.Property, m.Value)
	case *msg.PrivateUpdateSkill:
		s.setSkill(m.Property, m.Value)
	case *msg.PrivateUpdatePropertyInt:
		s.setProperty(m.Property, m.Value)
	case *msg.MagicUpdateEnchantment:
		s.enchant(m.Enchantment)
	case *msg.MagicUpdateMultipleEnchantments:
		s.enchant(m.Enchantments...)
	case *msg.MagicRemoveEnchantment:
		s.dispel(m.LayeredSpell)
	case *msg.MagicDispelEnchantment:
		s.dispel(m.LayeredSpell)
	case *msg.MagicRemoveMultipleEnchantments:
		s.dispel(m.Spells...)
	case *msg.MagicDispelMultipleEnchantments:
		s.dispel(m.Spells...)
	case *msg.MagicPurgeEnchantments:
		s.drop(func(e Spell) bool { return e.Timed })
	case *msg.MagicPurgeBadEnchantments:
		s.drop(func(e Spell) bool { return e.Timed && e.Type&beneficial == 0 })
	default:
		return false
	}
	return true
}

func (s *Sheet) describe(m *msg.PlayerDescription) {
	*s = Sheet{Known: len(m.Attributes) > 0}
	for _, a := range m.Attributes {
		s.setAttribute(a.ID, a)
	}
	for _, v := range m.Vitals {
		s.setVital(v.ID, v.Current)
	}
	for _, e := range m.Skills.Entries {
		s.setSkill(e.Key, e.Value)
	}
	for _, e := range m.Ints.Entries {
		s.setProperty(e.Key, e.Value)
	}
	if all := m.Enchantments; all != nil {
		s.enchant(slices.Concat(all.Multiplicative, all.Additive)...)
		if all.Vitae != nil {
			s.enchant(*all.Vitae)
		}
	}
}

func (s *Sheet) setAttribute(id uint32, a msg.Attribute) {
	switch value := a.Start + a.Ranks; id {
	case strength:
		s.Strength = value
	case quickness:
		s.Quickness = value
	case coordination:
		s.Coordination = value
	}
}

func (s *Sheet) setVital(id, current uint32) {
	if id == stamina || id == stamina+1 {
		s.Exhausted = current == 0
	}
}

func (s *Sheet) setSkill(id uint32, skill msg.Skill) {
	switch value := (Skill{skill.Init + uint32(skill.Ranks), skill.Training == msg.Specialized}); id {
	case msg.SkillRun:
		s.Run = value
	case msg.SkillJump:
		s.Jump = value
	}
}

func (s *Sheet) setProperty(key uint32, value int32) {
	switch key {
	case propertyEncumbrance:
		s.Encumbrance = value
	case propertyCarrying:
		s.Carrying = value
	case propertyAllTrades:
		s.AllTrades = value
	case propertySpecialised:
		s.Specialised = value
	case propertyAllSkills:
		s.AllSkills = value
	}
}

func (s *Sheet) enchant(all ...msg.Enchantment) {
	for _, e := range all {
		s.dispel(e.LayeredSpell)
		sound := e.StatModValue > -1e4 && e.StatModValue < 1e4
		if sound && e.StatModType&(onAttribute|onSkill) != 0 && len(s.Spells) < maxSpells {
			s.Spells = append(s.Spells, Spell{
				LayeredSpell: e.LayeredSpell, Category: e.SpellCategory, Power: e.PowerLevel,
				Type: e.StatModType, Key: e.StatModKey, Value: e.StatModValue, Timed: e.Duration >= 0 && e.StatModType&vitae == 0,
			})
		}
	}
}

// dispel removes spells. A character has one vitae penalty, whatever layer a message gives it.
func (s *Sheet) dispel(gone ...msg.LayeredSpell) {
	s.drop(func(e Spell) bool {
		return slices.ContainsFunc(gone, func(g msg.LayeredSpell) bool {
			return g.SpellID == e.SpellID && (g.Layer == e.Layer || e.Type&vitae != 0)
		})
	})
}

// drop leaves Spells as a fresh slice, which no copy of the sheet shares.
func (s *Sheet) drop(unwanted func(Spell) bool) {
	s.Spells = slices.DeleteFunc(slices.Clone(s.Spells), unwanted)
}
