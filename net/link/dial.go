package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"portalscope/net/internal/sockets"
	"portalscope/net/packet"
)

const tick = 10 * time.Millisecond

// Dial starts to log in to a server over UDP and returns at once, or as soon as
// the name is looked up, which is all that ctx governs. The address is HOST or
// HOST:PORT. The connection keeps itself alive on its own goroutine until Close.
func Dial(ctx context.Context, address string, config Config) (Conn, error) {
	server, err := sockets.Resolve(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("server %q: %w", address, err)
	}
	client, err := NewClient(config, server, time.Now())
	if err != nil {
		return nil, err
	}
	socket, err := sockets.ListenToward(server)
	if err != nil {
		return nil, fmt.Errorf("server %q: %w", address, err)
	}
	c := &udpConn{client: client, socket: socket, local: sockets.Address(socket), stopped: make(chan struct{})}
	go c.run()
	return c, nil
}

type udpConn struct {
	mu      sync.Mutex
	client  *Client
	socket  *net.UDPConn
	local   netip.AddrPort
	stopped chan struct{}
}

func (c *udpConn) run() {
	defer close(c.stopped)
	defer c.socket.Close()
	buffer := make([]byte, 1<<16)
	for done := c.step(netip.AddrPort{}, nil, nil); !done; {
		_ = c.socket.SetReadDeadline(time.Now().Add(tick))
		n, from, err := c.socket.ReadFromUDPAddrPort(buffer)
		done = c.step(from, buffer[:max(n, 0)], err)
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			time.Sleep(tick) // Windows reports an unreachable port here; the timeouts decide
		}
	}
}

func (c *udpConn) step(from netip.AddrPort, datagram []byte, readErr error) (done bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.survive()
	if c.client.Done() {
		return true
	}
	if now := time.Now(); readErr == nil && from.IsValid() {
		if c.client.isServer(unmapped(from)) {
			c.tap(now, from, c.local, datagram)
		}
		c.client.Handle(now, from, datagram)
	}
	c.flush()
	return c.client.Done()
}

// survive makes a panic the end of the connection, and not of the program. The goodbye
// is tried once, so that the server frees the account.
func (c *udpConn) survive() {
	cause := recover()
	if cause == nil {
		return
	}
	c.client.done = c.client.status.Reason == Panicked
	c.client.status, c.client.closeBy = Status{Closed, Panicked, fmt.Sprint(cause)}, 0
	c.client.config.Tap = nil
}

func (c *udpConn) flush() {
	now := time.Now()
	c.client.Flush(now, func(to netip.AddrPort, datagram []byte) {
		c.tap(now, c.local, to, datagram)
		// Once under way, a failed send is a lost packet: the network may come back.
		if _, err := c.socket.WriteToUDPAddrPort(datagram, to); err != nil && c.client.stats.Out.Packets == 1 {
			c.client.end(SocketError, err.Error())
		}
	})
}

func (c *udpConn) tap(at time.Time, from, to netip.AddrPort, datagram []byte) {
	if tap := c.client.config.Tap; tap != nil {
		tap(at, unmapped(from), unmapped(to), packet.WithoutPassword(datagram))
	}
}

func (c *udpConn) Send(message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.survive()
	c.client.Send(message)
	c.flush()
}

func (c *udpConn) Receive() [][]byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.client.Receive()
}

func (c *udpConn) Status() Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.client.Status()
}

func (c *udpConn) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.client.Stats()
}

func (c *udpConn) Close() error {
	c.mu.Lock()
	err := c.client.Close()
	c.mu.Unlock()
	<-c.stopped
	return err
}
