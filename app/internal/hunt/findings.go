package hunt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"portalscope/app/host"
	"portalscope/app/internal/project"
	"portalscope/app/internal/shrink"
	"portalscope/app/internal/trial"
	"portalscope/world/kit/files"
	"portalscope/world/kit/slice"
)

// mostFindings ends the reporting of new ones, for a build in which everything fails.
const mostFindings = 100

// Finding is one cause of failure.
type Finding struct {
	Name     string     `json:"name"`
	Kind     trial.Kind `json:"kind"`
	What     string     `json:"what"` // the invariant, the expression, the function or the line
	Sentence string     `json:"sentence"`
	Run      int        `json:"run"`   // that first met it; 0 is the setup
	Frame    int        `json:"frame"` // of the recording
	Lines    []string   `json:"lines"`
	Shrunk   bool       `json:"shrunk"`
	Seen     int        `json:"seen"`           // in how many runs
	Also     []string   `json:"also,omitempty"` // the invariants that broke in its wake

	Script    string `json:"script"`
	Recording string `json:"recording"`
}

// cause is how a known failure is told when it comes again.
type cause struct {
	key     string
	needs   []string // the kinds of damage that it takes; without them it is another bug
	finding int      // or -1 for one that could not be repeated
}

// findings turns runs' failures into files, once for each cause.
type findings struct {
	*Options
	shrinker shrink.Shrinker
	when     string
	all      []Finding
	causes   []cause
	notes    []string
}

func newFindings(rig *host.Rig, options *Options) *findings {
	return &findings{Options: options, shrinker: shrink.Shrinker{Rig: rig, Workers: options.Workers}}
}

// counts reports whether a failure is what is being hunted. A line that is drawn at random may well be refused.
func (f *findings) counts(bug trial.Bug) bool {
	switch {
	case bug.Kind == trial.Panic:
		return true
	case f.when == "all":
		return bug.Kind == trial.Broken
	case f.when != "":
		return bug.Name == f.when
	}
	return bug.Kind != trial.Failed || bug.Name == "logoff" || bug.Name == arrivedWell
}

