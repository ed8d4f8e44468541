package physics_test

import (
	"testing"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// crackedScene has two rooms that leave a gap near x = 95, and returns a point in that gap.
func crackedScene(t *testing.T) (s *physics.Scene, west, east world.CellID, x float32) {
	west, east = 0x8602016F, 0x86020170
	s = sceneOf(openWorld(t, sampletest.QuirksDir(t)).block(east.Landblock()))
	for x = 94.995; x < 95.005; x += 0.0001 {
		if _, held := s.Locate(east, v(x, -110, 1)); !held {
			return s, west, east, x + 0.0001
		}
	}
	t.Fatal("the rooms meet")
	return
}

func TestAStrideThatEndsBetweenTwoRoomsGoesOn(t *testing.T) {
	s, west, east, x := crackedScene(t)
	b := placed(t, s, at(east, x+0.13, -110, 0.005))
	walk(t, s, &b, world.Vec3{}, 10)
	for range 3 {
		if walk(t, s, &b, v(-0.13, 0, 0), 1); b.Position.Cell != west || !s.Holds(&b) {
			t.Fatalf("the body is at %v", b.Position)
		}
	}
}

func TestTheCameraCrossesACrackBetweenTwoRooms(t *testing.T) {
	s, west, east, x := crackedScene(t)
	eye, err := s.Eye(at(east, x+0.25, -110, 0), v(x+0.25, -110, 1.5), v(x-0.75, -110, 1.5)) // in four steps
	must(t, err)
	wantAt(t, eye, at(west, x-0.75, -110, 1.5), 0.0005)
}
