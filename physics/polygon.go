package physics

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// polygon is a convex collision polygon in its mesh's space.
type polygon struct {
	plane world.Plane
	edges []edge // edge i ends at corner i
}

type edge struct {
	start, along vec // along has length 1
	inward       vec // in the polygon's plane, length 1
	length       float32
}

// newPolygon appends the edges to store. It fails for corners that enclose nothing.
func newPolygon(corners []vec, store []edge) (polygon, bool) {
	var normal vec
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	if normal = normal.Unit(); normal == (vec{}) || !normal.Finite() {
		return polygon{}, false
	}
	var sum float32
	start := corners[len(corners)-1]
	for _, end := range corners {
		sum += normal.Dot(end)
		if run := end.Sub(start); run != (vec{}) {
			store = append(store, edge{start, run.Unit(), normal.Cross(run).Unit(), run.Len()})
		}
		start = end
	}
	return polygon{world.Plane{N: normal, D: -sum / float32(len(corners))}, store}, true
}

func meshPolygon(mesh *dat.Mesh, record *dat.Polygon) (polygon, bool) {
	corners := slice.Map(record.Vertices, func(v uint16) vec { return mesh.Vertices[v].Pos })
	return newPolygon(corners, make([]edge, 0, len(corners)))
}

// touches reports whether a sphere cuts the polygon, from either side.
func (p *polygon) touches(center vec, radius float32) bool {
	return abs(p.plane.Distance(center)) <= radius-epsilon && p.cuts(center, radius-epsilon)
}

// cuts is touches for a sphere that is known to cut the plane.
func (p *polygon) cuts(center vec, radius float32) bool {
	inside := true
	for i := range p.edges {
		e := &p.edges[i]
		if depth := center.Sub(e.start).Dot(e.inward); depth < -radius {
			return false
		} else if depth < 0 {
			if within(center, e.nearest(center), radius) {
				return true
			}
			inside = false
		}
	}
	return inside
}

func (e *edge) nearest(p vec) vec {
	return e.start.Add(e.along.Scale(min(max(p.Sub(e.start).Dot(e.along), 0), e.length)))
}

// nearest is the point of the polygon that is closest to a point.
func (p *polygon) nearest(point vec) vec {
	best, outside := point.Sub(p.plane.N.Scale(p.plane.Distance(point))), false
	for i := range p.edges {
		if e := &p.edges[i]; point.Sub(e.start).Dot(e.inward) < 0 {
			if on := e.nearest(point); !outside || on.Sub(point).LenSq() < best.Sub(point).LenSq() {
				best, outside = on, true
			}
		}
	}
	return best
}

func (p *polygon) middle() vec {
	var sum vec
	for i := range p.edges {
		sum = sum.Add(p.edges[i].start)
	}
	return sum.Scale(1 / float32(len(p.edges)))
}

// below drops a point onto the plane, which must not be upright.
func (p *polygon) below(point, up vec) vec {
	return point.Sub(up.Scale(p.plane.Distance(point) / p.plane.N.Dot(up)))
}

// crossed returns the first edge that a point of the plane lies beyond by more than slack, or nil.
func (p *polygon) crossed(point vec, slack float32) *edge {
	for i := range p.edges {
		if e := &p.edges[i]; point.Sub(e.start).Dot(e.inward) < -slack {
			return e
		}
	}
	return nil
}

// supports reports whether the point under a centre is on the polygon, or within slack of it.
// Only the first edge that the point is beyond is asked, and the corners before that.
func (p *polygon) supports(center, up vec, slack float32) bool {
	point := p.below(center, up)
	for i := range p.edges {
		e := &p.edges[i]
		offset := point.Sub(e.start)
		if depth := offset.Dot(e.inward); depth < 0 {
			along := offset.Dot(e.along)
			return depth >= -slack && along >= 0 && along <= e.length
		}
		if within(point, e.start, slack) {
			return true
		}
	}
	return true
}

// backToTangent is the part of its move by which a sphere must go back to be tangent to the plane's front.
// For a move into the plane's back it is the part by which the sphere has sunk, negated.
func (p *polygon) backToTangent(center vec, radius float32, move vec) float32 {
	height, speed := p.plane.Distance(center), p.plane.N.Dot(move)
	switch {
	case speed < -epsilon:
		return (height - radius) / speed
	case speed > epsilon:
		return -(height + radius) / speed
	}
	return 0
}
