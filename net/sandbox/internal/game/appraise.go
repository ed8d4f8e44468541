package game

import (
	"cmp"
	"maps"
	"slices"

	"portalscope/net/msg"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

type appraisal struct{ *base }

func (f *appraisal) register(t *table) { on(t.inWorld, f.appraise) }

func (f *appraisal) appraise(p player, request *msg.IdentifyObject) {
	id := request.GUID
	m := &msg.IdentifyObjectResponse{GUID: id, Success: 1}
	item, _ := p.findItem(id)
	item = cmp.Or(item, p.shownInTrade(id))
	if class := int64(id) - firstWareID; class >= 0 && class < int64(len(f.content.classes)) {
		item = &Item{Class: int(class), Count: 1}
	}
	thing, t := p.nearby(id)
	switch other, isPlayer := p.other(id); {
	case item != nil:
		f.content.class(*item).appraise(m, *item)
	case isPlayer:
		f.rules.appraise(m, other.char)
	case thing == nil:
		m.Success = 0
	case t.description.ItemType == msg.ItemCreature:
		m.Ints.Set(msg.PropertyLevel, int32(max(t.Level, 1)))
		m.Creature = &msg.CreatureProfile{Health: uint32(t.fullHealth() - thing.Wounds), MaxHealth: uint32(t.fullHealth())}
	default:
		m.Strings.Set(msg.PropertyDescription, useHints[t.Kind])
		if f.content.hasLock(t) {
			m.Bools.Set(msg.PropertyLocked, !thing.Unlocked)
		}
	}
	p.send(m)
}

var useHints = map[spawn.Kind]string{
	spawn.Portal:    "Use it, or walk into it, to go where it leads.",
	spawn.Door:      "Use it to open or shut it.",
	spawn.Lifestone: "Use it to return here when you die.",
	spawn.Item:      "It cannot be picked up.",
	spawn.Scenery:   "It is fixed in place.",
	corpseKind:      "Use it to see what it holds.",
	crystalKind:     "Use it to buy the house, or to pay its rent.",
	hookKind:        "The house's owner can hang something on it.",
	storageKind:     "The house's owner, and some guests, can keep things in it.",
	boardKind:       "Use it to play.",
}

func (c *class) appraise(m *msg.IdentifyObjectResponse, item Item) {
	m.Ints.Set(msg.PropertyValue, c.describeOne(item).Value)
	m.Ints.Set(msg.PropertyBurden, clamp32(c.item.Burden*item.Count))
	c.appraiseParticulars(m, item)
	if c.item.Description != "" {
		m.Strings.Set(msg.PropertyDescription, c.item.Description)
	}
	weapon := msg.WeaponProfile{DamageType: slashing, Speed: 30, Skill: msg.SkillHeavyWeapons, DamageMod: 1, Offense: 1}
	weapon.Damage = uint32(c.power(item))
	switch {
	case c.is(spawn.Melee):
		m.Weapon = &weapon
	case c.is(spawn.Bow, spawn.Arrow):
		weapon.DamageType, weapon.Skill, weapon.MaxVelocity = piercing, msg.SkillMissileWeapons, missileSpeed
		m.Weapon = &weapon
	case c.protects():
		m.Ints.Set(msg.PropertyArmor, int32(c.power(item)))
		m.Armor = &msg.ArmorProfile{Slash: 1, Pierce: 1, Bludgeon: 1, Cold: 1, Fire: 1, Acid: 1, Nether: 1, Lightning: 1}
	}
}

func (c *class) appraiseParticulars(m *msg.IdentifyObjectResponse, item Item) {
	own, w := item.Own, c.describeOne(item)
	ints := map[uint32]int32{}
	maps.Copy(ints, c.item.Ints)
	set := func(when bool, key uint32, value int) {
		if when {
			ints[key] = clamp32(value)
		}
	}
	bag, isBag := c.bag(item), c.is(spawn.Salvage)
	set(w.Material != 0, msg.PropertyMaterial, int(w.Material))
	set(c.item.Workmanship > 0, msg.PropertyWorkmanship, c.item.Workmanship)
	set(isBag, msg.PropertyWorkmanship, bag.Workmanship)
	set(isBag, msg.PropertySalvaged, bag.Items)
	set(w.MaxStructure > 0, msg.PropertyMaxStructure, int(w.MaxStructure))
	set(w.MaxStructure > 0 && !isBag, msg.PropertyStructure, int(w.Structure)) // ACE leaves a bag's out
	set(c.item.Mana > 0, msg.PropertyItemMaxMana, c.item.Mana)
	set(c.item.Mana > 0, msg.PropertyItemMana, c.item.Mana-own.Drained)
	set(own.Charge > 0, msg.PropertyItemMana, own.Charge)
	set(own.Tinkers > 0, msg.PropertyTinkers, own.Tinkers)
	set(c.is(spawn.Book), msg.PropertyPages, len(c.pages(item)))
	set(c.is(spawn.Book), msg.PropertyMaxPages, c.item.Pages)
	for _, key := range slices.Sorted(maps.Keys(ints)) {
		m.Ints.Set(key, ints[key])
	}
	for _, key := range slices.Sorted(maps.Keys(c.item.Floats)) {
		m.Floats.Set(key, c.item.Floats[key])
	}
	if w.Cooldown != 0 {
		m.Ints.Set(msg.PropertyCooldown, int32(w.Cooldown))
		m.Floats.Set(msg.PropertyCooldownTime, w.CooldownDuration)
	}
	if own.Tinkers > 0 {
		m.Strings.Set(msg.PropertyTinkerer, own.Tinkerer)
	}
	if own.Inscription != "" {
		m.Strings.Set(msg.PropertyInscription, own.Inscription)
		m.Strings.Set(msg.PropertyScribe, own.Scribe)
	}
	m.Spells = slice.Map(c.item.Spells, func(id uint16) uint32 { return uint32(id) })
}

func (c *class) protects() bool { return c.description.Priority != 0 || c.is(spawn.Shield) }

func (r *rules) appraise(m *msg.IdentifyObjectResponse, c *Character) {
	m.Ints.Set(msg.PropertyLevel, int32(c.Level))
	m.Ints.Set(msg.PropertyGender, int32(c.Gender))
	m.Ints.Set(msg.PropertyHeritage, int32(c.Heritage))
	a := c.attribute
	m.Creature = &msg.CreatureProfile{Health: c.Vitals[health].Current, MaxHealth: r.maxVital(c, health), Attributes: &msg.CreatureAttributes{
		Strength: a(strength), Endurance: a(endurance), Quickness: a(quickness), Coordination: a(coordination), Focus: a(focus), Self: a(self),
		Stamina: c.Vitals[stamina].Current, Mana: c.Vitals[mana].Current, MaxStamina: r.maxVital(c, stamina), MaxMana: r.maxVital(c, mana),
	}}
}
