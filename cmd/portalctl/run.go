package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/audit"
	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/suite"
	"portalscope/cmd/internal/cli"
)

func init() { commands = append(commands, runCommand) }

// run is one call of portalctl run.
type run struct {
	options       host.Options
	trace         *traceFile
	bugs          string // a folder for the bug files of scripts that fail
	left          map[string]int
	shard, shards int
	out, notes    io.Writer
}

func runCommand() *cobra.Command {
	r := run{left: map[string]int{}, options: host.Options{Settings: frame.DefaultSettings(), Goodbyes: home.Find().Goodbyes()}}
	var tracePath, junitPath, shard string
	cmd := &cobra.Command{
		Use:   "run SCRIPT...",
		Short: "Play scripts and Starlark tests with no window",
		Long: `Play scripts with no window, each from a fresh login. "-" is standard input.
The script "help" lists the words. Of a FILE.star, each test_ function is played.`,
		Example: `  portalctl run docs/scripts/acceptance.txt
  portalctl run --shard 2/8 --junit tests.xml docs/scripts/places.star
  printf 'teleport 42.1N 33.6E\narrive\nsnapshot\n' | portalctl run -`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			r.out, r.notes = cmd.OutOrStdout(), cmd.ErrOrStderr()
			if r.shard, r.shards, err = audit.ParseShard(shard); err != nil {
				return fmt.Errorf("--shard: %w", err)
			}
			plays, err := r.loadAll(cmd.Context(), paths)
			if err != nil {
				return err
			}
			if err := r.prepare(len(plays)); err != nil {
				return err
			}
			if r.trace, err = createTrace(tracePath); err != nil {
				return err
			}
			results, err := r.playAll(cmd.Context(), plays)
			if err := errors.Join(err, r.trace.close(), writeJUnit(junitPath, "script", results)); err != nil {
				return err
			}
			return verdict(results)
		},
	}
	flags := cmd.Flags()
	r.options.World.AddFlags(flags)
	flags.BoolVar(&r.options.Realtime, "realtime", false, "let frames follow the clock, and builds finish when they finish")
	flags.StringVar(&r.options.Record, "record", "", "record the run in `FILE`, for portalctl replay")
	flags.StringVar(&r.options.Recording, "open", "", "look at the recording or capture `FILE` instead of playing")
	flags.StringVar(&tracePath, "trace", "", "write each frame's snapshot to `FILE` as a JSON line")
	flags.StringVar(&junitPath, "junit", "", "write the results to `FILE` as JUnit XML")
	flags.StringVar(&r.bugs, "bugs", "", "leave the bug file of a script that fails in `DIR` (default: the recordings folder)")
	flags.StringVar(&shard, "shard", "1/1", "play only part `i/n` of the scripts and tests, counting from 1")
	cli.AddProjectFlag(cmd)
	return cmd
}

func (r *run) prepare(scripts int) error {
	w := &r.options.World
	if scripts > 1 && (r.options.Record != "" || w.Capture != "") {
		return errors.New("--record and --capture hold one login, so they take one script or test")
	}
	if err := w.Check(); err != nil {
		return err
	}
	w.Dats, r.options.Progress = datsOrDefault(w.Dats), showProgress
	if r.options.Recording != "" {
		r.options.Progress = func(done float64, stage string) { fmt.Fprintf(r.notes, "%3.0f%% %s\n", 100*done, stage) }
	}
	return w.AskPassword()
}

// play is a script, a test, or a file that has failed already.
type play struct {
	*result
	script *script.Script
	test   *suite.Test
}

func (r *run) table() *script.Table {
	return script.NewTable(script.Word{
		Name: "screenshot", Usage: "FILE", Help: "Saves the window as PNG (portalscope only)",
		Parse: script.OneText(func(path string) (script.Action, error) {
			return func(*script.Session) (script.Wait, error) {
				_, err := fmt.Fprintf(r.notes, "There is no window, so %s is not written.\n", path)
				return nil, err
			}, nil
		}),
	})
}

// loadAll gives this shard's part. It returns an error only for what stops every script, such as a file that cannot be read.
func (r *run) loadAll(ctx context.Context, paths []string) (plays []play, err error) {
	table := r.table()
	for _, path := range paths {
		p := play{result: &result{name: path}}
		var tests []*suite.Test
		if suite.Is(path) {
			tests, p.failure = suite.Read(path)
		} else {
			p.script, p.failure = load(ctx, table, path)
		}
		if p.failure != nil && !errors.As(p.failure, new(*script.Failure)) {
			return nil, p.failure
		}
		if len(tests) == 0 {
			plays = append(plays, p)
		}
		for _, test := range tests {
			plays = append(plays, play{result: &result{name: test.Name, class: path}, test: test})
		}
	}
	return suite.Shard(plays, r.shard, r.shards), nil
}

