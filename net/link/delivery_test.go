package link

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/net/internal/lossy"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

var perfect lossy.Impairments

func TestDeliveryOverABadNetwork(t *testing.T) {
	var handshakes, singles, floods []time.Duration
	for seed := range uint64(40) {
		r := newRig(t, seed, badNetwork)
		client, session := r.connect()
		handshakes = append(handshakes, r.now)
		for _, m := range someMessages(seed, 5) { // alone on a quiet link, so any loss is of the tail
			singles = append(singles, r.transfer(client, session, 5*time.Second, m), r.transfer(session, client, 5*time.Second, m))
		}
		floods = append(floods, r.transfer(session, client, 5*time.Second, someMessages(seed, 300)...))
		r.transfer(client, session, 20*time.Second, someMessages(seed, 150)...)

		client.Send([]byte("last words"))
		_ = client.Close()
		r.expectClosed(session, 3*time.Second, PeerClosed)
		if got := session.Receive(); len(got) != 1 || string(got[0]) != "last words" {
			t.Fatalf("seed %d: after the close the server has %q", seed, got)
		}
		if in := client.Stats().In; in.Loss < 0.05 || in.Loss > 0.45 || in.Lost == 0 || in.Resends == 0 || in.Duplicates == 0 {
			t.Errorf("seed %d: inbound figures %+v", seed, in)
		}
	}
	for _, c := range []struct {
		what  string
		times []time.Duration
		limit time.Duration
	}{{"handshake", handshakes, 8 * time.Second}, {"one message", singles, time.Second / 2}, {"300 messages", floods, time.Second}} {
		slices.Sort(c.times)
		n := len(c.times)
		t.Logf("%s: median %v, 90%% %v, worst %v", c.what, c.times[n/2], c.times[n*9/10], c.times[n-1])
		if c.times[n*9/10] > c.limit {
			t.Errorf("%s: a tenth took more than %v of simulated time", c.what, c.limit)
		}
	}
}

func TestLongSlowLossyConnection(t *testing.T) {
	network := badNetwork
	network.Delay, network.Jitter = 150*time.Millisecond, 40*time.Millisecond
	r := newRig(t, 1, network)
	client, session := r.connect()
	for _, m := range someMessages(1, 150) {
		r.transfer(client, session, 15*time.Second, m)
		r.transfer(session, client, 15*time.Second, m)
	}
	s := client.Stats()
	if s.RoundTrip < 300*time.Millisecond || s.RoundTrip > 450*time.Millisecond || s.Out.Loss < 0.05 || s.Unacked > 60 {
		t.Errorf("%+v", s)
	}
}

func TestQuietLinkStaysUpAndKeepsTime(t *testing.T) {
	r := newRig(t, 1, lossy.Impairments{Delay: 200 * time.Millisecond})
	client, session := r.connect()
	r.run(10 * time.Second)
	settled, keepAlives := client.Stats(), 0
	r.pass = func(_ msg.Dir, p *packet.Packet, _ []byte) bool {
		if p.Flags == packet.Command && p.ID == 0 {
			keepAlives++
		}
		return true
	}
	r.server.config.GameTime += 5000
	r.run(200 * time.Second)
	s := client.Stats()
	if client.Status().State != Connected || session.Status().State != Connected || keepAlives == 0 {
		t.Errorf("%+v, %+v, %d keep-alives", client.Status(), session.Status(), keepAlives)
	}
	if late := r.server.GameTime() - s.ServerTime; late < 0.19 || late > 0.25 || (s.RoundTrip-420*time.Millisecond).Abs() > 25*time.Millisecond {
		t.Errorf("the clock is %v s late and the round trip %v", late, s.RoundTrip)
	}
	if s.Out.Resends != settled.Out.Resends || s.In.Lost+s.Ignored != 0 || s.Out.Packets > 250 || s.Unacked > 4 || session.Stats().Unacked > 4 {
		t.Errorf("%+v", s)
	}
}

func TestLostTailIsRepairedQuickly(t *testing.T) {
	for _, lossy := range []msg.Dir{msg.C2S, msg.S2C} {
		r := newRig(t, 1, perfect)
		client, session := r.connect()
		r.run(1500 * time.Millisecond)
		r.pass = func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
			return dir != lossy || len(p.Fragments) == 0 || p.Flags.Has(packet.Retransmission)
		}
		took := r.transfer(client, session, time.Second, []byte("question")) + r.transfer(session, client, time.Second, []byte("answer"))
		if took > 200*time.Millisecond {
			t.Errorf("with the last %v packet lost, an exchange took %v", lossy, took)
		}
	}
}

