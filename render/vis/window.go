package vis

import "portalscope/world"

// Point is a place on the screen, from -1 to 1 rightward and upward.
type Point struct{ X, Y float32 }

// Window is a convex part of the screen, with its corners anticlockwise.
type Window []Point

// Holds reports whether a point lies in any of the windows.
func Holds(windows []Window, p Point) bool {
windows:
	for _, w := range windows {
		for i, a := range w {
			if b := w[(i+1)%len(w)]; (b.X-a.X)*(p.Y-a.Y) < (b.Y-a.Y)*(p.X-a.X) {
				continue windows
			}
		}
		return true
	}
	return false
}

// Bounds is the smallest rectangle that holds all the windows. With none, lo is above hi.
func Bounds(windows ...Window) (lo, hi Point) {
	lo, hi = Point{1, 1}, Point{-1, -1}
	for _, w := range windows {
		for _, p := range w {
			lo = Point{min(lo.X, p.X), min(lo.Y, p.Y)}
			hi = Point{max(hi.X, p.X), max(hi.Y, p.Y)}
		}
	}
	return lo, hi
}

// Frustum is the part of viewer space that shows through a list of windows, for
// culling what stands in a room or on the land. Its tests err toward yes.
// The zero value sees nothing; reuse one to avoid allocating.
type Frustum struct {
	eye     world.Vec3
	forward world.Vec3
	far     float32
	normals []world.Vec3 // of the planes through the eye and each edge, facing inward
	ends    []int        // where each window's normals end
}

// Set aims the frustum through the windows.
func (f *Frustum) Set(c Camera, windows []Window) {
	right, up, forward := c.axes()
	x, y := c.halfExtent()
	right, up = right.Scale(1/x), up.Scale(1/y)
	f.eye, f.forward = c.Origin, forward
	_, f.far = c.Range()
	f.normals, f.ends = f.normals[:0], f.ends[:0]
	for _, w := range windows {
		for i, p := range w {
			q := w[(i+1)%len(w)]
			a, b := p.Y-q.Y, q.X-p.X
			if float32(a*a)+float32(b*b) < 1e-6 {
				continue // too short for its direction to be trusted
			}
			normal := right.Scale(a).Add(up.Scale(b)).Add(forward.Scale(float32(-a*p.X) - float32(b*p.Y)))
			f.normals = append(f.normals, normal.Unit())
		}
		f.ends = append(f.ends, len(f.normals))
	}
}

// Sphere reports whether any of a sphere in viewer space may show.
func (f *Frustum) Sphere(s world.Sphere) bool { return f.reaches(s.Center, world.Vec3{}, s.Radius) }

// Box reports whether any of a box in viewer space may show.
func (f *Frustum) Box(b world.Box) bool {
	return !b.Empty() && f.reaches(b.Center(), b.Max.Sub(b.Min).Scale(0.5), 0)
}

// reaches tests a box with the given half sizes, grown all round by radius.
func (f *Frustum) reaches(center, half world.Vec3, radius float32) bool {
	center = center.Sub(f.eye)
	extent := func(n world.Vec3) float32 {
		return radius + float32(max(n.X, -n.X)*half.X) + float32(max(n.Y, -n.Y)*half.Y) + float32(max(n.Z, -n.Z)*half.Z)
	}
	if depth, e := center.Dot(f.forward), extent(f.forward); depth < -e || depth > f.far+e {
		return false
	}
	start := 0
windows:
	for _, end := range f.ends {
		normals := f.normals[start:end]
		start = end
		for _, n := range normals {
			if n.Dot(center) < -extent(n) {
				continue windows
			}
		}
		return true
	}
	return false
}
