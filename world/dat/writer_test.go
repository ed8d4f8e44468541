package dat

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"
)

// treeLevels lists a directory's nodes by depth.
func treeLevels(c *container) (levels [][]*node) {
	for level := []*node{c.top}; len(level) > 0; {
		levels = append(levels, level)
		level = nil
		for _, n := range levels[len(levels)-1] {
			for i := range n.branches {
				level = append(level, must(c.child(n, i)))
			}
		}
	}
	return levels
}

func TestWrittenDirectoryIsABalancedTree(t *testing.T) {
	for count, depth := range map[int]int{1: 1, 61: 1, 62: 2, 123: 2, 124: 2, 3843: 2, 3844: 3, 9000: 3} {
		set := openSet(t, writeSet(t, func(w *Writer) {
			for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(count - 1) { // the iteration record is one more
				check(w.AddRaw(CellFile, ID(2*i+1), le.AppendUint32(nil, uint32(i))))
			}
		}))
		levels := treeLevels(set.files[CellFile])
		if len(levels) != depth {
			t.Errorf("%d entries take %d levels, want %d", count, len(levels), depth)
		}
		for i, level := range levels {
			for _, n := range level {
				if (n.branches == nil) != (i == depth-1) || len(n.entries) < max(1, when(i > 0, maxEntries/2)) {
					t.Errorf("of %d entries, a node at level %d has %d and %d branches", count, i, len(n.entries), len(n.branches))
				}
			}
		}
		for i := range count - 1 {
			if got := must(set.Bytes(must(set.Find(CellFile, ID(2*i+1))))); le.Uint32(got) != uint32(i) {
				t.Fatalf("record %d of %d holds %v", i, count, got)
			}
		}
	}
}

func TestRecordsAroundTheBlockSize(t *testing.T) {
	sizes := []int{0, 1, 251, 252, 253, 504, 505}
	set := openSet(t, writeSet(t, func(w *Writer) {
		for _, size := range sizes {
			check(w.AddRaw(CellFile, ID(size+1), bytes.Repeat([]byte{0xAB}, size)))
		}
	}))
	for _, size := range sizes {
		if got, err := set.Bytes(must(set.Find(CellFile, ID(size+1)))); err != nil || !bytes.Equal(got, bytes.Repeat([]byte{0xAB}, size)) {
			t.Errorf("%d bytes came back as %d (error: %v)", size, len(got), err)
		}
	}
}

func TestFailedWriteLeavesTheOldFiles(t *testing.T) {
	dir := writeSet(t, smallWorld)
	before := must(os.ReadFile(pathOf(dir, PortalFile)))
	for want, rec := range map[string]Record{
		"added twice":       &Palette{ID: shortPalette},
		"not the id of":     &GfxObj{ID: 0x02000001},
		"in 8 bits":         &EnvCell{ID: 0x01010100, Portals: make([]CellPortal, 256)},
		"is not between":    &EnvCell{ID: 0x01010100, Environment: 0x0D010000},
		"where 2 are":       &Setup{ID: 0x02000001, Parts: []ID{1, 2}, Placements: []Placement{{}}},
		"vertex 3":          &GfxObj{ID: 0x01000001, Mesh: Mesh{Polygons: []Polygon{{Vertices: []uint16{3}}}}},
		"levels deep":       &GfxObj{ID: 0x01000001, Mesh: Mesh{PhysicsBSP: BSP{{Pos: 1}, {Pos: 1}}}},
		"lacks a child":     &GfxObj{ID: 0x01000001, Mesh: Mesh{DrawingBSP: BSP{{Portals: []PortalRef{{}}}}}},
		"Windows-1252":      &Region{ID: RegionID, Name: "世界"},
		"unknown hook type": &PhysicsScript{ID: 0x33000001, Steps: []ScriptStep{{Hook: Hook{Type: 27}}}},
	} {
		w := must(NewWriter(dir, WriterOptions{}))
		_ = w.Add(rec)
		smallWorld(w)
		wantError(t, w.Close(), want, rec.recordID().String())
		if left := must(os.ReadDir(dir)); len(left) != int(fileCount) || !bytes.Equal(before, must(os.ReadFile(pathOf(dir, PortalFile)))) {
			t.Errorf("%s: the folder changed, and holds %v", want, left)
		}
	}
}