func TestRequestIsPlainAndRepeated(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	drops, requests := 0, 0
	r.pass = func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
		if p.Flags == packet.RequestRetransmit && slices.Equal(p.Requested, []uint32{40}) {
			requests++
		}
		if dir == msg.S2C && p.Sequence == 40 && drops < 2 {
			drops++
			return false
		}
		return true
	}
	r.transfer(session, client, time.Second/4, someMessages(1, 300)...)
	if s := client.Stats(); drops != 2 || requests != 2 || s.In.Lost != 1 || s.In.Resends != 1 || s.Missing+s.Held != 0 {
		t.Errorf("%d drops, %d requests, %+v", drops, requests, s)
	}
}

func TestRefusedOrIgnoredResendIsReported(t *testing.T) {
	for _, refuses := range []bool{true, false} {
		r := newRig(t, 1, perfect)
		client, session := r.connect()
		r.pass = func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
			return dir == msg.C2S || p.Sequence != 10
		}
		for _, m := range someMessages(1, 50) {
			session.Send(m)
		}
		if r.step(); refuses {
			session.acknowledged(10) // as if it had aged out
		}
		took := r.expectClosed(client, silenceLimit+time.Second, ResendRefused)
		if refuses != (took < time.Second) || !strings.Contains(client.Status().Sentence(), "packet 10") {
			t.Errorf("after %v: %s", took, client.Status().Sentence())
		}
	}
}

func TestStaleRequestsAreRejectedAndHarmless(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	r.run(5 * time.Second)
	rejects := map[msg.Dir]int{}
	r.pass = func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
		rejects[dir] += len(p.Rejected)
		return true
	}
	stale := (&packet.Packet{Sequence: 2, Flags: packet.RequestRetransmit, Requested: []uint32{2, 3}}).Append(nil, 0)
	r.server.Handle(epoch.Add(r.now), FirstPort, session.peer, stale)
	client.Handle(epoch.Add(r.now), secondAddr, stale)
	r.transfer(session, client, frame, someMessages(1, 20)...)
	r.transfer(client, session, frame, someMessages(2, 20)...)
	if rejects[msg.C2S] != 2 || rejects[msg.S2C] != 2 {
		t.Errorf("rejected %v", rejects)
	}
}

func TestOutage(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	ahead := uint32(0)
	blackout := func(dir msg.Dir, p *packet.Packet, _ []byte) bool {
		if dir == msg.C2S && p.Sequence > session.arrivals.next {
			ahead = max(ahead, p.Sequence-session.arrivals.next)
		}
		return false
	}
	r.pass = blackout
	messages := someMessages(1, 400)
	for _, m := range messages {
		client.Send(m)
	}
	r.run(50 * time.Second)
	if s := client.Stats(); s.Silence < 49*time.Second || s.Queued == 0 || ahead > 255 {
		t.Errorf("%d packets ahead, %+v", ahead, s)
	}
	r.pass = nil
	got := 0
	r.until(5*time.Second, "recovery", func() bool { got += len(session.Receive()); return got == len(messages) })

	r.pass = blackout
	if took := r.expectClosed(client, silenceLimit+time.Second, Lost); took < silenceLimit-2*time.Second {
		t.Errorf("gave up after %v", took)
	}
	r.expectClosed(session, 2*time.Second, Lost)
}

func TestMessageNumberThatIsNeverUsedDoesNotFreeze(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	session.outbox.sequence += 2
	r.transfer(session, client, 5*time.Second, someMessages(1, 3)...)
}

func TestOtherAddressesAndDamageAreIgnored(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	now, goodbye := epoch.Add(r.now), (&packet.Packet{Flags: packet.Disconnect}).Append(nil, 0)
	for _, stranger := range []string{"127.0.0.2:9001", "127.0.0.1:9002"} {
		client.Handle(now, netip.MustParseAddrPort(stranger), goodbye)
		r.server.Handle(now, FirstPort, netip.MustParseAddrPort(stranger), goodbye)
	}
	if got := client.Stats().Ignored; got != 2 {
		t.Errorf("ignored %d datagrams", got)
	}
	n := 0
	r.pass = func(_ msg.Dir, _ *packet.Packet, datagram []byte) bool {
		if n++; n%4 == 0 {
			datagram[n*13%len(datagram)] ^= 0x20
		}
		return true
	}
	r.transfer(session, client, 5*time.Second, someMessages(1, 100)...)
	r.transfer(client, session, 5*time.Second, someMessages(2, 100)...)

	if client.Handle(epoch.Add(r.now), secondAddr, goodbye); client.Status().Reason != PeerClosed {
		t.Errorf("after the server's own goodbye: %+v", client.Status())
	}
}

