// Package sockets opens the UDP sockets of a client, and the pair of a server.
package sockets

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const defaultPort = "9000"

// Address is where a socket listens.
func Address(socket *net.UDPConn) netip.AddrPort { return socket.LocalAddr().(*net.UDPAddr).AddrPort() }

// Resolve looks up a server, given as HOST or HOST:PORT.
func Resolve(ctx context.Context, address string) (netip.AddrPort, error) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		host, portText = strings.Trim(address, "[]"), defaultPort
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || host == "" {
		return netip.AddrPort{}, errors.New("want HOST or HOST:PORT")
	}
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return netip.AddrPort{}, err
	}
	// ACE listens on IPv4, and "localhost" often has both kinds.
	addr := found[max(0, slices.IndexFunc(found, func(a netip.Addr) bool { return a.Unmap().Is4() }))].Unmap()
	if addr == netip.IPv4Unspecified() { // what a server prints; its answers come from loopback
		addr = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	} else if addr.IsUnspecified() {
		addr = netip.IPv6Loopback()
	}
	return netip.AddrPortFrom(addr, uint16(port)), nil
}

// ListenToward opens a socket on the one interface that leads to server. It is
// not connected, since the server answers from two ports.
func ListenToward(server netip.AddrPort) (*net.UDPConn, error) {
	route, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(server)) // sends nothing
	if err != nil {
		return nil, err
	}
	local := *route.LocalAddr().(*net.UDPAddr)
	local.Port = 0
	_ = route.Close()
	socket, err := net.ListenUDP("udp", &local)
	if err == nil {
		_ = socket.SetReadBuffer(4 << 20) // a town arrives in one burst; less only costs resends
	}
	return socket, err
}

// ListenPair opens a port and the next one up. The address is HOST:PORT, where an
// empty host means loopback and port 0 any free pair.
func ListenPair(address string) (pair [2]*net.UDPConn, err error) {
	first, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return pair, fmt.Errorf("cannot listen on %q: %w", address, err)
	}
	if first.IP == nil {
		first.IP = net.IPv4(127, 0, 0, 1)
	}
	pair, err = openPair(*first)
	for tries := 0; err != nil && first.Port == 0 && tries < 100; tries++ {
		pair, err = openPair(*first)
	}
	if err != nil {
		return pair, fmt.Errorf("cannot listen on %s and the next port: %w", first, err)
	}
	return pair, nil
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
