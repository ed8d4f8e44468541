package play

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity/sheet"
	"portalscope/world/pmath"
)

// The character's verbs.
const (
	Raise Verb = "raise" // What by Count ranks
	Train Verb = "train" // What
)

// Vitals is health, stamina and mana.
type Vitals struct {
	Health     int `json:"health" doc:"Now"`
	MaxHealth  int `json:"max_health" doc:"With enchantments"`
	Stamina    int `json:"stamina" doc:"Now"`
	MaxStamina int `json:"max_stamina" doc:"With enchantments"`
	Mana       int `json:"mana" doc:"Now"`
	MaxMana    int `json:"max_mana" doc:"With enchantments"`
}

// Character is the character sheet.
type Character struct {
	Level      int   `json:"level" doc:"The character's level"`
	Experience int64 `json:"experience" doc:"All that it has earned"`
	Unspent    int64 `json:"unspent" doc:"Experience left to spend"`
	Credits    int   `json:"credits" doc:"For training skills"`
	Dead       bool  `json:"dead" doc:"Its health is 0"`
	Deaths     int   `json:"deaths" doc:"In all its life"`
	Vitae      int   `json:"vitae" unit:"%" doc:"What dying has cost its skills and vitals"`
	Luminance  int64 `json:"luminance" doc:"A second experience, left to spend"`

	MaxLuminance          int64  `json:"-"` // 0 until it may earn any
	LevelBegan, NextLevel int64  `json:"-"` // in experience; NextLevel is 0 at the top
	Attributes            []Stat `json:"-"` // in the order that players know
	Vitals                []Stat `json:"-"` // the maxima
	Skills                []Stat `json:"-"` // specialised, trained and untrained, each by name

	DiedAt world.Position `json:"-"` // the last place outdoors; zero if the server knows of none
}

// Stat is an attribute, a vital's maximum or a skill.
type Stat struct {
	ID                uint32
	Name, Description string
	Icon              dat.ID
	Base, Current     int // without and with enchantments
	Ranks             int
	Spent             int64 // experience
	Cost              int64 // experience for the next rank; 0 if it cannot be raised

	Training msg.Training // of a skill
	Credits  int          // that training an untrained skill costs
}

type characterFeature struct {
	*core
	died *world.Position
}

func newCharacter(base *core, died *world.Position) unit {
	g := &characterFeature{base, died}
	base.character = g
	return unit{
		Receives: []feature.Handler{
			feature.On(func(m *msg.PlayerDescription) { *died, _ = m.Positions.Get(msg.PropertyLastDeath) }),
			feature.On(func(m *msg.PrivateUpdatePosition) {
				if m.Property == msg.PropertyLastDeath {
					*died = m.Value
				}
			}),
			feature.OnAny(func(msg.Message) { g.work.answer(statRaised, false) },
				&msg.PrivateUpdateAttribute{}, &msg.PrivateUpdateVital{}, &msg.PrivateUpdateSkill{}, &msg.PrivateUpdateSkillTraining{}),
		},
		Words: []Word{
			{Verb: Raise, Usage: "[N] NAME", Help: "Spends experience on N ranks of an attribute, vital or skill",
				form: form{count, someName}, do: g.raise},
			{Verb: Train, Usage: "SKILL", Help: "Spends credits on a skill", form: form{someName}, do: g.train},
		},
		Commands: []feature.Command{
			feature.Bare("corpse cor", "Says where you last died outdoors", func() { g.say(msg.ChatSystem, g.corpse()) }),
		},
		Views: []func(*View){cached(base, g.revision, func(v *View) { v.Character = g.describeCharacter() }), g.describeVitals, g.describeDeath},
		Lists: []feature.List[View]{
			feature.ListOf("character.attributes", "Each with its ranks", func(v *View) []Stat { return v.Character.Attributes }, statLine),
			feature.ListOf("character.vitals", "Each maximum with its ranks", func(v *View) []Stat { return v.Character.Vitals }, statLine),
			feature.ListOf("character.skills", "Each with its ranks and training", func(v *View) []Stat { return v.Character.Skills }, statLine),
		},
	}
}

func statLine(_ int, s Stat) string {
	return fmt.Sprintf("number %d at %d, base %d, ranks %d, training %d\n", s.ID, s.Current, s.Base, s.Ranks, uint32(s.Training))
}

// AttributeNames lists the attributes in the order that players know, which is not that of their ids.
var AttributeNames = [6]string{"Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"}

// attributeIDs gives the id at each place of that order.
var attributeIDs = [6]uint32{sheet.Strength, sheet.Endurance, sheet.Coordination, sheet.Quickness, sheet.Focus, sheet.Self}

var vitalNames = [3]string{"Health", "Stamina", "Mana"}

// costOf is the experience that takes a figure up by some ranks, or 0 if it cannot go that high.
func costOf(curve []uint32, s Stat, ranks int) int64 {
	if s.Ranks+ranks >= len(curve) {
		return 0
	}
	return max(int64(curve[s.Ranks+ranks])-s.Spent, 1)
}

func stat(id uint32, name string, value sheet.Value, ranks, spent uint32, curve []uint32) Stat {
	s := Stat{ID: id, Name: name, Base: value.Base, Current: value.Current, Ranks: int(ranks), Spent: int64(spent)}
	s.Cost = costOf(curve, s, 1)
	return s
}

func (r *Rules) skillCurve(t msg.Training) []uint32 {
	switch t {
	case msg.Trained:
		return r.Experience.Trained
	case msg.Specialized:
		return r.Experience.Specialized
	}
	return nil
}

