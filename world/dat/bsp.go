package dat

import "portalscope/world"

// BSP is a binary space partition with its root at index 0. When decoded, children
// come after their parent.
type BSP []BSPNode

// BSPNode is a node of a cell, physics or drawing tree.
type BSPNode struct {
	Plane     world.Plane  // not on leaves; may be junk on a node without children
	Sphere    world.Sphere // physics nodes and drawing nodes, but no drawing leaf; may be junk on an empty leaf
	Pos, Neg  int32        // the children in front of and behind Plane; 0 for none
	Tag       BSPTag       // may be left 0 for writing, except on leaves
	Solid     bool         // physics leaves
	LeafIndex int32
	Polygons  []uint16    // physics leaves: Mesh.PhysicsPolygons; drawing nodes: Mesh.Polygons
	Portals   []PortalRef // TagPortal nodes of drawing trees
}

// PortalRef ties a drawing polygon to the portal that it is the opening of. Neither is range-checked.
type PortalRef struct{ Polygon, Portal uint16 }

// BSPTag is a node's four-letter kind. Other tags than these spell out which children follow.
type BSPTag uint32

// The tags with a layout of their own.
const (
	TagLeaf   BSPTag = 'L'<<24 | 'E'<<16 | 'A'<<8 | 'F'
	TagPortal BSPTag = 'P'<<24 | 'O'<<16 | 'R'<<8 | 'T' // always has both children
)

func (t BSPTag) String() string {
	return string([]byte{byte(t >> 24), byte(t >> 16), byte(t >> 8), byte(t)})
}
