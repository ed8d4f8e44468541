package shell

import (
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world/sample/sampletest"
)

// BenchmarkDefaultLayout times all of a frame but Step and GL, while the player runs
// about with the plots full. That includes the sandbox and the recording.
func BenchmarkDefaultLayout(b *testing.B) {
	b.Run("town", func(b *testing.B) { timeLayout(b, "Town square") })
	b.Run("dungeon", func(b *testing.B) { timeLayout(b, "Long Deep") })
}

func timeLayout(b *testing.B, where string) {
	options := testOptions(b)
	options.World.Dats = sampletest.RetailDir(b)
	r := newRig(b, options)
	imgui.CurrentIO().SetDisplaySize(ui.V(1920, 1080))
	for _, place := range []string{"Meeting Hall", where} {
		before := r.now().Teleport.Count
		r.do("say @telepoi " + place)
		r.until(place, func() bool { return r.now().Teleport.Count > before && r.standing() })
	}
	ui.Watch(nil)
	key(imgui.KeyW, true)
	key(imgui.KeyA, true)
	r.Frames(600)
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		r.Frame()
		times = append(times, time.Since(began)-r.host.StepTook())
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
