// Package lossy is a bad network in memory: it drops, duplicates, reorders and
// delays what passes through, the same way for the same seed.
package lossy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"time"
)

const (
	maxDelay = time.Minute
	// A reordered packet is held back for up to this long, a few frames.
	maxHoldBack = 50 * time.Millisecond
	// Like a router's, the queue drops what it has no room for.
	maxQueued = 1 << 16
)

// Impairments describes a bad network. The zero value is a perfect one.
type Impairments struct {
	Drop      float64       // the share of packets lost, 0 to 1
	Duplicate float64       // the share that arrive twice
	Reorder   float64       // the share held back for up to 50 ms, so that others pass them
	Delay     time.Duration // added to every packet, each way
	Jitter    time.Duration // the most that is added to that at random
}

// Check reports a value that is out of range.
func (i Impairments) Check() error {
	for n, share := range []float64{i.Drop, i.Duplicate, i.Reorder} {
		if !(share >= 0 && share <= 1) {
			return fmt.Errorf("%s is %v: want a share from 0 to 1", []string{"drop", "duplicate", "reorder"}[n], share)
		}
	}
	if min(i.Delay, i.Jitter) < 0 || max(i.Delay, i.Jitter) > maxDelay {
		return fmt.Errorf("delay and jitter are %v and %v: want 0 to %v", i.Delay, i.Jitter, maxDelay)
	}
	return nil
}

// Path carries packets of type T one way.
type Path[T any] struct {
	Impairments
	random *rand.Rand
	queue  []inFlight[T] // by arrival
}

type inFlight[T any] struct {
	arrives time.Duration
	packet  T
}

// NewPath returns a perfect path. Paths that share a seed need different lanes.
func NewPath[T any](seed, lane uint64) *Path[T] {
	return &Path[T]{random: rand.New(rand.NewPCG(seed, lane))}
}

// Send puts a packet on the path.
func (p *Path[T]) Send(now time.Duration, packet T) {
	if p.chance(p.Drop) {
		return
	}
	p.enqueue(now, packet)
	if p.chance(p.Duplicate) {
		p.enqueue(now, packet)
	}
}

func (p *Path[T]) enqueue(now time.Duration, packet T) {
	arrives := now + p.Delay
	if p.Jitter > 0 {
		arrives += time.Duration(p.random.Int64N(int64(p.Jitter)))
	}
	if p.chance(p.Reorder) {
		arrives += 1 + time.Duration(p.random.Int64N(int64(maxHoldBack)))
	}
	if len(p.queue) < maxQueued {
		at := sort.Search(len(p.queue), func(i int) bool { return p.queue[i].arrives > arrives })
		p.queue = slices.Insert(p.queue, at, inFlight[T]{arrives, packet})
	}
}

func (p *Path[T]) chance(share float64) bool { return share > 0 && p.random.Float64() < share }

// Len counts the packets on the path.
func (p *Path[T]) Len() int { return len(p.queue) }

// Next is when the next packet arrives, if any is on the path.
func (p *Path[T]) Next() (arrives time.Duration, ok bool) {
	if len(p.queue) == 0 {
		return 0, false
	}
	return p.queue[0].arrives, true
}

// Deliver hands over the packets that have arrived. The receiver must not send on this path.
func (p *Path[T]) Deliver(now time.Duration, receive func(T)) {
	n := 0
	for ; n < len(p.queue) && p.queue[n].arrives <= now; n++ {
		receive(p.queue[n].packet)
	}
	p.queue = slices.Delete(p.queue, 0, n)
}
