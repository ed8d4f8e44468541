package lint

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world/land"
)

// maxConnections is how many are followed at once. The longest silent is finished early.
const maxConnections = 1024

// Linter judges any number of connections. It is for one goroutine.
type Linter struct {
	// Resident, if set, has landblocks that need not be built again.
	Resident func() land.Resident

	files    *files // nil for links alone
	findings findings
	conns    map[int]*connection
	file     string // the member of a zip that is being read
	frames   frames
}

// New returns a Linter that has the DAT files of library. Each connection shows whether they are its server's.
func New(library *land.Library) *Linter {
	l := &Linter{conns: map[int]*connection{}}
	l.files = newFiles(library, &l.Resident)
	return l
}

// NewForLinks returns a Linter that needs no DAT files, and finds only what takes datagrams to find.
// It goes with one that is given the frames.
func NewForLinks() *Linter { return &Linter{conns: map[int]*connection{}} }

// Use changes the DAT files, after they have been read again.
func (l *Linter) Use(library *land.Library) { *l.files = *newFiles(library, &l.Resident) }

// Packet takes a datagram, before the messages that it completes. Without any, the link is not judged.
func (l *Linter) Packet(p capture.Packet) {
	c := l.connection(p.File, p.Conn)
	at := c.stamp(p.Time, p.Frame)
	c.link.take(at, p)
	c.advance(at)
}

// Message takes a whole message. Those that overtook a lost one wait for it.
func (l *Linter) Message(m capture.Message) {
	c := l.connection(m.File, m.Conn)
	at := c.stamp(m.Time, m.Frame)
	c.order.add(message{at, m.Dir, m.Sequence, m.Data})
	c.advance(at)
}

// Finish says that no more will come, and gives the verdicts that were waiting.
func (l *Linter) Finish() {
	for _, index := range slices.Sorted(maps.Keys(l.conns)) {
		l.conns[index].finish()
	}
	clear(l.conns)
}

// Findings lists what has been found so far, in the order of the traffic. What comes later
// may still change one or take it back. The caller must not change the list.
func (l *Linter) Findings() []Finding { return l.findings.sorted() }

// Omitted counts the findings past the limit.
func (l *Linter) Omitted() int { return l.findings.omitted }

func (l *Linter) connection(file string, index int) *connection {
	if file != l.file {
		l.Finish()
		l.file = file
		l.findings.part++
	}
	c := l.conns[index]
	if c != nil {
		return c
	}
	if len(l.conns) == maxConnections {
		oldest := slices.MinFunc(slices.Collect(maps.Values(l.conns)), func(a, b *connection) int {
			return cmp.Or(a.last.frame-b.last.frame, a.index-b.index)
		})
		oldest.finish()
		delete(l.conns, oldest.index)
	}
	c = newConnection(&l.findings, l.files, file, index)
	l.conns[index] = c
	return c
}

// moment is a place in the traffic.
type moment struct {
	time  time.Duration
	frame int
}

// connection hands one connection's traffic to the parts that judge it.
type connection struct {
	*reporter
	last    moment
	link    link
	order   order
	session session
}

func newConnection(all *findings, files *files, file string, index int) *connection {
	c := &connection{reporter: &reporter{all: all, file: file, index: index}}
	c.link.reporter, c.link.echoes.reporter = c.reporter, c.reporter
	c.order.reporter, c.order.link = c.reporter, &c.link
	c.session = session{reporter: c.reporter, link: &c.link, ground: &ground{reporter: c.reporter, files: files}}
	return c
}

// stamp keeps time from running back.
func (c *connection) stamp(at time.Duration, frame int) moment {
	c.last = moment{max(at, c.last.time), frame}
	return c.last
}

func (c *connection) take(m message) {
	if c.session.ground.files != nil {
		c.session.take(m)
		return
	}
	// Only whether echoes count is wanted, and a flood of objects need not be decoded for that.
	switch msg.KindOf(m.dir, m.data) {
	case playerCreate:
		c.link.echoes.inWorld = true
	case characterList:
		c.link.echoes.inWorld = false
	}
	if bytes.Equal(m.data, speedError) {
		c.link.echoes.reset()
	}
	c.link.blocked = nil // with no positions looked at, a skip stays a note
}

var (
	speedError    = msg.Encode(&msg.ServerMessage{Text: rulebook.SpeedError})
	playerCreate  = msg.KindOf(msg.S2C, msg.Encode(&msg.PlayerCreate{}))
	characterList = msg.KindOf(msg.S2C, msg.Encode(&msg.CharacterList{}))
)

func (c *connection) advance(now moment) {
	c.order.release(now.time, c.take)
	if len(c.order.waiting) == 0 {
		c.session.advance(now.time)
	}
}

func (c *connection) finish() {
	c.order.release(c.last.time+orderPatience+1, c.take)
	c.session.finish(c.last)
	c.link.finish(c.last.time)
}
