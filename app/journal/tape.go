package journal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"time"
	"unsafe"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world/land"
)

// defaultLimit is the memory that a tape may hold: over an hour of ordinary play.
const defaultLimit = 192 << 20

// A seek replays from the checkpoint before it, so their spacing bounds its time.
const (
	checkpointEvery = 180
	widestSpacing   = 720 // of old checkpoints, when memory is short
)

// Mark is a set of things that happened in a frame.
type Mark uint8

// The marks of the timeline.
const (
	MarkTeleport Mark = 1 << iota
	MarkCell
	MarkCorrection
	MarkFault
	MarkViolation
)

// Tape is the frames so far, in memory: every input, and a checkpoint now and then.
type Tape struct {
	Limit int // bytes; past it, old checkpoints are thinned out and then the oldest frames go

	header   Header
	builds   *builds
	segments []*segment // oldest first, with no gaps between them
	bytes    int
}

// segment is a checkpoint and the frames that follow it.
type segment struct {
	start  *client.Checkpoint
	server *sandbox.Checkpoint // nil unless play can be resumed from here
	frames []taped
	inputs int // bytes
}

type taped struct {
	record
	marks Mark
}

func (s *segment) first() int { return s.start.Frame() + 1 }
func (s *segment) last() int  { return s.start.Frame() + len(s.frames) }

// size counts a sandbox's checkpoint as half the client's, which is about right.
func (s *segment) size() int { return s.inputs + s.start.Size()*3/2 }

// NewTape returns an empty tape for a client on the DAT files of library.
func NewTape(header Header, library *land.Library) *Tape {
	return &Tape{Limit: defaultLimit, header: header, builds: newBuilds(library)}
}

// Header describes the run.
func (t *Tape) Header() Header { return t.header }

// Bytes estimates the memory in use.
func (t *Tape) Bytes() int { return t.bytes }

// Span is the first and last frame on the tape. When it is empty, last is less than first.
func (t *Tape) Span() (first, last int) {
	if len(t.segments) == 0 {
		return 1, 0
	}
	return t.segments[0].first(), t.segments[len(t.segments)-1].last()
}

// Due reports whether Begin should be called before the next frame.
func (t *Tape) Due() bool {
	return len(t.segments) == 0 || len(t.segments[len(t.segments)-1].frames) >= checkpointEvery
}

// Begin takes the checkpoint that the next frames go on from. If that is in the past,
// the frames after it are forgotten.
func (t *Tape) Begin(start *client.Checkpoint, server *sandbox.Checkpoint) {
	if _, last := t.Span(); start.Frame() > last {
		t.segments = nil
	}
	t.segments = slices.DeleteFunc(t.segments, func(s *segment) bool { return s.start.Frame() >= start.Frame() })
	if n := len(t.segments); n > 0 {
		s := t.segments[n-1]
		s.frames = s.frames[:start.Frame()-s.start.Frame()]
	}
	t.segments = append(t.segments, &segment{start: start, server: server, frames: make([]taped, 0, checkpointEvery)})
	t.trim()
}

func (t *Tape) trim() {
	t.bytes = 0
	for _, s := range t.segments {
		t.bytes += s.size()
	}
	for i := 0; t.bytes > t.Limit && i < len(t.segments)-2; i++ {
		if s, next := t.segments[i], t.segments[i+1]; len(s.frames)+len(next.frames) <= widestSpacing {
			t.bytes -= next.size() - next.inputs
			s.frames, s.inputs = slices.Concat(s.frames, next.frames), s.inputs+next.inputs
			t.segments = slices.Delete(t.segments, i+1, i+2)
			i--
		}
	}
	for t.bytes > t.Limit && len(t.segments) > 1 {
		t.bytes -= t.segments[0].size()
		t.segments = slices.Delete(t.segments, 0, 1)
	}
}

