package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// The verbs of magic.
const (
	Cast   Verb = "cast"   // the spell What at With
	Forget Verb = "forget" // the spell What
)

// Magic is the spells that the player knows and is under.
type Magic struct {
	Known      int    `json:"known" doc:"Spells in the book"`
	Enchanted  int    `json:"enchanted" doc:"Spells in force on the player"`
	Casting    uint32 `json:"casting" doc:"The spell's number, or 0"`
	Favourites int    `json:"favourites" doc:"Spells on the eight bars"`
	Cooldowns  int    `json:"cooldowns" doc:"Kinds of item that cannot be used again yet"`

	Book         []Spell       `json:"-"` // in the game's order
	Bar          []Spell       `json:"-"` // the first of Bars
	Bars         [][]Spell     `json:"-"` // SpellBars of them
	Filter       SpellFilter   `json:"-"`
	Waits        []Cooldown    `json:"-"`
	Enchantments []Enchantment `json:"-"` // oldest first
	Clock        time.Duration `json:"-"`
}

// Left is how long a Timed enchantment has to run.
func (m *Magic) Left(e Enchantment) time.Duration { return max(e.Ends-m.Clock, 0) }

// Cooldown is the wait between two uses of the items that share its number.
type Cooldown struct {
	Number uint32
	Ends   time.Duration
}

// Cooling is how long it is until an item can be used again.
func (m *Magic) Cooling(item *Item) time.Duration {
	if wait, waiting := slice.Find(m.Waits, func(c Cooldown) bool { return c.Number == item.Cooldown }); waiting && item.Cooldown != 0 {
		return max(wait.Ends-m.Clock, 0)
	}
	return 0
}

// Spell is one spell.
type Spell struct {
	ID                uint32
	Name, Description string
	Icon              dat.ID
	School            string
	Level, Mana       int
	Category, Power   uint32        // of the enchantments in one category, only the most powerful counts
	Duration          time.Duration // of an enchantment
	NeedsTarget       bool
	Beneficial        bool
}

// Enchantment is a spell in force on the player.
type Enchantment struct {
	Spell
	Timed     bool
	Ends      time.Duration
	Surpassed bool // by a stronger one of its kind
}

// maxSpells is above the number of spells that the game has.
const maxSpells = 16_384

func with(list []uint32, id uint32) []uint32 {
	if len(list) >= maxSpells || slices.Contains(list, id) {
		return list
	}
	return append(slices.Clip(list), id)
}

func without(list []uint32, id uint32) []uint32 {
	return slices.DeleteFunc(slices.Clone(list), func(other uint32) bool { return other == id })
}

type magicFeature struct {
	*core
	book *[]uint32
}

func newMagic(base *core, book *[]uint32) unit {
	g := &magicFeature{base, book}
	base.magic = g
	return unit{
		Receives: []feature.Handler{
			feature.On(g.entered),
			feature.On(func(m *msg.MagicUpdateSpell) { *book = with(*book, uint32(m.SpellID)) }),
			feature.On(func(m *msg.MagicRemoveSpell) {
				*book = without(*book, uint32(m.SpellID))
				g.work.answer(spellForgotten, false)
			}),
			feature.On(func(m *msg.MagicRemoveEnchantment) { g.expired(m.LayeredSpell) }),
			feature.On(func(m *msg.MagicRemoveMultipleEnchantments) { g.expired(m.Spells...) }),
		},
		Words: []Word{
			{Verb: Cast, Usage: "SPELL [at NAME]", Help: "Casts a spell of the book, by name or number", MayTeleport: true,
				form: form{after("at"), someName}, do: g.cast, hammered: true},
			{Verb: Forget, Usage: "SPELL", Help: "Takes a spell out of the book for good", form: form{someName}, do: g.forget},
		},
		Views: []func(*View){
			cached(base, func() feature.Identity[uint32] { return feature.Identify(*book) }, func(v *View) { v.Magic.Book = g.describeBook() }),
			cached(base, g.revision, func(v *View) { v.Magic.Enchantments, v.Magic.Waits = g.describeEnchantments(), g.describeWaits() }),
			func(v *View) {
				v.Magic.Known, v.Magic.Enchanted, v.Magic.Cooldowns = len(v.Magic.Book), len(v.Magic.Enchantments), len(v.Magic.Waits)
				v.Magic.Casting, v.Magic.Clock = g.work.current().Spell, g.now()
			},
		},
		Lists: []feature.List[View]{
			feature.ListOf("magic.book", "The spells known", func(v *View) []Spell { return v.Magic.Book }, spellLine),
			feature.ListOf("magic.enchantments", "The spells in force", func(v *View) []Enchantment { return v.Magic.Enchantments },
				func(place int, e Enchantment) string { return spellLine(place, e.Spell) }),
		},
	}
}

func (g *magicFeature) known() []uint32         { return *g.book }
func (g *magicFeature) knows(spell uint32) bool { return slices.Contains(*g.book, spell) }

func spellLine(_ int, s Spell) string { return fmt.Sprintf("spell %d\n", s.ID) }

func (g *magicFeature) entered(m *msg.PlayerDescription) {
	for _, e := range m.Spells.Entries[:min(len(m.Spells.Entries), maxSpells)] {
		*g.book = append(*g.book, e.Key)
	}
}

