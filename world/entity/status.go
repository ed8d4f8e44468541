package entity

import (
	"cmp"
	"slices"
	"time"

	"portalscope/world"
	"portalscope/world/enum"
)

const (
	maxAbsent = 4096 // ids remembered without an object; past it the older half is forgotten
	maxDepth  = 8    // of holders within holders, which also ends a loop of them
)

// Status says whether an object can be seen, or why not.
type Status uint8

// The statuses of an id.
const (
	NeverSent     Status = iota
	Deleted              // by the server
	Expired              // dropped by the client after outliving its landblock
	Carried              // in a pack or chest, or held by something that is not here
	Misplaced            // created at a position that was refused
	Hidden               // the server has switched its drawing off
	CellNotLoaded        // its cell, or its holder's, is not resident
	Present
)

func (s Status) String() string {
	return enum.Name(s, "never sent", "deleted", "expired", "carried", "misplaced", "hidden", "cell not loaded", "present")
}

// Absence is what is known of an id that has no object.
type Absence struct {
	ID      world.ObjectID
	Name    string
	Status  Status        // NeverSent, Deleted or Expired
	Updated time.Duration // when it went, or the last update since
	Updates int           // that came while there was no object
}

// Sighting answers the question "why can I not see it?"
type Sighting struct {
	Status  Status
	Name    string
	Cell    world.CellID  // its own or its holder's, or zero
	Heard   bool          // whether the server has ever spoken of it
	Age     time.Duration // since it last did
	Updates int           // that came while there was no object
}

// Sighting says what became of any id.
func (w *World) Sighting(id world.ObjectID) Sighting {
	if a := w.actor(id); a != nil {
		return Sighting{
			Status: w.status(a), Name: a.Name, Cell: w.holder(a).Body.Position.Cell,
			Heard: true, Age: w.state.Now - a.Updated,
		}
	}
	if i, ok := w.searchAbsent(id); ok {
		gone := w.state.Absent[i]
		return Sighting{Status: gone.Status, Name: gone.Name, Heard: true, Age: w.state.Now - gone.Updated, Updates: gone.Updates}
	}
	return Sighting{}
}

// Absent lists the ids that the server has spoken of and that have no object, in id order.
// The slice is the World's own: read it and do not keep it.
func (w *World) Absent() []Absence { return w.state.Absent }

func (w *World) status(a *actor) Status {
	switch holder := w.holder(a); {
	case !holder.inWorld() && holder.Misplaced:
		return Misplaced
	case !holder.inWorld():
		return Carried
	case a.hidden() || holder.hidden():
		return Hidden
	case !holder.loaded:
		return CellNotLoaded
	}
	return Present
}

// holder is the object whose place a shares: itself, unless it is in someone's hand.
func (w *World) holder(a *actor) *actor {
	for range maxDepth {
		if a.Parent.GUID == 0 {
			break
		}
		parent := w.actor(a.Parent.GUID)
		if parent == nil {
			break
		}
		a = parent
	}
	return a
}

// distanceSq is the squared distance from the player, or zero before there is one.
func (w *World) distanceSq(a *actor) float32 {
	if w.me == nil {
		return 0
	}
	return w.me.Body.Position.OffsetTo(a.Body.Position).LenSq()
}

func (w *World) searchAbsent(id world.ObjectID) (int, bool) {
	return slices.BinarySearchFunc(w.state.Absent, id, func(a Absence, id world.ObjectID) int { return cmp.Compare(a.ID, id) })
}

// absence returns the record of an id without an object, making one if need be.
func (w *World) absence(id world.ObjectID) *Absence {
	i, ok := w.searchAbsent(id)
	if !ok {
		if len(w.state.Absent) >= maxAbsent {
			slices.SortStableFunc(w.state.Absent, func(a, b Absence) int { return cmp.Compare(b.Updated, a.Updated) })
			w.state.Absent = w.state.Absent[:maxAbsent/2]
			slices.SortFunc(w.state.Absent, func(a, b Absence) int { return cmp.Compare(a.ID, b.ID) })
			i, _ = w.searchAbsent(id)
		}
		w.state.Absent = slices.Insert(w.state.Absent, i, Absence{ID: id})
	}
	w.state.Absent[i].Updated = w.state.Now
	return &w.state.Absent[i]
}

// bury does all that removing an object needs, but for taking it out of the list.
func (w *World) bury(a *actor, why Status) {
	w.withdraw(a)
	gone := w.absence(a.ID)
	gone.Name, gone.Status, gone.Updates = a.Name, why, 0
}

// expireObjects starts and stops the clocks of objects whose landblock has gone, and
// drops those that have run out. Silence alone never drops one.
func (w *World) expireObjects() {
	expired := false
	for _, a := range w.actors {
		switch {
		case a.loaded || !w.adrift(a):
			a.Expires = 0
		case a.Expires == 0:
			a.Expires = w.state.Now + Outlive
		case a.Expires <= w.state.Now:
			expired = true
		}
	}
	if !expired {
		return
	}
	w.actors = slices.DeleteFunc(w.actors, func(a *actor) bool {
		if a.Expires == 0 || a.Expires > w.state.Now {
			return false
		}
		w.bury(a, Expired)
		w.state.Counts.Expired++
		return true
	})
}

// adrift reports whether the object, or whatever has it, is somewhere that the player has left.
func (w *World) adrift(a *actor) bool {
	for range maxDepth {
		owner := cmp.Or(a.Parent.GUID, a.Container)
		switch {
		case a.ID == w.state.Player.ID:
			return false
		case a.inWorld():
			return !w.keeps(a.Body.Position.Cell.Landblock())
		case owner == 0 || owner == w.state.Player.ID:
			return false
		}
		if a = w.actor(owner); a == nil {
			break
		}
	}
	return true
}

// keeps reports whether a landblock is loaded, or is one whose objects the server counts
// on the player having: a slow load must not lose them.
func (w *World) keeps(id world.LandblockID) bool {
	if w.detailed(id) {
		return true
	}
	at := w.state.Player.Server.Cell
	if at == 0 {
		return false
	}
	if b := w.resident.Block(at.Landblock()); b != nil && b.Dungeon {
		return id == at.Landblock()
	}
	return id.Distance(at.Landblock()) <= 1
}
