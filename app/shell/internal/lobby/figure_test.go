package lobby

import (
	"errors"
	"slices"
	"testing"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/land"
)

func TestABodyWithNoClothesOfItsOwnWearsItsPeoples(t *testing.T) {
	const undeadAsMade, undead, shirt, chest dat.ID = 0x02001A0F, 0x02001A0E, 0x10000001, 0x01000009
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	if err != nil {
		t.Fatal(err)
	}
	fit := dat.ClothingFit{Key: undead, Parts: []dat.ClothedPart{{Part: 9, GfxObj: chest}}}
	err = errors.Join(
		w.Add(&dat.Region{ID: dat.RegionID}), w.Add(&dat.Setup{ID: undeadAsMade}),
		w.Add(&dat.ClothingTable{ID: shirt, Bodies: []dat.ClothingFit{fit}}), w.Close(),
	)
	if err != nil {
		t.Fatal(err)
	}
	set, err := dat.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	library, err := land.NewLibrary(set, land.Options{})
	if err != nil {
		t.Fatal(err)
	}
	figure, err := dress(library, &dat.Gender{Setup: undeadAsMade, Shirts: []dat.Gear{{ClothingTable: shirt}}}, &msg.Looks{})
	if err != nil || figure.Model.ID != undeadAsMade || !slices.Equal(figure.Look.Parts, []land.PartSwap{{Part: 9, GfxObj: chest}}) {
		t.Errorf("the figure has the parts %v, with the error %v", figure.Look.Parts, err)
	}
}
