package game

import (
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Stats counts what has happened in a game.
type Stats struct {
	Players   int             `json:"players"`
	Objects   int             `json:"objects"`
	Refusals  int             `json:"refusals"` // of reported positions
	Reasons   [numReasons]int `json:"reasons"`  // Refusals, by Reason
	Last      Refusal         `json:"last"`
	Malformed int             `json:"malformed"` // messages that could not be read
	Ignored   int             `json:"ignored"`   // messages of no use here, or at that moment
}

// Refusal is a reported position that was not taken.
type Refusal struct {
	Reason   Reason         `json:"reason"`
	Position world.Position `json:"position"`
}

// Stats returns the game's counters.
func (g *Game) Stats() Stats {
	stats := g.state.Stats
	stats.Objects = len(g.state.Things) + len(g.state.Loose)
	for i := range g.state.Placed {
		if g.state.Things[i].Gone {
			stats.Objects--
		}
	}
	for _, s := range g.state.Settled {
		stats.Objects += len(s.Residents)
	}
	stats.Players += slice.Count(g.state.Sessions, func(s *Session) bool { return s.Player != nil })
	return stats
}
