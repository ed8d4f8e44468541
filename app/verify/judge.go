package verify

import (
	"fmt"
	"io"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/expression"
	"portalscope/app/script"
)

// judge watches a run for its condition.
type judge struct {
	frame.Condition

	point   host.Breakpoint
	before  *frame.Snapshot
	held    bool // in the frame before
	playing bool // the player has stood in the world

	ending *script.Script
	due    int // the place among the recorded frames after which it runs
	runner *script.Runner
}

func newJudge(condition frame.Condition, s *survey) (j *judge, err error) {
	j = &judge{Condition: condition}
	switch {
	case condition.Fails != "":
		j.ending, err = script.NewTable().Ending(condition)
		j.due = -1
		for place, f := range s.frames { // the last time that the run was there
			if f.number == condition.From {
				j.due = place
			}
		}
		if j.due < 0 && condition.From >= s.frames[0].number {
			j.due = len(s.frames) // the file was cut before it
		}
	case condition.When != "":
		j.point, err = script.When(condition.When)
		if err == nil {
			j.held = j.point.Holds(new(frame.Snapshot))
		}
	}
	return j, err
}

// scripted reports whether, at a place, the condition's own lines have taken over from the recorded commands.
func (j *judge) scripted(place int) bool { return j.ending != nil && place > j.due }

// see judges a live frame that stands for a recorded one. It returns a sentence if the bug happens in it.
func (j *judge) see(h *host.Host, number int) string {
	if j.point.Holds == nil {
		return ""
	}
	now, held := h.Latest(), j.held
	if j.point.Objects {
		now = h.Described()
	}
	if j.before != nil && j.before.Frame != now.Frame-1 {
		j.before = nil
	}
	before := j.before
	j.held, j.before = j.point.HoldsAfter(before, now), now
	j.playing = j.playing || now.Login.Stage == frame.InWorld && !now.Teleport.InTransit && (now.Player.Grounded || now.Player.Still)
	// What is true of an empty snapshot, such as not being grounded, is no bug during the login.
	if !j.held || !j.Covers(number) || held && !j.playing && j.From == 0 {
		return ""
	}
	broke := func(v frame.Violation) bool { return v.Frame == now.Frame && v.Is(j.When) }
	if i := slices.IndexFunc(now.Broken, broke); i >= 0 {
		return fmt.Sprintf("the invariant %q broke in frame %d: %s", now.Broken[i].Check, now.Frame, now.Broken[i].Sentence)
	}
	sentence := fmt.Sprintf("%s is true in frame %d", j.point.Text, now.Frame)
	if e, err := expression.Compile(j.point.Text); err == nil && e.ReadsProject() {
		sentence += ", where " + e.Operands(expression.Of(before), expression.Of(now))
	}
	return sentence
}

// advance runs the ending's lines until one has to wait.
func (j *judge) advance(h *host.Host) (done bool, failure error) {
	if j.runner == nil {
		j.runner = j.ending.Start(&script.Session{Host: h, Out: io.Discard})
	}
	return j.runner.Advance()
}
