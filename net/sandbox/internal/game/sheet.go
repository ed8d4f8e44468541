package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/pmath"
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
}

func readRules(set *dat.Set) *rules {
	of := func(attribute, divisor uint32) dat.Formula {
		return dat.Formula{Attribute1: attribute, Times1: 1, Divisor: divisor}
	}
	r := &rules{
		vitals: [3]dat.Formula{of(endurance, 2), of(endurance, 1), of(self, 1)},
		skills: []dat.Skill{{Key: msg.SkillJump, Name: "Jump", Formula: of(strength, 1)}, {Key: msg.SkillRun, Name: "Run", Formula: of(quickness, 1)}},
	}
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
	if i := slices.IndexFunc(r.skills, func(s dat.Skill) bool { return s.Key == key }); i >= 0 {
		return r.skills[i]
	}
	return dat.Skill{}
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
	return pmath.To[uint32](float32(float32(full)*c.vigour()) + 0.5)
}

func (c *Character) vigour() float32 { return float32(100-c.Vitae) / 100 }

func (r *rules) maxVital(c *Character, vital int) uint32 {
	return max(c.score(r.vitals[vital], c.Vitals[vital].Ranks), 1)
}

func (h hero) runRate() float32 {
	run, _ := h.c.Skills.Get(msg.SkillRun)
	return runRate(h.c.score(h.rules.skill(msg.SkillRun).Formula, uint32(run.Ranks)+run.Init))
}

func runRate(skill uint32) float32 { return float32((11*float64(skill)/(float64(skill)+200) + 4) / 4) }

// setVital keeps a value within its bounds, and tells the client.
func (h hero) setVital(vital, to int) {
	v := &h.c.Vitals[vital]
	v.Current = uint32(min(max(to, 0), int(h.rules.maxVital(h.c, vital))))
	h.s.send(&msg.PrivateUpdateAttribute2ndLevel{Update: stamped(&h.p.Stamps, "vital", v.ID+1, v.Current)})
}

// changeVital returns by how much it did change.
func (h hero) changeVital(vital, by int) int {
	before := int(h.c.Vitals[vital].Current)
	h.setVital(vital, before+by)
	return int(h.c.Vitals[vital].Current) - before
}

// rest gives back a tenth of each vital.
func (h hero) rest() {
	h.after(restInterval, h.s, rest)
	for vital, v := range h.c.Vitals {
		if most := h.rules.maxVital(h.c, vital); v.Current < most && !h.awaits(h.s, respawn) {
			h.changeVital(vital, int(max(most/10, 1)))
		}
	}
}

func (h hero) sheet() *msg.PlayerDescription {
	const creature = 10
	c := h.c
	sheet := &msg.PlayerDescription{WeenieType: creature, HasHealth: true, Attributes: c.Attributes[:], Vitals: c.Vitals[:], Skills: c.Skills, Options: c.Options}
	sheet.Strings.Set(msg.PropertyName, c.Name)
	for _, p := range [][2]int{
		{msg.PropertyLevel, c.Level}, {msg.PropertyBurden, h.burden()}, {propCoins, h.coins()}, {msg.PropertyCredits, c.Credits},
		{msg.PropertyDeaths, c.Deaths}, {msg.PropertyGender, int(c.Gender)}, {propHeritage, int(c.Heritage)},
	} {
		sheet.Ints.Set(uint32(p[0]), clamp32(p[1]))
	}
	sheet.Int64s.Set(msg.PropertyTotalXP, c.TotalXP)
	sheet.Int64s.Set(msg.PropertySpareXP, c.SpareXP)
	for _, spell := range h.content.Spells {
		const usualChance = 2
		sheet.Spells.Set(uint32(spell.ID), usualChance)
	}
	if len(c.Enchantments) > 0 || c.Vitae > 0 {
		sheet.Enchantments = &msg.Enchantments{}
		for _, e := range c.Enchantments {
			sheet.Enchantments.Additive = append(sheet.Enchantments.Additive, h.describeEnchantment(e))
		}
		if c.Vitae > 0 {
			sheet.Enchantments.Vitae = new(h.describeVitae())
		}
	}
	sheet.Inventory = h.listing(c.Items, c.ID)
	for _, item := range c.Items {
		if item.Worn != 0 {
			sheet.Equipped = append(sheet.Equipped, msg.Worn{GUID: item.ID, Location: item.Worn, Priority: h.class(item).description.Priority})
		}
	}
	return sheet
}

// earn gives experience, which also ends any vitae.
func (h hero) earn(xp int) {
	if xp == 0 {
		return
	}
	c, table := h.c, &h.rules.experience
	c.TotalXP += int64(xp)
	c.SpareXP += int64(xp)
	h.sendLong(msg.PropertyTotalXP, c.TotalXP)
	h.sendLong(msg.PropertySpareXP, c.SpareXP)
	if c.Vitae > 0 {
		c.Vitae = 0
		h.s.send(&msg.MagicRemoveEnchantment{LayeredSpell: h.describeVitae().LayeredSpell})
		h.sound(&h.p.Body, soundExpire)
	}
	before := c.Level
	for c.Level+1 < min(len(table.Levels), len(table.Credits)) && uint64(c.TotalXP) >= table.Levels[c.Level+1] {
		c.Level++
		c.Credits += int(table.Credits[c.Level])
	}
	if c.Level == before {
		return
	}
	h.sendInt(msg.PropertyLevel, c.Level)
	for vital := range c.Vitals {
		h.setVital(vital, int(h.rules.maxVital(c, vital)))
	}
	h.sayf(msg.ChatAdvancement, "You are now level %d!", c.Level)
	h.sendInt(msg.PropertyCredits, c.Credits)
	h.effect(&h.p.Body, effectLevelUp)
}

func (h hero) sendLong(property uint32, value int64) {
	h.s.send(&msg.PrivateUpdatePropertyInt64{Update: stamped(&h.p.Stamps, "int64", property, value)})
}
