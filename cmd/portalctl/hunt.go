package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/audit"
	"portalscope/app/host"
	"portalscope/app/search"
	"portalscope/cmd/internal/cli"
	"portalscope/world/kit/slice"
)

func init() { commands = append(commands, huntCommand) }

type huntTool struct {
	search.Options
	setup, shard, junit string
	json                bool
}

func huntCommand() *cobra.Command {
	var tool huntTool
	cmd := &cobra.Command{
		Use:   "hunt",
		Short: "Play at random until something breaks, and leave a short script that breaks it",
		Long: `Play runs that a seed draws, in the sandbox and on all cores, and watch every invariant.
Each distinct finding is shrunk, and left as NAME.txt and NAME.rec.

The exit status is 1 if anything was found. The same --seed and --runs find the same on any machine.`,
		Example: `  portalctl hunt --time 10m
  portalctl hunt --dats ~/ac --seed 7 --runs 20000 --shard 2/8 --junit hunt.xml
  portalctl hunt --start "42.1N, 33.6E" --when 'player.pos[2] < 0'`,
		Args: cobra.NoArgs,
	}
	dats, flags := addDatsFlag(cmd), cmd.Flags()
	flags.StringVar(&tool.Start, "start", "", "hunt mostly round this `LOCATION`")
	flags.StringVar(&tool.Content, "content", "", host.ContentHelp)
	flags.Uint64Var(&tool.Seed, "seed", 1, "the number `N` that draws everything")
	flags.DurationVar(&tool.Time, "time", time.Minute, "hunt for this `DURATION`, such as 90s or 8h")
	flags.IntVar(&tool.Runs, "runs", 0, "play `N` runs instead, counting those of all the shards")
	flags.StringVar(&tool.setup, "setup", "", "begin every run with this `SCRIPT`")
	cli.AddProjectFlag(cmd)
	flags.StringVar(&tool.When, "when", "", "hunt only for this `CONDITION`: an invariant's name or an expression")
	flags.BoolVar(&tool.First, "first", false, "stop at the first finding")
	flags.StringVar(&tool.shard, "shard", "1/1", "play only part `i/n` of the runs, counting from 1")
	flags.StringVar(&tool.Out, "out", "findings", "write the findings into `DIR`")
	flags.BoolVar(&tool.json, "json", false, "print a JSON line for each finding, and one with the totals")
	flags.StringVar(&tool.junit, "junit", "", "write the findings to `FILE` as JUnit XML")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := tool.check(flags.Changed); err != nil {
			return err
		}
		began := time.Now()
		tool.tell(cmd.ErrOrStderr(), began)
		report, err := search.Hunt(cmd.Context(), datsOrDefault(dats.dir), showProgress, tool.setup, tool.Options)
		if err != nil && len(report.Found) == 0 {
			return err
		}
		err = errors.Join(err, tool.print(cmd.OutOrStdout(), report), writeJUnit(tool.junit, "hunt", tool.results(report, time.Since(began))))
		switch {
		case err != nil:
			return err
		case len(report.Found) > 0:
			return checkFailed{fmt.Errorf("%s, in %s", count(len(report.Found), "finding"), tool.Out)}
		case cmd.Context().Err() != nil:
			return errors.New("interrupted, with nothing found")
		}
		return nil
	}
	return cmd
}

func (t *huntTool) check(given func(flag string) bool) (err error) {
	switch {
	case given("time") && given("runs"):
		return errors.New("give --time or --runs, not both")
	case given("runs") && t.Runs < 1:
		return errors.New("--runs is 1 or more")
	case t.Time <= 0:
		return errors.New("--time is a length of time, such as 60s")
	case given("runs"):
		t.Time = 0
	}
	if t.Shard, t.Shards, err = audit.ParseShard(t.shard); err != nil {
		return fmt.Errorf("--shard: %w", err)
	}
	if given("out") { // to fail now, and not at the first finding of the night
		if err := os.MkdirAll(t.Out, 0o755); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	return nil
}

// tell has the progress printed, less and less often.
func (t *huntTool) tell(notes io.Writer, began time.Time) {
	next := 2 * time.Second
	t.Progress = func(p search.Progress) {
		if spent := time.Since(began); spent >= next {
			next = spent + min(max(spent/4, 2*time.Second), time.Minute)
			fmt.Fprintf(notes, "%v: %s, %v of play, %v rooms, %s\n",
				spent.Round(time.Second), count(p.Runs, "run"), p.Played.Round(time.Second), p.Rooms, count(p.Findings, "finding"))
		}
	}
	t.Found = func(f search.Finding) {
		if f.Shrunk {
			fmt.Fprintf(notes, "%s is down to %s.\n", f.Script, count(len(f.Lines), "line"))
		} else {
			fmt.Fprintf(notes, "Run %d found %s. %.300s\n", f.Run, f.Script, oneLine(f.Sentence))
		}
	}
}

func (t *huntTool) print(out io.Writer, r search.Report) error {
	if t.json {
		var errs []error
		for _, f := range r.Found {
			errs = append(errs, json.NewEncoder(out).Encode(f))
		}
		return errors.Join(append(errs, json.NewEncoder(out).Encode(r))...)
	}
	var text strings.Builder
	for _, f := range r.Found {
		fmt.Fprintf(&text, "%s: %.300s It came in %s.\n", f.Script, oneLine(f.Sentence), count(f.Seen, "run"))
		if len(f.Also) > 0 {
			fmt.Fprintf(&text, "  In its wake: %s.\n", strings.Join(f.Also, ", "))
		}
		for _, line := range f.Lines {
			fmt.Fprintf(&text, "    %s\n", oneLine(line))
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&text, oneLine(note))
	}
	c := &r.Coverage
	fmt.Fprintf(&text, "runs: %d, frames: %d, play: %v, findings: %d\n", r.Runs, r.Frames, r.Played.Round(time.Second), len(r.Found))
	fmt.Fprintf(&text, "landblocks with rooms: %v\nrooms: %v%s\n", c.Landblocks, r.Rooms, neverReached(c.MissedRooms, r.Rooms.Of-r.Rooms.Reached))
	fmt.Fprintf(&text, "their doorways: %v\nstates: %v%s\n", r.Doorways, c.States, neverReached(c.States.Missed, len(c.States.Missed)))
	fmt.Fprintf(&text, "words: %v%s\n", c.Words, neverReached(c.Words.Missed, len(c.Words.Missed)))
	fmt.Fprintf(&text, "kinds of message: %v%s\n", c.Messages, neverReached(c.Messages.Missed, len(c.Messages.Missed)))
	_, err := io.WriteString(out, text.String())
	return err
}

// neverReached names the first of so many.
func neverReached[T any](missed []T, all int) string {
	const most = 8
	names := slice.Map(missed[:min(len(missed), most)], func(m T) string { return fmt.Sprint(m) })
	switch {
	case len(names) == 0:
		return ""
	case all > len(names):
		names = append(names, fmt.Sprintf("and %d more", all-len(names)))
	}
	return "; never " + strings.Join(names, ", ")
}

// results has a failure for each finding, or else the hunt as one test that passed.
func (t *huntTool) results(r search.Report, took time.Duration) (results []*result) {
	for _, f := range r.Found {
		res := &result{name: f.Name, failure: errors.New(f.Sentence)}
		res.log.WriteString(strings.Join(f.Lines, "\n"))
		results = append(results, res)
	}
	if len(results) == 0 {
		return []*result{{name: fmt.Sprintf("seed %d, shard %d/%d", t.Seed, t.Shard+1, t.Shards), took: took}}
	}
	return results
}
