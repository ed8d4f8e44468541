package follow_test

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func messagesOf(t *testing.T, pcap []byte) (all []capture.Message) {
	reader, err := capture.NewReader(bytes.NewReader(pcap))
	must(t, err)
	for m, err := reader.Next(); err == nil; m, err = reader.Next() {
		all = append(all, m)
	}
	return all
}

// datagramsOf wraps messages in made-up packets, numbered anew, and hands them to a tap.
func datagramsOf(messages []capture.Message, tap func(at time.Time, from, to netip.AddrPort, datagram []byte)) {
	var sequences [2]uint32
	for _, m := range messages {
		from, to := netip.MustParseAddrPort("127.0.0.1:9000"), netip.MustParseAddrPort("127.0.0.1:40000")
		if m.Dir == msg.C2S {
			from, to = to, from
		}
		sequences[m.Dir]++
		parts := slices.Collect(slices.Chunk(m.Data, packet.MaxFragmentData))
		for i, part := range parts {
			f := packet.Fragment{Sequence: sequences[m.Dir], Count: uint16(len(parts)), Index: uint16(i), Data: part}
			p := packet.Packet{Flags: packet.HasFragments, Fragments: []packet.Fragment{f}}
			tap(time.Unix(1e9, 0).Add(m.Time), from, to, p.Append(nil, 0))
		}
	}
}

func captureOf(messages []capture.Message) []byte {
	var file bytes.Buffer
	datagramsOf(messages, capture.NewWriter(&file).Add)
	return file.Bytes()
}

func indexOfKind(messages []capture.Message, from int, name string) int {
	return from + slices.IndexFunc(messages[from:], func(m capture.Message) bool { return msg.Name(m.Dir, m.Data) == name })
}

func TestConformanceRetailsReportsFromTheTunnelNeedNoEcho(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"login-walk-jump.pcap", "teleport-arrival.pcap"} {
		p := play(t, worldtest.Conformance(t, "world"), read(t, worldtest.Conformance(t, "retail-messages", name)))
		if missed := unechoed(p); missed != 0 {
			t.Errorf("%s: %d reports were never echoed", name, missed)
		}
	}
}

func unechoed(p played) (most int) {
	for _, s := range p.frames {
		most = max(most, s.Server.Unechoed)
	}
	return most
}

func TestOnlyAReportAfterLoginCompleteNeedsAnEcho(t *testing.T) {
	t.Parallel()
	all := messagesOf(t, sandboxCapture(t, "mistakes.pcap"))
	complete := indexOfKind(all, 0, "LoginComplete")
	done, report := all[complete], all[indexOfKind(all, complete, "AutonomousPosition")]
	later := func(m capture.Message, by time.Duration) capture.Message { m.Time += by; return m }
	for want, ending := range [][]capture.Message{
		{report, later(done, 12*time.Second)},
		{done, report, later(done, 12*time.Second)},
	} {
		if got := unechoed(play(t, sampletest.Dir(t), captureOf(slices.Concat(all[:complete], ending)))); got != want {
			t.Errorf("%d reports were never echoed, want %d", got, want)
		}
	}
}
