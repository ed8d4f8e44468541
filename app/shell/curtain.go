package shell

import (
	"time"

	"portalscope/render"
)

const (
	// longestCurtain bounds the wait for a renderer that cannot keep up.
	longestCurtain = 3 * time.Second
	curtainFade    = 250 * time.Millisecond
)

// curtain keeps the picture black after a teleport's cover, until the renderer has all of the destination.
// The cover itself cannot wait for that: it is part of a frame, which is the same with no window.
type curtain struct {
	down   bool
	since  time.Duration // when the cover began to lift
	lifted time.Duration // the end of the curtain's own fade
}

// over returns the cover to draw at a time of the game. The last picture lacked so many of its landblock's models.
func (c *curtain) over(cover render.Cover, now time.Duration, lacking int) render.Cover {
	if now < c.since {
		*c = curtain{} // an earlier frame, or another world
	}
	switch {
	case cover.Tunnel || cover.Fade >= 1:
		*c = curtain{down: true, since: now}
	case c.down && lacking > 0 && now-c.since < longestCurtain:
		c.lifted = now + curtainFade
		return render.Cover{Fade: 1}
	default:
		c.down = false
		cover.Fade = max(cover.Fade, float32(c.lifted-now)/float32(curtainFade))
	}
	return cover
}
