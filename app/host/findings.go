package host

import (
	"cmp"
	"context"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/internal/follow"
	"portalscope/app/lint"
	"portalscope/world/land"
)

// Finding is one of lint's. Its Frame is the client's, in a capture too.
type Finding struct {
	lint.Finding
	Packet int // the frame's number in Wireshark, or the datagram's at a relay; else 0
}

// linting is what lint has found, and what that was last made of.
type linting struct {
	frames *lint.Linter // nil until the first, and for a capture
	found  []Finding

	ofFrames, ofLink feature.Identity[lint.Finding]
	placedAt         int // the newest frame, while a relay's finding may still lack its own
}

// Findings lists where a rule of ACE's was broken, by frame. It is empty without Options.Lint.
func (h *Host) Findings() []Finding {
	l := &h.linting
	if l.frames == nil {
		return l.found
	}
	ofFrames := l.frames.Findings()
	var ofLink []lint.Finding
	var played *follow.Played
	if h.Watching() {
		ofLink, played = h.feed.LinkFindings()
	}
	const placeEvery = 30 // frames
	fresh := len(ofLink) == 0 || h.latest.Frame-l.placedAt < placeEvery
	if fresh && feature.Identify(ofFrames) == l.ofFrames && feature.Identify(ofLink) == l.ofLink {
		return l.found
	}
	l.ofFrames, l.ofLink, l.placedAt = feature.Identify(ofFrames), feature.Identify(ofLink), h.latest.Frame
	l.found = inFrames(ofLink, played)
	for _, f := range ofFrames {
		l.found = append(l.found, Finding{Finding: f})
	}
	sortByFrame(l.found)
	return l.found
}

func sortByFrame(found []Finding) {
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Frame, b.Frame) })
}

// inFrames keeps the findings of the connections that were followed.
func inFrames(findings []lint.Finding, played *follow.Played) (found []Finding) {
	for _, f := range findings {
		if number, followed := played.Frame(f.Conn, f.Frame); followed {
			placed := Finding{f, f.Frame}
			placed.Frame = number
			found = append(found, placed)
		}
	}
	return found
}

func (h *Host) lintFrame(now *frame.Snapshot, remade bool) {
	if !h.options.Lint {
		return
	}
	l := &h.linting
	if l.frames == nil {
		l.frames = lint.New(h.library)
	}
	l.frames.Resident = func() land.Resident { return now.View.Blocks }
	l.frames.Frame(now, remade)
}

// lintOpened follows the loading of a file. A capture is read again, for the datagrams that its frames lack.
func (h *Host) lintOpened(ctx context.Context, r *Recording) {
	l := &h.linting
	if l.frames != nil {
		l.frames.Finish()
	}
	if !h.options.Lint || r.played == nil {
		return
	}
	findings, _, err := LintFile(ctx, FileOf(r.Path), h.library, 0)
	if err != nil {
		h.note("Lint could not read it: %v.", err)
	}
	l.found = inFrames(findings, r.played)
	sortByFrame(l.found)
}
