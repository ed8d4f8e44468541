package game

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

const (
	castTime   = time.Second
	recoilTime = 200 * time.Millisecond // from the spell to the end of its use

	blastMotion, selfMotion msg.Command = 0x4000002B, 0x4000002D

	unknownSpell, tooLittleMana, fizzled, targetGone msg.ErrorCode = 0x03FC, 0x0401, 0x0402, 0x042C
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

// cast needs no components, and fizzles only when it is interrupted.
func (h hero) cast(id uint32, target world.ObjectID) {
	h.stopApproaching(h.s)
	i := slices.IndexFunc(h.content.Spells, func(s spawn.Spell) bool { return uint32(s.ID) == id })
	if why, refused := h.objectToCasting(i, target); refused {
		if why.text != "" {
			h.s.send(&msg.TransientString{Text: why.text})
		}
		h.s.send(&msg.UseDone{Code: why.code})
		return
	}
	h.p.Casting = Casting{i, target}
	if foe, _ := h.foe(target); foe != nil {
		h.turnThen(foe, beginCasting)
	} else {
		h.beginCasting()
	}
}

func (h hero) casting() bool { return h.awaits(h.s, beginCasting) || h.awaits(h.s, finishCasting) }

func (h hero) beginCasting() {
	spell, gesture := h.content.Spells[h.p.Casting.Spell], selfMotion
	if spell.Effect == spawn.Bolt {
		gesture = blastMotion
	}
	if words := h.rules.incantations[uint32(spell.ID)]; words != "" {
		h.sendNearby(h.p, &msg.HearSpeech{Speech: h.p.speech(words), ChatType: msg.ChatSpellcasting})
	}
	h.order(&h.p.Body, standing(gesture))
	h.after(castTime, h.s, finishCasting)
}

// objectToCasting gives no reason outside the magic stance, as ACE does.
func (h hero) objectToCasting(index int, target world.ObjectID) (why refusal, refused bool) {
	switch {
	case h.p.Mode != magicMode:
		return refusal{}, true
	case h.occupied():
		return refusal{code: msg.TooBusy}, true
	case index < 0:
		return refusal{code: unknownSpell}, true
	}
	spell := h.content.Spells[index]
	there, _ := h.nearby(target)
	switch foe, t := h.foe(target); {
	case target != 0 && there == nil && h.playing(target) == nil && h.c.item(target) == nil:
		return refusal{code: targetGone}, true
	case spell.Effect == spawn.Bolt && foe == nil, spell.Effect != spawn.Bolt && target != 0 && target != h.p.ID:
		return refusal{text: spell.Name + " cannot be cast on that."}, true
	case foe != nil && !h.within(foe, t, missileRange):
		return refusal{code: outOfRange}, true
	}
	return refusal{code: tooLittleMana}, int(h.c.Vitals[mana].Current) < spell.Mana
}

func (h hero) finishCasting() {
	spell := h.content.Spells[h.p.Casting.Spell]
	h.together(func() {
		if foe, _ := h.foe(h.p.Casting.Target); spell.Effect == spawn.Bolt && foe == nil {
			h.s.send(&msg.WeenieError{Code: targetGone})
		} else {
			h.work(spell)
		}
		h.order(&h.p.Body, standing(msg.Ready))
	})
	h.after(recoilTime, h.s, recoil)
}

// stopCasting makes a spell that has been begun fizzle, and cuts short the recoil of one that has been cast.
func (h hero) stopCasting() {
	if h.casting() {
		h.s.send(&msg.WeenieError{Code: fizzled})
		h.s.send(&msg.UseDone{Code: fizzled})
		h.effect(&h.p.Body, effectFizzle)
	} else if h.awaits(h.s, recoil) {
		h.s.send(&msg.UseDone{})
	}
	h.cancel(h.s, beginCasting)
	h.cancel(h.s, finishCasting)
	h.cancel(h.s, recoil)
}

// readIncantations finds the words of some spells: their herb's, then their powder's and potion's run together.
func readIncantations(set *dat.Set, spells []spawn.Spell) map[uint32]string {
	const herb, powder, potion = 2, 3, 4
	if len(spells) == 0 {
		return nil
	}
	table, err := set.SpellTable()
	components, err2 := set.ComponentTable()
	if err != nil || err2 != nil {
		return nil
	}
	all := map[uint32]string{}
	for _, spell := range table.Spells {
		if !slices.ContainsFunc(spells, func(s spawn.Spell) bool { return uint32(s.ID) == spell.Key }) {
			continue
		}
		words := map[uint32]string{}
		for _, c := range components.Components {
			if slices.Contains(spell.Formula[:], c.Key) {
				words[c.Type] = c.Word
			}
		}
		all[spell.Key] = strings.TrimSpace(words[herb] + " " + words[powder] + strings.ToLower(words[potion]))
	}
	return all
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
		h.sayf(msg.ChatMagic, "You cast %s on yourself.", spell.Name)
		h.s.send(&msg.MagicUpdateEnchantment{Enchantment: h.describeEnchantment(e)})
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
		next := slices.MinFunc(h.c.Enchantments, func(a, b Enchantment) int { return cmp.Compare(a.Ends, b.Ends) })
		h.after(next.Ends-h.state.Now, h.s, expire)
	}
}

// describeEnchantment gives as the start time how long ago it began, as a negative number.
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
