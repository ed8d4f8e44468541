package game

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

// ability is every attribute of the character that comes with an account, and so its running and jumping.
const ability = 100

// wanderer is the character that comes with an account.
func (f *roster) wanderer(name string) Character {
	c := Character{Name: name, Position: f.content.start, Model: f.content.player.Model, Heritage: 1, Gender: 1}
	c.setAttributes(ability, ability, ability, ability, ability, ability)
	trained := []uint32{
		msg.SkillJump, msg.SkillRun, msg.SkillLifeMagic, msg.SkillWarMagic, msg.SkillCreatureMagic,
		msg.SkillHeavyWeapons, msg.SkillMissileWeapons,
	}
	for _, rule := range f.rules.skills {
		skill := msg.Skill{Version: 1, Training: msg.Untrained}
		if slices.Contains(trained, rule.Key) {
			skill.Training = msg.Trained
		}
		c.Skills.Set(rule.Key, skill)
	}
	return c
}

func (c *Character) setAttributes(values ...uint32) {
	for i, start := range values {
		c.Attributes[i] = msg.Attribute{ID: uint32(i + 1), Start: start}
	}
}

// design makes the character that a request describes, if the CharGen record allows it.
func (f *roster) design(m *msg.CharacterCreate, name string) (c Character, clothes []int, ok bool) {
	table := &f.rules.charGen
	heritage := slice.Pointer(table.Heritages, func(h dat.Heritage) bool { return h.Key == m.Heritage })
	if heritage == nil || m.StartArea >= uint32(len(table.StarterAreas)) || len(m.Skills) != msg.NumSkills {
		return c, nil, false
	}
	gender := slice.Pointer(heritage.Genders, func(g dat.Gender) bool { return g.Key == m.Gender })
	if gender == nil {
		return c, nil, false
	}
	c = Character{Name: name, Position: f.content.start, Heritage: m.Heritage, Gender: m.Gender}
	if town := table.StarterAreas[m.StartArea]; !f.startGiven && len(town.Locations) > 0 {
		c.Position = town.Locations[0]
	}
	c.setAttributes(m.Strength, m.Endurance, m.Quickness, m.Coordination, m.Focus, m.Self)
	var total uint32
	for _, a := range c.Attributes {
		total += a.Start
		if a.Start < 10 || a.Start > 100 {
			return c, nil, false
		}
	}
	f.chooseSkills(&c, heritage, m.Skills)
	choice := chooser{set: f.ground.lib.Set()}
	c.Model = choice.body(gender, &m.Looks)
	clothes = choice.clothes(f.content.Content, gender, &m.Looks)
	return c, clothes, total <= heritage.AttributeCredits && c.Credits >= 0 && !choice.failed
}

// chooseSkills gives a trained skill five ranks and a specialized one ten points, as ACE does.
func (f *roster) chooseSkills(c *Character, heritage *dat.Heritage, chosen []msg.Training) {
	const freeRanks, specialBonus = 5, 10
	c.Credits = int(heritage.SkillCredits)
	for _, rule := range f.rules.skills {
		skill := msg.Skill{Version: 1, Training: msg.Untrained}
		if rule.Key < msg.NumSkills {
			skill.Training = min(max(chosen[rule.Key], msg.Untrained), msg.Specialized)
		}
		train, specialize := rule.TrainCost, rule.SpecializeCost-rule.TrainCost
		for _, special := range heritage.Skills {
			if special.Skill == rule.Key {
				train, specialize = special.Trained, special.Specialized
			}
		}
		switch costs := f.rules.experience.Trained; skill.Training {
		case msg.Specialized:
			c.Credits, skill.Init = c.Credits-int(train)-int(specialize), specialBonus
		case msg.Trained:
			c.Credits -= int(train)
			if len(costs) > freeRanks {
				skill.Ranks, skill.XP = freeRanks, costs[freeRanks]
			}
		}
		c.Skills.Set(rule.Key, skill)
	}
}

// chooser turns a request's indexes into looks, and notes any that is out of range.
type chooser struct {
	set    *dat.Set
	failed bool
}

// pick gives nothing where there is no choice to make.
func pick[T any](c *chooser, choices []T, index uint32) (choice T) {
	if index < uint32(len(choices)) {
		return choices[index]
	}
	c.failed = c.failed || len(choices) > 0
	return choice
}

