package shrink

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/retell"
	"portalscope/app/script"
)

// runUps is how many frames before its bug a recording is taken up, in the order of trying. Then all of it is.
var runUps = []int{60, 240, 900, 3600}

// recording looks for the shortest stretch of a file that shows its bug, and shrinks that.
func (s Shrinker) recording(ctx context.Context, path, when string) (Result, error) {
	condition := frame.Condition{When: when}
	if when == "" {
		condition = journal.ConditionOf(path)
	}
	t, err := s.transcribe(ctx, path, &condition, 0)
	if err != nil {
		return Result{}, err
	}
	if condition == (frame.Condition{}) {
		return Result{}, errors.New("it stores no condition, and no invariant broke in it: say what the bug is with --when")
	}
	lines, marks := t.lines(condition)
	var stretches [][]string
	for _, frames := range runUps {
		if cut := lastStanding(marks, t.last()-frames); cut > 0 && (t.seen || condition.Fails != "") {
			stretches = append(stretches, shortcut(lines, cut, marks[cut], false))
		}
	}
	if condition.Fails != "" { // a line may fail for want of what was cut, so only the whole shows how it failed
		stretches = slices.Insert(stretches, 0, lines)
	} else {
		stretches = append(stretches, lines)
	}
	for _, stretch := range stretches {
		result, err := s.matching(ctx, stretch, condition)
		if result.From = len(lines); !errors.Is(err, ErrNotSeen) {
			return result, err
		}
	}
	return s.retold(ctx, path, condition, t.last())
}

// lastStanding is the last line that begins by a frame with the player standing, or -1.
func lastStanding(marks []mark, by int) int {
	for i, m := range slices.Backward(marks) {
		if m.standing && m.frame <= by {
			return i
		}
	}
	return -1
}

// retold is for a file whose keys do not lead to the same places in the sandbox, such as a capture, which has none.
func (s Shrinker) retold(ctx context.Context, path string, condition frame.Condition, last int) (Result, error) {
	r, err := host.OpenRecording(ctx, path, s.Rig.Library)
	if err != nil {
		return Result{}, err
	}
	defer r.Close()
	tellers := []*retell.Teller{{From: last - runUps[1]}, {}}
	for _, teller := range tellers {
		teller.Capture, teller.Condition = r.Header.Config.Follow, condition
	}
	// A teleport is told only once it is known where it led. Any error has been met by transcribe.
	inTransit := false
	for now, err := r.Next(ctx); err == nil && (now.Frame <= last || inTransit); now, err = r.Next(ctx) {
		inTransit = now.Teleport.InTransit
		for _, teller := range tellers {
			teller.Add(&r.Input, now)
		}
	}
	for _, teller := range tellers {
		text, err := teller.Script()
		if err != nil {
			continue
		}
		result, err := s.matching(ctx, harmless(strings.Split(text, "\n")), condition)
		if !errors.Is(err, ErrNotSeen) {
			return result, err
		}
	}
	return Result{}, notSeen(condition)
}

// transcribe reads a file as far as its bug, or as a frame if that is not 0. With
// no condition, the first invariant that breaks becomes it, unless there is a frame.
func (s Shrinker) transcribe(ctx context.Context, path string, condition *frame.Condition, last int) (*transcript, error) {
	r, err := host.OpenRecording(ctx, path, s.Rig.Library)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if *condition == (frame.Condition{}) && last == 0 {
		condition.When = "all"
		defer func() {
			if condition.When == "all" {
				condition.When = ""
			}
		}()
	}
	holds, err := watcher(condition, r)
	if err != nil {
		return nil, err
	}
	t := &transcript{header: r.Header}
	for !t.seen {
		now, err := r.Next(ctx)
		switch {
		case errors.Is(err, journal.ErrPanicked):
			t.addFatal(&r.Input)
			if t.seen = condition.Panics || condition.When == "all"; t.seen {
				*condition = frame.Condition{Panics: true}
			}
			return t, t.check()
		case errors.Is(err, io.EOF), errors.Is(err, journal.ErrCut):
			return t, t.check()
		case err != nil:
			return nil, err
		}
		if r.FirstDifference != 0 && r.Described().World != r.Header.World {
			return nil, errors.New("it was recorded on other DAT files, and goes differently on these: name its own with --dats")
		}
		t.faults = r.FirstFaults
		t.add(&r.Input, now)
		t.seen = holds(now) || now.Frame == last
	}
	return t, t.check()
}

// watcher returns what says whether a replayed frame is the bug's. It makes "all" the invariant that it finds.
func watcher(c *frame.Condition, r *host.Recording) (func(*frame.Snapshot) bool, error) {
	if c.When == "" {
		return func(now *frame.Snapshot) bool { return c.Fails != "" && now.Frame == c.From }, nil
	}
	point, err := script.When(c.When)
	if err != nil {
		return nil, err
	}
	r.Whole = point.Objects
	var before *frame.Snapshot
	playing := false
	return func(now *frame.Snapshot) bool {
		holds := playing && c.Covers(now.Frame) && point.HoldsAfter(before, now)
		before, playing = now, playing || markOf(now).standing
		if holds && c.When == "all" {
			c.When = string(now.Broken[slices.IndexFunc(now.Broken, func(v frame.Violation) bool { return v.Frame == now.Frame && !v.Watched })].Check)
		}
		return holds
	}, nil
}

// Reach returns lines that lead to a frame of a recording, or as near to it as the sandbox can get. A short run
// is played whole. Of a long one they keep the settings, the faults, the camera, and the last seconds.
func (s Shrinker) Reach(ctx context.Context, path string, number int) ([]string, error) {
	t, err := s.transcribe(ctx, path, new(frame.Condition), max(number, 1))
	if err != nil {
		return nil, err
	}
	lines, marks := t.lines(frame.Condition{})
	short := t.exact() && t.last() <= runUps[len(runUps)-1]
	if cut := lastStanding(marks, t.last()-runUps[0]); cut > 0 && !short {
		lines = shortcut(lines, cut, marks[cut], false)
	}
	return append(joinSteps(lines), "hold none", "frametime", "viewport"), nil
}
