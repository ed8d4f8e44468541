package lint

import (
	"fmt"
	"slices"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
)

const (
	// gapPatience is how long traffic goes on past a lost packet before that is a finding.
	gapPatience = 5 * time.Second
	// ackTakes is how long after a packet an ack from the server should cover it.
	ackTakes = time.Second / 2
)

// link judges datagrams.
type link struct {
	*reporter
	ways   [2]way
	echoes echoes

	whole     bool // the handshake was captured
	offered   bool
	connected bool
	holed     bool          // a message is missing for good
	blocked   *finding      // of a number that the client skipped, until the server is seen to go on
	heldUpAt  time.Duration // the last sign that the client's packets were delayed; 0 for none
	sent      []sentPacket  // the client's, that no ack has covered
}

type sentPacket struct {
	at       time.Duration
	sequence uint32
}

// way is one direction.
type way struct {
	packets int
	lastAt  time.Duration
	highest uint32
	gaps    []gap // in order
	lost    bool  // one was given up on
}

// gap is a packet that is known to have been sent, and has not been seen.
type gap struct {
	sequence     uint32
	noticed      moment
	acknowledged bool
	finding      *finding
	judged       bool
}

func (w *way) everLost() bool { return w.lost || len(w.gaps) > 0 }

func (w *way) find(sequence uint32) (int, bool) {
	return slices.BinarySearchFunc(w.gaps, sequence, func(g gap, s uint32) int { return int(int32(g.sequence - s)) })
}

func (l *link) take(at moment, p capture.Packet) {
	if p.Dir == msg.C2S && p.Size > rulebook.MaxDatagram {
		l.fail(rulebook.Oversize, at, "The client sent a datagram of %d bytes, and ACE drops those over %d.", p.Size, rulebook.MaxDatagram)
	}
	if p.Packet == nil {
		l.note(rulebook.Damage, at, "A datagram from the %s is damaged: it does not parse, or its checksum is wrong.", sender(p.Dir))
		l.holdUp(at.time)
		return
	}
	l.shake(at, p)
	fresh := l.number(at, p)
	if p.Dir == msg.C2S {
		l.fromClient(at, p, fresh)
	} else {
		l.fromServer(at, p, fresh)
	}
	if p.Flags.Has(packet.Ack) {
		other := &l.ways[1-p.Dir]
		n, _ := other.find(p.Ack + 1)
		for i := range n {
			other.gaps[i].acknowledged = true
		}
	}
	w := &l.ways[p.Dir]
	w.packets, w.lastAt = w.packets+1, at.time
	l.judgeGaps(p.Dir, at.time-gapPatience)
	l.echoes.advance(at.time)
}

func (l *link) holdUp(now time.Duration) { l.heldUpAt = now + 1 }

func (l *link) shake(at moment, p capture.Packet) {
	switch {
	case p.Flags.Has(packet.LoginRequest):
		if l.offered && !l.connected {
			l.note(rulebook.RepeatedLogin, at, "The client repeated its login after the server's offer, which makes ACE drop the handshake.")
		}
		l.whole, l.offered = true, false
	case p.Flags.Has(packet.ConnectRequest):
		l.whole, l.offered = true, true
	case p.Flags.Has(packet.Keyed):
		l.connected = true
	}
}

// number follows the sequence, and reports whether this is a numbered packet's first copy.
func (l *link) number(at moment, p capture.Packet) (fresh bool) {
	w := &l.ways[p.Dir]
	if p.Sequence < packet.FirstSequence {
		return false
	}
	numbered := p.Flags.Has(packet.Keyed|packet.HasFragments) || p.Dir == msg.S2C && p.Flags.Has(packet.RejectRetransmit)
	if w.highest == 0 && l.whole {
		w.highest = packet.FirstSequence - 1
	}
	if p.Sequence > w.highest {
		if w.highest == 0 || p.Sequence-w.highest > maxLeap || len(w.gaps) > maxLeap {
			w.lost, w.highest = w.highest != 0, p.Sequence
			return numbered
		}
		for ; w.highest < p.Sequence; w.highest++ {
			w.gaps = append(w.gaps, gap{sequence: w.highest + 1, noticed: at})
		}
	}
	i, wanted := w.find(p.Sequence)
	if !numbered || !wanted {
		return false
	}
	if g := w.gaps[i]; g.finding != nil {
		g.finding.amend(Note, "The %s's packet %d came only after %s, and all behind it had to wait.", sender(p.Dir), g.sequence, seconds(at.time-g.noticed.time))
	}
	w.gaps = slices.Delete(w.gaps, i, i+1)
	return true
}

