package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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
		targets = append(targets, roomTargets(set, id, stored[id])...)
		if len(targets) > mostTargets {
			return nil, fmt.Errorf("the files claim over %d rooms; the game has 734,976", mostTargets)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

// RoomsOf is Rooms for one landblock. It fails if the files have nothing of it.
func RoomsOf(set *dat.Set, id world.LandblockID) ([]Target, error) {
	var cells []world.CellID
	for i := range world.MaxRooms {
		_, err := set.Find(dat.CellFile, dat.ID(id.Room(i)))
		if err == nil {
			cells = append(cells, id.Room(i))
		} else if !errors.Is(err, dat.ErrNotFound) {
			return nil, fmt.Errorf("the rooms cannot be listed: %w", err)
		}
	}
	if _, err := set.Find(dat.CellFile, dat.LandBlockInfoID(id)); err == nil || len(cells) > 0 {
		return roomTargets(set, id, cells), nil
	}
	if _, err := set.LandBlock(id); errors.Is(err, dat.ErrNotFound) {
		return nil, fmt.Errorf("the DAT files have no landblock %v", id)
	}
	return nil, nil
}

// roomTargets lists the cells that are stored of a landblock, and those that it claims.
func roomTargets(set *dat.Set, id world.LandblockID, cells []world.CellID) (targets []Target) {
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
	return targets
}

// ParseLandblock reads a landblock's id, or a cell id or a location that lies in it.
func ParseLandblock(text string) (world.LandblockID, error) {
	var id world.LandblockID
	if id.UnmarshalText([]byte(strings.TrimSpace(text))) == nil {
		return id, nil
	}
	at, err := world.ParseLocation(text)
	if err != nil {
		return 0, fmt.Errorf("%.60q names no landblock: want its id, such as 0x0125, a cell id or a location", text)
	}
	return at.Cell.Landblock(), nil
}