func damageIn(lines []string) (kinds []string) {
	for _, line := range lines {
		word, args := trial.Word(line)
		for _, kind := range []string{"fail", "hide", "corrupt", "strip", "withhold", "vanish", "correct"} {
			if word == "fault" && strings.HasPrefix(args, kind) && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func (f *findings) known(bug trial.Bug, lines []string) *cause {
	damage := damageIn(lines)
	return slice.Pointer(f.causes, func(c cause) bool { return c.key == bug.Key() && within(c.needs, damage) })
}

// judge takes a run's failures. Those after a new one may only be its wake, so they wait for another run.
func (f *findings) judge(ctx context.Context, run int, lines []string, bugs []trial.Bug) error {
	counted := map[int]bool{}
	for _, bug := range bugs {
		if !f.counts(bug) {
			continue
		}
		upTo := slices.Clone(lines[:bug.Line+1])
		if bug.Kind == trial.Failed || bug.Kind == trial.Rewind {
			upTo[bug.Line] = trial.Bare(upTo[bug.Line])
		}
		switch c := f.known(bug, upTo); {
		case c == nil && len(f.causes) < mostFindings:
			return f.add(ctx, run, upTo, bug)
		case c != nil && c.finding >= 0 && !counted[c.finding]:
			f.all[c.finding].Seen++
			counted[c.finding] = true
		}
	}
	return nil
}

// add writes a finding as it was met, so that it outlasts whatever ends the hunt, and then as it shrinks to.
func (f *findings) add(ctx context.Context, run int, lines []string, bug trial.Bug) error {
	lasting := context.WithoutCancel(ctx)
	whole, err := f.shrinker.Confirm(lasting, lines, bug)
	if errors.Is(err, shrink.ErrNotSeen) {
		return f.unrepeated(run, lines, bug)
	} else if err != nil {
		return err
	}
	finding := Finding{Name: f.nameFor(bug, run), Run: run, Seen: 1}
	if err := f.write(lasting, &finding, whole); err != nil {
		return err
	}
	// What follows a known failure, or has been met with other damage, may turn out to be nothing new.
	f.all = append(f.all, finding)
	index := len(f.all) - 1
	doubtful := len(whole.Before) > 0 || slices.ContainsFunc(f.causes, func(c cause) bool { return c.key == bug.Key() })
	if !doubtful {
		f.tell(index)
	}
	short, err := f.shrinker.Lines(ctx, lines, bug)
	if err != nil {
		return err
	}
	same, replaces := f.sameCause(short)
	if same >= 0 {
		f.all, index = f.all[:index], same
		err = errors.Join(os.Remove(finding.Script), os.Remove(finding.Recording))
		f.all[index].Seen++
	}
	f.causes = append(f.causes, cause{bug.Key(), damageIn(short.Lines), index})
	if same < 0 || replaces {
		f.all[index].Shrunk = ctx.Err() == nil
		err = errors.Join(err, f.write(lasting, &f.all[index], short))
	}
	f.tell(index)
	return err
}

// sameCause is the earlier finding that a shrunk one only repeats, or -1. It
// replaces that one if it is the same failure and takes less damage to bring about.
func (f *findings) sameCause(r shrink.Result) (finding int, replaces bool) {
	for _, earlier := range r.Before {
		if c := f.known(earlier, r.Lines); c != nil && c.finding >= 0 {
			if also := &f.all[c.finding].Also; !slices.Contains(*also, r.Bug.Name) {
				*also = append(*also, r.Bug.Name)
			}
			return c.finding, false
		}
	}
	for _, c := range f.causes {
		if c.key == r.Bug.Key() && c.finding >= 0 && f.all[c.finding].What == r.Bug.Name && within(damageIn(r.Lines), c.needs) {
			return c.finding, true
		}
	}
	return -1, false
}

// unrepeated keeps the lines of a run that went otherwise from a checkpoint than from the login, which is a fault of the checkpoint.
func (f *findings) unrepeated(run int, lines []string, bug trial.Bug) error {
	const mostNotes = 10
	if len(f.notes) == mostNotes {
		return nil
	}
	path := filepath.Join(f.Out, f.nameFor(bug, run)+".unrepeated")
	f.notes = append(f.notes, fmt.Sprintf("Run %d failed after a checkpoint, but not when %s was played from the login. %.300s", run, path, bug))
	return files.Write(path, []byte(shrink.Result{Lines: lines, Bug: bug}.Script()))
}

// hung leaves the lines of a run that has stopped in a frame. Nothing can be tried on them, so the hunt ends.
func (f *findings) hung(run int, lines []string) error {
	bug := trial.Bug{Kind: "hang", Sentence: "The last line never ends."}
	path := filepath.Join(f.Out, f.nameFor(bug, run)+".txt")
	hang := fmt.Errorf("run %d hangs: its lines are in %s", run, path)
	return errors.Join(hang, files.Write(path, []byte(shrink.Result{Lines: lines, Bug: bug}.Script())))
}

func (f *findings) nameFor(bug trial.Bug, run int) string {
	name := string(bug.Kind)
	switch {
	case bug.Kind == trial.Broken:
		name = bug.Name
	case bug.Name == "logoff":
		name = "link"
	case bug.Kind == trial.Failed:
		name = "arrival"
	}
	for _, f := range forbidden {
		if f.expression == bug.Name {
			name = f.name
		}
	}
	for _, invariant := range project.Current().All(project.Invariant) {
		if invariant.Broken() == bug.Name {
			name = invariant.Name
		}
	}
	name = fmt.Sprintf("%s-%d-%d", name, f.Seed, run)
	kept, errKept := os.Stat(f.Keep)
	if old, err := os.Stat(filepath.Join(f.Out, name+".txt")); err == nil && errKept == nil && os.SameFile(old, kept) {
		return name + "-again"
	}
	return name
}

func (f *findings) write(ctx context.Context, finding *Finding, r shrink.Result) (err error) {
	base := filepath.Join(f.Out, finding.Name)
	finding.Kind, finding.What, finding.Sentence, finding.Frame, finding.Lines = r.Bug.Kind, r.Bug.Name, r.Bug.String(), r.Bug.Frame, r.Lines
	finding.Script, finding.Recording = base+".txt", base+".rec"
	if err := files.Write(finding.Script, []byte(r.Script())); err != nil {
		return err
	}
	if err := f.shrinker.Record(ctx, r, finding.Recording); err != nil {
		return fmt.Errorf("recording %s: %w", finding.Script, err)
	}
	return nil
}

func (f *findings) tell(index int) {
	if f.Found != nil {
		f.Found(f.all[index])
	}
}
