package game

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Belief is what the game takes one client to have.
type Belief struct {
	Position world.Position
	Objects  []world.ObjectID // those in the world that it would not send again
	Items    []Possession
}

// Possession is one stack that a character has.
type Possession struct {
	ID        world.ObjectID
	Count     int
	Container world.ObjectID // zero when worn
	Worn      uint32         // where
}

func (p Possession) String() string {
	if p.Worn != 0 {
		return fmt.Sprintf("%d of item %v worn at 0x%X", p.Count, p.ID, p.Worn)
	}
	return fmt.Sprintf("%d of item %v in %v", p.Count, p.ID, p.Container)
}

// Belief is false for a session that is not standing in the world, or has messages still to be sent.
func (g *Game) Belief(id SessionID) (Belief, bool) {
	b := g.base
	s := b.clients.session(id)
	if s == nil || s.Player == nil || s.Player.Teleporting || len(s.Outbox) > 0 {
		return Belief{}, false
	}
	belief := Belief{Position: s.Player.Position}
	note := func(body *Body) {
		if b.clients.knows(s, body) {
			belief.Objects = append(belief.Objects, body.ID)
		}
	}
	for thing := range b.things.fixed {
		note(&thing.Body)
	}
	for _, loose := range b.things.Loose {
		note(&loose.Body)
	}
	for _, other := range b.clients.inWorld() {
		note(&other.Player.Body)
	}
	belief.Items = slice.Map(b.player(s).char.Items, func(item Item) Possession { return Possession{item.ID, item.Count, item.Container, item.Worn} })
	return belief, true
}
