package play

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Examine asks the server about What.
const Examine Verb = "examine"

// Examined is what the last examination showed, if ID is not 0.
type Examined struct {
	ID      world.ObjectID `json:"id" doc:"What was last examined, or 0"`
	Name    string         `json:"name" doc:"Its name"`
	Success bool           `json:"success" doc:"False when the player's skill showed only a part"`
	Text    string         `json:"text" is:"prose" doc:"Its description, and a book's pages"`

	Waiting bool    `json:"-"` // for the server's answer
	Icon    dat.ID  `json:"-"`
	Facts   []Fact  `json:"-"`
	Spells  []Spell `json:"-"`
}

// Fact is one line of an examination.
type Fact struct{ Label, Value string }

type appraisal struct {
	ID     world.ObjectID
	Name   string
	Icon   dat.ID
	Answer *msg.IdentifyObjectResponse
	Book   *msg.BookDataResponse // in its place, when a book or a sign has been used
}

type examinationFeature struct {
	*core
	appraisal *appraisal
}

func newExamination(base *core, state *appraisal) unit {
	g := &examinationFeature{base, state}
	base.examination = g
	return unit{
		Receives: []feature.Handler{
			feature.On(func(m *msg.IdentifyObjectResponse) {
				if m.GUID == state.ID {
					state.Answer = m
				}
			}),
			feature.On(func(m *msg.BookDataResponse) {
				g.appraise(m.Book)
				state.Book = m
			}),
		},
		Follows: []feature.Handler{feature.On(func(m *msg.IdentifyObject) { g.appraise(m.GUID) })},
		Words: []Word{
			{Verb: Examine, Usage: "[NAME]", Help: "Examines a thing, or the selection", form: form{anyName}, do: g.examine,
				atOnce: true, until: func(v View, _ time.Duration) bool { return !v.Examined.Waiting }},
		},
		Views: []func(*View){cached(base, func() appraisal { return *state }, func(v *View) { v.Examined = g.describe() })},
	}
}

func (g *examinationFeature) close() { *g.appraisal = appraisal{} }

func (g *examinationFeature) examine(o Order) error {
	item, err := g.findObject(o.What, anywhere...)
	if err == nil {
		g.appraise(item.ID)
		g.send(&msg.IdentifyObject{GUID: item.ID})
	}
	return err
}

func (g *examinationFeature) appraise(id world.ObjectID) {
	w := g.weenie(id)
	*g.appraisal = appraisal{ID: id, Name: g.rules.nameOf(w), Icon: dat.ID(w.Icon)}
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

func (g *examinationFeature) describe() Examined {
	a := g.appraisal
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

	written := f.text(msg.PropertyInscription)
	if by := f.text(msg.PropertyScribe); written != "" {
		written = strings.TrimSpace("“" + written + "” " + by)
	}
	description := cmp.Or(f.text(msg.PropertyDescription), f.text(msg.PropertyShortDescription))
	for _, paragraph := range []string{description, f.text(msg.PropertyUse), written} {
		e.Text = strings.TrimSpace(e.Text + "\n\n" + paragraph)
	}
	e.Spells = slice.Map(a.Answer.Spells, func(id uint32) Spell { return g.rules.describeSpell(id &^ msg.SpellOnItem) })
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
	defense, _ := f.Floats.Get(msg.PropertyWeaponDefense)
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
	for _, key := range []uint32{msg.PropertyWield1, msg.PropertyWield2, msg.PropertyWield3, msg.PropertyWield4} {
		kind, _ := f.Ints.Get(key)
		subject, _ := f.Ints.Get(key + 1)
		level, _ := f.Ints.Get(key + 2)
		switch msg.Requirement(kind) {
		case msg.RequiresSkill, msg.RequiresBaseSkill:
			f.add("Requires", "%s %d", r.skillName(uint32(subject)), level)
		case msg.RequiresAttribute, msg.RequiresBaseAttribute:
			if i := slices.Index(attributeIDs[:], uint32(subject)); i >= 0 {
				f.add("Requires", "%s %d", AttributeNames[i], level)
			}
		case msg.RequiresLevel:
			f.add("Requires", "level %d", level)
		}
	}
}

func (f *facts) particulars() {
	f.number("Value", msg.PropertyValue)
	f.number("Burden", msg.PropertyBurden)
	f.number("Workmanship", msg.PropertyWorkmanship)
	f.number("Restores", msg.PropertyBoost)
	f.outOf("Uses left", msg.PropertyStructure, msg.PropertyMaxStructure)
	f.outOf("Mana", msg.PropertyItemMana, msg.PropertyItemMaxMana)
	f.number("Spellcraft", msg.PropertySpellcraft)
	f.number("Arcane Lore to use", msg.PropertyDifficulty)
	f.number("Lowest level", msg.PropertyMinLevel)
	f.number("Highest level", msg.PropertyMaxLevel)
	if destination := f.text(msg.PropertyDestination); destination != "" {
		f.add("Leads to", "%s", destination)
	}
	if locked, ok := f.Bools.Get(msg.PropertyLocked); ok {
		f.add("Lock", "%s", map[bool]string{true: "locked", false: "unlocked"}[locked])
	}
	if bonded, _ := f.Ints.Get(msg.PropertyBonded); bonded > 0 {
		f.add("Bonded", "kept at death")
	}
	if attuned, _ := f.Ints.Get(msg.PropertyAttuned); attuned > 0 {
		f.add("Attuned", "cannot be given or dropped")
	}
}
