// Package relay stands between game clients and one server. It passes the datagrams of both
// ports on unchanged, delays or loses them if it is asked to, and shows copies to its taps.
package relay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"portalscope/net/internal/lossy"
	"portalscope/net/internal/sockets"
	"portalscope/net/packet"
	"portalscope/world/kit/slice"
)

const (
	maxDatagram = 1 << 16
	maxClients  = 256
	// goneAfter is how long ACE waits for a silent client. After that its place may go to another.
	goneAfter = time.Minute
)

// Impairments describes a bad network, the same both ways. The zero value is a perfect one.
type Impairments = lossy.Impairments

// Config sets up a Relay.
type Config struct {
	// Listen is HOST:PORT, where an empty host means loopback and port 0 any free pair.
	Listen string
	// Server is HOST or HOST:PORT. It is looked up once.
	Server      string
	Impairments Impairments
	Seed        uint64 // decides the fate of each packet
}

// Relay is a pair of ports that stands in for a server's. It is safe from many goroutines.
type Relay struct {
	server  netip.AddrPort
	ports   [2]*net.UDPConn
	started time.Time
	taps    []*tap
	network *network
	readers sync.WaitGroup

	mu     sync.Mutex
	routes map[netip.AddrPort]*route // nil once it is closed
}

// route is one client's way to the server, which so sees each client on a port of its own.
type route struct {
	client netip.AddrPort
	socket *net.UDPConn
	heard  atomic.Int64 // when the client last sent, by the relay's clock
}

// flight is a datagram on its way through.
type flight struct {
	route    *route
	port     uint16 // 0 or 1, from the first of the pair
	toServer bool
	datagram []byte
}

// Listen opens the ports, where datagrams wait for Start. Only the look-up of the server heeds ctx.
func Listen(ctx context.Context, config Config) (*Relay, error) {
	if err := config.Impairments.Check(); err != nil {
		return nil, err
	}
	server, err := sockets.Resolve(ctx, config.Server)
	if err == nil && (server.Port() == 0 || server.Port() == math.MaxUint16) {
		err = errors.New("want a port from 1 to 65534, since the next one up is used too")
	}
	if err != nil {
		return nil, fmt.Errorf("server %q: %w", config.Server, err)
	}
	r := &Relay{server: server, routes: map[netip.AddrPort]*route{}}
	if r.ports, err = sockets.ListenPair(config.Listen); err != nil {
		return nil, err
	}
	if err := r.checkWayToServer(); err != nil {
		return nil, errors.Join(fmt.Errorf("server %q: %w", config.Server, err), r.closePorts())
	}
	r.network = startNetwork(config, r.deliver)
	return r, nil
}

// Start passes the traffic on until Close. It is called once.
func (r *Relay) Start(taps ...Tap) {
	r.started = time.Now()
	r.taps = slice.Map(taps, startTap)
	for port := range uint16(len(r.ports)) {
		r.readers.Go(func() { r.readClients(port) })
	}
}

// checkWayToServer fails if there is none, or if it leads back into the relay.
func (r *Relay) checkWayToServer() error {
	probe, err := sockets.ListenToward(r.server)
	if err != nil {
		return err
	}
	defer probe.Close()
	own, host := r.Address(), r.server.Addr()
	isLocal := host.IsLoopback() || host == sockets.Address(probe).Addr().Unmap()
	sameHost := host == own.Addr() || isLocal && own.Addr().IsUnspecified() && host.Is4() == own.Addr().Is4()
	if apart := int(own.Port()) - int(r.server.Port()); sameHost && apart >= -1 && apart <= 1 {
		return errors.New("its two ports overlap the relay's own: listen two or more ports away")
	}
	return nil
}

// Address is the first of the relay's two ports.
func (r *Relay) Address() netip.AddrPort { return unmapped(sockets.Address(r.ports[0])) }

