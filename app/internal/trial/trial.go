// Package trial plays a script in the sandbox a line at a time, frame for frame as portalctl run
// would, but notes each failure and goes on. Hunting and shrinking are both made of trials.
package trial

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/script"
)

// Table is the language of trials.
var Table = script.NewTable()

// Trial is one run.
type Trial struct {
	Host *host.Host
	// Each, if set, sees every frame.
	Each func(*frame.Snapshot)
	// Until, if set, ends the trial at a bug for which it is true.
	Until func(Bug) bool
	// MostFrames, if set, ends it when Frames gets there.
	MostFrames int

	Lines  []string // that were given, with a try before each that failed
	Bugs   []Bug    // the first of each Key
	Frames int      // made by this trial
	Over   bool     // no more lines can be given

	session *script.Session
	runner  *script.Runner
}

// Chooses reports whether a script starts at the character list.
func Chooses(lines []string) bool {
	if len(lines) == 0 {
		return false
	}
	first, err := Table.Read("", strings.NewReader(lines[0]))
	return err == nil && first.Chooses
}

// Open returns a trial that has still to LogIn.
func Open(rig *host.Rig, chooses bool) (*Trial, error) {
	h, err := rig.Open(chooses)
	if err != nil {
		return nil, err
	}
	t := &Trial{Host: h, session: &script.Session{Host: h, Out: io.Discard}}
	t.runner = (&script.Script{Chooses: chooses}).Start(t.session)
	return t, nil
}

// LogIn plays the frames that come before a script's first line.
func (t *Trial) LogIn(ctx context.Context) { t.Over = !t.finish(ctx) || t.Over }

// Saved is a trial between two lines. It is never changed.
type Saved struct {
	Lines   []string
	Frame   int
	host    *host.Saved
	session *script.Session
}

// Save returns nil if going on from here would not be the same as playing the lines again.
func (t *Trial) Save() *Saved {
	if t.Over {
		return nil
	}
	saved := &Saved{slices.Clip(t.Lines), t.Host.Latest().Frame, t.Host.Save(), t.session.Copy(nil)}
	if saved.host == nil {
		return nil
	}
	return saved
}

// Resume returns a trial that goes on from a saved one.
func Resume(ctx context.Context, rig *host.Rig, saved *Saved) (*Trial, error) {
	h, err := rig.Resume(ctx, saved.host, script.ReadFault)
	if err != nil {
		return nil, err
	}
	t := &Trial{Host: h, Lines: saved.Lines, session: saved.session.Copy(h)}
	t.runner = new(script.Script).Start(t.session)
	return t, nil
}

// Close ends the trial.
func (t *Trial) Close() {
	defer func() { _ = recover() }() // after a panic, the sandbox may be in no state to say goodbye
	_ = t.Host.Close()               // it has written nothing
}

// Do runs a line to its end, and reports whether it passed. One that does not parse is left out.
func (t *Trial) Do(ctx context.Context, line string) (passed bool) {
	if t.Over || t.runner.Give(Table, line) != nil {
		return false
	}
	t.Lines = append(t.Lines, line)
	return t.finish(ctx)
}

func (t *Trial) finish(ctx context.Context) (passed bool) {
	defer t.survive()
	for !t.Over {
		done, err := t.runner.Advance()
		failure, failed := errors.AsType[*script.Failure](err)
		switch {
		case failed && failure.Condition.When != "":
			t.noteCondition(failure)
		case failed:
			t.noteLine(failure)
			return false
		case done:
			t.Over = err != nil // the word quit
			return true
		default:
			t.next(ctx)
		}
	}
	return false
}

func (t *Trial) next(ctx context.Context) {
	if t.Over = t.MostFrames > 0 && t.Frames >= t.MostFrames; t.Over {
		return
	}
	now, err := t.Host.Next(ctx)
	t.Frames++
	t.Over = err != nil
	if t.Each != nil {
		t.Each(now)
	}
}

func (t *Trial) noteCondition(failure *script.Failure) {
	when := failure.Condition.When
	if _, isInvariant := check.Find(frame.Check(when)); !isInvariant {
		t.note(Bug{Kind: Forbidden, Name: when, Sentence: failure.Err.Error()})
		t.Over = true // it would fail again in the same frame
		return
	}
	now := t.Host.Latest()
	for _, v := range now.Broken {
		if v.Frame == now.Frame && !v.Watched && !t.session.Allows(v.Check) {
			t.note(Bug{Kind: Broken, Name: string(v.Check), Sentence: v.Sentence})
		}
	}
}

func (t *Trial) noteLine(failure *script.Failure) {
	if word, _ := Word(failure.Text); word == "recheck" {
		t.note(Bug{Kind: Rewind, Sentence: failure.Err.Error()})
	} else {
		t.note(Bug{Kind: Failed, Name: failure.Text, Sentence: failure.Err.Error()})
	}
	if last := len(t.Lines) - 1; last >= 0 && !t.Over {
		t.Lines[last] = "try " + t.Lines[last]
	}
}

func (t *Trial) note(bug Bug) {
	bug.Frame, bug.Line = t.Host.Latest().Frame, len(t.Lines)-1
	if t.Over {
		return
	}
	if !slices.ContainsFunc(t.Bugs, func(known Bug) bool { return known.Key() == bug.Key() }) {
		t.Bugs = append(t.Bugs, bug)
	}
	t.Over = t.Until != nil && t.Until(bug)
}

func (t *Trial) survive() {
	if cause := recover(); cause != nil {
		t.note(Bug{Kind: Panic, Name: panicSite(), Sentence: fmt.Sprint(cause)})
		t.Over = true
	}
}
