package host

import (
	"cmp"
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
)

// pacer turns the wall clock and the pause into frames.
type pacer struct {
	last   time.Duration // when the last frame was paced
	paused bool
	owed   int             // frames to be shown in spite of the pause
	shown  *frame.Snapshot // nil for the latest
	speed  float64         // 0 is 1
	credit time.Duration   // time that a playing recording has still to use up
	played time.Duration
}

// Next moves a headless run on by a frame: at once in simulated time, or else when the
// clock says so. With nobody to end a pause, waiting for anything else ends it.
func (h *Host) Next(ctx context.Context) (*frame.Snapshot, error) {
	p := &h.pacer
	switch {
	case h.other != nil && h.other.Progress() < 1:
		select { // no frame passes, or how many would depend on the machine
		case <-h.other.done:
		case <-ctx.Done():
		}
	case h.breaks.searching():
		h.breaks.search(ctx, h)
	case p.paused && p.owed > 0 || h.Replaying():
		p.owed = max(0, p.owed-1)
		h.stepForward(frame.Hands{})
	case h.Watching():
		h.SetPaused(false)
		time.Sleep(FrameTime - h.feed.Behind())
		h.Step(h.nextWatchedFrame(), frame.Hands{})
	case h.realtime():
		h.SetPaused(false)
		time.Sleep(p.last + FrameTime - h.clock())
		h.stepScripted(h.sinceLastFrame())
	default:
		h.SetPaused(false)
		h.Step(FrameTime, frame.Hands{})
	}
	return h.latest, ctx.Err()
}

// sinceLastFrame is an input with only its times.
func (h *Host) sinceLastFrame() frame.Input {
	now := h.clock()
	took, begun := now-h.pacer.last, h.latest.Frame > 0
	h.pacer.last = now
	if h.Live() && begun {
		return frame.Input{Elapsed: took}
	}
	in := frame.Input{Elapsed: time.Duration(float64(min(took, longestFrame)) * h.Speed())}
	if begun && in.Elapsed != took {
		in.Took = took
	}
	return in
}

// Update is a window's call for each of its frames. A pause is two things: it stops
// time in the sandbox, but against a server only the view stops, and play goes on.
func (h *Host) Update(hands frame.Hands) {
	p, in := &h.pacer, h.sinceLastFrame()
	h.window = true
	h.tracks.Update()
	if h.other != nil {
		h.other.update()
	}
	switch {
	case !p.paused && h.Replaying():
		h.playRecording(in.Elapsed)
	case h.halted:
	case h.Watching():
		h.keepUp(hands)
	case !p.paused:
		in.Hands = hands
		h.stepScripted(in)
	case h.Live():
		in.Viewport = hands.Viewport
		h.stepScripted(in)
	}
	if h.breaks.searching() {
		h.breaks.search(context.Background(), h)
	} else if p.paused && p.owed > 0 {
		p.owed--
		h.stepForward(hands)
	}
}

// stepForward shows the frame after the one shown, making it if it is still to come.
func (h *Host) stepForward(hands frame.Hands) {
	before := h.Shown()
	if before.Frame < h.latest.Frame {
		h.show(before.Frame + 1)
		h.pacer.played += h.Shown().Elapsed
		h.breaks.watch(h, before, h.Shown())
	} else if !h.Replaying() && (!h.Live() || !h.window) {
		h.pacer.shown = h.Step(FrameTime, hands)
	}
}

// playRecording shows the frames that elapsed is worth, and pauses at the end.
func (h *Host) playRecording(elapsed time.Duration) {
	p := &h.pacer
	for p.credit += elapsed; !p.paused && p.credit > 0; p.credit -= max(h.Shown().Elapsed, time.Millisecond) {
		if h.stepForward(frame.Hands{}); h.Ended() {
			h.SetPaused(true)
		}
	}
}

// SetPaused pauses or resumes. Play resumes at the newest frame, and a recording at the one shown.
func (h *Host) SetPaused(paused bool) {
	p := &h.pacer
	h.breaks.stopSearch()
	paused = paused || h.halted && !h.Replaying()
	if paused == p.paused {
		return
	}
	p.paused, p.owed, p.credit = paused, 0, 0
	if paused {
		p.shown = h.Shown()
	} else if !h.Replaying() {
		p.shown = nil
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

// SetSpeed slows or hurries the sandbox and recordings in a window. 1 is real time.
func (h *Host) SetSpeed(speed float64) { h.pacer.speed = speed }

// Speed is what SetSpeed set.
func (h *Host) Speed() float64 { return cmp.Or(h.pacer.speed, 1) }

// Played is the frame time of all the frames made or stepped through. Unlike a
// snapshot's, it never goes back.
func (h *Host) Played() time.Duration { return h.pacer.played }
