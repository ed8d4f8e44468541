package play

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"portalscope/net/msg"
)

// Fact is one line of an examination.
type Fact struct {
	Label, Value string

	Group   string
	Tone    Tone    // what spells have done to it; or Worse for a need that the player does not meet
	Merit   float64 // more is better; 0 for what is neither good nor bad
	Rival   string  // the same line of what is worn
	Against Tone    // how it stands against that
}

// Tone says whether something is good for the player.
type Tone int8

// The tones. The zero value is neither.
const (
	Worse  Tone = -1
	Better Tone = 1
)

// Needs is the Group of the facts that say what it takes to use a thing.
const Needs = "Needs"

// The other groups of facts, in their order.
const (
	ofCreature = "Creature"
	ofCombat   = "Combat"
	ofArmor    = "Armour"
	ofPowers   = "Powers"
	ofMagic    = "Magic"
	ofCraft    = "Make"
	ofRest     = "Other"
)

var groups = []string{ofCreature, ofCombat, ofArmor, ofPowers, ofMagic, Needs, ofCraft, ofRest}

// compare puts a rival's values beside the facts, and adds the merits that only the rival has.
func compare(mine, rival []Fact) []Fact {
	for _, other := range rival {
		i := slices.IndexFunc(mine, func(f Fact) bool { return f.Label == other.Label && f.Rival == "" })
		if i < 0 && other.Merit == 0 {
			continue
		} else if i < 0 {
			i, mine = len(mine), append(mine, Fact{Label: other.Label, Group: other.Group})
		}
		mine[i].Rival = other.Value
		mine[i].Merit -= other.Merit
	}
	for i, f := range mine {
		const noise = 1e-6
		if f.Merit > noise {
			mine[i].Against = Better
		} else if f.Merit < -noise {
			mine[i].Against = Worse
		}
	}
	return inGroups(mine)
}

func inGroups(all []Fact) []Fact {
	slices.SortStableFunc(all, func(a, b Fact) int { return slices.Index(groups, a.Group) - slices.Index(groups, b.Group) })
	return all
}

// facts gathers the lines of an examination. The keys are ACE's PropertyInt, PropertyFloat and their like.
type facts struct {
	*msg.IdentifyObjectResponse
	rules    *Rules
	player   Character
	heritage int // the player's
	weenie   *msg.Weenie

	group string
	lines []Fact
}

func (g *core) factsOf(m *msg.IdentifyObjectResponse) []Fact {
	f := &facts{IdentifyObjectResponse: m, rules: g.rules, player: g.character.describeCharacter(), weenie: g.weenie(m.GUID)}
	f.heritage = g.sheet().Int(msg.PropertyHeritage)
	for i, gather := range []func(){f.creature, f.combat, f.armor, f.powers, f.magic, f.needs, f.craft, f.rest} {
		f.group = groups[i]
		gather()
	}
	return f.lines
}

// add returns the line, which is good until the next is added.
func (f *facts) add(label, format string, args ...any) *Fact {
	f.lines = append(f.lines, Fact{Label: label, Value: fmt.Sprintf(format, args...), Group: f.group})
	return &f.lines[len(f.lines)-1]
}

// addIf returns a line that goes nowhere if it is not wanted.
func (f *facts) addIf(wanted bool, label, format string, args ...any) *Fact {
	if !wanted {
		return new(Fact)
	}
	return f.add(label, format, args...)
}

func (fact *Fact) worth(merit float64) *Fact {
	if !math.IsNaN(merit) && !math.IsInf(merit, 0) {
		fact.Merit = merit
	}
	return fact
}

func (fact *Fact) enchanted(h msg.Highlight, bits uint16) {
	if h.Changed&h.Raised&bits != 0 {
		fact.Tone = Better
	} else if h.Changed&bits != 0 {
		fact.Tone = Worse
	}
}

func (f *facts) int(key uint32) int {
	value, _ := f.Ints.Get(key)
	return int(value)
}

func (f *facts) float(key uint32) float64 {
	value, _ := f.Floats.Get(key)
	return value
}

