package relay

import (
	"bytes"
	"sync"
	"sync/atomic"
	"time"

	"portalscope/net/internal/lossy"
)

// No game datagram is larger than usualSize. Few larger ones are held, which bounds the memory.
const usualSize, maxHeldWithLarge = 2048, 1024

// network spoils the traffic. While it is perfect, datagrams pass on their readers' own goroutines.
type network struct {
	deliver func(flight)
	started time.Time
	spoiled atomic.Bool
	wake    chan struct{} // closed to stop it
	stopped chan struct{}

	mu   sync.Mutex
	path *lossy.Path[flight]
}

func startNetwork(config Config, deliver func(flight)) *network {
	n := &network{
		deliver: deliver, started: time.Now(), wake: make(chan struct{}, 1), stopped: make(chan struct{}),
		path: lossy.NewPath[flight](config.Seed, 0),
	}
	n.impair(config.Impairments)
	go n.run()
	return n
}

func (n *network) impair(impairments Impairments) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.path.Impairments = impairments
	n.spoiled.Store(impairments != Impairments{})
}

// send keeps no reference to the flight's bytes.
func (n *network) send(f flight) {
	if !n.spoiled.Load() {
		n.deliver(f)
		return
	}
	f.datagram = bytes.Clone(f.datagram)
	n.mu.Lock()
	if len(f.datagram) <= usualSize || n.path.Len() < maxHeldWithLarge {
		n.path.Send(time.Since(n.started), f)
	}
	n.mu.Unlock()
	select {
	case n.wake <- struct{}{}:
	default:
	}
}

func (n *network) run() {
	defer close(n.stopped)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for running := true; running; {
		select {
		case <-timer.C:
		case _, running = <-n.wake:
		}
		for _, f := range n.takeDue(timer) {
			n.deliver(f)
		}
	}
}

// takeDue also sets the timer for the next.
func (n *network) takeDue(timer *time.Timer) (due []flight) {
	n.mu.Lock()
	defer n.mu.Unlock()
	now := time.Since(n.started)
	n.path.Deliver(now, func(f flight) { due = append(due, f) })
	if next, ok := n.path.Next(); ok {
		timer.Reset(next - now)
	}
	return due
}

// stop is called once nothing sends any more. What is still held back is lost.
func (n *network) stop() {
	close(n.wake)
	<-n.stopped
}