func TestMemoryIsBounded(t *testing.T) {
	r := newRig(t, 1, perfect)
	client, session := r.connect()
	client.inboxLimit = 1 << 20
	for i := range uint32(3000) { // messages that never finish
		p := packet.Packet{Flags: packet.Keyed | packet.HasFragments, Fragments: []packet.Fragment{{Sequence: i, Count: 60000, Data: make([]byte, 448)}}}
		session.writeNumbered(&p, func(datagram []byte) { client.Handle(epoch.Add(r.now), secondAddr, datagram) })
	}
	if client.Status().Reason != Overflow || client.inbox.size() > 1<<20+1024 {
		t.Errorf("%+v, holding %d bytes", client.Status(), client.inbox.size())
	}

	r = newRig(t, 1, perfect)
	client, session = r.connect()
	session.writeNumbered(&packet.Packet{Flags: packet.Keyed | packet.TimeSync}, func([]byte) {})
	for range 5000 {
		session.writeNumbered(&packet.Packet{Flags: packet.Keyed | packet.TimeSync}, func(datagram []byte) {
			client.Handle(epoch.Add(r.now), secondAddr, datagram)
		})
	}
	if held := len(client.arrivals.early); held >= int(clientRole.window) {
		t.Errorf("holding %d packets", held)
	}
	r.transfer(session, client, 2*time.Second, []byte("still there"))

	if client.Send(make([]byte, outboxLimit+1)); client.Status().Reason != Overflow {
		t.Errorf("%+v", client.Status())
	}
}

// FuzzEndpoints feeds each end a packet that carries a valid checksum, whatever else it holds.
func FuzzEndpoints(f *testing.F) {
	for _, p := range []packet.Packet{
		{Sequence: 4, Flags: packet.Keyed | packet.HasFragments, Fragments: []packet.Fragment{{Count: 1, Data: []byte("\x59\xf6\x00\x00\x01\x00\x00\x00")}}},
		{Sequence: 3, Flags: packet.Ack | packet.RequestRetransmit | packet.RejectRetransmit, Ack: 9, Requested: []uint32{2}, Rejected: []uint32{3}},
		{Sequence: 5, Flags: packet.Keyed | packet.EchoResponse | packet.EchoRequest | packet.TimeSync},
		{Flags: packet.LoginRequest, Login: packet.Login{Version: Version, Auth: packet.AuthPassword, Account: "a"}},
		{Flags: packet.ConnectRequest},
	} {
		f.Add(p.Append(nil, 0), uint8(3))
	}
	f.Fuzz(func(t *testing.T, datagram []byte, steps uint8) {
		var p packet.Packet
		if _, err := p.Parse(datagram); err != nil {
			return
		}
		r := newRig(t, 1, perfect)
		client := r.dial(tester)
		client.Send([]byte("hello"))
		r.run(time.Duration(steps%5) * frame)
		var up, down uint32
		if p.Flags.Has(packet.Keyed) && client.keys != nil {
			clientKeys, serverKeys := *client.keys, *r.server.sessions[0].keys
			up, down = clientKeys.Next(), serverKeys.Next()
		}
		r.server.Handle(epoch.Add(r.now), FirstPort, netip.AddrPortFrom(serverAddr.Addr(), firstClientPort), p.Append(nil, up))
		client.Handle(epoch.Add(r.now), secondAddr, p.Append(nil, down))
		r.run(10 * frame)
		if s := client.Stats(); s.Missing < 0 || s.Missing > int(clientRole.window) || s.RoundTrip < 0 {
			t.Fatalf("%+v", s)
		}
	})
}

func BenchmarkTransfer(b *testing.B) {
	r := newRig(b, 1, perfect)
	client, session := r.connect()
	messages := someMessages(1, 100)
	for b.Loop() {
		r.transfer(session, client, time.Second, messages...)
	}
	b.ReportMetric(float64(b.N*len(messages))/b.Elapsed().Seconds(), "messages/s")
}
