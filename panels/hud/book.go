package hud

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

const bookPane = "spells"

func init() {
	register(kind{
		Name: bookPane, New: func() view { return new(book) }, Order: 30,
		Pages:  []Page{{"spells", "f5", "Spell book"}, activeSpells: {"enchantments", "f6", "Spells in effect"}, componentsTab: {Name: "components", Help: "Spell components"}},
		Button: "Spells",
		Glyph:  glyph{{8, 4, 5, 2.5, 1, 2.5, 1, 12.5, 5, 12.5, 8, 14, 11, 12.5, 15, 12.5, 15, 2.5, 11, 2.5, 8, 4}, {8, 4, 8, 14}},
	})
}

// The book's other tabs.
const activeSpells, componentsTab = 1, 2

// spellFilter leaves everything in when it is zero.
type spellFilter struct {
	search string
	shown  play.SpellFilter
}

func (f spellFilter) passes(s *play.Spell) bool { return f.shown.Shows(s) && matches(s.Name, f.search) }

// book is how the spell book is being read.
type book struct {
	tab    int
	filter spellFilter
	chosen uint32

	// A book may have thousands of spells, so it is sifted only when it or the filter changes.
	found     []*play.Spell
	foundIn   *play.Spell
	foundWith spellFilter
}

func (b *book) sift(all []play.Spell) []*play.Spell {
	if len(all) == 0 {
		return nil
	}
	if b.foundIn != &all[0] || b.foundWith != b.filter {
		b.found, b.foundIn, b.foundWith = nil, &all[0], b.filter
		for i := range all {
			if b.filter.passes(&all[i]) {
				b.found = append(b.found, &all[i])
			}
		}
	}
	return b.found
}

func spellFacts(s *play.Spell) string {
	var facts []string
	add := func(when bool, fact string) {
		if when {
			facts = append(facts, fact)
		}
	}
	add(s.School != "", s.School)
	add(s.Level > 0, fmt.Sprint("level ", s.Level))
	add(s.Mana > 0, fmt.Sprint(s.Mana, " mana"))
	add(s.Duration > 0, span(s.Duration))
	return strings.Join(facts, ", ")
}

func (b *book) frontTab() *int { return &b.tab }

func (*book) measure(h *HUD) (string, imgui.Vec2) {
	return "Spells", ui.V(paneWidth(), h.betweenFixtures(px(412), slotSide+barTabs+12))
}

func (b *book) draw(h *HUD, r ui.Rect) {
	top := cutTop(&r, 28)
	searchField(cutRight(&top, 84), "Find", &b.filter.search)
	cutRight(&top, 4)
	tabs(top, &b.tab, "Book", "In effect", "Components")
	cutTop(&r, 6)
	if b.tab == activeSpells {
		h.drawActiveSpells(r, b.filter.search)
		return
	}
	if b.tab == componentsTab {
		h.drawComponents(r, b.filter.search)
		return
	}
	b.filter.shown = h.now.Magic.Filter
	h.drawFilters(&r)
	found := b.sift(h.now.Magic.Book)
	if i := slices.IndexFunc(found, func(s *play.Spell) bool { return s.ID == b.chosen }); i >= 0 {
		h.drawChosenSpell(cutBottom(&r, 36), found[i])
	}
	switch {
	case len(found) > 0:
		rows("book", r, len(found), px(slotSide+2), func(i int, row ui.Rect) { b.drawKnownSpell(h, row, found[i]) })
	case len(h.now.Magic.Book) == 0:
		nothing(r, "You know no spells yet.")
	default:
		nothing(r, "You know no such spell.")
	}
}

// drawFilters has a switch for each school and level. With none of a row on, all of it shows.
func (h *HUD) drawFilters(r *ui.Rect) {
	shown := h.now.Magic.Filter
	toggle := func(title string, r ui.Rect, bit play.SpellFilter) {
		if button(title, r, leadingIf(shown&bit != 0), "") {
			h.c.Run(strings.TrimSpace("spellfilter " + (shown ^ bit).String()))
		}
	}
	row := cutTop(r, 21)
	for i, school := range play.Schools {
		toggle(school, column(row, i, len(play.Schools)), play.SchoolFilter(i))
	}
	cutTop(r, 4)
	row = cutTop(r, 21)
	for i, numeral := range numerals {
		toggle(numeral, column(row, i, play.SpellLevels), play.LevelFilter(i+1))
	}
	cutTop(r, 6)
}

// paintSpell is a row of two lines beside an icon.
func (h *HUD) paintSpell(r ui.Rect, s *play.Spell, color ui.Color, note string) {
	h.paintIcon(placed(cutLeft(&r, slotSide), middle, size(iconSide, iconSide)), icon{base: s.Icon}, s.Name)
	cutLeft(&r, 6)
	r = r.Inset(px(2))
	plain.write(cutTop(&r, 18), flushLeft, color, s.Name)
	small.write(r, flushLeft, faded, note)
}

func (b *book) drawKnownSpell(h *HUD, r ui.Rect, s *play.Spell) {
	t := sense("spell", r)
	ui.Name("known " + s.Name)
	paintRow(r, t, b.chosen == s.ID)
	h.paintSpell(r, s, ink, spellFacts(s))
	switch {
	case h.drag.active():
	case t.Held && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		h.drag.spell = *s
	case t.Twice:
		h.run("cast %d", s.ID)
	case t.Clicked:
		b.chosen = s.ID
	case t.Hovered:
		card(s.Name, s.Description, "Double-click to cast, or drag to the spell bar.")
	}
}

func (h *HUD) drawChosenSpell(r ui.Rect, s *play.Spell) {
	cutTop(&r, 8)
	if button("Cast it", cutLeft(&r, 84), leading, "") {
		h.run("cast %d", s.ID)
	}
	if button("Forget", cutRight(&r, 64), ordinary, "") {
		h.askToConfirm("Forget it", "Take "+s.Name+" out of your book for good?", fmt.Sprint("forget ", s.ID))
	}
	cutLeft(&r, 4)
	cutRight(&r, 4)
	title, way := "Put on the spell bar", "add"
	if h.isOnSpellBar(s.ID) {
		title, way = "Take off the spell bar", "remove"
	}
	if button(title, r, ordinary, "") {
		h.c.Run(barLine(way, s.ID, h.spellBar))
	}
}

func (h *HUD) drawActiveSpells(r ui.Rect, search string) {
	if len(h.now.Magic.Enchantments) == 0 {
		nothing(r, "No spell is on you.")
		return
	}
	active := slices.DeleteFunc(slices.Clone(h.now.Magic.Enchantments), func(e play.Enchantment) bool {
		return !matches(e.Name, search)
	})
	if len(active) == 0 {
		nothing(r, "No such spell is on you.")
		return
	}
	rows("active", r, len(active), px(slotSide+2), func(i int, row ui.Rect) {
		e := &active[i]
		color, note := ink, h.timeLeft(e)
		if e.Surpassed {
			color, note = faded, note+", surpassed by a stronger spell"
		} else if !e.Beneficial {
			color = ui.Bad
		}
		t := sense("spell", row)
		paintRow(row, t, false)
		if h.paintSpell(row, &e.Spell, color, note); t.Hovered {
			card(e.Name, e.Description, "")
		}
	})
}
