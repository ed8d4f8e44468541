package game

import (
	"cmp"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	usualHealth  = 10
	blowInterval = 2 * time.Second
	missEvery    = 4  // blows
	leash        = 25 // metres from home, beyond which a creature gives up
	respawnTime  = 20 * time.Second
	dyingTime    = time.Second
)

// creatures are hurt, fight back, die and return.
type creatures struct {
	*base
	vitals *vitals
	death  *death
	shares *shares
}

func (f *creatures) register(t *table) {
	t.thingJobs[landBlow] = f.landBlow
	t.thingJobs[leaveCorpse] = f.replaceWithCorpse
	t.thingJobs[reappear] = f.reappear
}

func (t *template) fullHealth() int { return cmp.Or(t.Health, usualHealth) }

func (t *template) healthOf(thing *Thing) *msg.UpdateHealth {
	return &msg.UpdateHealth{GUID: thing.ID, Health: 1 - float32(thing.Wounds)/float32(t.fullHealth())}
}

// foe finds a living creature.
func (p player) foe(id world.ObjectID) (*Thing, *template) {
	if thing, t := p.nearby(id); thing != nil && t.Kind == spawn.Creature && thing.Wounds < t.fullHealth() {
		return thing, t
	}
	return nil, nil
}

// sendHealth reaches the players who have a creature selected, and one more.
func (f *creatures) sendHealth(thing *Thing, t *template, also *Session) {
	for _, s := range f.clients.Sessions {
		if s == also || f.clients.knows(s, &thing.Body) && s.Player.Watching == thing.ID {
			s.send(t.healthOf(thing))
		}
	}
}

// wound harms a creature, which is the only thing that makes it fight.
func (f *creatures) wound(p player, thing *Thing, t *template, damage int, kind uint32) {
	damage = min(damage, t.fullHealth()-thing.Wounds)
	thing.Wounds += damage
	f.sendHealth(thing, t, p.session)
	if thing.Wounds == t.fullHealth() {
		p.send(&msg.KillerNotification{Text: "You killed " + t.Name + "!"})
		thing.Foe, thing.Stance, thing.Returning, thing.Killer = 0, 0, false, p.ID
		f.clients.together(func() {
			f.clients.order(&thing.Body, standing(msg.Dead))
			f.shares.kill(p, t.Experience)
		})
		f.tasks.later(dyingTime, leaveCorpse, thing.ID)
		return
	}
	if kind == fire {
		p.sayf(msg.ChatMagic, "You scorch %s for %d points.", t.Name, damage)
	} else {
		blow := msg.Blow{DamageType: kind, Damage: uint32(damage), Percent: float64(damage) / float64(t.fullHealth())}
		p.send(&msg.AttackerNotification{DefenderName: t.Name, Blow: blow})
	}
	f.clients.broadcast(&thing.Body, &msg.Sound{GUID: thing.ID, Sound: uint32(msg.SoundHit), Volume: 0.5})
	f.clients.sound(&thing.Body, msg.SoundWound)
	f.clients.effect(&thing.Body, msg.EffectSplatter)
	if thing.Foe != 0 {
		return
	}
	if t.Damage > 0 {
		thing.Foe, thing.Stance, thing.Blows, thing.Returning = p.ID, msg.HandStance, 0, false
	}
	thing.NextMove = f.Now + followThrough
	f.clients.perform(&thing.Body, msg.MotionFlinch)
}

// opponent finds a creature's foe, if that can be fought now.
func (f *creatures) opponent(thing *Thing) (p player, ok bool) {
	s := f.clients.playing(thing.Foe)
	if s == nil {
		return p, false
	}
	p = f.player(s)
	return p, !p.Teleporting && !p.dead()
}

