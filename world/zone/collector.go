package zone

import (
	"runtime/debug"
	"slices"
	"time"
)

// readPausesEvery is often enough, since the runtime remembers 256 collections.
const readPausesEvery = 100 * time.Millisecond

// collector follows the garbage collector.
type collector struct {
	stats  debug.GCStats
	read   time.Duration // when they were
	pauses ring[Interval]
}

func (l *Log) readPauses() {
	c := &l.collector
	known := c.stats.NumGC
	debug.ReadGCStats(&c.stats)
	c.read = l.now()
	wall := time.Now()
	fresh := min(int(c.stats.NumGC-known), len(c.stats.Pause))
	for i, pause := range slices.Backward(c.stats.Pause[:fresh]) {
		if end := c.read - wall.Sub(c.stats.PauseEnd[i]); end >= pause {
			c.pauses.add(Interval{end - pause, end})
		}
	}
}

// Pauses lists the garbage collections within an interval. Each is as long as it stopped
// the program in all, and ends when it did. Its marking ran before that, beside the program.
func (l *Log) Pauses(within Interval) []Interval {
	if l == nil {
		return nil
	}
	if within.To > l.collector.read {
		l.readPauses()
	}
	return l.collector.pauses.where(func(pause *Interval) bool { return pause.Overlaps(within) })
}
