package physics

// widestCrack is in metres. The game's rooms meet only to within 3.4 mm, so a step can end in none of them.
const widestCrack = 0.005

// acrossCrack moves a point that lies between two listed rooms into the one that it does not come from.
// The cell is nil anywhere else, as at the end of what is loaded.
func (l *lister) acrossCrack(cells []listing, from *cell, p vec) (beyond *cell, nudge vec) {
	near := 0
	for _, listed := range cells {
		c := listed.cell
		if c == nil || c.room == nil {
			continue
		}
		way, isNear := c.room.wayIn(p.Sub(l.shift(c.id.Landblock())))
		if !isNear {
			continue
		}
		if near++; beyond == nil && c != from {
			beyond, nudge = c, way
		}
	}
	if near < 2 {
		return nil, vec{}
	}
	return beyond, nudge
}

// wayIn is the move that puts a point inside the room, if no more than a crack lies between them.
func (r *room) wayIn(p vec) (way vec, isNear bool) {
	local := r.turnIn(p.Sub(r.origin))
	for _, plane := range r.hull {
		gap := -plane.Distance(local.Add(way))
		if gap > widestCrack {
			return vec{}, false
		}
		way = way.Add(plane.N.Scale(max(gap, 0)))
	}
	way = r.turnOut(way)
	return way, r.holds(p.Add(way))
}
