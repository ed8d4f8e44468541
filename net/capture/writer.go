package capture

import (
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"portalscope/net/packet"
)

// Writer writes datagrams as a pcap file with Ethernet frames, the one form that
// every tool for this game reads. It never writes a password, but the account
// name and all chat are in the file. It is safe from many goroutines.
type Writer struct {
	mu    sync.Mutex
	file  *pcapgo.Writer
	frame gopacket.SerializeBuffer
	err   error
}

// NewWriter writes the file's header to w. Nothing is buffered, so a crash loses nothing.
func NewWriter(w io.Writer) *Writer {
	file := pcapgo.NewWriter(w)
	return &Writer{file: file, frame: gopacket.NewSerializeBuffer(), err: file.WriteFileHeader(1<<18, layers.LinkTypeEthernet)}
}

// Add writes one datagram. It has the form of a link's tap, and so leaves errors to Err.
func (w *Writer) Add(at time.Time, from, to netip.AddrPort, datagram []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = w.buildFrame(from, to, packet.WithoutPassword(datagram))
	}
	if w.err == nil {
		frame := w.frame.Bytes()
		w.err = w.file.WritePacket(gopacket.CaptureInfo{Timestamp: at, CaptureLength: len(frame), Length: len(frame)}, frame)
	}
}

// Err returns the first error, after which nothing more was written.
func (w *Writer) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

func (w *Writer) buildFrame(from, to netip.AddrPort, datagram []byte) error {
	const hops = 64
	ethernet := &layers.Ethernet{SrcMAC: make(net.HardwareAddr, 6), DstMAC: make(net.HardwareAddr, 6)}
	var ip interface {
		gopacket.NetworkLayer
		gopacket.SerializableLayer
	}
	if source, target := from.Addr().As16(), to.Addr().As16(); from.Addr().Unmap().Is4() && to.Addr().Unmap().Is4() {
		ethernet.EthernetType = layers.EthernetTypeIPv4
		ip = &layers.IPv4{Version: 4, TTL: hops, Protocol: layers.IPProtocolUDP, SrcIP: source[12:], DstIP: target[12:]}
	} else {
		ethernet.EthernetType = layers.EthernetTypeIPv6
		ip = &layers.IPv6{Version: 6, HopLimit: hops, NextHeader: layers.IPProtocolUDP, SrcIP: source[:], DstIP: target[:]}
	}
	udp := &layers.UDP{SrcPort: layers.UDPPort(from.Port()), DstPort: layers.UDPPort(to.Port())}
	if err := udp.SetNetworkLayerForChecksum(ip); err != nil {
		return err
	}
	options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
	return gopacket.SerializeLayers(w.frame, options, ethernet, ip, udp, gopacket.Payload(datagram))
}
