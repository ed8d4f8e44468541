package quirk

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// The tags of nodes without children.
const (
	tagPolygons  dat.BSPTag = 'B'<<24 | 'P'<<16 | 'O'<<8 | 'L'
	tagInPlane   dat.BSPTag = 'B'<<24 | 'p'<<16 | 'I'<<8 | 'n'
	tagLastPlane dat.BSPTag = 'B'<<24 | 'P'<<16 | 'F'<<8 | 'L'
)

// The depths of the game's deepest collision trees.
const roomDepth, meshDepth = 62, 193

func (w *World) reshapeTrees() {
	for _, environment := range all[*dat.Environment](w) {
		for i := range environment.Structures {
			s := &environment.Structures[i]
			for k := range s.PhysicsBSP {
				s.PhysicsBSP[k].Solid = false
			}
			if i%4 == 0 {
				s.PhysicsBSP = deepened(s.PhysicsBSP, roomDepth)
			}
			last := len(s.CellBSP) - 2 // the chain ends on its last plane, and not in a leaf
			s.CellBSP = s.CellBSP[:last+1]
			s.CellBSP[last].Tag, s.CellBSP[last].Pos = tagLastPlane, 0
			spoilEnds(s.DrawingBSP)
		}
	}
	for _, g := range all[*dat.GfxObj](w) {
		if g.ID%4 == 0 || g.ID == staircaseMesh {
			g.PhysicsBSP = deepened(g.PhysicsBSP, meshDepth)
		}
		spoilEnds(g.DrawingBSP)
	}
}

// spoilEnds gives the nodes without children their two tags, and one of those a plane that was never written.
func spoilEnds(tree dat.BSP) {
	for i := range tree {
		n := &tree[i]
		if n.Tag == dat.TagLeaf || n.Pos != 0 || n.Neg != 0 {
			continue
		}
		if n.Tag = tagInPlane; i%2 == 0 {
			n.Tag, n.Plane = tagPolygons, world.Plane{N: world.V(junk, junk, junk), D: junk}
		}
	}
}

// deepened hangs a collision tree under planes that lie far below it, until it has a depth.
func deepened(tree dat.BSP, depth int) dat.BSP {
	if len(tree) < 2 {
		return tree
	}
	var above dat.BSP
	for i := range int32(max(depth-depthOf(tree, 0), 0)) {
		plane := world.Plane{N: world.V(0, 0, 1), D: float32(500 - i)}
		above = append(above, dat.BSPNode{Plane: plane, Sphere: tree[0].Sphere, Pos: 2*i + 2, Neg: 2*i + 1}, dat.BSPNode{Tag: dat.TagLeaf})
	}
	for i := range tree {
		if n := &tree[i]; n.Tag != dat.TagLeaf {
			n.Pos, n.Neg = n.Pos+int32(len(above)), n.Neg+int32(len(above))
		}
	}
	return slices.Concat(above, tree)
}

func depthOf(tree dat.BSP, at int32) int {
	if tree[at].Tag == dat.TagLeaf {
		return 1
	}
	return 1 + max(depthOf(tree, tree[at].Pos), depthOf(tree, tree[at].Neg))
}
