package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/world/spawn"
)

func init() { commands = append(commands, benchCommand) }

const defaultRuns, defaultTeleports = 7, 1000

// trip is a teleport between two named places of the sample world.
type trip struct {
	name, from, to string
	flood          int
	target         time.Duration
}

var trips = []trip{
	{"71-cell hall", "Alderbrook", "Meeting Hall", 0, 35 * time.Millisecond},
	{"town in a flood of 5,000 objects", "Meeting Hall", "Alderbrook", 5000, 100 * time.Millisecond},
	{"4,100-cell dungeon", "Alderbrook", "Long Deep", 0, 250 * time.Millisecond},
}

// arrivalFigures are medians over the runs, except for the two that are the worst of them.
type arrivalFigures struct {
	PlacedMS     float64 `json:"placed_ms"`
	PlacedFrames int     `json:"placed_frames"`
	BuildMS      float64 `json:"build_ms"`
	SlowestStep  float64 `json:"slowest_step_ms"`
	WorstStep    float64 `json:"worst_step_ms"`
	OutboxFrames int     `json:"worst_outbox_frames"`
}

type tripReport struct {
	Name     string         `json:"name"`
	TargetMS float64        `json:"target_ms"`
	Default  arrivalFigures `json:"default"`
	Baseline arrivalFigures `json:"baseline"`
}

type footprint struct {
	Teleports  int     `json:"teleports"`
	HeapMiB    float64 `json:"heap_mib"`
	Goroutines int     `json:"goroutines"`
}

type benchReport struct {
	Runs  int          `json:"runs"`
	Trips []tripReport `json:"arrivals"`
	Soak  []footprint  `json:"soak"`
}

func benchCommand() *cobra.Command {
	var asJSON bool
	var runs, teleports int
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time teleports on the sample world",
		Long: `Time teleports on the sample world, from the destination's message to the placed
body: real workers, wall time, empty caches, frames back to back. The baseline
applies four builds a frame, with no priority lane and no message budget.`,
		Example: "  portalctl bench --runs 3 --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if runs < 1 || teleports < 10 {
				return errors.New("--runs must be at least 1, and --teleports at least 10")
			}
			report, err := bench(cmd.Context(), cmd.ErrOrStderr(), runs, teleports)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			}
			return report.print(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().IntVar(&runs, "runs", defaultRuns, "how many times to make each trip")
	cmd.Flags().IntVar(&teleports, "teleports", defaultTeleports, "how many teleports to make before weighing the heap")
	return cmd
}

func bench(ctx context.Context, progress io.Writer, runs, teleports int) (report benchReport, err error) {
	baseline := frame.DefaultSettings()
	baseline.ApplyBudget, baseline.PriorityLane, baseline.MessageBudget = 4, false, 0
	report.Runs = runs
	for _, t := range trips {
		fmt.Fprintln(progress, "Timing the", t.name)
		r := tripReport{Name: t.name, TargetMS: milliseconds(t.target)}
		if r.Default, err = t.measure(ctx, frame.DefaultSettings(), runs); err != nil {
			return report, err
		}
		if r.Baseline, err = t.measure(ctx, baseline, runs); err != nil {
			return report, err
		}
		report.Trips = append(report.Trips, r)
	}
	fmt.Fprintln(progress, "Making", teleports, "teleports")
	report.Soak, err = soak(ctx, teleports)
	return report, err
}

func (t trip) measure(ctx context.Context, settings frame.Settings, runs int) (figures arrivalFigures, err error) {
	var placed, built, slowest []time.Duration
	var frames []int
	for range runs {
		s, slowestStep, err := t.run(ctx, settings)
		if err != nil {
			return figures, fmt.Errorf("%s: %w", t.name, err)
		}
		marks := &s.Teleport.Current.Marks
		placed = append(placed, marks[frame.StagePlaced].At-marks[frame.StageAim].At)
		frames = append(frames, marks[frame.StagePlaced].Frame-marks[frame.StageAim].Frame)
		built = append(built, marks[frame.StageBuilt].At-marks[frame.StageStarted].At)
		slowest = append(slowest, slowestStep)
		figures.OutboxFrames = max(figures.OutboxFrames, s.Teleport.OutboxFrames)
	}
	figures.PlacedMS, figures.PlacedFrames, figures.BuildMS = milliseconds(median(placed)), median(frames), milliseconds(median(built))
	figures.SlowestStep, figures.WorstStep = milliseconds(median(slowest)), milliseconds(slices.Max(slowest))
	return figures, nil
}

