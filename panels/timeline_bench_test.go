package panels

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/panels/ui"
	"portalscope/world/entity"
)

// BenchmarkTenTracks times a whole ImGui frame of the Timeline, 1920 pixels wide, over an hour
// of running about. While zooming, every track is summed up again in every frame.
func BenchmarkTenTracks(b *testing.B) {
	const anHour = 60 * 60 * 60
	r := newRig(b, "Timeline")
	r.Play("plot default\nplot player.heading")
	places, random, hands := []string{"Alderbrook", "Meeting Hall", "Saltmere", "Long Deep"}, rand.New(rand.NewPCG(1, 2)), testHands
	for n := range anHour {
		if n%7200 == 0 {
			r.run("say @telepoi " + places[n/7200%len(places)])
		}
		if n%45 == 0 {
			hands.Controls = entity.Controls{Forward: random.IntN(3) > 0, TurnLeft: random.IntN(2) == 0}
		}
		r.Host.Step(host.FrameTime+time.Duration(random.IntN(1e6)-5e5), hands)
	}
	r.filled()
	first, last := r.Host.Tape().Span()
	if tracks := len(r.Host.Tracks()); tracks != 10 || last-first < anHour {
		b.Fatalf("there are %d tracks over frames %d to %d", tracks, first, last)
	}
	imgui.CurrentIO().SetDisplaySize(ui.V(1920, 1080))
	ui.Watch(nil)
	timeline := r.panel("Timeline")
	draw := func() time.Duration {
		began := time.Now()
		imgui.NewFrame()
		imgui.SetNextWindowPos(ui.V(0, 0))
		imgui.SetNextWindowSize(ui.V(1920, 460))
		imgui.Begin("Timeline")
		r.draw(timeline)
		imgui.End()
		imgui.Render()
		return time.Since(began)
	}
	median := func(unit string, before func(i int)) {
		times := make([]time.Duration, 500)
		for i := range times {
			before(i)
			times[i] = draw()
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, unit)
	}
	for b.Loop() {
		median("zooming-ms", func(i int) { r.Set.lens.zoom = stretch{first + 10*i, last - 10*i} })
		r.Set.lens.zoom = stretch{}
		median("playing-ms", func(int) { r.Host.Step(host.FrameTime, hands) })
	}
}
