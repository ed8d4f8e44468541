package vis_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"portalscope/render/vis"
	"portalscope/world"
)

func TestMatricesAgreeWithRayAndProject(t *testing.T) {
	c := camera(hallArrival, world.V(30, -60, 2), world.V(1, 2, 0.5))
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }
	for _, want := range []vis.Point{{}, {X: 1, Y: 1}, {X: -0.3, Y: 0.8}} {
		p := c.Origin.Add(c.Ray(want).Scale(20))
		clip := c.ViewProjection().Mul4x1(mgl32.Vec4{p.X, p.Y, p.Z, 1})
		got, ok := c.Project(p)
		if !ok || !near(got.X, want.X) || !near(got.Y, want.Y) || !near(clip.X()/clip.W(), want.X) || !near(clip.Y()/clip.W(), want.Y) {
			t.Errorf("%v projects to %v, and to %v by the matrices", want, got, clip)
		}
	}
	if at, _ := camera(hallArrival, world.Vec3{}, north).Project(world.V(1, 5, 1)); at.X <= 0 || at.Y <= 0 {
		t.Errorf("facing north, a point up and to the east is at %v", at)
	}
	if fov := c.FieldOfView(); !near(fov, 90/(16.0/9-0.1)) {
		t.Errorf("the field of view at 16:9 is %g degrees", fov)
	}
}

func TestFrustumCullsByWindows(t *testing.T) {
	p, first, _ := street()
	r := run(camera(first, world.V(2, 5, 2), north), p.done())
	var f vis.Frustum
	f.Set(r.Camera, r.Outside) // 5 m beyond the door it spans x = 0 to 4
	for center, want := range map[world.Vec3]bool{
		world.V(2, 15, 2): true, world.V(4.4, 15, 2): true, world.V(4.7, 15, 2): false,
		world.V(2, 0, 2): false, world.V(2, 5000, 2): false,
	} {
		half := world.V(0.5, 0.1, 0.5)
		sphere, box := f.Sphere(world.Sphere{Center: center, Radius: 0.5}), f.Box(world.Box{Min: center.Sub(half), Max: center.Add(half)})
		if sphere != want || box != want {
			t.Errorf("at %v a sphere shows: %v, a box: %v; want %v", center, sphere, box, want)
		}
	}
}
