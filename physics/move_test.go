package physics_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/land"
)

func TestAJumpRisesAndLands(t *testing.T) {
	s := sampleWorld(t).whole()
	b := placed(t, s, at(street, 84, 7, 94))
	b.Velocity.Z = 4.9 // for one second, up to 1.225 m
	var top float32
	left, landed := 0, 0
	for tick := 1; tick <= 60; tick++ {
		result, err := s.Tick(&b, world.Vec3{}, 1.0/30)
		must(t, err)
		if top = max(top, b.Position.Origin.Z); result.LeftGround && left == 0 {
			left = tick
		} else if result.Landed && landed == 0 {
			landed = tick
		}
	}
	if wantAt(t, b.Position, at(street, 84, 7, 94.005), 0.001); left != 1 || landed < 30 || landed > 33 || top < 95.2 || top > 95.4 {
		t.Errorf("left on tick %d, rose to %v and landed on tick %d", left, top, landed)
	}
}

func TestFrictionStopsASkid(t *testing.T) {
	s := sampleWorld(t).whole()
	b := placed(t, s, at(street, 84, 7, 94))
	b.Velocity.X = 8
	if walk(t, s, &b, world.Vec3{}, 30); !near(b.Velocity, v(0.4, 0, 0), 0.001) {
		t.Errorf("after a second the velocity is %v, want a twentieth of it", b.Velocity)
	}
	if walk(t, s, &b, world.Vec3{}, 10); b.Velocity != (world.Vec3{}) {
		t.Errorf("still moving at %v", b.Velocity)
	}
}

func TestASledGlidesOnlyOnASlope(t *testing.T) {
	s := sampleWorld(t).whole()
	for start, kept := range map[world.Position]float32{at(ramp, 29, -80, -2.9): 0.8, at(hall, 29, -60, 0): 0.05} {
		b := placed(t, s, start)
		b.State, b.Velocity = b.State|physics.Sledding, v(5, 0, 0)
		_, err := s.Tick(&b, world.Vec3{}, 0.1)
		if want := v(5*float32(math.Pow(float64(kept), 0.1)), 0, 0); err != nil || !near(b.Velocity, want, 0.001) {
			t.Errorf("at %v the velocity is %v, want %v (%v)", start.Cell, b.Velocity, want, err)
		}
	}
}

// cliff is level ground 94 m up, which rises 48 m between y = 120 and y = 144. The sample world has no edge so straight.
func cliff() *physics.Scene {
	terrain := &land.Terrain{Block: town}
	for i := range terrain.Heights {
		terrain.Heights[i] = 94
		if row := i % 9; row > 5 {
			terrain.Heights[i] += 48
		}
	}
	return sceneOf(&land.Block{ID: town, Detail: land.Far, Terrain: terrain})
}

func TestAnObliqueWalkSlidesAlongACliff(t *testing.T) {
	s := cliff()
	b := placed(t, s, at(0xA9B40035, 150, 119, 94))
	walk(t, s, &b, v(0.1, 0.1, 0), 60)
	wantAt(t, b.Position, at(0xA9B40035, 156, 119.95, 94.005), 0.06)
}

func TestABodySlidesDownASlopeTooSteepToStandOn(t *testing.T) {
	s := cliff()
	b := placed(t, s, at(0xA9B40036, 156, 126, 0))
	if !b.Contact.Touching() || b.Grounded() {
		t.Fatalf("contact %+v", b.Contact)
	}
	if walk(t, s, &b, world.Vec3{}, 200); !b.Grounded() || b.Position.Origin.Y > 120 {
		t.Errorf("ended at %v", b.Position)
	}
}

func TestAMissileStopsAtTheFirstThingItHits(t *testing.T) {
	s := sampleWorld(t).whole()
	b := physics.NewBody(9, physics.ShapeOf(nil, 1))
	b.State, b.Position, b.Velocity = physics.Missile|physics.Inelastic, at(corridor, 58.5, -70, 1), v(40, 4, 0)
	walk(t, s, &b, world.Vec3{}, 10)
	if wantAt(t, b.Position, at(corridor, 61.85, -69.665, 1), 0.06); b.Velocity != (world.Vec3{}) {
		t.Errorf("still moving at %v", b.Velocity)
	}
}

