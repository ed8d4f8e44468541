package entity

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/world"
)

// removal takes objects away, when the server deletes them or they outlive their landblock.
type removal struct {
	*objects
	bodies *bodies
	server *world.Position // of the player
}

func (rm *removal) delete(m *msg.ObjectDelete) {
	switch a := rm.actor(m.GUID); {
	case a == nil:
		// Not parked: the same instance is created again when it comes back into view.
		rm.counts.Unknown++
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

// expireObjects starts and stops the clocks of objects whose landblock has gone, and
// drops those that have run out. Silence alone never drops one.
func (rm *removal) expireObjects() {
	expired := false
	for _, a := range rm.actors {
		switch {
		case a.loaded || !rm.adrift(a):
			a.Expires = 0
		case a.Expires == 0:
			a.Expires = rm.now + Outlive
		case a.Expires <= rm.now:
			expired = true
		}
	}
	if !expired {
		return
	}
	rm.actors = slices.DeleteFunc(rm.actors, func(a *actor) bool {
		if a.Expires == 0 || a.Expires > rm.now {
			return false
		}
		rm.bury(a, Expired)
		rm.counts.Expired++
		return true
	})
}

// adrift reports whether the object, or whatever has it, is somewhere that the player has left.
func (rm *removal) adrift(a *actor) bool {
	for range maxDepth {
		owner := cmp.Or(a.Parent.GUID, a.Container)
		switch {
		case a.ID == rm.myID:
			return false
		case a.inWorld():
			return !rm.keeps(a.Body.Position.Cell.Landblock())
		case owner == 0 || owner == rm.myID:
			return false
		}
		a = rm.actor(owner)
		if a == nil {
			break
		}
	}
	return true
}

// keeps reports whether a landblock is loaded, or is one whose objects the server counts
// on the player having: a slow load must not lose them.
func (rm *removal) keeps(id world.LandblockID) bool {
	if rm.bodies.detailed(id) {
		return true
	}
	at := rm.server.Cell
	if at == 0 {
		return false
	}
	if b := rm.bodies.resident.Block(at.Landblock()); b != nil && b.Dungeon {
		return id == at.Landblock()
	}
	return id.Distance(at.Landblock()) <= 1
}
