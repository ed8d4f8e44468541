package vis

import (
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Reason is why a cell is or is not drawn.
type Reason string

// The reasons.
const (
	ReasonDrawn        Reason = "drawn"
	ReasonNoMesh       Reason = "nothing to draw" // the flood reached it, and what stands in it shows
	ReasonNoSuchCell   Reason = "no such cell"
	ReasonNotLoaded    Reason = "not loaded"
	ReasonNotListed    Reason = "not on the visible list"
	ReasonBehindPortal Reason = "behind a portal"
	ReasonClippedAway  Reason = "clipped away"
	ReasonOutOfRange   Reason = "out of range"
	ReasonOutOfView    Reason = "out of view" // no opening in view leads toward it
)

// Explanation answers "why can I see this, or why not?".
type Explanation struct {
	Cell     world.CellID `json:"cell"`
	Reason   Reason       `json:"reason"`
	Sentence string       `json:"sentence"`
	// Path is the portals from the root toward the cell. Where one of them stopped the flood, it is the last.
	Path []Test `json:"path"`
}

// Name says which portal was tested.
func (t Test) Name() string {
	if t.From.Outdoors() {
		return fmt.Sprintf("opening %d of the building in %v", t.Portal, t.From)
	}
	return fmt.Sprintf("portal %d of %v", t.Portal, t.From)
}

// Explain says why a room or land cell is or is not drawn, given the landblocks that the flood ran on.
func (r *Result) Explain(resident land.Resident, cell world.CellID) Explanation {
	return r.explain(resident, cell).about(cell.String(), cell)
}

// explain and its helpers leave the sentence without its subject and its full stop.
func (r *Result) explain(resident land.Resident, cell world.CellID) Explanation {
	switch block := resident.Block(cell.Landblock()); {
	case !cell.Valid():
		return because(ReasonNoSuchCell, "is neither a land cell nor a room")
	case block == nil:
		return because(ReasonNotLoaded, "is not loaded: landblock %v is not resident", cell.Landblock())
	case cell.Outdoors():
		return r.explainLand(block, cell)
	case block.Room(cell) == nil:
		return explainAbsent(block, cell)
	case r.Reached(cell):
		return r.explainReached(block.Room(cell))
	default:
		return r.explainHidden(resident, block, block.Room(cell))
	}
}

func (e Explanation) about(subject string, cell world.CellID) Explanation {
	e.Cell, e.Sentence = cell, subject+" "+e.Sentence+"."
	return e
}

func because(reason Reason, format string, args ...any) Explanation {
	return Explanation{Reason: reason, Sentence: fmt.Sprintf(format, args...)}
}

func (e Explanation) along(path []Test) Explanation {
	e.Path = path
	return e
}

func explainAbsent(block *land.Block, cell world.CellID) Explanation {
	switch {
	case block.Detail != land.Near:
		return because(ReasonNotLoaded, "is not loaded: only the terrain of landblock %v is resident", block.ID)
	case cell.RoomIndex() < len(block.Rooms):
		return because(ReasonNotLoaded, "is not loaded: its record or its structure is %v", block.Rooms[cell.RoomIndex()].State)
	case len(block.Rooms) == 0 && len(block.Faults) > 0:
		return because(ReasonNotLoaded, "is not loaded: landblock %v has no rooms, and %v", block.ID, block.Faults[0])
	}
	return because(ReasonNoSuchCell, "does not exist: landblock %v has %d rooms", block.ID, len(block.Rooms))
}

func (r *Result) explainLand(block *land.Block, cell world.CellID) Explanation {
	if block.Terrain == nil {
		return because(ReasonNotLoaded, "is not loaded: landblock %v has no readable terrain", block.ID)
	}
	if len(r.Outside) == 0 {
		return r.explainShutIn()
	}
	box, offset := world.EmptyBox(), block.ID.OriginIn(r.Camera.Cell.Landblock())
	for _, triangle := range block.Terrain.Triangles(cell.LandXY()) {
		for _, corner := range triangle {
			box = box.Grow(corner.Add(offset))
		}
	}
	if _, far := r.Camera.Range(); box.Distance(r.Camera.Origin) > far {
		return because(ReasonOutOfRange, "is out of range: it is beyond the far plane at %.0f m", far)
	}
	if r.Root.Outdoors() && r.shows(r.Outside, box) {
		return because(ReasonDrawn, "is drawn: it is in view of the viewer outdoors")
	}
	for _, exit := range r.Inside.Exits {
		if r.shows(exit.Windows, box) {
			path := r.pathOut(exit)
			return because(ReasonDrawn, "is drawn: it shows through %s", path[len(path)-1].Name()).along(path)
		}
	}
	return because(ReasonOutOfView, "is not drawn: it lies outside the part of the screen where the landscape shows")
}

// explainShutIn says why nothing outdoors shows. It names the flood's nearest exit, if it came to one.
func (r *Result) explainShutIn() Explanation {
	for _, visit := range slices.Backward(r.Inside.Rooms) {
		if i := slices.IndexFunc(visit.Tests, func(t Test) bool { return t.To == 0 }); i >= 0 {
			exit := stop{visit.Tests[i], &r.Inside}
			return explainStop(exit, 0).along(r.pathToStop(exit))
		}
	}
	return because(ReasonOutOfView, "is not drawn: no exit is in view from %v", r.Root)
}

func (r *Result) shows(windows []Window, box world.Box) bool {
	var f Frustum
	f.Set(r.Camera, windows)
	return f.Box(box)
}

func (r *Result) explainReached(room *land.Room) Explanation {
	var path []Test
	found := false
	for v := range r.Views {
		if v.Find(room.ID) == nil {
			continue
		}
		if p := r.pathTo(v, room.ID); !found || len(p) < len(path) {
			path, found = p, true
		}
	}
	how := "it is the root of the flood"
	if len(path) > 0 {
		how = fmt.Sprintf("it shows through %s, at depth %d", path[len(path)-1].Name(), len(path))
	}
	if !room.HasMesh {
		return because(ReasonNoMesh, "has nothing to draw, though %s", how).along(path)
	}
	return because(ReasonDrawn, "is drawn: %s", how).along(path)
}

// pathTo lists the portals from the root to a room of the view.
func (r *Result) pathTo(v *View, cell world.CellID) []Test {
	var path []Test
	for visit := v.Find(cell); visit.Parent != 0; {
		parent := v.Find(visit.Parent)
		path, visit = append(path, parent.Tests[visit.Portal]), parent
	}
	slices.Reverse(path)
	if v == &r.Inside {
		return path
	}
	door := v.Opening
	i := slices.IndexFunc(r.Street, func(t Test) bool {
		return t.To == door.Room && t.Building == door.Building && t.Portal == door.Portal
	})
	return slices.Concat(r.pathToStreet(door.Windows), r.Street[i:i+1], path)
}

func (r *Result) pathOut(exit Opening) []Test {
	return append(r.pathTo(&r.Inside, exit.Room), r.Inside.Find(exit.Room).Tests[exit.Portal])
}

// pathToStreet leads out by the exit that shows the windows, or else by the nearest one.
func (r *Result) pathToStreet(windows []Window) []Test {
	exits := r.Inside.Exits
	if len(exits) == 0 {
		return nil
	}
	lo, hi := Bounds(windows...)
	for _, exit := range slices.Backward(exits) {
		if l, h := Bounds(exit.Windows...); l.X <= hi.X && lo.X <= h.X && l.Y <= hi.Y && lo.Y <= h.Y {
			return r.pathOut(exit)
		}
	}
	return r.pathOut(exits[len(exits)-1])
}

func (r *Result) explainHidden(resident land.Resident, block *land.Block, room *land.Room) Explanation {
	root := resident.Room(r.Root)
	if !r.Root.Outdoors() && root == nil {
		return because(ReasonOutOfView, "is not drawn: the root of the flood, %v, is not loaded", r.Root)
	}
	building := buildingOf(block, room.ID)
	fromStreet := building != nil && len(r.Outside) > 0
	if !fromStreet && root != nil && !slices.Contains(root.Visible, room.ID) {
		e := because(ReasonNotListed, "is not on the visible list of the root, %v", r.Root)
		if stop, ok := r.nearestStop(block, room.ID); ok {
			e.Path = r.pathToStop(stop)
		}
		return e
	}
	if stop, ok := r.nearestStop(block, room.ID); ok {
		return explainStop(stop, room.ID).along(r.pathToStop(stop))
	}
	if fromStreet {
		if d := building.Bounds.Distance(r.Camera.In(block.ID)); d > r.LookInRange {
			return because(ReasonOutOfRange, "is out of range: its building is %.0f m away, and rooms show within %.0f m", d, r.LookInRange)
		}
		if eye := r.Camera.In(block.ID); !building.OpenFrom(eye) {
			return because(ReasonOutOfRange, "is out of range: its building is %.0f m away, and has no openings at that level of detail", building.Distance(eye))
		}
	}
	return because(ReasonOutOfView, "is not drawn: no chain of portals leads to it from %v", r.Root)
}

// buildingOf finds a building through whose openings the room can be seen.
func buildingOf(block *land.Block, cell world.CellID) *land.Building {
	for i := range block.Buildings {
		for _, p := range block.Buildings[i].Portals {
			if p.To == cell || slices.Contains(p.Visible, cell) {
				return &block.Buildings[i]
			}
		}
	}
	return nil
}

// stop is a portal at which a flood ended.
type stop struct {
	Test
	view *View // nil for a building's opening
}

// nearestStop finds the rejected portal from which the fewest rooms lead on to the cell.
func (r *Result) nearestStop(block *land.Block, cell world.CellID) (stop, bool) {
	var stops []stop
	seen := map[world.CellID]bool{}
	for v := range r.Views {
		for _, visit := range slices.Backward(v.Rooms) {
			seen[visit.Cell] = true
			for _, t := range visit.Tests {
				stops = append(stops, stop{t, v})
			}
		}
	}
	for _, t := range r.Street {
		stops = append(stops, stop{Test: t})
	}
	// Of several ways into one room, one that faces the eye says the most.
	averted := func(s stop) int {
		if s.Verdict == FacesAway {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return averted(a) - averted(b) })

	type lead struct {
		cell world.CellID
		from stop
	}
	queue := slice.Map(stops, func(s stop) lead { return lead{s.To, s} })
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.cell == cell {
			return at.from, true
		}
		if seen[at.cell] || at.cell.Landblock() != block.ID {
			continue
		}
		seen[at.cell] = true
		for _, next := range neighbours(block, at.cell) {
			queue = append(queue, lead{next, at.from})
		}
	}
	return stop{}, false
}

