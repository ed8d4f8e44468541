package vis

import (
	"cmp"
	"math"
	"slices"

	"portalscope/world/pmath"
)

// maxCorners bounds a window, as the game does. One with more becomes its bounding rectangle.
const maxCorners = 31

// point is a Point with the precision that clipping needs.
type point struct{ x, y float64 }

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c point) float64 { return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x)) }

// shape is a convex polygon on the screen, anticlockwise. The zero value is nothing.
type shape struct {
	corners []point
	lo, hi  point
	area    float64
}

func (s *shape) empty() bool { return len(s.corners) == 0 }

func (s *shape) apart(o *shape, gap float64) bool {
	return s.lo.x > o.hi.x+gap || o.lo.x > s.hi.x+gap || s.lo.y > o.hi.y+gap || o.lo.y > s.hi.y+gap
}

// holds reports whether all of o lies in s, give or take slack.
func (s *shape) holds(o *shape, slack float64) bool {
	if o.lo.x < s.lo.x-slack || o.lo.y < s.lo.y-slack || o.hi.x > s.hi.x+slack || o.hi.y > s.hi.y+slack {
		return false
	}
	a := s.corners[len(s.corners)-1]
	for _, b := range s.corners {
		limit := -slack * (math.Abs(b.x-a.x) + math.Abs(b.y-a.y))
		for _, p := range o.corners {
			if turn(a, b, p) < limit {
				return false
			}
		}
		a = b
	}
	return true
}

// clipper makes shapes. They stay valid until it is reset.
type clipper struct {
	grain  float64 // the least width that counts, in screen units
	screen shape
	store  []point
	a, b   []point // scratch
}

// reset sizes the grain to 1/256 of a pixel, the finest step of a rasteriser. The
// game drops what is under a whole pixel, which leaves cracks that show the void.
func (c *clipper) reset(width, height float64) {
	c.grain = 2 / max(width, height) / 256
	c.store = c.store[:0]
	c.screen = c.rectangle(point{-1, -1}, point{1, 1})
}

func (c *clipper) rectangle(lo, hi point) shape {
	corners := [...]point{lo, {hi.x, lo.y}, hi, {lo.x, hi.y}}
	return shape{keep(&c.store, corners[:]), lo, hi, (hi.x - lo.x) * (hi.y - lo.y)}
}

// shapeOf makes a shape from corners that run either way, or nothing if it is too thin to show.
func (c *clipper) shapeOf(corners []point) shape {
	if len(corners) < 3 {
		return shape{}
	}
	start := len(c.store)
	s := shape{lo: corners[0], hi: corners[0]}
	last := corners[len(corners)-1]
	for _, p := range corners {
		if math.Abs(p.x-last.x)+math.Abs(p.y-last.y) < c.grain/16 {
			continue
		}
		c.store = append(c.store, p)
		s.area += float64(turn(corners[0], last, p) / 2)
		s.lo, s.hi = point{lesser(s.lo.x, p.x), lesser(s.lo.y, p.y)}, point{greater(s.hi.x, p.x), greater(s.hi.y, p.y)}
		last = p
	}
	s.corners = since(c.store, start)
	if s.area < 0 {
		s.area = -s.area
		slices.Reverse(s.corners)
	}
	shows := len(s.corners) >= 3 && s.area > c.grain*greater(s.hi.x-s.lo.x, s.hi.y-s.lo.y)/2
	switch {
	case !shows:
		c.store = c.store[:start]
		return shape{}
	case len(s.corners) > maxCorners:
		return c.rectangle(s.lo, s.hi)
	}
	return s
}

// lesser and greater skip the care that min and max take over NaN and zeros, which is slow.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// line keeps the points at which a*x + b*y + c is not negative.
type line struct{ a, b, c float64 }

func (l line) at(p point) float64 { return float64(l.a*p.x) + float64(l.b*p.y) + l.c }

// cut appends to out the part of a polygon that the line keeps.
func (l line) cut(out, polygon []point) []point {
	p := polygon[len(polygon)-1]
	dp := l.at(p)
	for _, q := range polygon {
		dq := l.at(q)
		if (dp < 0) != (dq < 0) {
			t := dp / (dp - dq)
			out = append(out, point{pmath.Lerp(p.x, q.x, t), pmath.Lerp(p.y, q.y, t)})
		}
		if dq >= 0 {
			out = append(out, q)
		}
		p, dp = q, dq
	}
	return out
}

func (l line) keepsAll(polygon []point) bool {
	for _, p := range polygon {
		if l.at(p) < 0 {
			return false
		}
	}
	return true
}

// intersect returns what two shapes have in common.
func (c *clipper) intersect(s, window *shape) shape {
	if s.empty() || window.empty() || s.apart(window, 0) {
		return shape{}
	}
	polygon, changed := s.corners, false
	p := window.corners[len(window.corners)-1]
	for _, q := range window.corners {
		edge := line{p.y - q.y, q.x - p.x, float64(p.x*q.y) - float64(p.y*q.x)}
		p = q
		if edge.keepsAll(polygon) {
			continue
		}
		polygon, changed = edge.cut(c.a[:0], polygon), true
		c.a, c.b = c.b, polygon
		if len(polygon) < 3 {
			return shape{}
		}
	}
	if !changed {
		return *s
	}
	return c.shapeOf(polygon)
}

// join returns one shape for two that together are convex, or else nothing. In an
// open hall, where each room is entered by two sides, this keeps windows from multiplying.
func (c *clipper) join(s, o *shape) shape {
	if s.apart(o, float64(16*c.grain)) {
		return shape{}
	}
	c.a = append(append(c.a[:0], s.corners...), o.corners...)
	const slack = 1.01
	if joined := c.hull(); joined.area <= slack*(s.area+o.area) {
		return joined
	}
	return shape{}
}

// thicken makes a shape of the points in c.a that is at least half a pixel wide.
func (c *clipper) thicken() shape {
	reach := float64(64 * c.grain)
	if s := c.shapeOf(c.a); len(c.a) == 0 || s.area > reach*greater(s.hi.x-s.lo.x, s.hi.y-s.lo.y) {
		return s
	}
	for i, p := range c.a {
		c.a[i].x += reach
		c.a = append(c.a, point{p.x - reach, p.y}, point{p.x, p.y + reach}, point{p.x, p.y - reach})
	}
	return c.hull()
}

// hull is the least shape that holds the points in c.a.
func (c *clipper) hull() shape {
	slices.SortFunc(c.a, func(p, q point) int {
		if p.x != q.x {
			return cmp.Compare(p.x, q.x)
		}
		return cmp.Compare(p.y, q.y)
	})
	// The hull is its lower side left to right, then its upper side back.
	hull := c.b[:0]
	for range 2 {
		start := len(hull)
		for _, p := range c.a {
			for n := len(hull); n >= start+2 && turn(hull[n-2], hull[n-1], p) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(c.a)
	}
	c.b = hull
	return c.shapeOf(hull)
}