// Add takes the frame that led from before to after.
func (t *Tape) Add(in *frame.Input, hash uint32, before, after *frame.Snapshot) {
	f := taped{record: recordOf(in, hash)}
	for mark, happened := range [...]bool{
		after.Teleport.Count != before.Teleport.Count,
		after.Player.Cell != before.Player.Cell,
		after.Server.Corrections != before.Server.Corrections,
		len(in.Faults) > 0 || after.Stream.Faults != before.Stream.Faults,
		len(after.Broken) > 0 && after.Broken[len(after.Broken)-1].Frame == after.Frame,
	} {
		if happened {
			f.marks |= 1 << mark
		}
	}
	size := int(unsafe.Sizeof(f)) + len(f.Stream)*int(unsafe.Sizeof(event{}))
	for _, data := range slices.Concat(in.Messages, in.Sent) {
		size += cap(data) + int(unsafe.Sizeof(data))
	}
	for i := range in.Stream {
		if e := &in.Stream[i]; e.Timing.Stage() == stream.Applied {
			t.builds.remember(e)
		}
	}
	s := t.segments[len(t.segments)-1]
	s.frames, s.inputs, t.bytes = append(s.frames, f), s.inputs+size, t.bytes+size
}

// find returns the index of the segment that holds a frame of the tape.
func (t *Tape) find(number int) int {
	return min(sort.Search(len(t.segments), func(i int) bool { return t.segments[i].last() >= number }), len(t.segments)-1)
}

func (t *Tape) at(number int) *taped {
	s := t.segments[t.find(number)]
	return &s.frames[number-s.first()]
}

// Input is the input of a frame, without its built results. It is zero for a frame that the tape lacks.
func (t *Tape) Input(number int) frame.Input {
	if first, last := t.Span(); number < first || number > last {
		return frame.Input{}
	}
	return t.at(number).input()
}

// Summary is a stretch of frames, for a timeline.
type Summary struct {
	First, Last int
	Slowest     int // the frame that took longest, so that a spike is never averaged away
	Elapsed     time.Duration
	Marks       Mark
	Marked      int // the first frame with a mark other than a change of cell, or else with that
}

// Summarise cuts the frames from first to last into at most n stretches.
func (t *Tape) Summarise(first, last, n int) []Summary {
	lowest, highest := t.Span()
	first, last = max(first, lowest), min(last, highest)
	if n = min(n, last-first+1); n <= 0 {
		return nil
	}
	summaries := make([]Summary, n)
	for _, s := range t.segments[t.find(first) : t.find(last)+1] {
		for number := max(first, s.first()); number <= min(last, s.last()); number++ {
			f, sum := &s.frames[number-s.first()], &summaries[(number-first)*n/(last-first+1)]
			if sum.Last = number; sum.First == 0 {
				sum.First = number
			}
			if f.Elapsed > sum.Elapsed || sum.Slowest == 0 {
				sum.Slowest, sum.Elapsed = number, f.Elapsed
			}
			if f.marks != 0 && (sum.Marks == 0 || sum.Marks == MarkCell && f.marks != MarkCell) {
				sum.Marked = number
			}
			sum.Marks |= f.marks
		}
	}
	return summaries
}

// Save writes the frames from about first up to last as a recording with that header.
func (t *Tape) Save(path string, header Header, first, last int) error {
	if lowest, highest := t.Span(); highest < lowest {
		return errors.New("no frame has been made yet")
	} else if last < lowest {
		return fmt.Errorf("the frames before %d are no longer kept", lowest)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial := path + ".partial" // a full disk must not cost an earlier file of that name
	defer os.Remove(partial)
	w, err := Create(partial, header)
	if err != nil {
		return err
	}
	segments := t.segments[t.find(first) : t.find(last)+1]
	w.durable = true
	w.StartFrom(segments[0].start)
	for _, s := range segments {
		for _, f := range s.frames[:min(len(s.frames), last-s.start.Frame())] {
			w.add(f.record)
		}
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// Branch is a point from which play can go on differently.
type Branch struct {
	Client *client.Client
	Server *sandbox.Checkpoint
	Inputs []frame.Input // the frames from there up to the one asked for
}

// Branch goes back to the last checkpoint before a frame. The tape is not changed.
func (t *Tape) Branch(ctx context.Context, number int) (b Branch, err error) {
	s := t.segments[t.find(number)]
	if b.Server = s.server; b.Server == nil {
		return b, errors.New("play can go on from a past frame only in the sandbox")
	}
	if b.Client, err = t.builds.restore(ctx, s.start); err != nil {
		return b, err
	}
	for i := range s.frames[:number-s.start.Frame()] {
		in, err := t.builds.input(ctx, &s.frames[i].record)
		if err != nil {
			return b, err
		}
		b.Inputs = append(b.Inputs, in)
	}
	return b, nil
}
