package client

import (
	"portalscope/app/frame"
	"portalscope/net/msg"
)

// driver is whoever plays the character. It is all that differs between playing and following a capture.
type driver interface {
	feature() unit
	// begin readies a new world of objects.
	begin()
	// take acts on what a recorded client sent in this frame.
	take(sent [][]byte)
	// send numbers a message if it is a game action, and queues it for the server.
	send(msg.Message)
	// play carries out a command that is for the character or the account.
	play(frame.Command) error
	// listed is called when the character list may have become ready to choose from.
	listed()
	// place acts on the outcome of a hold, and placed reports whether the body may then move.
	place()
	placed() bool
	// linkTells reports whether a refusal will be told as the end of the connection.
	linkTells(*msg.CharacterError) bool
	// excuses reports whether a broken invariant does not count.
	excuses(frame.Violation) bool
}

// user drives by keys and commands.
type user struct{ *Client }

func (c user) feature() unit              { return unit{Step: c.watchHidden} }
func (user) begin()                       {}
func (user) take([][]byte)                {}
func (user) excuses(frame.Violation) bool { return false }

// A body that was not put anywhere stays frozen: its position is from before the
// teleport, and the server would take it and undo the teleport.
func (c user) placed() bool { return c.Arrival.Current.Landed.Cell != 0 }

func (c user) send(m msg.Message) {
	if action, ok := m.(msg.GameAction); ok {
		c.Session.Actions++
		action.ActionHeader().Order = c.Session.Actions
	}
	data := msg.Encode(m)
	c.sent, c.out.Send = append(c.sent, m), append(c.out.Send, data)
	c.logMessage(msg.C2S, data)
}
