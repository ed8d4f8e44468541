package play

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// The verbs that arrange spells.
const (
	SpellBar    Verb = "spellbar"    // With: add the spell What to the bar Count at Slot, or remove it
	FilterSpell Verb = "spellfilter" // What: the schools and levels that the book shows
)

// SpellBars is how many there are.
const SpellBars = 8

// SpellLevels is how many the game's spells have.
const SpellLevels = 8

// Schools are the first words of their names.
var Schools = []string{"Creature", "Item", "Life", "War", "Void"}

var schoolBits = []SpellFilter{msg.ShowCreatureMagic, msg.ShowItemMagic, msg.ShowLifeMagic, msg.ShowWarMagic, msg.ShowVoidMagic}

// SpellFilter is the schools and levels that the book shows, as the server keeps them. To name none of either is to show all.
type SpellFilter uint32

const (
	everySchool SpellFilter = msg.ShowCreatureMagic | msg.ShowItemMagic | msg.ShowLifeMagic | msg.ShowWarMagic | msg.ShowVoidMagic
	everyLevel  SpellFilter = msg.ShowFirstLevel * (1<<SpellLevels - 1)
	// ninthLevel has no spells, and is shown with all the others.
	ninthLevel SpellFilter = msg.ShowFirstLevel << SpellLevels
)

// SchoolFilter shows one of Schools.
func SchoolFilter(index int) SpellFilter { return schoolBits[index] }

// LevelFilter shows one level, from 1.
func LevelFilter(level int) SpellFilter { return msg.ShowFirstLevel << (level - 1) }

// narrowed is the filter without the schools, or the levels, where it shows them all.
func (f SpellFilter) narrowed() (only SpellFilter) {
	for _, all := range []SpellFilter{everySchool, everyLevel} {
		if f&all != all {
			only |= f & all
		}
	}
	return only
}

// Shows reports whether a spell is among those that are shown.
func (f SpellFilter) Shows(s *Spell) bool {
	school := slices.IndexFunc(Schools, func(name string) bool { return strings.HasPrefix(s.School, name) })
	return (f&everySchool == 0 || school >= 0 && f&SchoolFilter(school) != 0) &&
		(f&everyLevel == 0 || s.Level > 0 && f&LevelFilter(s.Level) != 0)
}

// String is the arguments of the word that sets it.
func (f SpellFilter) String() string {
	var words []string
	for i, school := range Schools {
		if f&SchoolFilter(i) != 0 {
			words = append(words, strings.ToLower(school))
		}
	}
	for level := 1; level <= SpellLevels; level++ {
		if f&LevelFilter(level) != 0 {
			words = append(words, fmt.Sprint(level))
		}
	}
	return strings.Join(words, " ")
}

func parseFilter(words []string) (f SpellFilter, err error) {
	for _, word := range words {
		if school := slices.IndexFunc(Schools, func(name string) bool { return same(name, word) }); school >= 0 {
			f |= SchoolFilter(school)
		} else if level, err := argument.Count(word, "", 1, SpellLevels); err == nil {
			f |= LevelFilter(level)
		} else {
			return 0, fmt.Errorf("%.40q is neither a school nor a level from 1 to %d", word, SpellLevels)
		}
	}
	return f, nil
}

var filterWords = part{
	read: func(o *Order, words []string) ([]string, error) {
		f, err := parseFilter(words)
		o.What = f.String()
		return nil, err
	},
	write: func(o Order, _ string) string { return given(true, o.What) },
}

var onBar = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		rest, bar := cutAt(words, "on")
		if len(bar) != 1 || !isNumber(bar[0]) { // as in "Blessing on High"
			return words, nil
		}
		o.Count, err = argument.Count(bar[0], "BAR", 1, SpellBars)
		return rest, err
	},
	write: func(o Order, rest string) string { return rest + given(o.Count != 0, "on", o.Count) },
}

type spellBarsFeature struct {
	*core
	bars   [SpellBars]*[]uint32
	filter *SpellFilter
}

