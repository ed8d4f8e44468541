package sample

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/actor"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/goods"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/rules"
	"portalscope/world/spawn"
)

func some(count int, item string) spawn.Stack { return spawn.Stack{Item: item, Count: count} }

func oneOfEach(items ...string) []spawn.Stack {
	return slice.Map(items, func(item string) spawn.Stack { return some(1, item) })
}

// equip makes the items and spells, and gives every character the means to try each way of fighting.
func (b *builder) equip() {
	c := &b.content
	b.wardrobe = b.people.Wardrobe()
	c.Items = append(goods.New(b.store, b.m), b.wardrobe.Items...)
	c.Spells = rules.Spells(b.store, actor.Ember(b.store))
	c.Worn = []spawn.Stack{some(40, goods.Arrow)}
	c.Carried = append(oneOfEach(goods.Sword, goods.Bow, goods.Wand), some(3, goods.Draught), some(5, goods.Apple), some(250, goods.Coin), some(1, goods.Satchel))
	rules.Gestures(b.store)
}

// heritages stores the table from which characters are made. It needs the towns.
func (b *builder) heritages() {
	table := &dat.CharGen{ID: dat.CharGenID}
	for _, name := range []string{townName, harbourName} {
		start, _ := b.content.Place(name)
		table.StarterAreas = append(table.StarterAreas, dat.StarterArea{Name: name, Locations: []world.Position{start.Position}})
	}
	professions := rules.Skills(b.store)
	add := func(name string, town int32, gift dat.SkillCost, folk actor.Folk) {
		genders := b.people.Genders(folk, b.wardrobe)
		table.Heritages = append(table.Heritages, dat.Heritage{
			Key: uint32(len(table.Heritages) + 1), Name: name, Icon: genders[0].Icon, Setup: genders[0].Setup, AttributeCredits: 330, SkillCredits: 52,
			PrimaryStartAreas: []int32{town}, SecondaryStartAreas: []int32{1 - town}, Skills: []dat.SkillCost{gift}, Templates: professions, Genders: genders,
		})
	}
	add("Islander", 0, dat.SkillCost{Skill: rules.MissileWeapons, Trained: 4, Specialized: 8}, actor.Folk{
		Height: 100, Skin: [2]uint32{0xEBBB96, 0xB97F58}, Hair: []uint32{0x63401F, 0x2E241F, 0xCBA65A, 0xB8B4AC}, Eyes: []uint32{0x3E6A8C, 0x5A3A20, 0x4A7A48},
	})
	add("Fellsider", 0, dat.SkillCost{Skill: rules.HeavyWeapons, Trained: 4, Specialized: 8}, actor.Folk{
		Height: 104, Skin: [2]uint32{0xF6D8C0, 0xDDA888}, Hair: []uint32{0xA84E22, 0xD8BC78, 0x63401F, 0xD0D0D0}, Eyes: []uint32{0x4A7A48, 0x6A94B8, 0x788088},
	})
	add("Saltborn", 1, dat.SkillCost{Skill: rules.WarMagic, Trained: 8, Specialized: 12}, actor.Folk{
		Height: 98, Skin: [2]uint32{0xA87450, 0x5C3A28}, Hair: []uint32{0x2A211D, 0x4A2C1C, 0x2C3450, 0xC8C8C0}, Eyes: []uint32{0x4A2C18, 0xA87828, 0x38706C},
	})
	b.store.Add(table)
}

// leave puts a stack where it can be picked up.
func (s site) leave(stack spawn.Stack, at geom.Frame) {
	class := s.content.Items[s.content.ItemIndex(stack.Item)]
	s.object(class.Name, spawn.Item, class.Model, at).Items = []spawn.Stack{stack}
}

// vendor adds someone who sells items.
func (s site) vendor(name, greeting string, at geom.Frame, wares ...string) {
	o := s.person(name, greeting, at)
	o.Kind, o.Items = spawn.Vendor, oneOfEach(wares...)
}

var outfitting = []string{
	goods.Draught, goods.Apple, goods.Loaf, goods.Arrow, goods.Sword, goods.Axe, goods.Bow, goods.Wand, goods.Shield,
	actor.Breastplate, actor.Helmet, "Red Tunic", "Green Robe", "Brown Hat", goods.Satchel,
}

// imp adds a creature that any new character can beat.
func (s site) imp(at geom.Frame) {
	o := s.object("Bramble Imp", spawn.Creature, s.impModel, at)
	o.Level, o.Health, o.Damage, o.Experience = 2, 24, 3, 300
	o.Items = []spawn.Stack{some(18, goods.Coin), some(1, goods.Tooth), some(1, actor.Helmet)}
}

// troll adds a creature that kills any new character who stands and fights.
func (s site) troll(at geom.Frame) {
	o := s.object("Moss Troll", spawn.Creature, s.trollModel, at)
	o.Level, o.Health, o.Damage, o.Experience = 12, 260, 30, 2500
	o.Items = []spawn.Stack{some(200, goods.Coin), some(2, goods.Garnet), some(1, goods.Axe), some(1, actor.Breastplate)}
}

// green has one of everything that can be played, south and west of the start, clear of the ways north and east.
func (s street) green() {
	s.place("Green", s.at(84, 3, south))
	s.put(s.props.Stall[material.Blue], spot{79.2, 1.3, 30})
	s.vendor("Outfitter", "Everything for the road, and I buy what you bring back.", s.at(81.3, 1.6, 30), outfitting...)
	almoner := s.person("Almoner", "Bring me an imp's tooth, and I will pay the bounty.", s.at(88, 1.6, 310))
	almoner.Question, almoner.Wants, almoner.Experience = "Will you take the traveller's dole of 25 pennies?", goods.Tooth, 100
	almoner.Items = []spawn.Stack{some(25, goods.Coin)}
	s.leave(some(1, goods.Shield), s.at(82.6, 2.6, 0))
	s.leave(some(1, goods.Garnet), s.at(86, 2.6, 0))
	s.leave(some(1, goods.Millstone), s.at(90, 2.6, 0))
	s.imp(s.at(76, 7, 80))
	s.imp(s.at(70, 4.5, 60))
	s.troll(s.at(63, 3.5, 70))
}
