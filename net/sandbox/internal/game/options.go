package game

import (
	"slices"

	"portalscope/net/msg"
)

// The settings that ACE gives a new character.
const (
	usualOptions1, usualOptions2 = 0x50C4A54A, 0x02948700
	autoRepeat                   = 0x2 // of Options1
)

// setOption takes the requests that save a client's settings. It replaces lists and never
// changes them, so checkpoints may share them.
func (h hero) setOption(m msg.Message) (handled bool) {
	const shortcutSlots, barLength = 18, 100
	o := &h.c.Options
	without := func(slot uint32) []msg.Shortcut {
		return slices.DeleteFunc(slices.Clone(o.Shortcuts), func(s msg.Shortcut) bool { return s.Index == slot })
	}
	barWithout := func(bar, spell uint32) []uint32 {
		return slices.DeleteFunc(slices.Clone(o.SpellBars[bar]), func(id uint32) bool { return id == spell })
	}
	switch m := m.(type) {
	case *msg.AddShortCut:
		if handled = m.Index < shortcutSlots; handled {
			o.Shortcuts = append(without(m.Index), m.Shortcut)
		}
	case *msg.RemoveShortCut:
		o.Shortcuts, handled = without(m.Index), true
	case *msg.AddSpellFavorite:
		if handled = m.Bar < uint32(len(o.SpellBars)) && len(o.SpellBars[m.Bar]) < barLength; handled {
			bar := barWithout(m.Bar, m.SpellID)
			o.SpellBars[m.Bar] = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID)
		}
	case *msg.RemoveSpellFavorite:
		if handled = m.Bar < uint32(len(o.SpellBars)); handled {
			o.SpellBars[m.Bar] = barWithout(m.Bar, m.SpellID)
		}
	case *msg.SetCharacterOptions:
		o.Options1, o.Options2, handled = m.Options.Options1, m.Options.Options2, true
	case *msg.SetSingleCharacterOption:
		const autoRepeatOption = 0
		if handled = m.Option == autoRepeatOption; handled && m.Value {
			o.Options1 |= autoRepeat
		} else if handled {
			o.Options1 &^= autoRepeat
		}
	}
	return handled
}
