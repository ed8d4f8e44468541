package play

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
)

type appraisal struct {
	ID     world.ObjectID
	Name   string
	Icon   dat.ID
	Answer *msg.IdentifyObjectResponse
	Book   *msg.BookDataResponse // in its place, when a book or a sign has been used
}

func (g *Game) examine(name string) error {
	item, err := g.findObject(name, anywhere...)
	if err == nil {
		g.appraise(item.ID)
		g.send(&msg.IdentifyObject{GUID: item.ID})
	}
	return err
}

func (g *Game) appraise(id world.ObjectID) {
	w := g.weenie(id)
	g.Appraisal, g.stale = appraisal{ID: id, Name: g.rules.nameOf(w), Icon: dat.ID(w.Icon)}, g.stale|examined
}

// facts gathers the lines of an examination.
type facts struct {
	*msg.IdentifyObjectResponse
	lines []Fact
}

func (f *facts) add(label, format string, args ...any) {
	f.lines = append(f.lines, Fact{label, fmt.Sprintf(format, args...)})
}

func (f *facts) number(label string, key uint32) {
	if value, ok := f.Ints.Get(key); ok {
		f.add(label, "%d", value)
	}
}

func (f *facts) outOf(label string, key, maxKey uint32) {
	value, _ := f.Ints.Get(key)
	if most, ok := f.Ints.Get(maxKey); ok {
		f.add(label, "%d of %d", value, most)
	}
}

func (f *facts) bonus(label string, factor float64) {
	if percent := math.Round((factor - 1) * 100); factor != 0 && percent != 0 {
		f.add(label, "%+.0f%%", percent)
	}
}

func (f *facts) text(key uint32) string {
	text, _ := f.Strings.Get(key)
	return strings.TrimSpace(text)
}

func (g *Game) describeAppraisal() Examined {
	a := g.Appraisal
	e := Examined{ID: a.ID, Name: a.Name, Icon: a.Icon, Waiting: a.ID != 0 && a.Answer == nil}
	if a.Book != nil {
		e.Waiting, e.Success, e.Text = false, true, pagesOf(a.Book)
	}
	if a.Answer == nil {
		return e
	}
	f := facts{IdentifyObjectResponse: a.Answer}
	f.number("Level", msg.PropertyLevel)
	f.creature()
	f.weapon(g.rules)
	f.armor()
	f.requirements(g.rules)
	f.particulars()

	const use, short, long, inscription, scribe = 14, 15, 16, 7, 8
	written := f.text(inscription)
	if by := f.text(scribe); written != "" {
		written = strings.TrimSpace("“" + written + "” " + by)
	}
	for _, paragraph := range []string{cmp.Or(f.text(long), f.text(short)), f.text(use), written} {
		e.Text = strings.TrimSpace(e.Text + "\n\n" + paragraph)
	}
	for _, id := range a.Answer.Spells {
		const castOnIt = 0x80000000 // as against those that it casts
		e.Spells = append(e.Spells, g.rules.describeSpell(id&^castOnIt))
	}
	e.Success, e.Facts = a.Answer.Success != 0, f.lines
	return e
}

func pagesOf(book *msg.BookDataResponse) string {
	var pages []string
	for _, page := range book.Pages {
		if text := strings.TrimSpace(page.Text); text != "" {
			pages = append(pages, text)
		}
	}
	return strings.Join(pages, "\n\n")
}

func (f *facts) creature() {
	c := f.Creature
	if c == nil {
		return
	}
	f.add("Health", "%d of %d", c.Health, c.MaxHealth)
	if a := c.Attributes; a != nil {
		f.add("Stamina", "%d of %d", a.Stamina, a.MaxStamina)
		f.add("Mana", "%d of %d", a.Mana, a.MaxMana)
		for i, value := range []uint32{a.Strength, a.Endurance, a.Coordination, a.Quickness, a.Focus, a.Self} {
			f.add(AttributeNames[i], "%d", value)
		}
	}
}

func (f *facts) weapon(r *Rules) {
	if w := f.Weapon; w != nil {
		f.add("Skill", "%s", r.skillName(w.Skill))
		if w.Damage > 0 {
			f.add("Damage", "%.4g to %d %s", float64(w.Damage)*(1-w.Variance), w.Damage, damageName(w.DamageType))
		}
		f.add("Speed", "%d", w.Speed)
		f.bonus("Damage bonus", w.DamageMod)
		f.bonus("Attack bonus", w.Offense)
	}
	const weaponDefense = 29
	defense, _ := f.Floats.Get(weaponDefense)
	f.bonus("Defence bonus", defense)
}

func (f *facts) armor() {
	f.number("Armour level", msg.PropertyArmor)
	level, _ := f.Ints.Get(msg.PropertyArmor)
	if a := f.Armor; a != nil && level > 0 {
		for i, share := range []float32{a.Slash, a.Pierce, a.Bludgeon, a.Cold, a.Fire, a.Acid, a.Lightning} {
			f.add("Against "+damageNames[i], "%.0f", share*float32(level))
		}
	}
}

// requirements lists what it takes to wield the thing. Each is a kind, a subject and a level, under keys in a row.
func (f *facts) requirements(r *Rules) {
	for _, key := range []uint32{158, 270, 273, 276} {
		kind, _ := f.Ints.Get(key)
		subject, _ := f.Ints.Get(key + 1)
		level, _ := f.Ints.Get(key + 2)
		switch {
		case kind == 1 || kind == 2:
			f.add("Requires", "%s %d", r.skillName(uint32(subject)), level)
		case (kind == 3 || kind == 4) && subject >= 1 && int(subject) <= len(attributeIDs):
			f.add("Requires", "%s %d", AttributeNames[attributeIDs[subject-1]-1], level)
		case kind == 7:
			f.add("Requires", "level %d", level)
		}
	}
}

func (f *facts) particulars() {
	f.number("Value", msg.PropertyValue)
	f.number("Burden", msg.PropertyBurden)
	f.number("Workmanship", 105)
	f.number("Restores", 90)
	f.outOf("Uses left", 92, 91)
	f.outOf("Mana", 107, 108)
	f.number("Spellcraft", 106)
	f.number("Arcane Lore to use", 109)
	f.number("Lowest level", 86)
	f.number("Highest level", 87)
	if destination := f.text(38); destination != "" {
		f.add("Leads to", "%s", destination)
	}
	if locked, ok := f.Bools.Get(3); ok {
		f.add("Lock", "%s", map[bool]string{true: "locked", false: "unlocked"}[locked])
	}
	if bonded, _ := f.Ints.Get(33); bonded > 0 {
		f.add("Bonded", "kept at death")
	}
	if attuned, _ := f.Ints.Get(114); attuned > 0 {
		f.add("Attuned", "cannot be given or dropped")
	}
}
