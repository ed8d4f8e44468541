package render

import (
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

// BenchmarkTeleports counts GL objects at the same place after 10 teleports and after 1,000.
// The picture is tiny, since it is not what is measured.
func BenchmarkTeleports(b *testing.B) {
	useGL(b)
	settings := frame.DefaultSettings()
	settings.Cover, settings.NearRadius, settings.FarRadius = frame.StyleNone, 1, 2
	h, err := host.Open(b.Context(), host.Options{World: host.World{Dats: sampletest.Dir(b)}, Settings: settings, Memory: 1})
	must(b, err)
	defer h.Close()
	r, err := New(h.Library())
	must(b, err)
	defer r.Close()

	step := func() *frame.Snapshot {
		return h.Step(host.FrameTime, frame.Hands{Viewport: frame.Size{Width: 32, Height: 18}})
	}
	// draw never settles, which would free what a window keeps.
	draw := func(frames int) (stats Stats) {
		for n := 0; n < frames || stats.Pending > 0; n++ {
			view := &h.Latest().View
			stats = r.Draw(&Scene{Camera: view.Camera, Flood: view.Flood, Resident: view.Blocks, Figures: view.Figures, Player: view.Player}, Options{})
			if stats.Pending > 0 {
				must(b, r.store.Wait(b.Context()))
			}
		}
		return stats
	}
	arrive := func(count int) {
		for s := step(); s.Teleport.Count < count || s.Teleport.InTransit; {
			s = step()
		}
	}
	var round []world.Location
	for _, name := range []string{"Portal Hub", "Meeting Hall", "Saltmere"} {
		round = append(round, world.Location{Position: sampletest.Place(b, name), HasHeight: true})
	}
	arrive(1)
	for b.Loop() {
		var weights []Stats
		for n := 1; n <= 1000; n++ {
			must(b, h.Do(frame.Command{Verb: frame.DoTeleport, Location: round[n%len(round)]}))
			arrive(h.Latest().Teleport.Count + 1)
			if draw(1); n == 10 || n == 1000 {
				weights = append(weights, draw(2*keepFrames))
			}
		}
		b.ReportMetric(float64(weights[1].GLObjects-weights[0].GLObjects), "more-objects")
		b.ReportMetric(float64(weights[1].GPUBytes-weights[0].GPUBytes)/1e6, "more-MB")
		b.ReportMetric(float64(weights[1].GLObjects), "objects")
	}
}

func TestNothingAppearsOnceNothingIsLacking(t *testing.T) {
	r := sampleRig(t)
	start := sampletest.Place(t, "Alderbrook")
	town, eye := start.Cell.Landblock(), start.Origin.Add(world.V(0, 0, 2))
	r.load(town, 0, 0)
	r.stand(town, eye, toward(180, 60)) // with little of the town in view
	r.scene.Cover.Fade, r.options.UploadBudget = 1, 64<<10
	if r.Draw(&r.scene, r.options).Lacking == 0 {
		t.Fatal("a new renderer lacks nothing")
	}
	for r.Draw(&r.scene, r.options).Lacking > 0 {
		must(t, r.store.Wait(t.Context()))
	}
	for heading := range 4 {
		r.stand(town, eye, toward(90*float64(heading), 0))
		r.store.Frame()
		if r.composer.compose(&r.scene, r.complete(r.options)); r.store.Pending() > 0 {
			t.Errorf("toward %d degrees, %d models are yet to appear", 90*heading, r.store.Pending())
		}
	}
}

func TestRangeAndCoarsenessSpareTrianglesAndNoRoom(t *testing.T) {
	r := sampleRig(t)
	start := sampletest.Place(t, "Alderbrook")
	r.load(start.Cell.Landblock(), 1, 1)
	r.stand(start.Cell.Landblock(), start.Origin.Add(world.V(0, 0, 2)), toward(0, 0))
	_, full := r.shoot()
	for _, r.options = range []Options{{Range: 30}, {Coarseness: 3}} {
		if _, less := r.shoot(); less.Triangles >= full.Triangles || less.Rooms != full.Rooms {
			t.Errorf("%+v draws %d of %d triangles, and %d of %d rooms", r.options, less.Triangles, full.Triangles, less.Rooms, full.Rooms)
		}
	}
}
