package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// Rooms lists every room that the files hold or that a landblock says it has.
func Rooms(ctx context.Context, set *dat.Set) ([]Target, error) {
	const mostTargets = 20_000_000
	stored := map[world.LandblockID][]world.CellID{}
	for entry, err := range set.Entries(dat.CellFile) {
		if err != nil {
			return nil, fmt.Errorf("the rooms cannot be listed: %w", err)
		}
		cell := world.CellID(entry.ID)
		switch id := cell.Landblock(); {
		case !id.OnGrid():
		case cell.Indoors():
			stored[id] = append(stored[id], cell)
		case entry.ID == dat.LandBlockInfoID(id):
			stored[id] = slices.Clip(stored[id]) // it may claim rooms that are all missing
		}
	}
	var targets []Target
	for _, id := range slices.Sorted(maps.Keys(stored)) {
		cells := stored[id]
		if info, err := set.LandBlockInfo(id); err == nil && info.NumCells <= world.MaxRooms {
			for i := range int(info.NumCells) {
				cells = append(cells, id.Room(i))
			}
		} else if len(cells) == 0 {
			cells = append(cells, id.Room(0)) // to carry the finding
		}
		slices.Sort(cells)
		for i, cell := range slices.Compact(cells) {
			at := world.Position{Cell: cell, Frame: world.At(world.Vec3{})}
			targets = append(targets, Target{Location: world.Location{Position: at}, Anywhere: true, whole: i == 0})
		}
		if len(targets) > mostTargets {
			return nil, fmt.Errorf("the files claim over %d rooms; the game has 734,976", mostTargets)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return targets, nil
}
