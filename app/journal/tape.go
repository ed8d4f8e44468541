package journal

import (
	"slices"
	"sort"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// defaultLimit is the memory that a tape may cost.
const defaultLimit = 192 << 20

// A seek replays from the checkpoint before it, so their spacing bounds its time.
const (
	checkpointEvery = 180
	widestSpacing   = 720 // of old checkpoints, when memory is short
)

// Tape is the frames so far, in memory: all three layers, and a checkpoint now and then.
type Tape struct {
	Limit int // bytes; past it, old checkpoints are packed, then thinned out, and then the oldest frames go

	header   Header
	builds   *builds
	segments []*segment // oldest first, with no gaps between them
	bytes    int
	decoded  []decodedReel // the last few that were looked into
}

type decodedReel struct {
	*reel
	inputs []frame.Input
}

// NewTape returns an empty tape for a client on the DAT files of library.
func NewTape(header Header, library *land.Library) *Tape {
	return &Tape{Limit: defaultLimit, header: header, builds: newBuilds(library)}
}

// Header describes the run.
func (t *Tape) Header() Header { return t.header }

// Bytes estimates the memory that the tape costs: what it holds, and three quarters as much again,
// since Go's collector lets the heap grow in proportion.
func (t *Tape) Bytes() int { return t.bytes * 7 / 4 }

// Span is the first and last frame on the tape. When it is empty, last is less than first.
func (t *Tape) Span() (first, last int) { return spanOf(t.segments) }

func spanOf(segments []*segment) (first, last int) {
	if len(segments) == 0 {
		return 1, 0
	}
	return segments[0].after + 1, segments[len(segments)-1].newest().last()
}

func (t *Tape) newest() *reel { return t.segments[len(t.segments)-1].newest() }

// Due reports whether BeginAt should be called before the next frame.
func (t *Tape) Due() bool {
	return len(t.segments) == 0 || len(t.newest().summaries) >= checkpointEvery
}

// Begin is BeginAt with no faults in force.
func (t *Tape) Begin(start *client.Checkpoint, server *sandbox.Checkpoint) {
	t.BeginAt(Start{Client: start, Server: server})
}

// BeginAt takes the start that the next frames go on from. If that is in the past,
// the frames after it are forgotten.
func (t *Tape) BeginAt(start Start) {
	after := start.Client.Frame()
	if _, last := t.Span(); after > last {
		t.segments = nil
	}
	t.segments = slices.DeleteFunc(t.segments, func(s *segment) bool { return s.after >= after })
	if n := len(t.segments); n > 0 {
		s := t.segments[n-1]
		s.reels = slices.DeleteFunc(s.reels, func(r *reel) bool { return r.first > after })
		s.reels[len(s.reels)-1] = s.newest().upTo(after)
		s.newest().seal()
	}
	t.segments = append(t.segments, newSegment(start))
	t.weigh(len(t.segments) - 1)
	t.trim()
}

// Record takes the frame that led from before to after.
func (t *Tape) Record(in *frame.Input, values *Values, before, after *frame.Snapshot) {
	t.add(recfile.Frame{Input: *in, Values: values.row}, marksOf(in, before, after))
}

// Add is Record for a frame of which only the Hash is kept.
func (t *Tape) Add(in *frame.Input, hash uint32, before, after *frame.Snapshot) {
	t.add(recfile.Frame{Input: *in, Checksum: hash}, marksOf(in, before, after))
}

func (t *Tape) add(f recfile.Frame, marks Mark) {
	for i := range f.Input.Stream {
		if e := &f.Input.Stream[i]; e.Timing.Stage() == stream.Applied {
			t.builds.remember(e)
		}
	}
	r := t.newest()
	t.bytes -= r.bytes()
	r.add(f, marks)
	t.bytes += r.bytes()
}

// find returns the index of the segment that holds a frame of the tape.
func (t *Tape) find(number int) int {
	holds := func(i int) bool { return t.segments[i].newest().last() >= number }
	return min(sort.Search(len(t.segments), holds), len(t.segments)-1)
}

// reels lists those of the segments that hold the frames from first to last.
func (t *Tape) reels(first, last int) []*reel {
	return slice.FlatMap(t.segments[t.find(first):t.find(last)+1], func(s *segment) []*reel { return s.reels })
}

// reel is the one that holds a frame of the tape.
func (t *Tape) reel(number int) *reel {
	reels := t.segments[t.find(number)].reels
	return reels[slices.IndexFunc(reels, func(r *reel) bool { return r.last() >= number })]
}

func (t *Tape) summary(number int) summary {
	r := t.reel(number)
	return r.summaries[number-r.first]
}

// Input is the input of a frame, without its built results. It is zero for a frame that the tape lacks.
func (t *Tape) Input(number int) frame.Input {
	if first, last := t.Span(); number < first || number > last {
		return frame.Input{}
	}
	r := t.reel(number)
	if r.open != nil {
		return r.open.Inputs()[number-r.first]
	}
	i := slices.IndexFunc(t.decoded, func(d decodedReel) bool { return d.reel == r })
	if i < 0 {
		const kept = 3
		t.decoded = frame.Append(t.decoded, kept, decodedReel{r, r.inputs()})
		i = len(t.decoded) - 1
	}
	return t.decoded[i].inputs[number-r.first]
}
