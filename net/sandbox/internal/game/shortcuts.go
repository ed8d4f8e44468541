package game

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world/spawn"
)

const shortcutSlots, barLength = 18, 100

// SpellbookState is the spells of the world that a character has given up.
type SpellbookState struct{ ForgottenSpells []uint32 }

// shortcuts keeps a character's shortcuts and spell bars, its book's filter, and the components that it wants.
type shortcuts struct{ *base }

func (f *shortcuts) register(t *table) {
	on(t.inWorld, f.add)
	on(t.inWorld, func(p player, m *msg.RemoveShortCut) { p.char.Options.Shortcuts = shortcutsBut(p, m.Index) })
	on(t.inWorld, f.addSpell)
	on(t.inWorld, f.removeSpell)
	on(t.inWorld, func(p player, m *msg.SpellbookFilter) { p.char.Options.SpellFilters = m.Filters })
	on(t.inWorld, f.wantComponent)
	on(t.inWorld, f.forget)
}

func shortcutsBut(p player, slot uint32) []msg.Shortcut {
	return slices.DeleteFunc(p.char.Options.Shortcuts, func(s msg.Shortcut) bool { return s.Index == slot })
}

func (f *shortcuts) add(p player, m *msg.AddShortCut) {
	if m.Index >= shortcutSlots {
		f.ignore()
		return
	}
	p.char.Options.Shortcuts = append(shortcutsBut(p, m.Index), m.Shortcut)
}

func (f *shortcuts) addSpell(p player, m *msg.AddSpellFavorite) {
	bars := &p.char.Options.SpellBars
	if m.Bar >= uint32(len(bars)) || len(bars[m.Bar]) >= barLength {
		f.ignore()
		return
	}
	if bar := bars[m.Bar]; !slices.Contains(bar, m.SpellID) { // ACE moves none that is there already
		bars[m.Bar] = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID)
	}
}

func (f *shortcuts) removeSpell(p player, m *msg.RemoveSpellFavorite) {
	bars := &p.char.Options.SpellBars
	if m.Bar >= uint32(len(bars)) {
		f.ignore()
		return
	}
	bars[m.Bar] = slices.DeleteFunc(bars[m.Bar], func(id uint32) bool { return id == m.SpellID })
}

func (f *shortcuts) wantComponent(p player, m *msg.SetDesiredComponentLevel) {
	if !slices.ContainsFunc(f.content.classes, func(c *class) bool { return c.is(spawn.Component) && c.description.WCID == m.WCID }) {
		f.ignore()
		return
	}
	wanted := &p.char.Options.Components
	wanted.Set(m.WCID, m.Amount)
	wanted.Entries = slices.DeleteFunc(wanted.Entries, func(e msg.Entry[uint32]) bool { return e.Value == 0 })
}

func (f *shortcuts) forget(p player, m *msg.RemoveSpell) {
	exists := slices.ContainsFunc(f.content.Spells, func(s spawn.Spell) bool { return uint32(s.ID) == m.SpellID })
	if !exists || slices.Contains(p.char.ForgottenSpells, m.SpellID) {
		f.ignore()
		return
	}
	p.char.ForgottenSpells = append(p.char.ForgottenSpells, m.SpellID)
	p.send(&msg.MagicRemoveSpell{LayeredSpell: msg.LayeredSpell{SpellID: uint16(m.SpellID)}})
}