func TestUnsoundInputIsRefused(t *testing.T) {
	w := sampleWorld(t)
	s := sceneOf(w.block(town))
	sound := placed(t, s, at(street, 84, 7, 94))
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 1e30} {
		there := at(street, bad, 7, 94)
		tick := func(b *physics.Body) error { _, err := s.Tick(b, v(0.1, 0, 0), 0.1); return err }
		for name, c := range map[string]struct {
			spoil func(*physics.Body)
			call  func(*physics.Body) error
		}{
			"position": {func(b *physics.Body) { b.Position = there }, tick},
			"velocity": {func(b *physics.Body) { b.Velocity.Z = bad }, tick},
			"radius":   {func(b *physics.Body) { b.Shape.Spheres[0].Radius = bad }, tick},
			"step":     {func(b *physics.Body) { b.Shape.StepDown = bad }, tick},
			"friction": {func(b *physics.Body) { b.Friction = bad }, tick},
			"dt":       {call: func(b *physics.Body) error { _, err := s.Tick(b, world.Vec3{}, bad); return err }},
			"offset":   {call: func(b *physics.Body) error { _, err := s.Sweep(b, v(0, bad, 0)); return err }},
			"place":    {call: func(b *physics.Body) error { return s.Place(b, there) }},
			"arrive":   {call: func(b *physics.Body) error { _, err := s.Arrive(b, there); return err }},
			"rescue":   {call: func(b *physics.Body) error { _, err := s.Rescue(b, there); return err }},
			"eye":      {call: func(b *physics.Body) error { _, err := s.Eye(b.Position, b.Center(), there.Origin); return err }},
			"object":   {call: func(*physics.Body) error { return s.SetObject(physics.Object{ID: 1, Position: there}) }},
			"scale": {call: func(b *physics.Body) error {
				return s.SetObject(physics.Object{ID: 1, Position: b.Position, Scale: bad})
			}},
		} {
			b := sound
			if c.spoil != nil {
				c.spoil(&b)
			}
			if err := c.call(&b); err == nil || c.spoil == nil && b != sound {
				t.Errorf("%s of %v: error %v, now at %v", name, bad, err, b.Position)
			}
		}
		_, located := s.Locate(street, there.Origin)
		if _, _, grounded := s.Ground(town, there.Origin); located || grounded || s.Outlines(there, 5) != nil {
			t.Errorf("a query answered for x = %v", bad)
		}
	}
}

func TestABodySurvivesBeingSaved(t *testing.T) {
	s := sampleWorld(t).whole()
	b := placed(t, s, at(ramp, 30, -80, -2.5))
	walk(t, s, &b, v(0.2, 0.01, 0), 20)
	text, err := json.Marshal(b)
	must(t, err)
	var back physics.Body
	if must(t, json.Unmarshal(text, &back)); back != b {
		t.Errorf("%+v came back as %+v", b, back)
	}
}

func TestTheTraceShowsEachStepAndWhatItHit(t *testing.T) {
	s := sampleWorld(t).whole()
	b := placed(t, s, at(corridor, 60.7, -70, 0))
	var trace physics.Trace
	s.Record(&trace)
	result, err := s.Sweep(&b, v(1.2, 0.3, 0))
	must(t, err)
	kept := trace.Clone()
	walk(t, s, &b, v(-0.1, 0, 0), 1)

	wall := slices.IndexFunc(kept.Hits, func(h physics.Hit) bool { return h.Effect == "slid" })
	if len(kept.Steps) != 3 || wall < 0 || !slices.Equal(kept.Cells, []world.CellID{corridor}) || len(trace.Steps) != 1 {
		t.Fatalf("%+v", kept)
	}
	if h := kept.Hits[wall]; h.Step != 2 || h.What != "room" || !near(h.Normal, v(-1, 0, 0), 0.001) || h.Normal != result.Normal {
		t.Errorf("hit %+v, result %+v", h, result)
	}
	if last := kept.Steps[2]; !near(last.Aim, v(61.9, -69.7, 0.005), 0.001) || !near(last.End, v(61.5, -69.7, 0.005), 0.001) || last.Contact.Surface != physics.Polygon {
		t.Errorf("last step %+v", last)
	}
}

func TestQueries(t *testing.T) {
	s := sampleWorld(t).whole()
	for p, want := range map[world.Position]float32{at(cellar, 69.05, 35, 93): 91.4, at(ramp, 30, -80, 0): -3, at(0xA9B4001A, 75.4, 39.2, 99): 94.9, at(street, 84, 7, 99): 94} {
		if floor, ok := s.Floor(p.Cell, p.Origin); !ok || !near(v(0, 0, floor.Height), v(0, 0, want), 0.001) {
			t.Errorf("floor under %v: %+v, want %v", p, floor, want)
		}
	}
	if _, ok := s.Floor(hall, v(30, -60, -1)); ok {
		t.Error("found a floor from under it")
	}
	for p, want := range map[world.Position]bool{
		at(hall, 30, -60, 1): false, at(hall, 30, -60, 0.2): true, at(hall, 34.8, -64.8, 1): true, at(0xA9B4001A, 84, 37, 94.5): true,
	} {
		if got := s.InWall(p.Cell, world.Sphere{Center: p.Origin, Radius: 0.3}); got != want {
			t.Errorf("in a wall at %v: %v", p, got)
		}
	}
	b := placed(t, s, at(hall, 30, -55.2, 0))
	if cells := s.BodyCells(&b); !slices.Equal(cells, []world.CellID{hall, 0x01250119}) || len(b.Outlines()) != 6 {
		t.Errorf("the body touches %v and has %d outlines", cells, len(b.Outlines()))
	}
	kinds := map[string]bool{}
	for _, o := range s.Outlines(at(doorstep, 71.5, 32, 95), 25) {
		kinds[o.What] = len(o.Points) >= 3
		if o.What == "terrain" && o.Points[0].Z == 94 && !o.Walkable {
			t.Errorf("flat ground is not walkable: %+v", o)
		}
	}
	for _, what := range []string{"terrain", "building", "room", "static"} {
		if !kinds[what] {
			t.Errorf("no outline of a %s", what)
		}
	}
}
