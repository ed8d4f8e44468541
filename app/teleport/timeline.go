package teleport

import (
	"cmp"
	"fmt"
	"time"

	"portalscope/app/frame"
)

// SpanKind tells the server's time, loading and animation apart.
type SpanKind string

// The kinds of span.
const (
	ServerTime SpanKind = "server"
	Loading    SpanKind = "loading"
	Animation  SpanKind = "animation"
)

const (
	awaitingWorker = "waiting for a worker"
	building       = "building"
)

// Span is one bar of a transit's waterfall.
type Span struct {
	Name     string
	Kind     SpanKind
	From, To frame.Moment
	Open     bool // still running: To is the present
}

// Duration is the span's length by the wall clock.
func (s Span) Duration() time.Duration { return max(0, s.To.At-s.From.At) }

// Frames is the span's length in frames.
func (s Span) Frames() int { return max(0, s.To.Frame-s.From.Frame) }

// outlasts goes by frames, which mean something in simulated time too, and by the
// clock between spans that each fit in a frame.
func (s Span) outlasts(o Span) bool {
	return cmp.Or(cmp.Compare(max(s.Frames(), 1), max(o.Frames(), 1)), cmp.Compare(s.Duration(), o.Duration())) > 0
}

// Spans lays a transit out as a waterfall. Building and waiting to be applied are
// separate bars, since a slow apply is easily mistaken for a slow build.
func Spans(t frame.Transit, now frame.Moment) []Span {
	var spans []Span
	// A bar whose end never came runs until the transit moved on without it.
	add := func(name string, kind SpanKind, from, to frame.Stage) {
		s := Span{Name: name, Kind: kind, From: t.Marks[from], To: t.Marks[to]}
		if !s.To.Reached() && kind != Animation && t.Marks[frame.StagePlaced].Reached() {
			s.To = t.Marks[frame.StagePlaced]
		}
		if !s.To.Reached() && t.Outcome != frame.Superseded {
			s.To, s.Open = now, true
		}
		if s.From.Reached() && s.To.Reached() && s.To.Frame >= s.From.Frame {
			spans = append(spans, s)
		}
	}
	add("waiting for the destination", ServerTime, frame.StageMessage, frame.StageAim)
	add(awaitingWorker, Loading, frame.StageQueued, frame.StageStarted)
	add(building, Loading, frame.StageStarted, frame.StageBuilt)
	add("waiting in the outbox", Loading, frame.StageBuilt, frame.StageApplied)
	add("waiting for the surroundings", Loading, frame.StageHydrated, frame.StagePlaced)
	add("the cover lifting", Animation, frame.StagePlaced, frame.StageControl)
	return spans
}

// Explain says in one sentence where a transit's time went, or what it still awaits.
func Explain(t frame.Transit, readiness frame.Readiness, now frame.Moment) string {
	start, placed := t.Marks[frame.StageMessage], t.Marks[frame.StagePlaced]
	switch t.Outcome {
	case "":
		since := fmt.Sprintf("Waiting for %s, since frame %d", shortDuration(now.At-start.At), start.Frame)
		if term, waiting := readiness.Awaited(); waiting {
			return since + ": " + term.Detail + "."
		}
		return since + "."
	case frame.Superseded:
		return "Given up: " + t.Problem + "."
	case frame.Late:
		return "Late: " + t.Problem + "."
	case frame.Impossible:
		return "Impossible: " + t.Problem + "."
	case frame.Refused:
		return "Refused: " + t.Problem + "."
	}
	var longest, cover Span
	for _, s := range Spans(t, now) {
		if s.Kind == Animation {
			cover = s
		} else if s.outlasts(longest) {
			longest = s
		}
	}
	sentence := fmt.Sprintf("Placed after %s (%s)", shortDuration(placed.At-start.At), frames(placed.Frame-start.Frame))
	if !t.Marks[frame.StageQueued].Reached() && longest.Kind != ServerTime {
		sentence += " with nothing to load"
	} else {
		sentence += fmt.Sprintf(", of which the longest part was %s (%s, %s)", longest.Name, shortDuration(longest.Duration()), frames(longest.Frames()))
	}
	if cover.Open {
		return sentence + "; the cover is lifting."
	}
	return sentence + fmt.Sprintf("; the cover then took %s (%s).", shortDuration(cover.Duration()), frames(cover.Frames()))
}

func frames(n int) string {
	if n == 1 {
		return "1 frame"
	}
	return fmt.Sprintf("%d frames", n)
}

func shortDuration(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
