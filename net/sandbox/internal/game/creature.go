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
	dyingTime    = time.Second
)

func (t *template) fullHealth() int { return cmp.Or(t.Health, usualHealth) }

func (t *template) healthOf(thing *Thing) *msg.UpdateHealth {
	return &msg.UpdateHealth{GUID: thing.ID, Health: 1 - float32(thing.Wounds)/float32(t.fullHealth())}
}

// sendHealth reaches the players who have a creature selected, and one more.
func (g *Game) sendHealth(thing *Thing, t *template, also *Session) {
	for _, s := range g.state.Sessions {
		if s == also || g.knows(s, &thing.Body) && s.Player.Watching == thing.ID {
			s.send(t.healthOf(thing))
		}
	}
}

// wound harms a creature, which is the only thing that makes it fight.
func (h hero) wound(thing *Thing, t *template, damage int, kind uint32) {
	damage = min(damage, t.fullHealth()-thing.Wounds)
	thing.Wounds += damage
	h.sendHealth(thing, t, h.s)
	if thing.Wounds == t.fullHealth() {
		h.s.send(&msg.KillerNotification{Text: "You killed " + t.Name + "!"})
		thing.Foe, thing.Stance, thing.Returning = 0, 0, false
		h.together(func() {
			h.order(&thing.Body, standing(msg.Dead))
			h.earn(t.Experience)
		})
		h.later(dyingTime, leaveCorpse, thing.ID)
		return
	}
	if kind == fire {
		h.sayf(msg.ChatMagic, "You scorch %s for %d points.", t.Name, damage)
	} else {
		blow := msg.Blow{DamageType: kind, Damage: uint32(damage), Percent: float64(damage) / float64(t.fullHealth())}
		h.s.send(&msg.AttackerNotification{DefenderName: t.Name, Blow: blow})
	}
	h.broadcast(&thing.Body, &msg.Sound{GUID: thing.ID, Sound: soundHit, Volume: 0.5})
	h.sound(&thing.Body, soundWound)
	h.effect(&thing.Body, effectSplatter)
	if thing.Foe != 0 {
		return
	}
	if t.Damage > 0 {
		thing.Foe, thing.Stance, thing.Blows, thing.Returning = h.p.ID, handStance, 0, false
	}
	thing.NextMove = h.state.Now + followThrough
	h.perform(&thing.Body, flinch)
}

// fight is one tick of a creature that has a foe.
func (g *Game) fight(thing *Thing, t *template) {
	s := g.playing(thing.Foe)
	if s == nil || s.Player.Teleporting || g.awaits(s, respawn) || t.home.OffsetTo(s.Player.Position).Len() > leash+missileRange ||
		t.home.OffsetTo(thing.Position).Len() > leash {
		g.goHome(thing, t)
		return
	}
	chasing, way := thing.Movement.Type == msg.MoveToObject, thing.Position.OffsetTo(s.Player.Position)
	switch gap := g.gap(way, t); {
	case chasing && gap > armsLength:
		g.chase(thing, t, way, gap)
	case !chasing && g.state.Now < thing.NextMove:
	case !chasing && gap > armsLength+reachSlack:
		order := moveTo(s.Player.Position, armsLength)
		order.Type, order.Target, order.RunRate = msg.MoveToObject, thing.Foe, 1
		order.Params.Flags &^= msg.CanRun
		g.order(&thing.Body, order)
		thing.Moved, thing.NextMove = g.state.Now+turnTime(thing.Position, way), g.state.Now
	default:
		thing.Position.Rot = world.Facing(way.Heading())
		g.sendPosition(&thing.Body)
		g.swingAt(&thing.Body, thing.Foe, punchHigh+1)
		thing.NextMove = g.state.Now + blowInterval
		g.later(windUpTime, landBlow, thing.ID)
	}
}

// chase goes in a straight line, and gives up at a wall.
func (g *Game) chase(thing *Thing, t *template, way world.Vec3, gap float32) {
	const report = 300 * time.Millisecond
	if g.state.Now <= thing.Moved {
		return
	}
	stride := min(t.walkSpeed*float32((g.state.Now-thing.Moved).Seconds()), gap-armsLength/2, 1)
	next := g.ground.follow(thing.Position, thing.Position.Origin.Add(world.Facing(way.Heading()).Forward().Scale(stride)))
	if next.Rot = world.Facing(way.Heading()); g.ground.judge(next) != Sound {
		g.goHome(thing, t)
		return
	}
	if thing.Position, thing.Moved = next, g.state.Now; g.state.Now >= thing.NextMove {
		g.sendPosition(&thing.Body)
		thing.NextMove = g.state.Now + report
	}
}

func (g *Game) landBlow(thing *Thing, t *template) {
	s := g.playing(thing.Foe)
	if s == nil || s.Player.Teleporting || g.awaits(s, respawn) {
		return
	}
	if thing.Blows++; thing.Blows%missEvery == 0 || !g.hero(s).within(thing, t, 2*armsLength) {
		s.send(&msg.EvasionDefenderNotification{AttackerName: t.Name})
	} else {
		g.hero(s).suffer(thing, t)
	}
}

// goHome ends a fight. The creature is whole again at once.
func (g *Game) goHome(thing *Thing, t *template) {
	thing.Foe, thing.Stance, thing.Wounds, thing.Returning, thing.NextMove = 0, 0, 0, true, g.state.Now
	g.order(&thing.Body, standing(msg.Ready))
	g.sendHealth(thing, t, nil)
}

func (g *Game) replaceWithCorpse(thing *Thing, t *template) {
	g.leaveCorpse(t.Name, t.Model, thing.Position, g.newItems(t.Items))
	g.vanish(&thing.Body)
	thing.Gone = true
	g.later(respawnTime, reappear, thing.ID)
}

// reappear brings a placed object back. A creature is a new instance, so that clients take it afresh.
func (g *Game) reappear(thing *Thing, t *template) {
	if t.Kind == spawn.Item {
		g.restock(thing, t)
		return
	}
	*thing = Thing{Body: Body{
		ID: thing.ID, Position: t.home, State: thing.State, Movement: standing(msg.Ready),
		Sequences: msg.Sequences{Instance: thing.Sequences.Instance + 1},
	}}
}
