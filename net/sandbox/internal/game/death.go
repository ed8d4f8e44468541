package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	deathTime           = time.Second
	vitaeStep, maxVitae = 5, 40 // per cent
)

// death is that of players.
type death struct {
	*base
	vitals    *vitals
	packs     *packs
	stances   *stances
	teleports *teleports
}

func (f *death) register(t *table) {
	on(t.inWorld, func(p player, _ *msg.Suicide) { f.suicide(p) })
	t.command("die", "@die: die, and return at your lifestone", func(p player, _, _ string) { f.suicide(p) })
	t.jobs[respawn] = f.respawn
	t.busyJobs = append(t.busyJobs, respawn)
}

func (f *death) suicide(p player) { f.die(p, p.ID, "have died", "has died") }

// die takes the words that follow "You", and those that follow the character's name.
func (f *death) die(p player, killer world.ObjectID, yourFate, theirFate string) {
	if p.dead() {
		return
	}
	p.cancel(finishRecall)
	f.table.interrupted.run(p)
	p.send(&msg.VictimNotification{Text: "You " + yourFate + "."})
	p.sendNearby(&msg.PlayerKilled{Text: p.Name + " " + theirFate + ".", Victim: p.ID, Killer: killer})
	f.table.died.run(p)
	f.vitals.set(p, health, 0)
	p.char.Deaths++
	p.char.Vitae, p.char.Enchantments = min(p.char.Vitae+vitaeStep, maxVitae), nil
	p.sendInt(msg.PropertyDeaths, p.char.Deaths)
	p.sendInt(msg.PropertyDeathLevel, p.char.Level)
	p.sendInt(msg.PropertyVitaePool, 0)
	p.send(&msg.MagicUpdateEnchantment{Enchantment: p.char.describeVitae()})
	p.send(&msg.MagicPurgeEnchantments{})
	p.Stance = 0
	f.stances.unnock(p)
	p.pose(msg.Dead)
	p.after(deathTime, respawn)
}

// respawn leaves half of the coins on a corpse. With nothing to leave there is no corpse.
func (f *death) respawn(p player) {
	var loot []Item
	for _, item := range p.char.Items {
		if f.content.class(item).is(spawn.Coin) && item.Count > 1 {
			loot = append(loot, f.things.newItem(item.Class, item.Count/2))
			f.packs.consume(p, item.ID, item.Count/2)
		}
	}
	if len(loot) > 0 {
		p.send(&msg.PrivateUpdatePosition{Update: stamped(p, "position", msg.PropertyLastDeath, p.sentPosition())})
		p.say("You have left half of your coins on your corpse.")
	}
	f.stances.setMode(p, peaceMode)
	if len(loot) > 0 {
		f.things.leaveCorpse(p.char.Name, f.content.dressed(p.char), p.Position, loot, Claim{Owner: p.ID})
	}
	f.teleports.send(p, p.char.Lifestone)
	p.pose(msg.Ready)
	for vital := range p.char.Vitals {
		f.vitals.set(p, vital, max(int(f.rules.maxVital(p.char, vital))*3/4, 1))
	}
}

func (c *Character) describeVitae() msg.Enchantment {
	const vitae, category = 666, 204
	const scalesSkillsAndVitals = uint32(msg.EnchantVitae | msg.EnchantAdditiveDegrade | msg.EnchantMultiplies |
		msg.EnchantEvery | msg.EnchantSkill | msg.EnchantVital)
	return msg.Enchantment{
		LayeredSpell: msg.LayeredSpell{SpellID: vitae}, SpellCategory: category, HasSpellSetID: 1, PowerLevel: 1,
		Duration: -1, Caster: c.ID, DegradeLimit: -666, StatModType: scalesSkillsAndVitals, StatModValue: c.vitaeFactor(),
	}
}
