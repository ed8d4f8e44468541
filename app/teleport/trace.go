package teleport

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"portalscope/app/frame"
	"portalscope/world/zone"
)

// traceEvent is an event of the Chrome trace format, in which times are microseconds.
type traceEvent struct {
	Name     string    `json:"name"`
	Category SpanKind  `json:"cat,omitempty"`
	Phase    string    `json:"ph"`
	Time     int64     `json:"ts"`
	Duration int64     `json:"dur"`
	Process  int       `json:"pid"`
	Thread   int       `json:"tid"`
	Args     traceArgs `json:"args"`
}

type traceArgs struct {
	Name   string           `json:"name,omitempty"`
	Frame  int              `json:"frame,omitempty"`
	Frames int              `json:"frames,omitempty"`
	Parts  map[string]int64 `json:"parts_us,omitempty"`
}

// The trace's processes.
const (
	ofTransits = 1 + iota
	ofFrames
	ofBuilders
	ofRenderer
)

type track struct{ process, thread int }

type trace struct {
	Events []traceEvent `json:"traceEvents"`
	Unit   string       `json:"displayTimeUnit"`
	named  map[track]bool
}

// WriteChromeTrace writes transits for chrome://tracing or Perfetto, one track each.
func WriteChromeTrace(w io.Writer, transits []frame.Transit, now frame.Moment) error {
	return WriteTrace(w, transits, now, nil)
}

// WriteTrace is WriteChromeTrace with the zones that are kept, up to now.
func WriteTrace(w io.Writer, transits []frame.Transit, now frame.Moment, zones *zone.Log) error {
	out := trace{Events: []traceEvent{}, Unit: "ms", named: map[track]bool{}}
	for _, t := range transits {
		out.addTransit(t, now, zones)
	}
	first, last := zones.Span()
	if last = min(last, now.Frame); first <= last {
		for number := first; number <= last; number++ {
			out.addFrame(zones.Frame(number))
		}
		out.addBackground(zones, zone.Interval{From: zones.Frame(first).From, To: zones.Frame(last).To})
	}
	return json.NewEncoder(w).Encode(out)
}

func (out *trace) add(on track, e traceEvent) {
	e.Process, e.Thread = on.process, on.thread
	out.Events = append(out.Events, e)
}

// addBar rounds both ends and not the length, so that bars which nest still do.
func (out *trace) addBar(on track, name string, kind SpanKind, at zone.Interval, args traceArgs) {
	from, to := at.From.Microseconds(), at.To.Microseconds()
	out.add(on, traceEvent{Name: name, Category: kind, Phase: "X", Time: from, Duration: to - from, Args: args})
}

// track names a track the first time that it is used.
func (out *trace) track(process, thread int, name string) track {
	on := track{process, thread}
	if !out.named[on] {
		out.named[on] = true
		out.add(on, traceEvent{Name: "thread_name", Phase: "M", Args: traceArgs{Name: name}})
	}
	return on
}

func (out *trace) addTransit(t frame.Transit, now frame.Moment, zones *zone.Log) {
	on := out.track(ofTransits, t.Number, fmt.Sprintf("%s %d to %v: %s", t.Cause, t.Number, t.Destination.Cell, t.Outcome))
	for _, s := range Spans(t, now) {
		args := traceArgs{Frame: s.From.Frame, Frames: s.Frames()}
		if s.Name == building {
			var b Build
			b.split(s, t, zones)
			args.Parts = map[string]int64{}
			for _, part := range b.Parts {
				args.Parts[part.Name] = part.Took.Microseconds()
			}
		}
		out.addBar(on, s.Name, s.Kind, zone.Interval{From: s.From.At, To: s.From.At + s.Duration()}, args)
	}
	for stage, mark := range t.Marks {
		if mark.Reached() {
			out.add(on, traceEvent{Name: frame.Stage(stage).String(), Phase: "i", Time: mark.At.Microseconds(), Args: traceArgs{Frame: mark.Frame}})
		}
	}
}

func (out *trace) addFrame(f *zone.Frame) {
	on := out.track(ofFrames, 1, "frames")
	out.addBar(on, "frame", "frame", f.Interval, traceArgs{Frame: f.Number})
	for group, at := range f.Runs {
		if at.Took() >= time.Microsecond {
			out.addBar(on, group.String(), "group", at, traceArgs{})
		}
	}
	for phase, at := range f.Phases {
		if at.Took() >= time.Microsecond {
			out.addBar(on, phase.String(), "phase", at, traceArgs{})
		}
	}
}

// addBackground adds what runs beside the frames.
func (out *trace) addBackground(zones *zone.Log, within zone.Interval) {
	for _, pause := range zones.Pauses(within) {
		out.addBar(out.track(ofFrames, 2, "garbage collector"), "garbage collection", "gc", pause, traceArgs{})
	}
	for _, b := range zones.Builds(within) {
		process, name := ofBuilders, "builder"
		if b.Kind == zone.Drawable {
			process, name = ofRenderer, "renderer's worker"
		}
		args := traceArgs{Name: b.String(), Frame: b.Frame, Parts: map[string]int64{}}
		for part := zone.Reading; part < zone.Parts; part++ {
			if b.Parts[part] > 0 {
				args.Parts[part.String()] = b.Parts[part].Microseconds()
			}
		}
		on := out.track(process, b.Worker+1, fmt.Sprintf("%s %d", name, b.Worker+1))
		out.addBar(on, b.Kind.String(), "build", b.Interval, args)
	}
}
