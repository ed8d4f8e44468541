package link

import (
	"bytes"
	"net/netip"
	"slices"
	"time"

	"portalscope/net/packet"
)

const (
	noAnswerLimit  = 20 * time.Second // for an offer
	handshakeLimit = 40 * time.Second
	responseEvery  = time.Second / 4
	// offerPatience is how long an offer is answered before logging in anew. A repeated
	// login makes ACE drop the offer, and it ignores answers while it checks the password.
	offerPatience = 3 * time.Second
	// ACE also says "server down" when two copies of a login overlap.
	serverDownRetries = 2
)

// loginWaits is the cycle of pauses between logins. The long one lets a slow server answer.
var loginWaits = [...]time.Duration{2 * time.Second, time.Second, time.Second}

type handshake struct {
	logins     int
	loginAt    time.Duration // when the next is due
	lastLogin  time.Duration
	cookies    []uint64 // of the offers so far; the last is being answered
	responseAt time.Duration
	serverDown int
}

// shake handles a packet that comes while connecting, and reports whether it completed the handshake.
func (c *Client) shake(p *packet.Packet, key uint32, from netip.AddrPort, datagram []byte) (connected bool) {
	sound := c.sound(p, key)
	switch {
	case sound && p.Flags.Has(packet.ConnectRequest):
		c.count(datagram)
		c.countFlow(p, datagram)
		c.takeOffer(p.Offer)
	case sound && p.Flags.Has(packet.NetError):
		c.end(Refused, errorDetail(p))
	// A refusal cannot be verified if no offer came first, as with a wrong version.
	case (sound || c.peerKeys == nil && p.Flags.Has(packet.Keyed)) && c.takeRefusal(p):
		c.count(datagram)
	// A refused login gets acks too, but from the first port.
	case sound && c.peerKeys != nil && (p.Flags.Has(packet.Keyed) || from == c.second):
		c.status.State = Connected
		c.pace.keepAliveAt = c.now + keepAliveEvery
		return true
	default:
		c.stats.Ignored++
	}
	return false
}

func (c *Client) takeOffer(offer packet.Offer) {
	const remembered = 16
	h := &c.handshake
	if slices.Contains(h.cookies, offer.Cookie) {
		return
	}
	h.cookies = append(h.cookies[max(0, len(h.cookies)-remembered):], offer.Cookie)
	h.responseAt, h.loginAt = c.now, c.now+offerPatience
	c.id, c.keys, c.peerKeys = uint16(offer.ClientID), packet.NewKeys(offer.ClientSeed), packet.NewKeyWindow(offer.ServerSeed)
	c.pace.guess = c.now - h.lastLogin
	c.setGameTime(offer.GameTime)
}

// takeRefusal reports whether the packet holds a first message that is also a last one.
func (c *Client) takeRefusal(p *packet.Packet) bool {
	if len(p.Fragments) == 0 || p.Fragments[0].Sequence != 0 || p.Fragments[0].Count != 1 {
		return false
	}
	message := p.Fragments[0].Data
	status, final := Ending(message, true)
	switch h := &c.handshake; {
	case !final:
	case status.Reason == PeerClosed && h.serverDown < serverDownRetries:
		h.serverDown++
		h.loginAt = c.now + offerPatience
	default:
		c.inbox.deliver(bytes.Clone(message))
		c.status = status
	}
	return final
}

func (c *Client) flushHandshake(toFirst, toSecond emitter) {
	h := &c.handshake
	offered := len(h.cookies) > 0
	switch {
	case !offered && c.now > noAnswerLimit:
		c.end(NoAnswer, "")
		return
	case c.now > handshakeLimit:
		c.end(NoSecondPort, "")
		return
	}
	if offered && c.now >= h.responseAt {
		h.responseAt = c.now + responseEvery
		c.write(&packet.Packet{Flags: packet.ConnectResponse, Cookie: h.cookies[len(h.cookies)-1]}, toSecond)
	}
	if c.now >= h.loginAt {
		h.lastLogin, h.loginAt = c.now, c.now+loginWaits[h.logins%len(loginWaits)]
		h.logins++
		login := packet.Packet{Flags: packet.LoginRequest, Login: packet.Login{
			Version: c.config.Version, Auth: packet.AuthPassword, Stamp: uint32(c.start.Unix()),
			Account: c.config.Account, Secret: packet.Secret(c.config.Password.text()),
		}}
		c.transmit(login.Append(nil, 0), toFirst)
	}
}
