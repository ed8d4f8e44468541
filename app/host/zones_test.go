package host_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/internal/apptest"
	"portalscope/app/script"
	"portalscope/app/teleport"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/zone"
)

func TestEachPhaseOfStepIsTimedAndReplaysAreNot(t *testing.T) {
	p := apptest.Start(t)
	newest := p.Run("step 700").Frame
	before := *p.Zones().Frame(newest)
	var phases []zone.Phase
	for phase := range before.Phases {
		phases = append(phases, phase)
	}
	for phase := zone.Sandbox; phase <= zone.Breakpoints; phase++ {
		if !slices.Contains(phases, phase) {
			t.Errorf("%q is not among %v", phase, phases)
		}
	}
	p.Run("seek 20")
	if *p.Zones().Frame(newest) != before {
		t.Error("a seek changed the zones")
	}
	p.Run("resume here\nstep 3")
	if _, last := p.Zones().Span(); last != p.Latest().Frame || p.Zones().Frame(last).Sums()[zone.InStep] == 0 {
		t.Errorf("after going on from frame 20, the zones end at %d, want %d with its Step", last, p.Latest().Frame)
	}
}

func TestABuildOpensIntoItsParts(t *testing.T) {
	p := apptest.Start(t)
	hall := sampletest.Place(t, "Meeting Hall")
	now := p.Run("fault delay %v 90\nteleport %v\narrive", hall.Cell, hall)
	build, _ := teleport.SplitBuild(now.Teleport.Current, now.Now(), p.Zones())
	var sum time.Duration
	for _, part := range build.Parts {
		sum += part.Took
	}
	if sum != build.Took {
		t.Errorf("the parts come to %v of %v", sum, build.Took)
	}

	var out strings.Builder
	console := script.Console{Table: script.NewTable(), Session: &script.Session{Host: p.Host, Out: &out}}
	if err := console.Run("explain"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Building took", "waiting for a worker", "reading", "terrain", "rooms", "models", "collision", "an injected delay of 90 frames"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
	if login := teleport.ExplainBuild(now.Teleport.Earlier[0], now.Now(), p.Zones()); strings.Contains(login, "injected") || !strings.Contains(login, "scenery") {
		t.Errorf("the login, outdoors and with no delay, is:\n%s", login)
	}
	if filed := teleport.ExplainBuild(now.Teleport.Current, now.Now(), nil); !strings.Contains(filed, "no recording holds them") {
		t.Errorf("with no zones it is:\n%s", filed)
	}

	path := filepath.Join(t.TempDir(), "trace.json")
	p.Run("timeline %s", path)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var trace struct{ TraceEvents []struct{ Name, Cat string } }
	if err := json.Unmarshal(data, &trace); err != nil {
		t.Fatal(err)
	}
	count := map[string]int{}
	for _, e := range trace.TraceEvents {
		count[e.Cat+" "+e.Name]++
	}
	if count["frame frame"] != now.Frame {
		t.Errorf("the trace has %d frames, want %d", count["frame frame"], now.Frame)
	}
	for _, want := range []string{"loading building", "group Step", "phase objects", "build landblock", "build terrain", "build record"} {
		if count[want] == 0 {
			t.Errorf("the trace has no %q", want)
		}
	}
}

// BenchmarkZones times what zones add to the cheapest frame, a headless one in town, by
// marking a real frame's phases again with nothing between them. It does the same
// for the build with the most changes of part: two for every eight rooms of the largest dungeon.
func BenchmarkZones(b *testing.B) {
	p, _ := playOrdinarily(b, 3000, "Alderbrook")
	var frames []time.Duration
	first, last := p.Zones().Span()
	for number := first; number <= last; number++ {
		frames = append(frames, p.Zones().Frame(number).Took())
	}
	var phases []zone.Phase
	for phase := range p.Zones().Frame(last).Phases {
		phases = append(phases, phase)
	}

	scratch, dungeon := zone.NewLog(time.Now()), sampletest.Place(b, "Long Deep").Cell.Landblock()
	const batch = 200
	var marking, building, watching []time.Duration
	for n := 0; b.Loop(); {
		began := time.Now()
		for range batch {
			n++
			scratch.BeginFrame(n, phases[0])
			for _, phase := range phases[1:] {
				scratch.Begin(phase)
			}
			scratch.EndFrame()
		}
		marking = append(marking, time.Since(began)/batch)

		began = time.Now()
		block, err := p.Library().Build(b.Context(), dungeon, land.Near)
		if err != nil {
			b.Fatal(err)
		}
		building = append(building, time.Since(began))

		began = time.Now()
		watch := scratch.StartBuild(zone.Build{})
		for range len(block.Rooms) / 8 {
			watch.Begin(zone.Reading)
			watch.Begin(zone.Rooms)
		}
		watch.Keep(n, false)
		watching = append(watching, time.Since(began))
	}
	median := func(times []time.Duration) float64 {
		slices.Sort(times)
		return float64(times[len(times)/2])
	}
	b.ReportMetric(median(marking)/1000, "frame-µs")
	b.ReportMetric(100*median(marking)/median(frames), "frame-%")
	b.ReportMetric(100*median(watching)/float64(slices.Min(building)), "build-%")
}
