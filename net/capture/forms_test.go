package capture_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"
	"time"

	"portalscope/net/internal/udpfile"
)

// The files here are built by hand, so that they share no code with the reader's library.

var little, big = binary.LittleEndian, binary.BigEndian

func fields(order binary.ByteOrder, values ...any) (out []byte) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = uint32(n)
		}
		out, _ = binary.Append(out, order, v)
	}
	return out
}

func udp(d udpfile.Datagram) []byte {
	return fields(big, d.From.Port(), d.To.Port(), uint16(8+len(d.Data)), uint16(0), d.Data)
}

func ipv4(d udpfile.Datagram) []byte {
	return fields(big, uint16(0x4500), uint16(28+len(d.Data)), 0x4000, 0x40110000, d.From.Addr().As4(), d.To.Addr().As4(), udp(d))
}

func ipv6(d udpfile.Datagram) []byte {
	return fields(big, 0x60000000, uint16(8+len(d.Data)), uint16(0x1140), [16]byte{15: 1}, [16]byte{15: 1}, udp(d))
}

// aclog has no IP length or TTL, and here the same addresses both ways.
func aclog(d udpfile.Datagram) []byte {
	return fields(big, [12]byte{}, uint16(0x0800), 0x45000000, 0, 0x00110000, 0x7F000001, [4]byte{192, 0, 2, 1}, udp(d))
}

type framer func(udpfile.Datagram) []byte

func around(head []byte, inner framer, tail ...byte) framer {
	return func(d udpfile.Datagram) []byte { return slices.Concat(head, inner(d), tail) }
}

var links = []struct {
	name  string
	kind  int
	frame framer
}{
	{"aclog", 1, aclog},
	{"ethernet with a trailer", 1, around([]byte{12: 8, 0}, ipv4, 1, 2, 3, 4)},
	{"vlan", 1, around([]byte{12: 0x81, 0, 0, 5, 8, 0}, ipv4)},
	{"ipv6", 1, around([]byte{12: 0x86, 0xDD}, ipv6)},
	{"loopback little", 0, around([]byte{2, 0, 0, 0}, ipv4)},
	{"loopback big", 0, around([]byte{0, 0, 0, 2}, ipv4)},
	{"cooked", 113, around([]byte{14: 8, 0}, ipv4)},
	{"cooked 2", 276, around([]byte{8, 0, 19: 0}, ipv4)},
	{"raw", 101, ipv4},
	{"raw ipv4", 228, ipv4},
}

func pcap(order binary.ByteOrder, tick time.Duration, kind int, frame framer, datagrams []udpfile.Datagram) []byte {
	magic := map[time.Duration]uint32{time.Microsecond: 0xA1B2C3D4, time.Nanosecond: 0xA1B23C4D}[tick]
	file := fields(order, magic, uint16(2), uint16(4), 0, 0, 65535, kind)
	for _, d := range datagrams {
		data := frame(d)
		file = append(file, fields(order, int(d.Time/time.Second), int(d.Time%time.Second/tick), len(data), len(data), data)...)
	}
	return file
}

// pcapng puts the datagrams on a second interface, after one of a kind that is not read.
func pcapng(order binary.ByteOrder, kind int, frame framer, datagrams []udpfile.Datagram) (file []byte) {
	block := func(kind int, values ...any) {
		body := fields(order, values...)
		body = append(body, make([]byte, -len(body)&3)...)
		file = append(file, fields(order, kind, len(body)+12, body, len(body)+12)...)
	}
	block(0x0A0D0D0A, 0x1A2B3C4D, uint16(1), uint16(0), int64(-1))
	block(1, uint16(189), uint16(0), 0)
	block(0x0BAD, []byte("a block of another tool"))
	block(1, uint16(kind), uint16(0), 0, uint16(9), uint16(1), [4]byte{9}, 0) // in nanoseconds
	for _, d := range datagrams {
		data := frame(d)
		block(6, 1, uint32(d.Time>>32), uint32(d.Time), len(data), len(data), data)
	}
	return file
}

func plain(datagrams []udpfile.Datagram) []byte {
	return pcap(little, time.Microsecond, 101, ipv4, datagrams)
}

func gzipped(file []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(file)
	_ = w.Close()
	return out.Bytes()
}
