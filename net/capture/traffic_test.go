package capture_test

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"
	"time"

	"portalscope/net/internal/udpfile"
	"portalscope/net/internal/wiretest"
	"portalscope/net/link"
)

// onTraffic runs a test on a connection of our own link, and on a named capture of ACE.
func onTraffic(t *testing.T, name string, test func(*testing.T, []udpfile.Datagram, []wiretest.Line)) {
	t.Run("ours", func(t *testing.T) {
		datagrams, lines := ourTraffic(t)
		test(t, datagrams, lines)
	})
	t.Run("conformance", func(t *testing.T) { test(t, wiretest.Datagrams(t, name), wiretest.Lines(t, name)) })
}

// ourTraffic is a login, an exchange of messages, some of several fragments, and a goodbye.
// The lines are the reader's own, checked against what the two ends received.
func ourTraffic(t *testing.T) (datagrams []udpfile.Datagram, lines []wiretest.Line) {
	epoch, serverAddr, clientAddr := time.Unix(1e9, 0), netip.MustParseAddrPort("127.0.0.1:9000"), netip.MustParseAddrPort("127.0.0.1:50000")
	server := link.NewServer(link.ServerConfig{Seed: 1, Authenticate: func(string, link.Password) bool { return true }}, epoch)
	client, err := link.NewClient(link.Config{Account: "tester", Password: link.NewPassword("tester-pass")}, serverAddr, epoch)
	if err != nil {
		t.Fatal(err)
	}
	var sessions []*link.Session
	var received []string
	const steps = 60
	for step := range steps {
		if step == steps-1 {
			_ = client.Close()
		}
		elapsed := time.Duration(step) * 100 * time.Millisecond
		now := epoch.Add(elapsed)
		client.Flush(now, func(to netip.AddrPort, data []byte) {
			datagrams = append(datagrams, udpfile.Datagram{Time: elapsed, From: clientAddr, To: to, Data: bytes.Clone(data)})
			server.Handle(now, link.Port(to.Port()-serverAddr.Port()), clientAddr, data)
		})
		server.Flush(now, func(port link.Port, to netip.AddrPort, data []byte) {
			from := netip.AddrPortFrom(serverAddr.Addr(), serverAddr.Port()+uint16(port))
			datagrams = append(datagrams, udpfile.Datagram{Time: elapsed, From: from, To: to, Data: bytes.Clone(data)})
			client.Handle(now, from, data)
		})
		sessions = append(sessions, server.Accept()...)
		for _, session := range sessions {
			for _, message := range slices.Concat(session.Receive(), client.Receive()) {
				received = append(received, wiretest.Sum(message))
			}
			if step >= steps-2 {
				continue // nothing is under way at the goodbye
			}
			size := 8 + step
			if step > 40 {
				size *= 20
			}
			client.Send(bytes.Repeat([]byte{byte(step)}, size))
			session.Send(bytes.Repeat([]byte{^byte(step)}, size))
		}
	}
	lines, _, err = tryRead(plain(datagrams), 0)
	same := slices.EqualFunc(lines, received, func(l wiretest.Line, sum string) bool { return l.SHA256 == sum })
	if err != nil || !same || len(lines) < 100 {
		t.Fatalf("%d messages were read of the %d received; the same in order: %t; error %v", len(lines), len(received), same, err)
	}
	return datagrams, lines
}
