package host

import (
	"context"
	"time"

	"portalscope/app/frame"
)

const (
	// FrameTime is the length of a headless frame, and of one that is stepped by hand.
	// It is rounded up, so that sixty of them are a whole second.
	FrameTime = time.Second/60 + 1
	// longestFrame bounds a sandbox frame, so that a stall is slow motion and not a leap.
	longestFrame = time.Second / 4
	// keptFrames is how many snapshots a window can look back through.
	keptFrames = 600
)

// pacer turns the wall clock and the pause into frames.
type pacer struct {
	last   time.Duration // when the last frame was paced
	paused bool
	owed   int             // frames to be made in spite of the pause
	shown  *frame.Snapshot // nil for the latest
}

// Next makes the next frame of a headless run: at once in simulated time, or else
// when the clock says so.
func (h *Host) Next(ctx context.Context) (*frame.Snapshot, error) {
	if !h.realtime() {
		return h.Step(FrameTime, frame.Hands{}), ctx.Err()
	}
	time.Sleep(h.pacer.last + FrameTime - h.clock())
	return h.Step(h.sinceLastFrame(), frame.Hands{}), ctx.Err()
}

func (h *Host) sinceLastFrame() time.Duration {
	now := h.clock()
	elapsed := now - h.pacer.last
	h.pacer.last = now
	if h.Live() && h.Latest().Frame > 0 {
		return elapsed
	}
	return min(elapsed, longestFrame)
}

// Update is a window's call for each of its frames. A pause is two things: it stops
// time in the sandbox, but against a server only the view stops, and play goes on.
func (h *Host) Update(hands frame.Hands) {
	p, elapsed := &h.pacer, h.sinceLastFrame()
	if !p.paused {
		h.Step(elapsed, hands)
		return
	}
	if h.Live() {
		h.Step(elapsed, frame.Hands{Viewport: hands.Viewport})
	}
	if p.owed == 0 {
		return
	}
	p.owed--
	if shown := h.Shown().Frame; shown < h.Latest().Frame {
		h.Show(shown + 1)
	} else if !h.Live() {
		p.shown = h.Step(FrameTime, hands)
	}
}

// SetPaused pauses or resumes. Resuming returns to the newest frame.
func (h *Host) SetPaused(paused bool) {
	p := &h.pacer
	if paused == p.paused {
		return
	}
	p.paused, p.owed, p.shown = paused, 0, nil
	if paused && len(h.history) > 0 {
		p.shown = h.Latest()
	}
}

// Paused reports whether the view is stopped.
func (h *Host) Paused() bool { return h.pacer.paused }

// StepWhilePaused lets n more frames be shown during a pause.
func (h *Host) StepWhilePaused(n int) {
	if h.pacer.paused {
		h.pacer.owed += n
	}
}

// Show pauses on a frame of the History, or on the nearest that it still holds.
func (h *Host) Show(number int) {
	if len(h.history) == 0 {
		return
	}
	h.SetPaused(true)
	h.pacer.shown = h.history[min(max(number-h.history[0].Frame, 0), len(h.history)-1)]
}

// Shown is the frame that the viewport and the panels show.
func (h *Host) Shown() *frame.Snapshot {
	if h.pacer.shown != nil {
		return h.pacer.shown
	}
	return h.Latest()
}

// Described is Shown with its objects and figures, which a headless frame leaves out.
func (h *Host) Described() *frame.Snapshot {
	if shown := h.Shown(); shown != h.Latest() || shown.Entities.Objects != nil {
		return shown
	}
	return h.client.Described()
}

// History is the newest snapshots, oldest first. It is kept only for a window.
func (h *Host) History() []*frame.Snapshot { return h.history }
