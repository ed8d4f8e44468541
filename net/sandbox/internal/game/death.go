package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// suffer takes a creature's blow. Each 100 of armour counts as much again as the bare body.
func (h hero) suffer(from *Thing, t *template) {
	const chest = 1
	armor := 100
	for _, item := range h.c.Items {
		if c := h.class(item); item.Worn != 0 && c.protects() {
			armor += c.item.Power
		}
	}
	h.s.send(&msg.PrivateUpdatePropertyInstanceID{Update: stamped(&h.p.Stamps, "object", propAttacker, from.ID)})
	damage := -h.changeVital(health, -max(t.Damage*100/armor, 1))
	if h.c.Vitals[health].Current == 0 {
		h.die(from.ID, "were killed by "+t.Name, "was killed by "+t.Name)
		return
	}
	h.changeVital(stamina, -1)
	blow := msg.Blow{DamageType: bludgeoning, Damage: uint32(damage), Percent: float64(damage) / float64(h.rules.maxVital(h.c, health))}
	h.s.send(&msg.DefenderNotification{AttackerName: t.Name, Blow: blow, DamageLocation: chest})
	h.sound(&h.p.Body, soundHit)
	h.effect(&h.p.Body, effectSplatter)
	h.sound(&h.p.Body, soundWound)
}

const (
	deathTime           = time.Second
	vitaeStep, maxVitae = 5, 40 // per cent
)

func (h hero) giveUpLife() { h.die(h.p.ID, "have died", "has died") }

// die takes the words that follow "You", and those that follow the character's name.
func (h hero) die(killer world.ObjectID, yourFate, theirFate string) {
	if h.awaits(h.s, respawn) {
		return
	}
	h.cancel(h.s, finishRecall)
	h.interrupt()
	h.s.send(&msg.VictimNotification{Text: "You " + yourFate + "."})
	h.sendNearby(h.p, &msg.PlayerKilled{Text: h.p.Name + " " + theirFate + ".", Victim: h.p.ID, Killer: killer})
	h.setVital(health, 0)
	h.c.Deaths++
	h.c.Vitae, h.c.Enchantments = min(h.c.Vitae+vitaeStep, maxVitae), nil
	h.sendInt(msg.PropertyDeaths, h.c.Deaths)
	h.sendInt(propDeathLevel, h.c.Level)
	h.sendInt(propVitaePool, 0)
	h.s.send(&msg.MagicUpdateEnchantment{Enchantment: h.describeVitae()})
	h.s.send(&msg.MagicPurgeEnchantments{})
	h.p.Stance = 0
	h.unnock()
	h.order(&h.p.Body, standing(msg.Dead))
	h.after(deathTime, h.s, respawn)
}

// interrupt ends all that the player has under way, each with the answer that a client awaits.
func (h hero) interrupt() {
	h.stopApproaching(h.s)
	h.stopAttacking()
	h.closeCorpse()
	h.cancel(h.s, openShop)
	h.stopCasting()
	if h.awaits(h.s, finishStooping) {
		h.cancel(h.s, finishStooping)
		move, _ := moveOf(h.takeErrand())
		h.refuse(move.item, cancelled)
	}
}

// respawn leaves half of the coins on a corpse. With nothing to leave there is no corpse.
func (h hero) respawn() {
	var loot []Item
	for _, item := range h.c.Items {
		if h.class(item).is(spawn.Coin) && item.Count > 1 {
			loot = append(loot, h.newItem(item.Class, item.Count/2))
			h.consume(item.ID, item.Count/2)
		}
	}
	if len(loot) > 0 {
		h.s.send(&msg.PrivateUpdatePosition{Update: stamped(&h.p.Stamps, "position", msg.PropertyLastDeath, h.p.sentPosition())})
		h.s.say("You have left half of your coins on your corpse.")
	}
	h.p.Mode = peaceMode
	h.sendInt(msg.PropertyCombatMode, peaceMode)
	if len(loot) > 0 {
		h.leaveCorpse(h.c.Name, h.dressed(h.c), h.p.Position, loot)
	}
	h.teleport(h.s, h.c.Lifestone)
	h.order(&h.p.Body, standing(msg.Ready))
	for vital := range h.c.Vitals {
		h.setVital(vital, max(int(h.rules.maxVital(h.c, vital))*3/4, 1))
	}
}
