package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

const (
	// firstMadeID starts the range that ACE gives to what is made while it runs.
	firstMadeID = 0x80000000
	maxLoose    = 10_000 // above which nothing more can be dropped

	litterTime      = 5 * time.Minute
	corpseTime      = 2 * time.Minute
	emptyCorpseTime = 5 * time.Second
	respawnTime     = 20 * time.Second // of creatures
	restockTime     = time.Minute      // of items that the content places

	corpseKind spawn.Kind = "corpse"
)

// Loose is a thing that comes and goes: an item on the ground, a corpse or a missile.
type Loose struct {
	Thing
	Role Role
	// Items is a corpse's loot, or an item that lies here and then what is in it.
	Items   []Item
	Spawner world.ObjectID // the placed object that makes another once this is gone
	Name    string         // with Model, how a corpse or a missile looks
	Model   spawn.Model
	Flight  Flight
}

// Role says what a Loose is.
type Role uint8

const (
	lying Role = iota
	corpse
	missile
)

func (g *Game) loose(id world.ObjectID) *Loose {
	if i := slices.IndexFunc(g.state.Loose, func(l *Loose) bool { return l.ID == id }); i >= 0 {
		return g.state.Loose[i]
	}
	return nil
}

func (g *Game) templateOf(l *Loose) *template {
	switch {
	case l.Role == corpse:
		return g.corpse
	case l.Role == lying && len(l.Items) > 0:
		return g.class(l.Items[0]).template
	}
	return g.litter
}

func (g *Game) describeLoose(l *Loose) *msg.ObjectCreate {
	t := *g.templateOf(l)
	if l.Role == lying {
		t.description.Weenie = g.class(l.Items[0]).weenie(l.Items[0].Count)
	} else {
		t.wear(l.Model)
		t.description.Name = l.Name
	}
	m := t.describe(&l.Body)
	if l.Role == missile {
		const inFlight = 52
		m.Placement, m.Velocity, m.DescriptionFlags = inFlight, l.Flight.Velocity, msg.IsStuck|msg.IsUIHidden
	}
	return m
}

func (g *Game) lay(items []Item, at world.Position, spawner world.ObjectID) *Loose {
	body := Body{ID: items[0].ID, Position: at, State: g.class(items[0]).description.State, Sequences: msg.Sequences{Position: items[0].Moves}}
	l := &Loose{Thing: Thing{Body: body}, Items: items, Spawner: spawner}
	g.state.Loose = append(g.state.Loose, l)
	return l
}

// restock lays the item of a placed object, which itself is never seen.
func (g *Game) restock(spawner *Thing, t *template) {
	if items := g.newItems(t.Items); len(items) > 0 {
		spawner.Gone = true
		g.lay(items[:1], spawner.Position, spawner.ID)
	}
}

// show sends a new thing at once to those in range.
func (g *Game) show(l *Loose) {
	for _, s := range g.state.Sessions {
		if s.Player != nil && g.inRange(s.Player.Position.Cell.Landblock(), &l.Body) && g.sight(s, &l.Body) {
			s.send(g.describeLoose(l))
		}
	}
}

func (g *Game) destroy(l *Loose) {
	for _, s := range g.state.Sessions {
		if s.Player != nil && s.Player.Viewing == l.ID {
			g.hero(s).closeCorpse()
		}
	}
	g.vanish(&l.Body)
	g.dropTasks(func(t Task) bool { return t.Object == l.ID })
	g.state.Loose = slices.DeleteFunc(g.state.Loose, func(other *Loose) bool { return other == l })
	if l.Spawner != 0 {
		g.later(restockTime, reappear, l.Spawner)
	}
}

func (g *Game) vanish(b *Body) {
	g.broadcast(b, &msg.ObjectDelete{GUID: b.ID, InstanceSeq: b.Sequences.Instance})
	b.SeenBy = nil
}

func (g *Game) leaveCorpse(name string, model spawn.Model, at world.Position, loot []Item) {
	body := Body{ID: g.newID(), Position: at, State: g.corpse.description.State, Movement: standing(msg.Dead)}
	for i := range loot {
		loot[i].Container = body.ID
	}
	l := &Loose{Thing: Thing{Body: body}, Role: corpse, Items: loot, Name: "Corpse of " + name, Model: model}
	g.state.Loose = append(g.state.Loose, l)
	g.show(l)
	g.later(corpseTime, decay, l.ID)
}

func (h hero) openCorpse(l *Loose) {
	const inUse msg.ErrorCode = 0x054D
	h.closeCorpse()
	if slices.ContainsFunc(h.state.Sessions, func(s *Session) bool { return s.Player != nil && s.Player.Viewing == l.ID }) {
		h.s.send(&msg.WeenieErrorWithString{Code: inUse, Text: l.Name})
	} else {
		h.p.Viewing = l.ID
		h.showContents(l.Items, l.ID)
	}
	h.s.send(&msg.UseDone{})
}

func (h hero) closeCorpse() {
	if l := h.loose(h.p.Viewing); l != nil {
		if h.s.send(&msg.CloseGroundContainer{Container: l.ID}); len(l.Items) == 0 {
			h.later(emptyCorpseTime, decay, l.ID)
		}
	}
	h.p.Viewing = 0
}

// closeIfFar shuts a corpse that the player has walked away from.
func (h hero) closeIfFar() {
	if thing, t := h.thing(h.p.Viewing); thing != nil && !h.within(thing, t, t.description.UseRadius) {
		h.closeCorpse()
	}
}
