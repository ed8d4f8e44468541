package follow

import (
	"slices"
	"time"

	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

const (
	// A message waits this long for one that was sent before it, and no more than maxHeld wait.
	patience = 5 * time.Second
	maxHeld  = 8192
)

// line is one connection of a relay, with its messages in the order in which they were sent.
type line struct {
	identity
	meter meter
	ways  [2]way // by direction

	cues      []cue
	forgotten int // the number of the first that is kept
	bytes     int
}

// way holds back the messages that have overtaken a lost one, as their receiver does.
type way struct {
	next  uint32
	held  []capture.Message // by sequence
	since time.Duration     // when the gap opened
}

func newLine(number int, now time.Duration) *line {
	l := &line{meter: meter{heard: [2]time.Duration{now, now}}}
	l.Number, l.ways[msg.C2S].next = number, 1 // a server counts from 0
	return l
}

// playing is not true of a client that only believes so, having come to the relay in mid-connection.
func (l *line) playing() bool { return l.InWorld && l.listed }

func (l *line) waits() bool { return len(l.ways[0].held)+len(l.ways[1].held) > 0 }

func (l *line) hold(m capture.Message) {
	w := &l.ways[m.Dir]
	if len(w.held) == 0 {
		w.since = m.Time
	}
	at, _ := slices.BinarySearchFunc(w.held, m, func(a, b capture.Message) int { return int(int32(a.Sequence - b.Sequence)) })
	w.held = slices.Insert(w.held, at, m)
}

// release makes cues of the messages that need wait no longer, and counts those that it gave up on.
func (l *line) release(now time.Duration) (skipped int) {
	for dir := range l.ways {
		w := &l.ways[dir]
		for ; len(w.held) > 0; w.held = w.held[1:] {
			m := w.held[0]
			gap := int(int32(m.Sequence - w.next))
			if gap > 0 && now-w.since < patience && len(w.held) <= maxHeld {
				break
			}
			if gap >= 0 { // else it was given up on, and is better late than never
				skipped, w.next, w.since = skipped+gap, m.Sequence+1, now
			}
			l.keep(m, now)
		}
	}
	return skipped
}

func (l *line) keep(m capture.Message, now time.Duration) {
	l.see(m)
	l.meter.way(m.Dir).Messages++
	c := cueOf(m)
	c.due = now
	l.cues, l.bytes = append(l.cues, c), l.bytes+len(c.data)+overhead
}

func (l *line) end(now time.Duration) {
	l.Gone, l.InWorld, l.ways = true, false, [2]way{}
	l.cues = append(l.cues, cue{captured: now, due: now})
}

func (l *line) forgetHalf() {
	n := (len(l.cues) + 1) / 2
	for _, c := range l.cues[:n] {
		l.bytes -= len(c.data) + overhead
	}
	l.cues, l.forgotten, l.bytes = slices.Clone(l.cues[n:]), l.forgotten+n, max(l.bytes, 0)
}

// meter measures a connection from the relay, with In as the way to the client.
type meter struct {
	stats    link.Stats
	heard    [2]time.Duration // by direction
	asked    [2]uint32        // the highest sequence that has been asked for again
	gameTime float64          // at time zero

	echo     float32 // the last request
	echoedAt time.Duration
}

func (m *meter) way(dir msg.Dir) *link.Traffic {
	if dir == msg.C2S {
		return &m.stats.Out
	}
	return &m.stats.In
}

func (m *meter) count(p capture.Packet) {
	if p.Packet == nil {
		m.stats.Ignored++
		return
	}
	m.heard[p.Dir] = p.Time
	way := m.way(p.Dir)
	way.Packets, way.Bytes = way.Packets+1, way.Bytes+uint64(p.Size)
	const lossOver = 100 // packets
	way.Loss -= way.Loss / lossOver
	for _, sequence := range p.Requested {
		if back := m.way(msg.C2S - p.Dir); sequence > m.asked[p.Dir] {
			m.asked[p.Dir], back.Lost, back.Loss = sequence, back.Lost+1, min(1, back.Loss+1.0/lossOver)
		}
	}
	if p.Flags.Has(packet.Retransmission) {
		way.Resends++ // and its clocks are old readings
	} else {
		m.readClocks(p)
	}
}

func (m *meter) readClocks(p capture.Packet) {
	if p.Dir == msg.C2S {
		if p.Flags.Has(packet.EchoRequest) {
			m.echo, m.echoedAt = p.EchoRequest, p.Time
		}
		return
	}
	if p.Flags.Has(packet.TimeSync) {
		m.gameTime = p.GameTime - p.Time.Seconds()
	}
	if p.Flags.Has(packet.EchoResponse) && p.Echo.Request == m.echo {
		m.stats.RoundTrip = p.Time - m.echoedAt
	}
}

func (m *meter) read(now time.Duration) *link.Stats {
	const latest = 1e12 // seconds; NaN is no earlier
	stats := m.stats
	stats.Silence = max(0, now-m.heard[msg.S2C])
	if m.gameTime > 0 && m.gameTime < latest {
		stats.ServerTime = m.gameTime + now.Seconds()
	}
	return &stats
}
