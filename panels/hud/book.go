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
		Pages:  []Page{{"spells", "f5", "Spell book"}, activeSpells: {"enchantments", "f6", "Spells in effect"}},
		Button: "Spells",
		Glyph:  glyph{{8, 4, 5, 2.5, 1, 2.5, 1, 12.5, 5, 12.5, 8, 14, 11, 12.5, 15, 12.5, 15, 2.5, 11, 2.5, 8, 4}, {8, 4, 8, 14}},
	})
}

// activeSpells is the book's second tab.
const activeSpells = 1

const spellLevels = 8

// schools are the first words of the schools' names.
var schools = []string{"Creature", "Item", "Life", "War", "Void"}

// spellFilter leaves everything in when it is zero.
type spellFilter struct {
	search, school string
	level          int
}

func (f spellFilter) passes(s *play.Spell) bool {
	return strings.HasPrefix(s.School, f.school) && (f.level == 0 || f.level == s.Level) && matches(s.Name, f.search)
}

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

func (*book) measure(*HUD) (string, imgui.Vec2) { return "Spells", ui.V(paneWidth(), px(412)) }

func (b *book) draw(h *HUD, r ui.Rect) {
	top := cutTop(&r, 28)
	searchField(cutRight(&top, 140), "Find", &b.filter.search)
	cutRight(&top, 10)
	tabs(top, &b.tab, "Book", "In effect")
	cutTop(&r, 6)
	if b.tab == activeSpells {
		h.drawActiveSpells(r, b.filter.search)
		return
	}
	b.drawFilters(&r)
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

func (b *book) drawFilters(r *ui.Rect) {
	row := cutTop(r, 21)
	for i, school := range schools {
		if on := b.filter.school == school; button(school, column(row, i, len(schools)), leadingIf(on), "") {
			if b.filter.school = school; on {
				b.filter.school = ""
			}
		}
	}
	cutTop(r, 4)
	row = cutTop(r, 21)
	for i, numeral := range [spellLevels]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII"} {
		if on := b.filter.level == i+1; button(numeral, column(row, i, spellLevels), leadingIf(on), "") {
			if b.filter.level = i + 1; on {
				b.filter.level = 0
			}
		}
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
	if button("Cast it", column(r, 0, 2), leading, "") {
		h.run("cast %d", s.ID)
	}
	title, way := "Put on the spell bar", "add"
	if slices.ContainsFunc(h.now.Magic.Bar, func(other play.Spell) bool { return other.ID == s.ID }) {
		title, way = "Take off the spell bar", "remove"
	}
	if button(title, column(r, 1, 2), ordinary, "") {
		h.run("spellbar %s %d", way, s.ID)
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
