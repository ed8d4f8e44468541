package client

import (
	"portalscope/app/frame"
	"portalscope/app/teleport"
	"portalscope/net/msg"
)

// follow takes what the client of a capture sent.
func (c *Client) follow(sent [][]byte) {
	if !c.Config.Follow {
		return
	}
	for _, data := range sent {
		c.logMessage(msg.C2S, data)
		m, err := msg.Decode(msg.C2S, data)
		if err != nil {
			continue
		}
		switch m := m.(type) {
		case *msg.CharacterEnterWorld:
			for _, character := range c.Session.Characters {
				if character.GUID == m.GUID {
					c.Session.Character = character
				}
			}
		case *msg.CharacterCreate:
			if c.Session.Stage == frame.Choosing {
				c.Session.Stage = frame.Creating
			}
		case *msg.LoginComplete:
			// The recorded player can see and move from now on, so the cover must not hide that.
			c.Arrival.Cover.Hurried = c.Arrival.InTransit
		}
		c.objects.Follow(m)
		c.game.Follow(m)
	}
	c.drainObjects()
}

// placeFollowed ends a hold where the server said, since the recorded client went there
// whether or not these DAT files have the place.
func (c *Client) placeFollowed() {
	t := &c.Arrival.Current
	if t.Marks[frame.StageAim].Reached() && t.Outcome != frame.Refused {
		c.objects.FollowArrival(t.Destination)
		t.Landed, c.Camera.Placed = t.Destination, false
	}
	if t.Outcome != frame.Ready {
		c.warn("%s The player goes on following the capture.", teleport.Explain(*t, frame.Readiness{}, c.Now))
	}
}

// excuse reports whether a violation is of a rule that binds only a client in control.
func (c *Client) excuse(v frame.Violation) bool {
	if !c.Config.Follow {
		return false
	}
	switch v.Check {
	case "cell", "floor":
		c.note("The capture and these DAT files disagree. %s", v.Sentence)
	case "outbound", "transit", "login_complete":
	default:
		return false
	}
	return true
}
