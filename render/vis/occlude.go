package vis

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// A building hides what lies behind its rooms. A ray that passes through one has met an opaque wall, unless it
// came in by one opening and left by another. Rooms are few and convex, where a shell has thousands of polygons.

const (
	// wallSlack is how deep inside a room a ray must pass, and how near the eye a building hides nothing, in metres.
	wallSlack = 0.02
	eyeSlack  = 0.5
	// mostSolidRooms keeps a dungeon under a house from being walked for each of its doors.
	mostSolidRooms = 256
	// leastSolid, in metres, leaves out doorways and windows: they are most of the rooms, and hide next to nothing.
	leastSolid = 1.5
)

// solids are the buildings of a landblock whose walls are all opaque.
type solids []solid

type solid struct {
	building *land.Building
	bounds   world.Box
	rooms    []volume
	openings []gap
}

type volume struct {
	bounds world.Box
	sides  []world.Plane // facing inward
}

// gap is an exit, by its plane and a ball that holds it.
type gap struct {
	inward world.Plane
	ball   world.Sphere
}

func solidsOf(block *land.Block) solids {
	return land.Derive(&block.Memo, func() (all solids) {
		for i := range block.Buildings {
			if s, ok := newSolid(block, &block.Buildings[i]); ok {
				all = append(all, s)
			}
		}
		return all
	})
}

