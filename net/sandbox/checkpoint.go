package sandbox

import (
	"errors"
	"slices"

	"portalscope/net/link"
	"portalscope/net/sandbox/internal/game"
)

// Checkpoint is a sandbox at one moment, as plain data that gob can save. It has
// account names and any chat under way, but no password or checksum seed.
type Checkpoint struct {
	Game     *game.State
	GameTime float64
	Clients  []ClientCheckpoint
}

// ClientCheckpoint is a connected client in memory, with the messages under way.
type ClientCheckpoint struct {
	Account            string
	ToServer, ToClient [][]byte
}

// Checkpoint copies the sandbox's state. It may be taken between any two calls:
// a message that was sent and not yet received is part of it. A client that is
// still connecting, or is on UDP, is not.
func (s *Sandbox) Checkpoint() *Checkpoint {
	s.mu.Lock()
	defer s.mu.Unlock()
	checkpoint := &Checkpoint{Game: s.game.Checkpoint(), GameTime: s.server.GameTime()}
	for _, p := range s.players {
		if p.local != nil && p.local.client.Status().State != link.Closed {
			checkpoint.Clients = append(checkpoint.Clients,
				ClientCheckpoint{p.session.Account(), slices.Clone(p.local.unheard), slices.Clone(p.local.unread)})
		}
	}
	return checkpoint
}

// Restore goes back to a checkpoint of this sandbox, or of one with the same
// Config. It closes every connection, and returns a fresh one, already
// connected, for each account in the checkpoint's Clients.
func (s *Sandbox) Restore(checkpoint *Checkpoint) (map[string]link.Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.game.Restore(checkpoint.Game); err != nil {
		return nil, err
	}
	s.dismissAll()
	impairments := s.up.Impairments
	s.resetNetwork(checkpoint.GameTime)
	s.restoring = true
	defer func() { s.restoring, s.up.Impairments, s.down.Impairments = false, impairments, impairments }()

	conns := map[string]link.Conn{}
	for _, client := range checkpoint.Clients {
		local, err := s.reconnect(client)
		if err != nil {
			return nil, err
		}
		conns[client.Account] = local
	}
	for _, id := range s.game.Sessions() {
		if !slices.ContainsFunc(s.players, func(p player) bool { return p.id == id }) {
			s.game.Disconnect(id)
		}
	}
	return conns, nil
}

// reconnect runs a handshake while no time passes, and puts the messages back under way.
func (s *Sandbox) reconnect(client ClientCheckpoint) (*localConn, error) {
	id, ok := s.game.Session(client.Account)
	if !ok {
		return nil, errors.New("the sandbox's checkpoint has a client that is not in its game")
	}
	local, err := s.dial(link.Config{Account: client.Account})
	if err != nil {
		return nil, err
	}
	for range 2 {
		local.flush()
		s.up.Deliver(s.now, s.handle)
		s.carryDown()
	}
	sessions := s.server.Accept()
	if len(sessions) != 1 {
		return nil, errors.New("the sandbox's checkpoint has an account twice, or too many")
	}
	p := player{sessions[0], id, local}
	s.players = append(s.players, p)
	s.tell(p, client.ToClient)
	s.carryDown()
	for _, message := range client.ToServer {
		local.send(message)
	}
	return local, nil
}
