package capture_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"portalscope/net/capture"
	"portalscope/net/internal/udpfile"
	"portalscope/net/internal/wiretest"
	"portalscope/net/packet"
)

func tryRead(file []byte, serverPort uint16) (lines []wiretest.Line, summary capture.Summary, err error) {
	reader, err := capture.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, summary, err
	}
	reader.ServerPort = serverPort
	for {
		m, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return lines, reader.Summary(), nil
		} else if err != nil {
			return lines, reader.Summary(), err
		}
		lines = append(lines, wiretest.Line{
			Time: m.Time.Seconds(), Frame: m.Frame, Conn: m.Conn, Dir: m.Dir.String(), Sequence: m.Sequence,
			Fragments: m.Fragments, Queue: int(m.Queue), SHA256: wiretest.Sum(m.Data),
		})
	}
}

func expect(t *testing.T, file []byte, want []wiretest.Line, options ...cmp.Option) capture.Summary {
	t.Helper()
	got, summary, err := tryRead(file, 0)
	if err != nil || len(want) == 0 {
		t.Fatalf("%v, with %d messages wanted", err, len(want))
	}
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateApprox(0, 0.0011))...); diff != "" {
		t.Fatalf("%.2000s", diff)
	}
	return summary
}

var anyFrame = cmpopts.IgnoreFields(wiretest.Line{}, "Frame", "Time")

func TestConformanceRecordedCapturesMatch(t *testing.T) {
	for _, name := range append([]string{"retail-client"}, wiretest.FromACE...) {
		t.Run(name, func(t *testing.T) {
			got := expect(t, wiretest.File(t, name+".pcap"), wiretest.Lines(t, name))
			if damaged := map[string]int{"loss": 1}[name]; got.Damaged != damaged || got.Packets != got.Frames-damaged || got.Cut {
				t.Errorf("%+v, want %d damaged", got, damaged)
			}
		})
	}
	_, got, err := tryRead(wiretest.File(t, "retail-handshake.pcap"), 0)
	if want := (capture.Summary{Frames: 22, Packets: 22, Connections: 1, Messages: 6}); err != nil || got != want {
		t.Errorf("retail handshake: %+v, %v", got, err)
	}
}

func TestEveryFileFormAndLinkType(t *testing.T) {
	onTraffic(t, "refusals", func(t *testing.T, datagrams []udpfile.Datagram, want []wiretest.Line) {
		for _, link := range links {
			t.Run(link.name, func(t *testing.T) {
				expect(t, pcap(little, time.Microsecond, link.kind, link.frame, datagrams), want)
				expect(t, pcap(big, time.Nanosecond, link.kind, link.frame, datagrams), want)
				expect(t, gzipped(pcap(big, time.Microsecond, link.kind, link.frame, datagrams)), want)
				expect(t, slices.Concat(pcapng(little, link.kind, link.frame, datagrams[:40]), pcapng(big, link.kind, link.frame, datagrams[40:])), want)
			})
		}
	})
}

func TestCutLastRecord(t *testing.T) {
	onTraffic(t, "login", func(t *testing.T, datagrams []udpfile.Datagram, lines []wiretest.Line) {
		want := slices.DeleteFunc(lines, func(l wiretest.Line) bool { return l.Frame > 6 })
		for _, build := range []func([]udpfile.Datagram) []byte{
			plain, func(ds []udpfile.Datagram) []byte { return pcapng(little, 101, ipv4, ds) },
		} {
			whole := build(datagrams[:7])
			for end := len(build(datagrams[:6])) + 1; end < len(whole)-8; end++ {
				if !expect(t, whole[:end], want).Cut {
					t.Fatalf("a cut at byte %d was not reported", end)
				}
			}
		}
	})
}

func TestStartInMidConnection(t *testing.T) {
	onTraffic(t, "teleport", func(t *testing.T, datagrams []udpfile.Datagram, lines []wiretest.Line) {
		for skip := 30; skip < 36; skip++ {
			want := slices.DeleteFunc(slices.Clone(lines), func(l wiretest.Line) bool { return l.Frame <= skip })
			for _, port := range []uint16{9000, 9005, 9070} {
				expect(t, plain(moved(datagrams[skip:], port, 40000)), want, anyFrame)
			}
			expect(t, plain(moved(datagrams[skip:], 9050, 9010)), want, anyFrame)

			unusual := plain(moved(datagrams[skip:], 30000, 40000))
			if got, _, _ := tryRead(unusual, 30000); len(got) != len(want) {
				t.Errorf("%d messages with the port named, want %d", len(got), len(want))
			}
		}
		expect(t, plain(moved(datagrams, 30000, 20000)), lines)
	})
}

// moved gives a recorded connection other ports.
func moved(datagrams []udpfile.Datagram, server, client uint16) []udpfile.Datagram {
	move := func(end netip.AddrPort) netip.AddrPort {
		if offset := end.Port() - 9000; offset <= 1 {
			return netip.AddrPortFrom(end.Addr(), server+offset)
		}
		return netip.AddrPortFrom(end.Addr(), client)
	}
	datagrams = slices.Clone(datagrams)
	for i, d := range datagrams {
		datagrams[i].From, datagrams[i].To = move(d.From), move(d.To)
	}
	return datagrams
}

