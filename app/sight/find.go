package sight

import (
	"cmp"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Find returns the object that a name or an id means, or nil if it is not there.
func Find(now *frame.Snapshot, what string) *frame.Object {
	id, named := findByName(now, what)
	if !named && id.UnmarshalText([]byte(what)) != nil {
		return nil
	}
	return now.Entities.Find(id)
}

// findByName prefers an object that is here, then the nearest, then the one that went last.
func findByName(now *frame.Snapshot, name string) (world.ObjectID, bool) {
	named := slice.Filter(now.Entities.Objects, func(o frame.Object) bool { return strings.EqualFold(o.Name, name) })
	if len(named) > 0 {
		return slices.MinFunc(named, func(a, b frame.Object) int {
			return cmp.Or(cmp.Compare(b.Status, a.Status), cmp.Compare(Distance(now, &a), Distance(now, &b)))
		}).ID, true
	}
	gone := slice.Filter(now.Entities.Absent, func(a entity.Absence) bool { return strings.EqualFold(a.Name, name) })
	if len(gone) > 0 {
		return slices.MaxFunc(gone, func(a, b entity.Absence) int { return cmp.Compare(a.Updated, b.Updated) }).ID, true
	}
	return 0, false
}

// FindAbsent returns what is known of an id that the server has spoken of and that has no object, or nil.
func FindAbsent(now *frame.Snapshot, id world.ObjectID) *entity.Absence {
	if i, ok := slices.BinarySearchFunc(now.Entities.Absent, id, func(a entity.Absence, id world.ObjectID) int { return cmp.Compare(a.ID, id) }); ok {
		return &now.Entities.Absent[i]
	}
	return nil
}

// FindFigure returns an object as it is handed to the renderer, or nil.
func FindFigure(now *frame.Snapshot, id world.ObjectID) *land.Figure {
	for i := range now.View.Figures {
		if f := &now.View.Figures[i]; f.ID == id && f.Model != nil {
			return f
		}
	}
	return nil
}

// Place is where an object is, or whoever has it. Its cell is zero if that is nowhere.
func Place(now *frame.Snapshot, o *frame.Object) world.Position {
	const deepest = 8 // which also ends a loop of holders
	for range deepest {
		holder := now.Entities.Find(o.Holder)
		if o.Position.Cell != 0 || holder == nil {
			break
		}
		o = holder
	}
	return o.Position
}

// Distance is how far an object is from the player, in metres.
func Distance(now *frame.Snapshot, o *frame.Object) float32 {
	return now.View.Player.OffsetTo(Place(now, o)).Len()
}
