package land_test

import (
	"testing"

	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

// BenchmarkColdBuild builds places of the sample world from freshly opened files and an empty cache.
func BenchmarkColdBuild(b *testing.B) {
	dir := sampletest.Dir(b)
	for _, place := range []string{"Meeting Hall", "Town square", "Long Deep"} {
		id := sampletest.Place(b, place).Cell.Landblock()
		b.Run(place, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				set, err := dat.Open(dir)
				if err != nil {
					b.Fatal(err)
				}
				lib, err := land.NewLibrary(set, land.Options{})
				if err != nil {
					b.Fatal(err)
				}
				block, err := lib.Build(b.Context(), id, land.Near)
				if err != nil || len(block.Faults) > 0 {
					b.Fatal(err, block)
				}
				b.ReportMetric(float64(len(block.Rooms)), "rooms")
				_ = set.Close()
			}
		})
	}
}
