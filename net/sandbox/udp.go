package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"sync"
	"time"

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
	first, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("cannot listen on %q: %w", address, err)
	}
	if first.IP == nil {
		first.IP = net.IPv4(127, 0, 0, 1)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.udp != nil {
		return netip.AddrPort{}, errors.New("the sandbox is already listening")
	}
	sockets, err := openPair(*first)
	for tries := 0; err != nil && first.Port == 0 && tries < 100; tries++ {
		sockets, err = openPair(*first)
	}
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("cannot listen on %s and the next port: %w", first, err)
	}
	udp := &listener{sockets: sockets, arrived: make(chan flight, maxArrived)}
	for port := range sockets {
		udp.readers.Go(func() { udp.read(link.Port(port)) })
	}
	s.udp = udp
	return sockets[0].LocalAddr().(*net.UDPAddr).AddrPort(), nil
}

func openPair(addr net.UDPAddr) (sockets [2]*net.UDPConn, err error) {
	network := "udp6"
	if addr.IP.To4() != nil {
		network = "udp4"
	}
	if sockets[0], err = net.ListenUDP(network, &addr); err != nil {
		return sockets, err
	}
	if addr.Port = sockets[0].LocalAddr().(*net.UDPAddr).Port + 1; addr.Port > math.MaxUint16 {
		err = errors.New("there is no next port")
	} else {
		sockets[1], err = net.ListenUDP(network, &addr)
	}
	if err != nil {
		_ = sockets[0].Close()
		return sockets, err
	}
	_ = sockets[0].SetReadBuffer(1 << 20) // less only costs resends
	return sockets, nil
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