func (t trip) run(ctx context.Context, settings frame.Settings) (arrived *frame.Snapshot, slowestStep time.Duration, err error) {
	d, err := newDriver(ctx, settings, true)
	if err != nil {
		return nil, 0, err
	}
	defer d.Close()
	if err := d.travel(t.from); err != nil {
		return nil, 0, err
	}
	d.Library().Empty()
	runtime.GC()
	if t.flood > 0 {
		// Sent just ahead of the teleport, so that the arrival has to get past all of it.
		if err := d.Inject("flood", func(l host.Lab) error { return l.Server.Flood(l.Account, t.flood) }); err != nil {
			return nil, 0, err
		}
	}
	d.slowestStep = 0
	err = d.travel(t.to)
	return d.Latest(), d.slowestStep, err
}

// soak goes round the world's places, and weighs the client at the same place early and late.
func soak(ctx context.Context, teleports int) (weights []footprint, err error) {
	settings := frame.DefaultSettings()
	settings.Cover = frame.StyleNone
	d, err := newDriver(ctx, settings, false)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	for n := 1; n <= teleports; n++ {
		to, weigh := trips[n%len(trips)].to, n == 10 || n == teleports
		if weigh {
			to = trips[0].from
		}
		if err := d.travel(to); err != nil {
			return nil, err
		}
		if !weigh {
			continue
		}
		const longerThanObjectsLast = 40 * 60 // frames
		for range longerThanObjectsLast {
			d.step()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		weights = append(weights, footprint{n, float64(memory.HeapAlloc>>10) / 1024, runtime.NumGoroutine()})
	}
	return weights, nil
}

// driver makes frames back to back, each as a window would ask for it.
type driver struct {
	*host.Host
	ctx         context.Context
	realtime    bool
	last        time.Time
	slowestStep time.Duration
}

func newDriver(ctx context.Context, settings frame.Settings, realtime bool) (*driver, error) {
	// Frames kept for going back in time would be taken for a leak.
	h, err := host.Open(ctx, host.Options{Settings: settings, Realtime: realtime, Memory: 1, Progress: showProgress})
	if err != nil {
		return nil, err
	}
	d := &driver{Host: h, ctx: ctx, realtime: realtime}
	if err := d.awaitTransit(1); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return d, nil
}

func (d *driver) step() {
	// A hold's deadline must follow the clock. Nothing else need take its real time.
	elapsed := host.FrameTime
	if d.realtime && d.Latest().Teleport.Phase == frame.Holding {
		elapsed = time.Since(d.last)
	}
	d.last = time.Now()
	// A window waits between frames. Without that, Go would pause this goroutine in the middle of a Step.
	runtime.Gosched()
	d.Step(elapsed, frame.Hands{Viewport: frame.Size{Width: 1920, Height: 1080}})
	d.slowestStep = max(d.slowestStep, d.StepTook())
}

func (d *driver) travel(place string) error {
	i := slices.IndexFunc(d.Places(), func(p spawn.Place) bool { return p.Name == place })
	if i < 0 {
		return fmt.Errorf("the sample world has no place named %q", place)
	}
	if err := d.Do(frame.Command{Verb: frame.DoTeleport, Location: d.Places()[i].Location}); err != nil {
		return err
	}
	return d.awaitTransit(d.Latest().Teleport.Count + 1)
}

// awaitTransit returns when that transit is over and nothing is left to load or to handle.
func (d *driver) awaitTransit(number int) error {
	for giveUp := time.Now().Add(time.Minute); d.ctx.Err() == nil; d.step() {
		s := d.Latest()
		busy := s.Stream.Queued + s.Stream.Building + s.Stream.Outbox + s.Entities.Backlog
		switch over := s.Teleport.Count >= number && !s.Teleport.InTransit; {
		case over && s.Teleport.Outcome != frame.Ready, time.Now().After(giveUp):
			return fmt.Errorf("the teleport failed. %s", s.Teleport.Sentence)
		case over && busy == 0:
			return nil
		}
	}
	return d.ctx.Err()
}

func (r *benchReport) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Median of %d runs\t\tplaced\ttarget\tframes\tbuild\toutbox frames\tslowest Step\tworst of all runs\n", r.Runs)
	for _, t := range r.Trips {
		row := func(name, settings, target string, f arrivalFigures) {
			fmt.Fprintf(table, "%s\t%s\t%.1f ms\t%s\t%d\t%.1f ms\t%d\t%.2f ms\t%.2f ms\n",
				name, settings, f.PlacedMS, target, f.PlacedFrames, f.BuildMS, f.OutboxFrames, f.SlowestStep, f.WorstStep)
		}
		row(t.Name, "default", fmt.Sprintf("%.0f ms", t.TargetMS), t.Default)
		row("", "baseline", "", t.Baseline)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, w := range r.Soak {
		fmt.Fprintf(out, "After %d teleports: %.1f MiB of heap, %d goroutines\n", w.Teleports, w.HeapMiB, w.Goroutines)
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func median[T int | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
