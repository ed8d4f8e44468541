package batch

import (
	"slices"
	"testing"

	"portalscope/render/internal/asset"
	"portalscope/world"
)

func skin(blend asset.Blend) *asset.Skin {
	batches := []*asset.Batch{{Run: asset.Run{Blend: blend}}}
	return &asset.Skin{Materials: make([]asset.Material, 2), Plain: batches, Fine: batches}
}

func add(l *List, s *asset.Skin, distance, opacity float32) {
	l.Add(s, &Instance{Origin: world.Vec3{Y: distance}, Opacity: opacity}, distance)
}

// distances lists the instances of each draw.
func distances(l *List, draws []Draw) (all [][]float32) {
	for _, d := range draws {
		var one []float32
		for _, in := range l.Instances[d.From:][:d.Instances] {
			one = append(one, in.Origin.Y)
		}
		all = append(all, one)
	}
	return all
}

func TestOrder(t *testing.T) {
	rock, wall, leaves, glass, fire := skin(asset.Opaque), skin(asset.Opaque), skin(asset.Clipped), skin(asset.Translucent), skin(asset.Additive)
	var l List
	var pass Pass
	for range 2 { // the second frame must owe nothing to the first
		l.Reset()
		add(&l, leaves, 1, 1)
		add(&l, rock, 9, 1)
		add(&l, fire, 50, 0.5)
		add(&l, wall, 5, 1)
		add(&l, rock, 6, 1)
		add(&l, glass, 2, 1)
		add(&l, glass, 8, 1)
		add(&l, glass, 7, 1)
		add(&l, rock, 4, 0.5)
		l.Flush(&pass)
		if got := distances(&l, pass.Solid); !slices.EqualFunc(got, [][]float32{{5}, {9, 6}, {1}}, slices.Equal) {
			t.Errorf("solid: %v", got)
		}
		if got := distances(&l, pass.Blended); !slices.EqualFunc(got, [][]float32{{8, 7}, {4}, {2}, {50}}, slices.Equal) || !pass.Blended[1].Fading {
			t.Errorf("blended: %v", got)
		}
		if len(l.Materials) != 10 {
			t.Errorf("five skins have %d materials", len(l.Materials))
		}
	}
}

func TestASecondPassBlendsNothingAgain(t *testing.T) {
	rock := skin(asset.Opaque)
	var l List
	var first, second Pass
	l.Reset()
	add(&l, rock, 1, 1)
	l.Flush(&first)
	l.SolidOnly = true
	add(&l, rock, 2, 1)
	add(&l, rock, 3, 0.5)
	add(&l, skin(asset.Additive), 4, 1)
	l.Flush(&second)
	if got := distances(&l, slices.Concat(first.Solid, second.Solid, second.Blended)); !slices.EqualFunc(got, [][]float32{{1}, {2}}, slices.Equal) {
		t.Errorf("got %v", got)
	}
}

func TestShadowsOnTheGroundAreDrawnFirstAndTogether(t *testing.T) {
	shadow, glass := skin(asset.Translucent), skin(asset.Translucent)
	shadow.Mesh, shadow.Plain[0].Underfoot = &asset.Mesh{}, true
	var l List
	var pass Pass
	l.Reset()
	for _, at := range []world.Vec3{{Y: 2, Z: -1}, {Y: 3, Z: 1}, {Y: 9, Z: -1}} { // the second is overhead
		l.Add(shadow, &Instance{Origin: at, Rot: world.North(), Opacity: 1}, at.Y)
	}
	add(&l, glass, 5, 1)
	if l.Flush(&pass); !slices.EqualFunc(distances(&l, pass.Blended), [][]float32{{2, 9}, {5}, {3}}, slices.Equal) {
		t.Errorf("blended: %v", distances(&l, pass.Blended))
	}
}
