package link

import (
	"math"
	"slices"
	"time"

	"portalscope/net/packet"
	"portalscope/world/pmath"
)

// ACE never resends unasked, and asks only after two more packets, once a second.
// So the client repairs both directions itself, with echoes. ACE answers an echo
// when it has every packet before it, and the answer takes the next number: it
// confirms all that we sent and shows whatever we missed.
const (
	quietProbe     = 100 * time.Millisecond // after the last message either way
	idleProbe      = time.Second
	timeSyncEvery  = 3 * time.Second
	keepAliveEvery = 30 * time.Second // holds a NAT's route from the second port open
	reorderGrace   = 10 * time.Millisecond
	closePatience  = 2 * time.Second

	minRetry, maxRetry = 50 * time.Millisecond, 2 * time.Second
	resendBurst        = 32
	// Unconfirmed packets in flight. ACE drops a client that runs 256 ahead.
	dataWindow, probeWindow = 128, 192

	controlSize = 4 + 8 + 4 + 6 // Ack, TimeSync, EchoRequest, Flow
)

type pace struct {
	probeAt     time.Duration // when an early echo is due; 0 for none
	probedAt    time.Duration
	echoedAt    time.Duration // when the last packet to be answered was first sent
	lastEcho    float32
	lastEchoAt  time.Duration
	echoedUpTo  uint32 // the packet that it rode on
	lastData    uint32 // the last packet with a message in it
	timeSyncAt  time.Duration
	keepAliveAt time.Duration
	requestedAt time.Duration
	resentAt    time.Duration
	guess       time.Duration // of the round trip, from the handshake
	jitter      time.Duration
	backoff     time.Duration // added to the retry time until a clean echo returns
}

// confirmed is the last packet that the server is known to have, with all before it.
// An echo stops our resending, but only an ack frees the packet: a server other
// than ACE may answer echoes out of turn.
func (c *Client) confirmed() uint32 { return max(c.pace.echoedUpTo, c.history.oldest()-1) }

func (c *Client) unconfirmed() []sentPacket {
	return c.history.packets[c.confirmed()+1-c.history.oldest():]
}

// retry is how long an answer may take.
func (c *Client) retry() time.Duration {
	expected := c.stats.RoundTrip + 4*c.pace.jitter
	if c.stats.RoundTrip == 0 {
		expected = min(2*c.pace.guess, time.Second/4)
	}
	return min(max(expected, minRetry)+c.pace.backoff, maxRetry)
}

func (c *Client) echoed(value float32, retransmitted bool) {
	waiting := c.unconfirmed()
	i := slices.IndexFunc(waiting, func(sent sentPacket) bool { return sent.echo == value })
	if i >= 0 && value != 0 {
		if waiting[0].resent && !retransmitted {
			c.markLost(&waiting[0]) // only the resend drew an answer
		}
		c.pace.echoedUpTo = c.confirmed() + 1 + uint32(i)
	}
	// The ack may have come first, so the time is read from the echo itself.
	sentAt := pmath.To[time.Duration](float64(value) * float64(time.Second))
	if value == c.pace.lastEcho {
		sentAt = c.pace.lastEchoAt
	}
	if !(value > 0 && value <= c.pace.lastEcho) {
		return
	}
	c.pace.echoedAt = max(c.pace.echoedAt, sentAt)
	c.echoes.answered(c.now, sentAt)
	if !retransmitted && c.pace.resentAt <= sentAt { // else the answer may have waited for a resend
		c.sampleRoundTrip(max(c.now-sentAt, time.Microsecond))
	}
}

// timeAck learns from an ack what it would from an echo, for when none may be sent.
func (c *Client) timeAck(sequence uint32) {
	if sent := c.history.find(sequence); sent != nil {
		c.pace.echoedAt = max(c.pace.echoedAt, sent.first)
		c.echoes.acknowledged(c.now, sent.first)
	}
}

// sampleRoundTrip smooths as TCP does.
func (c *Client) sampleRoundTrip(sample time.Duration) {
	c.pace.backoff = 0
	if c.stats.RoundTrip == 0 {
		c.stats.RoundTrip, c.pace.jitter = sample, sample/4
		return
	}
	c.pace.jitter += ((sample - c.stats.RoundTrip).Abs() - c.pace.jitter) / 4
	c.stats.RoundTrip += (sample - c.stats.RoundTrip) / 8
}

