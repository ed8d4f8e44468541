package play

import (
	"strings"

	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// requestsFeature is for requests that a server may refuse in a line of chat, or answer only once
// another player has. Each is followed by a ping, whose answer shows that the server has dealt with it.
type requestsFeature struct{ *core }

func newRequests(base *core) unit {
	g := &requestsFeature{base}
	base.requests = g
	return unit{Receives: []feature.Handler{
		feature.On(func(*msg.PingResponse) { g.work.answer(pinged, g.work.current().Failed) }),
		feature.On(func(m *msg.ServerMessage) {
			if g.waiting() && m.ChatType == msg.ChatBroadcast {
				g.work.noteReason(strings.ReplaceAll(m.Text, chatline.HandleMark, ""))
			}
		}),
	}}
}

func (g *requestsFeature) waiting() bool {
	s := g.work.current()
	return s.Awaits == pinged && !s.Answered
}

// attempt makes a request that counts as done unless it is refused.
func (g *requestsFeature) attempt(m msg.GameAction) error {
	g.send(m)
	return g.work.request(&msg.PingRequest{}, step{Awaits: pinged})
}

// demand makes one that counts as refused unless it is granted.
func (g *requestsFeature) demand(m msg.GameAction) error {
	g.send(m)
	return g.work.request(&msg.PingRequest{}, step{Awaits: pinged, Failed: true})
}

func (g *requestsFeature) granted() { g.judge(false) }
func (g *requestsFeature) refused() { g.judge(true) }

func (g *requestsFeature) judge(failed bool) {
	if s := g.work.current(); g.waiting() {
		s.Failed = failed
		g.work.await(s)
	}
}
