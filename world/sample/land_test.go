package sample_test

import (
	"math"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/spawn"
)

func TestTheIslandFillsTheViewAndHasSeaBeyond(t *testing.T) {
	w := load(t)
	const side, view, firstWater, firstSea, lastWater = dat.LandVertices, 8, 16, 18, 20
	block := func(dx, dy int) *dat.LandBlock {
		id, _ := town.Neighbour(dx, dy)
		return get(w.set.LandBlock(id))(t)
	}
	var roads, lake, sea, highest int
	for dx := -view; dx <= view; dx++ {
		for dy := -view; dy <= view; dy++ {
			b, east, north := block(dx, dy), block(dx+1, dy), block(dx, dy+1)
			for i := range side {
				if b.Height[side*(side-1)+i] != east.Height[i] || b.Height[side*i+side-1] != north.Height[side*i] {
					t.Fatalf("%v does not meet its neighbours", b.ID)
				}
			}
			for i, word := range b.Terrain {
				roads, highest = roads+word.Road(), max(highest, int(b.Height[i]))
				if kind := word.Type(); kind >= firstSea && kind <= lastWater {
					sea++
				} else if kind >= firstWater && kind < firstSea {
					lake++
				}
				if kind := word.Type(); word.Road() != 0 && kind >= firstWater && kind <= lastWater {
					t.Errorf("a road runs into water in %v", b.ID)
				}
			}
		}
	}
	if peak := w.library.Region().Heights[highest]; roads < 100 || lake < 30 || sea > 200 || peak < 350 {
		t.Errorf("in view: %d corners of road, %d of lake and %d of sea, and a peak of %g m", roads, lake, sea, peak)
	}
	for _, word := range block(-18, 3).Terrain {
		if word.Type() != lastWater {
			t.Fatalf("terrain %d far to the west, want deep sea", word.Type())
		}
	}
}

func TestThePlayerMovesAtTheGamesSpeeds(t *testing.T) {
	w := load(t)
	motions := get(w.library.Motions(w.content.Player.MotionTable))(t)
	parts := len(get(w.set.Setup(w.content.Player.Setup))(t).Parts)
	cycles := map[uint32]dat.Motion{}
	for _, c := range motions.Table.Cycles {
		cycles[c.Key&0xFFFF] = c
	}
	const walk, run, turn, sidestep = 0x05, 0x07, 0x0D, 0x0F
	for command, want := range map[uint32]float64{walk: 3.12, run: 4, sidestep: 1.25} {
		clip := cycles[command].Clips[0]
		anim := motions.Animation(clip.Animation)
		if got := float64(anim.RootMotion[0].Origin.Len() * clip.Rate); math.Abs(got-want) > 1e-4 || int(anim.NumParts) != parts {
			t.Errorf("command %#x moves %d parts at %g m/s, want %d at %g", command, anim.NumParts, got, parts, want)
		}
	}
	if cycles[turn].Omega.Z != -1.5 {
		t.Errorf("turning is %v", cycles[turn].Omega)
	}
}

func TestEveryAnimationFitsItsModel(t *testing.T) {
	w := load(t)
	checked := map[[2]dat.ID]bool{}
	for _, o := range w.content.Objects {
		if pair := [2]dat.ID{o.Setup, o.MotionTable}; o.MotionTable == 0 || checked[pair] {
			continue
		}
		checked[[2]dat.ID{o.Setup, o.MotionTable}] = true
		setup, motions := get(w.set.Setup(o.Setup))(t), get(w.library.Motions(o.MotionTable))(t)
		all := append([]dat.Motion(nil), motions.Table.Cycles...)
		for _, links := range motions.Table.Links {
			all = append(all, links.To...)
		}
		etherealHooks := 0
		for _, motion := range all {
			for _, clip := range motion.Clips {
				anim := motions.Animation(clip.Animation)
				if int(anim.NumParts) != len(setup.Parts) || int(max(clip.Low, clip.High)) >= len(anim.Frames) {
					t.Errorf("%s: clip %+v does not fit", o.Name, clip)
				}
				for _, frame := range anim.Frames {
					for _, hook := range frame.Hooks {
						if hook.Type == dat.HookEthereal && hook.On == (hook.Direction == dat.HookForward) {
							etherealHooks++
						}
					}
				}
			}
		}
		if (etherealHooks > 0) != (o.Kind == spawn.Door) {
			t.Errorf("%s has %d ethereal hooks", o.Name, etherealHooks)
		}
	}
}
