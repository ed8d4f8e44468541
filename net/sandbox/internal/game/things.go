package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

const (
	maxLoose    = 10_000      // above which nothing more can be dropped
	restockTime = time.Minute // of items that the content places
)

// Objects is all in the world but the players.
type Objects struct {
	Things    []Thing // the content's objects, in order, and then those of floods
	Placed    int     // how many of Things are the content's
	Clearings msg.Seq // of floods; a flood reuses ids, and this tells its objects from the deleted ones
	Loose     []*Loose
	Made      uint32 // ids given to items, corpses and missiles
}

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
	Fixture Fixture
	Claim   Claim
}

// Role says what a Loose is.
type Role uint8

const (
	lying Role = iota
	corpse
	missile
	fixture
)

// things makes, finds and destroys them.
type things struct {
	*Objects
	content   *content
	tasks     *tasks
	clients   *clients
	residents *residents
}

func (ts *things) find(id world.ObjectID) (*Thing, *template) {
	if id >= msg.FirstDynamicID {
		if l := ts.loose(id); l != nil {
			return &l.Thing, ts.content.templateOf(l)
		}
	}
	for thing, t := range ts.residents.all() {
		if thing.ID == id {
			return thing, t
		}
	}
	i := int64(id) - int64(msg.FirstStaticID)
	if i < 0 || i >= int64(len(ts.Things)) {
		return nil, nil
	}
	if i < int64(len(ts.content.templates)) {
		return &ts.Things[i], ts.content.templates[i]
	}
	return &ts.Things[i], ts.content.flotsam
}

func (ts *things) loose(id world.ObjectID) *Loose {
	return slice.First(ts.Loose, func(l *Loose) bool { return l.ID == id })
}

// place puts the next object, of the content or of a flood, in the world.
func (ts *things) place(t *template, at world.Position) *Thing {
	ts.Things = append(ts.Things, newThing(msg.FirstStaticID+world.ObjectID(len(ts.Things)), t, at))
	return &ts.Things[len(ts.Things)-1]
}

func newThing(id world.ObjectID, t *template, at world.Position) Thing {
	pose := msg.Ready
	if t.Kind == spawn.Door {
		pose = msg.Off
	}
	return Thing{Body: Body{ID: id, Position: at, State: t.description.State, Movement: standing(pose)}}
}

// ofContent yields the content's objects and its residents.
func (ts *things) ofContent(yield func(*Thing, *template) bool) {
	for i, t := range ts.content.templates {
		if !yield(&ts.Things[i], t) {
			return
		}
	}
	ts.residents.all()(yield)
}

// fixed yields those and the objects of floods: all but what is Loose.
func (ts *things) fixed(yield func(*Thing, *template) bool) {
	for thing, t := range ts.ofContent {
		if !yield(thing, t) {
			return
		}
	}
	for i := ts.Placed; i < len(ts.Things) && yield(&ts.Things[i], ts.content.flotsam); i++ {
	}
}

// placeContent places the content's objects that are not there yet.
func (ts *things) placeContent() {
	for _, t := range ts.content.templates[ts.Placed:] {
		thing := ts.place(t, t.home)
		if t.Kind == spawn.Item {
			ts.restock(thing, t)
		}
		ts.Placed++
	}
}

func (ts *things) clearFloods() {
	for i := ts.Placed; i < len(ts.Things); i++ {
		ts.clients.delete(&ts.Things[i].Body)
	}
	ts.Things = slices.Delete(ts.Things, ts.Placed, len(ts.Things))
	ts.Clearings++
}

func (ts *things) newID() world.ObjectID {
	ts.Made++
	return msg.FirstDynamicID + world.ObjectID(ts.Made)
}

func (ts *things) newItem(class, count int) Item {
	return Item{ID: ts.newID(), Class: class, Count: count}
}

func (ts *things) newItems(stacks []spawn.Stack) (items []Item) {
	for _, s := range stacks {
		if class := ts.content.ItemIndex(s.Item); class >= 0 {
			items = append(items, ts.newItem(class, max(s.Count, 1)))
		}
	}
	return items
}

func (ts *things) add(l *Loose) *Loose {
	ts.Loose = append(ts.Loose, l)
	return l
}

func (ts *things) lay(items []Item, at world.Position, spawner world.ObjectID) *Loose {
	body := Body{ID: items[0].ID, Position: at, State: ts.content.class(items[0]).description.State}
	body.Sequences.Position = items[0].Moves
	return ts.add(&Loose{Thing: Thing{Body: body}, Items: items, Spawner: spawner})
}

// restock lays the item of a placed object, which itself is never seen.
func (ts *things) restock(spawner *Thing, t *template) {
	items := ts.newItems(t.Items)
	if len(items) > 0 {
		spawner.Gone = true
		ts.lay(items[:1], spawner.Position, spawner.ID)
	}
}

func (ts *things) leaveCorpse(name string, model spawn.Model, at world.Position, loot []Item, claim Claim) {
	body := Body{ID: ts.newID(), Position: at, State: ts.content.corpse.description.State, Movement: standing(msg.Dead)}
	for i := range loot {
		loot[i].Container = body.ID
	}
	ts.show(ts.add(&Loose{Thing: Thing{Body: body}, Role: corpse, Items: loot, Name: "Corpse of " + name, Model: model, Claim: claim}))
	ts.tasks.later(corpseTime, decay, body.ID)
}

// show sends a new thing at once to those in range.
func (ts *things) show(l *Loose) {
	for _, s := range ts.clients.inWorld() {
		if ts.clients.notice(s, &l.Body) {
			s.send(ts.content.describeLoose(l))
		}
	}
}

func (ts *things) destroy(l *Loose) {
	ts.clients.delete(&l.Body)
	ts.tasks.drop(func(t Task) bool { return t.Object == l.ID })
	ts.Loose = slices.DeleteFunc(ts.Loose, func(other *Loose) bool { return other == l })
	if l.Spawner != 0 {
		ts.tasks.later(restockTime, reappear, l.Spawner)
	}
}
