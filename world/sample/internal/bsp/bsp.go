// Package bsp owns the building of the three kinds of tree that DAT files hold:
// containment, collision and drawing.
package bsp

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
)

// Cell is the chain of planes that says whether a point is in a room.
func Cell(hull geom.Convex) dat.BSP {
	var tree dat.BSP
	for i, b := range hull {
		tree = append(tree, dat.BSPNode{Plane: b.Flipped().Stored(), Pos: int32(i + 1)})
	}
	return append(tree, dat.BSPNode{Tag: dat.TagLeaf})
}

// builder appends nodes with each parent before its children.
type builder struct {
	faces  geom.Mesh // by polygon number
	tree   dat.BSP
	leaves int32
}

func (b *builder) add(node dat.BSPNode) int32 {
	b.tree = append(b.tree, node)
	return int32(len(b.tree) - 1)
}

func (b *builder) leaf(node dat.BSPNode) int32 {
	node.Tag, node.LeafIndex = dat.TagLeaf, b.leaves
	b.leaves++
	return b.add(node)
}

func (b *builder) mesh(polygons []uint16) geom.Mesh {
	m := make(geom.Mesh, len(polygons))
	for i, p := range polygons {
		m[i] = b.faces[p]
	}
	return m
}

// bestPlane tries the planes of a few of the faces, for the most even division with the fewest cuts.
func bestPlane(faces geom.Mesh) geom.Plane {
	const candidates, cutCost = 8, 3
	var best geom.Plane
	lowest := -1
	for i := 0; i < len(faces); i += 1 + len(faces)/candidates {
		plane := faces[i].Plane()
		var count [4]int
		for _, f := range faces {
			count[f.Side(plane)]++
		}
		excess := count[geom.InFront] - count[geom.Behind]
		if cost := max(excess, -excess) + cutCost*count[geom.InFront|geom.Behind]; lowest < 0 || cost < lowest {
			best, lowest = plane, cost
		}
	}
	return best
}
