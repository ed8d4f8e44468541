package game

import (
	"cmp"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// CooldownState is the kinds of item that a character must wait to use again.
type CooldownState struct{ Cooling []Cooldown }

// Cooldown is one such wait, by the number that clients know it by.
type Cooldown struct {
	Number      uint16
	Item        world.ObjectID
	Began, Over time.Duration
}

// cooldowns tells clients of them as enchantments, as ACE does.
type cooldowns struct{ *base }

func (f *cooldowns) register(t *table) {
	t.jobs[endCooldown] = f.end
	t.entered.add(func(p player) {
		p.char.Cooling = slices.DeleteFunc(p.char.Cooling, func(c Cooldown) bool { return c.Over <= f.Now })
		for _, c := range p.char.Cooling {
			f.announce(p, c)
		}
		f.end(p)
	})
}

func (f *cooldowns) waiting(p player, c *class) bool {
	return slices.ContainsFunc(p.char.Cooling, func(wait Cooldown) bool { return uint32(wait.Number) == c.description.Cooldown })
}

func (f *cooldowns) start(p player, item world.ObjectID, c *class) {
	if c.item.Cooldown == 0 {
		return
	}
	wait := Cooldown{uint16(c.description.Cooldown), item, f.Now, f.Now + time.Duration(c.item.Cooldown)*time.Second}
	p.char.Cooling = append(p.char.Cooling, wait)
	f.announce(p, wait)
	f.end(p)
}

func (c Cooldown) spell() msg.LayeredSpell {
	return msg.LayeredSpell{SpellID: msg.CooldownSpell | c.Number, Layer: 1}
}

func (f *cooldowns) announce(p player, c Cooldown) {
	p.send(&msg.MagicUpdateEnchantment{Enchantment: msg.Enchantment{
		LayeredSpell: c.spell(), SpellCategory: msg.CooldownSpell, HasSpellSetID: 1, Caster: c.Item, DegradeLimit: -666,
		StartTime: (c.Began - f.Now).Seconds(), Duration: (c.Over - c.Began).Seconds(), StatModType: uint32(msg.EnchantCooldown),
	}})
}

// end takes away those that are over, and waits for the next.
func (f *cooldowns) end(p player) {
	p.char.Cooling = slices.DeleteFunc(p.char.Cooling, func(c Cooldown) bool {
		if c.Over <= f.Now {
			p.send(&msg.MagicRemoveEnchantment{LayeredSpell: c.spell()})
		}
		return c.Over <= f.Now
	})
	if len(p.char.Cooling) > 0 {
		next := slices.MinFunc(p.char.Cooling, func(a, b Cooldown) int { return cmp.Compare(a.Over, b.Over) })
		p.after(next.Over-f.Now, endCooldown)
	}
}
