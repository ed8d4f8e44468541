package land

import (
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// Sabotage lists faults to put into a build on purpose. The zero value is none.
// Anything listed that the landblock does not use is ignored.
type Sabotage struct {
	Hide             []dat.ID       `json:"hide,omitempty"`    // records that are to be missing; a room's is its cell id
	Corrupt          []dat.ID       `json:"corrupt,omitempty"` // records that are to be unreadable
	StripContainment []world.CellID `json:"strip_containment,omitempty"`
	StripMesh        []world.CellID `json:"strip_mesh,omitempty"`
}

func (s Sabotage) none() bool {
	return len(s.Hide)+len(s.Corrupt)+len(s.StripContainment)+len(s.StripMesh) == 0
}

// library returns the library to build from. Tampered records get a cache of their
// own, which ends with the build: a cached model would hide the loss of one of its parts.
func (s Sabotage) library(l *Library) *Library {
	if len(s.Hide) == 0 && len(s.Corrupt) == 0 {
		return l
	}
	private := *l
	private.source, private.cache = tampered{l.source, s, l}, newCache(l.cache.stats.Cap)
	return &private
}

// strip changes rooms of a block that nobody has seen yet, and leaves their shared structures alone.
func (s Sabotage) strip(b *Block) {
	for _, cell := range s.StripContainment {
		if room := b.Room(cell); room != nil {
			record := *room.Structure.Record
			record.CellBSP = nil
			room.Structure = &Structure{Environment: room.Structure.Environment, Record: &record, Bounds: room.Structure.Bounds}
		}
	}
	for _, cell := range s.StripMesh {
		if room := b.Room(cell); room != nil {
			room.HasMesh = false
		}
	}
}

// tampered is a source with some of the records that a build reads hidden or spoiled.
type tampered struct {
	source
	sabotage Sabotage
	sound    *Library // has the large records that name no others, so that each build need not copy them
}

func tamper[K, T any](t tampered, id dat.ID, read func(K) (T, error), k K) (none T, err error) {
	switch {
	case slices.Contains(t.sabotage.Hide, id):
		return none, fmt.Errorf("record %v is hidden on purpose: %w", id, dat.ErrNotFound)
	case slices.Contains(t.sabotage.Corrupt, id):
		return none, fmt.Errorf("record %v is corrupted on purpose", id)
	}
	return read(k)
}

func (t tampered) LandBlock(b world.LandblockID) (*dat.LandBlock, error) {
	return tamper(t, dat.LandBlockID(b), t.source.LandBlock, b)
}

func (t tampered) LandBlockInfo(b world.LandblockID) (*dat.LandBlockInfo, error) {
	return tamper(t, dat.LandBlockInfoID(b), t.source.LandBlockInfo, b)
}

func (t tampered) EnvCell(c world.CellID) (*dat.EnvCell, error) {
	return tamper(t, dat.ID(c), t.source.EnvCell, c)
}

func (t tampered) GfxObj(id dat.ID) (*dat.GfxObj, error) { return tamper(t, id, t.sound.gfxObj, id) }

func (t tampered) Setup(id dat.ID) (*dat.Setup, error) { return tamper(t, id, t.source.Setup, id) }

func (t tampered) DegradeInfo(id dat.ID) (*dat.DegradeInfo, error) {
	return tamper(t, id, t.source.DegradeInfo, id)
}

func (t tampered) Surface(id dat.ID) (*dat.Surface, error) {
	return tamper(t, id, t.source.Surface, id)
}

func (t tampered) Scene(id dat.ID) (*dat.Scene, error) { return tamper(t, id, t.source.Scene, id) }
