package link

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
)

const (
	// silenceLimit is also ACE's, so there is no use in waiting longer.
	silenceLimit = rulebook.SilenceLimit
	// A sent packet can be asked for this long, as with ACE.
	historyAge   = rulebook.ResendLimit
	historyLimit = 16384    // packets
	outboxLimit  = 16 << 20 // bytes
	opcodeSize   = 4
)

// role holds the ways in which the two ends of a channel differ.
type role struct {
	sends           msg.Dir
	firstIn         uint32 // the first message's sequence, each way
	firstOut        uint32
	window          uint32 // packets accepted past a gap
	inboxLimit      int    // bytes
	packetsInOrder  bool   // a packet waits until those before it are here
	rejectsNumbered bool   // the peer's rejects take a sequence of their own
}

var (
	clientRole = role{sends: msg.C2S, firstOut: 1, window: 4096, inboxLimit: 64 << 20, rejectsNumbered: true}
	serverRole = role{sends: msg.S2C, firstIn: 1, window: rulebook.MaxAhead, inboxLimit: 4 << 20, packetsInOrder: true}
)

// channel is the reliable delivery that both ends share. Its owner decides when
// to acknowledge, ask and probe. Times count from the owner's start.
type channel struct {
	role
	status Status
	now    time.Duration
	heard  time.Duration

	id, headerTime uint16 // for the packets that we send
	keys           *packet.Keys
	peerKeys       *packet.KeyWindow
	arrivals       arrivals
	inbox          inbox
	outbox         outbox
	history        history
	due, rejects   []uint32

	stats           Stats
	lossIn, lossOut lossRate
	fragments       []packet.Fragment // scratch
}

// emitter takes a datagram, which it may keep and must not change.
type emitter func(datagram []byte)

func newChannel(r role) channel {
	return channel{
		role:     r,
		arrivals: newArrivals(r.window),
		inbox:    inbox{next: r.firstIn, early: map[uint32][]byte{}},
		outbox:   outbox{dir: r.sends, sequence: r.firstOut},
		history:  history{latest: packet.FirstSequence - 1},
	}
}

// Send queues a copy of a message. One too short for an opcode is dropped, since
// ACE would wait for ever for its successor.
func (c *channel) Send(message []byte) {
	switch {
	case c.status.State == Closed || len(message) < opcodeSize:
	case c.outbox.size+len(message) > outboxLimit:
		c.end(Overflow, fmt.Sprintf("more than %d MiB to send", outboxLimit>>20))
	default:
		c.outbox.add(message)
	}
}

// Receive returns the messages that arrived since the last call.
func (c *channel) Receive() [][]byte { return c.inbox.take() }

// Status returns the state of the connection.
func (c *channel) Status() Status { return c.status }

// Stats returns the figures as of the last time that the endpoint was given.
func (c *channel) Stats() Stats {
	s := c.stats
	s.Silence = c.now - c.heard
	s.In.Messages, s.Out.Messages = c.inbox.delivered, c.outbox.sent
	s.In.Loss, s.Out.Loss = c.lossIn.share, c.lossOut.share
	s.Queued, s.Unacked = len(c.outbox.messages), len(c.history.packets)
	s.Missing, s.Held = c.arrivals.missing(), len(c.inbox.early)+c.inbox.assembler.Len()
	return s
}

// end closes the channel. The first cause stands.
func (c *channel) end(reason Reason, detail string) {
	if c.status.State != Closed {
		c.status = Status{Closed, reason, detail}
	}
}

func (c *channel) sound(p *packet.Packet, key uint32) bool {
	if p.Flags.Has(packet.Keyed) {
		return c.peerKeys != nil && c.peerKeys.Accepts(p.Sequence, key)
	}
	return key == 0
}

func (c *channel) count(datagram []byte) {
	c.heard = c.now
	c.stats.In.Packets++
	c.stats.In.Bytes += uint64(len(datagram))
}

// accept takes a sound packet. Once for each numbered packet it hands the
// fragments to the inbox and calls use.
func (c *channel) accept(p *packet.Packet, datagram []byte, use func(*packet.Packet)) {
	c.count(datagram)
	if p.Flags.Has(packet.Retransmission) {
		c.stats.In.Resends++
	}
	c.control(p)
	c.arrivals.learn(c.now, p.Sequence) // an ack or request repeats the last number, which gives away a lost tail
	switch {
	case !c.numbered(p):
		return
	case !c.arrivals.fits(p.Sequence):
		c.stats.Ignored++
		return
	case c.arrivals.has(p.Sequence):
		c.stats.In.Duplicates++
		return
	}
	this := arrival{resent: p.Flags.Has(packet.Retransmission)}
	if p.Sequence != c.arrivals.next && c.packetsInOrder {
		this.datagram = bytes.Clone(datagram)
	} else {
		c.unpack(p, use)
	}
	if p.Sequence != c.arrivals.next {
		c.arrivals.early[p.Sequence] = this
		return
	}
	for here := true; here; this, here = c.arrivals.advance(c.now) {
		c.lossIn.observe(this.resent)
		if this.datagram != nil {
			_, _ = p.Parse(this.datagram) // it parsed when it came
			c.unpack(p, use)
		}
	}
}