// Server is the first of the server's.
func (r *Relay) Server() netip.AddrPort { return r.server }

// Impair changes the network for the datagrams that come from now on.
func (r *Relay) Impair(impairments Impairments) error {
	if err := impairments.Check(); err != nil {
		return err
	}
	r.network.impair(impairments)
	return nil
}

// Silence is how long ago any client last sent something, and very long if none has.
func (r *Relay) Silence() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	silence := time.Duration(math.MaxInt64)
	for _, route := range r.routes {
		silence = min(silence, r.silenceOf(route))
	}
	return silence
}

func (r *Relay) silenceOf(route *route) time.Duration {
	return time.Since(r.started) - time.Duration(route.heard.Load())
}

// Close stops the traffic and lets the taps finish. It reports a tap that did not see everything.
func (r *Relay) Close() error {
	r.mu.Lock()
	routes := r.routes
	r.routes = nil
	r.mu.Unlock()
	if routes == nil {
		return nil
	}
	errs := []error{r.closePorts()}
	for _, route := range routes {
		errs = append(errs, route.socket.Close())
	}
	r.readers.Wait()
	r.network.stop()
	for _, t := range r.taps {
		errs = append(errs, t.finish())
	}
	return errors.Join(errs...)
}

func (r *Relay) closePorts() error { return errors.Join(r.ports[0].Close(), r.ports[1].Close()) }

func (r *Relay) readClients(port uint16) {
	read(r.ports[port], func(from netip.AddrPort, datagram []byte) {
		if route := r.routeOf(from); route != nil {
			r.network.send(flight{route, port, true, datagram})
		}
	})
}

func (r *Relay) readServer(route *route) {
	read(route.socket, func(from netip.AddrPort, datagram []byte) {
		if port := from.Port() - r.server.Port(); from.Addr() == r.server.Addr() && port <= 1 {
			r.network.send(flight{route, port, false, datagram})
		}
	})
}

// read hands on each datagram until the socket is closed. The bytes are good only during the call.
func read(socket *net.UDPConn, take func(from netip.AddrPort, datagram []byte)) {
	buffer := make([]byte, maxDatagram)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // Windows reports a peer's closed port here
			take(unmapped(from), buffer[:n])
		}
	}
}

// routeOf finds or opens a client's route. It is nil if there is no room for another.
func (r *Relay) routeOf(client netip.AddrPort) *route {
	r.mu.Lock()
	defer r.mu.Unlock()
	found := r.routes[client]
	if found == nil {
		if r.routes == nil || !r.makeRoom() {
			return nil
		}
		socket, err := sockets.ListenToward(r.server)
		if err != nil {
			return nil // a lost packet: the network may come back
		}
		found = &route{client: client, socket: socket}
		r.routes[client] = found
		r.readers.Go(func() { r.readServer(found) })
	}
	found.heard.Store(int64(time.Since(r.started)))
	return found
}

func (r *Relay) makeRoom() bool {
	if len(r.routes) >= maxClients {
		for client, route := range r.routes {
			if r.silenceOf(route) > goneAfter {
				route.socket.Close()
				delete(r.routes, client)
			}
		}
	}
	return len(r.routes) < maxClients
}

// deliver shows a datagram to the taps before it sends it, so that they never see an answer first.
// A failed send is a lost packet.
func (r *Relay) deliver(f flight) {
	from, to := f.route.client, netip.AddrPortFrom(r.server.Addr(), r.server.Port()+f.port)
	socket := f.route.socket
	if !f.toServer {
		from, to, socket = to, from, r.ports[f.port]
	}
	if len(r.taps) > 0 {
		seen := Datagram{time.Since(r.started), from, to, bytes.Clone(packet.WithoutPassword(f.datagram))}
		for _, t := range r.taps {
			t.offer(seen)
		}
	}
	_, _ = socket.WriteToUDPAddrPort(f.datagram, to)
}

func unmapped(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }
