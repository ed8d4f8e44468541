package check

import (
	"fmt"
	"time"

	"portalscope/app/frame"
	"portalscope/app/teleport"
)

// longestTransit is the wait for a destination or for its loading, the slowest cover, and some slack.
const longestTransit = teleport.Deadline + 10*time.Second

// wait is how long the player has been without control, since the server last began or aimed a transit.
type wait struct {
	Since int // that frame
	For   time.Duration
}

func transitEnds(f *subject) string {
	w, t := &f.before.Wait, &f.Teleport
	since := max(t.Current.Marks[frame.StageMessage].Frame, t.Current.Marks[frame.StageAim].Frame)
	loading := f.Stream.Queued+f.Stream.Building+f.Stream.Outbox > 0
	held := f.Login.Stage == frame.InWorld && f.Player.Still && t.Outcome == frame.Ready && !loading
	if since != w.Since || !t.InTransit && !held {
		*w = wait{Since: since}
	}
	// A long frame moves the cover on by one state only.
	w.For += min(f.Elapsed, time.Second/4)
	switch {
	case w.For <= longestTransit:
		return ""
	case t.InTransit:
		return fmt.Sprintf("Transit %d has gone on for over %v, and is in phase %s with the cover at %s.", t.Count, longestTransit, t.Phase, t.Cover)
	}
	return fmt.Sprintf("Transit %d arrived, but after %v the player is still held in place.", t.Count, longestTransit)
}

// dispute is a difference from the sandbox, and how long it has stood.
type dispute struct {
	Sentence string
	For      time.Duration
}

// sandboxAgrees allows 5 s of difference. An object that came into sight just as its time ran out
// is excused, since the client cannot tell whether that counted.
func sandboxAgrees(f *subject) string {
	// Positions are reported once a second, and the two sides forget objects by their own clocks.
	const patience = 5 * time.Second
	d := &f.before.Dispute
	if d.Sentence != f.Server.Dispute {
		*d = dispute{Sentence: f.Server.Dispute}
	}
	d.For += min(f.Elapsed, time.Second/60) // comparisons are so many frames apart, and it takes several
	if d.For < patience {
		return ""
	}
	return d.Sentence
}
