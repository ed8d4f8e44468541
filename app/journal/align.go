package journal

import (
	"fmt"
	"slices"
	"sort"

	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
	"portalscope/world/entity"
)

const (
	// Bodies move in ticks of two frames, so runs that are out of step show the same motion
	// up to this many frames apart, and stop up to this many metres or degrees apart.
	slackFrames = 2
	slackAmount = 0.05
	// The camera and the flood then differ a little while they move, so a number's difference
	// counts only once it has lasted this long.
	briefFrames = 12
	// resyncWithin is how many events may be skipped, in both runs together, to find one that they share.
	resyncWithin = 200
)

// milestones are the fields whose changes are events.
var milestones = []string{"login.stage", "teleport.in_transit", "teleport.phase"}

// run is a recording's values and events, in memory.
type run struct {
	numbers []int // of its frames
	tracks  []track
	events  []runEvent
}

// track is one column's changes.
type track struct {
	at     []int32
	values []schema.Value
}

type runEvent struct {
	at    int // an index of numbers
	text  string
	cause bool // the user did it, and so chose when
}

func (t *track) value(at int) schema.Value {
	i := sort.Search(len(t.at), func(i int) bool { return int(t.at[i]) > at })
	return t.values[max(i-1, 0)]
}

func (c *comparer) load(side int) (*run, error) {
	columns := c.files[side].Columns
	r := &run{tracks: make([]track, len(columns))}
	var keys entity.Controls
	for {
		f, more, err := c.next(side)
		if !more {
			return r, err
		}
		if f.Values == nil {
			continue
		}
		for _, line := range f.Input.Faults {
			r.note("fault "+line, true)
		}
		for _, command := range f.Input.Commands {
			r.note(c.Line(command), true)
		}
		held := f.Input.Controls
		held.MouseTurn = 0
		if held != keys {
			r.note("a change of keys", true)
		}
		keys = held
		r.add(&f, columns)
	}
}

func (r *run) note(text string, cause bool) {
	r.events = append(r.events, runEvent{len(r.numbers), text, cause})
}

func (r *run) add(f *recfile.Frame, columns []schema.Column) {
	for i, v := range f.Values {
		t := &r.tracks[i]
		if len(t.values) > 0 && t.values[len(t.values)-1] == v {
			continue
		}
		if len(t.values) > 0 && slices.Contains(milestones, columns[i].Name) {
			r.note(columns[i].Name+" becoming "+columns[i].Show(v), false)
		}
		t.at, t.values = append(t.at, int32(len(r.numbers))), append(t.values, v)
	}
	r.numbers = append(r.numbers, f.Number)
}

// aligned cuts both runs at the events that they share, and compares each stretch from its start.
func (c *comparer) aligned() error {
	a, err := c.load(0)
	if err != nil {
		return err
	}
	b, err := c.load(1)
	if err != nil {
		return err
	}
	c.streaks = make([][]mismatch, len(c.tally.pairs))
	x, y := a.events, b.events
	var fromA, fromB int
	for {
		i, j, shared := nextShared(x, y)
		c.lacks(0, a, x[:i])
		c.lacks(1, b, y[:j])
		if !shared {
			break
		}
		// What comes before the first shared event is matched from its end.
		if both := min(x[i].at, y[j].at); len(x) == len(a.events) {
			fromA, fromB = x[i].at-both, y[j].at-both
			c.shifted(a, b, x[i], y[j], y[j].at-x[i].at, true)
		} else {
			c.shifted(a, b, x[i], y[j], (y[j].at-fromB)-(x[i].at-fromA), x[i].cause)
		}
		c.compareStretch(a, b, fromA, fromB, min(x[i].at-fromA, y[j].at-fromB))
		c.anchors = append(c.anchors, [2]int{a.numbers[x[i].at], b.numbers[y[j].at]})
		fromA, fromB, x, y = x[i].at, y[j].at, x[i+1:], y[j+1:]
	}
	c.compareStretch(a, b, fromA, fromB, min(len(a.numbers)-fromA, len(b.numbers)-fromB))
	return nil
}

