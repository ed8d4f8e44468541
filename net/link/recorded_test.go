package link

import (
	"bytes"
	"cmp"
	"net/netip"
	"slices"
	"testing"
	"time"

	"portalscope/net/internal/udpfile"
	"portalscope/net/internal/wiretest"
	"portalscope/net/packet"
)

// byConnection splits a capture by the client's port, in order of appearance.
func byConnection(datagrams []udpfile.Datagram) (connections [][]udpfile.Datagram) {
	var ports []uint16
	for _, d := range datagrams {
		port := max(d.From.Port(), d.To.Port())
		if !slices.Contains(ports, port) {
			ports, connections = append(ports, port), append(connections, nil)
		}
		i := slices.Index(ports, port)
		connections[i] = append(connections[i], d)
	}
	return connections
}

func expectRecorded(t *testing.T, name string, conn int, dir string, got [][]byte) {
	t.Helper()
	want := slices.DeleteFunc(wiretest.Lines(t, name), func(l wiretest.Line) bool { return l.Conn != conn || l.Dir != dir })
	slices.SortFunc(want, func(a, b wiretest.Line) int { return cmp.Compare(a.Sequence, b.Sequence) })
	if !slices.EqualFunc(want, got, func(l wiretest.Line, m []byte) bool { return l.SHA256 == wiretest.Sum(m) }) {
		t.Errorf("%s, connection %d: the %d messages delivered are not the %d recorded", name, conn, len(got), len(want))
	}
}

func TestConformanceClientDeliversWhatACESent(t *testing.T) {
	endings := map[string][]Reason{"refusals": {WrongPassword, WrongVersion, DATMismatch, DATMismatch, AccountInUse, AccountInUse, StillOpen}}
	for _, name := range wiretest.FromACE {
		for conn, datagrams := range byConnection(wiretest.Datagrams(t, name)) {
			client, _ := NewClient(tester, serverAddr, epoch.Add(datagrams[0].Time))
			var got [][]byte
			for _, d := range datagrams {
				if client.Flush(epoch.Add(d.Time), func(netip.AddrPort, []byte) {}); d.From.Port() < d.To.Port() {
					client.Handle(epoch.Add(d.Time), d.From, d.Data)
				}
				got = append(got, client.Receive()...)
			}
			expectRecorded(t, name, conn, "s2c", got)
			want := StillOpen
			if endings[name] != nil {
				want = endings[name][conn]
			}
			if s := client.Stats(); client.Status().Reason != want || s.Missing+s.Held != 0 || s.Ignored != 0 {
				t.Errorf("%s, connection %d: %+v, want %q; %+v", name, conn, client.Status(), want, s)
			}
		}
	}
}

// serve plays the client's side of a recorded connection to a server that has the recorded seeds.
func serve(t *testing.T, datagrams []udpfile.Datagram) (*Session, [][]byte) {
	server := NewServer(ServerConfig{Authenticate: func(string, Password) bool { return true }}, epoch)
	for _, d := range datagrams {
		var p packet.Packet
		if _, _ = p.Parse(d.Data); p.Flags.Has(packet.ConnectRequest) {
			s := server.sessions[0]
			s.cookie, s.clientID, s.peerKeys = p.Offer.Cookie, uint16(p.Offer.ClientID), packet.NewKeyWindow(p.Offer.ClientSeed)
		} else if d.To.Port() < d.From.Port() {
			server.Handle(epoch.Add(d.Time), Port(d.To.Port()-9000), d.From, d.Data)
		}
	}
	sessions := server.Accept()
	if len(sessions) != 1 {
		t.Fatalf("%d sessions", len(sessions))
	}
	return sessions[0], sessions[0].Receive()
}

func TestConformanceServerDeliversWhatClientsSent(t *testing.T) {
	for _, name := range []string{"login", "teleport", "loss", "mistakes"} {
		_, got := serve(t, byConnection(wiretest.Datagrams(t, name))[0])
		expectRecorded(t, name, 0, "c2s", got)
	}
	session, got := serve(t, wiretest.Datagrams(t, "retail-handshake"))
	if len(got) != 2 || session.Account() != "passwo" || session.Status().Reason != PeerClosed || session.Stats().Ignored != 0 {
		t.Errorf("from the retail client: %d messages, account %q, %+v", len(got), session.Account(), session.Status())
	}
}

func TestConformanceOurBytesAreTheRetailClients(t *testing.T) {
	retail := wiretest.Datagrams(t, "retail-handshake")
	parsed := func(datagram []byte) (p packet.Packet) {
		_, _ = p.Parse(datagram)
		return p
	}
	login := parsed(retail[0].Data).Login
	start := time.Unix(int64(login.Stamp), 0)
	server := netip.AddrPortFrom(retail[0].To.Addr(), 9000)
	client, _ := NewClient(Config{Account: login.Account, Password: NewPassword(string(login.Secret))}, server, start)
	var ours []udpfile.Datagram
	flush := func(at time.Duration) udpfile.Datagram {
		client.Flush(start.Add(at), func(to netip.AddrPort, data []byte) { ours = append(ours, udpfile.Datagram{To: to, Data: data}) })
		return ours[len(ours)-1]
	}
	same := func(got, want udpfile.Datagram) {
		t.Helper()
		if got.To != want.To || !bytes.Equal(got.Data, want.Data) {
			t.Errorf("frame %d:\n got %x to %v\nwant %x to %v", want.Frame, got.Data, got.To, want.Data, want.To)
		}
	}
	hear := func(frame int) {
		client.Handle(start.Add(retail[frame-1].Time), retail[frame-1].From, retail[frame-1].Data)
	}

	same(flush(0), retail[0]) // the login
	hear(2)
	same(flush(retail[2].Time), retail[2]) // the answer, and its repeat
	same(flush(retail[3].Time), retail[3])

	hear(5)
	if got, want := parsed(flush(retail[5].Time).Data), parsed(retail[5].Data); got.Sequence != want.Sequence || got.Ack != want.Ack ||
		got.Flow != want.Flow || got.Time != want.Time || got.Flags&want.Flags != want.Flags {
		t.Errorf("the first keyed packet is %+v, want the headers of %+v", got, want)
	}
	for _, d := range []udpfile.Datagram{retail[7], retail[9]} { // two messages; only the header's time may differ
		want := parsed(d.Data)
		key, _ := want.Parse(d.Data)
		client.Send(want.Fragments[0].Data)
		got := flush(d.Time)
		want.Time = parsed(got.Data).Time
		d.Data = want.Append(nil, key)
		same(got, d)
	}
	_ = client.Close()
	same(flush(retail[20].Time), retail[20]) // the goodbye
}
