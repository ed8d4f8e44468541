package game

import (
	"fmt"
	"slices"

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

// occupied reports whether the player can start nothing new.
func (h hero) occupied() bool {
	return h.p.Teleporting || h.leaving(h.s) || h.awaits(h.s, finishStooping) || h.casting() || h.awaits(h.s, recoil)
}

// nearby finds a thing that is there, in the player's part of the world.
func (h hero) nearby(id world.ObjectID) (*Thing, *template) {
	thing, t := h.thing(id)
	if thing == nil || thing.Gone || !h.inRange(h.p.Position.Cell.Landblock(), &thing.Body) {
		return nil, nil
	}
	return thing, t
}
