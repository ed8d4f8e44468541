package physics

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// tree is a mesh's collision BSP, less the branches that hold no polygon. The walks
// below keep ACE's order, which decides what is hit when several things are.
type tree struct {
	root     *node
	polygons []polygon
	bounds   world.Box
}

type node struct {
	bound       world.Sphere
	plane       world.Plane
	front, back *node
	polygons    []*polygon // on leaves, and only there
	solid       bool
}

// newTree returns nil for a mesh that nothing can hit.
func newTree(mesh *dat.Mesh) *tree {
	t := &tree{polygons: make([]polygon, 0, len(mesh.PhysicsPolygons)), bounds: world.EmptyBox()}
	byID := make([]*polygon, len(mesh.PhysicsPolygons))
	for i := range mesh.PhysicsPolygons {
		if p, ok := meshPolygon(mesh, &mesh.PhysicsPolygons[i]); ok {
			t.polygons = append(t.polygons, p)
			byID[i] = &t.polygons[len(t.polygons)-1]
			for _, e := range p.edges {
				t.bounds = t.bounds.Grow(e.start)
			}
		}
	}
	// Children come after their parent, so going backwards finds them done.
	nodes, kept := make([]node, len(mesh.PhysicsBSP)), make([]*node, len(mesh.PhysicsBSP)+1)
	for i := len(nodes) - 1; i >= 0; i-- {
		record, n := &mesh.PhysicsBSP[i], &nodes[i]
		*n = node{bound: record.Sphere, plane: record.Plane, solid: record.Solid}
		if record.Tag != dat.TagLeaf {
			n.front, n.back = kept[record.Pos], kept[record.Neg]
		} else {
			for _, id := range record.Polygons {
				if byID[id] != nil {
					n.polygons = append(n.polygons, byID[id])
				}
			}
		}
		if n.front != nil || n.back != nil || n.polygons != nil {
			kept[i] = n
		}
	}
	if t.root = kept[0]; t.root == nil {
		return nil
	}
	return t
}

// sheet is a tree of one polygon, with no solid space behind it.
func sheet(p polygon) *tree {
	t := &tree{polygons: []polygon{p}, bounds: world.EmptyBox()}
	for _, e := range p.edges {
		t.bounds = t.bounds.Grow(e.start)
	}
	bound := world.Sphere{Center: t.bounds.Center(), Radius: t.bounds.Max.Sub(t.bounds.Min).Len() / 2}
	t.root = &node{bound: bound, polygons: []*polygon{&t.polygons[0]}}
	return t
}

func (n *node) near(center vec, radius float32) bool {
	return within(center, n.bound.Center, radius+n.bound.Radius)
}

// walk calls visit for the polygons of each leaf that a sphere reaches, front branches
// first, until it returns true. Visit may move the sphere.
func (n *node) walk(center *vec, radius float32, visit func(*polygon) bool) bool {
	reach := radius - epsilon
	for n != nil && n.polygons == nil {
		switch d := n.plane.Distance(*center); {
		case d >= reach:
			n = n.front
		case d <= -reach:
			n = n.back
		case !n.near(*center, radius): // worth asking only where the walk would fork
			return false
		case n.front.walk(center, radius, visit):
			return true
		default:
			n = n.back
		}
	}
	if n == nil || !n.near(*center, radius) {
		return false
	}
	for _, p := range n.polygons {
		if abs(p.plane.Distance(*center)) <= reach && p.cuts(*center, reach) && visit(p) {
			return true
		}
	}
	return false
}

// obstructs reports whether a sphere touches a polygon or, if filled, has its centre in solid space.
func (n *node) obstructs(center vec, radius float32, filled bool) bool {
	for n != nil {
		if n.polygons != nil {
			return filled && n.solid || n.firstTouched(center, radius) != nil
		}
		if !n.near(center, radius) {
			return false
		}
		d, own, other := n.sides(center)
		if d < radius-epsilon && other.obstructs(center, radius, false) {
			return true
		}
		n = own
	}
	return false
}

// sides returns how far a point is from the node's plane, the child on its side, and the other child.
func (n *node) sides(p vec) (distance float32, own, other *node) {
	if distance = n.plane.Distance(p); distance < 0 {
		return -distance, n.back, n.front
	}
	return distance, n.front, n.back
}

func (n *node) firstTouched(center vec, radius float32) *polygon {
	if n.near(center, radius) {
		for _, p := range n.polygons {
			if p.touches(center, radius) {
				return p
			}
		}
	}
	return nil
}

// burial is the search for what a newly placed sphere has to be pushed out of.
type burial struct {
	reach  float32  // how far beyond planes to look, and to push
	buried bool     // the centre is in solid space
	face   *polygon // the last one touched, by any sphere
}

// search reports whether the sphere must move. Like ACE it overlooks a face on
// the centre's side of a plane that the sphere straddles; the ring search then moves the body.
func (b *burial) search(n *node, center vec, radius float32, filled bool) bool {
	if n == nil {
		return false
	}
	if n.polygons != nil {
		b.buried = b.buried || filled && n.solid
		if p := n.firstTouched(center, radius); p != nil {
			b.face = p
			return true
		}
		return b.buried
	}
	if !n.near(center, radius) {
		return false
	}
	d, own, other := n.sides(center)
	found := b.search(own, center, radius, filled)
	switch {
	case d >= b.reach-epsilon:
		return found
	case b.face != nil:
		return b.buried
	}
	return b.search(other, center, radius, false) || b.buried
}

// free returns the offset that takes spheres out of the tree's solid space, if it finds one.
func (t *tree) free(spheres []world.Sphere, filled bool) (offset vec, ok bool) {
	const tries = 20
	b := burial{reach: spheres[0].Radius}
	for range tries {
		stuck := -1
		b.buried = false
		for i, s := range spheres {
			if b.search(t.root, s.Center.Add(offset), s.Radius, filled) {
				stuck = i
				break
			}
		}
		switch {
		case stuck < 0:
			return offset, true
		case b.face == nil:
			b.reach *= 2
			continue
		}
		d, want := b.face.plane.Distance(spheres[stuck].Center.Add(offset)), b.reach
		if filled && b.buried != (d <= 0) { // the open space is behind this face
			want = -want
		}
		offset = offset.Add(b.face.plane.N.Scale(want - d))
	}
	return vec{}, false
}
