package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/pmath"
)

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

func (g *Game) hearMagic(m msg.Message) {
	switch m := m.(type) {
	case *msg.PlayerDescription:
		for _, e := range m.Spells.Entries[:min(len(m.Spells.Entries), maxSpells)] {
			g.Spells = append(g.Spells, e.Key)
		}
		bar := m.Options.SpellBars[0]
		g.SpellBar = bar[:min(len(bar), maxSpells)]
	case *msg.MagicUpdateSpell:
		g.Spells = with(g.Spells, uint32(m.SpellID))
	case *msg.MagicRemoveSpell:
		g.Spells, g.SpellBar = without(g.Spells, uint32(m.SpellID)), without(g.SpellBar, uint32(m.SpellID))
	default:
		return
	}
	g.stale |= spells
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

func (g *Game) describeSpells(ids []uint32) []Spell {
	var all []Spell
	for _, id := range ids {
		all = append(all, g.rules.describeSpell(id))
	}
	return all
}

func (g *Game) describeBook() []Spell {
	order := func(id uint32) uint32 {
		if s := g.rules.spell(id); s != nil {
			return s.Order
		}
		return 0
	}
	return g.describeSpells(slices.SortedFunc(slices.Values(g.Spells), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a, b))
	}))
}

func (g *Game) describeEnchantments() (all []Enchantment) {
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

func (g *Game) findSpell(name string) (Spell, error) {
	book := g.describeSpells(g.Spells)
	i, err := pick(book, "spell in the player's book named", name, func(s Spell) (string, uint32) { return s.Name, s.ID })
	if err != nil {
		return Spell{}, err
	}
	return book[i], nil
}

func (g *Game) cast(o Order) error {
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
			g.selectObject(target.ID)
		}
		cast = &msg.CastTargetedSpell{Target: target.ID, SpellID: spell.ID}
	} else if g.rules.spell(spell.ID).Flags&dat.SpellOnSelf != 0 {
		cast = &msg.CastTargetedSpell{Target: g.Me, SpellID: spell.ID}
	}
	if g.mode() != Sorcery {
		return g.takeStance(Sorcery)
	}
	return g.request(cast, step{Awaits: useDone, Spell: spell.ID})
}

func (g *Game) favour(o Order) error {
	spell, err := g.findSpell(o.What)
	switch onBar := slices.Contains(g.SpellBar, spell.ID); {
	case err != nil:
		return err
	case o.With == "add" && !onBar:
		g.send(&msg.AddSpellFavorite{SpellID: spell.ID, Index: uint32(len(g.SpellBar))})
		g.SpellBar = with(g.SpellBar, spell.ID)
	case o.With == "remove" && onBar:
		g.send(&msg.RemoveSpellFavorite{SpellID: spell.ID})
		g.SpellBar = without(g.SpellBar, spell.ID)
	}
	g.stale |= spells
	return nil
}
