package sight_test

import (
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/app/sight"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

func TestWhatALevelOfDetailHidesCannotBePicked(t *testing.T) {
	now := *apptest.Start(t).Described()
	ahead := now.View.Camera.Position
	ahead.Frame = world.At(ahead.Origin.Add(ahead.Rot.Forward().Scale(1.5)))
	const plinth dat.ID = 0x020002EE
	for maxDist, shows := range map[float32]bool{10: true, 0: false} {
		var mesh dat.ID
		set, err := dat.Open(sampletest.Edited(t, func(set *dat.Set) []dat.Record {
			setup, err := set.Setup(plinth)
			if err != nil {
				t.Fatal(err)
			}
			mesh = setup.Parts[1]
			return sampletest.Levelled(t, set, mesh, maxDist)
		}))
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		library, _ := land.NewLibrary(set, land.Options{})
		model, err := library.Model(mesh)
		if err != nil {
			t.Fatal(err)
		}
		at, _ := now.View.Camera.Project(ahead.Origin)

		asStatic := now
		block := &land.Block{ID: ahead.Cell.Landblock(), Detail: land.Near, Statics: []land.Static{
			{Model: model, Cell: ahead.Cell, Frame: ahead.Frame, Scale: 1, Sphere: world.Sphere{Center: ahead.Origin, Radius: 2}},
		}}
		asStatic.View.Blocks = now.View.Blocks.With(block)
		if hit, _ := sight.Pick(&asStatic, now.View.Camera, at); (hit.Record == mesh) != shows {
			t.Errorf("a static that ends at %v m: the click hits %+v", maxDist, hit)
		}

		asObject := now
		asObject.View.Figures = []land.Figure{{ID: now.Player.ID, Model: model, Position: ahead, Scale: 1}}
		if hit, _ := sight.Pick(&asObject, now.View.Camera, at); (hit.Record == mesh) != shows {
			t.Errorf("an object that ends at %v m: the click hits %+v", maxDist, hit)
		}
		if answer := sight.Object(&asObject, now.Player.ID); (answer.Reason == sight.Hidden) == shows {
			t.Errorf("an object that ends at %v m: %s", maxDist, answer.Sentence)
		}
	}
}