// shade picks from a PaletteSet by a hue from 0 to 1.
func (c *chooser) shade(id dat.ID, hue float64) dat.ID {
	set, err := c.set.PaletteSet(id)
	if err != nil {
		return 0
	}
	return set.Shade(hue)
}

func (c *chooser) body(gender *dat.Gender, looks *msg.Looks) spawn.Model {
	hair, eyes := pick(c, gender.HairStyles, looks.HairStyle), pick(c, gender.Eyes, looks.Eyes)
	if hair.Bald {
		eyes.Appearance = eyes.BaldAppearance
	}
	m := spawn.Model{
		Setup: cmp.Or(hair.Setup, gender.Setup), MotionTable: gender.MotionTable, Scale: float32(cmp.Or(gender.Scale, 100)) / 100,
		Icon: gender.Icon, SoundTable: gender.SoundTable, EffectTable: gender.ScriptTable, Look: spawn.Look{Palette: gender.BasePalette},
	}
	colours := dat.Appearance{Palettes: []dat.PaletteSwap{
		{Palette: c.shade(gender.SkinPalettes, looks.SkinHue), Length: 24},
		{Palette: c.shade(pick(c, gender.HairColors, looks.HairColor), looks.HairHue), Offset: 24, Length: 8},
		{Palette: pick(c, gender.EyeColors, looks.EyeColor), Offset: 32, Length: 8},
	}}
	nose, mouth := pick(c, gender.Noses, looks.Nose), pick(c, gender.Mouths, looks.Mouth)
	for _, a := range []dat.Appearance{gender.Base, colours, hair.Appearance, eyes.Appearance, nose.Appearance, mouth.Appearance} {
		for _, s := range a.Palettes {
			if s.Palette != 0 {
				m.Look.SubPalettes = append(m.Look.SubPalettes, spawn.SubPalette{Palette: s.Palette, Offset: 8 * int(s.Offset), Length: 8 * int(s.Length)})
			}
		}
		for _, s := range a.Textures {
			m.Look.Textures = append(m.Look.Textures, spawn.TextureSwap(s))
		}
		for _, s := range a.Parts {
			m.Look.Parts = append(m.Look.Parts, spawn.PartSwap{Part: s.Part, Model: s.GfxObj})
		}
	}
	return m
}

// clothes finds the item classes of the garments asked for: in their colours if there are such, else in any.
func (c *chooser) clothes(content *spawn.Content, gender *dat.Gender, looks *msg.Looks) (classes []int) {
	const none = 0xFFFFFFFF
	styles := [][]dat.Gear{gender.Headgear, gender.Shirts, gender.Pants, gender.Footwear}
	for i, garment := range []msg.Garment{looks.Headgear, looks.Shirt, looks.Pants, looks.Footwear} {
		if garment.Style == none {
			continue
		}
		class, best := pick(c, styles[i], garment.Style).Weenie, -1
		for j, item := range content.Items {
			if class != 0 && item.Class == class && (best < 0 || item.Color == garment.Color) {
				best = j
			}
		}
		if best >= 0 {
			classes = append(classes, best)
		}
	}
	return classes
}

// outfit leaves out what the kit would have worn in the place of the chosen clothes.
// It puts the spells on the first spell bar, and weapons and meals on the shortcut bar.
func (f *roster) outfit(c *Character, clothes []int) {
	worn := slice.Map(clothes, func(class int) Item { return f.things.newItem(class, 1) })
	for _, item := range append(worn, f.things.newItems(f.content.Worn)...) {
		item.Worn = f.content.class(item).description.ValidLocations
		if item.Worn != 0 && !f.content.inTheWay(c, item) {
			c.Items = append(c.Items, item)
		}
	}
	for _, item := range f.things.newItems(f.content.Carried) {
		item.Container = c.ID
		c.Items = append(c.Items, item)
	}
	c.Options = msg.Options{Options1: msg.UsualOptions1, Options2: msg.UsualOptions2}
	for _, item := range c.Items {
		const shown = 9
		if n := len(c.Options.Shortcuts); n < shown && f.content.class(item).handy() {
			c.Options.Shortcuts = append(c.Options.Shortcuts, msg.Shortcut{Index: uint32(n), GUID: item.ID})
		}
	}
	for _, spell := range f.content.Spells {
		c.Options.SpellBars[0] = append(c.Options.SpellBars[0], uint32(spell.ID))
	}
}
