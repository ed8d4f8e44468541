package relay

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"portalscope/world/kit/panics"
)

const (
	// maxWaiting bounds the bytes that one tap has yet to see.
	maxWaiting = 32 << 20
	overhead   = 128 // bytes that a Datagram takes besides its data
	// tapEvery gathers a burst, so that a tap is not woken for each datagram of it.
	tapEvery = 2 * time.Millisecond
	// lastCall is how long Close waits for a tap.
	lastCall = 5 * time.Second
)

// Datagram is a copy of one that was delivered, between the client's address and the server's.
type Datagram struct {
	At       time.Duration // since Start
	From, To netip.AddrPort
	Data     []byte
}

// Tap is shown the datagrams that were delivered, a burst at a time: a lost one never, a doubled one
// twice, and a login without its password. It may keep their bytes but not the list, and change neither.
//
// It runs on a goroutine of its own. One that is slow misses datagrams, and one that panics is
// shown no more; the traffic goes on either way.
type Tap func([]Datagram)

// tap is a Tap and its queue.
type tap struct {
	see   Tap
	wake  chan struct{} // closed to end it
	ended chan error

	mu      sync.Mutex
	waiting []Datagram
	bytes   int
	missed  int
}

func startTap(see Tap) *tap {
	t := &tap{see: see, wake: make(chan struct{}, 1), ended: make(chan error, 1)}
	go func() { t.ended <- t.run() }()
	return t
}

// offer never waits for the tap.
func (t *tap) offer(d Datagram) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bytes > maxWaiting {
		t.missed++
		return
	}
	t.waiting, t.bytes = append(t.waiting, d), t.bytes+len(d.Data)+overhead
	if len(t.waiting) == 1 {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

func (t *tap) run() (err error) {
	defer panics.Into(&err, "a watcher of the relay panicked, and saw no more")
	var batch []Datagram
	for running := true; running; {
		_, running = <-t.wake
		time.Sleep(tapEvery)
		batch = t.swap(batch[:0])
		if len(batch) > 0 {
			t.see(batch)
		}
		clear(batch)
	}
	return nil
}

func (t *tap) swap(empty []Datagram) (waiting []Datagram) {
	t.mu.Lock()
	defer t.mu.Unlock()
	waiting, t.waiting, t.bytes = t.waiting, empty, 0
	return waiting
}

// finish is called once nothing is offered any more.
func (t *tap) finish() error {
	close(t.wake)
	select {
	case err := <-t.ended:
		if err == nil && t.missed > 0 {
			err = fmt.Errorf("a watcher of the relay, or its disk, fell behind and missed %d datagrams", t.missed)
		}
		return err
	case <-time.After(lastCall):
		return errors.New("a watcher of the relay, or its disk, hangs and has missed the last datagrams")
	}
}
