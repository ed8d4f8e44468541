package link

import (
	"bytes"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"portalscope/net/capture"
	"portalscope/net/internal/lossy"
	"portalscope/net/internal/sockets"
)

func listenOnPair(t *testing.T) (sockets [2]*net.UDPConn) {
	addr := net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
	for range 100 {
		var err error
		addr.Port = 0
		if sockets[0], err = net.ListenUDP("udp4", &addr); err != nil {
			t.Fatal(err)
		}
		addr.Port = sockets[0].LocalAddr().(*net.UDPAddr).Port + 1
		if sockets[1], err = net.ListenUDP("udp4", &addr); err == nil {
			return sockets
		}
		sockets[0].Close()
	}
	t.Fatal("no free pair of ports")
	return sockets
}

// mirror serves on loopback through a bad network, and sends each message back.
// Its function reports whether a client has said goodbye.
func mirror(t *testing.T, seed uint64) (address string, saidGoodbye func() bool) {
	sockets, start := listenOnPair(t), time.Now()
	server := NewServer(ServerConfig{Seed: seed, Authenticate: func(string, Password) bool { return true }}, start)
	up, down := lossy.NewPath[flight](seed, 0), lossy.NewPath[flight](seed, 1)
	up.Impairments, down.Impairments = badNetwork, badNetwork
	var mu sync.Mutex
	var running sync.WaitGroup
	var sessions []*Session
	step := func() {
		now := time.Now()
		up.Deliver(now.Sub(start), func(f flight) { server.Handle(now, f.port, f.client, f.data) })
		sessions = append(sessions, server.Accept()...)
		for _, session := range sessions {
			for _, message := range session.Receive() {
				session.Send(message)
			}
		}
		server.Flush(now, func(from Port, to netip.AddrPort, data []byte) { down.Send(now.Sub(start), flight{to, from, data}) })
		down.Deliver(now.Sub(start), func(f flight) { _, _ = sockets[f.port].WriteToUDPAddrPort(f.data, f.client) })
	}
	for port, socket := range sockets {
		running.Go(func() {
			for buffer := make([]byte, 2048); socket.SetReadDeadline(time.Now().Add(tick)) == nil; {
				n, from, err := socket.ReadFromUDPAddrPort(buffer)
				mu.Lock()
				if err == nil {
					up.Send(time.Since(start), flight{from, Port(port), bytes.Clone(buffer[:n])})
				}
				step()
				mu.Unlock()
			}
		})
	}
	t.Cleanup(func() {
		sockets[0].Close()
		sockets[1].Close()
		running.Wait()
	})
	return sockets[0].LocalAddr().String(), func() bool {
		mu.Lock()
		defer mu.Unlock()
		return len(sessions) == 1 && sessions[0].Status().Reason == PeerClosed
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(tick) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestDialOverABadNetwork(t *testing.T) {
	var all sync.WaitGroup
	for seed := range uint64(4) {
		all.Go(func() { t.Run("", func(t *testing.T) { dialAndMirror(t, seed) }) }) // they mostly wait, so all at once
	}
	all.Wait()
}

func dialAndMirror(t *testing.T, seed uint64) {
	address, saidGoodbye := mirror(t, seed)
	var file bytes.Buffer
	writer := capture.NewWriter(&file)
	conn, err := Dial(t.Context(), address, Config{Account: "tester", Password: NewPassword("hunter2"), Tap: func(at time.Time, from, to netip.AddrPort, datagram []byte) {
		if bytes.Contains(datagram, []byte("hunter2")) {
			t.Error("the tap saw the password")
		}
		writer.Add(at, from, to, datagram)
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	sent := someMessages(seed, 40)
	for _, message := range sent {
		conn.Send(message)
	}
	var got [][]byte
	eventually(t, "the messages", func() bool {
		got = append(got, conn.Receive()...)
		return len(got) >= len(sent) || conn.Status().State == Closed
	})
	if !bytes.Equal(bytes.Join(got, nil), bytes.Join(sent, nil)) {
		t.Fatalf("%d of %d messages came back; %+v", len(got), len(sent), conn.Status())
	}
	conn.Send([]byte("last words"))
	if err := conn.Close(); err != nil || conn.Status().Reason != ClosedByUs {
		t.Errorf("%v, %+v", err, conn.Status())
	}
	eventually(t, "the goodbye", saidGoodbye)
	if conn.Stats().Queued > 0 || conn.Stats().Out.Resends == 0 {
		t.Errorf("%+v", conn.Stats())
	}

	reader, err := capture.NewReader(&file)
	for err == nil {
		_, err = reader.Next()
	}
	if s := reader.Summary(); writer.Err() != nil || s.Connections != 1 || s.Damaged != 0 || s.Messages < 2*len(sent)+1 || s.Messages > 2*len(sent)+2 {
		t.Errorf("the capture holds %+v; %v", s, writer.Err())
	}
}

func TestAPanicEndsOnlyTheConnection(t *testing.T) {
	address, _ := mirror(t, 1)
	conn, err := Dial(t.Context(), address, Config{Account: "tester", Tap: func(_ time.Time, from, _ netip.AddrPort, _ []byte) {
		if from.String() == address {
			panic("broken tap")
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	eventually(t, "the end", func() bool { return conn.Status().State == Closed })
	conn.Send([]byte("too late"))
	if err := conn.Close(); err != nil || conn.Status().Reason != Panicked || !strings.Contains(conn.Status().Sentence(), "broken tap") {
		t.Errorf("%v, %+v", err, conn.Status())
	}
}

func TestCloseWhileConnectingIsPrompt(t *testing.T) {
	sockets := listenOnPair(t)
	defer sockets[0].Close()
	defer sockets[1].Close()
	conn, err := Dial(t.Context(), sockets[0].LocalAddr().String(), tester)
	if err != nil || conn.Status().State != Connecting {
		t.Fatal(err)
	}
	if err := conn.Close(); err != nil || conn.Status().Reason != ClosedByUs {
		t.Errorf("%v, %+v", err, conn.Status())
	}
}

func TestBadAddressesAndAccountsAreRefused(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1": "127.0.0.1:9000", "0.0.0.0:9050": "127.0.0.1:9050", "[::1]": "[::1]:9000",
		"": "want HOST", "127.0.0.1:http": "want HOST", "127.0.0.1:70000": "want HOST",
	} {
		got, err := sockets.Resolve(t.Context(), address)
		if err == nil && got.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v, %v; want %s", address, got, err, want)
		}
	}
	for want, config := range map[string]Config{
		"is empty":        {},
		"outside ASCII":   {Account: "Renée"},
		"longer than 50":  {Account: strings.Repeat("a", 51)},
		"longer than 255": {Account: "a", Password: NewPassword(strings.Repeat("a", 256))},
	} {
		if _, err := NewClient(config, serverAddr, epoch); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := NewClient(tester, netip.AddrPortFrom(serverAddr.Addr(), 65535), epoch); err == nil {
		t.Error("the last port was accepted")
	}
}
