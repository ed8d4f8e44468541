package client

import (
	"errors"

	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/teleport"
	"portalscope/net/msg"
)

// capture drives by what a recorded client sent, and sends nothing.
type capture struct{ *Client }

func (c capture) feature() unit {
	return unit{
		Receives: []feature.Handler{feature.OnAny(c.entered, &msg.PlayerDescription{}, &msg.PlayerCreate{})},
		Follows: []feature.Handler{
			// The recorded player can see and move from now on, so the cover must not hide that.
			feature.On(func(*msg.LoginComplete) { c.Arrival.Cover.Hurried = c.Arrival.InTransit }),
		},
	}
}

func (c capture) begin()                           { c.objects.Follow(nil) }
func (capture) send(msg.Message)                   {}
func (capture) play(frame.Command) error           { return errors.New("a capture can only be watched") }
func (capture) linkTells(*msg.CharacterError) bool { return false }
func (capture) listed()                            {}
func (capture) placed() bool                       { return true }

func (c capture) take(sent [][]byte) {
	for _, data := range sent {
		c.logMessage(msg.C2S, data)
		if m, err := msg.Decode(msg.C2S, data); err == nil {
			c.features.Follow(m)
			c.objects.Follow(m)
			c.game.Follow(m)
		}
	}
	c.drainObjects()
}

func (c capture) entered(msg.Message) {
	if c.objects.Me() != nil {
		c.leaveWorld() // the capture lacks the logoff
	}
	c.Session.Stage, c.Session.Problem = frame.Entering, ""
}

// place ends a hold where the server said, since the recorded client went there
// whether or not these DAT files have the place.
func (c capture) place() {
	t := &c.Arrival.Current
	if t.Marks[frame.StageAim].Reached() && t.Outcome != frame.Refused {
		c.objects.FollowArrival(t.Destination)
		t.Landed, c.Camera.Placed = t.Destination, false
	}
	if t.Outcome != frame.Ready {
		c.warn("%s The player goes on following the capture.", teleport.Explain(*t, frame.Readiness{}, c.Now))
	}
}

// excuses reports whether a violation is of a rule that binds only a client in control.
func (c capture) excuses(v frame.Violation) bool {
	switch v.Check {
	case "cell", "floor":
		c.note("The capture and these DAT files disagree. %s", v.Sentence)
		return true
	case "outbound", "transit", "login_complete", "fall", "stuck":
		return true
	}
	return false
}
