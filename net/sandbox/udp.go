package sandbox

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"portalscope/net/internal/sockets"
	"portalscope/net/link"
)

const (
	stepEvery = time.Second / 60
	// maxStep keeps a suspended process from timing its clients out when it wakes.
	maxStep    = time.Second
	maxArrived = 8192 // datagrams between two steps; more are lost
)

// listener is the sandbox's pair of UDP ports.
type listener struct {
	sockets [2]*net.UDPConn // by link.Port
	arrived chan flight
	readers sync.WaitGroup
}

// Listen opens a UDP port and the next one up, and returns the first. The address
// is HOST:PORT, where an empty host means loopback and port 0 any free pair.
// Clients are served while Run, or Step, is being called.
func (s *Sandbox) Listen(address string) (netip.AddrPort, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.udp != nil {
		return netip.AddrPort{}, errors.New("the sandbox is already listening")
	}
	pair, err := sockets.ListenPair(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	udp := &listener{sockets: pair, arrived: make(chan flight, maxArrived)}
	for port := range pair {
		udp.readers.Go(func() { udp.read(link.Port(port)) })
	}
	s.udp = udp
	return sockets.Address(pair[0]), nil
}

func (l *listener) read(port link.Port) {
	buffer := make([]byte, 2048) // more than the link takes
	for {
		n, from, err := l.sockets[port].ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || from.Addr() == localHost { // Windows reports a client's closed port here
			continue
		}
		select {
		case l.arrived <- flight{from, port, bytes.Clone(buffer[:n])}:
		default:
		}
	}
}

// send treats a failure as a lost packet.
func (l *listener) send(f flight) { _, _ = l.sockets[f.port].WriteToUDPAddrPort(f.datagram, f.client) }

func (l *listener) close() error {
	err := errors.Join(l.sockets[0].Close(), l.sockets[1].Close())
	l.readers.Wait()
	return err
}

// Run steps the sandbox by the wall clock, sixty times a second, until ctx is done.
func (s *Sandbox) Run(ctx context.Context) {
	ticker := time.NewTicker(stepEvery)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			now := time.Now()
			s.Step(min(now.Sub(last), maxStep))
			last = now
		}
	}
}