func TestConformanceRefusedLoginsFromOnePortAreToldApart(t *testing.T) {
	expect(t, plain(moved(wiretest.Datagrams(t, "refusals")[:63], 9000, 12345)),
		slices.DeleteFunc(wiretest.Lines(t, "refusals"), func(l wiretest.Line) bool { return l.Frame > 63 }))
}

func TestConnectionsFromOnePortAreToldApart(t *testing.T) {
	onTraffic(t, "login", func(t *testing.T, datagrams []udpfile.Datagram, want []wiretest.Line) {
		for _, line := range want {
			line.Conn = 1
			want = append(want, line)
		}
		expect(t, plain(slices.Concat(datagrams, datagrams)), want, anyFrame)
	})
}

func TestOtherTrafficRepeatsAndDamageAddNothing(t *testing.T) {
	onTraffic(t, "play", func(t *testing.T, datagrams []udpfile.Datagram, want []wiretest.Line) {
		random := rand.NewChaCha8([32]byte{})
		var mixed []udpfile.Datagram
		for i, d := range datagrams {
			noise, damaged := d, d
			noise.Data = make([]byte, i%90)
			if i%2 == 0 {
				_, _ = random.Read(noise.Data)
				noise.From = netip.MustParseAddrPort("10.0.0.1:53")
			}
			damaged.Data = bytes.Clone(d.Data)
			damaged.Data[i*7%len(d.Data)] ^= 0x10
			if mixed = append(mixed, noise); i > 2 {
				mixed = append(mixed, damaged)
			}
			mixed = append(mixed, d, datagrams[i/2])
		}
		if got := expect(t, plain(mixed), want, anyFrame); got.Connections != 1 {
			t.Errorf("%+v", got)
		}
	})
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	one := []udpfile.Datagram{sample(0)}
	for want, file := range map[string][]byte{
		"not a pcap":             []byte("{}"),
		"unpack the capture":     []byte("7z\xbc\xaf...."),
		"zip archive is damaged": []byte("PK\x03\x04...."),
		"header is damaged":      plain(nil)[:10],
		"link type 105":          pcap(little, time.Microsecond, 105, ipv4, one),
		"frame 2 is damaged":     append(plain(one), bytes.Repeat([]byte{0x7F}, 64)...),
		"longer than 16 MiB":     slices.Concat(pcapng(little, 1, ipv4, nil), fields(little, 6, 1<<30, 1, 0, 0, 1<<29, 1<<29), make([]byte, 17<<20)),
	} {
		if _, _, err := tryRead(file, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWrittenCaptureReadsBackWithoutThePassword(t *testing.T) {
	onTraffic(t, "refusals", func(t *testing.T, datagrams []udpfile.Datagram, want []wiretest.Line) {
		var file bytes.Buffer
		writer := capture.NewWriter(&file)
		for _, d := range datagrams {
			writer.Add(time.Unix(1e9, 0).Add(d.Time), d.From, d.To, d.Data)
		}
		if err := writer.Err(); err != nil {
			t.Fatal(err)
		}
		if got := expect(t, file.Bytes(), want); got.Damaged != 0 || got.Packets != got.Frames {
			t.Errorf("%+v", got)
		}
		if secret := []byte("-pass"); bytes.Contains(file.Bytes(), secret) || !bytes.Contains(plain(datagrams), secret) {
			t.Error("the password is in the copy, or was not in the original")
		}
	})
}

// sample is a server packet with one whole message and half of another.
func sample(n uint32) udpfile.Datagram {
	p := packet.Packet{Sequence: n + 2, Flags: packet.Keyed | packet.HasFragments, Fragments: []packet.Fragment{
		{Sequence: 2 * n, Count: 1, Data: []byte("whole")}, {Sequence: 2*n + 1, Count: 2, Data: []byte("half")},
	}}
	return udpfile.Datagram{From: netip.MustParseAddrPort("192.0.2.1:9001"), To: netip.MustParseAddrPort("127.0.0.1:12345"), Data: p.Append(nil, n)}
}

func TestManyConnections(t *testing.T) {
	var datagrams []udpfile.Datagram
	for port := range uint16(1500) {
		datagrams = append(datagrams, moved([]udpfile.Datagram{sample(0)}, 9000, 20000+port)[0], sample(uint32(port)))
	}
	_, got, err := tryRead(plain(datagrams), 0)
	if want := (capture.Summary{Frames: 3000, Packets: 3000, Connections: 1501, Messages: 3000, Unfinished: 3000}); err != nil || got != want {
		t.Errorf("%+v, %v", got, err)
	}
}

func FuzzReader(f *testing.F) {
	offer := sample(0)
	offer.Data = (&packet.Packet{Flags: packet.ConnectRequest}).Append(nil, 0)
	datagrams := []udpfile.Datagram{sample(0), sample(1), offer, sample(2)}
	for _, link := range links {
		f.Add(pcap(big, time.Microsecond, link.kind, link.frame, datagrams))
		f.Add(pcapng(little, link.kind, link.frame, datagrams))
	}
	f.Add(zipped(f, deflated("a.pcap", plain(datagrams)), deflated("b.pcap", plain(datagrams))))
	f.Fuzz(func(t *testing.T, file []byte) {
		lines, summary, _ := tryRead(file, 0)
		if summary.Messages != len(lines) || summary.Packets+summary.Damaged > summary.Frames {
			t.Fatalf("%d messages, but %+v", len(lines), summary)
		}
	})
}
