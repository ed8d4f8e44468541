package host_test

import (
	"encoding/binary"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
)

// Eight clients are flooded at once, at twice the rate in all at which ACE sent 300 objects to one.
const (
	floodClients = 8
	floodRounds  = 1000 // of a millisecond
	floodBurst   = 3    // datagrams to each client in a round
	ackEvery     = 10
)

// BenchmarkRelay times datagrams both ways, straight and through a relay that writes a capture and is watched.
func BenchmarkRelay(b *testing.B) {
	var straight, relayed []time.Duration
	for b.Loop() {
		server := listenOnLoopback(b)
		r := startRelay(b, addressOf(server).String(), filepath.Join(b.TempDir(), "flood.pcap"))
		straight = append(straight, flood(b, server, addressOf(server))...)
		relayed = append(relayed, flood(b, server, r.Address())...)
		if err := r.Close(); err != nil {
			b.Fatal(err)
		}
	}
	at := func(times []time.Duration, share float64) float64 {
		slices.Sort(times)
		return times[int(share*float64(len(times)))].Seconds() * 1000
	}
	b.ReportMetric(at(relayed, 0.5)-at(straight, 0.5), "added-p50-ms")
	b.ReportMetric(at(relayed, 0.99)-at(straight, 0.99), "added-p99-ms")
	b.ReportMetric(at(relayed, 0.99), "whole-p99-ms")
}

func listenOnLoopback(b *testing.B) *net.UDPConn {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		b.Fatal(err)
	}
	_ = socket.SetReadBuffer(4 << 20)
	b.Cleanup(func() { socket.Close() })
	return socket
}

func addressOf(socket *net.UDPConn) netip.AddrPort {
	return socket.LocalAddr().(*net.UDPAddr).AddrPort()
}

var floodEpoch = time.Now()

// sender makes no garbage, whose collection would be charged to the relay.
type sender struct {
	socket   *net.UDPConn
	data     [packet.MaxFragmentData]byte
	fragment [1]packet.Fragment
	datagram []byte
}

// send fills a datagram with a message, and ends it with the time.
func (s *sender) send(to netip.AddrPort, sequence uint32, message []byte) {
	copy(s.data[:], message)
	binary.LittleEndian.PutUint64(s.data[len(s.data)-8:], uint64(time.Since(floodEpoch)))
	s.fragment[0] = packet.Fragment{Sequence: sequence, Count: 1, Data: s.data[:]}
	p := packet.Packet{Sequence: sequence, Flags: packet.HasFragments, Fragments: s.fragment[:]}
	s.datagram = p.Append(s.datagram[:0], 0)
	_, _ = s.socket.WriteToUDPAddrPort(s.datagram, to)
}

var objectCreate, report = msg.Encode(&msg.ObjectCreate{}), msg.Encode(&msg.AutonomousPosition{})

// receiveStamped says how long each of n datagrams took, and calls then after each.
func receiveStamped(b *testing.B, socket *net.UDPConn, n int, then func(i int, from netip.AddrPort)) []time.Duration {
	buffer, took := make([]byte, packet.MaxSize), make([]time.Duration, 0, n)
	_ = socket.SetReadDeadline(time.Now().Add(30 * time.Second))
	for i := range n {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if err != nil {
			b.Errorf("only %d of %d datagrams came: %v", i, n, err)
			break
		}
		took = append(took, time.Since(floodEpoch)-time.Duration(binary.LittleEndian.Uint64(buffer[size-8:])))
		then(i, from)
	}
	return took
}

func flood(b *testing.B, server *net.UDPConn, entrance netip.AddrPort) []time.Duration {
	const each = floodRounds * floodBurst
	var took [floodClients + 1][]time.Duration
	var receivers sync.WaitGroup
	for c := range floodClients {
		client := &sender{socket: listenOnLoopback(b)}
		client.send(entrance, 1, report)
		receivers.Go(func() {
			took[c] = receiveStamped(b, client.socket, each, func(i int, _ netip.AddrPort) {
				if i%ackEvery == 0 {
					client.send(entrance, uint32(2+i/ackEvery), report)
				}
			})
		})
	}
	var routes []netip.AddrPort
	receiveStamped(b, server, floodClients, func(_ int, from netip.AddrPort) { routes = append(routes, from) })
	receivers.Go(func() {
		took[floodClients] = receiveStamped(b, server, floodClients*each/ackEvery, func(int, netip.AddrPort) {})
	})
	source, rounds := &sender{socket: server}, time.NewTicker(time.Millisecond)
	defer rounds.Stop()
	for sequence := range uint32(each) {
		if sequence%floodBurst == 0 {
			<-rounds.C
		}
		for _, route := range routes {
			source.send(route, sequence, objectCreate)
		}
	}
	receivers.Wait()
	return slices.Concat(took[:]...)
}
