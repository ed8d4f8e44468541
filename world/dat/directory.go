package dat

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
)

// A file's directory is a B-tree whose inner nodes hold entries too.
const (
	maxBranches = 62
	maxEntries  = maxBranches - 1
	entrySize   = 24
	nodeSize    = 4*maxBranches + 4 + entrySize*maxEntries

	unsetBranch    = 0xCDCDCDCD // DatReaderWriter's mark of a leaf; the game's is 0
	compressedFlag = 1
)

// Entry is a record's line in its file's directory.
type Entry struct {
	ID         ID
	Size       uint32 // bytes as stored
	Iteration  uint32 // the patch that last changed it
	offset     uint32
	File       File
	Compressed bool
	overlaid   bool
}

// Type names the kind of record, as ACE does.
func (e Entry) Type() string { return typeOf(e.File, e.ID).name }

func (e *Entry) code(c *codec) {
	const packVersion = 2
	e.Compressed = c.number(2, when(e.Compressed, compressedFlag))&compressedFlag != 0
	c.number(2, packVersion)
	u32(c, &e.ID)
	u32s(c, &e.offset, &e.Size)
	c.number(4, 0) // the date; left out so that the same world gives the same bytes
	u32(c, &e.Iteration)
}

// node is a node of the directory. Its children are read when first needed and then kept,
// so a lookup takes no lock and, once warm, no read.
type node struct {
	entries  []Entry
	branches []uint32 // offsets of the children; nil in a leaf
	children []atomic.Pointer[node]
	parent   *node
	offset   uint32
	from, to int64 // its ids must be at least from and below to
}

func (n *node) code(c *codec) {
	var branches [maxBranches]uint32
	copy(branches[:], n.branches)
	for i := range branches {
		u32(c, &branches[i])
	}
	count := c.number(4, len(n.entries))
	if count > maxEntries {
		c.fail("it claims %d entries, of at most %d", count, maxEntries)
		return
	}
	items(c, &n.entries, count, entrySize, (*Entry).code)
	if unused := entrySize * (maxEntries - count); c.writing {
		clear(c.next(unused))
	} else if branches[0] != 0 && branches[0] != unsetBranch {
		n.branches = slices.Clone(branches[:count+1])
		n.children = make([]atomic.Pointer[node], count+1)
	}
}

func (c *container) readNode(offset uint32, parent *node, from, to int64) (*node, error) {
	w := getWorkspace()
	defer w.release()
	n := &node{parent: parent, offset: offset, from: from, to: to}
	data, err := c.readChain(&w.blocks, offset, nodeSize)
	if err == nil {
		w.buf = data
		n.code(&w.codec)
		err = w.err
	}
	if err == nil {
		err = n.check()
	}
	if err != nil {
		return nil, fmt.Errorf("directory node at offset 0x%X: %w", offset, err)
	}
	for i := range n.entries {
		n.entries[i].File = c.file
	}
	return n, nil
}

// check keeps every walk finite: a node with entries fits only one place in the order.
func (n *node) check() error {
	depth := 0
	for above := n; above != nil; above = above.parent {
		if slices.Contains(n.branches, above.offset) {
			return fmt.Errorf("it loops back to the node at 0x%X", above.offset)
		}
		depth++
	}
	if depth > maxTreeDepth {
		return fmt.Errorf("it is over %d levels deep", maxTreeDepth)
	}
	least := n.from
	for _, e := range n.entries {
		if int64(e.ID) < least || int64(e.ID) >= n.to {
			return fmt.Errorf("record %v is out of order", e.ID)
		}
		least = int64(e.ID) + 1
	}
	return nil
}

func (c *container) child(n *node, i int) (*node, error) {
	if known := n.children[i].Load(); known != nil {
		return known, nil
	}
	from, to := n.from, n.to
	if i > 0 {
		from = int64(n.entries[i-1].ID) + 1
	}
	if i < len(n.entries) {
		to = int64(n.entries[i].ID)
	}
	return c.readNode(n.branches[i], n, from, to)
}

func (c *container) find(id ID) (Entry, error) {
	for n := c.top; ; {
		i, found := slices.BinarySearchFunc(n.entries, id, func(e Entry, id ID) int { return cmp.Compare(e.ID, id) })
		if found {
			return n.entries[i], nil
		}
		if n.branches == nil {
			return Entry{}, ErrNotFound
		}
		child, err := c.child(n, i)
		if err != nil {
			return Entry{}, err
		}
		if n.children[i].Load() == nil {
			n.children[i].Store(child)
		}
		n = child
	}
}

// walk yields the entries under n in order, and an error for each node that is damaged.
// It keeps none of the nodes that it reads.
func (c *container) walk(n *node, yield func(Entry, error) bool) bool {
	for i := 0; i <= len(n.entries); i++ {
		if n.branches != nil {
			child, err := c.child(n, i)
			if err != nil && !yield(Entry{File: c.file}, fmt.Errorf("%v is damaged: %w", c.file, err)) {
				return false
			}
			if err == nil && !c.walk(child, yield) {
				return false
			}
		}
		if i < len(n.entries) && !yield(n.entries[i], nil) {
			return false
		}
	}
	return true
}
