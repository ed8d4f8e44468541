package game

import (
	"cmp"

	"portalscope/net/msg"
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
		f.content.class(*item).appraise(m, item.Count)
	case isPlayer:
		f.rules.appraise(m, other.char)
	case thing == nil:
		m.Success = 0
	case t.description.ItemType == msg.ItemCreature:
		m.Ints.Set(msg.PropertyLevel, int32(max(t.Level, 1)))
		m.Creature = &msg.CreatureProfile{Health: uint32(t.fullHealth() - thing.Wounds), MaxHealth: uint32(t.fullHealth())}
	default:
		m.Strings.Set(msg.PropertyDescription, useHints[t.Kind])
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
	pieceKind:       "Its player moves it.",
}

func (c *class) appraise(m *msg.IdentifyObjectResponse, count int) {
	m.Ints.Set(msg.PropertyValue, clamp32(c.item.Value*count))
	m.Ints.Set(msg.PropertyBurden, clamp32(c.item.Burden*count))
	if c.item.Description != "" {
		m.Strings.Set(msg.PropertyDescription, c.item.Description)
	}
	weapon := msg.WeaponProfile{DamageType: slashing, Speed: 30, Skill: msg.SkillHeavyWeapons, DamageMod: 1, Offense: 1}
	weapon.Damage = uint32(c.item.Power)
	switch {
	case c.is(spawn.Melee):
		m.Weapon = &weapon
	case c.is(spawn.Bow, spawn.Arrow):
		weapon.DamageType, weapon.Skill, weapon.MaxVelocity = piercing, msg.SkillMissileWeapons, missileSpeed
		m.Weapon = &weapon
	case c.protects():
		m.Ints.Set(msg.PropertyArmor, int32(c.item.Power))
		m.Armor = &msg.ArmorProfile{Slash: 1, Pierce: 1, Bludgeon: 1, Cold: 1, Fire: 1, Acid: 1, Nether: 1, Lightning: 1}
	}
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
