package game

import (
	"slices"
	"time"

	"portalscope/world"
)

const (
	lookInterval = 200 * time.Millisecond
	// memory is how long a client is trusted to keep an object that is out of its range.
	memory = 25 * time.Second
)

// look sends a client the objects in its range that it does not have.
func (g *Game) look(s *Session) {
	s.Player.NextLook = g.state.Now + lookInterval
	here := s.Player.Position.Cell.Landblock()
	for i := range g.state.Things {
		if thing := &g.state.Things[i]; !thing.Gone && g.inRange(here, &thing.Body) && g.sight(s, &thing.Body) {
			_, t := g.thing(thing.ID)
			s.send(t.describe(&thing.Body))
		}
	}
	for _, l := range g.state.Loose {
		if l.Role != missile && g.inRange(here, &l.Body) && g.sight(s, &l.Body) {
			s.send(g.describeLoose(l))
		}
	}
	for _, other := range g.state.Sessions {
		if p := other.Player; p != nil && other != s && g.inRange(here, &p.Body) && g.sight(s, &p.Body) {
			s.send(g.describePlayer(p))
			for _, item := range g.character(p.ID).Items {
				if g.held(item) {
					s.send(g.describeItem(item, p.ID))
				}
			}
		}
	}
}

// inRange covers a landblock and those around it. A dungeon has no neighbours.
func (g *Game) inRange(here world.LandblockID, b *Body) bool {
	there := b.Position.Cell.Landblock()
	return here == there || here.Distance(there) == 1 && !g.ground.dungeon(here) && !g.ground.dungeon(there)
}

// sight notes that a body is in a client's range, and reports whether it is new to the client.
func (g *Game) sight(s *Session, b *Body) (isNew bool) {
	for i := range b.SeenBy {
		if seen := &b.SeenBy[i]; seen.Session == s.ID {
			isNew = !g.remembered(*seen)
			seen.At = g.state.Now
			return isNew
		}
	}
	b.SeenBy = append(b.SeenBy, Sighting{s.ID, g.state.Now})
	return true
}

func (g *Game) remembered(seen Sighting) bool { return g.state.Now-seen.At < memory }

// knows reports whether a client has a body, which may be its own.
func (g *Game) knows(s *Session, b *Body) bool {
	return s.Player != nil && (s.Player.ID == b.ID ||
		slices.ContainsFunc(b.SeenBy, func(seen Sighting) bool { return seen.Session == s.ID && g.remembered(seen) }))
}

func (g *Game) forgetAll(s *Session) {
	forget := func(b *Body) {
		b.SeenBy = slices.DeleteFunc(b.SeenBy, func(seen Sighting) bool { return seen.Session == s.ID })
	}
	for i := range g.state.Things {
		forget(&g.state.Things[i].Body)
	}
	for _, l := range g.state.Loose {
		forget(&l.Body)
	}
	for _, other := range g.state.Sessions {
		if other.Player != nil {
			forget(&other.Player.Body)
		}
	}
}

func (g *Game) describeAgain(s *Session, id world.ObjectID) {
	if item := g.character(s.Player.ID).item(id); item != nil {
		s.send(g.describeItem(*item, s.Player.ID))
	} else if l := g.loose(id); l != nil && g.knows(s, &l.Body) {
		s.send(g.describeLoose(l))
	} else if thing, t := g.thing(id); thing != nil && g.knows(s, &thing.Body) {
		s.send(t.describe(&thing.Body))
	} else if other := g.playing(id); other != nil && g.knows(s, &other.Player.Body) {
		s.send(g.describePlayer(other.Player))
	}
}
