package stream

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/land"
)

// Store holds what a Window's applied jobs built. It is no part of the saved state:
// the same jobs build the same things again. The zero value is empty.
type Store struct {
	Blocks land.Resident
	assets map[dat.ID]entity.Asset
}

// Apply takes in the results of applied events, which costs a pointer each.
func (s *Store) Apply(events []Event) {
	var blocks []*land.Block
	for _, e := range events {
		if e.Job.ForBlock() {
			blocks = append(blocks, e.Result.Block)
			continue
		}
		if s.assets == nil {
			s.assets = map[dat.ID]entity.Asset{}
		}
		s.assets[e.Job.Asset] = e.Result.Asset
	}
	if len(blocks) > 0 {
		s.Blocks = s.Blocks.With(blocks...)
	}
}

// DropBlocks lets landblocks go.
func (s *Store) DropBlocks(ids []world.LandblockID) { s.Blocks = s.Blocks.Without(ids...) }

// DropAssets lets records go.
func (s *Store) DropAssets(ids []dat.ID) {
	for _, id := range ids {
		delete(s.assets, id)
	}
}

// Asset returns a record once it has been applied.
func (s *Store) Asset(id dat.ID) (asset entity.Asset, applied bool) {
	asset, applied = s.assets[id]
	return asset, applied
}
