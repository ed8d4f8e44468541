package light

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

// row has lights a metre apart along X, the farthest offered first.
func row(count int, reach float32) *Table {
	var t Table
	for i := count; i > 0; i-- {
		t.Add(Light{Pos: world.V(float32(i), 0, 0), Range: reach, Color: world.V(1, 1, 1), Place: Indoors})
	}
	t.Keep(world.Vec3{})
	return &t
}

func places(t *Table, s Set) (xs []float32) {
	for ; s != 0; s >>= 8 {
		xs = append(xs, t.Lights[uint8(s)-1].Pos.X)
	}
	slices.Sort(xs)
	return xs
}

func TestTheNearestAreKeptAndTheLastFade(t *testing.T) {
	lights := row(100, 5).Lights
	first, last := lights[0], lights[len(lights)-1]
	if len(lights) != PerFrame || first.Pos.X != 1 || first.Color.X != 1 || last.Pos.X != PerFrame || last.Color.X > 0.2 {
		t.Errorf("%d lights, from %+v to %+v", len(lights), first, last)
	}
}

func TestReaching(t *testing.T) {
	box := world.Box{Min: world.V(20, -1, -1), Max: world.V(21, 1, 1)}
	for reach, want := range map[float32][]float32{1.5: {19, 20, 21, 22}, 30: {17, 18, 19, 20, 21, 22, 23, 24}} {
		table := row(40, reach)
		if got := places(table, table.Reaching(box, Indoors, nil)); !slices.Equal(got, want) {
			t.Errorf("lights of range %g: got those at %v, want %v", reach, got, want)
		}
		if got := table.Reaching(box, Outdoors, nil); got != 0 {
			t.Errorf("the lights at %v shine outdoors", places(table, got))
		}
	}
}

func TestOnlyASpotlightHasACone(t *testing.T) {
	junk := math.Float32frombits(0xCDCDCDCD) // as in all of the game's lights
	for l, want := range map[dat.Light]bool{
		{Key: dat.SpotLight, ConeAngle: 1}: true, {ConeAngle: 1}: false, {ConeAngle: junk}: false, {Key: dat.SpotLight, ConeAngle: junk}: false,
	} {
		l.Frame = world.At(world.Vec3{})
		got, _ := Of(&l, world.Frame{Rot: world.Facing(90)}, 1, 0)
		share := func(heading float32) float32 {
			return got.Cone.Axis.Dot(world.Facing(heading).Forward()) + got.Cone.Bias
		}
		if want && (share(105) < 1 || share(120) > 0) || !want && got.Cone != (Cone{}) {
			t.Errorf("%+v has the cone %+v", l, got.Cone)
		}
	}
}
