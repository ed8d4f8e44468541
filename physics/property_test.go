package physics_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

var wanderings = flag.Int("walks", 40, "random walks for each property test")

// violation says what is wrong with where a body is, or returns "".
func violation(s *physics.Scene, b *physics.Body) string {
	const slack = 0.01
	p, center := b.Position, b.Center()
	switch {
	case p.Check() != nil || !s.Loaded(p.Cell):
		return "in a cell that is not loaded"
	case !s.Holds(b):
		return "outside its cell"
	}
	for _, sphere := range b.Shape.Spheres {
		inner := world.Sphere{Center: p.ToOuter(sphere.Center), Radius: sphere.Radius - slack}
		if s.InWall(p.Cell, inner) {
			return "in a wall"
		}
		// Outlines looks at every polygon, without the trees that the sweep relies on.
		for _, o := range s.Outlines(world.Position{Cell: p.Cell, Frame: world.At(inner.Center)}, inner.Radius) {
			if o.What != "terrain" && o.Object == 0 {
				return "through a polygon of a " + o.What
			}
		}
	}
	if height, water, _ := s.Ground(p.Cell.Landblock(), center); p.Cell.Outdoors() && p.Origin.Z < height-water/physics.WalkableZ-slack {
		return "under the terrain"
	}
	return ""
}

// startsIn picks places among the blocks: in rooms, beside what stands outdoors, and at borders.
func startsIn(rng *rand.Rand, blocks []*land.Block) world.Position {
	for {
		b := blocks[rng.IntN(len(blocks))]
		jitter := v(rng.Float32()*8-4, rng.Float32()*8-4, 0)
		outdoors := func(p world.Vec3) world.Position {
			return world.Position{Cell: b.ID.LandCell(0, 0), Frame: world.At(p.Add(jitter).Flat())}
		}
		switch kind := rng.IntN(12); {
		case kind < 7 && len(b.Rooms) > 0:
			if room := &b.Rooms[rng.IntN(len(b.Rooms))]; room.HasCollision() {
				return world.Position{Cell: room.ID, Frame: world.At(room.Bounds.Center().Add(jitter))}
			}
		case kind < 10 && len(b.Statics) > 0:
			return outdoors(b.Statics[rng.IntN(len(b.Statics))].Frame.Origin)
		case kind == 10 && len(b.Scenery) > 0 && rng.IntN(3) == 0:
			return outdoors(b.Scenery[rng.IntN(len(b.Scenery))].Frame.Origin)
		case kind == 11 && len(b.Scenery) > 0 && rng.IntN(3) == 0:
			return outdoors(v(4+184*float32(rng.IntN(2)), 4+184*rng.Float32(), 0))
		}
	}
}

// wander runs, turns and jumps at random, calling each after every tick.
func wander(t *testing.T, rng *rand.Rand, s *physics.Scene, b *physics.Body, each func(tick int)) {
	var run world.Vec3
	for tick := range 200 {
		dt := []float32{1.0 / 60, 1.0 / 30, 1.0 / 30, 0.2}[rng.IntN(4)]
		if tick%25 == 0 {
			b.Position.Rot = world.Facing(rng.Float32() * 360)
			run = b.Position.Rot.Forward().Scale(1 + 12*rng.Float32())
		}
		var stride world.Vec3
		if b.Grounded() && rng.IntN(25) == 0 {
			b.Velocity = run.Add(v(0, 0, 2+8*rng.Float32()))
		} else if b.Grounded() {
			stride = run.Scale(dt)
		}
		result, err := s.Tick(b, stride, dt)
		must(t, err)
		if result.Landed {
			b.Velocity = world.Vec3{}
		}
		each(tick)
	}
}

// checkRandomWalks arrives at random places among the blocks and checks every tick of a walk from each.
func checkRandomWalks(t *testing.T, blocks []*land.Block) {
	s, walked, changes := sceneOf(blocks...), 0, 0
	for seed := range uint64(*wanderings) {
		rng := rand.New(rand.NewPCG(seed, 1))
		b, claim := human(), startsIn(rng, blocks)
		if arrival, err := s.Arrive(&b, claim); err != nil || arrival.Forced {
			continue // beyond what is loaded, at sea, or in a window
		}
		walked++
		last, failed := b, false
		check := func(tick int) {
			wrong := violation(s, &b)
			if from, to := last.Position.Cell, b.Position.Cell; from.Landblock() != to.Landblock() && from.Indoors() && to.Indoors() ||
				last.Position.OffsetTo(b.Position).Len() > 11 {
				wrong = "far from where it was"
			}
			if wrong == "" {
				wrong = eyeViolation(s, &b)
			}
			if wrong != "" && !failed {
				failed = true
				t.Errorf("seed %d, tick %d: %s at %v %v, from %v %v moving %v", seed, tick, wrong,
					b.Position.Cell, b.Position.Origin, last.Position.Cell, last.Position.Origin, last.Velocity)
			}
			if b.Position.Cell != last.Position.Cell {
				changes++
			}
			last = b
		}
		check(-1)
		wander(t, rng, s, &b, check)
		if walk(t, s, &b, world.Vec3{}, 600); !b.Grounded() {
			t.Errorf("seed %d: still not on the ground after 20 s: %+v", seed, b)
		}
	}
	if walked < *wanderings/2 || changes < walked {
		t.Errorf("only %d walks began, and they changed cell %d times", walked, changes)
	}
}

