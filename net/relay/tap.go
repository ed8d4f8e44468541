package relay

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"portalscope/net/packet"
)

const (
	// maxWaiting bounds the bytes that one tap has yet to see.
	maxWaiting   = 32 << 20
	sightingSize = 128 // besides its datagram
	// tapEvery gathers a burst, so that a tap is not woken for each datagram of it.
	tapEvery = 2 * time.Millisecond
	// lastCall is how long Close waits for a tap.
	lastCall = 5 * time.Second
)

// Tap is shown each datagram as it is delivered, between the client's address and the server's: a lost one
// never, a doubled one twice, and a login without its password. It may keep the bytes, but not change them.
//
// It runs on a goroutine of its own. One that is slow misses datagrams, and one that panics is
// shown no more; the traffic goes on either way.
type Tap = func(at time.Time, from, to netip.AddrPort, datagram []byte)

type sighting struct {
	at       time.Time
	from, to netip.AddrPort
	datagram []byte
}

func copyForTaps(from, to netip.AddrPort, datagram []byte) sighting {
	return sighting{time.Now(), from, to, bytes.Clone(packet.WithoutPassword(datagram))}
}

// tap is a Tap and its queue.
type tap struct {
	see   Tap
	wake  chan struct{} // closed to end it
	ended chan error

	mu      sync.Mutex
	waiting []sighting
	bytes   int
	missed  int
}

func startTap(see Tap) *tap {
	t := &tap{see: see, wake: make(chan struct{}, 1), ended: make(chan error, 1)}
	go func() { t.ended <- t.run() }()
	return t
}

// offer never waits for the tap.
func (t *tap) offer(s sighting) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bytes > maxWaiting {
		t.missed++
		return
	}
	t.waiting, t.bytes = append(t.waiting, s), t.bytes+len(s.datagram)+sightingSize
	if len(t.waiting) == 1 {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

func (t *tap) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a watcher of the relay panicked, and saw no more: %v", cause)
		}
	}()
	var batch []sighting
	for running := true; running; {
		_, running = <-t.wake
		time.Sleep(tapEvery)
		batch = t.swap(batch[:0])
		for _, s := range batch {
			t.see(s.at, s.from, s.to, s.datagram)
		}
		clear(batch)
	}
	return nil
}

func (t *tap) swap(empty []sighting) (waiting []sighting) {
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