// nextShared finds the nearest event that both lists have. With none, it passes over all of both.
func nextShared(x, y []runEvent) (i, j int, shared bool) {
	for skipped := range resyncWithin {
		for i := max(0, skipped-len(y)+1); i <= skipped && i < len(x); i++ {
			if x[i].text == y[skipped-i].text {
				return i, skipped - i, true
			}
		}
	}
	return len(x), len(y), false
}

func (c *comparer) lacks(side int, r *run, events []runEvent) {
	for _, e := range events {
		c.Events = append(c.Events, fmt.Sprintf("frame %d: only %s has %.200s", r.numbers[e.at], c.Names[side], e.text))
		c.eventFrames = append(c.eventFrames, c.inFirstRun(side, r.numbers[e.at]))
	}
}

// inFirstRun aligns a frame of either run by the last event that both had.
func (c *comparer) inFirstRun(side, number int) int {
	if len(c.anchors) == 0 {
		return number
	}
	last := c.anchors[len(c.anchors)-1]
	return last[0] + number - last[side]
}

// shifted tells of a shared event that comes later in one run. That counts only if the client chose when.
func (c *comparer) shifted(a, b *run, x, y runEvent, later int, chosen bool) {
	if later == 0 {
		return
	}
	side, unit := 1, "frames"
	if later < 0 {
		side, later = 0, -later
	}
	if later == 1 {
		unit = "frame"
	}
	sentence := fmt.Sprintf("frames %d and %d: %.200s comes %d %s later in %s", a.numbers[x.at], b.numbers[y.at], x.text, later, unit, c.Names[side])
	if chosen || later <= slackFrames {
		c.Notes = append(c.Notes, sentence)
	} else {
		c.Events = append(c.Events, sentence)
		c.eventFrames = append(c.eventFrames, a.numbers[x.at])
	}
}

func (c *comparer) compareStretch(a, b *run, fromA, fromB, frames int) {
	c.Frames += frames
	for n := range frames {
		i, j := fromA+n, fromB+n
		for k := range c.tally.pairs {
			p := &c.tally.pairs[k]
			x, y := &a.tracks[p.a], &b.tracks[p.b]
			was, is := x.value(i), y.value(j)
			if was == is || y.nearly(j, was, p.Kind) && x.nearly(i, is, p.Kind) {
				c.streaks[k] = c.streaks[k][:0]
			} else {
				c.differ(k, mismatch{a.numbers[i], b.numbers[j], was, is})
			}
		}
	}
}

type mismatch struct {
	frameA, frameB int
	was, is        schema.Value
}

// differ counts a mismatch of a pair of columns, once that has gone on for long enough.
func (c *comparer) differ(pair int, m mismatch) {
	p, streak := &c.tally.pairs[pair], append(c.streaks[pair], m)
	number := p.Kind == schema.Float || p.Kind == schema.Int
	if number && p.found == 0 && len(streak) <= briefFrames {
		c.streaks[pair] = streak
		return
	}
	for _, m := range streak {
		c.tally.count(p, m.frameA, m.frameB, m.was, m.is)
	}
	c.streaks[pair] = streak[:0]
}

// nearly reports whether the track has a value, or passes through it, within the slack.
func (t *track) nearly(at int, v schema.Value, kind schema.Kind) bool {
	var below, above bool
	for n := at - slackFrames; n <= at+slackFrames; n++ {
		other := t.value(n)
		switch {
		case other == v:
			return true
		case kind == schema.Float:
			below = below || other.Float() <= v.Float()+slackAmount
			above = above || other.Float() >= v.Float()-slackAmount
		case kind == schema.Int:
			below, above = below || other.Number < v.Number, above || other.Number > v.Number
		}
	}
	return below && above
}
