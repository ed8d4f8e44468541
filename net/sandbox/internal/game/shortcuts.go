package game

import (
	"slices"

	"portalscope/net/msg"
)

const shortcutSlots, barLength = 18, 100

// shortcuts keeps a character's shortcuts and spell bars.
type shortcuts struct{ *base }

func (f *shortcuts) register(t *table) {
	on(t.inWorld, f.add)
	on(t.inWorld, func(p player, m *msg.RemoveShortCut) { p.char.Options.Shortcuts = shortcutsBut(p, m.Index) })
	on(t.inWorld, f.addSpell)
	on(t.inWorld, f.removeSpell)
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
	bar := slices.DeleteFunc(bars[m.Bar], func(id uint32) bool { return id == m.SpellID })
	bars[m.Bar] = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID)
}

func (f *shortcuts) removeSpell(p player, m *msg.RemoveSpellFavorite) {
	bars := &p.char.Options.SpellBars
	if m.Bar >= uint32(len(bars)) {
		f.ignore()
		return
	}
	bars[m.Bar] = slices.DeleteFunc(bars[m.Bar], func(id uint32) bool { return id == m.SpellID })
}
