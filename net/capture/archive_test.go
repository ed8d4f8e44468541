package capture_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/net/capture"
	"portalscope/net/internal/udpfile"
	"portalscope/net/internal/wiretest"
)

type member struct {
	zip.FileHeader
	data []byte
}

func deflated(name string, data []byte) member {
	return member{zip.FileHeader{Name: name, Method: zip.Deflate}, data}
}

func zipped(t testing.TB, members ...member) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		create := w.CreateHeader
		if m.Method != zip.Deflate {
			create = w.CreateRaw
		}
		contents, err := create(&m.FileHeader)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = contents.Write(m.data)
	}
	_ = w.Close()
	return out.Bytes()
}

func TestAZipsCapturesAreReadInTheOrderOfTheirNames(t *testing.T) {
	onTraffic(t, "login", func(t *testing.T, datagrams []udpfile.Datagram, lines []wiretest.Line) {
		early := slices.DeleteFunc(slices.Clone(lines), func(l wiretest.Line) bool { return l.Frame > 40 })
		want := slices.Clone(early)
		for _, line := range lines {
			line.Conn = 1
			want = append(want, line)
		}
		file := zipped(t, deflated("logs/b.pcap.gz", gzipped(plain(datagrams))), deflated("logs/", nil), deflated("README.txt", []byte("hello")),
			deflated("__MACOSX/logs/._a.pcap", []byte("finder")), deflated("logs/a.PCAP", plain(datagrams[:40])))
		if got := expect(t, file, want); got.Frames != 40+len(datagrams) || got.Connections != 2 || got.Messages != len(want) {
			t.Errorf("summary %+v", got)
		}

		reader, err := capture.NewReader(io.MultiReader(bytes.NewReader(file))) // as from a pipe
		if err != nil {
			t.Fatal(err)
		}
		held := map[string]int{}
		for m, err := reader.Next(); err == nil; m, err = reader.Next() {
			held[m.File]++
		}
		if diff := cmp.Diff(map[string]int{"logs/a.PCAP": len(early), "logs/b.pcap.gz": len(lines)}, held); diff != "" {
			t.Error(diff)
		}
		if skipped := reader.Skipped(); len(skipped) > 0 {
			t.Errorf("it complains of %q", skipped)
		}
	})
}

func TestAZipsUnreadableMembersAreNamedAndPassed(t *testing.T) {
	good := plain([]udpfile.Datagram{sample(0)})
	for want, bad := range map[string]member{
		"has a password":     {zip.FileHeader{Name: "a.pcap", Flags: 1}, good},
		"method 14":          {zip.FileHeader{Name: "a.pcap", Method: 14}, good},
		"unpack the capture": deflated("a.zip", zipped(t, deflated("inner.pcap", good))),
		"not a pcap":         deflated("a.pcap", []byte("<html>")),
		"frame 1 is damaged": deflated("a.pcap", append(plain(nil), bytes.Repeat([]byte{0x7F}, 64)...)),
	} {
		reader, err := capture.NewReader(bytes.NewReader(zipped(t, bad, deflated("b.pcap", good))))
		if err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		if m, err := reader.Next(); err != nil || m.File != "b.pcap" {
			t.Errorf("%s: the first message is of %q, with error %v", want, m.File, err)
		}
		if got := strings.Join(reader.Skipped(), "|"); !strings.Contains(got, want) || !strings.Contains(got, bad.Name) {
			t.Errorf("skipped %q, want %q", got, want)
		}
	}
	if _, _, err := tryRead(zipped(t, deflated("notes.txt", nil)), 0); err == nil || !strings.Contains(err.Error(), "holds no capture") {
		t.Errorf("a zip of no captures: %v", err)
	}
}

func TestLiveDatagramsDecodeAsAFileDoes(t *testing.T) {
	onTraffic(t, "loss", func(t *testing.T, datagrams []udpfile.Datagram, want []wiretest.Line) {
		broken := datagrams[len(datagrams)/2]
		broken.Data = bytes.Clone(broken.Data)
		broken.Data[8]++ // the checksum
		verified, lastDamaged := 0, 0
		decoder := capture.Decoder{OnPacket: func(p capture.Packet) {
			if p.Packet == nil {
				lastDamaged = p.Frame
			} else if p.Verified {
				verified++
			}
		}}
		var got []capture.Message
		for _, d := range append(slices.Clone(datagrams), broken) {
			got = append(got, decoder.Add(d.Time, d.From, d.To, d.Data)...)
		}
		same := func(m capture.Message, l wiretest.Line) bool {
			return m.Frame == l.Frame && wiretest.Sum(m.Data) == l.SHA256
		}
		if !slices.EqualFunc(got, want, same) {
			t.Errorf("%d messages, which are not the file's %d", len(got), len(want))
		}
		if verified < len(datagrams)-1 || lastDamaged != len(datagrams)+1 {
			t.Errorf("of %d datagrams %d were verified, and number %d was the last damaged", len(datagrams)+1, verified, lastDamaged)
		}
	})
}
