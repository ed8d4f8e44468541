package vis

import (
	"slices"

	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

const defaultLookInRange = 250

// Options are a flood's settings. The zero value is the normal view.
type Options struct {
	// Root, when set, replaces the viewer cell as the root. The player's cell here
	// reproduces the void that shows while player and camera straddle a doorway.
	Root world.CellID
	// LookInRange is how near a building must be for its rooms to show, in metres. 0 means 250.
	LookInRange float32
	// SeeThrough lets no building hide another's doors and windows, as in release 0.1.0.
	SeeThrough bool
}

// Flood is a workspace: it keeps memory between runs, and nothing else. The zero value
// is ready to use, by one goroutine at a time.
type Flood struct {
	spread   spread
	arena    arena
	result   Result
	outside  []shape
	doors    []door
	order    []int // of the doors
	resident []*land.Block
	built    []*land.Block // those of them with buildings
	blockers []blocker
	beam     beam
	shapes   []shape // scratch
	tests    []Test  // becomes Result.Street
	distinct []*land.Room
	street   []Test // of the last result that was kept
}

// Keep is Run for a result that lasts, and costs less than a Clone. Results in a row share their
// allocations, so one that is held for long should still be cloned.
func (f *Flood) Keep(camera Camera, resident land.Resident, options Options) *Result {
	r := *f.Run(camera, resident, options)
	f.arena.moveOn()
	if !slices.Equal(r.Street, f.street) {
		f.street = slices.Clone(r.Street)
	}
	r.Street = f.street
	return &r
}

// Run finds what the camera sees. The result is valid until the next Run; Clone it to keep it.
func (f *Flood) Run(camera Camera, resident land.Resident, options Options) *Result {
	r := &f.result
	*r = Result{Camera: camera, Root: camera.Cell, LookInRange: defaultLookInRange}
	if options.Root != 0 {
		r.Root = options.Root
	}
	if options.LookInRange > 0 {
		r.LookInRange = options.LookInRange
	}
	s := &f.spread
	s.lens.aim(camera)
	s.clipper.reset(camera.size())
	s.visited, s.widened = 0, 0
	f.arena.reset()
	f.outside, f.distinct = f.outside[:0], f.distinct[:0]

	block := resident.Block(r.Root.Landblock())
	if block != nil {
		r.Stats.BlockCells = len(block.Rooms)
	}
	if r.Root.Outdoors() {
		f.outside = append(f.outside, s.clipper.screen)
	} else if root := resident.Room(r.Root); root != nil {
		f.floodInside(block, root)
	}
	r.Outside = f.windows(f.outside)
	if len(f.outside) > 0 {
		f.lookIn(resident, options)
	} else {
		f.resident, f.built = nil, nil // or a dungeon would keep the town in memory
	}
	f.count()
	return r
}

func (f *Flood) floodInside(block *land.Block, root *land.Room) {
	s := &f.spread
	s.lens.eye = f.result.Camera.In(block.ID)
	s.begin(block, root.Visible)
	for i := range root.Portals {
		// An eye in a portal is as much in the next room, and sees what that one does.
		if p := &root.Portals[i]; len(p.Corners) > 0 && s.lens.within(&p.Face) && block.Room(p.To) != nil {
			s.allow(block.Room(p.To).Visible)
		}
	}
	s.run(node{room: root, entry: -1}, s.clipper.screen)
	for _, e := range s.exits {
		f.outside = append(f.outside, e.window)
	}
	f.result.Inside = f.view()
}

// view writes out the flood that has just ended.
func (f *Flood) view() View {
	s, a := &f.spread, &f.arena
	visits, openings := len(a.visits), len(a.openings)
	for _, index := range s.order {
		n := &s.nodes[index]
		tests := len(a.tests)
		for i := range n.room.Portals {
			p, verdict := &n.room.Portals[i], s.gates[n.gates+i].verdict
			a.tests = append(a.tests, Test{From: n.room.ID, To: p.To, Portal: i, Verdict: verdict})
			if p.Exit() && verdict == Passed {
				a.openings = append(a.openings, Opening{
					Room: n.room.ID, Portal: i, Polygon: f.polygon(&p.Face), Windows: f.exitWindows(index, i),
				})
			}
		}
		a.visits = append(a.visits, Visit{
			Cell: n.room.ID, Parent: n.parent, Portal: n.via, Depth: n.depth,
			Windows: f.windows(n.windows), Tests: since(a.tests, tests),
		})
		f.distinct = append(f.distinct, n.room)
	}
	return View{Rooms: since(a.visits, visits), Exits: since(a.openings, openings)}
}

func (f *Flood) exitWindows(node, portal int) []Window {
	f.shapes = f.shapes[:0]
	for _, e := range f.spread.exits {
		if e.node == node && e.portal == portal {
			f.shapes = append(f.shapes, e.window)
		}
	}
	return f.windows(f.shapes)
}

func (f *Flood) windows(shapes []shape) []Window {
	a := &f.arena
	first := len(a.windows)
	for i := range shapes {
		start := len(a.points)
		for _, p := range shapes[i].corners {
			a.points = append(a.points, Point{float32(p.x), float32(p.y)})
		}
		a.windows = append(a.windows, since(a.points, start))
	}
	return since(a.windows, first)
}

// polygon takes a face of the landblock being flooded into viewer space.
func (f *Flood) polygon(face *land.Face) []world.Vec3 {
	offset := f.spread.block.ID.OriginIn(f.result.Camera.Cell.Landblock())
	corners := keep(&f.arena.corners, face.Corners)
	for i, p := range corners {
		corners[i] = p.Add(offset)
	}
	return corners
}

func (f *Flood) count() {
	r := &f.result
	stats := &r.Stats
	stats.Visited, stats.Widened = f.spread.visited, f.spread.widened
	stats.addTests(r.Street)
	for i := range f.arena.visits {
		visit := &f.arena.visits[i]
		stats.Windows += len(visit.Windows)
		stats.Depth = max(stats.Depth, visit.Depth)
		stats.addTests(visit.Tests)
	}
	rooms := f.distinct
	if len(r.LookIns) > 0 {
		slices.SortFunc(rooms, func(a, b *land.Room) int { return int(a.ID) - int(b.ID) })
		rooms = slices.Compact(rooms)
	}
	stats.Cells = len(rooms)
	stats.Drawn += slice.Count(rooms, func(room *land.Room) bool { return room.HasMesh })
}

func (s *Stats) addTests(tests []Test) {
	for _, t := range tests {
		if t.Verdict == Entry {
			continue
		}
		s.Tested++
		if t.Verdict != Passed {
			s.Rejected++
		}
	}
}
