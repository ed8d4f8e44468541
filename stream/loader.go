package stream

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"portalscope/world/zone"
)

// BuildFunc builds one job. It must be safe from many goroutines.
type BuildFunc func(ctx context.Context, job Job, sabotage *Sabotage) Result

// task is a job inside the Loader.
type task struct {
	Event
	heldUntil int   // the frame before which an injected delay keeps it from the outbox
	delayed   bool  // by a fault
	reported  Stage // the latest that Collect has told of
	taken     bool  // a worker has it
	finished  bool  // and is done with it
	cancel    context.CancelFunc
}

// Loader runs jobs on worker goroutines and keeps their results in the outbox until
// a frame collects them. Its methods are for one goroutine, the frame's.
type Loader struct {
	build BuildFunc
	clock func() time.Duration
	stop  context.CancelFunc
	done  sync.WaitGroup

	mu      sync.Mutex
	changed sync.Cond
	frame   int
	focus   Focus
	faults  Faults
	zones   *zone.Log // or nil
	pace    Pace      // nil for the workers' own
	starts  int       // that the pace still allows
	tasks   []*task   // every job not yet applied or cancelled, most urgent first
}

// NewLoader starts the workers. The clock is read for the events' timings only.
func NewLoader(build BuildFunc, clock func() time.Duration) *Loader {
	ctx, stop := context.WithCancel(context.Background())
	l := &Loader{build: build, clock: clock, stop: stop}
	l.changed.L = &l.mu
	// One core is left for the frame. Two workers at least, so that a destination
	// does not wait behind one long build.
	const mostWorkers = 8
	for worker := range min(max(2, runtime.GOMAXPROCS(0)-1), mostWorkers) {
		l.done.Go(func() { l.work(ctx, worker) })
	}
	return l
}

// Close stops the workers and waits for them.
func (l *Loader) Close() {
	l.mu.Lock()
	l.stop()
	l.changed.Broadcast()
	l.mu.Unlock()
	l.done.Wait()
}

// SetFaults changes what is done to jobs submitted from now on.
func (l *Loader) SetFaults(faults Faults) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.faults = faults
}

// SetZones has the builds that start from now on timed.
func (l *Loader) SetZones(zones *zone.Log) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.zones = zones
}

// Submit carries out one frame's orders.
func (l *Loader) Submit(orders Orders, now Moment) {
	l.mu.Lock()
	defer l.mu.Unlock()
	refocused := !l.focus.sameOrder(orders.Focus)
	l.frame, l.focus = now.Frame, orders.Focus
	if len(orders.Start) == 0 && len(orders.Cancel) == 0 && !refocused {
		return
	}
	for _, job := range orders.Start {
		l.add(job, Timing{Queued: now})
	}
	cancelled := slices.Sorted(slices.Values(orders.Cancel))
	l.tasks = slices.DeleteFunc(l.tasks, func(t *task) bool {
		_, found := slices.BinarySearch(cancelled, t.Job.Ticket)
		if found && t.cancel != nil {
			t.cancel()
		}
		return found
	})
	l.sort()
}

// Resume gives up every job, and takes on those that a client from a checkpoint has under
// way, each as far as it had come.
func (l *Loader) Resume(window Window, focus Focus, now Moment) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, t := range l.tasks {
		if t.cancel != nil {
			t.cancel()
		}
	}
	l.frame, l.focus, l.tasks = now.Frame, focus, nil
	for _, job := range window.Pending() {
		timing := Timing{Queued: now}
		if slot, ok := window.Slot(job.Block); ok && job.ForBlock() {
			timing = slot.Progress
		}
		l.add(job, timing)
	}
	l.sort()
}

func (l *Loader) add(job Job, timing Timing) {
	l.tasks = append(l.tasks, &task{
		Event:     Event{Job: job, Timing: timing, Sabotage: l.faults.sabotageFor(job)},
		heldUntil: timing.Queued.Frame + l.faults.delayFor(job),
		delayed:   l.faults.delayFor(job) > 0,
		reported:  timing.Stage(),
	})
}

func (l *Loader) sort() {
	slices.SortFunc(l.tasks, func(a, b *task) int {
		return cmp.Or(cmp.Compare(l.focus.rank(a.Job), l.focus.rank(b.Job)), cmp.Compare(a.Job.Ticket, b.Job.Ticket))
	})
	l.changed.Broadcast()
}