func (c *Client) flushTraffic(toFirst, toSecond emitter) {
	pace := &c.pace
	if c.arrivals.missing() > 0 && c.now-c.arrivals.since >= reorderGrace && c.now-pace.requestedAt >= c.retry() {
		pace.requestedAt = c.now
		c.request(toFirst)
	}
	if len(c.rejects) > 0 {
		// Unnumbered, because ACE would take it for the packet whose number it repeats.
		c.write(&packet.Packet{Flags: packet.RejectRetransmit, Rejected: c.rejects}, toFirst)
		c.rejects = nil
	}
	overdue := c.scheduleOverdue()
	if c.resend(toFirst) {
		pace.resentAt = c.now
	}
	probed := c.flushMessages(toFirst)
	due := overdue || pace.probeAt != 0 && c.now >= pace.probeAt || c.now-pace.probedAt >= idleProbe || pace.lastEcho == 0
	if due && !probed && len(c.unconfirmed()) < probeWindow {
		p := packet.Packet{Flags: packet.Keyed}
		c.addControl(&p)
		c.writeNumbered(&p, toFirst)
		pace.probeAt = 0
	}
	if pace.lastEchoAt == c.now && c.echoes.wantsPair(c.now) {
		c.writeNumbered(&packet.Packet{Flags: packet.Keyed | packet.EchoRequest, EchoRequest: pace.lastEcho}, toFirst)
		c.history.find(c.history.latest).echo = 0 // the one answer confirms only the first of the two
	}
	if c.now >= pace.keepAliveAt {
		pace.keepAliveAt = c.now + keepAliveEvery
		c.transmit((&packet.Packet{Flags: packet.Command, Command: [2]uint32{1, 0}}).Append(nil, 0), toSecond)
	}
}

// scheduleOverdue resends the unconfirmed packets if an echo has gone unanswered for too long.
func (c *Client) scheduleOverdue() bool {
	waiting, retry := c.unconfirmed(), c.retry()
	i := slices.IndexFunc(waiting, func(sent sentPacket) bool { return sent.echo != 0 })
	if i < 0 || c.now-waiting[i].last < retry {
		return false
	}
	for n := range waiting {
		if n <= i || n < resendBurst && c.now-waiting[n].last >= retry {
			c.schedule(c.confirmed() + 1 + uint32(n))
		}
	}
	c.pace.backoff = min(c.pace.backoff+retry/4, maxRetry)
	return true
}

// flushMessages sends what the window allows, and reports whether an echo went with the last of it.
func (c *Client) flushMessages(emit emitter) (probed bool) {
	more := func() bool { return len(c.outbox.messages) > 0 && len(c.unconfirmed()) < dataWindow }
	for more() {
		var p packet.Packet
		room := c.fill(&p)
		if probed = len(c.outbox.messages) == 0 && room >= controlSize && c.now-c.pace.probedAt >= quietProbe; probed {
			c.addControl(&p)
		}
		c.writeNumbered(&p, emit)
		c.pace.lastData, c.pace.probeAt = c.history.latest, c.now+quietProbe
	}
	return probed
}

// addControl adds an ack, and an echo if one may go. An ack never travels alone: after a loss ACE
// files a bare one under the number it repeats, and then discards the real packet for good.
func (c *Client) addControl(p *packet.Packet) {
	pace := &c.pace
	pace.probedAt = c.now
	p.Flags |= packet.Ack
	p.Ack = c.arrivals.next - 1
	if c.echoes.spend(c.now) {
		pace.lastEcho = max(float32(c.now.Seconds()), math.Nextafter32(pace.lastEcho, math.MaxFloat32), 1e-6)
		p.Flags |= packet.EchoRequest
		p.EchoRequest, pace.lastEchoAt = pace.lastEcho, c.now
	}
	if c.now >= pace.timeSyncAt {
		pace.timeSyncAt = c.now + timeSyncEvery
		p.Flags |= packet.TimeSync
		p.GameTime = c.serverTime()
	}
	if c.flowDone.Bytes > 0 {
		p.Flags |= packet.Flow
		p.Flow, c.flowDone = c.flowDone, packet.FlowReport{}
	}
}
