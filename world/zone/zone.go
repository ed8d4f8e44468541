package zone

import (
	"sync"
	"sync/atomic"
	"time"
)

// A Log keeps this many of the newest of each, in under 5 MB.
const (
	KeptFrames = 7200
	keptBuilds = 8192
	keptAwaits = 256 // builds of destinations, which outlast the rest
	keptPauses = 1024
)

// Log keeps zones. Its methods are for the frame's goroutine, but for StartBuild.
// A nil Log measures nothing and has nothing.
type Log struct {
	origin time.Time
	offset atomic.Int64 // the clock's reading at origin

	frames      []Frame // by number, round and round
	first, last int
	open        Frame
	inTurn      bool
	inFrame     bool
	resume      Phase // of the turn, once its frame has been made

	collector collector

	mu      sync.Mutex
	builds  ring[Build]
	awaited ring[Build]
}

// NewLog returns a log whose clock counts from origin.
func NewLog(origin time.Time) *Log {
	return &Log{
		origin: origin, frames: make([]Frame, KeptFrames), first: 1,
		builds: ring[Build]{most: keptBuilds}, awaited: ring[Build]{most: keptAwaits},
		collector: collector{pauses: ring[Interval]{most: keptPauses}},
	}
}

// SetOrigin makes the clock count from another time, and forgets what was measured by the old one.
func (l *Log) SetOrigin(origin time.Time) {
	l.offset.Store(int64(l.origin.Sub(origin)))
	l.first, l.last, l.inTurn = 1, 0, false
	l.collector.pauses.empty()
	l.collector.read = 0
	l.mu.Lock()
	defer l.mu.Unlock()
	l.builds.empty()
	l.awaited.empty()
}

func (l *Log) now() time.Duration { return time.Since(l.origin) + time.Duration(l.offset.Load()) }

// Interval is a stretch of a Log's clock.
type Interval struct{ From, To time.Duration }

// Took is the interval's length.
func (i Interval) Took() time.Duration { return i.To - i.From }

// Overlaps reports whether two intervals have a moment in common.
func (i Interval) Overlaps(o Interval) bool { return i.From <= o.To && o.From <= i.To }

// ring keeps the newest of what it is given.
type ring[T any] struct {
	items  []T
	oldest int
	most   int
}

func (r *ring[T]) add(item T) {
	if len(r.items) < r.most {
		r.items = append(r.items, item)
		return
	}
	r.items[r.oldest] = item
	r.oldest = (r.oldest + 1) % r.most
}

func (r *ring[T]) empty() { r.items, r.oldest = nil, 0 }

// all yields the items, oldest first.
func (r *ring[T]) all(yield func(*T) bool) {
	for _, run := range [][]T{r.items[r.oldest:], r.items[:r.oldest]} {
		for i := range run {
			if !yield(&run[i]) {
				return
			}
		}
	}
}

// where copies the items that are wanted.
func (r *ring[T]) where(wanted func(*T) bool) (found []T) {
	for item := range r.all {
		if wanted(item) {
			found = append(found, *item)
		}
	}
	return found
}
