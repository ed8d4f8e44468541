package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
)

const (
	maxObjects = 50_000
	// clockSlack is how far the capture's clock may be from the server's over Memory.
	clockSlack = time.Second
	// heartbeat is how long ACE may go on speaking of an object that it is about to forget.
	heartbeat = 5 * time.Second
	// createTakes is how long a create may follow the sight of an object, or its first update.
	createTakes = 5 * time.Second
	maxUnknown  = 10
)

// objects keeps ACE's account of what the client has.
type objects struct {
	*reporter
	player *player
	ground *ground
	link   *link

	byID    map[world.ObjectID]*object
	due     []*object // forgotten and in sight again, oldest first
	unknown []*object // spoken of and never sent, oldest first
	named   int       // how many of those have had a note
}

type object struct {
	id       world.ObjectID
	name     string
	sent     bool
	position world.Position // with no cell unless it stands in the world
	watch    rulebook.Watch
	lost     bool
	lostAt   time.Duration
	missed   bool   // it has been due once since it was forgotten
	since    moment // it has been due, or unknown
}

func (o *object) forgotten(now time.Duration) bool {
	return o.lost && now-o.lostAt > rulebook.Memory+clockSlack
}

func (o *object) String() string { return fmt.Sprintf("%.60q (%v)", o.name, o.id) }

func (all *objects) take(at moment, subject world.ObjectID, m msg.Message) {
	switch m := m.(type) {
	case *msg.ObjectCreate:
		all.create(at, &m.Object)
	case *msg.UpdateObject:
		all.create(at, &m.Object)
	case *msg.InventoryRemoveObject:
		all.remove(m.Item)
	case *msg.ObjectDelete:
		all.remove(m.GUID)
	default:
		if subject != 0 {
			all.update(at, subject, m)
		}
	}
}

func (all *objects) find(id world.ObjectID) *object {
	o := all.byID[id]
	if o != nil {
		return o
	}
	if all.byID == nil || len(all.byID) == maxObjects {
		all.named += len(all.byID) // with the account started anew, nothing can be called unknown
		all.byID = map[world.ObjectID]*object{}
	}
	o = &object{id: id}
	all.byID[id] = o
	return o
}

func (all *objects) create(at moment, d *msg.Object) {
	o := all.find(d.GUID)
	*o = object{id: d.GUID, name: d.Name, sent: true}
	all.ground.needs(d.Setup)
	if d.Parent.GUID == 0 && d.Container == 0 && d.Wielder == 0 {
		o.position = d.Position
		all.ground.witness(d.Position)
	}
	all.look(at.time, o)
}

func (all *objects) remove(id world.ObjectID) {
	if o := all.byID[id]; o != nil {
		*o = object{id: id, name: o.name, sent: true}
	}
}

func (all *objects) update(at moment, id world.ObjectID, m msg.Message) {
	_, known := all.byID[id]
	o := all.find(id)
	if !known && all.player.fromLogin && all.named < maxUnknown {
		o.since, all.unknown = at, append(all.unknown, o)
	}
	if o.forgotten(at.time - heartbeat) {
		o.lost = false // the server knows better
	}
	switch m := m.(type) {
	case *msg.UpdatePosition:
		o.position = m.Position
	case *msg.PositionAndMovement:
		o.position = m.Position
	case *msg.PickupEvent, *msg.ParentEvent:
		o.position, o.lost = world.Position{}, false
	}
	all.look(at.time, o)
}

// look reports whether an object that was out of sight is back in time.
func (all *objects) look(now time.Duration, o *object) (back bool) {
	if !all.player.known || !o.sent || o.position.Cell == 0 || o.forgotten(now) {
		return false
	}
	switch o.watch.Look(all.ground.room, all.player.position.Cell, o.position.Cell) {
	case rulebook.Unseen:
		if !o.lost {
			o.lost, o.lostAt = true, now
		}
	case rulebook.Seen:
		back, o.lost = o.lost && now-o.lostAt < rulebook.Memory-clockSlack, false
	case rulebook.Unknown:
		o.lost = false
	}
	return back
}

