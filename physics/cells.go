package physics

import (
	"slices"

	"portalscope/world"
	"portalscope/world/pmath"
)

// volume is the space by which something is listed in cells: a sphere, or a box with a margin.
type volume struct {
	center vec
	radius float32
	boxed  bool
	axes   [3]vec // from the centre to three faces
}

// reach is how far the volume extends along a unit direction.
func (v *volume) reach(n vec) float32 {
	if !v.boxed {
		return v.radius
	}
	return v.radius + abs(n.Dot(v.axes[0])) + abs(n.Dot(v.axes[1])) + abs(n.Dot(v.axes[2]))
}

// listing is a cell that something reaches. Only a land cell or the seed is listed while not loaded.
type listing struct {
	at world.CellID
	*cell
}

// lister finds the cells that volumes reach. Each list overwrites the last.
type lister struct {
	grid     *grid
	base     world.LandblockID // whose space the volumes are in
	cells    []listing
	interior bool // whether the list has a room
	// clearance is, if the list is of one cell, how far the volumes can move before it could be otherwise.
	clearance float32
}

func (l *lister) reset(g *grid, base world.LandblockID) {
	l.grid, l.base, l.cells, l.interior = g, base, l.cells[:0], false
}

// shift is what to add to a point of a landblock to measure it in the base.
func (l *lister) shift(id world.LandblockID) vec {
	if id == l.base {
		return vec{}
	}
	return id.OriginIn(l.base)
}

// list grows a list from a seed cell: land cells by position, rooms through portals. From
// a seed that is not loaded, or without volumes, it goes through no portal.
func (l *lister) list(seed world.CellID, origin vec, volumes []volume) []listing {
	l.cells, l.interior, l.clearance = l.cells[:0], false, maxSweep
	start, outside := l.grid.cell(seed), !seed.Indoors()
	switch {
	case !outside:
		l.add(seed, start)
	case len(volumes) == 0:
		l.addLand([]volume{{center: origin}})
	default:
		l.addLand(volumes)
	}
	if start == nil || len(volumes) == 0 {
		return l.cells
	}
	for i := 0; i < len(l.cells); i++ { //nolint:intrange // the list grows as it is walked
		c := l.cells[i].cell
		if c == nil {
			continue
		}
		for _, house := range c.buildings {
			l.addRooms(house.entries, volumes)
		}
		if c.room != nil {
			l.addRooms(c.room.doors, volumes)
		}
		if c.room != nil && !outside && l.leaves(c.room, volumes) {
			outside = true
			l.addLand(volumes)
		}
	}
	return l.cells
}

func (l *lister) has(id world.CellID) bool {
	return slices.ContainsFunc(l.cells, func(c listing) bool { return c.at == id })
}

func (l *lister) add(id world.CellID, c *cell) {
	if len(l.cells) < maxCells && !l.has(id) {
		l.cells = append(l.cells, listing{id, c})
		l.interior = l.interior || id.Indoors()
	}
}

func (l *lister) addRooms(rooms []*room, volumes []volume) {
	for _, r := range rooms {
		if !l.has(r.id) && l.reaches(r, volumes) {
			l.add(r.id, &r.cell)
		}
	}
}

func (l *lister) reaches(r *room, volumes []volume) bool {
	const margin = 0.01
	origin := r.origin.Add(l.shift(r.id.Landblock()))
	k := 0 // the plane that shut out one volume is tried first on the next
next:
	for i := range volumes {
		v := &volumes[i]
		center := r.turnIn(v.center.Sub(origin))
		for range r.hull {
			reach := v.radius
			if v.boxed {
				reach = v.reach(r.turnOut(r.hull[k].N))
			}
			if gap := -r.hull[k].Distance(center) - reach - margin; gap >= 0 {
				l.missBy(gap)
				continue next
			}
			k++
			if k == len(r.hull) {
				k = 0
			}
		}
		return true
	}
	return false
}

func (l *lister) missBy(gap float32) {
	if gap < l.clearance {
		l.clearance = gap
	}
}

// leaves reports whether a volume straddles the plane of one of a room's exits.
func (l *lister) leaves(r *room, volumes []volume) bool {
	shift := l.shift(r.id.Landblock())
	for _, exit := range r.exits {
		for i := range volumes {
			v := &volumes[i]
			gap := abs(exit.Distance(v.center.Sub(shift))) - v.reach(exit.N) - epsilon
			if l.missBy(gap); gap < 0 {
				return true
			}
		}
	}
	return false
}

// addLand adds the land cells under each volume's bounding square, the one under its centre first.
func (l *lister) addLand(volumes []volume) {
	for i := range volumes {
		v := &volumes[i]
		if first := &volumes[0]; i > 0 && !v.boxed && v.radius <= first.radius && v.center.Flat() == first.center.Flat() {
			continue // a head straight over the feet adds nothing
		}
		p, dx, dy := v.center, v.reach(vec{X: 1}), v.reach(vec{Y: 1})
		if !(abs(p.X)+abs(p.Y)+dx+dy < 1e6) {
			continue
		}
		cx, cy := landIndex(p.X), landIndex(p.Y)
		l.addLandCell(cx, cy)
		const half = world.CellSize / 2
		gapX, gapY := half-abs(p.X-float32(cx*world.CellSize+half))-dx, half-abs(p.Y-float32(cy*world.CellSize+half))-dy
		l.missBy(gapX)
		if l.missBy(gapY); gapX > 0 && gapY > 0 {
			continue
		}
		dx, dy = min(dx, maxSweep), min(dy, maxSweep)
		for x, east := landIndex(p.X-dx), landIndex(p.X+dx); x <= east; x++ {
			for y, north := landIndex(p.Y-dy), landIndex(p.Y+dy); y <= north; y++ {
				l.addLandCell(x, y)
			}
		}
	}
}

// landIndex is the column or row of land cells, counted from the landblock's first, that a coordinate is in.
func landIndex(metres float32) int { return pmath.Floor(float64(metres) / world.CellSize) }

func (l *lister) addLandCell(x, y int) {
	if b, ok := l.base.Neighbour(x>>3, y>>3); ok {
		id := b.LandCell(x&7, y&7)
		l.add(id, l.grid.cell(id))
	}
}

// over reports whether a point is above or below a land cell.
func (l *lister) over(c *cell, p vec) bool {
	cx, cy := c.id.LandXY()
	corner := l.shift(c.id.Landblock()).Add(vec{X: float32(cx * world.CellSize), Y: float32(cy * world.CellSize)})
	return p.X >= corner.X && p.X < corner.X+world.CellSize && p.Y >= corner.Y && p.Y < corner.Y+world.CellSize
}

// holder returns the listed cell that holds a point, or nil. The first such room beats any land cell.
func (l *lister) holder(cells []listing, p vec) *cell {
	var ground *cell
	for _, listed := range cells {
		switch c := listed.cell; {
		case c != nil && c.room != nil && c.room.holds(p.Sub(l.shift(c.id.Landblock()))):
			return c
		case c != nil && c.room == nil && l.over(c, p):
			ground = c
		}
	}
	return ground
}

// position measures a point of the base in the landblock of the cell that holds it.
func (l *lister) position(c *cell, p vec, rot world.Quat) world.Position {
	return world.Position{Cell: c.id, Frame: world.Frame{Origin: p.Sub(l.shift(c.id.Landblock())), Rot: rot}}
}
