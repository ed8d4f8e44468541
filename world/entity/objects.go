package entity

import (
	"cmp"
	"iter"
	"slices"

	"portalscope/world"
)

// objects is the list of what the server has created, and of what has gone. Every part
// of a World is handed it.
type objects struct {
	ledger
	actors []*actor  // in id order
	absent []Absence // in id order
	me     *actor    // nil until the player's object is created
	myID   world.ObjectID
	driven world.ObjectID // the object that this client moves, and not the server; or zero
}

// Len is the number of objects, the player and carried ones included.
func (all *objects) Len() int { return len(all.actors) }

// Object returns an object, or nil. It is the World's own: read it and do not keep it.
func (all *objects) Object(id world.ObjectID) *Object {
	if a := all.actor(id); a != nil {
		return &a.Object
	}
	return nil
}

// All lists the objects in id order, on the same terms as Object.
func (all *objects) All() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, a := range all.actors {
			if !yield(&a.Object) {
				return
			}
		}
	}
}

// Statuses is All with each object's status.
func (all *objects) Statuses() iter.Seq2[*Object, Status] {
	return func(yield func(*Object, Status) bool) {
		for _, a := range all.actors {
			if !yield(&a.Object, all.status(a)) {
				return
			}
		}
	}
}

// Me is the player's object, or nil before the server has created it.
func (all *objects) Me() *Object {
	if all.me == nil {
		return nil
	}
	return &all.me.Object
}

func (all *objects) search(id world.ObjectID) (int, bool) {
	return slices.BinarySearchFunc(all.actors, id, byID)
}

func byID(a *actor, id world.ObjectID) int { return cmp.Compare(a.ID, id) }

func (all *objects) actor(id world.ObjectID) *actor {
	if i, ok := all.search(id); ok {
		return all.actors[i]
	}
	return nil
}

// holder is the object whose place a shares: itself, unless it is in someone's hand.
func (all *objects) holder(a *actor) *actor {
	for range maxDepth {
		if a.Parent.GUID == 0 {
			break
		}
		parent := all.actor(a.Parent.GUID)
		if parent == nil {
			break
		}
		a = parent
	}
	return a
}

// distanceSq is the squared distance from the player, or zero before there is one.
func (all *objects) distanceSq(a *actor) float32 {
	if all.me == nil {
		return 0
	}
	return all.me.Body.Position.OffsetTo(a.Body.Position).LenSq()
}

// add makes an object with an id that is not held.
func (all *objects) add(id world.ObjectID) *actor {
	a := &actor{Object: Object{ID: id, Showing: Showing{Born: all.now}}}
	i, _ := all.search(id)
	all.actors = slices.Insert(all.actors, i, a)
	if j, ok := all.searchAbsent(id); ok {
		all.absent = slices.Delete(all.absent, j, j+1)
	}
	return a
}
