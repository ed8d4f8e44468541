package link

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"go.uber.org/goleak"

	"portalscope/net/internal/lossy"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const frame = time.Second / 60

var (
	epoch      = time.Unix(1_800_000_000, 0)
	serverAddr = netip.MustParseAddrPort("127.0.0.1:9000")
	secondAddr = netip.MustParseAddrPort("127.0.0.1:9001")
	tester     = Config{Account: "Tester", Password: NewPassword("right")}
	badNetwork = lossy.Impairments{Drop: 0.2, Duplicate: 0.1, Reorder: 0.2}
)

type flight struct {
	client netip.AddrPort
	port   Port
	data   []byte
}

// rig joins clients to a server in memory, on simulated time.
type rig struct {
	testing.TB
	now      time.Duration
	server   *Server
	clients  []*Client
	up, down *lossy.Path[flight]
	// pass, if set, sees each packet and may change it. It returns false to drop it.
	pass func(dir msg.Dir, p *packet.Packet, datagram []byte) bool
}

func newRig(t testing.TB, seed uint64, impairments lossy.Impairments) *rig {
	config := ServerConfig{Seed: seed, GameTime: 3e8, Authenticate: func(_ string, p Password) bool { return p.Equal(tester.Password) }}
	r := &rig{TB: t, server: NewServer(config, epoch), up: lossy.NewPath[flight](seed, 0), down: lossy.NewPath[flight](seed, 1)}
	r.up.Impairments, r.down.Impairments = impairments, impairments
	return r
}

func (r *rig) dial(config Config) *Client {
	client, err := NewClient(config, serverAddr, epoch.Add(r.now))
	if err != nil {
		r.Fatal(err)
	}
	r.clients = append(r.clients, client)
	return client
}

func (r *rig) connect() (*Client, *Session) {
	r.Helper()
	client := r.dial(tester)
	r.until(handshakeLimit, "the handshake", func() bool { return client.Status().State != Connecting })
	sessions := r.server.Accept()
	if client.Status().State != Connected || len(sessions) != 1 {
		r.Fatalf("%+v, with %d sessions", client.Status(), len(sessions))
	}
	return client, sessions[0]
}

const firstClientPort = 40000

func (r *rig) step() {
	r.now += frame
	now := epoch.Add(r.now)
	for i, client := range r.clients {
		from := netip.AddrPortFrom(serverAddr.Addr(), firstClientPort+uint16(i))
		client.Flush(now, func(to netip.AddrPort, datagram []byte) {
			r.send(msg.C2S, r.up, flight{from, Port(to.Port() - serverAddr.Port()), datagram})
		})
	}
	r.up.Deliver(r.now, func(f flight) { r.server.Handle(now, f.port, f.client, f.data) })
	r.server.Flush(now, func(from Port, to netip.AddrPort, datagram []byte) {
		r.send(msg.S2C, r.down, flight{to, from, datagram})
	})
	r.down.Deliver(r.now, func(f flight) {
		r.clients[f.client.Port()-firstClientPort].Handle(now, []netip.AddrPort{serverAddr, secondAddr}[f.port], f.data)
	})
}

func (r *rig) send(dir msg.Dir, path *lossy.Path[flight], f flight) {
	f.data = bytes.Clone(f.data)
	var p packet.Packet
	if _, err := p.Parse(f.data); err != nil || len(f.data) > packet.MaxSize {
		r.Fatalf("a %v datagram of %d bytes: %v", dir, len(f.data), err)
	}
	if dir == msg.C2S && p.Flags.Has(packet.Ack) && !p.Flags.Has(packet.Keyed) {
		r.Fatal("the client sent a bare ack, which can stall ACE for good")
	}
	if r.pass == nil || r.pass(dir, &p, f.data) {
		path.Send(r.now, f)
	}
}

func (r *rig) run(span time.Duration) {
	for end := r.now + span; r.now < end; {
		r.step()
	}
}

// until steps until done, and returns how long that took.
func (r *rig) until(limit time.Duration, what string, done func() bool) time.Duration {
	r.Helper()
	start := r.now
	for !done() {
		if r.now-start > limit {
			r.Fatalf("%s took more than %v", what, limit)
		}
		r.step()
	}
	return r.now - start
}

// transfer sends messages one way and checks that each comes once, in order.
func (r *rig) transfer(from, to Conn, limit time.Duration, messages ...[]byte) time.Duration {
	r.Helper()
	for _, m := range messages {
		from.Send(m)
	}
	return r.until(limit, "delivery", func() bool {
		for _, got := range to.Receive() {
			if len(messages) == 0 || !bytes.Equal(got, messages[0]) {
				r.Fatalf("got an unexpected message %.8x, with %d to come", got, len(messages))
			}
			messages = messages[1:]
		}
		return len(messages) == 0
	})
}

func (r *rig) expectClosed(c Conn, limit time.Duration, want Reason) time.Duration {
	r.Helper()
	took := r.until(limit, "closing", func() bool { return c.Status().State == Closed })
	if c.Status().Reason != want {
		r.Fatalf("closed with %+v, want %v", c.Status(), want)
	}
	return took
}

// someMessages returns messages of many sizes, those around a fragment's limit included.
func someMessages(seed uint64, n int) [][]byte {
	random := rand.New(rand.NewPCG(seed, 9))
	messages := make([][]byte, n)
	for i := range messages {
		size := []int{8, 20, 60, 200, 447, 448, 449, 896, 2001}[random.IntN(9)]
		messages[i] = bytes.Repeat([]byte{byte(random.Uint32())}, size)
		binary.LittleEndian.PutUint64(messages[i], uint64(i)<<32|0xABCDEF)
	}
	return messages
}
