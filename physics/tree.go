package physics

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// tree is a mesh's collision BSP, less the branches that hold no polygon. The order
// of the walk below decides what is hit when several things are.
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

// met returns the first touched polygon whose front a move points into, or failing that the last one touched.
func (t *tree) met(center vec, radius float32, move vec) (face *polygon, into bool) {
	into = t.root.walk(&center, radius, func(p *polygon) bool {
		face = p
		return p.plane.N.Dot(move) < 0
	})
	return face, into
}

// sides returns the child on a point's side of the splitting plane, the other, and the point's distance from the plane.
func (n *node) sides(p vec) (own, other *node, distance float32) {
	d := n.plane.Distance(p)
	if d >= 0 {
		return n.front, n.back, d
	}
	return n.back, n.front, -d
}

// buries reports whether the centre of a sphere is in solid space.
func (n *node) buries(center vec, radius float32) bool {
	if n == nil || n.polygons != nil {
		return n != nil && n.solid
	}
	own, _, _ := n.sides(center)
	return own.buries(center, radius) && n.near(center, radius)
}

// wayOut searches a mesh for the face to push a sphere away from.
type wayOut struct {
	margin float32
	filled bool     // the mesh has solid space
	face   *polygon // the last found, by any search
	sphere world.Sphere
	buried bool // its centre is in solid space
}

// offends reports whether a sphere must be pushed.
func (w *wayOut) offends(t *tree, center vec, radius float32) bool {
	w.sphere, w.buried = world.Sphere{Center: center, Radius: radius}, w.filled && t.root.buries(center, radius)
	return w.search(t.root) || w.buried
}

// search reports whether a branch has a face that counts against the sphere. One found beside a splitting plane is only remembered.
func (w *wayOut) search(n *node) bool {
	if n == nil || !n.near(w.sphere.Center, w.sphere.Radius) {
		return false
	}
	for _, p := range n.polygons {
		if p.touches(w.sphere.Center, w.sphere.Radius) {
			w.face = p
			return true
		}
	}
	own, other, distance := n.sides(w.sphere.Center)
	found := w.search(own)
	if distance >= w.margin-epsilon {
		return found
	}
	return w.face == nil && w.search(other)
}

// push is the move that sets the sphere the margin off the face, on the side that seems open.
func (w *wayOut) push() vec {
	height, goal := w.face.plane.Distance(w.sphere.Center), w.margin
	if w.filled && (height > 0) == w.buried {
		goal = -goal
	}
	return w.face.plane.N.Scale(goal - height)
}
