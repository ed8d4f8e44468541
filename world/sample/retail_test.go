package sample

import (
	"os"
	"path/filepath"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// TestMainland writes a strip of the enlarged world, from the town eastward.
func TestMainland(t *testing.T) {
	town := homeIsland.Town
	size := scale{cellRecords: 14_000, portalRecords: 2_000, sharpPictures: 3, provinces: 2, firstColumn: town.X(), lastColumn: town.X() + 3}
	dir, done := t.TempDir(), 0.0
	must(t, enlarged(size).replace(dir, func(now float64, stage string) {
		if now < done {
			t.Errorf("progress fell from %v to %v at %q", done, now, stage)
		}
		done = now
	}))
	set, err := dat.Open(dir)
	must(t, err)
	defer set.Close()
	library, err := land.NewLibrary(set, land.Options{})
	must(t, err)

	var records [dat.HighResFile + 1]int
	villages, dungeons, shapes := 0, 0, map[dat.ID]bool{}
	for _, file := range set.Files() {
		for e, err := range set.Entries(file) {
			must(t, err)
			records[file]++
			id := world.CellID(e.ID).Landblock()
			if file != dat.CellFile || e.ID != dat.LandBlockInfoID(id) || id == harbourIsland.Town {
				continue
			}
			block, err := library.Build(t.Context(), id, land.Near)
			if must(t, err); len(block.Faults) > 0 {
				t.Errorf("landblock %v: %v", id, block.Faults)
			}
			for _, building := range block.Buildings {
				if at := building.Frame.Origin; block.Terrain.HeightAt(at.X+5, at.Y+5) != at.Z {
					t.Errorf("landblock %v: the house at %v is not on level ground", id, at)
				}
			}
			if block.Dungeon {
				dungeons++
				shapes[block.Rooms[0].Structure.Environment] = true
			} else if len(block.Buildings) > 0 {
				villages++
			}
		}
	}
	if cells, portals := records[dat.CellFile], records[dat.PortalFile]; cells < size.cellRecords || cells > size.cellRecords+2000 ||
		portals < size.portalRecords || portals > size.portalRecords+10 || records[dat.HighResFile] != size.sharpPictures+1 {
		t.Errorf("records by file: %v, want about %+v", records, size)
	}
	if villages < 10 || dungeons < 8 || len(shapes) != size.provinces+1 {
		t.Errorf("%d villages, and %d dungeons with %d sets of shapes", villages, dungeons, len(shapes))
	}
	for y := range world.BlocksPerSide - 1 {
		read := func(dx, dy int) *dat.LandBlock {
			id, _ := world.LandblockAt(town.X()+dx, y+dy)
			block, err := set.LandBlock(id)
			must(t, err)
			return block
		}
		here, east, north := read(0, 0), read(1, 0), read(0, 1)
		for i := range dat.LandVertices {
			const n = dat.LandVertices
			if here.Height[(n-1)*n+i] != east.Height[i] || here.Height[i*n+n-1] != north.Height[i*n] {
				t.Fatalf("the ground cracks at the edge of %v", here.ID)
			}
		}
	}

	must(t, set.Close())
	must(t, generator(func(dir string, _ Progress) error {
		return os.WriteFile(filepath.Join(dir, dat.PortalFile.String()), nil, 0o644)
	}).replace(dir, nil))
	if _, err := os.Stat(filepath.Join(dir, dat.HighResFile.String())); err == nil {
		t.Error("a small world was left with the large one's high-resolution file")
	}
}
