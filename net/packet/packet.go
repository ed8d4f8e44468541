// Package packet reads and writes the game's UDP datagrams: the header, the
// optional headers, fragments and checksums. It knows nothing of connections.
package packet

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Sizes, in bytes.
const (
	HeaderSize         = 20
	FragmentHeaderSize = 16
	// MaxFragmentData is the most that one fragment holds; ACE discards a packet with more.
	MaxFragmentData = 448
	// MaxSize is the largest datagram that the retail client sends. Larger ones are read.
	MaxSize = HeaderSize + FragmentHeaderSize + MaxFragmentData
)

const (
	// FirstSequence is the number of each side's first numbered packet.
	FirstSequence = 2
	// MaxListed is the most sequences that the retail client takes in a request or reject.
	MaxListed = 114

	checksumPlaceholder = 0xBADD70DD
)

// Packet is one datagram. An optional header's field counts only when its flag is set.
type Packet struct {
	Sequence  uint32
	Flags     Flags
	ID        uint16 // from a client, the id it was offered; from a server, the server's own
	Time      uint16 // the sender's coarse clock, which Flow refers to
	Iteration uint16

	ServerSwitch    [8]byte
	LogonServer     [16]byte
	Referral        [32]byte
	Requested       []uint32
	Rejected        []uint32
	Ack             uint32 // the sender has every packet up to this one
	Login           Login
	WorldCookie     uint64
	Offer           Offer  // ConnectRequest
	Cookie          uint64 // ConnectResponse
	Error           ErrorCode
	DisconnectError ErrorCode
	Command         [2]uint32 // a code and its argument; 1, 0 keeps a route open
	GameTime        float64   // TimeSync, in seconds
	EchoRequest     float32   // the sender's clock, in seconds
	Echo            Echo
	Flow            FlowReport

	Fragments []Fragment
}

// Offer is the server's answer to a login.
type Offer struct {
	GameTime   float64
	Cookie     uint64
	ClientID   uint32
	ServerSeed uint32 // keys the server's packets
	ClientSeed uint32 // keys the client's packets
}

// ErrorCode names a text in the game's string tables.
type ErrorCode struct{ String, Table uint32 }

// Echo answers an EchoRequest.
type Echo struct {
	Request float32
	// Offset is, from ACE, its clock minus Request; it is no holding time.
	Offset float32
}

// FlowReport tells the peer how much arrived while its header time had one value.
type FlowReport struct {
	Bytes uint32
	Time  uint16
}

// Fragment is a part of a message.
type Fragment struct {
	Sequence     uint32 // numbers the message
	ID           uint32
	Count, Index uint16
	Queue        uint16
	Data         []byte
}

var errShort = errors.New("a header runs past the end")

// Parse replaces p with the packet in datagram, reusing p's slices and pointing
// into datagram. It returns the key that makes the checksum right: a packet
// without the Keyed flag is sound if that is 0, and one with it if a [KeyWindow] accepts it.
func (p *Packet) Parse(datagram []byte) (key uint32, err error) {
	*p = Packet{Requested: p.Requested[:0], Rejected: p.Rejected[:0], Fragments: p.Fragments[:0]}
	if size := StatedSize(datagram); size != len(datagram) {
		return 0, fmt.Errorf("packet: %d bytes where %d are needed", len(datagram), size)
	}
	c := cursor{reading: true, data: datagram}
	var checksum uint32
	var size uint16
	p.header(&c, &checksum, &size)
	if p.Flags.Has(undefinedFlags) {
		return 0, fmt.Errorf("packet: unknown flags 0x%08X", uint32(p.Flags&undefinedFlags))
	}
	p.optionalHeaders(&c)
	payloadHash := hash(datagram[HeaderSize:c.at])
	for p.Flags.Has(HasFragments) && c.err == nil && c.at < len(datagram) {
		var f Fragment
		payloadHash += f.code(&c)
		p.Fragments = append(p.Fragments, f)
	}
	if c.err != nil {
		return 0, fmt.Errorf("packet: at byte %d: %w", c.at, c.err)
	}
	if c.at != len(datagram) {
		return 0, fmt.Errorf("packet: %d bytes left over", len(datagram)-c.at)
	}
	headerHash := hash(datagram[:HeaderSize]) - checksum + checksumPlaceholder
	return (checksum - headerHash) ^ payloadHash, nil
}

