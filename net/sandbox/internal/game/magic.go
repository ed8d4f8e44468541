package game

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

const (
	castTime   = time.Second
	recoilTime = 200 * time.Millisecond // from the spell to the end of its use
)

// Enchantment is a spell of strength that is in force.
type Enchantment struct {
	Spell      uint16
	Power      uint32
	Cast, Ends time.Duration
}

// MagicState is the spell that a player has begun.
type MagicState struct{ Casting Casting }

// Casting is a spell and its target.
type Casting struct {
	Spell  int // among the content's
	Target world.ObjectID
}

// magic needs no components, though it burns a herb that is carried, and fizzles only when it is interrupted.
type magic struct {
	*base
	errands  *errands
	vitals   *vitals
	missiles *missiles
	packs    *packs
}

func (f *magic) register(t *table) {
	on(t.inWorld, func(p player, m *msg.CastTargetedSpell) { f.cast(p, m.SpellID, m.Target) })
	on(t.inWorld, func(p player, m *msg.CastUntargetedSpell) { f.cast(p, m.SpellID, 0) })
	t.jobs[beginCasting] = f.begin
	t.jobs[finishCasting] = f.finish
	t.jobs[recoil] = func(p player) { p.send(&msg.UseDone{}) }
	t.jobs[expire] = f.expire
	t.busyJobs = append(t.busyJobs, beginCasting, finishCasting, recoil)
	t.entered.add(f.expire)
	t.interrupted.add(f.stop)
	t.changingMode.add(f.stop)
}

func (f *magic) cast(p player, id uint32, target world.ObjectID) {
	f.errands.stop(p)
	i := slices.IndexFunc(f.content.Spells, func(s spawn.Spell) bool { return uint32(s.ID) == id && !slices.Contains(p.char.ForgottenSpells, id) })
	if why := f.check(p, i, target); why != nil {
		if why.text != "" {
			p.send(&msg.TransientString{Text: why.text})
		}
		p.send(&msg.UseDone{Code: why.code})
		return
	}
	p.Casting = Casting{i, target}
	if foe, _ := p.foe(target); foe != nil {
		f.errands.turnThen(p, foe, beginCasting)
	} else {
		f.begin(p)
	}
}

// check gives no reason outside the magic stance, as ACE does.
func (f *magic) check(p player, index int, target world.ObjectID) *refusal {
	switch {
	case p.Mode != magicMode:
		return unexplained
	case p.busy():
		return &refusal{code: msg.TooBusy}
	case index < 0:
		return &refusal{code: msg.UnknownSpell}
	}
	spell := f.content.Spells[index]
	there, _ := p.nearby(target)
	switch foe, t := p.foe(target); {
	case target != 0 && there == nil && f.clients.playing(target) == nil && p.char.item(target) == nil:
		return &refusal{code: msg.TargetGone}
	case spell.Effect == spawn.Bolt && foe == nil, spell.Effect != spawn.Bolt && target != 0 && target != p.ID:
		return &refusal{text: spell.Name + " cannot be cast on that."}
	case foe != nil && !p.within(foe, t, missileRange):
		return &refusal{code: msg.OutOfRange}
	case int(p.char.Vitals[mana].Current) < spell.Mana:
		return &refusal{code: msg.TooLittleMana}
	}
	return nil
}

func (f *magic) begin(p player) {
	spell, gesture := f.content.Spells[p.Casting.Spell], msg.MotionCastOnSelf
	if spell.Effect == spawn.Bolt {
		gesture = msg.MotionCastBlast
	}
	if words := f.rules.incantations[uint32(spell.ID)]; words != "" {
		p.sayNearby(msg.ChatSpellcasting, &msg.HearSpeech{Speech: p.speech(words), ChatType: msg.ChatSpellcasting})
	}
	p.pose(gesture)
	p.after(castTime, finishCasting)
}

func (f *magic) finish(p player) {
	spell := f.content.Spells[p.Casting.Spell]
	f.clients.together(func() {
		if foe, _ := p.foe(p.Casting.Target); spell.Effect == spawn.Bolt && foe == nil {
			p.send(&msg.WeenieError{Code: msg.TargetGone})
		} else {
			f.takeEffect(p, spell)
		}
		p.pose(msg.Ready)
	})
	p.after(recoilTime, recoil)
}

// stop makes a spell that has been begun fizzle, and cuts short the recoil of one that has been cast.
func (f *magic) stop(p player) {
	if p.awaits(beginCasting, finishCasting) {
		p.send(&msg.WeenieError{Code: msg.Fizzled})
		p.send(&msg.UseDone{Code: msg.Fizzled})
		p.effect(msg.EffectFizzle)
	} else if p.awaits(recoil) {
		p.send(&msg.UseDone{})
	}
	p.cancel(beginCasting, finishCasting, recoil)
}