// lookRound follows the player into another cell.
func (all *objects) lookRound(at moment, teleported bool) {
	if cell := all.player.position.Cell; cell.Indoors() && len(all.byID) > 0 {
		all.ground.wants(at, cell.Landblock())
	}
	kept, away, before := 0, time.Duration(0), len(all.due)
	for _, o := range all.byID {
		if all.look(at.time, o) {
			kept, away = kept+1, max(away, at.time-o.lostAt)
		}
		if o.forgotten(at.time) && !o.missed && rulebook.Rooms(all.ground.room).InFirstSight(all.player.position, o.position) {
			o.missed, o.since = true, at
			all.due = append(all.due, o)
		}
	}
	slices.SortFunc(all.due[before:], func(a, b *object) int { return cmp.Compare(a.id, b.id) })
	if teleported && kept > 0 && all.first("remembered") {
		all.note(rulebook.Remembered, at, "The teleport brings %s back into sight within %s, which the server does not send again. A client that drops objects at a teleport finds the place empty. Later returns are not listed.",
			count(kept, "object"), seconds(away))
	}
}

func (all *objects) advance(now time.Duration) {
	for len(all.due) > 0 && now-all.due[0].since.time > createTakes {
		all.judgeReturn()
	}
	for len(all.unknown) > 0 && now-all.unknown[0].since.time > createTakes {
		o := all.unknown[0]
		all.unknown = all.unknown[1:]
		if !o.sent && !all.link.holed && all.named < maxUnknown {
			all.named++
			all.note(rulebook.UnknownObject, o.since, "The server speaks of the object %v, which it never sent.", o.id)
		}
	}
}

// judgeReturn names those that came into sight together and were not sent again.
func (all *objects) judgeReturn() {
	const named = 4
	at := all.due[0].since
	var gone []string
	for len(all.due) > 0 && (all.due[0].since == at || !all.due[0].missed) {
		if o := all.due[0]; o.missed && o.lost {
			gone = append(gone, o.String())
		}
		all.due = all.due[1:]
	}
	if n := len(gone); n > named {
		gone = append(gone[:named], fmt.Sprintf("%d more", n-named))
	}
	if len(gone) > 0 {
		all.note(rulebook.Ghost, at, "A client that has not dropped them shows ghosts of %s. The server forgot them out of sight and deleted none, and they are not there now that the player is back.",
			strings.Join(gone, ", "))
	}
}

// actedOn catches a client that still has a ghost.
func (all *objects) actedOn(at moment, name string, action msg.GameAction) {
	id, atHand := target(action)
	o := all.byID[id]
	if o == nil || !o.forgotten(at.time) || !all.first(fmt.Sprint("ghost ", id, atHand, o.lostAt)) {
		return
	}
	severity := Note
	if atHand && !all.link.holed {
		severity = Error
	}
	all.report(severity, rulebook.Ghost, at, "The client sent %s about a ghost: %v went out of sight %s ago, so the server has forgotten it, and the client should have dropped it.",
		name, o, seconds(at.time-o.lostAt))
}

// target is the object that an action is about, and whether the client has to be showing it.
// A fellow can be picked from a list.
func target(action msg.GameAction) (id world.ObjectID, atHand bool) {
	switch a := action.(type) {
	case *msg.Use:
		return a.GUID, true
	case *msg.UseWithTarget:
		return a.Target, true
	case *msg.TargetedMeleeAttack:
		return a.Target, true
	case *msg.TargetedMissileAttack:
		return a.Target, true
	case *msg.PutItemInContainer:
		return a.Item, true
	case *msg.GetAndWieldItem:
		return a.Item, true
	case *msg.GiveObjectRequest:
		return a.Target, true
	case *msg.CastTargetedSpell:
		return a.Target, a.Target >= msg.FirstStaticID
	case *msg.QueryHealth:
		return a.GUID, a.GUID >= msg.FirstStaticID
	case *msg.IdentifyObject:
		return a.GUID, false
	}
	return 0, false
}
