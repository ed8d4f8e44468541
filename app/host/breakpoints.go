package host

import (
	"context"
	"slices"

	"portalscope/app/frame"
)

// searchStride is how many frames a search looks at before the window gets a turn.
const searchStride = 360

// Breakpoint stops play, or a search, in a frame where its condition becomes true.
type Breakpoint struct {
	Text  string
	Holds func(*frame.Snapshot) bool
	// Between, if set, is a condition that looks back a frame too. It is hit wherever it is true.
	Between func(before, now *frame.Snapshot) bool
	// Objects says that it needs frames with their objects and figures.
	Objects bool
}

// HoldsAfter is the condition in a frame, given the one before it or nil.
func (b *Breakpoint) HoldsAfter(before, now *frame.Snapshot) bool {
	if b.Between != nil {
		return b.Between(before, now)
	}
	return b.Holds(now)
}

type breakpoints struct {
	all       []Breakpoint
	sought    []Breakpoint // by the search under way, if that is not for all
	direction int          // of the search under way: 1, -1, or 0 for none
	from      int          // the frame that it has got to
	stops     int
	last      Breakpoint // that stopped
	lastFrame int
}

// Breakpoints lists the breakpoints.
func (h *Host) Breakpoints() []Breakpoint { return slices.Clip(h.breaks.all) }

// SetBreakpoints replaces the breakpoints.
func (h *Host) SetBreakpoints(all []Breakpoint) {
	h.breaks.all = all
	if h.breaks.needObjects() && !h.Replaying() && h.latest.Entities.Objects == nil {
		h.describeLatest()
	}
}

// Stops counts the times that a breakpoint has stopped play or a search.
func (h *Host) Stops() int { return h.breaks.stops }

// Search looks for the nearest frame after the one shown, or before it, in which a
// breakpoint is hit. It goes on over the next updates. Forwards it runs into play.
func (h *Host) Search(backwards bool) {
	h.SetPaused(true)
	h.breaks.direction, h.breaks.from = 1, h.Shown().Frame
	if backwards {
		h.breaks.direction = -1
	}
}

// Find is Search for one condition, among the frames that there are.
func (h *Host) Find(point Breakpoint, backwards bool) {
	h.Search(backwards)
	h.breaks.sought = []Breakpoint{point}
}

// Searching reports whether a search is under way.
func (h *Host) Searching() bool { return h.breaks.searching() }

func (b *breakpoints) searching() bool { return b.direction != 0 }
func (b *breakpoints) stopSearch()     { b.direction, b.sought = 0, nil }

func (b *breakpoints) active() []Breakpoint {
	if b.sought != nil {
		return b.sought
	}
	return b.all
}

func (b *breakpoints) needObjects() bool {
	return slices.ContainsFunc(b.active(), func(point Breakpoint) bool { return point.Objects })
}

// hit returns a breakpoint that holds now and did not in the frame before, if that is known.
func (b *breakpoints) hit(before, now *frame.Snapshot) *Breakpoint {
	for i := range b.active() {
		point := &b.active()[i]
		if point.HoldsAfter(before, now) && (before == nil || point.Between != nil || !point.Holds(before)) {
			return point
		}
	}
	return nil
}

// watch stops on a frame that has just been made or played.
func (b *breakpoints) watch(h *Host, before, now *frame.Snapshot) {
	if h.pacer.paused && h.Shown() != now {
		return // against a server, play goes on behind the frame that stopped it
	}
	if point := b.hit(before, now); point != nil {
		b.stop(h, point, now.Frame)
	}
}

func (b *breakpoints) stop(h *Host, point *Breakpoint, number int) {
	b.stops++
	b.last, b.lastFrame = *point, number
	h.Show(number)
	h.pacer.owed = 0
	h.note("Stopped in frame %d: %s", number, point.Text)
}

// search looks at one stride of frames.
func (b *breakpoints) search(ctx context.Context, h *Host) {
	first, last := h.tape.Span()
	lowest, highest := max(first, b.from+1), min(last, b.from+searchStride)
	if b.direction < 0 {
		lowest, highest = max(first, b.from-searchStride), b.from-1
	}
	if lowest > highest {
		b.finish(h)
		return
	}
	var before *frame.Snapshot
	var found *Breakpoint
	at := 0
	err := h.visit(ctx, b.needObjects(), max(first, lowest-1), highest, func(now *frame.Snapshot) {
		if now.Frame >= lowest && (found == nil || b.direction < 0) {
			if point := b.hit(before, now); point != nil {
				found, at = point, now.Frame
			}
		}
		before = now
	})
	switch {
	case err != nil:
		b.stopSearch()
		h.note("The search ended: %v.", err)
	case found != nil:
		b.stop(h, found, at)
	case b.direction < 0:
		b.from = lowest
	default:
		b.from = highest
	}
}

func (b *breakpoints) finish(h *Host) {
	if b.direction > 0 && !h.Replaying() && b.sought == nil {
		h.SetPaused(false)
		return
	}
	if b.sought == nil {
		h.note("No breakpoint is hit in that direction.")
	}
	b.stopSearch()
}
