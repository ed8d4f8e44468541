package vis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

// strolls are level views at head height from all over a landblock's rooms, or its streets if it has buildings.
func strolls(block *land.Block) []vis.Camera {
	rng := rand.New(rand.NewPCG(1, 1))
	cameras := make([]vis.Camera, 2000)
	for i := range cameras {
		room := &block.Rooms[rng.IntN(len(block.Rooms))]
		size := room.Bounds.Max.Sub(room.Bounds.Min)
		cell, eye := room.ID, room.Bounds.Center().Add(size.Mul(world.V(rng.Float32()-0.5, rng.Float32()-0.5, 0)).Scale(0.6))
		eye.Z = min(eye.Z, room.Bounds.Min.Z+2.25)
		if len(block.Buildings) > 0 && i%2 == 0 {
			eye = world.V(192*rng.Float32(), 192*rng.Float32(), 0)
			eye.Z = block.Terrain.HeightAt(eye.X, eye.Y) + 2.25
			cell, _ = block.ID.OutdoorCellAt(eye)
		}
		cameras[i] = camera(cell, eye, world.Facing(360*rng.Float32()).Forward())
	}
	return cameras
}

// benchmarkViews reports percentiles over the views. Each view counts at its best, to leave out other processes.
func benchmarkViews(b *testing.B, resident land.Resident, cameras []vis.Camera) {
	var f vis.Flood
	rooms, best := 0, make([]time.Duration, len(cameras))
	timed := func(c vis.Camera) time.Duration {
		start := time.Now()
		f.Run(c, resident, vis.Options{})
		return time.Since(start)
	}
	for i, c := range cameras {
		rooms += f.Run(c, resident, vis.Options{}).Stats.Cells
		best[i] = timed(c)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(cameras) {
		best[i] = min(best[i], timed(cameras[i]))
	}
	slices.Sort(best)
	b.ReportMetric(float64(best[len(best)/2])/1e3, "p50-µs")
	b.ReportMetric(float64(best[len(best)*99/100])/1e3, "p99-µs")
	b.ReportMetric(float64(rooms)/float64(len(cameras)), "rooms")
}

// BenchmarkFlood runs at 1080p in each landblock of the sample world that has rooms.
func BenchmarkFlood(b *testing.B) {
	w := sampleWorld(b)
	for _, block := range w.resident.All() {
		b.Run(fmt.Sprintf("%v/rooms=%d", block.ID, len(block.Rooms)), func(b *testing.B) {
			benchmarkViews(b, w.resident, strolls(block))
		})
	}
}

func BenchmarkLargeDungeon(b *testing.B) {
	w := sampleWorld(b)
	benchmarkViews(b, w.resident, strolls(w.resident.Block(sampletest.Place(b, "Long Deep").Cell.Landblock())))
}

// BenchmarkClone is what a snapshot pays to keep the result of a view in the sample town.
func BenchmarkClone(b *testing.B) {
	w := sampleWorld(b)
	var results []*vis.Result
	for _, c := range strolls(w.resident.Block(sampletest.Place(b, "Town square").Cell.Landblock()))[:100] {
		results = append(results, run(c, w.resident))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		results[i%len(results)].Clone()
	}
}

// BenchmarkSameView shows that the cost follows the view and not the size of the dungeon.
func BenchmarkSameView(b *testing.B) {
	for _, size := range []int{10, 4100} {
		p := newPlan(planBlock)
		cells := p.corridor(size)
		resident := p.done()
		p.block.Room(cells[9]).Visible = cells[:9]
		b.Run(fmt.Sprintf("rooms=%d", size), func(b *testing.B) {
			benchmarkViews(b, resident, []vis.Camera{camera(cells[9], world.V(2, 95, 2), north.Neg())})
		})
	}
}

// BenchmarkWorstHalls looks across 144 rooms that are open on all sides, with and without pillars at their corners.
func BenchmarkWorstHalls(b *testing.B) {
	for _, jamb := range []float32{0, 1} {
		p := newPlan(planBlock)
		p.hall(12, jamb)
		b.Run(fmt.Sprintf("pillars=%v", jamb > 0), func(b *testing.B) { benchmarkViews(b, p.done(), strolls(p.block)) })
	}
}
