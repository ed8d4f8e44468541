package physics_test

import (
	"math/rand/v2"
	"testing"

	"portalscope/physics"
	"portalscope/world"
)

// dropOnTheTown arrives above a random house, and lets the body come to rest.
func dropOnTheTown(t *testing.T, w testWorld, s *physics.Scene, rng *rand.Rand) physics.Body {
	houses := w.block(town).Buildings
	p := houses[rng.IntN(len(houses))].Frame.Origin.Add(v(rng.Float32()*24-12, rng.Float32()*24-12, rng.Float32()*14))
	cell, _ := town.OutdoorCellAt(p)
	b, _ := arrive(t, s, at(cell, p.X, p.Y, p.Z))
	for range 90 {
		_, err := s.Tick(&b, world.Vec3{}, 1.0/30)
		must(t, err)
	}
	return b
}

func TestABodyCanLeaveWhereverItLands(t *testing.T) {
	w := sampleWorld(t)
	s, rng := w.whole(), rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		if b := dropOnTheTown(t, w, s, rng); s.Trapped(&b) {
			t.Fatalf("the body cannot leave %v", b.Position)
		}
	}
}

func TestAWalkerStaysOnARoof(t *testing.T) {
	s, rng := sampleWorld(t).whole(), rand.New(rand.NewPCG(3, 4))
	for range 100 {
		b, _ := arrive(t, s, at(0xA9B40013, 60, 52.88, 103))
		if !b.Grounded() || b.Position.Origin.Z < 101 {
			t.Fatalf("it is not on the roof, but at %v", b.Position)
		}
		for range 20 {
			walk(t, s, &b, world.Facing(rng.Float32()*360).Forward().Scale(0.13), 60)
			if !b.Grounded() {
				t.Fatalf("it walked off at %v", b.Position)
			}
		}
	}
}

func TestABodyThatFitsNowhereIsTrapped(t *testing.T) {
	s := sampleWorld(t).whole()
	b := placed(t, s, at(hall, 30, -60, 0))
	if s.Trapped(&b) {
		t.Error("it is trapped in the middle of the hall")
	}
	b.Shape.Spheres[0].Radius, b.Shape.Spheres[0].Center.Z, b.Shape.Spheres[1] = 8, 8, world.Sphere{}
	if !s.Trapped(&b) {
		t.Error("a body too large for the hall is not trapped in it")
	}
}
