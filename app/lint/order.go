package lint

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
)

const (
	// Messages wait so long, and so many of them, for one that they overtook.
	orderPatience = 10 * time.Second
	maxWaiting    = 20_000
	// A number further ahead than this is a new count, and no gap.
	maxLeap = 4096
)

type message struct {
	moment
	dir      msg.Dir
	sequence uint32
	data     []byte
}

// order puts messages back as they were sent. Both directions wait together, so that
// each answer still follows its request.
type order struct {
	*reporter
	link    *link
	started [2]bool
	next    [2]uint32
	missing [2][]uint32 // in order
	waiting []message
}

func (o *order) add(m message) {
	if !o.started[m.dir] {
		o.started[m.dir], o.next[m.dir] = true, m.sequence
		if first := uint32(m.dir); o.link.whole && m.sequence-first < maxLeap {
			o.next[m.dir] = first // the server counts from 0 and the client from 1
		}
	}
	missing := &o.missing[m.dir]
	if i, late := slices.BinarySearch(*missing, m.sequence); late {
		*missing = slices.Delete(*missing, i, i+1)
		o.putBack(m)
		return
	}
	if ahead := m.sequence - o.next[m.dir]; ahead < maxLeap && len(*missing) < maxLeap {
		for n := range ahead {
			*missing = append(*missing, o.next[m.dir]+n)
		}
	}
	o.next[m.dir] = m.sequence + 1
	o.waiting = append(o.waiting, m)
}

func (o *order) putBack(m message) {
	i := slices.IndexFunc(o.waiting, func(w message) bool { return w.dir == m.dir && w.sequence > m.sequence })
	if i < 0 {
		i = len(o.waiting)
	} else {
		m.time = o.waiting[i].time
	}
	o.waiting = slices.Insert(o.waiting, i, m)
}

// release hands on the messages that need wait no longer.
func (o *order) release(now time.Duration, take func(message)) {
	n := 0
	for _, m := range o.waiting {
		overtaken, _ := slices.BinarySearch(o.missing[m.dir], m.sequence)
		if overtaken > 0 && now-m.time <= orderPatience && len(o.waiting)-n <= maxWaiting {
			break
		}
		if overtaken > 0 {
			o.giveUp(m, overtaken)
		}
		take(m)
		n++
	}
	if n == len(o.waiting) {
		o.waiting = o.waiting[:0]
	} else {
		o.waiting = o.waiting[n:]
	}
}

func (o *order) giveUp(behind message, n int) {
	first := o.missing[behind.dir][0]
	o.missing[behind.dir] = o.missing[behind.dir][n:]
	o.link.holed = true
	if o.link.ways[behind.dir].everLost() || !o.first("message gap "+behind.dir.String()) {
		return // the packet's own finding says it
	}
	f := o.note(rulebook.Gap, behind.moment, "The %s's messages skip %s from number %d, though no packet is missing. Later skips are not listed.",
		sender(behind.dir), count(n, "number"), first)
	if behind.dir == msg.C2S && o.link.whole {
		o.link.blocked = f
	}
}

func sender(dir msg.Dir) string {
	if dir == msg.C2S {
		return "client"
	}
	return "server"
}
