package udpfile

import (
	"encoding/binary"
	"net/netip"

	"github.com/gopacket/gopacket/layers"
)

// The headers are peeled by hand because aclog's are made up, with zero lengths,
// and a decoder that checks them would refuse the files that people have.

const protocolUDP = 17

// stripLink returns the IP packet in a frame, nil if it holds something else,
// and whether the link type is known.
func stripLink(link layers.LinkType, frame []byte) (ip []byte, known bool) {
	switch link {
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, 12, 14: // 12 and 14 are Raw on some BSDs
		return frame, true
	case layers.LinkTypeNull, layers.LinkTypeLoop:
		// The family's number and byte order vary by system; the IP version says as much.
		return frame[min(4, len(frame)):], true
	case layers.LinkTypeEthernet:
		return afterEtherType(frame, 12, 14), true
	case layers.LinkTypeLinuxSLL:
		return afterEtherType(frame, 14, 16), true
	case layers.LinkTypeLinuxSLL2:
		return afterEtherType(frame, 0, 20), true
	}
	return nil, false
}

func afterEtherType(frame []byte, typeAt, payloadAt int) []byte {
	for payloadAt <= len(frame) {
		switch layers.EthernetType(binary.BigEndian.Uint16(frame[typeAt:])) {
		case layers.EthernetTypeIPv4, layers.EthernetTypeIPv6:
			return frame[payloadAt:]
		case layers.EthernetTypeDot1Q, layers.EthernetTypeQinQ:
			typeAt, payloadAt = payloadAt+2, payloadAt+4
		default:
			return nil
		}
	}
	return nil
}

func parseUDP(ip []byte) (Datagram, bool) {
	var from, to netip.Addr
	var udpAt int
	switch {
	case len(ip) >= 20 && ip[0]>>4 == 4 && ip[9] == protocolUDP:
		laterFragment := binary.BigEndian.Uint16(ip[6:])&0x1FFF != 0
		madeUp := binary.BigEndian.Uint16(ip[2:]) == 0
		if laterFragment && !madeUp {
			return Datagram{}, false
		}
		from, to = netip.AddrFrom4([4]byte(ip[12:])), netip.AddrFrom4([4]byte(ip[16:]))
		udpAt = max(20, 4*int(ip[0]&15))
	case len(ip) >= 40 && ip[0]>>4 == 6 && ip[6] == protocolUDP:
		from, to = netip.AddrFrom16([16]byte(ip[8:])), netip.AddrFrom16([16]byte(ip[24:]))
		udpAt = 40
	default:
		return Datagram{}, false
	}
	if len(ip) < udpAt+8 {
		return Datagram{}, false
	}
	udp := ip[udpAt:]
	return Datagram{
		From: netip.AddrPortFrom(from, binary.BigEndian.Uint16(udp)),
		To:   netip.AddrPortFrom(to, binary.BigEndian.Uint16(udp[2:])),
		Data: udp[8:],
	}, true
}
