package vis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
)

// streets is an oracle's landblock with the walls and roofs of its buildings.
type streets struct {
	*oracle
	shells []shell
}

type shell struct {
	sheets []*sheet
	centre vec
	radius float64
}

func newStreets(t testing.TB, set *dat.Set, o *oracle) *streets {
	const leastArea = 0.05 // square metres
	s := &streets{oracle: o}
	for _, building := range must(set.LandBlockInfo(o.block))(t).Buildings {
		mesh, err := set.GfxObj(building.Model)
		if err != nil {
			continue
		}
		rot, origin := toQuat(building.Frame.Rot), toVec(building.Frame.Origin)
		house := shell{centre: origin}
		for _, polygon := range mesh.Polygons {
			wall := &sheet{}
			for k, v := range polygon.Vertices {
				wall.corners = append(wall.corners, rot.Rotate(toVec(mesh.Vertices[v].Pos)).Add(origin))
				house.radius = max(house.radius, wall.corners[k].Sub(origin).Len())
				wall.spanSq = max(wall.spanSq, wall.corners[k].Sub(wall.corners[0]).LenSqr())
				if k >= 2 {
					wall.normal = wall.normal.Add(wall.corners[k-1].Sub(wall.corners[0]).Cross(wall.corners[k].Sub(wall.corners[0])))
				}
			}
			// Polygons with no texture are openings, and trimmings stop few rays for their cost.
			if len(polygon.FrontUVs) > 0 && wall.normal.Len() > 2*leastArea {
				wall.normal = wall.normal.Normalize()
				house.sheets = append(house.sheets, wall)
			}
		}
		s.shells = append(s.shells, house)
	}
	return s
}

// clear is how far a ray goes before it meets the outside of a building.
func (s *streets) clear(from, dir vec) float64 {
	nearest := math.Inf(1)
	for _, house := range s.shells {
		to := house.centre.Sub(from)
		if along := max(to.Dot(dir), 0); to.Sub(dir.Mul(along)).Len() > house.radius || along-house.radius > nearest {
			continue
		}
		for _, wall := range house.sheets {
			if wall.normal[0]*dir[0]+wall.normal[1]*dir[1]+wall.normal[2]*dir[2] < 0 {
				if t, ok := wall.hit(from, dir); ok {
					nearest = min(nearest, t)
				}
			}
		}
	}
	return nearest
}

// trace reports the rooms that a ray from the street enters, until something stops it.
func (s *streets) trace(from, dir vec, reach func(world.CellID)) {
	for out := true; out; {
		var first *sheet
		nearest := s.clear(from, dir) + step
		for _, exit := range s.exits {
			if t, ok := exit.hit(from, dir); ok && t < nearest && exit.inward(from.Add(dir.Mul(t+step))) > exit.inward(from.Add(dir.Mul(t-step))) {
				first, nearest = exit, t
			}
		}
		if first == nil {
			return
		}
		from, out = s.through(first.owner, from.Add(dir.Mul(nearest+step)), dir, reach)
	}
}

// BenchmarkOverdraw stands in the town's streets, and counts the rooms that a flood draws although no ray
// reaches them. Rays go through a grid of 5 by 5 points over each window that the flood gives the room.
func BenchmarkOverdraw(b *testing.B) {
	const town, views, grid = world.LandblockID(0xA9B4), 100, 5
	w := sampleWorld(b)
	block, s := w.resident.Block(town), newStreets(b, w.set, newOracle(b, w.set, town))
	resident := new(testWorld).resident.With(block)
	for b.Loop() {
		random, drawn, unreached := rand.New(rand.NewPCG(1, 2)), 0, 0
		for n := 0; n < views; {
			near := pick(random, block.Buildings).Frame.Origin
			eye := near.Add(world.V(40*random.Float32()-20, 40*random.Float32()-20, 0))
			eye.Z = block.Terrain.HeightAt(eye.X, eye.Y) + 2.3
			indoors := false
			for _, building := range block.Buildings {
				indoors = indoors || building.Bounds.Distance(eye) == 0
			}
			if indoors {
				continue
			}
			n++
			c := camera(town.LandCell(0, 0), eye, world.Facing(360*random.Float32()).Forward().Add(world.V(0, 0, -0.3)))
			result, reached := run(c, resident), map[world.CellID]bool{}
			for view := range result.Views {
				for _, visit := range view.Rooms {
					for _, window := range visit.Windows {
						lo, hi := window[0], window[0]
						for _, p := range window {
							lo, hi = vis.Point{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, vis.Point{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
						}
						for i := 0; i < grid*grid && !reached[visit.Cell]; i++ {
							at := vis.Point{X: lo.X + (hi.X-lo.X)*(float32(i/grid)+0.5)/grid, Y: lo.Y + (hi.Y-lo.Y)*(float32(i%grid)+0.5)/grid}
							s.trace(toVec(eye), toVec(c.Ray(at)), func(cell world.CellID) { reached[cell] = true })
						}
					}
				}
			}
			for cell := range reached {
				if !result.Reached(cell) {
					b.Fatalf("from %v a ray reaches %v, which is not drawn", c, cell)
				}
			}
			drawn, unreached = drawn+result.Stats.Cells, unreached+result.Stats.Cells-len(reached)
		}
		b.ReportMetric(float64(drawn)/views, "drawn-rooms")
		b.ReportMetric(float64(unreached)/views, "unreached-rooms")
	}
}
