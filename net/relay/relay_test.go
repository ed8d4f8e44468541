package relay

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"portalscope/net/internal/sockets"
	"portalscope/net/packet"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// rig is a relay in front of a bare pair of ports.
type rig struct {
	testing.TB
	*Relay
	ports [2]*net.UDPConn // the server's
}

func newRig(t testing.TB, impairments Impairments, taps ...Tap) *rig {
	r := &rig{TB: t, ports: must(sockets.ListenPair(":0"))}
	config := Config{Listen: ":0", Server: sockets.Address(r.ports[0]).String(), Impairments: impairments, Seed: 1}
	r.Relay = must(Listen(t.Context(), config))
	r.Start(taps...)
	t.Cleanup(func() { r.Close(); r.ports[0].Close(); r.ports[1].Close() })
	return r
}

func (r *rig) newClient() *net.UDPConn {
	socket := must(sockets.ListenToward(r.Address()))
	r.Cleanup(func() { socket.Close() })
	return socket
}

func (r *rig) port(n int) netip.AddrPort {
	return netip.AddrPortFrom(r.Address().Addr(), r.Address().Port()+uint16(n))
}

func receive(socket *net.UDPConn, within time.Duration) (datagram []byte, from netip.AddrPort) {
	buffer := make([]byte, maxDatagram)
	_ = socket.SetReadDeadline(time.Now().Add(within))
	n, from, err := socket.ReadFromUDPAddrPort(buffer)
	if err != nil {
		return nil, from
	}
	return buffer[:n], from
}

// pass sends a datagram, expects it whole at another socket, and says where it came from there.
func (r *rig) pass(sender *net.UDPConn, to netip.AddrPort, datagram []byte, receiver *net.UDPConn) netip.AddrPort {
	r.Helper()
	must(sender.WriteToUDPAddrPort(datagram, to))
	got, from := receive(receiver, 10*time.Second)
	if got == nil || !bytes.Equal(got, datagram) {
		r.Fatalf("sent %d bytes to %v, and got %d: %.40q", len(datagram), to, len(got), got)
	}
	return from
}

func TestBothPortsPassUnchangedForEachClient(t *testing.T) {
	r := newRig(t, Impairments{})
	if !r.Address().Addr().IsLoopback() {
		t.Errorf("with no host it listens on %v", r.Address())
	}
	routes := map[netip.AddrPort]bool{}
	for _, size := range []int{0, 1, 484, 9000} {
		client, datagram := r.newClient(), bytes.Repeat([]byte{byte(size)}, size)
		for port, server := range r.ports {
			route := r.pass(client, r.port(port), datagram, server)
			if from := r.pass(server, route, datagram, client); from != r.port(port) {
				t.Errorf("the answer of port %d came from %v, want %v", port, from, r.port(port))
			}
			routes[route] = true
		}
	}
	if len(routes) != 4 {
		t.Errorf("the server saw four clients at %v", routes)
	}
}

func TestOnlyTheServerReachesAClient(t *testing.T) {
	r := newRig(t, Impairments{})
	client := r.newClient()
	route := r.pass(client, r.port(0), []byte("hello"), r.ports[0])
	must(r.newClient().WriteToUDPAddrPort([]byte("from a stranger"), route))
	r.pass(r.ports[0], route, []byte("from the server"), client)
}

func TestATapSeesALoginWithoutThePasswordThatTheServerGets(t *testing.T) {
	var seen []Datagram
	r := newRig(t, Impairments{}, func(burst []Datagram) { seen = append(seen, burst...) })
	login := packet.Packet{Flags: packet.LoginRequest, Login: packet.Login{Account: "ann", Secret: []byte("open-sesame")}}
	client := r.newClient()
	r.pass(r.ports[1], r.pass(client, r.port(0), login.Append(nil, 0), r.ports[0]), []byte("offer"), client)
	if err := r.Close(); err != nil || len(seen) != 2 {
		t.Fatalf("it saw %d datagrams; %v", len(seen), err)
	}
	if got := seen[0].Data; bytes.Contains(got, login.Login.Secret) || !bytes.Contains(got, []byte("ann")) {
		t.Errorf("the login was seen as %q", got)
	}
	got := []netip.AddrPort{seen[0].From, seen[0].To, seen[1].From, seen[1].To}
	if want := []netip.AddrPort{sockets.Address(client), r.Server(), sockets.Address(r.ports[1]), sockets.Address(client)}; !slices.Equal(got, want) {
		t.Errorf("the addresses are %v, want %v", got, want)
	}
}

