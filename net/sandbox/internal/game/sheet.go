package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

// The vitals, as indexes.
const (
	health = iota
	stamina
	mana
)

const (
	strength, endurance, quickness, coordination, focus, self = 1, 2, 3, 4, 5, 6

	restInterval = 5 * time.Second
)

var (
	attributeNames = [...]string{"Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"}
	vitalNames     = [...]string{"Health", "Stamina", "Mana"}
)

// rules is what the DAT files say about characters. Where a table is missing, a character
// still has vitals and can run and jump, but cannot advance.
type rules struct {
	vitals       [3]dat.Formula
	skills       []dat.Skill
	experience   dat.ExperienceTable
	charGen      dat.CharGen
	incantations map[uint32]string // by spell
	herbs        map[uint32]string
}

func readRules(set *dat.Set, spells []spawn.Spell) *rules {
	of := func(attribute, divisor uint32) dat.Formula {
		return dat.Formula{Attribute1: attribute, Times1: 1, Divisor: divisor}
	}
	r := &rules{
		vitals: [3]dat.Formula{of(endurance, 2), of(endurance, 1), of(self, 1)},
		skills: []dat.Skill{{Key: msg.SkillJump, Name: "Jump", Formula: of(strength, 1)}, {Key: msg.SkillRun, Name: "Run", Formula: of(quickness, 1)}},
	}
	r.incantations, r.herbs = readFormulas(set, spells)
	if t, err := set.VitalTable(); err == nil {
		r.vitals = [3]dat.Formula{t.Health, t.Stamina, t.Mana}
	}
	if t, err := set.SkillTable(); err == nil {
		r.skills = t.Skills
	}
	if t, err := set.ExperienceTable(); err == nil {
		r.experience = *t
	}
	if t, err := set.CharGen(); err == nil {
		r.charGen = *t
	}
	return r
}

func (r *rules) skill(key uint32) dat.Skill {
	return slice.First(r.skills, func(s dat.Skill) bool { return s.Key == key })
}

// attribute is the value of one, from 1, with what spells add to it.
func (c *Character) attribute(id uint32) uint32 {
	if id < 1 || int(id) > len(c.Attributes) {
		return 0
	}
	var boost uint32
	for _, e := range c.Enchantments {
		if id == strength {
			boost = max(boost, e.Power) // of one category, only the strongest counts
		}
	}
	return c.Attributes[id-1].Start + c.Attributes[id-1].Ranks + boost
}

// score applies a formula to the character, adds its ranks and takes off any vitae.
func (c *Character) score(f dat.Formula, ranks uint32) uint32 {
	full := f.Of(c.attribute(f.Attribute1), c.attribute(f.Attribute2)) + ranks
	return pmath.To[uint32](float32(float32(full)*c.vitaeFactor()) + 0.5)
}

func (c *Character) vitaeFactor() float32 { return float32(100-c.Vitae) / 100 }

func (r *rules) maxVital(c *Character, vital int) uint32 {
	return max(c.score(r.vitals[vital], c.Vitals[vital].Ranks), 1)
}

func (r *rules) runRate(c *Character) float32 {
	run, _ := c.Skills.Get(msg.SkillRun)
	skill := float64(c.score(r.skill(msg.SkillRun).Formula, uint32(run.Ranks)+run.Init))
	return float32((11*skill/(skill+200) + 4) / 4)
}

// vitals changes a character's health, stamina and mana, and its level.
type vitals struct{ *base }

func (f *vitals) register(t *table) {
	t.entered.add(func(p player) { p.after(restInterval, rest) })
	t.jobs[rest] = f.rest
}

// set keeps a value within its bounds, and tells the client.
func (f *vitals) set(p player, vital, to int) {
	v := &p.char.Vitals[vital]
	v.Current = uint32(min(max(to, 0), int(f.rules.maxVital(p.char, vital))))
	p.send(&msg.PrivateUpdateAttribute2ndLevel{Update: stamped(p, "vital", v.ID+1, v.Current)})
}

// change returns by how much it did change.
func (f *vitals) change(p player, vital, by int) int {
	before := int(p.char.Vitals[vital].Current)
	f.set(p, vital, before+by)
	return int(p.char.Vitals[vital].Current) - before
}

// rest gives back a tenth of each vital.
func (f *vitals) rest(p player) {
	p.after(restInterval, rest)
	for vital, v := range p.char.Vitals {
		if most := f.rules.maxVital(p.char, vital); v.Current < most && !p.dead() {
			f.change(p, vital, int(max(most/10, 1)))
		}
	}
}

// earn gives experience, which also ends any vitae.
func (f *vitals) earn(p player, xp int) {
	if xp == 0 {
		return
	}
	c, table := p.char, &f.rules.experience
	c.TotalXP += int64(xp)
	c.SpareXP += int64(xp)
	p.sendInt64(msg.PropertyTotalXP, c.TotalXP)
	p.sendInt64(msg.PropertySpareXP, c.SpareXP)
	if c.Vitae > 0 {
		c.Vitae = 0
		p.send(&msg.MagicRemoveEnchantment{LayeredSpell: c.describeVitae().LayeredSpell})
		p.sound(msg.SoundExpire)
	}
	before := c.Level
	for c.Level+1 < min(len(table.Levels), len(table.Credits)) && uint64(c.TotalXP) >= table.Levels[c.Level+1] {
		c.Level++
		c.Credits += int(table.Credits[c.Level])
	}
	if c.Level == before {
		return
	}
	p.sendInt(msg.PropertyLevel, c.Level)
	for vital := range c.Vitals {
		f.set(p, vital, int(f.rules.maxVital(c, vital)))
	}
	p.sayf(msg.ChatAdvancement, "You are now level %d!", c.Level)
	p.sendInt(msg.PropertyCredits, c.Credits)
	p.effect(msg.EffectLevelUp)
}
