package vis

import (
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// maxReach bounds the rooms that one thing is listed in.
const maxReach = 32

// Reach finds the cells that a sphere extends into through openings, starting from its own.
// A thing is drawn if it shows in any of them. The rooms are written over scratch.
func Reach(scratch []*land.Room, block *land.Block, cell world.CellID, sphere world.Sphere) (rooms []*land.Room, outdoors bool) {
	rooms = scratch[:0]
	enter := func(cell world.CellID) {
		if room := block.Room(cell); room != nil && len(rooms) < maxReach && !slices.Contains(rooms, room) {
			rooms = append(rooms, room)
		}
	}
	if outdoors = cell.Outdoors(); !outdoors {
		enter(cell)
	}
	for i := 0; outdoors && block != nil && i < len(block.Buildings); i++ {
		if b := &block.Buildings[i]; b.Bounds.Distance(sphere.Center) <= sphere.Radius {
			for _, p := range b.Portals {
				if slices.ContainsFunc(p.Faces, func(f land.Face) bool { return touches(sphere, &f) }) {
					enter(p.To)
				}
			}
		}
	}
	for i := 0; i < len(rooms); i++ { //nolint:intrange // the list grows as it is read
		for k := range rooms[i].Portals {
			if p := &rooms[i].Portals[k]; touches(sphere, &p.Face) {
				outdoors = outdoors || p.Exit()
				enter(p.To)
			}
		}
	}
	return rooms, outdoors
}

// touches errs toward yes: it tests the face's plane and its box.
func touches(s world.Sphere, f *land.Face) bool {
	if d := f.Plane.Distance(s.Center); d > s.Radius || d < -s.Radius || len(f.Corners) == 0 {
		return false
	}
	box := world.EmptyBox()
	for _, p := range f.Corners {
		box = box.Grow(p)
	}
	return box.Distance(s.Center) <= s.Radius
}

// ExplainBody says why something that stands in a cell, within a sphere of that cell's
// landblock, is or is not drawn. The sentence starts with its name.
func (r *Result) ExplainBody(resident land.Resident, name string, cell world.CellID, body world.Sphere) Explanation {
	return r.explainBody(resident, cell, body).about(name, cell)
}

func (r *Result) explainBody(resident land.Resident, cell world.CellID, body world.Sphere) Explanation {
	block := resident.Block(cell.Landblock())
	rooms, outdoors := Reach(nil, block, cell, body)
	body.Center = body.Center.Add(cell.Landblock().OriginIn(r.Camera.Cell.Landblock()))
	var frustum Frustum
	shows := func(windows ...Window) bool {
		frustum.Set(r.Camera, windows)
		return frustum.Sphere(body)
	}
	// The portals to the first place that it reaches and the flood does too.
	var nearest []Test
	views := slices.Collect(r.Views)
	for _, room := range rooms {
		for _, v := range slices.Backward(views) {
			if visit := v.Find(room.ID); visit != nil && shows(visit.Windows...) {
				return drawnIn(room.ID.String(), r.pathTo(v, room.ID))
			} else if visit != nil && nearest == nil {
				nearest = r.pathTo(v, room.ID)
			}
		}
	}
	if outdoors && r.Root.Outdoors() && shows(r.Outside...) {
		return because(ReasonDrawn, "is drawn: it is outdoors, in view of the viewer")
	}
	for _, exit := range r.Inside.Exits {
		if outdoors && shows(exit.Windows...) {
			return drawnIn("the open", r.pathOut(exit))
		}
	}

	switch {
	case cell.Outdoors() && len(r.Outside) == 0:
		e := r.explainShutIn()
		e.Sentence = "is outdoors, and " + e.Sentence
		return e
	case cell.Outdoors():
		nearest = r.pathToStreet(nil)
	case !r.Reached(cell):
		e := r.explain(resident, cell)
		e.Sentence = "is in " + cell.String() + ", which " + e.Sentence
		return e
	}
	if len(nearest) == 0 || !shows(Window{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
		return because(ReasonOutOfView, "is out of view: it is in %v, outside the camera's field of view", cell).along(nearest)
	}
	return because(ReasonClippedAway, "is clipped away at %s: it is in %v, but not in the part that shows through that portal",
		nearest[len(nearest)-1].Name(), cell).along(nearest)
}

func drawnIn(place string, path []Test) Explanation {
	if len(path) == 0 {
		return because(ReasonDrawn, "is drawn: it is in %s, the root of the flood", place)
	}
	return because(ReasonDrawn, "is drawn: it is in %s, and shows through %s, at depth %d", place, path[len(path)-1].Name(), len(path)).along(path)
}
