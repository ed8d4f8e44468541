package client

import (
	"slices"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world/entity"
)

const (
	// maxBacklog is where the budget gives way, so that a server that outruns it for
	// ever costs time and not memory.
	maxBacklog = 50_000
	// maxOddKinds bounds the unknown and malformed kinds that are reported by name.
	maxOddKinds = 256
)

// inbox spreads a flood of messages about other objects over frames. Everything
// else, a teleport's own messages above all, is handled in the frame it arrives.
type inbox struct {
	Backlog            [][]byte        `plain:"log"` // oldest first, which keeps the order of each object's messages
	Messages           []frame.Message `plain:"log"`
	Count              int
	Unknown, Malformed int
	OddKinds           []msg.Kind
	Unhandled          []frame.Unhandled
}

func (c *Client) receive(in *frame.Input) {
	if in.Stats != nil && in.Stats.Out.Resends != c.Session.Stats.Out.Resends {
		c.objects.ReportsHeldUp()
	}
	box := &c.Inbox
	for _, data := range in.Messages {
		c.logMessage(msg.S2C, data)
		if id, ok := msg.Subject(data); ok && id != c.objects.Player().ID && c.objects.Me() != nil {
			box.Backlog = append(box.Backlog, data)
		} else {
			c.handle(data)
		}
	}
	n := len(box.Backlog)
	if budget := c.Config.Settings.MessageBudget; budget > 0 {
		n = max(min(n, budget), n-maxBacklog)
	}
	due := box.Backlog[:n]
	if box.Backlog = box.Backlog[n:]; len(box.Backlog) == 0 {
		box.Backlog = nil
	}
	for _, data := range due {
		c.handle(data)
	}
	c.watchLink(in)
}

func (c *Client) handle(data []byte) {
	m, err := msg.Decode(msg.S2C, data)
	if err != nil {
		c.Inbox.Malformed++
		if c.firstOfItsKind(data) {
			c.warn("%s", play.Sentence("the server sent a "+err.Error()))
		}
		return
	}
	if _, unknown := m.(*msg.Unknown); unknown {
		c.Inbox.Unknown++
		if c.firstOfItsKind(data) {
			c.note("The server sent a message of the unknown kind %v.", msg.KindOf(msg.S2C, data))
		}
		return
	}
	if !c.takes(m) {
		c.Inbox.countUnhandled(msg.KindOf(msg.S2C, data))
	}
	c.features.Receive(m)
	if c.Session.playing() {
		c.objects.Receive(m)
		c.drainObjects()
		c.game.Receive(m)
		c.drainGame()
	}
}

// countUnhandled replaces the list, which snapshots share.
func (box *inbox) countUnhandled(kind msg.Kind) {
	box.Unhandled = slices.Clone(box.Unhandled)
	if i := slices.IndexFunc(box.Unhandled, func(u frame.Unhandled) bool { return u.Kind == kind }); i >= 0 {
		box.Unhandled[i].Count++
	} else {
		box.Unhandled = append(box.Unhandled, frame.Unhandled{Kind: kind, Count: 1})
	}
}

func (c *Client) firstOfItsKind(data []byte) bool {
	box, kind := &c.Inbox, msg.KindOf(msg.S2C, data)
	if len(box.OddKinds) == maxOddKinds || slices.Contains(box.OddKinds, kind) {
		return false
	}
	box.OddKinds = append(box.OddKinds, kind)
	return true
}

func (c *Client) logMessage(dir msg.Dir, data []byte) {
	box := &c.Inbox
	box.Count++
	box.Messages = frame.Append(box.Messages, keptMessages, frame.Message{Number: box.Count, Frame: c.Now.Frame, Dir: dir, Data: data})
}

// lastHeard is the server's newest message. One about the player is handled as soon as it
// is logged, so this is the cause of whatever is happening to the player.
func (box *inbox) lastHeard() frame.Message {
	for _, m := range slices.Backward(box.Messages) {
		if m.Dir == msg.S2C {
			return m
		}
	}
	return frame.Message{}
}

// takes reports whether any part of the client acts on such a message.
func (c *Client) takes(m msg.Message) bool {
	return entity.Handles(m) || c.features.Handles(m) || c.game.Handles(m)
}
