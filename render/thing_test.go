package render

import (
	"testing"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
)

func TestBillboardsFaceTheEye(t *testing.T) {
	var c composer
	frame := world.Frame{Origin: world.V(3, 4, -12), Rot: world.Facing(70)}
	c.camera.Rot = vis.LookAlong(frame.Origin)
	for _, front := range []world.Vec3{{Y: -1}, {Y: 1}, {X: 1}} {
		for mode, want := range map[dat.Billboard]world.Vec3{
			dat.BillboardNone:   frame.Rot.Rotate(front),
			dat.BillboardFull:   frame.Origin.Neg().Unit(),
			dat.BillboardAboutZ: frame.Origin.Flat().Neg().Unit(),
		} {
			var in batch.Instance
			c.place(&in, &asset.Level{Skin: &asset.Skin{Mesh: &asset.Mesh{Flat: front}}, Billboard: mode}, frame, c.camera.Rot)
			if got, up := in.Rot.Rotate(front), in.Rot.Rotate(world.Vec3{Z: 1}); got.Sub(want).Len() > 1e-4 || up.Z <= 0 {
				t.Errorf("in mode %d a card that faces %v turns to %v with its top to %v, want %v", mode, front, got, up, want)
			}
		}
	}
}
