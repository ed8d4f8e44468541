package hunt

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"portalscope/app/host"
)

// Options say what to hunt. With neither Runs nor Time, a hunt goes on until its context ends.
type Options struct {
	Seed uint64
	Runs int // of all the shards together
	// Time ends the search. The finding that is being shrunk then is finished.
	Time time.Duration
	// Shard, from 0, is this hunt's part of so many Shards. With none it is the whole.
	Shard, Shards int

	// Setup is the lines that every run begins with: see shrink.ReadScript, and Shrinker.Reach for a recording's frame.
	Setup []string
	// Start is a location to go to after the setup. Most runs stay near where the two leave the player, if they move it.
	Start string
	// Content is a folder of ACE's SQL files, which whoever opens the rig adds to it.
	Content string
	// Near keeps every run there.
	Near bool
	// When is an invariant's name or an expression, to be hunted instead of every failure.
	When string
	// First ends the hunt at its first finding.
	First bool

	Out     string // the folder for the findings' files
	Keep    string // a file that none of them may replace, such as the setup's
	Workers int    // 0 is one for each core; it does not change what is found

	// Progress is told after each run. Found is told of a finding as soon as its files are written, and again under
	// the same Name when they are replaced by shorter ones. Both are called on the goroutine of Run, and may be nil.
	Progress func(Progress)
	Found    func(Finding)
}

// Progress is how far a hunt has come.
type Progress struct {
	Runs     int           `json:"runs"`
	Frames   int           `json:"frames"`
	Played   time.Duration `json:"-"` // in the game's time
	Rooms    Share         `json:"rooms"`
	Doorways Share         `json:"doorways"` // of the rooms that were entered, each way
	Findings int           `json:"findings"`
}

// Share is how many of some things were reached.
type Share struct {
	Reached int `json:"reached"`
	Of      int `json:"of"`
}

func (s Share) String() string { return fmt.Sprintf("%d of %d", s.Reached, s.Of) }

// Report is what a hunt found and covered.
type Report struct {
	Progress
	Found    []Finding `json:"-"`
	Coverage Coverage  `json:"coverage"`
	// Notes tell of failures that their own lines did not repeat.
	Notes []string `json:"notes,omitempty"`
}

// Run hunts on a world. When ctx ends it returns what it has found so far, and no error.
func Run(ctx context.Context, rig *host.Rig, options Options) (Report, error) {
	options.Shards = max(options.Shards, 1)
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	h := &hunt{Options: options, rig: rig, findings: newFindings(rig, &options)}
	err := h.prepare(ctx)
	if err == nil {
		err = h.search(ctx)
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return h.report(), err
}

// hunt is the state of the search. Only the goroutine of Run changes it.
type hunt struct {
	Options
	rig      *host.Rig
	ground   *ground
	steering steering
	findings *findings
	progress Progress
}

// ahead is how many runs may be planned before the next is taken in. A plan rests only on the runs taken
// in by then, and they are taken in by number, so the number of workers changes nothing but the speed.
func ahead(takenIn int) int { return min(4+takenIn/4, mostAhead) }

const mostAhead = 64

// job is a run that has been planned.
type job struct {
	plan
	done chan outcome
}

// patience is how long one line may take by the clock. The longest take a second.
var patience = 2 * time.Minute

// await returns the run's outcome, or else the line in which it hangs.
func (j job) await() (o outcome, stuckAt *given) {
	for {
		last := j.giving.Load()
		select {
		case o = <-j.done:
			return o, nil
		case <-time.After(patience):
		}
		if last != nil && j.giving.Load() == last {
			return o, last
		}
	}
}

func (h *hunt) search(ctx context.Context) error {
	searching, stop := context.WithCancel(ctx)
	if h.Time > 0 {
		defer time.AfterFunc(h.Time, stop).Stop()
	}
	jobs := make(chan job, mostAhead)
	var workers sync.WaitGroup
	for range h.Workers {
		workers.Go(func() {
			for j := range jobs {
				j.done <- h.ground.play(searching, j.plan)
			}
		})
	}
	hung := false
	defer func() {
		stop()
		if close(jobs); !hung {
			workers.Wait()
		}
	}()

	var waiting []job
	for number := h.Shard + 1; !h.First || len(h.findings.all) == 0; waiting = waiting[1:] {
		for ; len(waiting) < ahead(h.progress.Runs) && (h.Runs == 0 || number <= h.Runs); number += h.Shards {
			j := job{h.steering.plan(h.ground, number), make(chan outcome, 1)}
			waiting = append(waiting, j)
			jobs <- j
		}
		if len(waiting) == 0 {
			break
		}
		o, stuckAt := waiting[0].await()
		if hung = stuckAt != nil; hung {
			return h.findings.hung(waiting[0].number, slices.Concat(stuckAt.before, []string{stuckAt.line}))
		}
		if o.cut {
			break
		}
		if err := h.takeIn(ctx, waiting[0].plan, o); err != nil {
			return err
		}
	}
	return nil
}

func (h *hunt) takeIn(ctx context.Context, p plan, o outcome) error {
	if o.err != nil {
		return fmt.Errorf("run %d: %w", p.number, o.err)
	}
	h.steering.learn(p, &o)
	err := h.findings.judge(ctx, p.number, o.lines, o.bugs)
	h.progress.Runs++
	h.progress.Frames += o.frames
	h.progress.Played += o.played
	if h.Progress != nil {
		h.Progress(h.soFar())
	}
	return err
}

func (h *hunt) soFar() Progress {
	p := h.progress
	p.Rooms, p.Doorways, p.Findings = h.steering.seen.rooms, h.steering.seen.doorways, len(h.findings.all)
	return p
}

func (h *hunt) report() Report {
	r := Report{Progress: h.soFar(), Found: h.findings.all, Notes: h.findings.notes}
	if h.ground != nil {
		r.Coverage = h.steering.seen.coverage(h.ground)
	}
	return r
}
