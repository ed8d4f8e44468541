package journal

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/stream"
	"portalscope/world/land"
)

// The results of one window and its models are remembered at least, and of two at most.
// Whole landblocks are what costs memory, since they keep their models alive.
const keptBuilds, keptWhole = 800, 100

// builds gives recorded jobs their results again. It remembers recent ones, so that
// going to and fro in one place builds nothing.
type builds struct {
	build         stream.BuildFunc
	rules         *play.Rules
	recent, older map[buildKey]stream.Result
	whole         int // landblocks among recent
}

type buildKey struct {
	job      stream.Job // without its ticket
	sabotage string
}

func newBuilds(library *land.Library) *builds {
	rules, _ := play.ReadRules(library.Set()) // the recorded client did without the same tables
	return &builds{rules: rules, build: stream.Builder(library), recent: map[buildKey]stream.Result{}}
}

// fork returns a builds for another goroutine, which remembers nothing yet.
func (b *builds) fork() *builds {
	return &builds{rules: b.rules, build: b.build, recent: map[buildKey]stream.Result{}}
}

func keyOf(e *stream.Event) buildKey {
	key := buildKey{job: e.Job}
	if key.job.Ticket = 0; e.Sabotage != nil {
		key.sabotage = fmt.Sprint(*e.Sabotage)
	}
	return key
}

// remember keeps all of these results, however many they are, and may forget earlier ones.
func (b *builds) remember(events ...*stream.Event) {
	if len(b.recent) >= keptBuilds || b.whole >= keptWhole {
		b.recent, b.older, b.whole = map[buildKey]stream.Result{}, b.recent, 0
	}
	for _, e := range events {
		before := len(b.recent)
		if b.recent[keyOf(e)] = e.Result; e.Job.Kind == stream.Whole {
			b.whole += len(b.recent) - before
		}
	}
}

// fill gives each event its result, building on all cores what is not remembered.
func (b *builds) fill(ctx context.Context, events []*stream.Event) error {
	if err := checkAmount(events); err != nil {
		return err
	}
	missing := make(chan *stream.Event, len(events))
	for _, e := range events {
		var known bool
		if e.Result, known = b.recent[keyOf(e)]; !known {
			e.Result, known = b.older[keyOf(e)]
		}
		if !known {
			missing <- e
		}
	}
	close(missing)
	var workers sync.WaitGroup
	for range min(len(missing), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for e := range missing {
				e.Result = b.build(ctx, e.Job, e.Sabotage)
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	b.remember(events...)
	return nil
}

// checkAmount refuses more builds at once than the widest window holds.
func checkAmount(events []*stream.Event) error {
	left := map[stream.Kind]int{stream.Whole: 1024, stream.Terrain: 4096, stream.Record: 100_000}
	for _, e := range events {
		if left[e.Job.Kind]--; left[e.Job.Kind] < 0 {
			return fmt.Errorf("a frame rests on more builds of kind %d than any play could ask for", e.Job.Kind)
		}
	}
	return nil
}

// input gives a recorded frame's input its built results.
func (b *builds) input(ctx context.Context, in frame.Input) (frame.Input, error) {
	in.Stream = slices.Clone(in.Stream)
	var applied []*stream.Event
	for i := range in.Stream {
		if e := &in.Stream[i]; e.Timing.Stage() == stream.Applied {
			applied = append(applied, e)
		}
	}
	if len(applied) == 0 {
		return in, nil
	}
	err := b.fill(ctx, applied)
	return in, err
}

// restore returns a client that goes on from a checkpoint.
func (b *builds) restore(ctx context.Context, cp *client.Checkpoint) (c *client.Client, err error) {
	built := cp.Builds()
	all := make([]*stream.Event, len(built))
	for i := range built {
		all[i] = &built[i]
	}
	if err := b.fill(ctx, all); err != nil {
		return nil, err
	}
	defer survive(&err, cp.Frame())
	return client.RestoreWithRules(cp, built, b.rules), nil
}

// step makes a recorded frame again.
func (b *builds) step(ctx context.Context, c *client.Client, recorded frame.Input, window bool) (in frame.Input, out client.Output, err error) {
	if in, err = b.input(ctx, recorded); err != nil {
		return in, out, err
	}
	defer survive(&err, c.Snapshot().Frame+1)
	return in, c.StepFor(&in, window), nil
}

// survive turns a panic into an error: the recording of a crash ends with the frame that caused it.
func survive(err *error, frame int) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("frame %d %w: %v", frame, ErrPanicked, cause)
	}
}
