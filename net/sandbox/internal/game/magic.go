package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	castTime = time.Second

	blastMotion, selfMotion msg.Command = 0x4000002B, 0x4000002D

	unknownSpell, wrongTarget, tooLittleMana, spellOutOfRange, notReadyToCast msg.ErrorCode = 0x03FE, 0x03FF, 0x0401, 0x0406, 0x040A
)

// Enchantment is a spell of strength that is in force.
type Enchantment struct {
	Spell      uint16
	Power      uint32
	Cast, Ends time.Duration
}

// Casting is the spell that a player has begun.
type Casting struct {
	Spell  int // among the content's
	Target world.ObjectID
}

// cast needs no components, and never fizzles.
func (h hero) cast(id uint32, target world.ObjectID) {
	h.stopApproaching(h.s)
	i := slices.IndexFunc(h.content.Spells, func(s spawn.Spell) bool { return uint32(s.ID) == id })
	if code := h.objectToCasting(i, target); code != 0 {
		h.s.send(&msg.UseDone{Code: code})
		return
	}
	gesture := selfMotion
	if h.content.Spells[i].Effect == spawn.Bolt {
		gesture = blastMotion
		h.order(&h.p.Body, turnTo(target))
	}
	h.order(&h.p.Body, standing(gesture))
	h.p.Casting = Casting{i, target}
	h.after(castTime, h.s, finishCasting)
}

func (h hero) objectToCasting(index int, target world.ObjectID) msg.ErrorCode {
	if index < 0 {
		return unknownSpell
	}
	spell := h.content.Spells[index]
	switch thing, t := h.foe(target); {
	case h.occupied():
		return msg.TooBusy
	case h.p.Mode != magicMode:
		return notReadyToCast
	case spell.Effect == spawn.Bolt && thing == nil, spell.Effect != spawn.Bolt && target != 0 && target != h.p.ID:
		return wrongTarget
	case thing != nil && !h.within(thing, t, missileRange):
		return spellOutOfRange
	case int(h.c.Vitals[mana].Current) < spell.Mana:
		return tooLittleMana
	}
	return 0
}

func (h hero) finishCasting() {
	code := h.objectToCasting(h.p.Casting.Spell, h.p.Casting.Target)
	if code == 0 {
		h.work(h.content.Spells[h.p.Casting.Spell])
	}
	h.order(&h.p.Body, standing(msg.Ready))
	h.s.send(&msg.UseDone{Code: code})
}

func (h hero) work(spell spawn.Spell) {
	h.changeVital(mana, -spell.Mana)
	switch spell.Effect {
	case spawn.Bolt:
		thing, t := h.foe(h.p.Casting.Target)
		h.launch(spell.Name, spawn.Model{Setup: spell.Projectile, Scale: 1}, thing, t, Flight{Damage: spell.Power, Kind: fire})
	case spawn.Heal:
		h.sayf(msg.ChatMagic, "You cast %s and restore %d points of your health.", spell.Name, h.changeVital(health, spell.Power))
		h.effect(&h.p.Body, effectHeal)
	case spawn.Strengthen:
		e := Enchantment{spell.ID, uint32(spell.Power), h.state.Now, h.state.Now + time.Duration(spell.Seconds)*time.Second}
		h.c.Enchantments = append(slices.DeleteFunc(h.c.Enchantments, func(old Enchantment) bool { return old.Spell == e.Spell }), e)
		h.s.send(&msg.MagicUpdateEnchantment{Enchantment: h.describeEnchantment(e)})
		h.sayf(msg.ChatMagic, "You cast %s on yourself.", spell.Name)
		h.effect(&h.p.Body, effectStrength)
		h.expire()
	}
}

// expire ends the enchantments that have run out, and waits for the next.
func (h hero) expire() {
	h.c.Enchantments = slices.DeleteFunc(h.c.Enchantments, func(e Enchantment) bool {
		if e.Ends > h.state.Now {
			return false
		}
		h.s.send(&msg.MagicRemoveEnchantment{LayeredSpell: msg.LayeredSpell{SpellID: e.Spell, Layer: 1}})
		h.sound(&h.p.Body, soundExpire)
		return true
	})
	if len(h.c.Enchantments) > 0 {
		next := slices.MinFunc(h.c.Enchantments, func(a, b Enchantment) int { return int((a.Ends - b.Ends) / time.Millisecond) })
		h.after(next.Ends-h.state.Now, h.s, expire)
	}
}

// The start time is how long ago it began, as a negative number.
func (h hero) describeEnchantment(e Enchantment) msg.Enchantment {
	const strengthRaising, addsToAttribute = 1, 0x2009001
	return msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: e.Spell, Layer: 1}, SpellCategory: strengthRaising, HasSpellSetID: 1, PowerLevel: e.Power,
		StartTime: (e.Cast - h.state.Now).Seconds(), Duration: (e.Ends - e.Cast).Seconds(), Caster: h.p.ID, DegradeLimit: -666,
		StatModType: addsToAttribute, StatModKey: strength, StatModValue: float32(e.Power),
	}
}

func (h hero) describeVitae() msg.Enchantment {
	const vitae, category, scalesSkillsAndVitals = 666, 204, 0xA06012
	return msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: vitae}, SpellCategory: category, HasSpellSetID: 1, PowerLevel: 1,
		Duration: -1, Caster: h.p.ID, DegradeLimit: -666, StatModType: scalesSkillsAndVitals, StatModValue: h.c.vigour(),
	}
}