func (c *channel) numbered(p *packet.Packet) bool {
	return p.Sequence != 0 && (p.Flags.Has(packet.Keyed|packet.HasFragments) || p.Flags.Has(packet.RejectRetransmit) && c.rejectsNumbered)
}

func (c *channel) unpack(p *packet.Packet, use func(*packet.Packet)) {
	for i := 0; i < len(p.Fragments) && c.status.State != Closed; i++ {
		if c.inbox.add(p.Fragments[i]); c.inbox.size() > c.inboxLimit {
			c.end(Overflow, fmt.Sprintf("more than %d MiB received and waiting", c.inboxLimit>>20))
		}
	}
	use(p)
}

// control acts on the headers that do not depend on order.
func (c *channel) control(p *packet.Packet) {
	if p.Flags.Has(packet.Ack) {
		c.acknowledged(p.Ack)
	}
	if !p.Flags.Has(packet.Keyed) { // ACE ignores a keyed request
		for _, sequence := range p.Requested {
			if sent := c.history.find(sequence); sent != nil {
				c.markLost(sent)
				c.schedule(sequence)
			} else if len(c.rejects) < packet.MaxListed && !slices.Contains(c.rejects, sequence) {
				c.rejects = append(c.rejects, sequence)
			}
		}
	}
	for _, sequence := range p.Rejected {
		// A reject for a packet that has since come answers a stale request.
		if sequence <= c.arrivals.highest && !c.arrivals.has(sequence) {
			c.end(ResendRefused, fmt.Sprintf("packet %d", sequence))
		}
	}
}

func (c *channel) acknowledged(sequence uint32) {
	for len(c.history.packets) > 0 && c.history.oldest() <= sequence {
		c.lossOut.observe(c.history.dropOldest())
	}
}

func (c *channel) markLost(sent *sentPacket) {
	if !sent.lost {
		sent.lost = true
		c.stats.Out.Lost++
	}
}

func (c *channel) schedule(sequence uint32) {
	if sent := c.history.find(sequence); !sent.due {
		sent.due = true
		c.due = append(c.due, sequence)
	}
}

// resend sends again what was scheduled, and reports whether there was any.
func (c *channel) resend(emit emitter) (some bool) {
	for _, sequence := range c.due {
		sent := c.history.find(sequence)
		if sent == nil {
			continue
		}
		if !sent.resent {
			var p packet.Packet
			key, _ := p.Parse(sent.datagram) // we wrote it
			p.Flags |= packet.Retransmission
			sent.datagram = p.Append(nil, key)
		}
		sent.resent, sent.due, sent.last, some = true, false, c.now, true
		c.stats.Out.Resends++
		c.transmit(sent.datagram, emit)
	}
	c.due = c.due[:0]
	return some
}

// request asks for the missing packets, with a plain checksum as ACE requires.
func (c *channel) request(emit emitter) {
	wanted, fresh := c.arrivals.wanted()
	c.stats.In.Lost += uint64(fresh)
	c.write(&packet.Packet{Sequence: c.history.latest, Flags: packet.RequestRetransmit, Requested: wanted}, emit)
}

// writeNumbered gives p the next sequence, sends it and keeps it.
func (c *channel) writeNumbered(p *packet.Packet, emit emitter) {
	for h := &c.history; len(h.packets) >= historyLimit || len(h.packets) > 0 && c.now-h.packets[0].first > historyAge; {
		h.dropOldest()
	}
	c.history.latest++
	p.Sequence = c.history.latest
	c.history.packets = append(c.history.packets, sentPacket{datagram: c.write(p, emit), first: c.now, last: c.now, echo: p.EchoRequest})
}

// fill puts the next packet's worth of messages in p and returns the room left.
func (c *channel) fill(p *packet.Packet) (room int) {
	c.fragments, room = c.outbox.fill(c.fragments[:0])
	p.Flags, p.Fragments = packet.Keyed|packet.HasFragments, c.fragments
	return room
}

func (c *channel) write(p *packet.Packet, emit emitter) []byte {
	var key uint32
	if p.Flags.Has(packet.Keyed) {
		key = c.keys.Next()
	}
	p.ID, p.Iteration = c.id, 1
	if p.Sequence != 0 || c.sends == msg.S2C {
		p.Time = c.headerTime
	}
	var buffer [packet.MaxSize]byte
	datagram := bytes.Clone(p.Append(buffer[:0], key))
	c.transmit(datagram, emit)
	return datagram
}

func (c *channel) transmit(datagram []byte, emit emitter) {
	c.stats.Out.Packets++
	c.stats.Out.Bytes += uint64(len(datagram))
	emit(datagram)
}