func (r *Rules) skillName(id uint32) string {
	if s := r.skill(id); s != nil {
		return s.Name
	}
	return fmt.Sprint("Skill ", id)
}

func (g *characterFeature) describeCharacter() Character {
	s, xp := g.sheet(), &g.rules.Experience
	c := Character{Level: s.Int(msg.PropertyLevel), Credits: s.Int(msg.PropertyCredits), Deaths: s.Int(msg.PropertyDeaths)}
	if !s.Known {
		return c
	}
	c.Experience, _ = s.Int64s.Get(msg.PropertyTotalXP)
	c.Luminance, _ = s.Int64s.Get(msg.PropertyLuminance)
	c.MaxLuminance, _ = s.Int64s.Get(msg.PropertyMaxLuminance)
	c.Unspent, _ = s.Int64s.Get(msg.PropertySpareXP)
	if c.Level >= 0 && c.Level < len(xp.Levels) {
		c.LevelBegan = int64(xp.Levels[c.Level])
	}
	if c.Level >= 0 && c.Level+1 < len(xp.Levels) {
		c.NextLevel = int64(xp.Levels[c.Level+1])
	}
	if i := slices.IndexFunc(s.Spells, sheet.Spell.IsVitae); i >= 0 {
		c.Vitae = pmath.Int(math.Round(float64(1-s.Spells[i].Value) * 100))
	}
	for i, id := range attributeIDs {
		a := s.Attributes[id-1]
		c.Attributes = append(c.Attributes, stat(id, AttributeNames[i], s.Attribute(id), a.Ranks, a.XP, xp.Attributes))
	}
	for i, formula := range g.rules.vitalFormulas() {
		id, v := uint32(2*i+1), s.Vitals[i]
		c.Vitals = append(c.Vitals, stat(id, vitalNames[i], s.Maximum(id, formula), v.Ranks, v.XP, xp.Vitals))
	}
	for _, rule := range g.rules.Skills {
		skill, _ := s.Skills.Get(rule.Key)
		training := max(skill.Training, msg.Untrained)
		if uint32(training) < rule.UsableFrom {
			rule.Formula = dat.Formula{}
		}
		entry := stat(rule.Key, rule.Name, s.Skill(rule.Key, rule.Formula), uint32(skill.Ranks), skill.XP, g.rules.skillCurve(training))
		entry.Description, entry.Icon, entry.Training, entry.Credits = rule.Description, rule.Icon, training, int(rule.TrainCost)
		c.Skills = append(c.Skills, entry)
	}
	slices.SortStableFunc(c.Skills, func(a, b Stat) int { return cmp.Compare(b.Training, a.Training) })
	return c
}

func (g *characterFeature) describeDeath(v *View) { v.Character.DiedAt = *g.died }

func (g *characterFeature) corpse() string {
	if g.died.Check() != nil || !g.died.Cell.Outdoors() {
		return "The server knows of no death outdoors."
	}
	return "You last died outdoors at " + g.died.MapText(1) + "."
}

func (g *characterFeature) describeVitals(v *View) {
	now := &g.sheet().Vitals
	v.Vitals = Vitals{Health: int(now[0].Current), Stamina: int(now[1].Current), Mana: int(now[2].Current)}
	if maxima := v.Character.Vitals; len(maxima) > 0 {
		v.Vitals.MaxHealth, v.Vitals.MaxStamina, v.Vitals.MaxMana = maxima[0].Current, maxima[1].Current, maxima[2].Current
	}
	v.Character.Dead = g.dead()
}

// Stat finds an attribute, a vital or a skill by its name, or a skill by its id.
func (c *Character) Stat(name string) (Stat, error) {
	all := slices.Concat(c.Attributes, c.Vitals, c.Skills)
	return picked(all, "attribute, vital or skill", name, func(s Stat) (string, uint32) { return s.Name, s.ID })
}

func (g *characterFeature) raise(o Order) error {
	c := g.describeCharacter()
	s, err := c.Stat(o.What)
	if err != nil {
		return err
	}
	isVital, curve := slices.Contains(c.Vitals, s), g.rules.skillCurve(s.Training)
	switch {
	case s.Training == msg.Untrained:
		return fmt.Errorf("%s must be trained first", s.Name)
	case isVital:
		curve = g.rules.Experience.Vitals
	case s.Training == msg.Unusable:
		curve = g.rules.Experience.Attributes
	}
	cost := costOf(curve, s, min(max(o.Count, 1), len(curve)))
	raised := step{Awaits: statRaised}
	switch {
	case cost == 0:
		return fmt.Errorf("%s cannot be raised that high", s.Name)
	case cost > c.Unspent:
		return fmt.Errorf("that takes %d experience, and you have %d unspent", cost, c.Unspent)
	case isVital:
		return g.work.request(&msg.RaiseVital{Vital: s.ID, XP: uint32(cost)}, raised)
	case s.Training == msg.Unusable:
		return g.work.request(&msg.RaiseAttribute{Attribute: s.ID, XP: uint32(cost)}, raised)
	}
	return g.work.request(&msg.RaiseSkill{Skill: s.ID, XP: uint32(cost)}, raised)
}

func (g *characterFeature) train(o Order) error {
	c := g.describeCharacter()
	s, err := c.Stat(o.What)
	switch {
	case err != nil:
		return err
	case s.Training != msg.Untrained:
		return fmt.Errorf("%s is not an untrained skill", s.Name)
	case s.Credits > c.Credits:
		return fmt.Errorf("%s takes %d skill credits, and you have %d", s.Name, s.Credits, c.Credits)
	}
	return g.work.request(&msg.TrainSkill{Skill: s.ID, Credits: uint32(s.Credits)}, step{Awaits: statRaised})
}
