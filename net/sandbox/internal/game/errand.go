package game

import (
	"math"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
)

const (
	approachLimit = 15 * time.Second
	armsLength    = 0.6 // metres from which things are picked up, given and struck
	reachSlack    = 0.5 // metres, for a client that measures the bodies a little differently
)

// ErrandState is a request that waits, as its bytes, for the player to arrive or to stoop.
// It is then taken again from the start, so all that has changed meanwhile is checked.
type ErrandState struct {
	Errand      []byte
	Approaching world.ObjectID // what the player has been told to walk to
	Reach       float32        // and how near
}

// errands brings players to the things that they want to act on.
type errands struct{ *base }

func (f *errands) register(t *table) {
	t.jobs[giveUpApproach] = f.stop
	t.interrupted.add(f.stop)
}

// usualParams is what ACE sends with an order to move or turn.
var usualParams = msg.MoveParams{Flags: 0x1EE0F, FailDistance: math.MaxFloat32, Speed: 1, WalkRunThreshold: 15}

func moveTo(to world.Position, distance float32) msg.Movement {
	m := msg.Movement{
		Type: msg.MoveToPosition, Stance: msg.NonCombat.Index(),
		Destination: msg.Point{Cell: to.Cell, Origin: to.Origin}, Params: usualParams,
	}
	m.Params.Distance = distance
	return m
}

func turnTo(target world.ObjectID) msg.Movement {
	return msg.Movement{Type: msg.TurnToObject, Stance: msg.NonCombat.Index(), Target: target, Params: usualParams}
}

// approach orders a walk to a thing.
func (f *errands) approach(p player, thing *Thing, distance float32, request msg.Message) {
	order := moveTo(thing.Position, distance)
	if distance > 0 {
		order.Type, order.Target = msg.MoveToObject, thing.ID
	}
	order.RunRate = f.rules.runRate(p.char)
	f.clients.order(&p.Body, order)
	p.Approaching, p.Reach = thing.ID, distance
	f.postpone(p, request)
	p.after(approachLimit, giveUpApproach)
}

// meet turns or walks to another player, and then takes the request again, from the table's resumed.
func (f *errands) meet(p, other player, distance float32, request msg.Message) {
	if p.beside(other, distance) {
		f.clients.order(&p.Body, turnTo(other.ID))
		f.table.resumed.run(p, request)
	} else {
		f.approach(p, &Thing{Body: other.Body}, distance, request)
	}
}

// turnThen does a job once the player has turned to a thing, since the next order would cut the turn short.
func (f *errands) turnThen(p player, thing *Thing, job Job) {
	const runningTurn = 1.5
	way := p.Position.OffsetTo(thing.Position)
	f.clients.order(&p.Body, turnTo(thing.ID))
	if delay := pmath.To[time.Duration](float64(turnTime(p.Position, way)) / runningTurn); delay > patrolTick {
		p.after(delay, job)
	} else {
		f.table.jobs[job](p)
	}
	p.Position.Rot = world.Facing(way.Heading())
}

func (f *errands) postpone(p player, request msg.Message) { p.Errand = msg.Encode(request) }

func (f *errands) take(p player) msg.Message {
	request, _ := msg.Decode(msg.C2S, p.Errand) // we encoded it
	p.Approaching, p.Errand = 0, nil
	p.cancel(giveUpApproach)
	return request
}

func (f *errands) resume(p player) {
	request := f.take(p)
	f.audit.request(p, request, func() {
		handled := f.table.resumed.run(p, request)
		if !handled {
			f.table.inWorld.run(p, request)
		}
	})
}

// resumeIfThere ends an approach that has arrived.
func (f *errands) resumeIfThere(p player) (arrived bool) {
	if other, isPlayer := p.other(p.Approaching); isPlayer {
		arrived = p.beside(other, p.Reach)
	} else if thing, t := f.things.find(p.Approaching); thing != nil {
		arrived = p.within(thing, t, max(p.Reach, t.description.UseRadius))
	}
	if arrived {
		f.resume(p)
	}
	return arrived
}

func (f *errands) abandon(p player) { f.table.abandoned.run(p, f.take(p)) }

// stop gives up an approach.
func (f *errands) stop(p player) {
	if p.Approaching != 0 {
		f.abandon(p)
	}
}
