// Package udpfile reads the UDP datagrams out of pcap and pcapng files.
package udpfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"time"

	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

// maxRecord bounds what is read on the way to one frame, whatever length its header claims.
const maxRecord = 16 << 20

// Datagram is one UDP datagram of a file.
type Datagram struct {
	Frame    int           // from 1, counting every frame, as Wireshark does
	Time     time.Duration // since the file's first frame
	From, To netip.AddrPort
	// Data runs to the end of the frame, so it may have padding: recorders make lengths up.
	Data []byte
}

// Reader reads one file.
type Reader struct {
	// Frames counts the frames read so far, and Cut says that the file ended inside a record.
	Frames int
	Cut    bool

	source      *metered
	readFrame   func() ([]byte, time.Time, layers.LinkType, error)
	start       time.Time
	anyKnown    bool
	unknownLink layers.LinkType
}

// NewReader reads the header of a pcap or pcapng file, which may be gzipped.
func NewReader(r io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(4)
	if strings.HasPrefix(string(magic), "\x1f\x8b") {
		unzipped, zipErr := gzip.NewReader(buffered)
		if zipErr != nil {
			return nil, zipErr
		}
		buffered = bufio.NewReader(unzipped)
		magic, err = buffered.Peek(4)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	reader := &Reader{source: &metered{r: buffered}}
	switch string(magic) {
	case "\xa1\xb2\xc3\xd4", "\xd4\xc3\xb2\xa1", "\xa1\xb2\x3c\x4d", "\x4d\x3c\xb2\xa1":
		err = reader.openPcap()
	case "\n\r\r\n":
		err = reader.openPcapng()
	case "PK\x03\x04", "7z\xbc\xaf", "Rar!":
		return nil, errors.New("this is an archive: unpack the capture first")
	default:
		return nil, errors.New("not a pcap or pcapng file")
	}
	if err != nil {
		return nil, fmt.Errorf("the capture's header is damaged: %w", err)
	}
	return reader, nil
}

func (r *Reader) openPcap() error {
	file, err := pcapgo.NewReader(r.source)
	if err != nil {
		return err
	}
	file.SetSnaplen(1 << 18) // some recorders state less than they write
	r.readFrame = func() ([]byte, time.Time, layers.LinkType, error) {
		data, info, err := file.ZeroCopyReadPacketData()
		if errors.Is(err, io.EOF) && info.CaptureLength > 0 {
			err = io.ErrUnexpectedEOF
		}
		return data, info.Timestamp, file.LinkType(), err
	}
	return nil
}

func (r *Reader) openPcapng() error {
	file, err := pcapgo.NewNgReader(r.source, pcapgo.NgReaderOptions{WantMixedLinkType: true, SkipUnknownVersion: true})
	if err != nil {
		return err
	}
	r.readFrame = func() ([]byte, time.Time, layers.LinkType, error) {
		data, info, err := file.ZeroCopyReadPacketData()
		if err != nil {
			return nil, time.Time{}, 0, err
		}
		link, _ := info.AncillaryData[0].(layers.LinkType)
		return data, info.Timestamp, link, nil
	}
	return nil
}

// Next returns the next datagram, whose Data is good until the next call, or
// io.EOF. A last record that is cut short counts as the end.
func (r *Reader) Next() (Datagram, error) {
	for {
		r.source.read = 0
		frame, at, link, err := r.readFrame()
		if errors.Is(err, io.ErrUnexpectedEOF) {
			r.Cut, err = true, io.EOF
		}
		switch {
		case errors.Is(err, io.EOF) && r.Frames > 0 && !r.anyKnown:
			return Datagram{}, fmt.Errorf("link type %d is not supported: record Ethernet, loopback, Linux cooked or bare IP", r.unknownLink)
		case errors.Is(err, io.EOF):
			return Datagram{}, io.EOF
		case err != nil:
			return Datagram{}, fmt.Errorf("frame %d is damaged: %w", r.Frames+1, err)
		}
		if r.Frames++; r.Frames == 1 {
			r.start = at
		}
		ip, known := stripLink(link, frame)
		if !known {
			r.unknownLink = link
			continue
		}
		r.anyKnown = true
		if d, ok := parseUDP(ip); ok {
			d.Frame, d.Time = r.Frames, at.Sub(r.start)
			return d, nil
		}
	}
}

// metered fails once more than maxRecord was read.
type metered struct {
	r    io.Reader
	read int
}

func (m *metered) Read(p []byte) (int, error) {
	if m.read > maxRecord {
		return 0, fmt.Errorf("a record is longer than %d MiB", maxRecord>>20)
	}
	n, err := m.r.Read(p)
	m.read += n
	return n, err
}
