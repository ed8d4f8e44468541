package sandbox

import "portalscope/net/sandbox/internal/game"

// Belief is what the sandbox takes one client to have: its position, objects and items.
type Belief = game.Belief

// Possession is one stack that a character has.
type Possession = game.Possession

// Belief is for comparing with a client in memory. It is false unless that stands in the
// world and no message is on its way in either direction.
func (s *Sandbox) Belief(account string) (belief Belief, quiet bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, _ := s.game.Session(account)
	for _, p := range s.players {
		if p.id == id && p.local != nil && len(p.local.unheard)+len(p.local.unread) == 0 {
			return s.game.Belief(id)
		}
	}
	return Belief{}, false
}

// Astray says how an item was first lost or doubled. It is empty if none has been, or without Config.Audit.
func (s *Sandbox) Astray() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.Astray()
}
