package link

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"strings"
	"time"

	"portalscope/net/packet"
)

// Version is the client version that ACE requires.
const Version = "1802"

const maxAccount = 50 // ACE's limit

// Config says who logs in.
type Config struct {
	Account  string
	Password Password
	Version  string // empty means [Version]
	// Tap, if set, sees each datagram to or from the server, a login without its
	// password. It must not keep the bytes or call the Conn. A bare [Client] leaves it to its driver.
	Tap func(at time.Time, from, to netip.AddrPort, datagram []byte)
}

func (c Config) check() error {
	switch {
	case c.Account == "":
		return errors.New("the account name is empty")
	case strings.ContainsFunc(c.Account, func(r rune) bool { return r < ' ' || r > '~' }):
		return errors.New("the account name has a character outside ASCII, which ACE misreads")
	case len(c.Account) > maxAccount:
		return fmt.Errorf("the account name is longer than %d characters", maxAccount)
	case len(c.Password.text()) > packet.MaxPassword:
		return fmt.Errorf("the password is longer than %d bytes", packet.MaxPassword)
	case len(c.Version) > 64:
		return errors.New("the client version is longer than 64 characters")
	}
	return nil
}

// Client is the client's end of a connection, and a [Conn] whose Close does not
// wait. Its driver passes in every datagram with Handle and calls Flush after
// them, after Send, and every few milliseconds. It is for one goroutine.
type Client struct {
	channel
	config        Config
	start         time.Time
	first, second netip.AddrPort // the server's two ports
	handshake     handshake
	pace          pace
	echoes        echoBudget

	gameTime   float64 // the server's clock at gameTimeAt
	gameTimeAt time.Duration
	flow       packet.FlowReport // being counted
	flowDone   packet.FlowReport // to be sent, if it has bytes

	checked     int // how many of the inbox's ready messages are known not to be final
	blockedOn   uint32
	blockedAt   time.Duration // since when whole messages have waited for blockedOn; 0 if none do
	lastWords   []byte        // a final message that came ahead of its turn
	lastWordsAt time.Duration
	closeBy     time.Duration // while Close is flushing
	done        bool
	inbound     packet.Packet // scratch
}

// NewClient returns a client that will log in to server at its first Flush.
func NewClient(config Config, server netip.AddrPort, now time.Time) (*Client, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	if server.Port() == 0 || server.Port() == math.MaxUint16 {
		return nil, fmt.Errorf("port %d cannot be a server's: it needs that port and the next", server.Port())
	}
	config.Account, config.Version = strings.ToLower(config.Account), cmp.Or(config.Version, Version)
	server = unmapped(server)
	return &Client{
		channel: newChannel(clientRole), config: config, start: now,
		first: server, second: netip.AddrPortFrom(server.Addr(), server.Port()+1),
	}, nil
}