// newSpellBars has the first bar apart, as release 0.1.0 stored it.
func newSpellBars(base *core, first *[]uint32, others *[SpellBars - 1][]uint32, filter *SpellFilter) unit {
	g := &spellBarsFeature{core: base, filter: filter}
	g.bars[0] = first
	for i := range others {
		g.bars[i+1] = &others[i]
	}
	keyOf := func() (key [SpellBars]feature.Identity[uint32]) {
		for i, bar := range g.bars {
			key[i] = feature.Identify(*bar)
		}
		return key
	}
	return unit{
		Receives: []feature.Handler{feature.On(g.entered), feature.On(g.forgotten)},
		Follows: []feature.Handler{
			feature.On(func(m *msg.AddSpellFavorite) { g.insert(m) }),
			feature.On(func(m *msg.RemoveSpellFavorite) { g.remove(m) }),
			feature.On(func(m *msg.SpellbookFilter) { *filter = SpellFilter(m.Filters) }),
		},
		Words: []Word{
			{Verb: SpellBar, Usage: "add|remove SPELL [on BAR] [at SLOT]", Help: "Puts a spell on one of the eight bars, moves it there, or takes it off",
				form: form{leading("add", "remove"), atSlot, onBar, someName}, do: g.favour, atOnce: true},
			{Verb: FilterSpell, Usage: "[creature|item|life|war|void ...] [N ...]", Help: "Has the spell book show only these schools and levels, or all",
				form: form{filterWords}, do: g.setFilter, atOnce: true},
		},
		Views: []func(*View){
			cached(base, keyOf, g.describe),
			func(v *View) { v.Magic.Filter = filter.narrowed() },
		},
		Lists: []feature.List[View]{
			feature.ListOf("magic.bar", "The favourite spells", func(v *View) []Spell { return v.Magic.Bar }, spellLine),
			feature.ListOf("magic.bars", "Those of the other seven bars", func(v *View) [][]Spell { return v.Magic.Bars }, barLines),
		},
	}
}

func barLines(bar int, spells []Spell) string {
	if bar == 1 {
		return ""
	}
	return strings.Join(slice.Map(spells, func(s Spell) string { return fmt.Sprintf("spell %d on bar %d\n", s.ID, bar) }), "")
}

func (g *spellBarsFeature) entered(m *msg.PlayerDescription) {
	for i, bar := range m.Options.SpellBars {
		*g.bars[i] = bar[:min(len(bar), maxSpells)]
	}
	*g.filter = SpellFilter(m.Options.SpellFilters)
}

func (g *spellBarsFeature) forgotten(m *msg.MagicRemoveSpell) {
	for bar := range uint32(SpellBars) {
		g.remove(&msg.RemoveSpellFavorite{SpellID: uint32(m.SpellID), Bar: bar})
	}
}

func (g *spellBarsFeature) insert(m *msg.AddSpellFavorite) {
	if m.Bar < SpellBars && g.magic.knows(m.SpellID) {
		bar := without(*g.bars[m.Bar], m.SpellID)
		*g.bars[m.Bar] = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID)
	}
}

func (g *spellBarsFeature) remove(m *msg.RemoveSpellFavorite) {
	if m.Bar < SpellBars && slices.Contains(*g.bars[m.Bar], m.SpellID) {
		*g.bars[m.Bar] = without(*g.bars[m.Bar], m.SpellID)
	}
}

// favour moves a spell by taking it off first, since ACE does nothing for one that is on the bar already.
func (g *spellBarsFeature) favour(o Order) error {
	if o.Count < 0 || o.Count > SpellBars {
		return fmt.Errorf("the spell bars are 1 to %d", SpellBars)
	}
	bar := uint32(max(o.Count, 1) - 1)
	spell, err := g.findOn(*g.bars[bar], o)
	there := slices.Contains(*g.bars[bar], spell.ID)
	if err != nil || there && o.With == "add" && o.Slot == 0 {
		return err
	}
	if there {
		off := &msg.RemoveSpellFavorite{SpellID: spell.ID, Bar: bar}
		g.send(off)
		g.remove(off)
	}
	if o.With == "add" {
		index := len(*g.bars[bar])
		if o.Slot > 0 {
			index = min(o.Slot-1, index)
		}
		on := &msg.AddSpellFavorite{SpellID: spell.ID, Bar: bar, Index: uint32(index)}
		g.send(on)
		g.insert(on)
	}
	return nil
}

// findOn can take off a spell that is no longer in the book, which ACE leaves on its bars.
func (g *spellBarsFeature) findOn(bar []uint32, o Order) (Spell, error) {
	spell, err := g.magic.findSpell(o.What)
	if err != nil && o.With == "remove" {
		named := func(s Spell) bool { return same(s.Name, o.What) || fmt.Sprint(s.ID) == o.What }
		if stray, there := slice.Find(slice.Map(bar, g.rules.describeSpell), named); there {
			return stray, nil
		}
	}
	return spell, err
}

func (g *spellBarsFeature) setFilter(o Order) error {
	f, err := parseFilter(strings.Fields(o.What))
	if err != nil {
		return err
	}
	if f&everySchool == 0 {
		f |= everySchool
	}
	if f&everyLevel == 0 {
		f |= everyLevel | ninthLevel
	}
	*g.filter = f
	g.send(&msg.SpellbookFilter{Filters: uint32(f)})
	return nil
}

func (g *spellBarsFeature) describe(v *View) {
	v.Magic.Bars = slice.Map(g.bars[:], func(bar *[]uint32) []Spell { return slice.Map(*bar, g.rules.describeSpell) })
	v.Magic.Bar = v.Magic.Bars[0]
	v.Magic.Favourites = slice.Sum(v.Magic.Bars, func(bar []Spell) int { return len(bar) })
}
