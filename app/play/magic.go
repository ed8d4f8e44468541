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
	"portalscope/world/pmath"
)

// The verbs of magic.
const (
	Cast     Verb = "cast"     // the spell What at With
	SpellBar Verb = "spellbar" // With: add or remove the spell What
)

// Magic is the spells that the player knows and is under.
type Magic struct {
	Known     int    `json:"known" doc:"Spells in the book"`
	Enchanted int    `json:"enchanted" doc:"Spells in force on the player"`
	Casting   uint32 `json:"casting" doc:"The spell's number, or 0"`

	Book         []Spell       `json:"-"` // in the game's order
	Bar          []Spell       `json:"-"` // the player's favourites
	Enchantments []Enchantment `json:"-"` // oldest first
	Clock        time.Duration `json:"-"`
}

// Left is how long a Timed enchantment has to run.
func (m *Magic) Left(e Enchantment) time.Duration { return max(e.Ends-m.Clock, 0) }

// Spell is one spell.
type Spell struct {
	ID                uint32
	Name, Description string
	Icon              dat.ID
	School            string
	Level, Mana       int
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
	book, bar *[]uint32
}

func newMagic(base *core, book, bar *[]uint32) unit {
	g := &magicFeature{base, book, bar}
	keyOf := func(spells *[]uint32) func() feature.Identity[uint32] {
		return func() feature.Identity[uint32] { return feature.Identify(*spells) }
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.entered),
			feature.On(func(m *msg.MagicUpdateSpell) { *book = with(*book, uint32(m.SpellID)) }),
			feature.On(func(m *msg.MagicRemoveSpell) {
				*book, *bar = without(*book, uint32(m.SpellID)), without(*bar, uint32(m.SpellID))
			}),
		},
		Follows: []feature.Handler{feature.On(g.followAdd), feature.On(g.followRemove)},
		Words: []Word{
			{Verb: Cast, Usage: "SPELL [at NAME]", Help: "Casts a spell of the book, by name or number", MayTeleport: true,
				form: form{after("at"), someName}, do: g.cast, hammered: true},
			{Verb: SpellBar, Usage: "add|remove SPELL", Help: "Keeps a spell among the favourites, or not",
				form: form{leading("add", "remove"), someName}, do: g.favour, atOnce: true},
		},
		Views: []func(*View){
			cached(base, keyOf(book), func(v *View) { v.Magic.Book = g.describeBook() }),
			cached(base, keyOf(bar), func(v *View) { v.Magic.Bar = slice.Map(*bar, g.rules.describeSpell) }),
			cached(base, g.revision, func(v *View) { v.Magic.Enchantments = g.describeEnchantments() }),
			func(v *View) {
				v.Magic.Known, v.Magic.Enchanted = len(v.Magic.Book), len(v.Magic.Enchantments)
				v.Magic.Casting, v.Magic.Clock = g.work.current().Spell, g.now()
			},
		},
		Lists: []feature.List[View]{
			feature.ListOf("magic.book", "The spells known", func(v *View) []Spell { return v.Magic.Book }, spellLine),
			feature.ListOf("magic.bar", "The favourite spells", func(v *View) []Spell { return v.Magic.Bar }, spellLine),
			feature.ListOf("magic.enchantments", "The spells in force", func(v *View) []Enchantment { return v.Magic.Enchantments },
				func(place int, e Enchantment) string { return spellLine(place, e.Spell) }),
		},
	}
}

func spellLine(_ int, s Spell) string { return fmt.Sprintf("spell %d\n", s.ID) }

func (g *magicFeature) entered(m *msg.PlayerDescription) {
	for _, e := range m.Spells.Entries[:min(len(m.Spells.Entries), maxSpells)] {
		*g.book = append(*g.book, e.Key)
	}
	bar := m.Options.SpellBars[0]
	*g.bar = bar[:min(len(bar), maxSpells)]
}

func (g *magicFeature) followAdd(m *msg.AddSpellFavorite) {
	if m.Bar == 0 && slices.Contains(*g.book, m.SpellID) {
		bar := without(*g.bar, m.SpellID)
		*g.bar = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID)
	}
}

func (g *magicFeature) followRemove(m *msg.RemoveSpellFavorite) {
	if m.Bar == 0 {
		*g.bar = without(*g.bar, m.SpellID)
	}
}

var schoolNames = []string{"", "War Magic", "Life Magic", "Item Enchantment", "Creature Enchantment", "Void Magic"}

func (r *Rules) describeSpell(id uint32) Spell {
	s := r.spell(id)
	if s == nil {
		return Spell{ID: id, Name: fmt.Sprint("Spell ", id), NeedsTarget: true}
	}
	spell := Spell{
		ID: id, Name: s.Name, Description: s.Description, Icon: s.Icon, Level: levelOf(s), Mana: int(s.Mana),
		NeedsTarget: s.Flags&dat.SpellOnSelf == 0 && aimed(s), Beneficial: s.Flags&dat.SpellBeneficial != 0,
	}
	if int(s.School) < len(schoolNames) {
		spell.School = schoolNames[s.School]
	}
	if s.Duration > 0 && s.Duration < 1e9 {
		spell.Duration = pmath.To[time.Duration](s.Duration * float64(time.Second))
	}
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

func (g *magicFeature) findSpell(name string) (Spell, error) {
	book := slice.Map(*g.book, g.rules.describeSpell)
	return picked(book, "spell in the player's book named", name, func(s Spell) (string, uint32) { return s.Name, s.ID })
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

func (g *magicFeature) favour(o Order) error {
	spell, err := g.findSpell(o.What)
	switch onBar := slices.Contains(*g.bar, spell.ID); {
	case err != nil:
		return err
	case o.With == "add" && !onBar:
		g.send(&msg.AddSpellFavorite{SpellID: spell.ID, Index: uint32(len(*g.bar))})
		*g.bar = with(*g.bar, spell.ID)
	case o.With == "remove" && onBar:
		g.send(&msg.RemoveSpellFavorite{SpellID: spell.ID})
		*g.bar = without(*g.bar, spell.ID)
	}
	return nil
}