func (r *run) playAll(ctx context.Context, plays []play) (results []*result, err error) {
	for _, p := range plays {
		began := time.Now()
		if p.failure == nil {
			if err := r.play(ctx, p); err != nil {
				return results, err
			}
		}
		p.took, results = time.Since(began), append(results, p.result)
		if slices.ContainsFunc(plays, func(p play) bool { return p.test != nil }) {
			fmt.Fprintln(r.notes, suite.Result{Name: p.name, Failure: p.failure, Skipped: p.skipped})
		}
	}
	return results, nil
}

// load can be interrupted, as a script may be long, or come from a pipe that stays silent.
func load(ctx context.Context, table *script.Table, path string) (*script.Script, error) {
	var s *script.Script
	var err error
	done := make(chan struct{})
	go func() {
		s, err = table.Load(path)
		close(done)
	}()
	select {
	case <-done:
		return s, err
	case <-ctx.Done():
		return nil, errors.New("interrupted")
	}
}

func (r *run) play(ctx context.Context, p play) (err error) {
	res := p.result
	r.options.Choose = p.script != nil && p.script.Chooses
	h, err := host.Open(ctx, r.options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.Close()) }()

	warnings := warningPrinter{to: io.MultiWriter(r.notes, &res.log), holds: true}
	last := h.Latest()
	watch := func(now *frame.Snapshot) {
		if now != last { // going back in time makes no new frame
			r.trace.add(now)
		}
		last = now
		warnings.print(now)
		printLines(warnings.to, h.TakeNotes())
	}
	session := &script.Session{Host: h, Out: r.out}
	if p.test != nil {
		tested := p.test.Run(ctx, suite.Stage{Session: session, Table: r.table(), Bugs: r.bugs}, watch)
		res.failure, res.skipped = tested.Failure, tested.Skipped
		defer fmt.Fprint(warnings.to, tested.Log)
	} else if res.failure = session.CheckProject(); res.failure == nil {
		res.failure = p.script.Run(ctx, session, watch)
	}
	warnings.flush(res.failure)
	printLines(warnings.to, h.TakeNotes())
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if failure, ok := errors.AsType[*script.Failure](res.failure); ok && p.script != nil && !h.Replaying() {
		fmt.Fprint(warnings.to, failure.Stack)
		fmt.Fprintln(warnings.to, r.leaveBugFile(h, failure))
	}
	return nil
}

func (r *run) leaveBugFile(h *host.Host, failure *script.Failure) (sentence string) {
	path := ""
	if r.bugs != "" {
		name := strings.TrimSuffix(filepath.Base(failure.Script), filepath.Ext(failure.Script))
		r.left[name]++
		if n := r.left[name]; n > 1 { // scripts of one name in two folders
			name = fmt.Sprint(name, "-", n)
		}
		path = filepath.Join(r.bugs, name+".rec")
	}
	path, err := h.SaveFailure(path, failure.Bug())
	if err != nil {
		return fmt.Sprintf("No bug file was left: %v.", err)
	}
	return "The frames that led to this are in " + path
}

func verdict(results []*result) error {
	var failures []string
	for _, res := range results {
		if res.failure != nil {
			failures = append(failures, res.failure.Error())
		}
	}
	switch {
	case len(failures) == 0:
		return nil
	case len(results) == 1:
		return checkFailed{results[0].failure}
	case slices.ContainsFunc(results, func(res *result) bool { return res.class != "" }): // each has had its line, and they may be hundreds
		return checkFailed{fmt.Errorf("%d of %d failed, the first with: %s", len(failures), len(results), failures[0])}
	}
	return checkFailed{fmt.Errorf("%d of %d scripts failed: %s", len(failures), len(results), strings.Join(failures, "; "))}
}

// warningPrinter shows each of the client's warnings once.
type warningPrinter struct {
	to   io.Writer
	seen int
	// With holds, a refusal waits a frame, since the script may be about to fail with it.
	holds bool
	held  frame.Entry
}

func (p *warningPrinter) print(now *frame.Snapshot) {
	p.flush(nil)
	if len(now.Log) == 0 || now.Log[len(now.Log)-1].Number == p.seen {
		return
	}
	for _, entry := range now.Log {
		if entry.Number > p.seen && entry.Warning {
			p.flush(nil)
			p.held = entry
		}
		p.seen = max(p.seen, entry.Number)
	}
	if !p.holds || p.held.Text != now.Login.Problem {
		p.flush(nil)
	}
}

// flush prints the warning that is held, unless the failure says it.
func (p *warningPrinter) flush(failure error) {
	if text := p.held.Text; text != "" && (failure == nil || !strings.Contains(failure.Error(), text)) {
		fmt.Fprintf(p.to, "frame %d: %s\n", p.held.Frame, oneLine(text))
	}
	p.held = frame.Entry{}
}
