package follow

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"portalscope/app/frame"
	"portalscope/app/lint"
	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/world/kit/slice"
)

const (
	maxLines = 256
	keptNews = 100
	// goneAfter is ACE's patience with a silent client.
	goneAfter = 62 * time.Second
)

// Traffic keeps what a relay's clients have said and heard, so that a Feed can follow any
// of them from its login. It is safe from many goroutines.
type Traffic struct {
	clock func() time.Duration
	room  int // bytes of messages that may be kept

	mu      sync.Mutex
	decoder capture.Decoder
	linter  *lint.Linter // nil if nobody can be followed
	lines   []*line      // oldest first
	news    []string
}

// NewTraffic keeps about room bytes. The clock is the one that datagrams are timed by.
func NewTraffic(serverPort uint16, room int, clock func() time.Duration) *Traffic {
	t := &Traffic{clock: clock, room: room}
	t.decoder = capture.Decoder{ServerPort: serverPort, OnPacket: t.count}
	if room > 0 {
		t.linter = lint.NewForLinks()
	}
	return t
}

// Add takes the next datagram.
func (t *Traffic) Add(at time.Duration, from, to netip.AddrPort, datagram []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, m := range t.decoder.Add(at, from, to, datagram) {
		if t.linter != nil {
			t.linter.Message(m)
		}
		if l := t.lineOf(m.Conn); !l.Gone {
			l.hold(m)
			t.release(l, at)
		}
	}
}

func (t *Traffic) count(p capture.Packet) {
	l := t.lineOf(p.Conn)
	l.meter.count(p)
	if t.linter != nil {
		t.linter.Packet(p)
	}
	if p.Packet != nil && p.Flags.Has(packet.Disconnect) {
		t.end(l, p.Time, "has said goodbye")
	}
}

func (t *Traffic) lineOf(number int) *line {
	i, found := slices.BinarySearchFunc(t.lines, number, func(l *line, number int) int { return l.Number - number })
	if found {
		return t.lines[i]
	}
	l := newLine(number, t.clock())
	if t.lines = slices.Insert(t.lines, i, l); len(t.lines) > maxLines {
		quietest := slices.MinFunc(t.lines, func(a, b *line) int { return cmp.Compare(a.meter.heard[msg.C2S], b.meter.heard[msg.C2S]) })
		t.end(quietest, t.clock(), "is no longer kept")
		t.lines = slices.DeleteFunc(t.lines, func(l *line) bool { return l == quietest })
	}
	return l
}

// release passes on the messages whose turn has come.
func (t *Traffic) release(l *line, now time.Duration) {
	wasInWorld := l.playing()
	if skipped := l.release(now); skipped > 0 && l.listed {
		t.tell(l, fmt.Sprintf("lacks %d of its messages, which are no longer waited for", skipped))
	}
	if l.playing() && !wasInWorld {
		t.tell(l, "has entered the world")
	}
	t.makeRoom()
}

func (t *Traffic) makeRoom() {
	kept := slice.Sum(t.lines, func(l *line) int { return l.bytes })
	if kept > t.room {
		slices.MaxFunc(t.lines, func(a, b *line) int { return a.bytes - b.bytes }).forgetHalf()
	}
}

func (t *Traffic) end(l *line, now time.Duration, how string) {
	if l.Gone {
		return
	}
	l.end(now)
	t.tell(l, how)
}

// expire does what the mere passing of time brings.
func (t *Traffic) expire() {
	now := t.clock()
	for _, l := range t.lines {
		if l.waits() {
			t.release(l, now)
		}
		if now-l.meter.heard[msg.C2S] > goneAfter {
			t.end(l, now, "has fallen silent")
		}
	}
}

func (t *Traffic) tell(l *line, what string) {
	who := fmt.Sprint("Connection ", l.Number)
	if name := l.Name(); name != "" {
		who += fmt.Sprintf(" (%.40s)", name)
	}
	t.news = frame.Append(t.news, keptNews, who+" "+what+".")
}

// Tell adds a sentence to the news.
func (t *Traffic) Tell(sentence string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.news = frame.Append(t.news, keptNews, sentence)
}

// TakeNews returns who has come and gone since the last call, a sentence each.
func (t *Traffic) TakeNews() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expire()
	news := t.news
	t.news = nil
	return news
}
