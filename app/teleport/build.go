package teleport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/world/zone"
)

// Build is where the time went between asking for a destination and its being built.
type Build struct {
	Took    time.Duration
	Open    bool        // it is not over
	Parts   []BuildPart // they add up to Took
	Lacking string      // why the worker's time is in one piece, if it is
}

// BuildPart is one share of a Build.
type BuildPart struct {
	Name     string
	Took     time.Duration
	Injected bool // a fault caused it
}

// Title says how long the build took.
func (b Build) Title() string {
	if b.Open {
		return "Building has taken " + shortDuration(b.Took)
	}
	return "Building took " + shortDuration(b.Took)
}

// LongestFirst is the Parts, with the one to blame at the top.
func (b Build) LongestFirst() []BuildPart {
	return slices.SortedStableFunc(slices.Values(b.Parts), func(a, b BuildPart) int { return cmp.Compare(b.Took, a.Took) })
}

// SplitBuild opens the build of a transit's destination into its parts, if there was one.
func SplitBuild(t frame.Transit, now frame.Moment, zones *zone.Log) (b Build, begun bool) {
	for _, s := range Spans(t, now) {
		switch s.Name {
		case awaitingWorker:
			b.Parts = append(b.Parts, BuildPart{Name: s.Name, Took: s.Duration()})
		case building:
			b.split(s, t, zones)
		default:
			continue
		}
		b.Took, b.Open, begun = b.Took+s.Duration(), s.Open, true
	}
	return b, begun
}

// split shares out the span in which a worker had the destination.
func (b *Build) split(s Span, t frame.Transit, zones *zone.Log) {
	// A span starts at the aim at the earliest, and a delayed build may have ended before that.
	work, found := zones.BuildOf(t.Destination.Cell.Landblock(), s.To.At)
	early := s.From == t.Marks[frame.StageAim]
	if !found || work.To < s.From.At && !early || work.To > s.To.At+time.Microsecond {
		b.Parts = append(b.Parts, BuildPart{Name: "with the worker", Took: s.Duration()})
		b.Lacking = "Its parts are timed only in play, and no recording holds them."
		if found && work.To > s.To.At || s.Open && zones.Frame(s.To.Frame) != nil {
			b.Lacking = "Its parts are known once the worker has finished."
		}
		return
	}
	left := s.Duration()
	add := func(part BuildPart) {
		part.Took = min(part.Took, left)
		left -= part.Took
		if part.Took > 0 {
			b.Parts = append(b.Parts, part)
		}
	}
	within := max(0, work.To-max(work.From, s.From.At))
	for part := zone.Reading; part < zone.Parts; part++ {
		add(BuildPart{Name: part.String(), Took: share(work.Parts[part], within, work.Took())})
	}
	if work.Delayed {
		held := frames(s.To.Frame - max(work.Frame, s.From.Frame))
		add(BuildPart{Name: "an injected delay of " + held, Took: s.To.At - max(work.To, s.From.At), Injected: true})
	}
	add(BuildPart{Name: zone.Other.String(), Took: left})
}

// share scales a part of a build down to what of the build lay within the transit.
func share(part, within, whole time.Duration) time.Duration {
	if within >= whole {
		return part
	}
	const steps = 1000 // so that the product cannot overflow
	return part * (within * steps / whole) / steps
}

// ExplainBuild lists the parts of a transit's build, the longest first. It is empty if nothing was built.
func ExplainBuild(t frame.Transit, now frame.Moment, zones *zone.Log) string {
	b, begun := SplitBuild(t, now, zones)
	if !begun {
		return ""
	}
	lines := []string{b.Title() + ":"}
	for _, part := range b.LongestFirst() {
		lines = append(lines, fmt.Sprintf("%11s  %s", fineDuration(part.Took), part.Name))
	}
	if b.Lacking != "" {
		lines = append(lines, b.Lacking)
	}
	return strings.Join(lines, "\n")
}

func fineDuration(d time.Duration) string {
	if d >= time.Second {
		return shortDuration(d)
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
}
