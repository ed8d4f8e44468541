package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

type walkCase struct {
	start physics.Body
	step  world.Vec3
	count int
}

func walkCases(t testing.TB, s *physics.Scene) (walks []walkCase) {
	for _, c := range referenceCases(t) {
		if c.Op == "walk" {
			walks = append(walks, walkCase{placed(t, s, world.Position{Cell: *c.Cell, Frame: world.At(*c.Pos)}), *c.Step, c.Count})
		}
	}
	return walks
}

func sweepAll(s *physics.Scene, walks []walkCase) (transitions int) {
	for i := range walks {
		body := walks[i].start
		for range walks[i].count {
			if _, err := s.Sweep(&body, walks[i].step); err == nil {
				transitions++
			}
		}
	}
	return transitions
}

// BenchmarkWalkCases sweeps and commits every step of the reference walks, blocked ones
// included and placement not. The target is 1,000,000 transitions a second.
func BenchmarkWalkCases(b *testing.B) {
	s := conformanceWorld(b).whole()
	walks, transitions := walkCases(b, s), 0
	sweepAll(s, walks)
	b.ReportAllocs()
	for b.Loop() {
		transitions += sweepAll(s, walks)
	}
	b.ReportMetric(float64(transitions)/b.Elapsed().Seconds(), "transitions/s")
}

func TestSweepsDoNotAllocate(t *testing.T) {
	w := sampleWorld(t)
	blocks := append(w.around(town, 1), w.block(dungeon))
	s, rng := sceneOf(blocks...), rand.New(rand.NewPCG(4, 4))
	walks := make([]walkCase, 500)
	for i := range walks {
		walks[i] = walkCase{start: human(), step: world.Facing(360 * rng.Float32()).Forward().Scale(0.3), count: 30}
		_, err := s.Rescue(&walks[i].start, at(street, 84, 7, 94))
		must(t, err)
		_, _ = s.Arrive(&walks[i].start, startsIn(rng, blocks)) // beyond what is loaded, it stays in the street
	}
	wantNoAllocations(t, s, walks)
}

func TestConformanceSweepsDoNotAllocate(t *testing.T) {
	s := conformanceWorld(t).whole()
	wantNoAllocations(t, s, walkCases(t, s))
}

func wantNoAllocations(t *testing.T, s *physics.Scene, walks []walkCase) {
	t.Helper()
	s.Record(new(physics.Trace))
	if n := testing.AllocsPerRun(1, func() {
		sweepAll(s, walks)
		for _, w := range walks {
			pivot := w.start.Position.Origin.Add(v(0, 0, 1.5))
			_, _ = s.Eye(w.start.Position, pivot, pivot.Add(v(0, -2.75, 0.8)))
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkEye(b *testing.B) {
	s := conformanceWorld(b).whole()
	walks, i := walkCases(b, s), 0
	b.ReportAllocs()
	for b.Loop() {
		i++
		feet := walks[i%len(walks)].start.Position
		pivot := feet.Origin.Add(v(0, 0, 1.5))
		_, _ = s.Eye(feet, pivot, pivot.Add(v(0, -2.75, 0.8)))
	}
}

func crowd(w testWorld, s *physics.Scene, count int) []physics.Object {
	objects, model := make([]physics.Object, count), w.model(humanModel)
	for i := range objects {
		p := v(float32(i%70)*2.7+1, float32(i/70%70)*2.7+1, 94)
		cell, _ := town.OutdoorCellAt(p)
		objects[i] = physics.Object{ID: world.ObjectID(i + 1), Position: world.Position{Cell: cell, Frame: world.At(p)}, Model: model}
		must(w, s.SetObject(objects[i]))
	}
	return objects
}

func largestSampleDungeon(b *testing.B) *land.Block {
	return slices.MaxFunc(sampleBlocks(sampleWorld(b)), func(x, y *land.Block) int { return len(x.Rooms) - len(y.Rooms) })
}

// BenchmarkApplyBlock adds and removes a prepared dungeon while 5,000 objects stand elsewhere.
func BenchmarkApplyBlock(b *testing.B) {
	w := conformanceWorld(b)
	s, block := sceneOf(w.block(town)), largestSampleDungeon(b)
	crowd(w, s, 5000)
	for b.Loop() {
		s.AddBlock(block)
		s.RemoveBlock(block.ID)
	}
}

func BenchmarkPrepareDungeon(b *testing.B) {
	block := largestSampleDungeon(b)
	for b.Loop() {
		physics.Prepare(&land.Block{ID: block.ID, Detail: block.Detail, Terrain: block.Terrain, Rooms: block.Rooms})
	}
	b.ReportMetric(float64(len(block.Rooms)), "rooms")
}

func BenchmarkMoveObject(b *testing.B) {
	w := conformanceWorld(b)
	s := sceneOf(w.around(town, 1)...)
	objects, i := crowd(w, s, 5000), 0
	b.ReportAllocs()
	for b.Loop() {
		o := &objects[i%len(objects)]
		o.Position.Origin.X += 0.1 - 0.2*float32(i/len(objects)%2)
		_ = s.SetObject(*o)
		i++
	}
}