// neighbours lists the rooms next to a cell. Those of a room that is not loaded are the ones that point at it.
func neighbours(block *land.Block, cell world.CellID) []world.CellID {
	var cells []world.CellID
	if room := block.Room(cell); room != nil {
		for _, p := range room.Portals {
			if !p.Exit() {
				cells = append(cells, p.To)
			}
		}
		return cells
	}
	for i := range block.Rooms {
		if slices.ContainsFunc(block.Rooms[i].Portals, func(p land.Portal) bool { return p.To == cell }) {
			cells = append(cells, block.Rooms[i].ID)
		}
	}
	return cells
}

func (r *Result) pathToStop(s stop) []Test {
	if s.view == nil {
		return append(r.pathToStreet(nil), s.Test)
	}
	return append(r.pathTo(s.view, s.From), s.Test)
}

func explainStop(s stop, cell world.CellID) Explanation {
	switch {
	case s.To == cell && s.Verdict == ClippedAway:
		return because(ReasonClippedAway, "is clipped away at %s, no part of which is in view", s.Name())
	case s.To == cell && s.Verdict == NotListed:
		return because(ReasonNotListed, "is not on the visible list of the flood that came to %s", s.Name())
	}
	why := "is out of view"
	switch s.Verdict {
	case FacesAway, Entry:
		why = "faces away from the eye"
	case NotListed:
		why = fmt.Sprintf("leads to %v, a room that is not on the visible list", s.To)
	case NotLoaded:
		why = fmt.Sprintf("leads to %v, a room that is not loaded", s.To)
	case NoPolygon:
		why = "has no usable polygon"
	case Hidden:
		why = "is hidden by a building"
	case ClippedAway, Passed:
	}
	return because(ReasonBehindPortal, "is behind %s, which %s", s.Name(), why)
}
