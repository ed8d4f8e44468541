package play

import (
	"fmt"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// ping times the server's game loop, where the link's own echo times only the way there and back.
type ping struct {
	Awaited bool
	Since   time.Duration
}

func newPing(g *core, state *ping) unit {
	ask := func() {
		if !state.Awaited { // answers cannot be told apart, so the first to come is for the first asked
			*state = ping{true, g.now()}
		}
		g.send(&msg.PingRequest{})
	}
	return unit{
		Receives: []feature.Handler{feature.On(func(*msg.PingResponse) {
			if state.Awaited {
				g.say(msg.ChatSystem, fmt.Sprintf("The game answered in %d ms.", (g.now()-state.Since).Milliseconds()))
			}
			*state = ping{}
		})},
		Commands: []feature.Command{feature.Bare("ping", "Times an answer from the server's game, to within a frame", ask)},
	}
}
