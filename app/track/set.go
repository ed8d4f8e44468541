package track

import (
	"fmt"
	"slices"
	"sync"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/schema"
	"portalscope/app/journal"
)

// maxTracks is how many tracks a set may have.
const maxTracks = 64

var ownLayout = expression.NewLayout(schema.Columns)

// Set is the tracks of one tape. It belongs to the tape's goroutine, and works out the past on others.
type Set struct {
	tape    *journal.Tape
	tracks  []*Track
	jobs    []*job
	workers sync.WaitGroup
}

// NewSet has no tracks yet. The caller closes it.
func NewSet(tape *journal.Tape) *Set { return &Set{tape: tape} }

// All lists the tracks, oldest first.
func (s *Set) All() []*Track { return slices.Clip(s.tracks) }

// Add takes an expression, unless the set has it.
func (s *Set) Add(text string) error {
	e, err := expression.Compile(text)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(s.tracks, func(t *Track) bool { return t.Text() == e.Text }):
		return nil
	case len(s.tracks) == maxTracks:
		return fmt.Errorf("there can be at most %d tracks", maxTracks)
	}
	t := &Track{of: e, numbers: map[string]int{}}
	t.begin(s.tape.Span())
	s.tracks = append(s.tracks, t)
	return nil
}

func (t *Track) begin(first, last int) {
	t.past, t.tail, t.job = series{}, series{}, nil
	t.first, t.until, t.filling = first, last, first <= last
	t.revision++
}

// Remove drops one of All.
func (s *Set) Remove(i int) {
	s.tracks[i].job = nil
	s.tracks = slices.Concat(s.tracks[:i], s.tracks[i+1:])
}

// NeedsObjects reports whether See must be given frames with their objects.
func (s *Set) NeedsObjects() bool {
	return slices.ContainsFunc(s.tracks, func(t *Track) bool { return t.of.Needs&expression.Objects != 0 })
}

// See takes a frame that has just been made.
func (s *Set) See(before, now *frame.Snapshot) {
	if len(s.tracks) == 0 {
		return
	}
	was, is := expression.Of(before), expression.Of(now)
	for _, t := range s.tracks {
		value, err := t.of.Value(was, is)
		if err != nil {
			t.problem = err.Error()
		}
		t.holding(now.Frame).add(now.Frame, t.numberOf(sampleOf(t.of, value)))
		t.revision++
	}
}

// EndAt forgets the frames after one, as the tape has.
func (s *Set) EndAt(last int) {
	first, _ := s.tape.Span()
	for _, t := range s.tracks {
		if t.filling {
			t.begin(first, last)
		} else {
			t.past, t.until = t.past.within(first, last), min(t.until, last)
			t.revision++
		}
	}
}

// Update takes in what has been worked out, and sets off the work for new tracks. It never waits.
func (s *Set) Update() {
	s.jobs = slices.DeleteFunc(s.jobs, (*job).collect)
	var stored, remade []*Track
	first, _ := s.tape.Span()
	for _, t := range s.tracks {
		const trimEvery = 1 << 16 // frames that the tape has dropped
		switch {
		case !t.filling && len(t.past.at) > 0 && int(t.past.at[0])+trimEvery < first:
			t.past = t.past.within(first, t.past.last)
		case !t.filling || t.job != nil:
			continue
		case ownLayout.Answers(t.of):
			stored = append(stored, t)
		default:
			remade = append(remade, t)
		}
	}
	s.start(stored, (*job).readValues)
	s.start(remade, (*job).remake)
}

// Close stops the work, and waits for that.
func (s *Set) Close() {
	for _, j := range s.jobs {
		j.cancel()
	}
	s.workers.Wait()
}
