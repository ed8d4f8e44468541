package dat

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"portalscope/world"
)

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

// MarshalText writes the four letters.
func (t BSPTag) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// children says which children follow a node. The game takes a tag that it does not know
// for a node without any.
func (t BSPTag) children() (pos, neg bool) {
	var letters [4]byte
	binary.BigEndian.PutUint32(letters[:], uint32(t))
	switch string(letters[:]) {
	case "BPnn", "BPIn":
		return true, false
	case "BpnN", "BpIN":
		return false, true
	case "BPnN", "BPIN", "PORT":
		return true, true
	}
	return false, false
}

// storedTag is the node's Tag if that agrees with its children, else the one that does.
func (n *BSPNode) storedTag() BSPTag {
	pos, neg := n.Pos != 0, n.Neg != 0
	if p, q := n.Tag.children(); n.Tag != 0 && p == pos && q == neg {
		return n.Tag
	}
	letters := []byte("Bpnn")
	if pos {
		letters[1] = 'P'
	}
	if len(n.Polygons) > 0 {
		letters[2] = 'I'
	}
	if neg {
		letters[3] = 'N'
	}
	if !pos && !neg {
		letters = []byte("BPOL")
	}
	if len(n.Portals) > 0 {
		return TagPortal
	}
	return BSPTag(binary.BigEndian.Uint32(letters))
}

// treeKind decides what a node holds. It is not stored, but known from the tree's place.
type treeKind int

const (
	cellTree treeKind = iota
	physicsTree
	drawingTree
)

// treeCodec moves one tree, whose nodes may name that many polygons.
type treeCodec struct {
	*codec
	kind     treeKind
	polygons int
	tree     BSP
}

func (b *BSP) code(c *codec, kind treeKind, polygons int) {
	t := treeCodec{c, kind, polygons, c.nodes[:0]}
	if c.writing {
		if t.tree = *b; len(t.tree) == 0 {
			t.tree = BSP{{Tag: TagLeaf}}
		}
	}
	t.subtree(0, 0)
	if !c.writing {
		*b, c.nodes = slices.Clone(t.tree), t.tree
		clear(c.nodes)
	}
}

// subtree writes the node at index, or reads a node and returns its index.
func (t *treeCodec) subtree(index int32, depth int) int32 {
	var n BSPNode
	switch {
	case depth > maxBSPDepth:
		t.fail("a BSP is over %d levels deep", maxBSPDepth)
	case t.writing && (index < 0 || int(index) >= len(t.tree) || index == 0 && depth > 0):
		t.fail("a BSP node lacks a child that its tag calls for")
	case t.writing:
		n = t.tree[index]
		n.Tag = n.storedTag()
	case t.spend(int(unsafe.Sizeof(n))):
		index = int32(len(t.tree))
		t.tree = append(t.tree, n)
	}
	if u32(t.codec, &n.Tag); t.err != nil {
		return 0
	}
	if n.Tag == TagLeaf {
		t.leaf(&n)
	} else {
		t.branch(&n, depth)
	}
	if !t.writing {
		t.tree[index] = n
	}
	return index
}

func (t *treeCodec) leaf(n *BSPNode) {
	u32(t.codec, &n.LeafIndex)
	if t.kind != physicsTree {
		return
	}
	t.bool(4, &n.Solid)
	t.sphere(&n.Sphere)
	t.indices(&n.Polygons, t.number(4, len(n.Polygons)))
	if !t.writing && !n.Solid && len(n.Polygons) > 0 && int(slices.Max(n.Polygons)) >= t.polygons {
		n.Polygons = nil // what an empty leaf lists may be junk
	}
	t.checkIndices(n.Polygons, t.polygons, "polygon")
}

func (t *treeCodec) branch(n *BSPNode, depth int) {
	t.plane(&n.Plane)
	pos, neg := n.Tag.children()
	if pos {
		n.Pos = t.subtree(n.Pos, depth+1)
	}
	if neg {
		n.Neg = t.subtree(n.Neg, depth+1)
	}
	if t.kind == drawingTree || t.kind == physicsTree && n.Tag != TagPortal {
		t.sphere(&n.Sphere)
	}
	if t.kind != drawingTree {
		return
	}
	polygons, portals := t.number(4, len(n.Polygons)), 0
	if n.Tag == TagPortal {
		portals = t.number(4, len(n.Portals))
	}
	t.indices(&n.Polygons, polygons)
	t.checkIndices(n.Polygons, t.polygons, "polygon")
	for i := range sized(t.codec, &n.Portals, portals, 4) {
		u16(t.codec, &n.Portals[i].Polygon)
		u16(t.codec, &n.Portals[i].Portal)
	}
}
