package vis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// viewpoint is a camera, and the chambers in which its rays may begin (nil is the outdoors).
type viewpoint struct {
	camera vis.Camera
	starts []*chamber
}

// prover draws seeded viewpoints in one landblock and holds the flood against the oracle.
type prover struct {
	*oracle
	rng      *rand.Rand
	resident land.Resident
	flood    vis.Flood

	viewpoints, rays, reached, extra, widened int
	misses                                    []string
}

func pick[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

// blend is a random point in the hull of the corners, often close to its edge.
func (p *prover) blend(corners []vec) vec {
	var sum vec
	var total float64
	for _, c := range corners {
		weight := p.rng.Float64()
		weight *= weight * weight
		sum, total = sum.Add(c.Mul(weight)), total+weight
	}
	return sum.Mul(1 / total)
}

func (p *prover) direction() vec {
	return vec{p.rng.NormFloat64(), p.rng.NormFloat64(), p.rng.NormFloat64() / 4}.Normalize()
}

func (p *prover) view(c *chamber, eye, dir vec, starts ...*chamber) viewpoint {
	cell := p.block.LandCell(0, 0)
	if c != nil {
		cell = c.id
	}
	size := pick(p.rng, [][2]int{{1920, 1080}, {640, 480}, {600, 900}})
	v := viewpoint{camera(cell, fromVec(eye), fromVec(dir)), append(starts, c)}
	v.camera.Width, v.camera.Height, v.camera.FOV = size[0], size[1], 30+80*p.rng.Float32()
	return v
}

// inRoom stands anywhere in a room, half of the time looking through a doorway.
func (p *prover) inRoom() viewpoint {
	c := pick(p.rng, p.chambers)
	eye, dir := p.blend([]vec{c.middle, pick(p.rng, c.vertices), pick(p.rng, c.vertices), pick(p.rng, c.vertices)}), p.direction()
	if len(c.openings) > 0 && p.rng.IntN(2) == 0 {
		dir = p.blend(pick(p.rng, c.openings).corners).Sub(eye)
	}
	return p.view(c, eye, dir)
}

// inPortal stands in a portal's plane, or a hair to one side, with either cell as the viewer's.
func (p *prover) inPortal() viewpoint {
	c := pick(p.rng, p.chambers)
	if len(c.openings) == 0 {
		return p.inRoom()
	}
	s := pick(p.rng, c.openings)
	eye := p.blend(s.corners).Add(s.normal.Mul(pick(p.rng, []float64{0, 0, 1e-4, -1e-4, 1e-3, -1e-3})))
	other := p.chamber(s.to)
	if p.rng.IntN(2) == 0 {
		c, other = other, c
	}
	return p.view(c, eye, p.direction(), other)
}

// inStreet stands up to 60 m in front of a door or window and looks roughly at it.
func (p *prover) inStreet() viewpoint {
	if len(p.exits) == 0 {
		return p.inRoom()
	}
	s := pick(p.rng, p.exits)
	target := p.blend(s.corners)
	away := p.direction().Mul(0.05 + 60*math.Pow(p.rng.Float64(), 3))
	if s.inward(target.Add(away)) > 0 {
		away = away.Mul(-1)
	}
	return p.view(nil, target.Add(away), p.direction().Mul(0.3).Sub(away.Normalize()))
}

// start finds the chamber in which a ray passes the near plane.
func (v viewpoint) start(p vec) (c *chamber, ok bool) {
	for _, c := range v.starts {
		if c != nil && c.clearance(p) > 0 {
			return c, true
		}
	}
	for _, c := range v.starts {
		if c != nil {
			for _, s := range c.openings {
				ok = ok || s.to == 0 && s.inward(p) < 0
			}
		}
	}
	outdoors := v.starts[0] == nil || v.starts[len(v.starts)-1] == nil
	return nil, outdoors && (ok || len(v.starts) == 1)
}

// check casts rays at random pixels and at the openings that earlier rays have found.
func (p *prover) check(v viewpoint, rays int) {
	result := p.flood.Run(v.camera, p.resident, vis.Options{})
	eye, rot := toVec(v.camera.Origin), toQuat(v.camera.Rot)
	halfY := math.Tan(float64(v.camera.FOV) * math.Pi / 360)
	halfX := halfY * float64(v.camera.Width) / float64(v.camera.Height)
	aim := func(s *sheet) (x, y float64, onScreen bool) {
		local := rot.Inverse().Rotate(p.blend(s.corners).Sub(eye))
		x, y = local[0]/local[1]/halfX, local[2]/local[1]/halfY
		return x, y, local[1] > 0 && math.Abs(x) < 1 && math.Abs(y) < 1
	}
	seen := map[world.CellID]bool{}
	targets := slices.DeleteFunc(slices.Clone(p.exits), func(s *sheet) bool {
		_, _, onScreen := aim(s)
		return !onScreen
	})
	for i := range rays {
		x, y := 2*p.rng.Float64()-1, 2*p.rng.Float64()-1
		if i%3 != 0 && len(targets) > 0 {
			among := targets
			if i%3 == 1 {
				among = targets[max(0, len(targets)-8):] // the latest found, to go deep
			}
			if ax, ay, onScreen := aim(pick(p.rng, among)); onScreen {
				x, y = ax, ay
			}
		}
		dir := rot.Rotate(vec{x * halfX, 1, y * halfY}).Normalize()
		from := eye
		if len(v.starts) > 1 {
			from = eye.Add(dir.Mul(vis.DefaultNear))
		}
		c, ok := v.start(from)
		if !ok {
			continue
		}
		p.rays++
		p.follow(c, from, dir, func(cell world.CellID) {
			if cell != 0 && !seen[cell] {
				seen[cell], targets = true, append(targets, p.chamber(cell).openings...)
			}
			if !showsAt(result, cell, vis.Point{X: float32(x), Y: float32(y)}) {
				p.misses = append(p.misses, fmt.Sprintf("from %+v, the ray at (%f, %f) reaches %v; flood: %s",
					v.camera, x, y, cell, result.Explain(p.resident, cell).Sentence))
			}
		})
	}
	p.viewpoints++
	p.reached += len(seen)
	p.extra += result.Stats.Cells - len(seen)
	p.widened += result.Stats.Widened
}

// showsAt asks for more than a room's presence: the point must lie in one of its windows.
func showsAt(r *vis.Result, cell world.CellID, at vis.Point) bool {
	if cell == 0 {
		return covers(r.Outside, at)
	}
	for v := range r.Views {
		if visit := v.Find(cell); visit != nil && covers(visit.Windows, at) {
			return true
		}
	}
	return false
}

// covers allows half a pixel, which is what float32 positions are worth 1 km from the origin.
func covers(windows []vis.Window, at vis.Point) bool {
	for _, w := range windows {
		inside := true
		for i, p := range w {
			dx, dy := float64(w[(i+1)%len(w)].X-p.X), float64(w[(i+1)%len(w)].Y-p.Y)
			inside = inside && dx*float64(at.Y-p.Y)-dy*float64(at.X-p.X) >= -5e-4*math.Hypot(dx, dy)-1e-7
		}
		if inside {
			return true
		}
	}
	return false
}

func newProver(t *testing.T, w *testWorld, block world.LandblockID) *prover {
	o := newOracle(t, w.set, block)
	o.outdoors = newStreets(t, w.set, o).trace
	return &prover{oracle: o, rng: rand.New(rand.NewPCG(uint64(block), *proofSeed)), resident: w.resident}
}

func (p *prover) prove(viewpoints int) {
	for i := range viewpoints {
		p.check([]func() viewpoint{p.inRoom, p.inPortal, p.inStreet}[i%3](), *proofRays)
	}
}

func proveWorld(t *testing.T, w *testWorld) {
	blocks := w.resident.All()
	if len(blocks) == 0 {
		t.Fatal("the world has no rooms")
	}
	for _, block := range blocks {
		p := newProver(t, w, block.ID)
		p.prove(*proofViewpoints / len(blocks))
		t.Logf("%v, %d rooms: %d viewpoints, %d rays, %d misses; rays reached %d rooms, the floods %d more (%.1f%%); %d widened",
			block.ID, len(block.Rooms), p.viewpoints, p.rays, len(p.misses), p.reached, p.extra, 100*float64(p.extra)/float64(p.reached), p.widened)
		for _, miss := range p.misses[:min(len(p.misses), 3)] {
			t.Error(miss)
		}
		if len(block.Rooms) > 1 && p.reached < p.viewpoints*5/4 {
			t.Errorf("%v: rays reached only %d rooms from %d viewpoints, so they prove little", block.ID, p.reached, p.viewpoints)
		}
		// A few rays cannot find every room of a town, so only dungeons are held to this.
		if block.Dungeon && p.extra > p.reached {
			t.Errorf("%v: the floods drew %d rooms that no ray reached, against %d that one did", block.ID, p.extra, p.reached)
		}
	}
}

func TestConformanceNoRayEscapesTheFlood(t *testing.T) { proveWorld(t, conformanceWorld(t)) }

func TestNoRayEscapesTheFloodInTheSampleWorld(t *testing.T) { proveWorld(t, sampleWorld(t)) }

func TestOracleNoticesAMissingRoom(t *testing.T) {
	w := sampleWorld(t)
	p := newProver(t, w, hallArrival.Landblock())
	p.resident = w.sabotaged(t, hallArrival.Landblock(), hide(hallArrival))
	if p.prove(150); len(p.misses) == 0 {
		t.Error("the oracle found no miss with a room taken out of the middle of the hall")
	}
}