func unmapped(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

func (c *Client) isServer(a netip.AddrPort) bool { return a == c.first || a == c.second }

// Handle takes one datagram, and keeps no reference to it.
func (c *Client) Handle(now time.Time, from netip.AddrPort, datagram []byte) {
	c.now = now.Sub(c.start)
	if c.done {
		return
	}
	p, from := &c.inbound, unmapped(from)
	key, err := p.Parse(datagram)
	switch {
	case err != nil || !c.isServer(from):
		c.stats.Ignored++
		return
	case c.status.State == Connecting && !c.shake(p, key, from, datagram):
		return
	case !c.sound(p, key):
		c.stats.Ignored++
		return
	}
	c.countFlow(p, datagram)
	if p.Flags.Has(packet.Ack) {
		c.timeAck(p.Ack)
	}
	c.accept(p, datagram, c.use)
	c.skipUnsent()
	c.checkFinal()
	if p.Flags.Has(packet.Disconnect | packet.NetError | packet.NetErrorDisconnect) {
		c.end(PeerClosed, errorDetail(p))
	}
}

func errorDetail(p *packet.Packet) string {
	if code := cmp.Or(p.Error.String, p.DisconnectError.String); code != 0 {
		return fmt.Sprintf("network error 0x%08X", code)
	}
	return ""
}

// use acts on a numbered packet, the first time that it comes.
func (c *Client) use(p *packet.Packet) {
	if p.Flags.Has(packet.TimeSync) && !p.Flags.Has(packet.Retransmission) { // ACE resends the old reading
		c.setGameTime(p.GameTime)
	}
	if p.Flags.Has(packet.EchoResponse) {
		c.echoed(p.Echo.Request, p.Flags.Has(packet.Retransmission))
	}
	if len(p.Fragments) > 0 {
		c.pace.probeAt = c.now + quietProbe
	}
	for _, f := range p.Fragments {
		if f.Count == 1 && f.Sequence >= c.inbox.next && c.lastWords == nil {
			if _, final := Ending(f.Data, false); final {
				c.lastWords, c.lastWordsAt = bytes.Clone(f.Data), c.now
			}
		}
	}
}

func (c *Client) setGameTime(seconds float64) {
	if math.Abs(seconds) < 1e12 { // false for NaN
		c.gameTime, c.gameTimeAt = seconds, c.now
	}
}

func (c *Client) serverTime() float64 { return c.gameTime + (c.now - c.gameTimeAt).Seconds() }

func (c *Client) countFlow(p *packet.Packet, datagram []byte) {
	if c.flow.Bytes == 0 || int16(p.Time-c.flow.Time) > 0 {
		c.flowDone, c.flow = c.flow, packet.FlowReport{Time: p.Time}
	}
	c.flow.Bytes += uint32(len(datagram))
}

// skipUnsent passes over a message number that the server never used. That is
// certain once later packets have kept coming for a while with none missing.
func (c *Client) skipUnsent() {
	const patience = 2 * time.Second
	switch {
	case len(c.inbox.early) == 0:
		c.blockedAt = 0
	case c.blockedAt == 0 || c.blockedOn != c.inbox.next:
		c.blockedAt, c.blockedOn = c.now, c.inbox.next
	case c.now-c.blockedAt > patience && c.arrivals.missing() == 0 && c.pace.echoedAt > c.blockedAt+patience:
		c.inbox.skip()
	}
}

// checkFinal closes the connection on a message after which the server sends nothing.
func (c *Client) checkFinal() {
	ready := c.inbox.ready
	for ; c.checked < len(ready); c.checked++ {
		first := c.inbox.delivered == uint64(len(ready)-c.checked)
		if status, final := Ending(ready[c.checked], first); final {
			c.end(status.Reason, status.Detail)
		}
	}
}

// Receive returns the messages that arrived since the last call.
func (c *Client) Receive() [][]byte {
	c.checked = 0
	return c.channel.Receive()
}

// Stats returns the figures as of the last Handle or Flush.
func (c *Client) Stats() Stats {
	stats := c.channel.Stats()
	if c.peerKeys != nil {
		stats.ServerTime = c.serverTime()
	}
	return stats
}

// Close closes the connection at once. Flush goes on delivering what was sent
// before, for two seconds at most, and then says goodbye.
func (c *Client) Close() error {
	if c.status.State == Connected {
		c.closeBy, c.pace.probeAt = c.now+closePatience, c.now
	}
	c.end(ClosedByUs, "")
	return nil
}

// Done reports whether the client has closed and has nothing more to send.
func (c *Client) Done() bool { return c.done }

// Flush runs the timers and hands emit the datagrams to send, which it may keep but not change.
func (c *Client) Flush(now time.Time, emit func(to netip.AddrPort, datagram []byte)) {
	c.now = now.Sub(c.start)
	c.headerTime = uint16(1 + c.now/(time.Second/2))
	toFirst := func(datagram []byte) { emit(c.first, datagram) }
	toSecond := func(datagram []byte) { emit(c.second, datagram) }
	switch {
	case c.done:
	case c.status.State == Connecting:
		c.flushHandshake(toFirst, toSecond)
	case c.status.State == Connected:
		c.flushTraffic(toFirst, toSecond)
		c.checkTimeouts()
	case c.now < c.closeBy && (len(c.outbox.messages) > 0 || c.confirmed() < c.pace.lastData):
		c.flushTraffic(toFirst, toSecond)
	default:
		c.sayGoodbye(toFirst)
	}
}

func (c *Client) checkTimeouts() {
	const recently = 10 * time.Second
	silence, oldest := c.now-c.heard, c.history.find(c.confirmed()+1)
	switch {
	case c.lastWords != nil && c.now-c.lastWordsAt > refusalLinger: // the server has gone, and the gap before them will stay
		c.inbox.deliver(c.lastWords)
		c.checkFinal()
	case silence > silenceLimit:
		c.end(Lost, fmt.Sprintf("nothing heard for %.0f s", silenceLimit.Seconds()))
	case silence > recently:
	case c.arrivals.missing() > 0 && c.now-c.arrivals.since > silenceLimit:
		c.end(ResendRefused, fmt.Sprintf("packet %d was asked for in vain for %.0f s", c.arrivals.next, silenceLimit.Seconds()))
	case oldest != nil && c.now-oldest.first > silenceLimit:
		c.end(Lost, fmt.Sprintf("it took none of our packets for %.0f s", silenceLimit.Seconds()))
	}
}

// sayGoodbye repeats itself, because a goodbye gets no answer and losing it
// keeps the account in use for a minute.
func (c *Client) sayGoodbye(emit emitter) {
	c.done = true
	if c.peerKeys == nil {
		return
	}
	copies := 2
	if c.stats.In.Lost+c.stats.Out.Resends > 0 {
		copies = 6
	}
	for range copies {
		c.write(&packet.Packet{Flags: packet.Disconnect}, emit)
	}
}
