// Package speaker owns the audio device. Where there is none, or it goes away, there is
// silence: nothing fails, waits or prints.
package speaker

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	channels = 2
	// latency is how much sound the device is asked to hold.
	latency = 60 * time.Millisecond
	// closeLimit is how long Close waits for a device that hangs.
	closeLimit = 250 * time.Millisecond
)

// Speaker plays 16-bit stereo on the default device. A process may open only one.
type Speaker struct {
	rate    int
	closing chan struct{}
	closed  chan struct{}
	playing atomic.Bool

	mu      sync.Mutex
	source  func([]int16)
	problem error
}

// Open returns at once, and looks for the device meanwhile.
func Open(rate int) *Speaker {
	s := &Speaker{rate: rate, closing: make(chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(s.closed)
		err := s.run()
		s.playing.Store(false)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.problem = err
	}()
	return s
}

// Play has source fill each buffer from now on, on another goroutine. Nil is silence.
func (s *Speaker) Play(source func([]int16)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.source = source
}

// Playing reports whether a device is taking samples.
func (s *Speaker) Playing() bool { return s.playing.Load() }

// TakeProblem says, once, why there will be no sound.
func (s *Speaker) TakeProblem() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err, s.problem = s.problem, nil
	return err
}

// Close lets go of the device.
func (s *Speaker) Close() {
	close(s.closing)
	select {
	case <-s.closed:
	case <-time.After(closeLimit):
	}
}

func (s *Speaker) fill(samples []int16) {
	s.mu.Lock()
	source := s.source
	s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			clear(samples)
			s.mu.Lock()
			defer s.mu.Unlock()
			s.source, s.problem = nil, fmt.Errorf("mixing panicked: %v", cause)
		}
	}()
	if clear(samples); source != nil {
		source(samples)
	}
}

// rest waits, and reports whether the speaker is still open.
func (s *Speaker) rest(d time.Duration) bool {
	select {
	case <-s.closing:
		return false
	default:
	}
	select {
	case <-s.closing:
		return false
	case <-time.After(d):
		return true
	}
}
