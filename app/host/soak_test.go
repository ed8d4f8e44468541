package host_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

var soakFor = flag.Duration("soak", 2*time.Minute, "how much simulated time TestSoak plays")

type soak struct {
	*apptest.Play
	*rand.Rand
	t      *testing.T
	places []spawn.Place
}

// holdings is what the process has when the player is back at the start, with no fault in force.
type holdings struct {
	Heap              int // KiB
	Goroutines, Files int
}

// Teleports, a bad network and injected faults, for hours: no invariant breaks and nothing piles up.
func TestSoak(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	options := apptest.Options(t)
	options.Blackbox, options.Memory = true, 2<<20 // so that the tape is soon full
	s := soak{apptest.Open(t, options), rand.New(rand.NewPCG(1, 4)), t, sampletest.Content(t).Places}
	s.Enter()
	for _, place := range s.places { // the caches fill as the world is first seen
		s.Run("teleport %v\narrive", place.Location)
	}
	start := s.Played()

	const parts = 8
	var held []holdings
	for part := range time.Duration(parts) {
		for s.Played()-start < *soakFor*(part+1)/parts {
			s.round()
		}
		held = append(held, s.measure())
		now := s.Latest()
		t.Logf("%v: frame %d, %d transits, %d resends, %+v", s.Played().Round(time.Second), now.Frame, now.Teleport.Count, now.Server.Stats.Out.Resends, held[part])
	}
	// Logs and caches fill during the first half, and some of them saw up and down.
	const slack = 8 << 10
	byHeap := func(a, b holdings) int { return a.Heap - b.Heap }
	early, late := slices.MaxFunc(held[:parts/2], byHeap), slices.MinFunc(held[parts-2:], byHeap)
	if late.Heap > early.Heap+slack || late.Goroutines > early.Goroutines || late.Files > early.Files {
		t.Errorf("it grew from %+v to %+v", early, late)
	}
	if notes := s.TakeNotes(); notes != nil {
		t.Errorf("the host says %q", notes)
	}
}

// round is one teleport under faults, and some seconds of running about at the other end.
func (s *soak) round() {
	place := s.places[s.IntN(len(s.places))]
	s.Run("fault loss %d\nfault reorder %d\nfault duplicate %d\nfault latency %d", s.IntN(20), s.IntN(20), s.IntN(10), s.IntN(150))
	faults := []string{
		fmt.Sprint("delay all ", s.IntN(120)), fmt.Sprint("flood ", s.IntN(300)), fmt.Sprint("fail ", place.Location.Cell.Landblock()),
		fmt.Sprint("corrupt ", place.Location.Cell), fmt.Sprint("hide ", place.Location.Cell), "withhold", "numbering retail",
	}
	if i := s.IntN(2 * len(faults)); i < len(faults) {
		s.Run("fault %s", faults[i])
	}
	s.Run("set cover %s", []string{"none", "fade", "tunnel", "retail"}[s.IntN(4)])
	s.Offer("teleport " + place.Location.String())
	for range 10 + s.IntN(20) {
		lines := []string{"say hello", "/tell Wanderer, psst", "use Door", "target nearest", "examine", "use", "take all", "attack", "combat peace", "fault correct 0 0 0.2"}
		s.Offer(lines[s.IntN(len(lines))])
		one := func(in int) bool { return s.IntN(in) == 0 }
		s.play(60, frame.Hands{
			Controls: entity.Controls{Forward: !one(4), TurnLeft: one(4), TurnRight: one(5), StepLeft: one(6), Jump: one(8)},
			Look:     frame.Look{Swing: float32(s.IntN(3) - 1)},
		})
	}
	s.Run("fault clear\nreload")
	if s.IntN(10) == 0 {
		s.Frame(s.Latest().Frame - 700) // from the tape
	}
}

func (s *soak) play(frames int, hands frame.Hands) {
	hands.Viewport = frame.Size{Width: 800, Height: 500}
	for range frames {
		if now := s.Step(host.FrameTime, hands); now.Violations > 0 || now.Login.Stage != frame.InWorld {
			s.t.Fatalf("frame %d: %s %+v\nfaults: %q\n%s", now.Frame, now.Login.Status, now.Broken, s.Faults(), s.Log())
		}
	}
}

func (s *soak) measure() holdings {
	s.Run("wait !teleport.in_transit\nteleport %v\narrive", s.places[0].Location)
	s.Run("step 60") // with no window, which lets go of its snapshots
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/dev/fd") // none on Windows
	return holdings{int(memory.HeapAlloc >> 10), runtime.NumGoroutine(), len(files)}
}
