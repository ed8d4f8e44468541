package hud

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

// barTabs is the height of the row that chooses among the spell bars, before scaling.
const barTabs = 20

var numerals = [...]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII"}

// barSpells is the spells of the bar that is shown.
func (h *HUD) barSpells(m *play.Magic) []play.Spell {
	if h.spellBar == 0 || h.spellBar >= len(m.Bars) {
		return m.Bar
	}
	return m.Bars[h.spellBar]
}

// spellPage is the row of that bar which holds the readied one.
func (h *HUD) spellPage(m *play.Magic) (first int, page []play.Spell) {
	spells := h.barSpells(m)
	h.readied = max(min(h.readied, len(spells)-1), 0)
	first = h.readied / barSlots * barSlots
	return first, spells[first:min(first+barSlots, len(spells))]
}

// turnSpellPage shows the next row or the one before, and past a bar's end the next bar.
func (h *HUD) turnSpellPage(m *play.Magic, step int) {
	first, _ := h.spellPage(m)
	if next := first + step*barSlots; next >= 0 && next < len(h.barSpells(m)) {
		h.readied += step * barSlots
	} else {
		h.showSpellBar((h.spellBar + step + play.SpellBars) % play.SpellBars)
	}
}

func (h *HUD) showSpellBar(bar int) { h.spellBar, h.readied = bar, 0 }

// barLine is an order about a spell on a bar, which counts from 0.
func barLine(way string, spell uint32, bar int) string {
	if bar == 0 {
		return fmt.Sprintf("spellbar %s %d", way, spell)
	}
	return fmt.Sprintf("spellbar %s %d on %d", way, spell, bar+1)
}

func (h *HUD) droppingSpell(r ui.Rect) bool {
	if h.drag.spell.ID == 0 {
		return h.droppingUnless(r, "The spell bar is for spells. Drag an item to the quick bar.")
	}
	return h.dropping(r)
}

func (h *HUD) drawBarTabs(r ui.Rect) {
	for bar, numeral := range numerals {
		tab, color := column(r, bar, play.SpellBars), faded.Alpha(0.6)
		t := press(fmt.Sprint("bar ", bar+1), tab, h.withKey("Shows this spell bar", "power more"))
		if bars := h.now.Magic.Bars; bar < len(bars) && len(bars[bar]) > 0 {
			color = ink
		}
		if bar == h.spellBar {
			color = gold
		}
		paintRow(tab, t, bar == h.spellBar)
		label.write(tab, centred, color, numeral)
		if t.Clicked {
			h.showSpellBar(bar)
		}
		if h.droppingSpell(tab) {
			h.c.Run(barLine("add", h.takeDragged().spell.ID, bar))
		}
	}
}

func (h *HUD) drawSpellBar(r ui.Rect) {
	magic := &h.now.Magic
	h.drawBarTabs(cutTop(&r, barTabs-4))
	cutTop(&r, 4)
	first, page := h.spellPage(magic)
	if pages := (len(h.barSpells(magic)) + barSlots - 1) / barSlots; pages < 2 {
		starGlyph.paint(slotAt(r, 0, 0), 16, violet)
	} else if captioned("page", fmt.Sprintf("%d/%d", first/barSlots+1, pages), slotAt(r, 0, 0), ordinary, "Shows the next row of spells") {
		h.readied = (first + barSlots) % (pages * barSlots)
	}
	whole := r
	cutLeft(&r, 6)
	onSpell := false
	if len(page) == 0 {
		nothing(r, "Drag spells here from the spell book.")
	}
	for i := range barSlots * min(len(page), 1) {
		slot := slotAt(r, 1+i, 0)
		t := press(fmt.Sprint("spell ", i+1), slot, "")
		paintWell(slot, t.Hovered)
		if i < len(page) {
			onSpell = onSpell || slot.Contains(imgui.MousePos())
			h.drawBarSpell(slot, t, &page[i], first+i)
		}
	}
	// Anywhere but on a spell, a drop goes to the end.
	if !onSpell && h.droppingSpell(whole) {
		h.dropOnSpellBar(len(h.barSpells(magic)))
	}
}

func (h *HUD) dropOnSpellBar(index int) {
	h.run("%s at %d", barLine("add", h.takeDragged().spell.ID, h.spellBar), index+1)
}

func (h *HUD) drawBarSpell(slot ui.Rect, t ui.Touch, spell *play.Spell, index int) {
	h.paintIcon(slot.Inset(px(2)), icon{base: spell.Icon}, spell.Name)
	if h.now.Magic.Casting == spell.ID {
		ui.Fill(slot, violet.Alpha(0.4), 4)
	}
	if h.casting() {
		paintKey(slot, h.c.KeyFor(fmt.Sprint("hotkey ", index%barSlots+1)))
	}
	if index == h.readied {
		stroke(slot, gold, 4)
	}
	switch {
	case h.droppingSpell(slot):
		h.dropOnSpellBar(index)
	case h.drag.active():
	case t.Held && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		h.drag = drag{spell: *spell}
	case t.Clicked:
		h.readied = index
		h.run("cast %d", spell.ID)
	case t.Asked:
		h.c.Run(barLine("remove", spell.ID, h.spellBar))
	case t.Hovered:
		card(spell.Name, cmp.Or(spell.Description, spellFacts(spell)), "Click to cast, or drag to move. Right-click to take it off the bar.")
	}
}

func (h *HUD) isOnSpellBar(spell uint32) bool {
	return slices.ContainsFunc(h.barSpells(&h.now.Magic), func(s play.Spell) bool { return s.ID == spell })
}
