package host_test

import (
	"slices"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func TestTheGamesOwnFilesStartInTown(t *testing.T) {
	options := apptest.Options(t)
	options.World.Dats = sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		table, err := set.CharGen()
		if err != nil {
			t.Fatal(err)
		}
		table.StarterAreas[0].Locations[0].Cell = 0x860201AD
		return []dat.Record{table}
	})
	for inTown, want := range map[bool]world.CellID{true: 0xA9B40019, false: 0x860201AD} {
		options.InTown = inTown
		p := apptest.Open(t, options)
		if got := p.Run("wait teleport.destination != 0").Teleport.Destination; got != want {
			t.Errorf("with InTown %t it starts in %v, want %v", inTown, got, want)
		}
		if !slices.ContainsFunc(p.Places(), func(place spawn.Place) bool { return place.Name == "Holtburg" }) {
			t.Error("Holtburg is not among the places")
		}
	}
}

func TestRoomsLoadByIDAndNotByCount(t *testing.T) {
	hall := sampletest.Place(t, "Meeting Hall")
	options := apptest.Options(t)
	options.World.Dats = sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		info, err := set.LandBlockInfo(hall.Cell.Landblock())
		if err != nil {
			t.Fatal(err)
		}
		info.NumCells = 3
		return []dat.Record{info}
	})
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("teleport %v\narrive\nexpect teleport.outcome == 'ready' && player.cell == %v\nwalkto 30 -70\nexpect server.refusals == 0", hall, hall.Cell)
}