func (f *facts) flag(key uint32) bool {
	value, _ := f.Bools.Get(key)
	return value
}

// row is a property that is shown as it comes.
type row struct {
	key   uint32
	label string
}

func (f *facts) number(label string, key uint32) *Fact {
	value, sent := f.Ints.Get(key)
	return f.addIf(sent, label, "%d", value)
}

func (f *facts) numbers(rows ...row) {
	for _, r := range rows {
		f.number(r.label, r.key)
	}
}

func (f *facts) texts(rows ...row) {
	for _, r := range rows {
		text := textOf(f.IdentifyObjectResponse, r.key)
		f.addIf(text != "", r.label, "%s", text)
	}
}

func (f *facts) named(label string, key uint32, names []string) *Fact {
	return f.addIf(f.int(key) != 0, label, "%s", nameIn(names, f.int(key)))
}

func (f *facts) outOf(label string, key, maxKey uint32) {
	most, sent := f.Ints.Get(maxKey)
	f.addIf(sent, label, "%d of %d", f.int(key), most)
}

// bonus is for a factor, of which 1 changes nothing.
func (f *facts) bonus(label string, factor float64) *Fact {
	percent := math.Round((factor-1)*1000) / 10
	return f.addIf(factor != 0 && percent != 0, label, "%+g%%", percent).worth(percent)
}

func (f *facts) seconds(label string, seconds float64) {
	const century = 100 * 365 * 24 * 3600
	if seconds > 0 && seconds < century {
		f.add(label, "%s", humanDuration(seconds))
	}
}

func humanDuration(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"days", 24 * time.Hour.Seconds()}, {"h", time.Hour.Seconds()}, {"min", time.Minute.Seconds()}} {
		if seconds >= 2*unit.seconds {
			return fmt.Sprintf("%.0f %s", math.Floor(seconds/unit.seconds), unit.name)
		}
	}
	return fmt.Sprintf("%.0f s", seconds)
}

func (f *facts) creature() {
	const kind, template, age, society = 2, 5, 125, 281
	f.number("Level", msg.PropertyLevel)
	f.named("Kind", kind, creatureNames)
	f.named("Gender", msg.PropertyGender, []string{"", "male", "female"})
	f.addIf(f.int(msg.PropertyHeritage) != 0, "Heritage", "%s", f.rules.heritageName(f.int(msg.PropertyHeritage)))
	f.texts(row{template, "Profession"})
	if c := f.Creature; c != nil {
		f.figures(c)
	}
	f.named("Player killer", 134, []string{1: "no", 2: "no", 4: "yes", 8: "creature", 16: "no", 32: "free", 64: "lite"})
	f.texts(row{47, "Allegiance"}, row{21, "Monarch"}, row{35, "Patron"}, row{10, "Fellowship"}, row{43, "Born"})
	f.numbers(row{30, "Allegiance rank"}, row{35, "Followers"})
	f.addIf(f.int(society) != 0, "Society", "%s", bitNames(uint32(f.int(society)), societyNames, ", "))
	for i, name := range societyNames {
		f.number(name+" standing", uint32(287+i))
	}
	f.seconds("Age", float64(f.int(age)))
	f.numbers(row{msg.PropertyDeaths, "Deaths"}, row{261, "Title number"}, row{262, "Titles"}, row{181, "Chess rank"},
		row{192, "Fishing"}, row{390, "Enlightenment"})
}

func (f *facts) figures(c *msg.CreatureProfile) {
	const healthBit = 0x40 // after the six attributes' bits, which go by id
	f.add("Health", "%d of %d", c.Health, c.MaxHealth).enchanted(c.Highlight, healthBit)
	a := c.Attributes
	if a == nil {
		return
	}
	f.add("Stamina", "%d of %d", a.Stamina, a.MaxStamina).enchanted(c.Highlight, healthBit<<1)
	f.add("Mana", "%d of %d", a.Mana, a.MaxMana).enchanted(c.Highlight, healthBit<<2)
	for i, value := range []uint32{a.Strength, a.Endurance, a.Coordination, a.Quickness, a.Focus, a.Self} {
		f.add(AttributeNames[i], "%d", value).enchanted(c.Highlight, 1<<(attributeIDs[i]-1))
	}
}

