package journal

import (
	"context"
	"errors"
	"slices"

	"portalscope/app/client"
	"portalscope/app/frame"
)

const (
	// While it replays, a cursor leaves checkpoints of its own close together, so that
	// a step back from where it stops is short.
	stepBackEvery = 10
	keptStepBacks = (widestSpacing+scoutRange)/stepBackEvery + 1
	keptSnapshots = 600
	// Within this many frames of a checkpoint, each step back also does a share of the
	// replay that the step past it would need.
	scoutRange = 60
)

// Cursor makes any frame of a tape again. Use a new one after play has gone on from a past frame.
type Cursor struct {
	// Whole has Visit make every snapshot with its objects and figures.
	Whole bool

	tape    *Tape
	client  *client.Client
	scout   *client.Client // in the segment before the client's, or nil
	near    []*client.Checkpoint
	history []*frame.Snapshot // oldest first, with no gaps, up to the client's frame
	whole   int               // how many of the newest have what a window draws
	behind  int               // how many frames the cursor is behind the client
}

// NewCursor returns a cursor that is nowhere yet.
func NewCursor(tape *Tape) *Cursor { return &Cursor{tape: tape} }

// History is the snapshots that led up to the cursor's frame. Only that one is sure to
// have what a window draws.
func (c *Cursor) History() []*frame.Snapshot { return slices.Clip(c.history[:len(c.history)-c.behind]) }

// Seek makes a frame again, or the nearest that the tape has.
func (c *Cursor) Seek(ctx context.Context, number int) (*frame.Snapshot, error) {
	first, last := c.tape.Span()
	if last < first {
		return nil, errors.New("no frame has been made yet")
	}
	number = min(max(number, first), last)
	behind := -1
	if c.client != nil {
		behind = c.client.Snapshot().Frame - number
	}
	if behind >= 0 && behind < min(c.whole, len(c.history)-1) {
		c.behind = behind
	} else {
		// One step back is likely to be followed by more, so every frame on the way is kept whole.
		steppingBack := behind > 0 && behind == c.behind+1
		if err := c.visit(ctx, number, number, steppingBack, func(*frame.Snapshot) {}); err != nil {
			return nil, err
		}
	}
	c.scoutBehind(ctx, number)
	return c.history[len(c.history)-1-c.behind], nil
}

// Try is Seek with other settings for the view. It changes nothing on the tape.
func (c *Cursor) Try(ctx context.Context, number int, change func(*frame.Settings)) (tried *frame.Snapshot, err error) {
	s, err := c.Seek(ctx, number)
	if err == nil && c.behind > 0 {
		err = c.Visit(ctx, s.Frame, s.Frame, func(*frame.Snapshot) {})
	}
	if err != nil {
		return nil, err
	}
	defer survive(&err, s.Frame)
	settings := s.Settings
	change(&settings)
	return c.client.Viewed(settings, c.tape.Input(s.Frame).Viewport), nil
}

// scoutBehind leaves checkpoints through the segment before a frame's, and is done by the
// time that steps back get there. A frame that fails is left for a Seek to report.
func (c *Cursor) scoutBehind(ctx context.Context, number int) {
	i := c.tape.find(number - 1)
	end := c.tape.segments[i].after
	stepsLeft := number - end - 1
	if i == 0 || stepsLeft > scoutRange || c.hasNear((end-1)/stepBackEvery*stepBackEvery) {
		return
	}
	var err error
	behind := c.tape.segments[i-1]
	if c.scout == nil || c.scout.Snapshot().Frame < behind.after || c.scout.Snapshot().Frame >= end {
		if c.scout, err = c.tape.builds.restore(ctx, behind.checkpoint()); err != nil {
			return
		}
	}
	at := c.scout.Snapshot().Frame
	for until := at + (end-at+stepsLeft)/(stepsLeft+1); at < until; at++ {
		c.leaveCheckpoint(c.scout)
		if _, _, err = c.tape.builds.step(ctx, c.scout, c.tape.Input(at+1), false); err != nil {
			c.scout = nil
			return
		}
	}
}

func (c *Cursor) hasNear(number int) bool {
	return slices.ContainsFunc(c.near, func(cp *client.Checkpoint) bool { return cp.Frame() == number })
}

func (c *Cursor) leaveCheckpoint(of *client.Client) {
	now := of.Snapshot()
	if now.Frame%stepBackEvery == 0 && now.Teleport.Cover != frame.WorldFadeOut && !c.hasNear(now.Frame) {
		c.near = frame.Append(c.near, keptStepBacks, of.Checkpoint())
	}
}

// Visit shows each frame from first to last, which the tape must have, to see.
func (c *Cursor) Visit(ctx context.Context, first, last int, see func(*frame.Snapshot)) error {
	return c.visit(ctx, first, last, false, see)
}

func (c *Cursor) visit(ctx context.Context, first, last int, allWhole bool, see func(*frame.Snapshot)) (err error) {
	c.whole, c.behind = 0, 0
	defer func() {
		if err != nil {
			c.client, c.history, c.whole = nil, nil, 0
		}
	}()
	if err := c.backUp(ctx, first); err != nil {
		return err
	}
	for number := c.client.Snapshot().Frame + 1; number <= last; number++ {
		c.leaveCheckpoint(c.client)
		// The frame that fades out at a teleport is shown again for as long as the fade lasts.
		fades := number < last && c.tape.summary(number+1).marks&MarkTeleport != 0
		whole := number == last || allWhole && last-number <= stepBackEvery
		compared := number == last-1 || allWhole && last-number == stepBackEvery+1 // with the oldest whole one
		_, out, err := c.tape.builds.step(ctx, c.client, c.tape.Input(number), whole || fades || compared || c.Whole)
		if err != nil {
			return err
		}
		if whole {
			c.whole++
		}
		if c.history = frame.Append(c.history, keptSnapshots, out.Snapshot); number >= first {
			see(out.Snapshot)
		}
	}
	return nil
}

// backUp leaves the client at the latest point before a frame from which it can get there.
func (c *Cursor) backUp(ctx context.Context, number int) (err error) {
	before := number - 1 // it is made too, so that the two can be compared
	i := c.tape.find(before)
	if s := c.tape.segments[i]; i > 0 && s.fading && before-s.after < scoutRange {
		i--
	}
	segment := c.tape.segments[i]
	from := segment.after
	var best *client.Checkpoint
	for _, cp := range c.near {
		if cp.Frame() < before && cp.Frame() > from {
			best, from = cp, cp.Frame()
		}
	}
	if c.client != nil {
		if at := c.client.Snapshot().Frame; at < number && at >= from {
			return nil
		}
	}
	if best == nil {
		best = segment.checkpoint()
	}
	kept := 0
	if n := len(c.history); n > 0 && from <= c.history[n-1].Frame {
		kept = max(0, from-c.history[0].Frame+1)
	}
	c.history = slices.Clip(c.history[:kept])
	c.client, err = c.tape.builds.restore(ctx, best)
	return err
}
