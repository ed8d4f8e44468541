package sandbox

import (
	"bytes"
	"net/netip"
	"slices"
	"strings"

	"portalscope/net/link"
	"portalscope/net/packet"
	"portalscope/world/kit/slice"
)

// The addresses of connections in memory, from a range that no real host has.
var (
	localServer = netip.MustParseAddrPort("192.0.2.1:9000")
	localHost   = netip.MustParseAddr("192.0.2.2")
)

// localConn is a client in memory. It sends and receives during Step.
type localConn struct {
	sandbox *Sandbox
	client  *link.Client
	config  link.Config
	addr    netip.AddrPort
	// The messages under way, kept for checkpoints.
	unheard, unread [][]byte
}

// Dial logs in over a link in memory, which takes two Steps on a perfect network. Closing
// the connection does not wait: its last messages and its goodbye travel in the next Steps.
func (s *Sandbox) Dial(config link.Config) (link.Conn, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	local, err := s.dial(config)
	if err != nil {
		return nil, err
	}
	return local, nil
}

func (s *Sandbox) dial(config link.Config) (*localConn, error) {
	const firstPort, ports = 20000, 40000
	client, err := link.NewClient(config, localServer, s.clock())
	if err != nil {
		return nil, err
	}
	local := &localConn{sandbox: s, client: client, config: config, addr: netip.AddrPortFrom(localHost, uint16(firstPort+s.dialled%ports))}
	s.dialled++
	s.locals = append(s.locals, local)
	return local, nil
}

func (s *Sandbox) localAt(addr netip.AddrPort) *localConn {
	return slice.First(s.locals, func(c *localConn) bool { return c.addr == addr })
}

// follows reports whether earlier is a connection of the same account that is still saying goodbye.
func (c *localConn) follows(earlier *localConn) bool {
	return earlier.client.Status().State == link.Closed && !earlier.client.Done() && strings.EqualFold(earlier.config.Account, c.config.Account)
}

func (c *localConn) flush() {
	s := c.sandbox
	c.client.Flush(s.clock(), func(to netip.AddrPort, datagram []byte) {
		c.tap(c.addr, to, datagram)
		s.up.Send(s.now, flight{c.addr, link.Port(to.Port() - localServer.Port()), datagram})
	})
}

func (c *localConn) handle(f flight) {
	from := netip.AddrPortFrom(localServer.Addr(), localServer.Port()+uint16(f.port))
	c.tap(from, c.addr, f.datagram)
	c.client.Handle(c.sandbox.clock(), from, f.datagram)
}

func (c *localConn) tap(from, to netip.AddrPort, datagram []byte) {
	if c.config.Tap != nil {
		c.config.Tap(c.sandbox.clock(), from, to, packet.WithoutPassword(datagram))
	}
}

func (c *localConn) Send(message []byte) {
	c.sandbox.mu.Lock()
	defer c.sandbox.mu.Unlock()
	c.send(message)
}

func (c *localConn) send(message []byte) {
	before := c.client.Stats().Queued
	if c.client.Send(message); c.client.Stats().Queued > before {
		c.unheard = append(c.unheard, bytes.Clone(message))
	}
}

func (c *localConn) Receive() [][]byte {
	c.sandbox.mu.Lock()
	defer c.sandbox.mu.Unlock()
	messages := c.client.Receive()
	c.unread = slices.Delete(c.unread, 0, min(len(messages), len(c.unread))) // a refusal is not the game's
	return messages
}

func (c *localConn) Status() link.Status {
	c.sandbox.mu.Lock()
	defer c.sandbox.mu.Unlock()
	return c.client.Status()
}

func (c *localConn) Stats() link.Stats {
	c.sandbox.mu.Lock()
	defer c.sandbox.mu.Unlock()
	return c.client.Stats()
}

func (c *localConn) Close() error {
	c.sandbox.mu.Lock()
	defer c.sandbox.mu.Unlock()
	return c.client.Close()
}