func (f *facts) combat() {
	const attack, defence, speed, damage, variance, modifier = 0x1, 0x2, 0x4, 0x8, 0x10, 0x20 // of the weapon's highlight
	const conversion, elemental = 0x1000, 0x2000                                              // of the resistances'
	const damageType, weaponType, elementalBonus, manaConversion, elementalFactor = 45, 353, 204, 144, 152
	if w := f.Weapon; w != nil {
		least := float64(float64(w.Damage) * (1 - w.Variance))
		f.addIf(w.Skill != 0, "Skill", "%s", f.rules.skillName(w.Skill))
		f.addIf(w.Damage > 0, "Damage", "%.4g to %d %s", least, w.Damage, damageName(w.DamageType)).
			worth(least+float64(w.Damage)).enchanted(f.WeaponHighlight, damage|variance)
		f.add("Speed", "%d", w.Speed).worth(-float64(w.Speed)).enchanted(f.WeaponHighlight, speed)
		const noVelocity = 1 // is what ACE sends for a weapon that has none
		f.addIf(w.MaxVelocity > noVelocity, "Missile speed", "%.3g m/s", w.MaxVelocity).worth(w.MaxVelocity)
		f.bonus("Damage bonus", w.DamageMod).enchanted(f.WeaponHighlight, modifier)
		f.bonus("Attack bonus", w.Offense).enchanted(f.WeaponHighlight, attack)
	}
	f.named("Weapon type", weaponType, weaponNames)
	f.addIf(f.weenie.AmmoType != 0, "Ammunition", "%s", bitNames(uint32(f.weenie.AmmoType), ammoNames, " or "))
	f.addIf(f.int(elementalBonus) != 0, "Elemental bonus", "%+d", f.int(elementalBonus)).worth(float64(f.int(elementalBonus)))
	f.addIf(f.Weapon == nil && f.int(damageType) != 0, "Element", "%s", damageName(uint32(f.int(damageType))))
	f.bonus("Spell damage", f.float(elementalFactor)).enchanted(f.ResistHighlight, elemental)
	f.bonus("Mana conversion", 1+f.float(manaConversion)).enchanted(f.ResistHighlight, conversion)
	f.bonus("Defence bonus", f.float(msg.PropertyWeaponDefense)).enchanted(f.WeaponHighlight, defence)
	f.bonus("Missile defence", f.float(149))
	f.bonus("Magic defence", f.float(150))
}

func (f *facts) armor() {
	level := f.int(msg.PropertyArmor)
	f.number("Armour level", msg.PropertyArmor).worth(float64(level)).enchanted(f.ArmorHighlight, 1)
	if a := f.Armor; a != nil && level > 0 {
		for i, share := range []float32{a.Slash, a.Pierce, a.Bludgeon, a.Cold, a.Fire, a.Acid, a.Lightning, a.Nether} {
			against, name := float64(share*float32(level)), damageNames[i]
			if i == 7 {
				name = "nether"
			}
			f.add("Against "+name, "%.0f", against).worth(against).enchanted(f.ArmorHighlight, 2<<i)
		}
	}
	f.addIf(f.Armor != nil && Slots(f.weenie.ValidLocations)&garments != 0, "Covers", "%v", Slots(f.weenie.ValidLocations))
	if l := f.ArmorLevels; l != nil {
		for i, level := range []uint32{l.Head, l.Chest, l.Abdomen, l.UpperArm, l.LowerArm, l.Hand, l.UpperLeg, l.LowerLeg, l.Foot} {
			const unenchantable = 9999 // is added to the level of such armour
			if level >= unenchantable {
				f.add("On the "+bodyParts[i], "%d, unenchantable", level-unenchantable)
			} else {
				f.add("On the "+bodyParts[i], "%d", level)
			}
		}
	}
}

