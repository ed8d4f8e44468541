package lint

import (
	"slices"
	"sort"
	"time"

	"portalscope/app/frame"
	netlink "portalscope/net/link"
	"portalscope/net/msg"
)

// Frame takes a client's frame, as a recording or play has them. They have messages and no
// datagrams. A frame that does not follow the last is one that play goes on from, and what
// was found after it is forgotten. Remade says that the client may not be sending what the server
// was answering, as in a replay that differs.
func (l *Linter) Frame(now *frame.Snapshot, remade bool) {
	f := &l.frames
	logged := now.Server.Messages
	from := sort.Search(len(logged), func(i int) bool { return logged[i].Frame >= now.Frame })
	switch {
	case f.last == 0:
		from = 0 // the first frame of a bug file has those that led up to it
	case now.Frame != f.last+1:
		l.startAgain(now.Frame)
	}
	f.last = now.Frame
	c := l.connection("", 0)
	if remade && c.first("remade") {
		c.remade = true
		c.note(Skipped, moment{now.Time, now.Frame}, "From here this build does not make the frames as they were recorded, so the client's messages are not the original ones. What rests on them is only noted.")
	}
	if f.resent != now.Server.Stats.Out.Resends || isSlow(now.Server.Stats) {
		f.resent = now.Server.Stats.Out.Resends
		c.link.holdUp(now.Time)
	}
	for _, m := range logged[from:] {
		// The log keeps only so many, and a flood may pass that in one frame.
		c.link.holed = c.link.holed || f.number != 0 && m.Number != f.number+1
		f.number = m.Number
		// The frame's own time is known, and those before it are taken to have been of the usual length.
		at := c.stamp(now.Time-time.Duration(now.Frame-m.Frame)*time.Second/60, m.Frame)
		c.session.take(message{moment: at, dir: m.Dir, data: m.Data})
		if m.Dir == msg.S2C {
			c.link.ways[m.Dir].lastAt = at.time
		}
	}
	c.session.advance(c.stamp(now.Time, now.Frame).time)
	if now.Server.Link.State == netlink.Closed {
		c.session.leave(c.last)
	}
}

// frames is where a Linter is in a client's frames.
type frames struct {
	last, number int // of the frame and of the message
	resent       uint64
}

func isSlow(s netlink.Stats) bool {
	return s.RoundTrip > ackTakes || s.Silence > echoTakes-time.Second/2 || s.Missing > 0
}

func (l *Linter) startAgain(from int) {
	old := l.conns[0]
	clear(l.conns)
	l.frames.number = 0
	l.findings.list = slices.DeleteFunc(l.findings.list, func(f *finding) bool { return f.Frame >= from })
	l.findings.view = nil
	if old != nil { // the DAT files are still the same
		c := l.connection("", 0)
		c.said, c.remade, *c.session.ground = old.said, old.remade, *old.session.ground
		c.session.ground.reporter = c.reporter
	}
}
