package land

import (
	"slices"

	"portalscope/world"
)

// Resident is a set of applied landblocks. It is a value that never changes, so a
// snapshot can keep it for the price of a slice. The zero value is empty.
type Resident struct {
	blocks []*Block // in id order
}

// With returns the set with these blocks added, each replacing any with its id.
func (r Resident) With(blocks ...*Block) Resident {
	if len(blocks) == 0 {
		return r
	}
	next := Resident{append(make([]*Block, 0, len(r.blocks)+len(blocks)), r.blocks...)}
	for _, b := range blocks {
		if i, found := next.search(b.ID); found {
			next.blocks[i] = b
		} else {
			next.blocks = slices.Insert(next.blocks, i, b)
		}
	}
	return next
}

// Without returns the set less these landblocks.
func (r Resident) Without(ids ...world.LandblockID) Resident {
	if len(ids) == 0 {
		return r
	}
	return Resident{slices.DeleteFunc(slices.Clone(r.blocks), func(b *Block) bool { return slices.Contains(ids, b.ID) })}
}

// Block returns a landblock, or nil if it is not resident.
func (r Resident) Block(id world.LandblockID) *Block {
	if i, found := r.search(id); found {
		return r.blocks[i]
	}
	return nil
}

// Room returns a loaded room, or nil.
func (r Resident) Room(cell world.CellID) *Room { return r.Block(cell.Landblock()).Room(cell) }

// All lists the blocks in id order. The slice is the set's own: do not change it.
func (r Resident) All() []*Block { return slices.Clip(r.blocks) }

// Len is the number of blocks.
func (r Resident) Len() int { return len(r.blocks) }

// search is written out because physics calls it for every step of a sweep.
func (r Resident) search(id world.LandblockID) (int, bool) {
	lo, hi := 0, len(r.blocks)
	for lo < hi {
		if mid := int(uint(lo+hi) >> 1); r.blocks[mid].ID < id {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(r.blocks) && r.blocks[lo].ID == id
}