func (f *facts) powers() {
	const slayer, set, cleaving, rended, cloakProc = 166, 265, 292, 263, 352
	const biting, crushing, armorCleaving, rending, absorbing = 147, 136, 155, 157, 159
	imbues := uint32(f.int(179) | f.int(303) | f.int(304) | f.int(305) | f.int(306))
	for bit, name := range imbueNames {
		f.addIf(imbues>>bit&1 != 0 && name != "", name, "imbued").worth(1)
	}
	f.named("Slayer of", slayer, creatureNames).worth(1)
	f.addIf(f.float(biting) != 0, "Biting Strike", "%.3g%% critical hits", 100*f.float(biting)).worth(f.float(biting))
	f.addIf(f.float(crushing) != 0, "Crushing Blow", "%.3g times", f.float(crushing)).worth(f.float(crushing))
	f.addIf(f.float(armorCleaving) != 0, "Armour Cleaving", "yes").worth(1)
	f.addIf(f.float(rending) != 0 || f.int(rended) != 0, "Resistance Cleaving", "%s", damageName(uint32(f.int(rended)))).worth(1)
	f.addIf(f.float(absorbing) != 0, "Magic Absorbing", "yes").worth(1)
	f.addIf(f.int(cleaving) > 1, "Cleaves", "%d foes", f.int(cleaving)).worth(float64(f.int(cleaving)))
	f.named("When struck", cloakProc, []string{"", "may cast its spell", "may absorb damage"})
	f.named("Set", set, setNames)
	for _, r := range ratings {
		rating := f.int(r.own) + f.int(r.gear)
		f.addIf(rating != 0, r.label, "%+d", rating).worth(float64(rating))
	}
	f.itemLevel()
}

// itemLevel is that of a cloak or an aetheria, which grows with experience.
func (f *facts) itemLevel() {
	const highest, style, earned, base, doubling, afterTheFirst = 319, 320, 4, 5, 2, 3
	xp, _ := f.Int64s.Get(earned)
	step, _ := f.Int64s.Get(base)
	if f.int(highest) <= 0 || step <= 0 {
		return
	}
	level, next, most := 0, step, min(f.int(highest), 1000)
	for ; level < most && xp >= next && next > 0; next += step {
		level++
		if f.int(style) == doubling {
			step *= 2
		} else if f.int(style) == afterTheFirst && level == 1 {
			next += step
		}
	}
	f.add("Item level", "%d of %d", level, most).worth(float64(level))
	f.addIf(level < most, "Item experience", "%s of %s", humanize.Comma(xp), humanize.Comma(next))
}

func (f *facts) magic() {
	const cost, rate, efficiency, breakage, resistance, unenchantable = 117, 5, 87, 137, 36, 9999
	f.number("Spellcraft", msg.PropertySpellcraft).worth(float64(f.int(msg.PropertySpellcraft)))
	f.outOf("Mana", msg.PropertyItemMana, msg.PropertyItemMaxMana)
	if _, limited := f.Ints.Get(msg.PropertyItemMaxMana); !limited {
		f.number("Mana stored", msg.PropertyItemMana)
	}
	if spent := -f.float(rate); spent > 0 {
		f.add("Spends", "1 mana in %.0f s", 1/spent)
		f.seconds("Lasts", float64(f.int(msg.PropertyItemMana))/spent)
	}
	f.number("Mana a use", cost)
	f.addIf(f.float(efficiency) != 0, "Efficiency", "%.0f%%", 100*f.float(efficiency))
	f.addIf(f.float(breakage) != 0, "Chance to break", "%.0f%%", 100*f.float(breakage))
	f.addIf(f.int(resistance) >= unenchantable, "Unenchantable", "yes")
	f.addIf(f.int(resistance) > 0 && f.int(resistance) < unenchantable, "Resists magic", "%d", f.int(resistance))
}

