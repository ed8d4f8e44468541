package sandbox

import (
	"fmt"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
)

// Flood creates n objects around an account's character, as on entering a crowded town.
func (s *Sandbox) Flood(account string, n int) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.Flood(id, n) })
}

// FloodNextTeleport creates n objects at the character's next destination.
func (s *Sandbox) FloodNextTeleport(account string, n int) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.FloodNextTeleport(id, n) })
}

// WithholdDestination makes the character's next teleport start and never say where it leads.
func (s *Sandbox) WithholdDestination(account string) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.WithholdDestination(id) })
}

// Vanish hides the character as in portal space, and starts no teleport.
func (s *Sandbox) Vanish(account string) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.Vanish(id) })
}

// NumberAsRetail announces the character's teleports with the old sequence, as
// retail servers did, and not with the new one, as ACE does.
func (s *Sandbox) NumberAsRetail(account string, on bool) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.NumberAsRetail(id, on) })
}

// SetTeleportSeq chooses the teleport sequence that the account's next entry into
// the world starts with, to try the step from 65535 to 0.
func (s *Sandbox) SetTeleportSeq(account string, seq msg.Seq) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.SetTeleportSeq(id, seq) })
}

// Correct moves the character by offset with a forced position, without a teleport.
func (s *Sandbox) Correct(account string, offset world.Vec3) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.Correct(id, offset) })
}

// ClearFaults cancels what the methods above have ordered, and deletes the objects of all floods.
func (s *Sandbox) ClearFaults(account string) error {
	return s.inject(account, func(id game.SessionID) error { return s.game.ClearFaults(id) })
}

func (s *Sandbox) inject(account string, fault func(game.SessionID) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, ok := s.game.Session(account)
	if !ok {
		return fmt.Errorf("account %q is not logged in to the sandbox", account)
	}
	return fault(id)
}
