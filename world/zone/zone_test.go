package zone

import (
	"runtime"
	"slices"
	"testing"
	"time"
	"unsafe"
)

func phasesOf(f *Frame) (list []Phase) {
	for phase := range f.Phases {
		list = append(list, phase)
	}
	return list
}

func makeFrames(l *Log, first, last int) {
	for number := first; number <= last; number++ {
		l.BeginFrame(number, Sandbox)
		l.EndFrame()
	}
}

func TestATurnCountsTowardItsFrame(t *testing.T) {
	l := NewLog(time.Now())
	l.BeginTurn(Events)
	l.BeginFrame(1, Sandbox)
	l.Begin(Objects)
	l.offset.Add(int64(time.Hour))
	l.Begin(Flood)
	l.EndFrame()
	l.Begin(RoomsPass)
	l.EndTurn()

	l.BeginTurn(Events) // paused
	l.Begin(Panels)
	l.EndTurn()
	l.Begin(Flood)

	if first, last := l.Span(); first != 1 || last != 1 {
		t.Fatalf("frames %d to %d are kept, want only 1", first, last)
	}
	f := l.Frame(1)
	if got, want := phasesOf(f), []Phase{Events, Sandbox, Objects, Flood, Events, RoomsPass}; !slices.Equal(got, want) {
		t.Errorf("the phases are %v, want %v", got, want)
	}
	if step := f.Sums()[InStep]; step < time.Hour || f.Took()-step > time.Minute {
		t.Errorf("Step took %v of %v, want the hour", step, f.Took())
	}
	var groups []Group
	for group := range f.Runs {
		groups = append(groups, group)
	}
	if want := []Group{InInterface, InHost, InStep, InInterface, InDrawing}; !slices.Equal(groups, want) {
		t.Errorf("the runs are %v, want %v", groups, want)
	}
}

func TestWhichFramesAreKept(t *testing.T) {
	l := NewLog(time.Now())
	for _, step := range []struct {
		why                   string
		from, to, first, last int
	}{
		{"the oldest go", 1, KeptFrames + 10, 11, KeptFrames + 10},
		{"going on from a past frame forgets the later ones", 100, 101, 11, 101},
		{"and from before them all, every one", 5, 6, 5, 6},
		{"there are no gaps", 50, 50, 50, 50},
	} {
		makeFrames(l, step.from, step.to)
		if first, last := l.Span(); first != step.first || last != step.last {
			t.Fatalf("%s: %d to %d are kept, want %d to %d", step.why, first, last, step.first, step.last)
		}
		if got := l.Frame(step.first).Number; got != step.first {
			t.Errorf("%s: frame %d stands in for %d", step.why, got, step.first)
		}
	}
}

func TestALogStaysWithinItsBound(t *testing.T) {
	l := NewLog(time.Now())
	l.StartBuild(Build{Kind: WholeBlock, Block: 7, Awaited: true}).Keep(1, false)
	for range 2 * keptBuilds {
		l.StartBuild(Build{Kind: FarBlock}).Keep(1, false)
	}
	if _, found := l.BuildOf(7, l.now()); !found {
		t.Error("a destination's build went with the rest")
	}
	builds := cap(l.builds.items) + keptAwaits
	if bytes := KeptFrames*int(unsafe.Sizeof(Frame{})) + builds*int(unsafe.Sizeof(Build{})); bytes > 5e6 {
		t.Errorf("it holds %d bytes", bytes)
	}
}

func TestACollectionIsFoundWhereItHappened(t *testing.T) {
	l := NewLog(time.Now())
	runtime.GC()
	time.Sleep(20 * time.Millisecond)
	from := l.now()
	runtime.GC()
	pauses := l.Pauses(Interval{from - 10*time.Millisecond, l.now() + time.Second})
	if len(pauses) != 1 || pauses[0].Took() <= 0 {
		t.Errorf("the pauses are %v, want one after %v", pauses, from)
	}
}

func TestEveryPhaseHasAName(t *testing.T) {
	for phase := range Presenting + 1 {
		if phase.String() == "" {
			t.Errorf("phase %d has none", phase)
		}
	}
}
