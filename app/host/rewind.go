package host

import (
	"cmp"
	"context"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/journal"
)

// Tape holds every frame that can be shown. Only the host may add to it.
func (h *Host) Tape() *journal.Tape { return h.tape }

// Show pauses on a frame, or on the nearest that is still kept.
func (h *Host) Show(number int) {
	h.SetPaused(true)
	h.show(number)
}

func (h *Host) show(number int) {
	if s := h.Frame(number); s != nil {
		h.pacer.shown = s
	}
}

// Frame returns a past frame, or the nearest that is still kept. It is nil, and a note says
// why, if the frame cannot be made again.
func (h *Host) Frame(number int) *frame.Snapshot {
	if number = min(number, h.latest.Frame); number == h.latest.Frame && !h.Replaying() {
		return h.latest
	}
	if s := h.history.whole(number); s != nil {
		return s
	}
	s, err := h.remake(number)
	if err != nil {
		h.note("Frame %d cannot be shown: %v.", number, err)
	}
	return s
}

func (h *Host) remake(number int) (*frame.Snapshot, error) {
	if len(h.trial) > 0 {
		return h.seeker().Try(context.Background(), number, h.trial.apply)
	}
	return h.seeker().Seek(context.Background(), number)
}

func (h *Host) seeker() *journal.Cursor {
	if h.cursor == nil {
		h.cursor = journal.NewCursor(h.tape)
	}
	return h.cursor
}

// Shown is the frame that the viewport, the panels and expressions show.
func (h *Host) Shown() *frame.Snapshot { return cmp.Or(h.pacer.shown, h.latest) }

// Described is Shown with its objects and figures, which a headless frame leaves out.
func (h *Host) Described() *frame.Snapshot {
	if shown := h.Shown(); shown != h.latest || shown.Entities.Objects != nil || h.Replaying() {
		return shown
	}
	return h.client.Described()
}

// History is a run of snapshots with the shown one among them, oldest first.
func (h *Host) History() []*frame.Snapshot {
	shown := h.Shown()
	if h.history.has(shown.Frame) {
		return h.history.frames
	}
	if h.cursor != nil && slices.Contains(h.cursor.History(), shown) {
		return h.cursor.History()
	}
	if h.cursor != nil && len(h.trial) > 0 {
		return h.cursor.History() // as they were recorded
	}
	return []*frame.Snapshot{shown}
}

// visit shows the frames from first to last to see, with their objects if they are to be whole.
func (h *Host) visit(ctx context.Context, whole bool, first, last int, see func(*frame.Snapshot)) error {
	cursor := h.seeker()
	cursor.Whole = whole
	defer func() { cursor.Whole = false }()
	return cursor.Visit(ctx, first, last, see)
}

// describeLatest gives the newest frame its objects, so that the next does not seem to bring them all.
func (h *Host) describeLatest() {
	described := h.client.Described()
	if h.pacer.shown == h.latest {
		h.pacer.shown = described
	}
	h.latest = described
}
