package game

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/pmath"
)

// An errand is a request that waits, as its bytes, for the player to arrive or to stoop.
// It is then taken again from the start, so all that has changed meanwhile is checked.

// approach orders a walk to a thing.
func (h hero) approach(thing *Thing, distance float32, request msg.Message) {
	order := moveTo(thing.Position, distance)
	if distance > 0 {
		order.Type, order.Target = msg.MoveToObject, thing.ID
	}
	order.RunRate = h.runRate()
	h.order(&h.p.Body, order)
	h.p.Approaching, h.p.Reach, h.p.Errand = thing.ID, distance, msg.Encode(request)
	h.after(approachLimit, h.s, giveUpApproach)
}

// reach reports whether a thing is near enough, and otherwise starts the way there.
func (h hero) reach(thing *Thing, t *template, distance float32, request msg.Message) bool {
	if h.within(thing, t, distance) {
		return true
	}
	h.approach(thing, distance, request)
	return false
}

func (h hero) within(thing *Thing, t *template, distance float32) bool {
	return h.gap(thing.Position.OffsetTo(h.p.Position), t) <= distance+reachSlack
}

// turnThen does a job once the player has turned to a thing, since the next order would cut the turn short.
func (h hero) turnThen(thing *Thing, job Job) {
	const runningTurn = 1.5
	way := h.p.Position.OffsetTo(thing.Position)
	h.order(&h.p.Body, turnTo(thing.ID))
	if delay := pmath.To[time.Duration](float64(turnTime(h.p.Position, way)) / runningTurn); delay > patrolTick {
		h.after(delay, h.s, job)
	} else {
		h.do(job)
	}
	h.p.Position.Rot = world.Facing(way.Heading())
}

// stoop reports whether the player has bent down, and otherwise starts that.
func (h hero) stoop(request msg.Message) bool {
	const stoopTime = 400 * time.Millisecond
	if !h.p.Stooped {
		h.sendPosition(&h.p.Body)
		h.order(&h.p.Body, standing(pickUpMotion))
		h.p.Errand = msg.Encode(request)
		h.after(stoopTime, h.s, finishStooping)
	}
	return h.p.Stooped
}

func (h hero) finishStooping() {
	h.p.Stooped = true
	h.play(h.takeErrand())
	h.straighten()
}

func (h hero) straighten() {
	if h.p.Stooped {
		h.p.Stooped = false
		h.order(&h.p.Body, standing(msg.Ready))
	}
}

func (h hero) takeErrand() msg.Message {
	request, _ := msg.Decode(msg.C2S, h.p.Errand) // we encoded it
	h.p.Approaching, h.p.Errand = 0, nil
	h.cancel(h.s, giveUpApproach)
	return request
}

// resumeErrand ends an approach that has arrived.
func (h hero) resumeErrand() (arrived bool) {
	thing, t := h.thing(h.p.Approaching)
	if thing == nil || !h.within(thing, t, max(h.p.Reach, t.description.UseRadius)) {
		return false
	}
	request := h.takeErrand()
	if _, ok := request.(*msg.Use); ok {
		h.activate(thing, t)
	} else {
		h.play(request)
	}
	return true
}

// stopApproaching gives up an errand that is on its way, with the answer that its client awaits.
func (g *Game) stopApproaching(s *Session) {
	if s.Player.Approaching == 0 {
		return
	}
	switch request := g.hero(s).takeErrand().(type) {
	case *msg.Use:
		s.send(&msg.UseDone{})
	case *msg.TargetedMeleeAttack:
		s.send(&msg.AttackDone{Code: msg.ActionCancelled})
	case *msg.GiveObjectRequest:
		s.send(&msg.InventoryServerSaveFailed{Item: request.Item, Code: msg.ActionCancelled})
	default:
		move, _ := moveOf(request)
		s.send(&msg.InventoryServerSaveFailed{Item: move.item, Code: msg.ActionCancelled})
	}
}
