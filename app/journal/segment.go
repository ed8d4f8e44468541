package journal

import (
	"slices"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/world/kit/plain"
	"portalscope/world/kit/slice"
)

const (
	// The newest checkpoints are never packed, since most steps back are short.
	keptUnpacked = 20
	// Nor is one of more bytes than this, whose packing would hold up a frame.
	mostPacked = 2 << 20
)

// segment is a checkpoint and the frames that follow it.
type segment struct {
	after     int // the frame that the checkpoint follows
	newLink   bool
	fading    bool // its start lacks the picture that is fading out, which is an earlier frame's
	hasServer bool
	reels     []*reel

	// One of these is the checkpoint.
	whole  *Start
	packed packed
	weight int // its bytes, less what it shares with the one before
}

func newSegment(start Start) *segment {
	after := start.Client.Frame()
	reels := []*reel{newReel(after+1, start.Client.State.Time)}
	return &segment{
		after: after, newLink: start.NewLink, hasServer: start.Server != nil, fading: start.Client.State.Arrival.Cover.State == frame.WorldFadeOut,
		reels: reels, whole: &start,
	}
}

func (s *segment) newest() *reel { return s.reels[len(s.reels)-1] }

func (s *segment) start() Start {
	if s.whole != nil {
		return *s.whole
	}
	return s.packed.start()
}

func (s *segment) checkpoint() *client.Checkpoint {
	if s.whole != nil {
		return s.whole.Client
	}
	return s.packed.checkpoint()
}

func (s *segment) bytes() int { return s.weight + slice.Sum(s.reels, (*reel).bytes) }

// weigh measures a segment's checkpoint, which has changed or has another before it.
func (t *Tape) weigh(i int) {
	s := t.segments[i]
	t.bytes -= s.weight
	switch {
	case s.whole == nil:
		s.weight = s.packed.bytes()
	case i == 0:
		s.weight = plain.Size(s.whole, nil)
	default:
		s.weight = plain.Size(s.whole, t.segments[i-1].whole)
	}
	t.bytes += s.weight
}

func (t *Tape) full() bool { return t.Bytes() > t.Limit }

// trim gives up as little as it can: first a little time, then more, and last the oldest frames.
func (t *Tape) trim() {
	t.bytes = slice.Sum(t.segments, (*segment).bytes)
	for i := 0; t.full() && i < len(t.segments)-keptUnpacked; i++ {
		t.pack(i)
	}
	for spacing := 2 * checkpointEvery; spacing <= widestSpacing; spacing *= 2 {
		for i := 0; t.full() && i < len(t.segments)-2; i++ {
			t.thin(i, spacing)
		}
	}
	for t.full() && len(t.segments) > 1 {
		t.bytes -= t.segments[0].bytes()
		t.segments = slices.Delete(t.segments, 0, 1)
		t.weigh(0)
	}
}

func (t *Tape) pack(i int) {
	if s := t.segments[i]; s.whole != nil && s.after > 0 && s.weight <= mostPacked {
		s.packed, s.whole = pack(*s.whole), nil
		t.weigh(i)
		t.weigh(i + 1)
	}
}

// thin joins the segment after one to it, if the checkpoint between them can be spared.
func (t *Tape) thin(i, spacing int) {
	s, next := t.segments[i], t.segments[i+1]
	if next.newLink || next.newest().last()-s.after > spacing {
		return
	}
	s.reels = append(s.reels, next.reels...)
	t.bytes -= next.weight
	t.segments = slices.Delete(t.segments, i+1, i+2)
	t.weigh(i + 1)
}
