package vis

import (
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/pmath"
)

const (
	// planeSlack is how far behind a portal the eye may be and still look through it, in
	// metres. It covers the rounding of positions 2 km from their landblock's origin.
	planeSlack = 0.002
	// edgeSlack is how far beside a portal the eye may be and still count as standing in it.
	edgeSlack = 0.01
)

// ray is a point relative to the eye: it shows at (x/w, y/w), and w is its depth.
type ray struct{ x, y, w float64 }

// lens projects the portals of one landblock. It subtracts the eye first, so that
// precision does not depend on how far a room is from the origin.
type lens struct {
	eye                world.Vec3 // in the landblock's space
	right, up, forward world.Vec3 // right and up reach 1 at the screen's edge, a metre ahead
	halfX, halfY       float32
	lo, hi             point // of the part of the screen that matters
	a, b               []ray // scratch
}

func (l *lens) aim(c Camera) {
	l.halfX, l.halfY = c.halfExtent()
	l.right, l.up, l.forward = c.axes()
	l.right, l.up = l.right.Scale(1/l.halfX), l.up.Scale(1/l.halfY)
	l.lo, l.hi = point{-1, -1}, point{1, 1}
}

// narrow lets outline pass over faces that are nowhere near a shape. Through a far door that is most of them.
func (l *lens) narrow(to *shape, c *clipper) {
	slack := float64(128 * c.grain) // more than thicken adds
	l.lo = point{greater(to.lo.x-slack, -1), greater(to.lo.y-slack, -1)}
	l.hi = point{lesser(to.hi.x+slack, 1), lesser(to.hi.y+slack, 1)}
}

// facing reports whether the eye is on the side from which the face is looked through.
func (l *lens) facing(face *land.Face) bool { return l.distance(face) >= -planeSlack }

func (l *lens) distance(face *land.Face) float32 { return face.Plane.N.Dot(l.eye.Sub(face.Corners[0])) }

// within reports whether the eye stands in the opening, where it has no outline to project.
func (l *lens) within(face *land.Face) bool {
	if d := l.distance(face); d > planeSlack || d < -planeSlack {
		return false
	}
	var left, right bool
	p := face.Corners[len(face.Corners)-1]
	for _, q := range face.Corners {
		side := q.Sub(p).Unit().Cross(l.eye.Sub(p)).Dot(face.Plane.N)
		left, right = left || side > edgeSlack, right || side < -edgeSlack
		p = q
	}
	return !left || !right
}

// beyond is the part of the screen that looks through the plane of a face in which the eye stands.
func (l *lens) beyond(face *land.Face, c *clipper) shape {
	const grazing = planeSlack / DefaultNear * 2 // an eye just past the plane sees the jamb behind it
	n := face.Plane.N.Neg()
	horizon := line{
		float64(n.Dot(l.right) * l.halfX * l.halfX),
		float64(n.Dot(l.up) * l.halfY * l.halfY),
		float64(n.Dot(l.forward)) + grazing,
	}
	c.a = horizon.cut(c.a[:0], c.screen.corners)
	return c.shapeOf(c.a)
}

// screenSides are the four planes round the view. Together they also cut away what is
// behind the eye, so the near plane plays no part: a portal may be closer than it.
var screenSides = [...]ray{{1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}}

func (r ray) dot(o ray) float64 { return float64(r.x*o.x) + float64(r.y*o.y) + float64(r.w*o.w) }

// outside has a bit for each side of a rectangle that the point is beyond, in the order of screenSides.
func (r ray) outside(lo, hi point) (bits uint8) {
	if r.x < lo.x*r.w {
		bits |= 1
	}
	if r.x > hi.x*r.w {
		bits |= 2
	}
	if r.y < lo.y*r.w {
		bits |= 4
	}
	if r.y > hi.y*r.w {
		bits |= 8
	}
	return bits
}

// mayShow reports whether any of a box may be on the screen, from an eye in the box's space.
func (l *lens) mayShow(box *world.Box, eye world.Vec3) bool {
	centre, half := box.Center().Sub(eye), box.Max.Sub(box.Min).Scale(0.5)
	for _, side := range [...]world.Vec3{l.forward.Add(l.right), l.forward.Sub(l.right), l.forward.Add(l.up), l.forward.Sub(l.up)} {
		reach := half.Dot(world.V(max(side.X, -side.X), max(side.Y, -side.Y), max(side.Z, -side.Z)))
		if side.Dot(centre)+reach < -edgeSlack {
			return false
		}
	}
	return true
}

// outline is the part of the screen that a face covers. Seen edge-on it is still a slit.
func (l *lens) outline(face *land.Face, c *clipper) shape {
	l.a = l.a[:0]
	some, all := uint8(0), uint8(0xFF)
	for _, corner := range face.Corners {
		p := corner.Sub(l.eye)
		r := ray{float64(p.Dot(l.right)), float64(p.Dot(l.up)), float64(p.Dot(l.forward))}
		all &= r.outside(l.lo, l.hi)
		l.a = append(l.a, r)
	}
	if all != 0 {
		return shape{}
	}
	for _, r := range l.a {
		some |= r.outside(point{-1, -1}, point{1, 1})
	}
	for i, side := range screenSides {
		if some&(1<<i) != 0 && len(l.a) > 0 {
			l.a, l.b = side.cut(l.b[:0], l.a), l.a
		}
	}
	c.a = c.a[:0]
	for _, r := range l.a {
		if r.w > 0 {
			c.a = append(c.a, point{r.x / r.w, r.y / r.w})
		}
	}
	return c.thicken()
}

// cut appends to out the part of a polygon in front of the plane r.
func (r ray) cut(out, polygon []ray) []ray {
	p := polygon[len(polygon)-1]
	dp := r.dot(p)
	for _, q := range polygon {
		dq := r.dot(q)
		if (dp < 0) != (dq < 0) {
			t := dp / (dp - dq)
			out = append(out, ray{pmath.Lerp(p.x, q.x, t), pmath.Lerp(p.y, q.y, t), pmath.Lerp(p.w, q.w, t)})
		}
		if dq >= 0 {
			out = append(out, q)
		}
		p, dp = q, dq
	}
	return out
}
