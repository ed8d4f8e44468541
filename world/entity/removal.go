package entity

import (
	"cmp"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
)

const (
	// keepFor allows for the link's jitter, since an object that is dropped too soon is lost.
	keepFor = Outlive + time.Second/4
	// spokenOf is how long an update shows that the server still has an object. ACE goes on
	// sending them for up to 5 s after its time is up.
	spokenOf = 2 * time.Second
)

// removal takes objects away, when the server deletes or forgets them.
type removal struct {
	*objects
	bodies  *bodies
	player  *Player
	server  *world.Position // of the player
	lagging bool            // set before each step
}

func (rm *removal) delete(m *msg.ObjectDelete) {
	switch a := rm.actor(m.GUID); {
	case a == nil:
		// Not parked: the same instance is created again when it comes back into view.
		rm.counts.Unknown++
		rm.bodies.dropGhost(m.GUID)
		gone := rm.absence(m.GUID)
		gone.Status = Deleted
		gone.Updates++
	case a.Seq.Instance.After(m.InstanceSeq):
		rm.counts.Stale++
	default:
		rm.remove(a)
	}
}

func (rm *removal) remove(a *actor) {
	if a == nil || a == rm.me {
		return
	}
	i, _ := rm.search(a.ID)
	rm.actors = slices.Delete(rm.actors, i, i+1)
	rm.bury(a, Deleted)
	rm.counts.Deleted++
}

// bury does all that removing an object needs, but for taking it out of the list.
func (rm *removal) bury(a *actor, why Status) {
	rm.bodies.withdraw(a)
	gone := rm.absence(a.ID)
	gone.Name, gone.Status, gone.Updates = a.Name, why, 0
}

// look starts and stops an object's clock as ACE does, and reports whether it could tell.
func (rm *removal) look(a *actor) (known bool) {
	if rm.server.Cell == 0 || !a.inWorld() || a.ID == rm.myID {
		return true
	}
	if a.Unsure != 0 && a.Unsure != rm.server.Cell && a.Expires != 0 {
		a.Expires, a.Reprieved = rm.now+keepFor, rm.now // the player has moved on, so it will never be known
	}
	a.Unsure = 0
	switch a.Watch.Look(rm.room, rm.server.Cell, a.Body.Position.Cell) {
	case rulebook.Unknown:
		a.Unsure = rm.server.Cell
		return false
	case rulebook.Seen:
		if a.Expires != 0 && a.Expires-rm.now < time.Second {
			a.Reprieved = rm.now
		}
		a.Expires = 0
	case rulebook.Unseen:
		a.Expires = cmp.Or(a.Expires, rm.now+keepFor)
	}
	return true
}

// lookRound follows a position of the player. ACE counts even a moment in a cell.
func (rm *removal) lookRound() {
	for _, a := range rm.actors {
		rm.look(a)
	}
}

func (rm *removal) room(id world.CellID) (rulebook.Room, bool) {
	if r := rm.bodies.resident.Room(id); r != nil {
		return rulebook.Room{SeenOutside: r.SeenOutside, Visible: r.Visible}, true
	}
	return rulebook.Room{}, false
}

// expireObjects drops what ACE has forgotten. Silence alone never drops an object.
func (rm *removal) expireObjects() {
	var due []*actor
	for _, a := range rm.actors {
		known := rm.look(a)
		if !a.inWorld() {
			rm.followOwner(a)
		}
		if known && a.Expires != 0 && a.Expires <= rm.now && !rm.mayBeKnown(a) {
			due = append(due, a)
		}
	}
	if len(due) == 0 {
		return
	}
	isDue := func(a *actor) bool {
		_, found := slices.BinarySearchFunc(due, a.ID, byID)
		return found
	}
	var kept []*actor
	for _, a := range rm.actors {
		if owner := rm.owner(a); isDue(a) || owner != nil && isDue(owner) {
			rm.bodies.leaveGhost(a)
			rm.bury(a, Expired)
			rm.counts.Expired++
		} else {
			kept = append(kept, a)
		}
	}
	rm.actors = kept
}

// followOwner gives a carried object a clock of its own only if whatever had it has gone.
func (rm *removal) followOwner(a *actor) {
	a.Watch = rulebook.Watch{}
	if rm.owner(a) == nil {
		a.Expires = cmp.Or(a.Expires, rm.now+keepFor)
	} else {
		a.Expires = 0
	}
}

// owner is whatever has the object, in the end: itself if nothing does, or nil if that has gone.
func (rm *removal) owner(a *actor) *actor {
	for range maxDepth {
		id := cmp.Or(a.Parent.GUID, a.Container)
		if a.inWorld() || id == 0 || id == rm.myID {
			return a
		}
		if a = rm.actor(id); a == nil {
			break
		}
	}
	return nil
}

// mayBeKnown reports whether news that is under way could show that ACE still has an object
// whose time is up. It would never send that one again.
func (rm *removal) mayBeKnown(a *actor) bool {
	if rm.lagging || rm.now-a.Updated < spokenOf {
		return true
	}
	if !a.inWorld() {
		return false
	}
	rooms := rulebook.Rooms(rm.room)
	sees := func(from world.CellID) bool {
		return from != rm.server.Cell && rooms.Sees(from, a.Body.Position.Cell) == rulebook.Seen
	}
	if rm.me != nil && !rm.player.Frozen && sees(rm.me.Body.Position.Cell) {
		return true
	}
	return slices.ContainsFunc(rm.player.Reports.Pending, func(r Report) bool { return sees(r.Position.Cell) })
}
