package link

import (
	"net/netip"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
)

// ACE's timers.
const (
	ackEvery            = 2 * time.Second
	serverTimeSyncEvery = 20 * time.Second
	requestEvery        = time.Second
	offerLimit          = rulebook.HandshakeLimit
	refusalLinger       = 2 * time.Second
)

// closeLinger is how long a closed session still resends its last messages.
const closeLinger = 10 * time.Second

// serverWindow holds back a flood that would outrun what a client can buffer. ACE has no such limit.
const serverWindow = 4000

// Session is the server's end of one connection. It has the methods of a [Conn].
type Session struct {
	channel
	account       string
	peer, replyTo netip.AddrPort
	port          Port // that we send from
	clientID      uint16
	cookie        uint64

	openAt      time.Duration // the last time that it was seen open
	ackAt       time.Duration
	timeSyncAt  time.Duration
	requestedAt time.Duration
	wantRequest bool
	echo        float32
	echoDue     bool
	peerLeft    bool

	meter            rulebook.EchoMeter
	metered, tooFast bool
}

// Account returns the account's name, in lower case.
func (s *Session) Account() string { return s.account }

// Peer returns the address that the client logged in from.
func (s *Session) Peer() netip.AddrPort { return s.peer }

// Close ends the session as ACE does: what was sent still goes out, then silence.
func (s *Session) Close() error {
	s.end(ClosedByUs, "")
	return nil
}

// CheckSpeed reports whether ACE would have logged the player off for its echo requests
// since the last call. Those until the next call count only if the player is in the world.
func (s *Session) CheckSpeed(inWorld bool) (logOff bool) {
	logOff, s.tooFast, s.metered = s.tooFast, false, inWorld
	if logOff {
		s.meter = rulebook.EchoMeter{}
	}
	return logOff
}

func (s *Session) dismiss(reason Reason, last msg.Message) {
	s.Send(msg.Encode(last))
	s.end(reason, "")
}

func (s *Session) handle(now time.Duration, p *packet.Packet, key uint32, datagram []byte) {
	s.now = now
	switch {
	case !s.sound(p, key):
		s.stats.Ignored++
	case p.Flags.Has(packet.Disconnect | packet.NetErrorDisconnect):
		s.end(PeerClosed, "")
		s.peerLeft = true
	case s.port == SecondPort:
		// Like ACE, ask only on seeing the second packet after a gap.
		asks := p.Sequence >= s.arrivals.next+2 && !p.Flags.Has(packet.RequestRetransmit)
		s.wantRequest = s.wantRequest || asks && now-s.requestedAt >= requestEvery
		s.accept(p, datagram, func(p *packet.Packet) {
			if p.Flags.Has(packet.EchoRequest) {
				s.echo, s.echoDue = p.EchoRequest, true
				s.tooFast = s.tooFast || s.metered && s.meter.Hear(now, p.EchoRequest)
			}
		})
	}
}

// flush sends what is due, and reports whether the session can be forgotten.
func (s *Session) flush(now time.Duration, gameTime float64, emit emitter) (over bool) {
	s.now, s.headerTime = now, headerTime(gameTime)
	limit, linger := offerLimit, refusalLinger
	if s.port == SecondPort {
		limit, linger = silenceLimit, closeLinger
	}
	switch {
	case s.peerLeft: // kept a little, so that a straggling copy of its login starts nothing
		return now-s.openAt >= refusalLinger
	case s.status.State == Closed && now-s.openAt >= linger:
		return true
	case s.status.State == Closed:
	case now-s.heard > limit:
		s.end(Lost, "")
		return true
	default:
		s.openAt = now
	}
	if s.port == SecondPort {
		s.flushControl(gameTime, emit)
	}
	for len(s.outbox.messages) > 0 && len(s.history.packets) < serverWindow {
		var p packet.Packet
		s.fill(&p)
		s.writeNumbered(&p, emit)
	}
	return false
}

func (s *Session) flushControl(gameTime float64, emit emitter) {
	s.resend(emit)
	if len(s.rejects) > 0 {
		s.writeNumbered(&packet.Packet{Flags: packet.RejectRetransmit, Rejected: s.rejects}, emit)
		s.rejects = nil
	}
	if s.wantRequest && s.arrivals.missing() > 0 {
		s.requestedAt = s.now
		s.request(emit)
	}
	s.wantRequest = false

	p := packet.Packet{Sequence: s.history.latest, Ack: s.arrivals.next - 1, GameTime: gameTime}
	if s.now >= s.ackAt {
		s.ackAt = s.now + ackEvery
		p.Flags |= packet.Ack
	}
	if s.now >= s.timeSyncAt {
		s.timeSyncAt = s.now + serverTimeSyncEvery
		p.Flags |= packet.Keyed | packet.TimeSync
	}
	if s.echoDue {
		s.echoDue = false
		p.Flags |= packet.Keyed | packet.EchoResponse
		p.Echo = packet.Echo{Request: s.echo, Offset: float32(gameTime) - s.echo}
	}
	if p.Flags.Has(packet.Keyed) {
		s.writeNumbered(&p, emit)
	} else if p.Flags != 0 {
		s.write(&p, emit)
	}
}