func TestATapThatHangsOrPanicsHoldsNothingUp(t *testing.T) {
	const sent = 1200 // of 60 kB each, which is more than the first burst and all that may wait
	release, healthy := make(chan struct{}), make(chan struct{}, sent)
	r := newRig(t, Impairments{},
		func([]Datagram) { <-release },
		func([]Datagram) { panic("planted") },
		func(burst []Datagram) {
			for range burst {
				healthy <- struct{}{}
			}
		},
	)
	client := r.newClient()
	for i := range sent {
		r.pass(client, r.port(0), make([]byte, 60_000), r.ports[0])
		if i%100 == 99 {
			for range 100 {
				<-healthy
			}
		}
	}
	close(release)
	if err := fmt.Sprint(r.Close()); !strings.Contains(err, "planted") || strings.Count(err, "fell behind") != 1 {
		t.Errorf("closing says %q", err)
	}
}

func TestImpairmentsLoseDoubleAndDelayUntilTheyAreCleared(t *testing.T) {
	const sent, delay = 100, 50 * time.Millisecond
	r := newRig(t, Impairments{Drop: 0.3, Duplicate: 0.3, Reorder: 0.3, Delay: delay})
	client, began := r.newClient(), time.Now()
	for i := range sent {
		must(client.WriteToUDPAddrPort([]byte{byte(i)}, r.port(0)))
	}
	got, route := receive(r.ports[0], 10*time.Second)
	if took := time.Since(began); took < delay {
		t.Errorf("the first came after %v", took)
	}
	for more := got; more != nil; got = append(got, more...) {
		more, _ = receive(r.ports[0], 10*delay)
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(got))))
	if distinct < 55 || distinct > 85 || len(got) < distinct+10 || slices.IsSorted(got) {
		t.Errorf("of %d, %d came, %d of them distinct: %v", sent, len(got), distinct, got)
	}

	began = time.Now()
	_ = r.Impair(Impairments{Delay: delay})
	if r.pass(r.ports[1], route, []byte("back"), client); time.Since(began) < delay {
		t.Error("the way back has no delay")
	}
	_ = r.Impair(Impairments{})
	for i := range uint32(20) {
		r.pass(client, r.port(0), binary.LittleEndian.AppendUint32(nil, i), r.ports[0])
	}
}

func TestAFullRelayGivesAwayOnlyThePlacesOfThoseWhoAreGone(t *testing.T) {
	r := newRig(t, Impairments{})
	first := r.newClient()
	route := r.pass(first, r.port(0), []byte("first"), r.ports[0])
	for range maxClients - 1 {
		r.pass(r.newClient(), r.port(0), []byte("more"), r.ports[0])
	}
	late := r.newClient()
	must(late.WriteToUDPAddrPort([]byte("one too many"), r.port(0)))
	if again := r.pass(first, r.port(0), []byte("still here"), r.ports[0]); again != route {
		t.Errorf("the first client moved from %v to %v", route, again)
	}
	r.mu.Lock()
	r.routes[sockets.Address(first)].heard.Add(-int64(2 * goneAfter))
	r.mu.Unlock()
	r.pass(late, r.port(0), []byte("now there is room"), r.ports[0])
}

func TestWhatCannotWorkIsRefused(t *testing.T) {
	taken := newRig(t, Impairments{})
	closed := newRig(t, Impairments{})
	free, next := closed.port(0).String(), closed.port(1).String()
	closed.Close()
	for _, c := range []struct {
		config Config
		want   string
	}{
		{Config{Listen: free, Server: free}, "overlap"},
		{Config{Listen: free, Server: next}, "overlap"},
		{Config{Listen: taken.Address().String(), Server: free}, "cannot listen"},
		{Config{Listen: "nonsense", Server: free}, "cannot listen"},
		{Config{Listen: ":0"}, "want HOST"},
		{Config{Listen: ":0", Server: "127.0.0.1:65535"}, "1 to 65534"},
		{Config{Listen: ":0", Server: free, Impairments: Impairments{Drop: 20}}, "from 0 to 1"},
	} {
		r, err := Listen(t.Context(), c.config)
		if err == nil {
			r.Close()
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v, want %q", c.config, err, c.want)
		}
	}
}
