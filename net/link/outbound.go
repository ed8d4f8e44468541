package link

import (
	"bytes"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
)

// outbox cuts the messages to be sent into fragments.
type outbox struct {
	dir      msg.Dir
	messages [][]byte
	size     int
	sequence uint32 // of the first message
	index    int    // of its next fragment
	sent     uint64
}

func (b *outbox) add(message []byte) {
	b.messages = append(b.messages, bytes.Clone(message))
	b.size += len(message) + heldMessageCost
}

// fill appends the fragments that fit one packet, and returns the room left in it.
func (b *outbox) fill(fragments []packet.Fragment) (_ []packet.Fragment, room int) {
	room = packet.MaxSize - packet.HeaderSize
	for len(b.messages) > 0 {
		message := b.messages[0]
		rest := message[b.index*packet.MaxFragmentData:]
		data := rest[:min(len(rest), packet.MaxFragmentData)]
		if packet.FragmentHeaderSize+len(data) > room {
			break
		}
		room -= packet.FragmentHeaderSize + len(data)
		queue := uint16(msg.QueueOf(b.dir, message))
		fragments = append(fragments, packet.Fragment{
			Sequence: b.sequence, ID: b.fragmentID(queue), Queue: queue, Data: data,
			Index: uint16(b.index), Count: uint16((len(message) + packet.MaxFragmentData - 1) / packet.MaxFragmentData),
		})
		if b.index++; len(data) == len(rest) {
			b.messages[0] = nil
			b.messages, b.index = b.messages[1:], 0
			b.size -= len(message) + heldMessageCost
			b.sequence++
			b.sent++
		}
	}
	return fragments, room
}

// fragmentID is ACE's constant, or what the retail client writes: a tag for the
// kind of server that the queue belongs to, and the low half of the sequence.
func (b *outbox) fragmentID(queue uint16) uint32 {
	switch {
	case b.dir == msg.S2C:
		return 0x80000000
	case msg.Queue(queue) == msg.QueueLogin || msg.Queue(queue) == msg.QueueDatabase:
		return 0x23000000 | b.sequence&0xFFFF
	}
	return 0x03000000 | b.sequence&0xFFFF
}

// sentPacket is a numbered packet that the peer may still ask for.
type sentPacket struct {
	datagram    []byte
	first, last time.Duration // when it was sent
	echo        float32       // the EchoRequest in it, or 0
	resent      bool
	due         bool // it is to be sent again at the next flush
	lost        bool
}

// history holds the packets sent and not yet acknowledged.
type history struct {
	packets []sentPacket
	latest  uint32 // the sequence of the last one sent
}

func (h *history) oldest() uint32 { return h.latest + 1 - uint32(len(h.packets)) }

func (h *history) find(sequence uint32) *sentPacket {
	if sequence < h.oldest() || sequence > h.latest {
		return nil
	}
	return &h.packets[sequence-h.oldest()]
}

func (h *history) dropOldest() (lost bool) {
	lost = h.packets[0].lost
	h.packets[0] = sentPacket{}
	h.packets = h.packets[1:]
	return lost
}

// lossRate is a running average over about the last hundred packets.
type lossRate struct {
	share   float64
	samples int
}

func (r *lossRate) observe(lost bool) {
	r.samples = min(r.samples+1, 100)
	sample := 0.0
	if lost {
		sample = 1
	}
	r.share += (sample - r.share) / float64(r.samples)
}