func newSolid(block *land.Block, building *land.Building) (s solid, ok bool) {
	var cells []world.CellID
	add := func(cell world.CellID) {
		if !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	for _, p := range building.Portals {
		add(p.To)
	}
	s.building, s.bounds = building, building.Bounds // only the shell is sure to be drawn, so only what lies within it counts
	for i := 0; i < len(cells); i++ {                //nolint:intrange // the list grows as it is walked
		room := block.Room(cells[i])
		if room == nil || room.SeenOutside && !room.Opaque || i == mostSolidRooms {
			return s, false
		}
		for k := range room.Portals {
			if p := &room.Portals[k]; !p.Exit() {
				add(p.To)
			} else if len(p.Corners) > 0 {
				s.openings = append(s.openings, gap{p.Plane, ballOf(&p.Face)})
			}
		}
		size := room.Bounds.Max.Sub(room.Bounds.Min)
		if room.Opaque && room.Containment() == land.HasRoot && min(size.X, size.Y) >= leastSolid {
			s.rooms = append(s.rooms, volumeOf(room))
		}
	}
	return s, len(s.rooms) > 0 && building.Model != nil
}

func volumeOf(room *land.Room) volume {
	v, tree := volume{bounds: room.Bounds}, room.Structure.Record.CellBSP
	for i := 0; i < len(tree); i = int(tree[i].Pos) {
		if plane := tree[i].Plane; tree[i].Tag != dat.TagLeaf {
			n := room.Frame.Rot.Rotate(plane.N)
			v.sides = append(v.sides, world.Plane{N: n, D: plane.D - n.Dot(room.Frame.Origin) - wallSlack})
		}
		if int(tree[i].Pos) <= i {
			break
		}
	}
	return v
}

func ballOf(face *land.Face) world.Sphere {
	ball := world.Sphere{Center: face.Center()}
	for _, p := range face.Corners {
		ball.Radius = max(ball.Radius, p.Sub(ball.Center).Len())
	}
	return ball
}

// beam is all the rays from the eye to a face. Distances along it run from 0 at the eye to 1 at the face.
type beam struct {
	eye, axis, inverse world.Vec3
	radius             float32      // of the face
	edges              []world.Vec3 // from the eye to each corner
}

func (b *beam) aim(eye world.Vec3, face *land.Face) {
	ball := ballOf(face)
	b.eye, b.axis, b.radius, b.edges = eye, ball.Center.Sub(eye), ball.Radius, b.edges[:0]
	b.inverse = world.V(1/b.axis.X, 1/b.axis.Y, 1/b.axis.Z)
	for _, p := range face.Corners {
		b.edges = append(b.edges, p.Sub(eye))
	}
}

// span is a stretch of a beam.
type span struct{ from, to float32 }

func (s span) empty() bool { return !(s.from < s.to) }

// within narrows a span to where the beam's axis is in a box.
func (b *beam) within(box *world.Box, s span) span {
	lo, hi := box.Min.Sub(b.eye).Mul(b.inverse), box.Max.Sub(b.eye).Mul(b.inverse)
	return s.between(lo.X, hi.X).between(lo.Y, hi.Y).between(lo.Z, hi.Z)
}

func (s span) between(a, b float32) span {
	if b < a {
		a, b = b, a
	}
	if a > s.from {
		s.from = a
	}
	if b < s.to {
		s.to = b
	}
	return s
}

// inside reports whether the beam's whole width is in a room somewhere along a span.
func (b *beam) inside(room *volume, s span) bool {
	s = b.within(&room.bounds, s)
	for i := 0; i < len(room.sides) && !s.empty(); i++ {
		side := &room.sides[i]
		rate := side.N.Dot(b.edges[0]) // of the edge that fares worst
		for _, edge := range b.edges[1:] {
			if r := side.N.Dot(edge); r < rate {
				rate = r
			}
		}
		switch height := side.Distance(b.eye); {
		case height >= 0 && rate < 0:
			s = s.between(0, -height/rate)
		case height < 0 && rate > 0:
			s = s.between(-height/rate, max(1, -height/rate))
		case !(height >= 0):
			return false
		}
	}
	return !s.empty()
}

// touches may report a ball that the beam only comes near.
func (b *beam) touches(ball world.Sphere) bool {
	to, lengthSq := ball.Center.Sub(b.eye), b.axis.LenSq()
	along := min(max(to.Dot(b.axis)/lengthSq, 0), 1)
	furthest := min(along+(ball.Radius+b.radius)/b.axis.Len(), 1)
	reach := ball.Radius + float32(b.radius*furthest)
	return to.Sub(b.axis.Scale(along)).LenSq() <= reach*reach
}

func (s *solid) stops(b *beam) bool {
	stretch := b.within(&s.bounds, span{0, 1})
	if stretch.empty() || !s.holds(b, stretch) {
		return false
	}
	var in, out bool
	for i := range s.openings {
		if o := &s.openings[i]; b.touches(o.ball) {
			height := o.inward.Distance(b.eye)
			in, out = in || height < planeSlack, out || height > -planeSlack
		}
	}
	return !in || !out
}

func (s *solid) holds(b *beam, stretch span) bool {
	for i := range s.rooms {
		if b.inside(&s.rooms[i], stretch) {
			return true
		}
	}
	return false
}

// blocker is a solid that may hide things in this flood.
type blocker struct {
	*solid
	block world.LandblockID
}

// findBlockers takes a landblock's solids that are on the screen, with their openings, and that the eye is outside of.
func (f *Flood) findBlockers(block *land.Block, eye world.Vec3) {
	all := solidsOf(block)
	for i := range all {
		s := &all[i]
		outside := s.bounds.Distance(eye) > eyeSlack && eye.Z > s.building.Frame.Origin.Z // a shell has no underside
		if outside && f.spread.lens.mayShow(&s.bounds, eye) && f.inView(s.building, eye) {
			f.blockers = append(f.blockers, blocker{s, block.ID})
		}
	}
}

// hidden reports whether a building stands between the eye and all of a face.
func (f *Flood) hidden(block *land.Block, face *land.Face) bool {
	f.beam.aim(f.spread.lens.eye, face)
	for _, b := range f.blockers {
		f.beam.eye = f.spread.lens.eye.Add(block.ID.OriginIn(b.block))
		if b.stops(&f.beam) {
			return true
		}
	}
	return false
}
