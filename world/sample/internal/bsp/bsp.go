// Package bsp owns the building of the three kinds of tree that DAT files hold:
// containment, collision and drawing.
package bsp

import (
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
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
	return slice.Map(polygons, func(p uint16) geom.Face { return b.faces[p] })
}
