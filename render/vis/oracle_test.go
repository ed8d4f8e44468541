package vis_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"portalscope/world"
	"portalscope/world/dat"
)

// The oracle follows single rays through the DAT records. It shares no code with the
// flood or with package land, and reads no portal flag, visible list or building.

type vec = mgl64.Vec3

func toVec(v world.Vec3) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func fromVec(v vec) world.Vec3 { return world.V(float32(v[0]), float32(v[1]), float32(v[2])) }

func toQuat(q world.Quat) mgl64.Quat {
	return mgl64.Quat{W: float64(q.W), V: toVec(world.V(q.X, q.Y, q.Z))}.Normalize()
}

// sheet is a polygon: a wall, or an opening from one chamber to another or to the outdoors.
type sheet struct {
	corners []vec
	normal  vec
	spanSq  float64 // from the first corner to the farthest
	opening bool
	owner   *chamber
	to      world.CellID
}

// hit is how far along a ray it meets the sheet, from either side.
func (s *sheet) hit(from, dir vec) (float64, bool) {
	x, y, z := s.corners[0][0]-from[0], s.corners[0][1]-from[1], s.corners[0][2]-from[2]
	if along := x*dir[0] + y*dir[1] + z*dir[2]; x*x+y*y+z*z-along*along > 1.01*s.spanSq {
		return 0, false // it passes nowhere near
	}
	t := s.corners[0].Sub(from).Dot(s.normal) / dir.Dot(s.normal)
	if !(t > 0) || math.IsInf(t, 0) {
		return 0, false
	}
	at := from.Add(dir.Mul(t))
	for i, p := range s.corners {
		if s.corners[(i+1)%len(s.corners)].Sub(p).Cross(at.Sub(p)).Dot(s.normal) < 0 {
			return 0, false
		}
	}
	return t, true
}

type halfSpace struct {
	normal vec
	d      float64
}

type chamber struct {
	id       world.CellID
	sheets   []*sheet
	openings []*sheet
	inside   []halfSpace
	vertices []vec
	middle   vec
}

// clearance is how far inside the chamber a point is; outside it is negative.
func (c *chamber) clearance(p vec) float64 {
	least := math.Inf(1)
	for _, h := range c.inside {
		least = min(least, h.normal.Dot(p)+h.d)
	}
	return least
}

// oracle holds one landblock.
type oracle struct {
	block    world.LandblockID
	chambers []*chamber
	exits    []*sheet
	// outdoors follows a ray between buildings.
	outdoors func(from, dir vec, reach func(world.CellID))
}

func newOracle(t testing.TB, set *dat.Set, block world.LandblockID) *oracle {
	o := &oracle{block: block}
	environments := map[dat.ID]*dat.Environment{}
	for i := range must(set.LandBlockInfo(block))(t).NumCells {
		cell := must(set.EnvCell(block.Room(int(i))))(t)
		if environments[cell.Environment] == nil {
			environments[cell.Environment] = must(set.Environment(cell.Environment))(t)
		}
		c := newChamber(cell, environments[cell.Environment].Structure(cell.Structure))
		o.chambers = append(o.chambers, c)
		for _, s := range c.openings {
			if s.to == 0 {
				o.exits = append(o.exits, s)
			}
		}
	}
	return o
}

func newChamber(cell *dat.EnvCell, shape *dat.Structure) *chamber {
	c := &chamber{id: cell.ID}
	rot, origin := toQuat(cell.Frame.Rot), toVec(cell.Frame.Origin)
	for _, v := range shape.Vertices {
		c.vertices = append(c.vertices, rot.Rotate(toVec(v.Pos)).Add(origin))
	}
	for _, v := range c.vertices {
		c.middle = c.middle.Add(v.Mul(1 / float64(len(c.vertices))))
	}
	for _, node := range shape.CellBSP {
		if n := rot.Rotate(toVec(node.Plane.N)); node.Tag != dat.TagLeaf && n.Len() > 0.5 {
			c.inside = append(c.inside, halfSpace{n, float64(node.Plane.D) - n.Dot(origin)})
		}
	}
	for i, polygon := range shape.Polygons {
		s := &sheet{owner: c}
		for k, v := range polygon.Vertices {
			s.corners = append(s.corners, c.vertices[v])
			s.spanSq = max(s.spanSq, s.corners[k].Sub(s.corners[0]).LenSqr())
			if k >= 2 {
				s.normal = s.normal.Add(s.corners[k-1].Sub(s.corners[0]).Cross(s.corners[k].Sub(s.corners[0])))
			}
		}
		if s.normal.Len() == 0 {
			continue
		}
		s.normal = s.normal.Normalize()
		c.sheets = append(c.sheets, s)
		for _, portal := range cell.Portals {
			if int(portal.Polygon) == i {
				s.opening, c.openings = true, append(c.openings, s)
				if portal.OtherCell != dat.Outside {
					s.to = cell.ID.Landblock().Cell(portal.OtherCell)
				}
			}
		}
	}
	return c
}

func (o *oracle) chamber(id world.CellID) *chamber {
	if id == 0 {
		return nil
	}
	return o.chambers[id.RoomIndex()]
}

// step is how far a ray is moved on after an opening, so as not to meet it again.
const step = 1e-3

// follow reports each room that a ray enters from a chamber, or from outdoors when that is
// nil, and cell 0 when it is outdoors.
func (o *oracle) follow(c *chamber, from, dir vec, reach func(world.CellID)) {
	if c != nil {
		var out bool
		if from, out = o.through(c, from, dir, reach); !out {
			return
		}
	}
	reach(0)
	o.outdoors(from, dir, reach)
}

// inward is how far a point is from the sheet's plane, toward the middle of its chamber.
func (s *sheet) inward(p vec) float64 {
	side := s.owner.middle.Sub(s.corners[0]).Dot(s.normal)
	return p.Sub(s.corners[0]).Dot(s.normal) * math.Copysign(1, side)
}

// through follows a ray indoors, and returns where it came out if it did.
func (o *oracle) through(c *chamber, from, dir vec, reach func(world.CellID)) (vec, bool) {
	for c != nil {
		if c.clearance(from) < -step/100 {
			return from, false // the step took it round a corner
		}
		reach(c.id)
		var first *sheet
		nearest := math.Inf(1)
		for _, s := range c.sheets {
			if t, ok := s.hit(from, dir); ok && t < nearest {
				first, nearest = s, t
			}
		}
		if first == nil || !first.opening {
			return from, false
		}
		c, from = o.chamber(first.to), from.Add(dir.Mul(nearest+step))
	}
	return from, true
}