func eyeViolation(s *physics.Scene, b *physics.Body) string {
	pivot := b.Position.Origin.Add(v(0, 0, 1.5))
	eye, err := s.Eye(b.Position, pivot, pivot.Add(b.Position.Rot.Rotate(v(0, -2.75, 0.825))))
	if err != nil {
		return err.Error()
	}
	ball := physics.Body{Position: eye, Shape: physics.Shape{Spheres: [2]world.Sphere{{Radius: physics.EyeRadius}}}}
	if !s.Holds(&ball) || s.InWall(eye.Cell, world.Sphere{Center: eye.Origin, Radius: physics.EyeRadius - 0.01}) {
		return fmt.Sprintf("the eye at %v %v is outside its cell or in a wall", eye.Cell, eye.Origin)
	}
	return ""
}

// withHoles leaves out a third of the landblocks that have no rooms, and a tenth of the rooms.
func withHoles(w testWorld, blocks []*land.Block) (kept []*land.Block) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, b := range blocks {
		var sabotage land.Sabotage
		for _, room := range b.Rooms {
			if rng.IntN(10) == 0 {
				sabotage.Hide = append(sabotage.Hide, recordOf(room.ID))
			}
		}
		if len(b.Rooms) > 0 || rng.IntN(3) > 0 {
			kept = append(kept, w.spoiled(b.ID, sabotage))
		}
	}
	return kept
}

func TestConformanceRandomWalks(t *testing.T) {
	w := conformanceWorld(t)
	blocks := append(w.around(town, 3), w.block(dungeon), w.block(market))
	t.Run("whole", func(t *testing.T) { checkRandomWalks(t, blocks) })
	t.Run("with holes", func(t *testing.T) { checkRandomWalks(t, withHoles(w, blocks)) })
}

// sampleBlocks builds the landblock of each of the sample world's named places, and the land round those outdoors.
func sampleBlocks(w testWorld) []*land.Block {
	var resident land.Resident
	for _, place := range sampletest.Content(w).Places {
		if cell := place.Location.Cell; cell.Outdoors() {
			resident = resident.With(w.around(cell.Landblock(), 1)...)
		} else if resident.Block(cell.Landblock()) == nil {
			resident = resident.With(w.block(cell.Landblock()))
		}
	}
	return resident.All()
}

func TestRandomWalksInTheSampleWorld(t *testing.T) {
	w := sampleWorld(t)
	blocks := sampleBlocks(w)
	t.Run("whole", func(t *testing.T) { checkRandomWalks(t, blocks) })
	t.Run("with holes", func(t *testing.T) { checkRandomWalks(t, withHoles(w, blocks)) })
}

func TestResultsDependOnlyOnWhatIsInTheScene(t *testing.T) {
	w := sampleWorld(t)
	blocks := w.around(town, 1)
	tidy := sceneOf(blocks...)
	objects := crowd(w, tidy, 2500)

	// The same contents by another road: objects first and backwards, blocks coming and going, and a trace on.
	messy := sceneOf()
	messy.Record(new(physics.Trace))
	for _, o := range slices.Backward(objects) {
		elsewhere := o
		elsewhere.Position = at(hall, 30, -60, 0)
		must(t, messy.SetObject(elsewhere))
		must(t, messy.SetObject(o))
	}
	for _, b := range slices.Backward(blocks) {
		messy.AddBlock(b)
	}
	messy.RemoveBlock(town)
	messy.AddBlock(w.block(town))

	for _, o := range objects {
		if a, b := tidy.ObjectCells(o.ID), messy.ObjectCells(o.ID); !slices.Equal(a, b) {
			t.Fatalf("object %v is listed in %v and in %v", o.ID, a, b)
		}
	}
	for seed := range uint64(20) {
		var paths [2][]physics.Body
		for i, s := range []*physics.Scene{tidy, messy} {
			rng, b := rand.New(rand.NewPCG(seed, 2)), human()
			if _, err := s.Arrive(&b, startsIn(rng, blocks)); err == nil {
				wander(t, rng, s, &b, func(int) { paths[i] = append(paths[i], b) })
			}
		}
		if !slices.Equal(paths[0], paths[1]) {
			t.Errorf("seed %d: the paths differ", seed)
		}
	}
}