func (l *link) fromClient(at moment, p capture.Packet, fresh bool) {
	w := &l.ways[msg.C2S]
	if quiet := at.time - w.lastAt; w.packets > 0 && quiet > rulebook.SilenceLimit {
		l.note(rulebook.Silence, at, "Nothing was captured from the client for %s. ACE drops one that is silent for %s.", seconds(quiet), seconds(rulebook.SilenceLimit))
	}
	if p.Flags.Has(packet.Keyed) && p.Flags.Has(packet.RequestRetransmit) && l.first("keyed request") {
		l.note(rulebook.KeyedRequest, at, "The client asks for packets under a keyed checksum, and ACE ignores such requests.")
	}
	if oldest := slices.IndexFunc(w.gaps, func(g gap) bool { return !g.acknowledged }); oldest >= 0 {
		l.behindGap(at, p, w.gaps[oldest].sequence)
	}
	if p.Flags.Has(packet.Retransmission) {
		l.holdUp(at.time)
	}
	if !fresh {
		return
	}
	if len(l.sent) < maxLeap {
		l.sent = append(l.sent, sentPacket{at.time, p.Sequence})
	}
	if p.Flags.Has(packet.EchoRequest) {
		l.echoes.request(p.Sequence, p.EchoRequest)
		if l.ways[msg.S2C].packets == 0 { // a capture of the client's side alone
			l.echoes.answer(at, p.EchoRequest)
		}
	}
}

func (l *link) behindGap(at moment, p capture.Packet, lost uint32) {
	l.holdUp(at.time)
	_, missing := l.ways[msg.C2S].find(p.Sequence)
	if p.Flags == packet.Ack && missing && p.Sequence > lost && l.first("bare ack") {
		l.note(rulebook.BareAck, at, "The client sent an acknowledgement alone under number %d while its packets %d and %d were both lost. ACE files it in the later one's place.",
			p.Sequence, lost, p.Sequence)
	}
	if p.Sequence > lost+1+rulebook.MaxAhead && l.ways[msg.S2C].packets > 0 && l.first("run ahead") {
		l.fail(rulebook.RunAhead, at, "The client is %d packets past its lost packet %d, and ACE drops one that is over %d ahead.", p.Sequence-lost, lost, rulebook.MaxAhead)
	}
}

func (l *link) fromServer(at moment, p capture.Packet, fresh bool) {
	if p.Flags.Has(packet.Ack) {
		l.sent = slices.DeleteFunc(l.sent, func(s sentPacket) bool { return s.sequence <= p.Ack })
		if len(l.sent) > 0 && at.time-l.sent[0].at > ackTakes {
			l.holdUp(at.time)
		}
	}
	if p.Flags.Has(packet.RequestRetransmit) {
		l.holdUp(at.time)
	}
	if !fresh {
		return
	}
	if p.Flags.Has(packet.EchoResponse) {
		l.echoes.answer(at, p.Echo.Request)
	}
	if len(p.Rejected) > 0 {
		l.rejected(at, p.Rejected)
	}
}

func (l *link) rejected(at moment, sequences []uint32) {
	w := &l.ways[msg.S2C]
	for _, sequence := range sequences {
		if i, missing := w.find(sequence); missing && !w.gaps[i].acknowledged {
			l.fail(rulebook.ResendRefused, at, "The server no longer has its packet %d, which the client lacks, so the connection cannot go on.", sequence)
			return
		}
	}
	l.note(rulebook.ResendRefused, at, "The client asked for packet %d, which it had been sent, and the server no longer has it.", sequences[0])
}

// judgeGaps makes a finding of each run of packets that has been missing since a time.
func (l *link) judgeGaps(dir msg.Dir, since time.Duration) {
	w := &l.ways[dir]
	for i := 0; i < len(w.gaps) && w.gaps[i].noticed.time <= since; i++ {
		g := &w.gaps[i]
		if g.judged {
			continue
		}
		n := 0
		for i+n < len(w.gaps) && w.gaps[i+n].noticed == g.noticed && w.gaps[i+n].acknowledged == g.acknowledged {
			w.gaps[i+n].judged = true
			n++
		}
		g.finding = l.lostPackets(dir, *g, n)
	}
	// What the peer has will not be sent again.
	w.gaps = slices.DeleteFunc(w.gaps, func(g gap) bool {
		over := g.judged && (g.acknowledged || since-g.noticed.time > rulebook.ResendLimit)
		w.lost = w.lost || over
		return over
	})
}

func (l *link) lostPackets(dir msg.Dir, first gap, n int) *finding {
	// A capture that starts midway may be a selection, as may one of a single side.
	severity := Note
	if l.ways[1-dir].packets > 0 && (l.whole || !first.acknowledged) {
		severity = Error
	}
	which := fmt.Sprintf("packet %d", first.sequence)
	if n > 1 {
		which = fmt.Sprintf("packets %d to %d", first.sequence, first.sequence+uint32(n)-1)
	}
	what := "The gap was never mended, so nothing behind it was acted on."
	if first.acknowledged {
		what = "The " + sender(1-dir) + " acknowledged it all, so the capture has a gap or is damaged there, and lacks those messages."
	}
	return l.report(severity, rulebook.Gap, first.noticed, "The %s's %s never came whole. %s", sender(dir), which, what)
}

func (l *link) finish(now time.Duration) {
	for dir := range l.ways {
		// The last moments may have been cut off before a repair.
		l.ways[dir].gaps = slices.DeleteFunc(l.ways[dir].gaps, func(g gap) bool { return !g.acknowledged && now-g.noticed.time < gapPatience })
		l.judgeGaps(msg.Dir(dir), now)
	}
	if f := l.blocked; f != nil && l.ways[msg.S2C].packets > 0 && now-f.Time > time.Second {
		f.amend(Error, "%s ACE waits for the missing one, and has acted on no message since.", f.Message)
	}
}