func (f *facts) craft() {
	const gems, gem = 177, 178
	work, items := f.int(msg.PropertyWorkmanship), f.int(msg.PropertySalvaged)
	f.addIf(f.int(msg.PropertyMaterial) != 0, "Material", "%s", f.rules.materialName(uint32(f.int(msg.PropertyMaterial))))
	if items > 0 {
		f.add("Workmanship", "%.2f", float64(work)/float64(items))
		f.add("Salvaged from", "%d", items)
	} else {
		f.number("Workmanship", msg.PropertyWorkmanship)
	}
	f.addIf(f.int(gems) > 0, "Set with", "%d %s", f.int(gems), f.rules.materialName(uint32(f.int(gem))))
	f.number("Times tinkered", msg.PropertyTinkers)
	f.texts(row{msg.PropertyTinkerer, "Last tinkered by"}, row{40, "Imbued by"}, row{25, "Made by"}, row{52, "Plating"})
}

func (f *facts) rest() {
	const vital, kitFactor, lifespan, remaining, augmentation, portalRules, sellable = 89, 100, 267, 268, 3, 111, 69
	f.number("Value", msg.PropertyValue)
	f.number("Burden", msg.PropertyBurden)
	f.addIf(f.int(msg.PropertyBoost) != 0, f.boostLabel(f.int(vital)), "%d", f.int(msg.PropertyBoost))
	f.bonus("Healing bonus", f.float(kitFactor))
	if f.weenie.ItemType&msg.ItemSalvage != 0 { // whose contents ACE leaves out of an examination
		f.add("Units", "%d of %d", f.weenie.Structure, f.weenie.MaxStructure)
	} else {
		f.outOf("Uses left", msg.PropertyStructure, msg.PropertyMaxStructure)
	}
	f.seconds("Cooldown", f.float(msg.PropertyCooldownTime))
	f.seconds("Lifespan", float64(f.int(lifespan)))
	f.seconds("Crumbles in", float64(f.int(remaining)))
	f.outOf("Pages", msg.PropertyPages, msg.PropertyMaxPages)
	f.addIf(f.weenie.ItemCapacity > 0 && f.Creature == nil && f.Success != 0, "Holds", "%d items", f.weenie.ItemCapacity)
	f.numbers(row{193, "Keys"}, row{17, "Rare number"}, row{279, "Most that you may own"})
	cost, _ := f.Int64s.Get(augmentation)
	f.addIf(cost > 0, "Costs", "%s experience", humanize.Comma(cost))
	f.texts(row{msg.PropertyDestination, "Leads to"})
	barred := bitNames(uint32(f.int(portalRules))>>1, portalBars, ", ")
	f.addIf(barred != "", "Not for", "%s", barred)
	f.lock()
	bond := f.int(msg.PropertyBonded)
	forSale, told := f.Bools.Get(sellable)
	f.addIf(bond > 0, "Bonded", "kept at death")
	f.addIf(bond == -1, "Slippery", "always dropped at death")
	f.addIf(bond < -1, "Fragile", "destroyed at death")
	f.addIf(f.int(msg.PropertyAttuned) > 0, "Attuned", "cannot be given or dropped")
	f.addIf(told && !forSale, "Vendors", "will not buy it")
	for _, r := range switches {
		f.addIf(f.flag(r.key), r.label, "%s", r.meaning)
	}
}

// boostLabel goes by the item: a kit's boost is to the skill, and a meal's to a vital.
func (f *facts) boostLabel(vital int) string {
	switch {
	case f.weenie.DescriptionFlags&msg.IsHealer != 0:
		return "Adds to Healing"
	case vital >= 1 && vital <= 2*len(vitalNames):
		return "Restores " + strings.ToLower(vitalNames[(vital-1)/2])
	}
	return "Restores"
}

func (f *facts) lock() {
	const open, resistance, chance = 2, 38, 173
	if locked, has := f.Bools.Get(msg.PropertyLocked); has {
		f.add("Lock", "%s", map[bool]string{true: "locked", false: "unlocked"}[locked])
	}
	f.addIf(f.flag(open), "Open", "yes")
	f.number("Lock difficulty", resistance)
	percent, known := f.Ints.Get(chance)
	f.addIf(known, "Chance to pick", "%d%%", percent)
}
