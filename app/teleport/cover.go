package teleport

import (
	"math"
	"time"

	"portalscope/app/frame"
	"portalscope/world/pmath"
)

const quickFade = 250 * time.Millisecond

// The original client's timings. Its tunnel is a looping animation, and it leaves
// at a point of the loop from which the last fade ends with the loop.
const (
	retailFade        = time.Second
	retailLoop        = 3 * time.Second
	retailShortest    = 2 * time.Second
	retailLongest     = 5 * time.Second
	retailLeaveFrom   = retailLoop - 1300*time.Millisecond
	retailLeaveBefore = retailLoop - 1100*time.Millisecond
)

// Cover hides the world while the player is between two places.
type Cover struct {
	State   frame.CoverState
	Style   frame.CoverStyle
	Elapsed time.Duration // in this state
	Clock   time.Duration // since the cover began
	Hurried bool          // each state lasts one frame, but for the tunnel while it is needed
}

// raise starts the cover, or turns back one that is lifting. With no world to fade
// out, as at login, it starts in the tunnel.
func (c *Cover) raise(style frame.CoverStyle, worldShown bool) {
	c.Hurried = false
	if c.State == frame.CoverOff {
		*c = Cover{Style: style}
		switch {
		case style == frame.StyleNone:
			c.State = frame.CoverOff
		case worldShown && style != frame.StyleRetail:
			c.State = frame.WorldFadeOut
		default:
			c.State = frame.Tunnel
		}
		return
	}
	switch c.State {
	case frame.TunnelContinue:
		c.State, c.Elapsed = frame.Tunnel, 0
	case frame.TunnelFadeOut:
		c.State, c.Elapsed = frame.TunnelFadeIn, c.fade()-c.Elapsed
	case frame.WorldFadeIn:
		c.State, c.Elapsed = frame.WorldFadeOut, c.fade()-c.Elapsed
	}
}

// step moves on by at most one state, so that a trace shows each of them.
func (c *Cover) step(dt time.Duration, released bool) {
	if c.State == frame.CoverOff {
		return
	}
	c.Elapsed += dt
	c.Clock += dt
	if c.finished(released) {
		c.State, c.Elapsed = c.next(), 0
	}
}

func (c *Cover) finished(released bool) bool {
	switch c.State {
	case frame.Tunnel:
		return released
	case frame.TunnelContinue:
		loop := c.Clock % retailLoop
		inWindow := loop >= retailLeaveFrom && loop <= retailLeaveBefore
		return c.Hurried || c.Style != frame.StyleRetail || c.Elapsed >= retailLongest || c.Elapsed >= retailShortest && inWindow
	}
	return c.Hurried || c.Elapsed >= c.fade()
}

func (c *Cover) next() frame.CoverState {
	plain := c.Style == frame.StyleFade // it has no tunnel to fade in or out
	switch {
	case c.State == frame.WorldFadeOut && !plain:
		return frame.TunnelFadeIn
	case c.State == frame.WorldFadeOut, c.State == frame.TunnelFadeIn:
		return frame.Tunnel
	case c.State == frame.Tunnel && !plain:
		return frame.TunnelContinue
	case c.State == frame.TunnelContinue:
		return frame.TunnelFadeOut
	case c.State == frame.Tunnel, c.State == frame.TunnelFadeOut:
		return frame.WorldFadeIn
	}
	return frame.CoverOff
}

func (c *Cover) fade() time.Duration {
	if c.Style == frame.StyleRetail {
		return retailFade
	}
	return quickFade
}

// Look is what the renderer draws for the cover.
func (c *Cover) Look() frame.CoverLook {
	progress := min(1, c.Elapsed.Seconds()/c.fade().Seconds())
	eased := float32(float32(1-pmath.Cos(progress*math.Pi)) / 2)
	var hidden float32
	switch c.State {
	case frame.CoverOff:
		return frame.CoverLook{}
	case frame.WorldFadeOut, frame.TunnelFadeOut:
		hidden = eased
	case frame.TunnelFadeIn, frame.WorldFadeIn:
		hidden = 1 - eased
	}
	inTunnel := c.State != frame.WorldFadeOut && c.State != frame.WorldFadeIn
	switch {
	case c.Style == frame.StyleRetail:
		return frame.CoverLook{Tunnel: inTunnel, Clock: c.Clock, Warp: hidden}
	case c.Style == frame.StyleFade && inTunnel:
		return frame.CoverLook{Fade: 1}
	}
	return frame.CoverLook{Tunnel: inTunnel, Clock: c.Clock, Fade: hidden}
}
