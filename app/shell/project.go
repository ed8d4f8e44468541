package shell

import (
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/internal/project"
	"portalscope/app/track"
	"portalscope/panels"
	"portalscope/world/kit/slice"
)

// projectWatch plots the tracks of the user's project, and notes where its invariants break, for the Checks panel.
type projectWatch struct {
	*shared
	of         *project.Project // nil until it has been taken up in this world
	invariants []project.Entry
	last       *frame.Snapshot
}

func (w *projectWatch) update() {
	if current := project.Current(); current != w.of {
		w.takeUp(current)
	}
	now := w.host.Latest()
	if w.host.Replaying() {
		now = w.host.Shown()
	}
	before := w.last
	if w.last = now; before != nil && before.Frame == now.Frame {
		return
	}
	if before != nil && before.Frame != now.Frame-1 {
		before = nil
	}
	for i, invariant := range w.invariants {
		w.note(&w.OwnChecks[i], now.Frame, invariant.Why(before, now))
	}
}

// note counts once what stays broken, and what is played again.
func (w *projectWatch) note(check *panels.OwnCheck, number int, why string) {
	const kept = 100
	was := check.BrokenNow
	if check.BrokenNow = why != ""; !w.host.Replaying() { // play may have gone on from a past frame
		check.Broken = slices.DeleteFunc(check.Broken, func(v frame.Violation) bool { return v.Frame >= number })
	}
	if was || why == "" || slices.ContainsFunc(check.Broken, func(v frame.Violation) bool { return v.Frame == number }) {
		return
	}
	check.Broken = frame.Append(check.Broken, kept, frame.Violation{Check: frame.Check(check.Name), Frame: number, Sentence: why, Watched: true})
	w.news.add(warningLine, fmt.Sprintf("The project's invariant %s broke in frame %d: %s", check.Name, number, why))
}

func (w *projectWatch) takeUp(p *project.Project) {
	w.of, w.invariants, w.last = p, p.All(project.Invariant), nil
	w.OwnChecks = slice.Map(w.invariants, func(e project.Entry) panels.OwnCheck {
		return panels.OwnCheck{Name: e.Name, Rule: e.Summary, Condition: e.Broken()}
	})
	wanted := slice.Map(p.All(project.Track), project.Entry.Expression)
	if w.host.Replaying() { // they show where it breaks in frames that have yet to be played
		wanted = append(wanted, slice.Map(w.invariants, project.Entry.Broken)...)
	}
	for _, text := range wanted {
		if i := slices.IndexFunc(w.host.Tracks(), func(t *track.Track) bool { return t.Text() == text }); i >= 0 {
			w.host.Unplot(i) // it is of an earlier reading
		}
		w.report(w.host.Plot(text))
	}
}
