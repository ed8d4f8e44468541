package render

import (
	"strings"
	"testing"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

const lifestone dat.ID = 0x020002EE

func lifestoneOf(t *testing.T, set *dat.Set) *dat.Setup {
	setup, err := set.Setup(lifestone)
	must(t, err)
	setup.DefaultScript = 0
	return setup
}

// piecesOf counts the meshes that are drawn of a model which hangs alone in the sky.
func (r *rig) piecesOf(id dat.ID, distance, scale float32) int {
	model, err := r.lib.Model(id)
	must(r, err)
	r.scene.Figures, r.scene.Resident = nil, land.Resident{}.With(&land.Block{ID: 0xA9B4, Detail: land.Near})
	r.stand(0xA9B4, world.V(90, 0, 500), world.V(0, 1, 0))
	_, empty := r.shoot()
	r.scene.Figures = []land.Figure{{ID: 1, Model: model, Scale: scale, Position: world.Position{Cell: 0xA9B40019, Frame: world.At(world.V(90, distance, 500))}}}
	_, stats := r.shoot()
	return stats.Instances - empty.Instances
}

func TestALevelEndsAtItsMaximumTimesThePartsHeightScale(t *testing.T) {
	const stretched = lifestone + 1
	r := newRig(t, sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		plain, tall := lifestoneOf(t, set), lifestoneOf(t, set)
		tall.ID, tall.Scales = stretched, []world.Vec3{world.V(1, 1, 1.5), world.V(1, 1, 1), world.V(1, 1, 1)}
		return append(sampletest.Levelled(t, set, plain.Parts[0], 10), plain, tall)
	}))
	for _, c := range []struct {
		model       dat.ID
		scale, ends float32
	}{{lifestone, 1, 60}, {lifestone, 2, 120}, {stretched, 1, 90}} {
		if near, far := r.piecesOf(c.model, c.ends-1, c.scale), r.piecesOf(c.model, c.ends+1, c.scale); far >= near {
			t.Errorf("%+v: %d pieces just before its end, and %d just after", c, near, far)
		}
	}
}

func TestAMissingPartIsLeftOut(t *testing.T) {
	const lacking, lost = lifestone + 1, lifestone + 2
	r := newRig(t, sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		some, none := lifestoneOf(t, set), lifestoneOf(t, set)
		some.ID, some.Parts[0], some.Parts[2] = lacking, 0, 0x0100EEEE
		none.ID, none.Parts = lost, []dat.ID{0x0100EEEE, 0x0100EEEE, 0x0100EEEE}
		return []dat.Record{some, none}
	}))
	if got := r.piecesOf(lacking, 5, 1); got != 1 {
		t.Errorf("%d pieces are drawn of a model with one part left", got)
	}
	if r.piecesOf(lost, 2, 1) == 0 {
		t.Error("a model with no part left has no marker")
	}
}

// Backing away from a house, its rooms go in the step in which its shell loses its openings.
func TestRoomsShowOnlyInAShellWithOpenings(t *testing.T) {
	const town world.LandblockID = 0xA9B4
	r := newRig(t, sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		info, err := set.LandBlockInfo(town)
		must(t, err)
		info.Objects, info.Buildings = nil, info.Buildings[3:4] // the cottage, whose front faces east
		return append(sampletest.Levelled(t, set, info.Buildings[0].Model, 10, lifestoneOf(t, set).Parts[0]), info)
	}))
	r.load(town, 0, 0)
	house := &r.scene.Resident.Block(town).Buildings[0]
	for distance, open := range map[float32]bool{54: true, 59.9: true, 60.1: false, 75: false} {
		r.stand(town, house.Bounds.Center().Add(world.V(distance, 0, 0)), world.V(-1, 0, 0))
		_, stats := r.shoot()
		if (stats.Rooms > 0) != open {
			t.Errorf("from %v m, %d rooms are drawn", distance, stats.Rooms)
		}
		why := r.scene.Flood.Explain(r.scene.Resident, house.Portals[0].To)
		if !open && (why.Reason != vis.ReasonOutOfRange || !strings.Contains(why.Sentence, "level of detail")) {
			t.Errorf("from %v m: %s", distance, why.Sentence)
		}
	}
}
