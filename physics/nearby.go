package physics

import "portalscope/world"

// spot is a place for the body's origin, in the space of the landblock where the sweep began.
type spot struct {
	pos  vec
	cell *cell
}

func (s spot) moved(by vec) spot { return spot{s.pos.Add(by), s.cell} }

// mover is what a sweep needs to know of a body. It is a copy, so that the Body can stay on a stack.
type mover struct {
	id                   world.ObjectID
	state                State
	traits               Traits
	feet, head           world.Sphere // from the origin, turned with the body
	upHeight, downHeight float32
}

func (m *mover) hasHead() bool { return m.head.Radius > 0 }

// solid is one thing that a body can run into: a mesh, a round, or with neither the terrain of its cell.
type solid struct {
	part  *part
	round *round
	owner *obstacle // nil for terrain and for a room's walls
	shell bool      // the owner is a building
	cell  *cell     // where it was found
	shift vec       // from its landblock to the sweep's
}

func (s *solid) isTerrain() bool      { return s.part == nil && s.round == nil }
func (s *solid) isServerObject() bool { return s.owner != nil && s.owner.id != 0 }

// center is where a sphere of a body at pos is in the solid's landblock.
func (s *solid) center(sphere world.Sphere, pos vec) vec { return pos.Add(sphere.Center).Sub(s.shift) }

// inMesh is a sphere of a body at pos, in the space of the solid's mesh.
func (s *solid) inMesh(sphere world.Sphere, pos vec) (center vec, radius float32) {
	return s.part.in(s.center(sphere, pos)), float32(sphere.Radius * s.part.shrink)
}

// overlaps reports whether a body at pos touches a mesh or round or, if filled, has a centre in its solid space.
func (s *solid) overlaps(m *mover, pos vec, filled bool) bool {
	feet, head := s.center(m.feet, pos), s.center(m.head, pos)
	if s.round != nil {
		return s.round.overlaps(feet, m.feet.Radius) || m.hasHead() && s.round.overlaps(head, m.head.Radius)
	}
	return s.part.obstructs(feet, m.feet.Radius, filled) || m.hasHead() && s.part.obstructs(head, m.head.Radius, filled)
}

// surroundings finds the solids near one body. A step asks about several spots close together, so the answers are kept.
type surroundings struct {
	mover
	lister
	guests      map[world.CellID][]*obstacle
	own, others gathering   // of the body's cell, and of the rest that it reaches
	sampled     spot        // the point in plan whose terrain was last asked about
	plane       world.Plane // there, in its cell's landblock
	water       float32     // its depth
	held        spot        // whose cell was last asked for
	heldBy      *cell
	volumes     [2]volume
}

// gathering is the solids that a body may touch within some leeway of a spot, in order of precedence.
type gathering struct {
	solids []solid
	at     spot
	leeway float32
}

const maxLeeway = 0.8 // metres: enough for a human's drop

func (g *gathering) serves(at spot) bool {
	return at.cell == g.at.cell && at.pos.Sub(g.at.pos).LenSq() <= g.leeway*g.leeway
}

// forget drops the kept answers, so that no outcome can depend on what was asked before.
func (n *surroundings) forget() {
	n.own.at.cell, n.others.at.cell, n.sampled.cell, n.held.cell = nil, nil, nil, nil
}

func (n *surroundings) inOwnCell(at spot) []solid {
	if g := &n.own; !g.serves(at) {
		g.solids, g.at, g.leeway = g.solids[:0], at, maxLeeway
		n.gather(g, at.cell)
	}
	return n.own.solids
}

// inOtherCells also leaves the lister with the cells that the body reaches.
func (n *surroundings) inOtherCells(at spot) []solid {
	g := &n.others
	if g.serves(at) {
		return g.solids
	}
	volumes := n.volumes[:1]
	volumes[0].center, volumes[0].radius = at.pos.Add(n.feet.Center), n.feet.Radius
	if n.hasHead() {
		volumes = n.volumes[:2]
		volumes[1].center, volumes[1].radius = at.pos.Add(n.head.Center), n.head.Radius
	}
	cells := n.list(at.cell.id, at.pos, volumes)
	g.solids, g.at, g.leeway = g.solids[:0], at, 0
	if len(cells) == 1 && n.clearance > epsilon {
		g.leeway = min(n.clearance-epsilon, maxLeeway)
	}
	for _, listed := range cells {
		if listed.cell != nil && listed.cell != at.cell {
			n.gather(g, listed.cell)
		}
	}
	return g.solids
}

func (n *surroundings) gather(g *gathering, c *cell) {
	if shift := n.shift(c.id.Landblock()); c.room == nil {
		g.solids = append(g.solids, solid{cell: c, shift: shift})
	} else if c.room.tree != nil {
		g.solids = append(g.solids, solid{part: &c.room.part, cell: c, shift: shift})
	}
	for _, house := range c.buildings {
		n.addObstacle(g, &house.obstacle, c, true)
	}
	guests := n.guests[c.id]
	if n.traits&Ghost != 0 { // it meets no server object, and those come first: in a crowd they are many
		first := len(guests)
		for first > 0 && guests[first-1].id == 0 {
			first--
		}
		guests = guests[first:]
	}
	for _, o := range guests {
		if o.id == 0 || !o.ignoredBy(&n.mover) {
			n.addObstacle(g, o, c, false)
		}
	}
	for _, o := range c.statics {
		n.addObstacle(g, o, c, false)
	}
}

func (n *surroundings) addObstacle(g *gathering, o *obstacle, c *cell, shell bool) {
	shift := n.shift(o.block)
	origin := g.at.pos.Sub(shift)
	if !o.near(origin.Add(n.feet.Center), n.feet.Radius+g.leeway) && !o.near(origin.Add(n.head.Center), n.head.Radius+g.leeway) {
		return
	}
	for i := range o.parts {
		g.solids = append(g.solids, solid{part: &o.parts[i], owner: o, shell: shell, cell: c, shift: shift})
	}
	for i := range o.rounds {
		g.solids = append(g.solids, solid{round: &o.rounds[i], owner: o, cell: c, shift: shift})
	}
}

// filled reports whether a mesh has solid space for a body at a spot. A building has none for one that reaches a room.
func (n *surroundings) filled(s *solid, at spot) bool {
	if s.shell {
		n.inOtherCells(at)
	}
	return !s.shell || !n.interior
}

// terrainUnder returns the ground of a land cell as a contact, and how far the lowest
// point of the feet is in front of it. There is none if the feet are over another cell.
func (n *surroundings) terrainUnder(s *solid, pos vec) (ground Contact, height float32) {
	lowest := pos.Add(n.feet.Center).Sub(vec{Z: n.feet.Radius})
	local := lowest.Sub(s.shift)
	if at := (spot{local.Flat(), s.cell}); at != n.sampled {
		if !n.over(s.cell, lowest) {
			return Contact{}, 0
		}
		n.sampled, n.plane, n.water = at, s.cell.terrain.PlaneAt(local.X, local.Y), s.cell.terrain.WaterDepthAt(local.X, local.Y)
	}
	ground = Contact{Terrain, shifted(n.plane, s.shift), s.cell.id}
	if n.water > 0 {
		ground.Surface = Water
	}
	return ground, n.plane.Distance(local) + n.water
}
