package link

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

// Port names one of a server's two UDP ports, by its distance from the first.
type Port uint16

// The two ports.
const (
	FirstPort  Port = 0 // takes logins and all play
	SecondPort Port = 1 // takes the handshake's answer, and sends from then on
)

const (
	serverID     = 11 // ACE's
	maxSessions  = 128
	maxLingering = 1024
	maxReplies   = 1024 // waiting for a flush
)

// ServerConfig sets up a Server.
type ServerConfig struct {
	// Authenticate says whether a password is right for an account, whose name is in lower case.
	Authenticate func(account string, password Password) bool
	// Seed decides the cookies and checksum seeds.
	Seed uint64
	// GameTime is the game's clock at the start, in seconds.
	GameTime float64
}

// Server is the server's end of many connections. It keeps ACE's habits, the
// awkward ones too, so that a client that works with it works with ACE. Its driver
// passes in every datagram with Handle and calls Flush often. It is for one goroutine.
type Server struct {
	config   ServerConfig
	start    time.Time
	now      time.Duration
	random   *rand.Rand
	sessions []*Session // oldest first
	accepted []*Session
	replies  []reply
	inbound  packet.Packet // scratch
}

// reply is a datagram from the first port that is sent once and not kept.
type reply struct {
	to       netip.AddrPort
	datagram []byte
}

// NewServer returns a server with no connections.
func NewServer(config ServerConfig, now time.Time) *Server {
	return &Server{config: config, start: now, random: rand.New(rand.NewPCG(config.Seed, serverID))}
}

// Accept returns the sessions whose handshake finished since the last call.
func (s *Server) Accept() []*Session {
	accepted := s.accepted
	s.accepted = nil
	return accepted
}

// GameTime returns the game's clock, in seconds.
func (s *Server) GameTime() float64 { return s.config.GameTime + s.now.Seconds() }

// Handle takes one datagram that came to one of the ports, and keeps no reference to it.
func (s *Server) Handle(now time.Time, port Port, from netip.AddrPort, datagram []byte) {
	s.now = now.Sub(s.start)
	p, from := &s.inbound, unmapped(from)
	key, err := p.Parse(datagram)
	switch {
	case err != nil || len(datagram) > rulebook.MaxDatagram:
	case port == SecondPort:
		if key == 0 && p.Flags.Has(packet.ConnectResponse) {
			s.connect(from, p.Cookie)
		}
	case p.Flags.Has(packet.LoginRequest):
		if key == 0 {
			s.login(from, p.Login)
		}
	default:
		if session := s.find(func(x *Session) bool { return x.peer == from && x.clientID == p.ID }); session != nil {
			session.handle(s.now, p, key, datagram)
		}
	}
}

// Flush runs the timers and hands emit the datagrams to send, which it may keep but not change.
func (s *Server) Flush(now time.Time, emit func(from Port, to netip.AddrPort, datagram []byte)) {
	s.now = now.Sub(s.start)
	for _, r := range s.replies {
		emit(FirstPort, r.to, r.datagram)
	}
	s.replies = nil
	s.sessions = slices.DeleteFunc(s.sessions, func(session *Session) (over bool) {
		return session.flush(s.now, s.GameTime(), func(datagram []byte) { emit(session.port, session.replyTo, datagram) })
	})
}

// Shutdown tells every client that the server is going down, at the next flush.
func (s *Server) Shutdown() {
	for _, session := range s.sessions {
		session.dismiss(ClosedByUs, &msg.CharacterError{Code: msg.ServerDown})
	}
}

func (s *Server) find(match func(*Session) bool) *Session { return slice.First(s.sessions, match) }

func (s *Server) connect(from netip.AddrPort, cookie uint64) {
	session := s.find(func(x *Session) bool {
		return x.status.State == Connecting && x.cookie == cookie && x.peer.Addr() == from.Addr()
	})
	if session != nil {
		// A NAT may give the second port's traffic a route of its own.
		session.status.State, session.port, session.replyTo = Connected, SecondPort, from
		session.heard, session.ackAt = s.now, s.now+ackEvery
		s.accepted = append(s.accepted, session)
	}
}

func (s *Server) login(from netip.AddrPort, login packet.Login) {
	if old := s.find(func(x *Session) bool { return x.peer == from }); old != nil {
		state := old.status.State
		if state == Connected || state == Closed && s.now-old.openAt < refusalLinger {
			return
		}
		s.sessions = slices.DeleteFunc(s.sessions, func(x *Session) bool { return x == old })
		if state == Connecting {
			return // as with ACE, the repeat destroys the handshake and is itself lost
		}
	}
	if len(s.replies) >= maxReplies {
		return
	}
	session, offer := s.newSession(from, strings.ToLower(login.Account))
	answer := func(datagram []byte) { s.replies = append(s.replies, reply{from, datagram}) }
	if login.Version != Version {
		// No offer precedes this, so the client cannot verify it.
		session.dismiss(WrongVersion, &msg.AccountBoot{Text: " because your client is not the correct version for this server"})
		var p packet.Packet
		session.fill(&p)
		session.write(&p, answer)
		return
	}
	session.write(&packet.Packet{Flags: packet.ConnectRequest, Offer: offer}, answer)
	if s.full() {
		session.dismiss(ServerFull, &msg.CharacterError{Code: msg.ServerFull})
		session.flush(s.now, s.GameTime(), answer)
		return
	}
	s.admit(session, login)
	s.sessions = append(s.sessions, session)
}

func (s *Server) full() bool {
	open := slice.Count(s.sessions, func(x *Session) bool { return x.status.State != Closed })
	return open >= maxSessions || len(s.sessions) >= maxSessions+maxLingering
}

// admit checks the account, after the offer has gone out.
func (s *Server) admit(session *Session, login packet.Login) {
	other := s.find(func(x *Session) bool { return x.account == session.account && x.status.State != Closed })
	switch {
	case login.Auth != packet.AuthPassword || login.Account == "" || len(login.Account) > maxAccount:
		session.dismiss(Refused, &msg.CharacterError{Code: msg.AccountInvalid})
	case !s.config.Authenticate(session.account, NewPassword(string(login.Secret))):
		session.dismiss(WrongPassword, &msg.AccountBoot{Text: " because " + wrongPassword})
	case other != nil:
		other.dismiss(AccountInUse, &msg.CharacterError{Code: msg.AccountInUse})
		session.dismiss(AccountInUse, &msg.CharacterError{Code: msg.AccountInUse})
	}
}

func (s *Server) newSession(peer netip.AddrPort, account string) (*Session, packet.Offer) {
	var id uint16
	for s.find(func(x *Session) bool { return x.clientID == id }) != nil {
		id++
	}
	offer := packet.Offer{
		GameTime: s.GameTime(), Cookie: s.random.Uint64(), ClientID: uint32(id),
		ServerSeed: s.random.Uint32(), ClientSeed: s.random.Uint32(),
	}
	session := &Session{
		channel: newChannel(serverRole), account: account, peer: peer, replyTo: peer,
		clientID: id, cookie: offer.Cookie, openAt: s.now, requestedAt: -requestEvery,
	}
	session.now, session.heard = s.now, s.now
	session.id, session.headerTime = serverID, headerTime(offer.GameTime)
	session.keys, session.peerKeys = packet.NewKeys(offer.ServerSeed), packet.NewKeyWindow(offer.ClientSeed)
	return session, offer
}

func headerTime(gameTime float64) uint16 { return uint16(pmath.To[int64](gameTime)) }
