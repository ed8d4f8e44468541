package bsp

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
)

// manyFaces is the count above which a node halves the box instead of following a
// face: on a round shape every face has all the others behind it, and makes a long chain.
const manyFaces = 16

// Drawing is the tree of a mesh whose last faces, as many as portals, are a
// building's openings in the order of its portal list. Faces are not cut: one that
// crosses a plane goes where its middle is, and the spheres still bound it.
func Drawing(faces geom.Mesh, portals int) dat.BSP {
	polygons := make([]uint16, len(faces))
	for i := range polygons {
		polygons[i] = uint16(i)
	}
	b := builder{faces: faces}
	b.sort(polygons, uint16(len(faces)-portals))
	return b.tree
}

func (b *builder) sort(polygons []uint16, firstPortal uint16) int32 {
	if len(polygons) == 0 {
		return b.leaf(dat.BSPNode{})
	}
	mesh := b.mesh(polygons)
	var plane geom.Plane
	if last := len(polygons) - 1; polygons[last] >= firstPortal {
		plane = mesh[last].Plane()
	} else if halving, ok := halve(mesh); ok {
		plane = halving
	} else {
		plane = mesh[len(mesh)/2].Plane()
	}
	node := dat.BSPNode{Plane: plane.Stored(), Sphere: mesh.Sphere()}
	var front, back []uint16
	for i, p := range polygons {
		switch on := mesh[i].Side(plane) == geom.OnPlane; {
		case on && p >= firstPortal:
			node.Tag, node.Portals = dat.TagPortal, append(node.Portals, dat.PortalRef{Polygon: p, Portal: p - firstPortal})
		case on:
			node.Polygons = append(node.Polygons, p)
		case plane.Distance(mesh[i].Centre()) > 0:
			front = append(front, p)
		default:
			back = append(back, p)
		}
	}
	at := b.add(node)
	if len(front) > 0 || node.Tag == dat.TagPortal {
		node.Pos = b.sort(front, firstPortal)
	}
	if len(back) > 0 || node.Tag == dat.TagPortal {
		node.Neg = b.sort(back, firstPortal)
	}
	b.tree[at] = node
	return at
}

// halve finds a plane across the longest side of a large mesh with faces on both sides of it.
func halve(mesh geom.Mesh) (geom.Plane, bool) {
	if len(mesh) <= manyFaces {
		return geom.Plane{}, false
	}
	middles := geom.Face{Corners: make([]geom.Vertex, len(mesh))}
	for i, f := range mesh {
		middles.Corners[i].Pos = f.Centre()
	}
	lo, hi := geom.Mesh{middles}.Bounds()
	size := hi.Sub(lo)
	longest := slices.Max(size[:])
	var axis geom.Vec
	axis[slices.Index(size[:], longest)] = 1
	return geom.PlaneAt(geom.Lerp(lo, hi, 0.5), axis), longest > 1000*geom.Epsilon
}