// StatedSize returns the length that a datagram's header claims for it, or
// HeaderSize if it is too short to have one.
func StatedSize(datagram []byte) int {
	if len(datagram) < HeaderSize {
		return HeaderSize
	}
	return HeaderSize + int(binary.LittleEndian.Uint16(datagram[16:]))
}

// Append appends the packet's datagram to dst. The key is 0 unless the packet is Keyed.
func (p *Packet) Append(dst []byte, key uint32) []byte {
	c := cursor{data: dst, at: len(dst)}
	checksum, size := uint32(checksumPlaceholder), uint16(0)
	p.header(&c, &checksum, &size)
	p.optionalHeaders(&c)
	payloadHash := hash(c.data[len(dst)+HeaderSize:])
	if p.Flags.Has(HasFragments) {
		for i := range p.Fragments {
			payloadHash += p.Fragments[i].code(&c)
		}
	}
	datagram := c.data[len(dst):]
	binary.LittleEndian.PutUint16(datagram[16:], uint16(len(datagram)-HeaderSize))
	binary.LittleEndian.PutUint32(datagram[8:], hash(datagram[:HeaderSize])+(payloadHash^key))
	return c.data
}

func (p *Packet) header(c *cursor, checksum *uint32, size *uint16) {
	c.u32(&p.Sequence)
	c.u32((*uint32)(&p.Flags))
	c.u32(checksum)
	c.u16(&p.ID)
	c.u16(&p.Time)
	c.u16(size)
	c.u16(&p.Iteration)
}

func (p *Packet) optionalHeaders(c *cursor) {
	for rest := p.Flags &^ (ServerSwitch - 1); rest != 0; rest &= rest - 1 {
		switch rest & -rest {
		case ServerSwitch:
			c.fixed(p.ServerSwitch[:])
		case LogonServerAddr:
			c.fixed(p.LogonServer[:])
		case Referral:
			c.fixed(p.Referral[:])
		case RequestRetransmit:
			c.list(&p.Requested)
		case RejectRetransmit:
			c.list(&p.Rejected)
		case Ack:
			c.u32(&p.Ack)
		case LoginRequest:
			p.Login.code(c)
		case WorldLoginRequest:
			c.u64(&p.WorldCookie)
		case ConnectRequest:
			c.f64(&p.Offer.GameTime)
			c.u64(&p.Offer.Cookie)
			c.u32(&p.Offer.ClientID)
			c.u32(&p.Offer.ServerSeed)
			c.u32(&p.Offer.ClientSeed)
			c.span(4)
		case ConnectResponse:
			c.u64(&p.Cookie)
		case NetError:
			c.u32(&p.Error.String)
			c.u32(&p.Error.Table)
		case NetErrorDisconnect:
			c.u32(&p.DisconnectError.String)
			c.u32(&p.DisconnectError.Table)
		case Command:
			c.u32(&p.Command[0])
			c.u32(&p.Command[1])
		case TimeSync:
			c.f64(&p.GameTime)
		case EchoRequest:
			c.f32(&p.EchoRequest)
		case EchoResponse:
			c.f32(&p.Echo.Request)
			c.f32(&p.Echo.Offset)
		case Flow:
			c.u32(&p.Flow.Bytes)
			c.u16(&p.Flow.Time)
		}
	}
}

// code reads or writes the fragment and returns its share of the payload hash.
func (f *Fragment) code(c *cursor) uint32 {
	start := c.at
	size := uint16(FragmentHeaderSize + len(f.Data))
	c.u32(&f.Sequence)
	c.u32(&f.ID)
	c.u16(&f.Count)
	c.u16(&size)
	c.u16(&f.Index)
	c.u16(&f.Queue)
	n := int(size) - FragmentHeaderSize
	if c.reading && c.err == nil && (n < 0 || n > MaxFragmentData || f.Index >= f.Count) {
		c.err = fmt.Errorf("fragment %d of %d with %d bytes", f.Index, f.Count, n)
	}
	c.bytes(&f.Data, n)
	if c.err != nil {
		return 0
	}
	return hash(c.data[start:start+FragmentHeaderSize]) + hash(f.Data)
}

// hash is the protocol's Hash32: the length, plus each whole word, plus the odd bytes from the top down.
func hash(data []byte) uint32 {
	sum := uint32(len(data)) << 16
	for ; len(data) >= 4; data = data[4:] {
		sum += binary.LittleEndian.Uint32(data)
	}
	for i, b := range data {
		sum += uint32(b) << (24 - 8*i)
	}
	return sum
}
