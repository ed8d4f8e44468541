package land

import (
	"math"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// Places and records of the sample world. The conformance world has the same landblocks.
const (
	town        world.LandblockID = 0xA9B4
	woods       world.LandblockID = 0xA8B3
	hall        world.LandblockID = 0x0125
	arrival     world.CellID      = 0x01250126
	undrawnRoom world.CellID      = 0x01250135

	human       dat.ID = 0x02000001
	humanMotion dat.ID = 0x09000001
	chandelier  dat.ID = 0x0200A00D
	flowers     dat.ID = 0x0100A00A // has levels of detail
	tavern      dat.ID = 0x0100A0C2
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func sample(t testing.TB, options Options) *Library { return open(t, sampletest.Dir(t), options) }

func conformance(t testing.TB, options Options) *Library {
	return open(t, worldtest.Conformance(t, "world"), options)
}

func open(t testing.TB, dir string, options Options) *Library {
	set := must(dat.Open(dir))(t)
	t.Cleanup(func() { _ = set.Close() })
	return must(NewLibrary(set, options))(t)
}

func build(t testing.TB, l *Library, id world.LandblockID) *Block {
	return must(l.Build(t.Context(), id, Near))(t)
}

func within(got, want, tolerance float32) bool {
	return math.Abs(float64(got-want)) <= float64(tolerance)
}