// expired words what a server only signals. One that is dispelled comes with the server's own words.
func (g *magicFeature) expired(spells ...msg.LayeredSpell) {
	const vitae, mostTold = 666, 500
	for _, s := range spells[:min(len(spells), mostTold)] {
		switch {
		case s.SpellID == vitae:
			g.say(msg.ChatMagic, "Your vitae penalty has expired.")
		case s.SpellID < msg.CooldownSpell:
			g.say(msg.ChatMagic, g.rules.describeSpell(uint32(s.SpellID)).Name+" has expired.")
		}
	}
}

var schoolNames = []string{"", "War Magic", "Life Magic", "Item Enchantment", "Creature Enchantment", "Void Magic"}

func (r *Rules) describeSpell(id uint32) Spell {
	s := r.spell(id)
	if s == nil {
		return Spell{ID: id, Name: fmt.Sprint("Spell ", id), NeedsTarget: true}
	}
	spell := Spell{
		ID: id, Name: s.Name, Description: s.Description, Icon: s.Icon, Level: levelOf(s), Mana: int(s.Mana), Category: s.Category, Power: s.Power,
		NeedsTarget: s.Flags&dat.SpellOnSelf == 0 && aimed(s), Beneficial: s.Flags&dat.SpellBeneficial != 0,
	}
	if int(s.School) < len(schoolNames) {
		spell.School = schoolNames[s.School]
	}
	spell.Duration = secondsOf(s.Duration)
	return spell
}

// levelOf goes by the scarab that a formula starts with.
func levelOf(s *dat.Spell) int {
	const diamond, platinum, dark, mana = 110, 112, 192, 193
	switch scarab := s.Formula[0]; {
	case scarab <= 6:
		return int(scarab)
	case scarab == diamond:
		return 6
	case scarab == platinum, scarab == dark:
		return 7
	case scarab == mana:
		return 8
	}
	return 0
}

// aimed reports whether a spell is cast at something, which the talisman that ends its formula says.
// A spell with no whole formula goes by the types that it may be cast at.
func aimed(s *dat.Spell) bool {
	const shortest = 5
	n := slices.Index(append(s.Formula[:], 0), 0)
	if n < shortest {
		return s.TargetType != 0
	}
	talisman := s.Formula[n-1]
	return talisman >= 0x31 && talisman <= 0x3E && talisman != 0x3A || talisman == 0xBE
}

func (g *magicFeature) describeBook() []Spell {
	order := func(id uint32) uint32 {
		if s := g.rules.spell(id); s != nil {
			return s.Order
		}
		return 0
	}
	ids := slices.SortedFunc(slices.Values(*g.book), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a, b))
	})
	return slice.Map(ids, g.rules.describeSpell)
}

func (g *magicFeature) describeEnchantments() (all []Enchantment) {
	s := g.sheet()
	for i, e := range s.Spells {
		if e.IsCooldown() {
			continue
		}
		spell := g.rules.describeSpell(uint32(e.SpellID))
		spell.Beneficial = (spell.Beneficial || e.Beneficial()) && !e.IsVitae()
		all = append(all, Enchantment{Spell: spell, Timed: e.Timed, Ends: e.Ends, Surpassed: s.Surpassed(i)})
	}
	return all
}

func (g *magicFeature) describeWaits() (all []Cooldown) {
	for _, e := range g.sheet().Spells {
		if e.IsCooldown() {
			all = append(all, Cooldown{uint32(e.SpellID &^ msg.CooldownSpell), e.Ends})
		}
	}
	return all
}

func (g *magicFeature) findSpell(name string) (Spell, error) {
	book := slice.Map(*g.book, g.rules.describeSpell)
	return picked(book, "spell in your book named", name, func(s Spell) (string, uint32) { return s.Name, s.ID })
}

func (g *magicFeature) cast(o Order) error {
	spell, err := g.findSpell(o.What)
	if err != nil {
		return err
	}
	var cast msg.GameAction = &msg.CastUntargetedSpell{SpellID: spell.ID}
	if spell.NeedsTarget {
		target, err := g.findObject(o.With, inWorld, onBody, inPacks)
		if errors.Is(err, errNoSelection) {
			return fmt.Errorf("%s needs a target, and %w", spell.Name, err)
		} else if err != nil {
			return err
		}
		if o.With != "" {
			g.selection.selectObject(target.ID)
		}
		cast = &msg.CastTargetedSpell{Target: target.ID, SpellID: spell.ID}
	} else if g.rules.spell(spell.ID).Flags&dat.SpellOnSelf != 0 {
		cast = &msg.CastTargetedSpell{Target: g.me(), SpellID: spell.ID}
	}
	if g.combat.mode() != Sorcery {
		return g.work.again(g.combat.stance(Sorcery))
	}
	return g.work.request(cast, step{Awaits: useDone, Spell: spell.ID})
}

func (g *magicFeature) forget(o Order) error {
	spell, err := g.findSpell(o.What)
	if err != nil {
		return err
	}
	return g.work.request(&msg.RemoveSpell{SpellID: spell.ID}, step{Awaits: spellForgotten})
}
