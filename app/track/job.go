package track

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
)

// handOverEvery is how many frames a job works out before it shows them.
const handOverEvery = 512

// job works out the past of some tracks in one pass over a film.
type job struct {
	tracks []*Track // only for the set's goroutine
	cancel context.CancelFunc

	// Only for its own.
	film        *journal.Film
	expressions []*expression.Expression
	latest      []sample
	found       findings

	mu    sync.Mutex
	ready findings
}

// findings is what a job has to hand over.
type findings struct {
	changes  []change
	problems map[int]string // by track
	upTo     int
	done     bool
}

type change struct {
	track, frame int
	sample
}

func (s *Set) start(tracks []*Track, work func(*job, context.Context) error) {
	if len(tracks) == 0 {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{tracks: tracks, cancel: cancel, film: s.tape.Film()}
	for _, t := range tracks {
		t.job, j.expressions = j, append(j.expressions, t.of.Clone())
	}
	s.jobs = append(s.jobs, j)
	s.workers.Go(func() {
		defer cancel()
		defer j.finish()
		if err := work(j, ctx); err != nil {
			j.fail(err.Error())
		}
	})
}

func (j *job) fail(why string) {
	for i := range j.expressions {
		j.note(i, why)
	}
}

func (j *job) note(track int, problem string) {
	if j.found.problems == nil {
		j.found.problems = map[int]string{}
	}
	j.found.problems[track] = problem
}

func (j *job) finish() {
	if cause := recover(); cause != nil {
		j.fail(fmt.Sprint("working it out panicked: ", cause))
	}
	j.found.done = true
	j.handOver()
}

func (j *job) readValues(ctx context.Context) error {
	scanner := expression.NewScanner(ownLayout, j.film.Began(), j.expressions...)
	layers := recfile.Values
	if scanner.Needs&expression.Input != 0 {
		layers |= recfile.Inputs
	}
	for f := range recfile.FramesOf(j.film, layers) {
		if ctx.Err() != nil {
			break
		}
		if f.Values != nil {
			scanner.Stored(&f)
			j.take(f.Number, scanner)
		}
	}
	return nil
}

func (j *job) remake(ctx context.Context) error {
	scanner := expression.NewScanner(nil, 0, j.expressions...)
	first, last := j.film.Span()
	return j.film.Remake(ctx, first, last, scanner.Needs&expression.Objects != 0, func(now *frame.Snapshot) {
		scanner.Made(now)
		j.take(now.Frame, scanner)
	})
}

func (j *job) take(number int, scanner *expression.Scanner) {
	for i, e := range j.expressions {
		value, err := scanner.Value(i)
		if err != nil {
			j.note(i, err.Error())
		}
		s := sampleOf(e, value)
		if i == len(j.latest) {
			j.latest = append(j.latest, s)
		} else if s.equals(j.latest[i]) {
			continue
		}
		j.latest[i], j.found.changes = s, append(j.found.changes, change{i, number, s})
	}
	j.found.upTo = number
	if number%handOverEvery == 0 {
		j.handOver()
		runtime.Gosched() // on a small machine the window may be waiting for this core
	}
}

func (j *job) handOver() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.found.changes = append(j.ready.changes, j.found.changes...)
	for track, problem := range j.ready.problems {
		j.note(track, problem)
	}
	j.ready, j.found = j.found, findings{upTo: j.found.upTo}
}

// collect gives the tracks what is ready, and reports whether the job is over.
func (j *job) collect() (over bool) {
	j.mu.Lock()
	ready := j.ready
	j.ready = findings{upTo: ready.upTo}
	j.mu.Unlock()

	for _, c := range ready.changes {
		if t := j.tracks[c.track]; t.job == j && c.frame <= t.until {
			t.past.add(c.frame, t.numberOf(c.sample))
		}
	}
	for i, t := range j.tracks {
		if t.job == j {
			t.catchUp(ready.upTo, ready.problems[i], ready.done)
		}
	}
	if !slices.ContainsFunc(j.tracks, func(t *Track) bool { return t.job == j }) {
		j.cancel()
		return true
	}
	return false
}

func (t *Track) catchUp(upTo int, problem string, done bool) {
	t.past.last = min(upTo, t.until)
	t.revision++
	if problem != "" {
		t.problem = problem
	}
	if !done {
		return
	}
	for i, frame := range t.tail.at {
		t.past.add(int(frame), t.tail.numbers[i])
	}
	t.past.last = max(t.past.last, t.tail.last)
	t.tail, t.job, t.filling = series{}, nil, false
}
