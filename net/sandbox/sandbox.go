package sandbox

import (
	"cmp"
	"math"
	"net/netip"
	"slices"
	"sync"
	"time"

	"portalscope/net/internal/lossy"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

const maxAccounts = 4096

// The names of the world, and of the character that the first account is given.
const (
	WorldName      = game.WorldName
	FirstCharacter = game.FirstCharacter
)

// epoch is where simulated time starts. Only captures show it.
var epoch = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// Impairments describes a bad network between the sandbox and its clients, the
// same each way. The zero value is a perfect one.
type Impairments = lossy.Impairments

// Stats counts the players and objects, and what the sandbox refused.
type Stats = game.Stats

// Config sets up a sandbox. Only Library is required.
type Config struct {
	Library *land.Library
	// Spawns are the server's objects and recall targets; nil means none.
	Spawns *spawn.Content
	// Start is where new characters appear; nil means the first starter area.
	Start *world.Location
	// Iterations are the DAT versions that clients must have; nil accepts any.
	Iterations *dat.Iterations
	// Patches brings clients that are behind Iterations up to date, and sends the landblocks and rooms that they ask for.
	Patches bool
	// Audit has every item counted round each request, for Astray. That is slow with many players.
	Audit bool
	// GameTime is the game's clock at the start, in seconds; 0 means the first daylight.
	GameTime float64
	// Seed decides the checksum seeds and the fate of each packet.
	Seed        uint64
	Impairments Impairments
}

// Sandbox is one server. It and its connections are safe from many goroutines.
type Sandbox struct {
	mu   sync.Mutex
	seed uint64
	now  time.Duration

	game      *game.Game
	server    *link.Server
	players   []player // in the order of arrival
	passwords map[string]link.Password
	restoring bool

	up, down *lossy.Path[flight]
	locals   []*localConn
	dialled  int
	udp      *listener
}

// player joins a link's session to the game's.
type player struct {
	session *link.Session
	id      game.SessionID
	local   *localConn // nil for a client over UDP
}

// flight is a datagram between a client and one of the server's ports.
type flight struct {
	client   netip.AddrPort
	port     link.Port
	datagram []byte
}

// New returns a sandbox with no clients. An account is made at its first login,
// with that password and a character.
func New(config Config) (*Sandbox, error) {
	g, err := game.New(game.Config{
		Library: config.Library, Content: config.Spawns, Start: config.Start, Iterations: config.Iterations, Patches: config.Patches, Audit: config.Audit,
	})
	if err != nil {
		return nil, err
	}
	s := &Sandbox{seed: config.Seed, game: g, passwords: map[string]link.Password{}}
	s.resetNetwork(cmp.Or(config.GameTime, daylight(&config.Library.Region().Calendar)))
	if err := s.Impair(config.Impairments); err != nil {
		return nil, err
	}
	return s, nil
}

// daylight is the first time on the game's clock that lies well within a day.
func daylight(calendar *dat.Calendar) float64 {
	const morning, afternoon = 0.4, 0.6 // of the day
	length := float64(calendar.DayLength)
	days := calendar.ZeroTimeOfYear / length
	part := days - math.Floor(days)
	switch {
	case !(length > 0):
	case part < morning:
		return (morning - part) * length
	case part > afternoon:
		return (1 + morning - part) * length
	}
	return 0
}

func (s *Sandbox) resetNetwork(gameTime float64) {
	s.server = link.NewServer(link.ServerConfig{Authenticate: s.authenticate, Seed: s.seed, GameTime: gameTime}, s.clock())
	s.up, s.down = lossy.NewPath[flight](s.seed, 0), lossy.NewPath[flight](s.seed, 1)
	s.players, s.locals = nil, nil
}

func (s *Sandbox) clock() time.Time { return epoch.Add(s.now) }

func (s *Sandbox) authenticate(account string, password link.Password) bool {
	if known, ok := s.passwords[account]; ok || s.restoring {
		return s.restoring || known.Equal(password)
	}
	if len(s.passwords) == maxAccounts {
		return false
	}
	s.passwords[account] = password
	return true
}

// Step lets dt pass. On a perfect network, what a client sent before the call
// has been answered when it returns.
func (s *Sandbox) Step(dt time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now += max(dt, 0)
	s.carryUp()
	s.players = slices.DeleteFunc(s.players, s.hear)
	for _, session := range s.server.Accept() {
		p := player{session, s.game.Connect(session.Account()), s.localAt(session.Peer())}
		if !s.hear(p) {
			s.players = append(s.players, p)
		}
	}
	s.game.Step(max(dt, 0))
	for _, p := range s.players {
		s.tell(p, s.game.Drain(p.id))
	}
	s.carryDown()
}

// hear gives the game a client's messages, and reports whether the client is gone.
func (s *Sandbox) hear(p player) (gone bool) {
	messages := p.session.Receive()
	s.game.ReceiveTogether(p.id, messages)
	if p.session.CheckSpeed(s.game.InWorld(p.id)) {
		s.game.LogOffForSpeed(p.id)
	}
	if p.local != nil {
		p.local.unheard = slices.Delete(p.local.unheard, 0, len(messages))
	}
	if gone = p.session.Status().State == link.Closed; gone {
		s.game.Disconnect(p.id)
	}
	return gone
}

var accountBoot = msg.KindOf(msg.S2C, msg.Encode(&msg.AccountBoot{}))

func (s *Sandbox) tell(p player, messages [][]byte) {
	for _, message := range messages {
		p.session.Send(message)
		if msg.KindOf(msg.S2C, message) == accountBoot {
			_ = p.session.Close()
		}
	}
	if p.local != nil {
		p.local.unread = append(p.local.unread, messages...)
	}
}

func (s *Sandbox) carryUp() {
	for i, local := range s.locals {
		// Close cannot wait in memory, so the account's next login does.
		if !slices.ContainsFunc(s.locals[:i], local.follows) {
			local.flush()
		}
	}
	s.locals = slices.DeleteFunc(s.locals, func(c *localConn) bool { return c.client.Done() })
	if s.udp != nil {
		for range len(s.udp.arrived) {
			s.up.Send(s.now, <-s.udp.arrived)
		}
	}
	s.up.Deliver(s.now, s.handle)
}

func (s *Sandbox) handle(f flight) { s.server.Handle(s.clock(), f.port, f.client, f.datagram) }

func (s *Sandbox) carryDown() {
	s.server.Flush(s.clock(), func(from link.Port, to netip.AddrPort, datagram []byte) {
		s.down.Send(s.now, flight{to, from, datagram})
	})
	s.down.Deliver(s.now, s.arrive)
}

func (s *Sandbox) arrive(f flight) {
	if local := s.localAt(f.client); local != nil {
		local.handle(f)
	} else if s.udp != nil && f.client.Addr() != localHost {
		s.udp.send(f)
	}
}

// Stats returns the game's counts.
func (s *Sandbox) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.game.Stats()
}

// Impair changes the network for the packets sent from now on.
func (s *Sandbox) Impair(impairments Impairments) error {
	if err := impairments.Check(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.up.Impairments, s.down.Impairments = impairments, impairments
	return nil
}

// Close tells the clients that the server is going down, and stops listening.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismissAll()
	udp := s.udp
	if s.udp = nil; udp != nil {
		return udp.close()
	}
	return nil
}

// dismissAll spares its packets the impairments: nobody will be there to resend them.
func (s *Sandbox) dismissAll() {
	s.server.Shutdown()
	s.server.Flush(s.clock(), func(from link.Port, to netip.AddrPort, datagram []byte) { s.arrive(flight{to, from, datagram}) })
	for _, local := range s.locals {
		_ = local.client.Close()
	}
}
