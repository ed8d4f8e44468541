package render

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// crowdedTown looks up the sample town's main street from the start, with the whole
// window loaded, and with copies of the town's own server objects added to make 500.
func crowdedTown(t testing.TB) *rig {
	dats := sampletest.Dir(t)
	r := newRig(t, dats)
	start := sampletest.Place(t, "Alderbrook")
	town := start.Cell.Landblock()
	r.load(town, 4, 8)
	r.scene.Camera.Width, r.scene.Camera.Height = 1280, 720
	r.stand(town, start.Origin.Add(world.V(0, -2.75, 2.3)), toward(0, -8))
	figures, dice := r.spawned(dats), rand.New(rand.NewPCG(1, 1))
	for i := 0; len(figures) < 500; i++ {
		f := figures[i]
		at := start.Origin.Add(world.V(40*dice.Float32()-20, 15+30*dice.Float32(), 0))
		f.ID, f.Position.Origin = world.ObjectID(len(figures)+1), at
		f.Position.Cell, _ = town.OutdoorCellAt(at)
		figures = append(figures, f)
	}
	r.scene.Figures = figures
	return r
}

func BenchmarkCrowdedTown(b *testing.B) { crowdedTown(b).measure(b) }

func BenchmarkHall(b *testing.B) {
	dats := sampletest.Dir(b)
	r := newRig(b, dats)
	hall := sampletest.Place(b, "Meeting Hall")
	r.load(hall.Cell.Landblock(), 0, 0)
	r.scene.Camera.Width, r.scene.Camera.Height, r.scene.Figures = 1280, 720, r.spawned(dats)
	r.stand(hall.Cell.Landblock(), hall.Origin.Add(world.V(0, -2.75, 2.3)), toward(0, -8))
	r.measure(b)
}

// measure times whole frames, the driver's work included, and reports the median of the Go side beside that.
func (r *rig) measure(b *testing.B) {
	_, stats := r.shoot()
	var times []time.Duration
	for b.Loop() {
		r.scene.Clock += time.Second / 60
		stats = r.Draw(&r.scene, r.options)
		gl.Finish()
		times = append(times, stats.GoTime)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "go-ms")
	b.ReportMetric(float64(stats.Draws), "draws")
	b.ReportMetric(float64(stats.Triangles), "triangles")
	b.ReportMetric(float64(stats.Figures), "figures")
}

// BenchmarkCompose is the Go side of the crowded town alone.
func BenchmarkCompose(b *testing.B) {
	r := crowdedTown(b)
	r.shoot()
	b.ReportAllocs()
	for b.Loop() {
		r.store.Frame()
		r.composer.compose(&r.scene, r.complete(r.options))
	}
}
