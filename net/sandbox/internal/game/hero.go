package game

import (
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// hero is a session whose character is in the world. It is good for one message or task.
type hero struct {
	*Game
	s *Session
	p *Player
	c *Character
}

func (g *Game) hero(s *Session) hero { return hero{g, s, s.Player, g.character(s.Player.ID)} }

// The keys of properties that only the sandbox needs.
const (
	propLocation, propCoins, propVitaePool, propDeathLevel, propHeritage = 10, 20, 129, 139, 188
	propContainer, propWielder, propAttacker = 2, 3, 11 // objects
)

// The game's numbers for sounds and effects.
const (
	soundWound, soundRelease, soundHit, soundEat, soundDrink = 0x0D, 0x2C, 0x30, 0x40, 0x41
	soundRaise, soundWield, soundUnwield, soundReceive       = 0x8B, 0x8C, 0x8D, 0x8E
	soundPickUp, soundDrop, soundExpire                      = 0x8F, 0x90, 0x96

	effectLaunch, effectExplode, effectStrength, effectHeal    = 0x04, 0x05, 0x06, 0x1F
	effectFizzle, effectDestroy, effectSplatter, effectLevelUp = 0x51, 0x59, 0x62, 0x8A
)


// Stamp counts the updates of one property, by which a client puts them in order.
type Stamp struct {
	Kind     string
	Property uint32
	Next     uint8
}

func stamped[V any](stamps *[]Stamp, kind string, property uint32, value V) msg.Update[V] {
	i := slices.IndexFunc(*stamps, func(s Stamp) bool { return s.Kind == kind && s.Property == property })
	if i < 0 {
		i, *stamps = len(*stamps), append(*stamps, Stamp{Kind: kind, Property: property})
	}
	(*stamps)[i].Next++
	return msg.Update[V]{Seq: (*stamps)[i].Next - 1, Property: property, Value: value}
}

func (h hero) sendInt(property uint32, value int) {
	h.s.send(&msg.PrivateUpdatePropertyInt{Update: stamped(&h.p.Stamps, "int", property, clamp32(value))})
}

func clamp32(n int) int32 { return int32(min(n, 1<<31-1)) }

func (h hero) sayf(kind msg.ChatType, format string, args ...any) {
	h.s.send(&msg.ServerMessage{Text: fmt.Sprintf(format, args...), ChatType: kind})
}

func (g *Game) sound(b *Body, sound uint32) {
	g.broadcast(b, &msg.Sound{GUID: b.ID, Sound: sound, Volume: 1})
}

func (g *Game) effect(b *Body, effect uint32) {
	g.broadcast(b, &msg.PlayEffect{GUID: b.ID, Script: effect, Speed: 1})
}

// play takes the requests that are about the character and what it carries.
func (h hero) play(m msg.Message) (handled bool) {
	switch m := m.(type) {
	case *msg.Use:
		h.use(m)
	case *msg.IdentifyObject:
		h.appraise(m.GUID)
	case *msg.NoLongerViewingContents:
		h.closeCorpse()
	case *msg.GiveObjectRequest:
		h.give(m)
	case *msg.ConfirmationResponse:
		h.answer(m)
	case *msg.Buy:
		h.buy(m)
	case *msg.Sell:
		h.sell(m)
	case *msg.QueryHealth:
		h.watch(m.GUID)
	case *msg.ChangeCombatMode:
		h.changeMode(m.Mode)
	case *msg.TargetedMeleeAttack:
		h.attack(m, Attack{m.Target, meleeMode, m.Height, m.Power})
	case *msg.TargetedMissileAttack:
		h.attack(m, Attack{m.Target, missileMode, m.Height, m.Accuracy})
	case *msg.CancelAttack:
		h.stopApproaching(h.s)
		h.stopAttacking()
	case *msg.CastTargetedSpell:
		h.cast(m.SpellID, m.Target)
	case *msg.CastUntargetedSpell:
		h.cast(m.SpellID, 0)
	default:
		return h.moveItem(m) || h.spend(m) || h.setOption(m)
	}
	return true
}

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
	if delay := time.Duration(float64(turnTime(h.p.Position, way)) / runningTurn); delay > patrolTick {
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

// occupied reports whether the player can start nothing new.
func (h hero) occupied() bool {
	return h.p.Teleporting || h.busy(h.s) || h.awaits(h.s, finishStooping) || h.casting() || h.awaits(h.s, recoil)
}

// nearby finds a thing that is there, in the player's part of the world.
func (h hero) nearby(id world.ObjectID) (*Thing, *template) {
	thing, t := h.thing(id)
	if thing == nil || thing.Gone || !h.inRange(h.p.Position.Cell.Landblock(), &thing.Body) {
		return nil, nil
	}
	return thing, t
}