// fight is one tick of a creature that has a foe.
func (f *creatures) fight(thing *Thing, t *template) {
	p, ok := f.opponent(thing)
	if !ok || t.home.OffsetTo(p.Position).Len() > leash+missileRange || t.home.OffsetTo(thing.Position).Len() > leash {
		f.goHome(thing, t)
		return
	}
	chasing, way := thing.Movement.Type == msg.MoveToObject, thing.Position.OffsetTo(p.Position)
	if !chasing && f.Now < thing.NextMove {
		return
	}
	switch gap := f.content.gap(way, t); {
	case chasing && gap > armsLength:
		f.chase(thing, t, way, gap)
	case !chasing && gap > armsLength+reachSlack:
		order := moveTo(p.Position, armsLength)
		order.Type, order.Target, order.RunRate = msg.MoveToObject, thing.Foe, 1
		order.Params.Flags &^= msg.CanRun
		f.clients.order(&thing.Body, order)
		thing.Moved, thing.NextMove = f.Now+turnTime(thing.Position, way), f.Now
	default:
		thing.Position.Rot = world.Facing(way.Heading())
		f.clients.sendPosition(&thing.Body)
		f.clients.swingAt(&thing.Body, thing.Foe, msg.MotionPunchHigh+1)
		thing.NextMove = f.Now + blowInterval
		f.tasks.later(windUpTime, landBlow, thing.ID)
	}
}

// chase goes in a straight line, and gives up at a wall.
func (f *creatures) chase(thing *Thing, t *template, way world.Vec3, gap float32) {
	const report = 300 * time.Millisecond
	if f.Now <= thing.Moved {
		return
	}
	stride := min(t.walkSpeed*float32((f.Now-thing.Moved).Seconds()), gap-armsLength/2, 1)
	next := f.ground.follow(thing.Position, thing.Position.Origin.Add(world.Facing(way.Heading()).Forward().Scale(stride)))
	next.Rot = world.Facing(way.Heading())
	if f.ground.judge(next) != Valid {
		f.goHome(thing, t)
		return
	}
	thing.Position, thing.Moved = next, f.Now
	if f.Now >= thing.NextMove {
		f.clients.sendPosition(&thing.Body)
		thing.NextMove = f.Now + report
	}
}

func (f *creatures) landBlow(thing *Thing, t *template) {
	p, ok := f.opponent(thing)
	if !ok {
		return
	}
	thing.Blows++
	if thing.Blows%missEvery == 0 || !p.within(thing, t, 2*armsLength) {
		p.send(&msg.EvasionDefenderNotification{AttackerName: t.Name})
	} else {
		f.hit(p, thing, t)
	}
}

// hit harms a player. Each 100 of armour counts as much again as the bare body.
func (f *creatures) hit(p player, from *Thing, t *template) {
	const chest = 1
	armor := 100
	for _, item := range p.char.Items {
		if c := f.content.class(item); item.Worn != 0 && c.protects() {
			armor += c.power(item)
		}
	}
	p.send(&msg.PrivateUpdatePropertyInstanceID{Update: stamped(p, "object", msg.PropertyAttacker, from.ID)})
	damage := -f.vitals.change(p, health, -max(t.Damage*100/armor, 1))
	if p.char.Vitals[health].Current == 0 {
		f.death.die(p, from.ID, "were killed by "+t.Name, "was killed by "+t.Name)
		return
	}
	f.vitals.change(p, stamina, -1)
	blow := msg.Blow{DamageType: bludgeoning, Damage: uint32(damage), Percent: float64(damage) / float64(f.rules.maxVital(p.char, health))}
	p.send(&msg.DefenderNotification{AttackerName: t.Name, Blow: blow, DamageLocation: chest})
	p.sound(msg.SoundHit)
	p.effect(msg.EffectSplatter)
	p.sound(msg.SoundWound)
}

// goHome ends a fight. The creature is whole again at once.
func (f *creatures) goHome(thing *Thing, t *template) {
	thing.Foe, thing.Stance, thing.Wounds, thing.Returning, thing.NextMove = 0, 0, 0, true, f.Now
	f.clients.order(&thing.Body, standing(msg.Ready))
	f.sendHealth(thing, t, nil)
}

func (f *creatures) replaceWithCorpse(thing *Thing, t *template) {
	f.things.leaveCorpse(t.Name, t.Model, thing.Position, f.things.newItems(t.Items), Claim{thing.Killer, true, f.Now + corpseTime/2})
	f.clients.delete(&thing.Body)
	thing.Gone = true
	f.tasks.later(respawnTime, reappear, thing.ID)
}

// reappear brings a placed object back. A creature is a new instance, so that clients take it afresh.
func (f *creatures) reappear(thing *Thing, t *template) {
	if t.Kind == spawn.Item {
		f.things.restock(thing, t)
		return
	}
	*thing = Thing{Body: Body{
		ID: thing.ID, Position: t.home, State: thing.State, Movement: standing(msg.Ready),
		Sequences: msg.Sequences{Instance: thing.Sequences.Instance + 1},
	}}
}
