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
	Expired              // dropped by the client, since the server has forgotten it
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
func (all *objects) Sighting(id world.ObjectID) Sighting {
	if a := all.actor(id); a != nil {
		return Sighting{
			Status: all.status(a), Name: a.Name, Cell: all.holder(a).Body.Position.Cell,
			Heard: true, Age: all.now - a.Updated,
		}
	}
	if i, ok := all.searchAbsent(id); ok {
		gone := all.absent[i]
		return Sighting{Status: gone.Status, Name: gone.Name, Heard: true, Age: all.now - gone.Updated, Updates: gone.Updates}
	}
	return Sighting{}
}

// Absent lists the ids that the server has spoken of and that have no object, in id order.
// The slice is the World's own: read it and do not keep it.
func (all *objects) Absent() []Absence { return all.absent }

func (all *objects) status(a *actor) Status {
	switch holder := all.holder(a); {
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

func (all *objects) searchAbsent(id world.ObjectID) (int, bool) {
	return slices.BinarySearchFunc(all.absent, id, func(a Absence, id world.ObjectID) int { return cmp.Compare(a.ID, id) })
}

// absence returns the record of an id without an object, making one if need be.
func (all *objects) absence(id world.ObjectID) *Absence {
	i, ok := all.searchAbsent(id)
	if !ok {
		if len(all.absent) >= maxAbsent {
			slices.SortStableFunc(all.absent, func(a, b Absence) int { return cmp.Compare(b.Updated, a.Updated) })
			all.absent = all.absent[:maxAbsent/2]
			slices.SortFunc(all.absent, func(a, b Absence) int { return cmp.Compare(a.ID, b.ID) })
			i, _ = all.searchAbsent(id)
		}
		all.absent = slices.Insert(all.absent, i, Absence{ID: id})
	}
	all.absent[i].Updated = all.now
	return &all.absent[i]
}
