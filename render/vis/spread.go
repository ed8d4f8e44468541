package vis

import (
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// maxWindows bounds a room's list. The next window gives the room the whole
// screen, which holds every later one, so a flood always ends.
const maxWindows = 16

// spread is the working state of one flood through the rooms of one landblock.
type spread struct {
	lens    lens
	clipper clipper

	block  *land.Block
	serial uint32 // of this flood; a mark with another is stale
	marks  []mark // by room index
	nodes  []node // the rooms reached, in order of discovery
	gates  []gate // their portals
	queue  []int  // nodes with fresh windows, nearest last
	order  []int  // nodes in draw order
	exits  []exit

	visited, widened int
}

// mark says that a room is on the visible list, and which node it has, if any.
type mark struct {
	serial uint32
	node   int32
}

const noNode = -1

// node is a room that the flood has reached.
type node struct {
	room     *land.Room
	parent   world.CellID
	via      int // the parent's portal
	entry    int // its own portal that leads back
	depth    int
	distance float32 // squared, from the eye
	gates    int     // where its portals start in spread.gates
	windows  []shape
	done     int // how many of the windows have been pushed through its portals
	queued   bool
	ordered  bool
}

// gate is the state of one portal of a node.
type gate struct {
	verdict Verdict
	outline shape
}

// exit is one window onto the outdoors.
type exit struct {
	node, portal int
	window       shape
}

// begin starts a flood that may enter only the listed rooms.
func (s *spread) begin(block *land.Block, visible []world.CellID) {
	s.block = block
	s.nodes, s.gates, s.queue, s.order, s.exits = s.nodes[:0], s.gates[:0], s.queue[:0], s.order[:0], s.exits[:0]
	if s.serial++; s.serial == 0 || len(s.marks) < len(block.Rooms) {
		s.marks, s.serial = make([]mark, max(len(s.marks), len(block.Rooms))), 1
	}
	s.allow(visible)
}

// allow adds to the visible list, before the flood runs.
func (s *spread) allow(visible []world.CellID) {
	for _, cell := range visible {
		if i := cell.RoomIndex(); i >= 0 && i < len(s.block.Rooms) {
			s.marks[i] = mark{s.serial, noNode}
		}
	}
}

// run floods from a first room, which is seen through the windows.
func (s *spread) run(first node, windows ...shape) {
	n := s.discover(first)
	for i := range windows {
		s.admit(n, &windows[i])
	}
	for len(s.queue) > 0 {
		n, s.queue = s.queue[len(s.queue)-1], s.queue[:len(s.queue)-1]
		s.visit(n)
	}
	s.sortFrom(0)
}

// discover adds a node, reusing the window list that an earlier flood left in its place.
func (s *spread) discover(n node) int {
	index := len(s.nodes)
	s.nodes = slices.Grow(s.nodes, 1)[:index+1]
	n.windows = s.nodes[index].windows[:0]
	n.distance = n.room.Bounds.Center().Sub(s.lens.eye).LenSq()
	n.gates = len(s.gates)
	s.nodes[index] = n
	s.marks[n.room.ID.RoomIndex()] = mark{s.serial, int32(index)}
	s.gates = slices.Grow(s.gates, len(n.room.Portals))[:n.gates+len(n.room.Portals)]
	for i := range n.room.Portals {
		s.inspect(&s.gates[n.gates+i], &n.room.Portals[i], i == n.entry)
	}
	return index
}

// inspect settles all that does not depend on a window. An open portal gets an outline.
func (s *spread) inspect(g *gate, p *land.Portal, entry bool) {
	g.verdict, g.outline.corners = ClippedAway, nil
	if len(p.Corners) == 0 {
		g.verdict = NoPolygon
		return
	}
	switch distance := s.lens.distance(&p.Face); {
	case entry && (p.Exit() || !(distance >= -planeSlack)):
		g.verdict = Entry
	case !(distance >= -planeSlack):
		g.verdict = FacesAway
	case distance <= planeSlack && s.lens.within(&p.Face):
		// Which side the eye is on is down to rounding, so hide nothing.
		g.outline = s.clipper.screen
	default:
		if g.outline = s.lens.outline(&p.Face, &s.clipper); !p.Exact && !g.outline.empty() {
			s.trim(&g.outline, p)
		}
	}
}

// trim cuts an outline by the neighbour's own polygon, which may not match it.
func (s *spread) trim(outline *shape, p *land.Portal) {
	beyond := s.block.Room(p.To)
	if beyond == nil || p.Back < 0 || p.Back >= len(beyond.Portals) {
		return
	}
	if back := &beyond.Portals[p.Back].Face; len(back.Corners) > 0 && !s.lens.within(back) {
		other := s.lens.outline(back, &s.clipper)
		*outline = s.clipper.intersect(outline, &other)
	}
}

// visit pushes a room's fresh windows through its portals. A window that arrives
// later queues the room again, so nothing seen only through it is lost.
func (s *spread) visit(n int) {
	s.visited++
	room, first := s.nodes[n].room, s.nodes[n].gates
	fresh := s.nodes[n].windows[s.nodes[n].done:]
	s.nodes[n].done, s.nodes[n].queued = len(s.nodes[n].windows), false
	for i := range room.Portals {
		if s.gates[first+i].outline.empty() {
			continue
		}
		for w := range fresh {
			if window := s.clipper.intersect(&s.gates[first+i].outline, &fresh[w]); !window.empty() {
				verdict := s.pass(n, i, &window)
				s.gates[first+i].verdict = verdict
			}
		}
	}
}

// pass hands a window to whatever is beyond a portal.
func (s *spread) pass(n, portal int, window *shape) Verdict {
	from := &s.nodes[n]
	p := &from.room.Portals[portal]
	if p.Exit() {
		s.exits = append(s.exits, exit{n, portal, *window})
		return Passed
	}
	beyond := s.block.Room(p.To)
	if beyond == nil {
		return NotLoaded
	}
	m := s.marks[p.To.RoomIndex()]
	if m.serial != s.serial {
		return NotListed
	}
	to := int(m.node)
	if to == noNode {
		to = s.discover(node{room: beyond, parent: from.room.ID, via: portal, entry: p.Back, depth: from.depth + 1})
	}
	s.admit(to, window)
	return Passed
}

// admit adds a window to a room's list, unless the list already shows all of it.
func (s *spread) admit(index int, window *shape) {
	n := &s.nodes[index]
	for i := range n.windows {
		if n.windows[i].holds(window, s.clipper.grain) {
			return
		}
	}
	for i := n.done; i < len(n.windows); i++ {
		if joined := s.clipper.join(&n.windows[i], window); !joined.empty() {
			n.windows[i] = joined
			return
		}
	}
	switch {
	case len(n.windows) > maxWindows:
		return
	case len(n.windows) == maxWindows:
		window = &s.clipper.screen
		s.widened++
	}
	n.windows = append(n.windows, *window)
	if !n.queued {
		n.queued = true
		at := len(s.queue)
		for at > 0 && s.nodes[s.queue[at-1]].distance <= n.distance {
			at--
		}
		s.queue = slices.Insert(s.queue, at, index)
	}
}

// sortFrom puts each room in the order after everything that is seen through it.
func (s *spread) sortFrom(index int) {
	n := &s.nodes[index]
	if n.ordered {
		return
	}
	n.ordered = true
	for i := range n.room.Portals {
		if p := &n.room.Portals[i]; !p.Exit() && s.gates[n.gates+i].verdict == Passed {
			s.sortFrom(int(s.marks[p.To.RoomIndex()].node))
		}
	}
	s.order = append(s.order, index)
}
