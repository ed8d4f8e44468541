package follow

import (
	"cmp"
	"slices"
)

// keptFrames bounds a Played, to hours of the busiest play.
const keptFrames = 1 << 20

// Played says in which frame each packet of the followed connections was played.
type Played struct{ byConn map[int][]playedUpTo }

type playedUpTo struct{ packet, frame int }

func (p *Played) add(c cue, frame int) {
	list := p.byConn[c.conn]
	n := len(list)
	switch {
	case c.packet == 0, n > 0 && c.packet <= list[n-1].packet:
	case n > 0 && list[n-1].frame == frame:
		list[n-1].packet = c.packet
	default:
		if p.byConn == nil {
			p.byConn = map[int][]playedUpTo{}
		}
		if n == keptFrames {
			list = slices.Delete(list, 0, n/2)
		}
		p.byConn[c.conn] = append(list, playedUpTo{c.packet, frame})
	}
}

// Frame is that of a packet or, if it brought no message, of the next that did.
func (p *Played) Frame(conn, packet int) (frame int, followed bool) {
	list := p.byConn[conn]
	if len(list) == 0 {
		return 0, false
	}
	i, _ := slices.BinarySearchFunc(list, packet, func(u playedUpTo, packet int) int { return cmp.Compare(u.packet, packet) })
	return list[min(i, len(list)-1)].frame, true
}
