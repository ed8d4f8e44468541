package panels

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world/sample/sampletest"
	"portalscope/world/zone"
)

func TestTheZoneLane(t *testing.T) {
	r := newRig(t, "Teleport")
	const slow = 4321
	zones := zone.NewLog(time.Now())
	for number := 1001; number <= 6000; number++ {
		zones.BeginFrame(number, zone.Sandbox)
		zones.Begin(zone.Flood)
		if number == slow {
			time.Sleep(300 * time.Millisecond)
		}
		zones.EndFrame()
	}
	r.Context.Zones = zones
	var lane zoneLane
	paints := func(first, last int, starts ...string) {
		t.Helper()
		r.Window(900, 200, func() { lane.draw(&r.Context, ui.Rect{Min: ui.V(10, 10), Max: ui.V(810, 74)}, first, last) })
		r.Frames(2)
		for _, start := range starts {
			if !slices.ContainsFunc(r.Names(), func(name string) bool { return strings.HasPrefix(name, start) }) {
				t.Errorf("frames %d to %d do not paint %q, only %q", first, last, start, r.Names())
			}
		}
	}
	worst := fmt.Sprintf("Frame %d took", slow)
	paints(1, 900, "No zones are kept")
	paints(1, 6000, worst, "No zones are kept")
	paints(1, 200000, worst)
	paints(slow-1, slow+1, worst, "Step 3", "flood 3")

	imgui.CurrentIO().AddMousePosEvent(410, 15)
	r.Shows(worst, ": flood")
}

func TestTheBuildOpensInTheTeleportPanel(t *testing.T) {
	r := newRig(t, "Teleport")
	r.Play(fmt.Sprintf("fault delay %v 40", sampletest.Place(t, "Meeting Hall").Cell))
	r.Visit("Meeting Hall")
	if text := r.Text(); !strings.Contains(text, "Building took") || strings.Contains(text, "injected") {
		t.Errorf("before a click it shows: %s", text)
	}
	r.Click("build")
	r.Shows("reading", "rooms", "collision", "an injected delay of 40 frames")
}
