package panels

import (
	"context"
	"iter"
	"sync"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/world"
	"portalscope/world/kit/panics"
)

// historySearch keeps an objectLog up with a tape. Frames that the window still has cost next to
// nothing; all others are made again behind the frame.
type historySearch struct {
	tape *journal.Tape
	stop context.CancelFunc
	seen int // the tape's last frame, at the last look

	mu       sync.Mutex // guards the rest
	log      objectLog
	through  int // the last frame that has been taken, or given to the worker
	working  bool
	progress float32
	err      error
}

func newHistorySearch(tape *journal.Tape, id world.ObjectID) *historySearch {
	return &historySearch{tape: tape, stop: func() {}, log: objectLog{id: id}}
}

// holds reports whether the frames that were searched are still those of a tape.
func (s *historySearch) holds(tape *journal.Tape) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, last := tape.Span()
	return tape == s.tape && last >= s.through
}

// catchUp takes the frames that are new on the tape. The caller holds the lock.
func (s *historySearch) catchUp(recent []*frame.Snapshot) {
	const worthAWorker = 120 // frames
	if s.working || s.err != nil {
		return
	}
	first, last := s.tape.Span()
	for _, now := range recent {
		if s.through > 0 && now.Frame == s.through+1 && now.Entities.Objects != nil {
			messages := s.tape.Input(now.Frame).Messages
			s.log.list(now.Frame, messages)
			s.log.follow(now, messages)
			s.through++
		}
	}
	trickling := s.through > 0 && last > s.seen && last-s.through < worthAWorker
	s.seen = last
	if last < first || last == s.through || trickling {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	film, from := s.tape.Film(), max(first, s.through+1)
	s.stop, s.through, s.working, s.progress = stop, last, true, 0
	go func() {
		err := s.work(ctx, film, from)
		s.locked(func() { s.working, s.err = false, err })
	}()
}

func (s *historySearch) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// work lists the messages from a frame on, which is quick, and then makes the frames to see what each did.
func (s *historySearch) work(ctx context.Context, film *journal.Film, from int) (err error) {
	const listing = 0.1 // of the progress
	defer panics.Into(&err, "the search panicked")
	first, last := film.Span()
	share := func(number int) float32 { return float32(number-from) / float32(last-from+1) }
	for number, in := range film.Inputs() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if number >= from {
			s.locked(func() { s.log.list(number, in.Messages); s.progress = listing * share(number) })
		}
	}
	if from == first {
		from = s.firstOfInterest(first, last)
	}
	next, done := iter.Pull2(film.Inputs())
	defer done()
	return film.Remake(ctx, from, last, true, func(now *frame.Snapshot) {
		number, in, more := next()
		for more && number < now.Frame {
			number, in, more = next()
		}
		s.locked(func() { s.log.follow(now, in.Messages); s.progress = listing + (1-listing)*share(number) })
	})
}

// firstOfInterest spares the frames before the object was heard of. On a tape that has lost
// its beginning, it may have been there all along.
func (s *historySearch) firstOfInterest(first, last int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case first > 1:
		return first
	case len(s.log.entries) == 0:
		return last
	}
	return max(first, s.log.entries[0].frame-1)
}
