package game

import (
	"math"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/pmath"
)

const (
	patrolTick   = 100 * time.Millisecond
	patrolReport = time.Second // between positions on a leg
	patrolRest   = time.Second // at each point
	turnRate     = 86          // degrees a second
	greetingRest = 4 * time.Second
)

// patrols moves the creatures that are in a fight or going home, and the things that have a route while a client has them.
type patrols struct {
	*base
	next      *time.Duration
	creatures *creatures
}

func (f *patrols) register(t *table) { t.steps = append(t.steps, f.step) }

func (f *patrols) step() {
	if f.Now < *f.next {
		return
	}
	*f.next = f.Now + patrolTick
	for thing, t := range f.things.ofContent {
		if thing.Foe != 0 {
			f.creatures.fight(thing, t)
			continue
		}
		onPatrol := len(t.Patrol) > 0 && thing.Wounds != t.fullHealth() && slices.ContainsFunc(thing.SeenBy, f.clients.remembered)
		if !thing.Returning && !onPatrol {
			continue
		}
		thing.Leg %= len(t.route)
		if thing.Movement.Type == msg.MoveToPosition {
			f.walk(thing, t)
		} else if f.Now >= thing.NextMove {
			f.setOut(thing, t)
		}
	}
}

func (f *patrols) setOut(thing *Thing, t *template) {
	goal := f.ground.follow(thing.Position, t.waypoint(thing))
	order := moveTo(goal, 0.1)
	order.Params.Flags &^= msg.CanRun | msg.UseSpheres
	order.RunRate = 1
	f.clients.order(&thing.Body, order)
	thing.Moved = f.Now + turnTime(thing.Position, thing.Position.OffsetTo(goal))
	thing.NextMove = thing.Moved + patrolReport
}

// turnTime is how long clients turn on the spot before they walk.
func turnTime(from world.Position, way world.Vec3) time.Duration {
	angle := math.Remainder(float64(way.Heading()-from.Rot.Heading()), 360)
	return pmath.To[time.Duration](math.Abs(angle) / turnRate * float64(time.Second))
}

// waypoint is where a thing is bound, measured in the landblock that it is in now.
func (t *template) waypoint(thing *Thing) world.Vec3 {
	return t.route[thing.Leg].Add(t.Location.Cell.Landblock().OriginIn(thing.Position.Cell.Landblock()))
}

func (f *patrols) walk(thing *Thing, t *template) {
	if f.Now < thing.Moved {
		return
	}
	left := t.waypoint(thing).Sub(thing.Position.Origin)
	stride := t.walkSpeed * float32((f.Now - thing.Moved).Seconds())
	thing.Moved = f.Now
	distance := left.Flat().Len()
	arrived := distance <= stride
	if !arrived {
		thing.Position.Rot = world.Facing(left.Heading())
		left = left.Scale(stride / distance)
	}
	thing.Position = f.ground.follow(thing.Position, thing.Position.Origin.Add(left))
	switch {
	case arrived:
		f.clients.order(&thing.Body, standing(msg.Ready))
		f.clients.sendPosition(&thing.Body)
		thing.Leg, thing.Returning = thing.Leg+1, false
		thing.NextMove = f.Now + patrolRest
	case f.Now >= thing.NextMove:
		f.clients.sendPosition(&thing.Body)
		thing.NextMove = f.Now + patrolReport
	}
}

// face turns a thing to a player, and holds up its patrol.
func (thing *Thing) face(p player) {
	p.base.clients.order(&thing.Body, turnTo(p.ID))
	thing.Movement = thing.inStance(standing(msg.Ready))
	thing.Position.Rot = world.Facing(thing.Position.OffsetTo(p.Position).Heading())
	thing.NextMove = p.base.Now + greetingRest
}

// walkSpeed is how fast a motion table's walk covers the ground, which is how fast clients will show it.
func walkSpeed(lib *land.Library, table dat.ID) float32 {
	const human = 3.12
	motions, err := lib.Motions(table)
	if err != nil {
		return human
	}
	cycle := motions.Cycle(uint32(msg.NonCombat), uint32(msg.WalkForward))
	if cycle == nil {
		return human
	}
	velocity := cycle.Velocity
	for _, clip := range cycle.Clips {
		if anim := motions.Animation(clip.Animation); anim != nil {
			for _, step := range anim.RootMotion {
				velocity = velocity.Add(step.Origin.Scale(clip.Rate / float32(len(anim.RootMotion)*len(cycle.Clips))))
			}
		}
	}
	if speed := velocity.Len(); speed > 0.1 && velocity.Finite() {
		return speed
	}
	return human
}
