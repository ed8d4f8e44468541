package host

import (
	"context"
	"fmt"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/world/zone"
)

const (
	// A watched player's frames are no longer than longestWatched, however slowly the window draws,
	// since each carries only one turn of the talk between client and server.
	longestWatched = 2 * FrameTime
	// What happened over distantPast ago is caught up with in frames of coarseFrame.
	distantPast = 5 * time.Minute
	coarseFrame = time.Second / 10
	// keepUpFor bounds the time that one of a window's frames spends on making the player's.
	keepUpFor = 50 * time.Millisecond
	// lastFrames bounds the frames that a recording is given for what came just before its end.
	lastFrames = 600
)

// Watching reports whether the host follows a relay's player.
func (h *Host) Watching() bool { return h.feed != nil }

// watch also makes the frames that the player has played so far, so that they can be gone back to.
func (h *Host) watch(ctx context.Context) error {
	r := h.options.Watch
	h.feed, h.lab.network = r.traffic.Follow(h.options.Follow), r.impairments
	config := client.Config{Settings: h.options.Settings, Iterations: h.set.Iterations(), Version: journal.Build(), Follow: true}
	if err := h.startClient(config); err != nil {
		return err
	}
	h.onClose(h.finishWatching)
	const reportEvery = 600
	for whole := h.feed.Behind(); h.feed.Behind() > time.Second && ctx.Err() == nil; {
		h.hurry(h.nextWatchedFrame())
		if h.options.Progress != nil && h.latest.Frame%reportEvery == 0 {
			behind := h.feed.Behind()
			h.options.Progress(1-behind.Seconds()/whole.Seconds(), fmt.Sprintf("Catching up: %v to go", behind.Round(time.Second)))
		}
	}
	h.zones.SetOrigin(h.started.Add(-time.Duration(h.hurried.Load())))
	return ctx.Err()
}

// hurry makes a frame at once, in which the builds seem to have kept up.
func (h *Host) hurry(elapsed time.Duration) {
	h.loader.Wait()
	h.hurried.Add(int64(elapsed))
	h.Step(elapsed, frame.Hands{})
}

func (h *Host) nextWatchedFrame() time.Duration {
	behind := h.feed.Behind()
	if behind > distantPast {
		return coarseFrame
	}
	return max(min(behind, longestWatched), time.Microsecond).Truncate(time.Microsecond)
}

// BetweenFrames has Update call a function after each frame that it makes but the last, so that a script misses none.
func (h *Host) BetweenFrames(call func()) { h.between = call }

// keepUp makes the frames that have become due. The hands move only the camera, and only once.
func (h *Host) keepUp(hands frame.Hands) {
	still := frame.Hands{Viewport: hands.Viewport}
	if h.pacer.paused {
		hands = still
	}
	for began := h.clock(); h.feed.Behind() > longestWatched && h.clock()-began < keepUpFor; {
		h.Step(min(h.nextWatchedFrame(), max(h.feed.Behind()/2, FrameTime)), still)
		if h.between != nil {
			h.between()
		}
	}
	h.Step(h.nextWatchedFrame(), hands)
}

// overhear fills in what has passed between the watched client and its server.
func (h *Host) overhear(in *frame.Input) {
	defer h.recordPanic(in)
	h.zones.Begin(zone.Link)
	h.feed.Fill(in, h.latest, &h.private)
	for _, note := range h.feed.TakeNotes() {
		h.Warn(note)
	}
}

// finishWatching gives a recording the last messages, unless a panic has ended it.
func (h *Host) finishWatching() error {
	for n := 0; h.file != nil && !h.panicked && n < lastFrames && h.feed.Pending(); n++ {
		h.hurry(max(h.nextWatchedFrame(), FrameTime))
	}
	return nil
}