// rank orders jobs: the lane, then what objects need, then the rest nearest first.
// Those that rank below 1 are applied outside the budget.
func (f Focus) rank(job Job) int {
	switch i := slices.Index(f.Lane, job.Block); {
	case !job.ForBlock():
		return 0
	case f.InTurn:
		return 1
	case i >= 0:
		return i - len(f.Lane)
	}
	return 1 + job.Block.Distance(f.Centre)
}

func (f Focus) sameOrder(o Focus) bool {
	return f.Centre == o.Centre && f.InTurn == o.InTurn && slices.Equal(f.Lane, o.Lane)
}

// Collect returns what has happened since the last frame, applying what the budget allows.
func (l *Loader) Collect(frame int) []Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := Moment{Frame: frame, At: l.clock()}
	var events []Event
	spent := 0
	l.tasks = slices.DeleteFunc(l.tasks, func(t *task) bool {
		if t.finished && !t.Timing.Built.Reached() && frame > t.heldUntil {
			t.Timing.Built = Moment{Frame: l.frame, At: now.At}
		}
		if t.finished && t.Timing.Built.Reached() {
			if l.focus.rank(t.Job) < 1 {
				t.Timing.Applied = now
			} else if spent++; l.focus.Budget == 0 || spent <= l.focus.Budget {
				t.Timing.Applied = now
			}
		}
		stage := t.Timing.Stage()
		if stage == Applied {
			events = append(events, t.Event)
		} else if stage != t.reported {
			events = append(events, Event{Job: t.Job, Timing: t.Timing})
		}
		t.reported = stage
		return stage == Applied
	})
	l.frame = frame
	return events
}

// Wait returns when no job is with a worker, and none that is queued may start. A run that
// waits before each frame gives the same result on any machine.
func (l *Loader) Wait() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pace != nil && len(l.tasks) > 0 {
		l.starts = l.pace.Starts(l.frame)
		l.changed.Broadcast()
	}
	for slices.ContainsFunc(l.tasks, func(t *task) bool { return t.taken && !t.finished || l.mayTake(t) }) {
		l.changed.Wait()
	}
	l.starts = 0
}

func (l *Loader) mayTake(t *task) bool {
	return !t.taken && (l.pace == nil || l.starts > 0 || t.Timing.Started.Reached())
}

var zoneKinds = map[Kind]zone.Kind{Terrain: zone.FarBlock, Whole: zone.WholeBlock, Record: zone.Record}

func (l *Loader) work(ctx context.Context, worker int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for ctx.Err() == nil {
		i := slices.IndexFunc(l.tasks, l.mayTake)
		if i < 0 {
			l.changed.Wait()
			continue
		}
		t := l.tasks[i]
		jobCtx, cancel := context.WithCancel(ctx)
		l.take(t, cancel)
		watch := l.zones.StartBuild(zone.Build{
			Kind: zoneKinds[t.Job.Kind], Block: t.Job.Block, Record: uint32(t.Job.Asset), Worker: worker, Awaited: l.focus.rank(t.Job) < 0,
		})

		l.mu.Unlock()
		result := l.build(zone.WithWatch(jobCtx, watch), t.Job, t.Sabotage)
		watch.Begin(zone.Other)
		cancel()
		runtime.Gosched() // on a small machine the frame may be waiting for this core
		l.mu.Lock()

		t.Result, t.finished = result, true
		watch.Keep(l.frame, t.delayed && l.frame < t.heldUntil)
		if l.frame >= t.heldUntil && !t.Timing.Built.Reached() {
			t.Timing.Built = Moment{Frame: l.frame, At: l.clock()}
		}
		l.changed.Broadcast()
	}
}

func (l *Loader) take(t *task, cancel context.CancelFunc) {
	t.taken, t.cancel = true, cancel
	if !t.Timing.Started.Reached() {
		t.Timing.Started = Moment{Frame: l.frame, At: l.clock()}
		l.starts--
	}
	if l.pace != nil {
		t.heldUntil = max(t.heldUntil, t.Timing.Started.Frame+l.pace.Frames(t.Job, t.Timing.Queued.Frame))
	}
}