// readFormulas finds the herbs of some spells, and their words: the herb's, then the powder's and potion's run together.
func readFormulas(set *dat.Set, spells []spawn.Spell) (all, herbs map[uint32]string) {
	const herb, powder, potion = 2, 3, 4
	if len(spells) == 0 {
		return nil, nil
	}
	table, err := set.SpellTable()
	components, err2 := set.ComponentTable()
	if err != nil || err2 != nil {
		return nil, nil
	}
	all, herbs = map[uint32]string{}, map[uint32]string{}
	for _, spell := range table.Spells {
		if !slices.ContainsFunc(spells, func(s spawn.Spell) bool { return uint32(s.ID) == spell.Key }) {
			continue
		}
		words := map[uint32]string{}
		for _, c := range components.Components {
			if !slices.Contains(spell.Formula[:], c.Key) {
				continue
			}
			words[c.Type] = c.Word
			if c.Type == herb {
				herbs[spell.Key] = c.Name
			}
		}
		all[spell.Key] = strings.TrimSpace(words[herb] + " " + words[powder] + strings.ToLower(words[potion]))
	}
	return all, herbs
}

func (f *magic) takeEffect(p player, spell spawn.Spell) {
	f.vitals.change(p, mana, -spell.Mana)
	f.burn(p, f.rules.herbs[uint32(spell.ID)])
	switch c := p.char; spell.Effect {
	case spawn.Bolt:
		model := spawn.Model{Setup: spell.Projectile, Scale: 1}
		f.missiles.launch(p, spell.Name, model, Flight{Target: p.Casting.Target, Damage: spell.Power, Kind: fire})
	case spawn.Heal:
		points := f.vitals.change(p, health, spell.Power)
		p.sayf(msg.ChatMagic, "You cast %s and restore %d points of your health.", spell.Name, points)
		p.effect(msg.EffectHeal)
	case spawn.Strengthen:
		e := Enchantment{spell.ID, uint32(spell.Power), f.Now, f.Now + time.Duration(spell.Seconds)*time.Second}
		c.Enchantments = append(slices.DeleteFunc(c.Enchantments, func(old Enchantment) bool { return old.Spell == e.Spell }), e)
		p.sayf(msg.ChatMagic, "You cast %s on yourself.", spell.Name)
		p.send(&msg.MagicUpdateEnchantment{Enchantment: e.describe(c, f.Now)})
		p.effect(msg.EffectStrength)
		f.expire(p)
	}
}

func (f *magic) burn(p player, herb string) {
	is := func(item Item) bool {
		c := f.content.class(item)
		return c.is(spawn.Component) && c.Name == herb && !p.offers(item.ID)
	}
	if item, carried := slice.Find(p.char.Items, is); carried {
		f.packs.consume(p, item.ID, 1)
		p.sayf(msg.ChatMagic, "The spell burned one %s.", herb)
	}
}

// expire ends the enchantments that have run out, and waits for the next.
func (f *magic) expire(p player) {
	p.char.Enchantments = slices.DeleteFunc(p.char.Enchantments, func(e Enchantment) bool {
		if e.Ends > f.Now {
			return false
		}
		p.send(&msg.MagicRemoveEnchantment{LayeredSpell: msg.LayeredSpell{SpellID: e.Spell, Layer: 1}})
		p.sound(msg.SoundExpire)
		return true
	})
	if len(p.char.Enchantments) > 0 {
		next := slices.MinFunc(p.char.Enchantments, func(a, b Enchantment) int { return cmp.Compare(a.Ends, b.Ends) })
		p.after(next.Ends-f.Now, expire)
	}
}

// describe gives as the start time how long ago it began, as a negative number.
func (e Enchantment) describe(c *Character, now time.Duration) msg.Enchantment {
	const strengthRaising = 1
	const addsToAttribute = uint32(msg.EnchantBeneficial | msg.EnchantAdds | msg.EnchantOne | msg.EnchantAttribute)
	return msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: e.Spell, Layer: 1}, SpellCategory: strengthRaising, HasSpellSetID: 1, PowerLevel: e.Power,
		StartTime: (e.Cast - now).Seconds(), Duration: (e.Ends - e.Cast).Seconds(), Caster: c.ID, DegradeLimit: -666,
		StatModType: addsToAttribute, StatModKey: strength, StatModValue: float32(e.Power),
	}
}
