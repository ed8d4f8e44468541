package journal

import (
	"time"

	"portalscope/app/frame"
)

// Mark is a set of things that happened in a frame.
type Mark uint8

// The marks of the timeline.
const (
	MarkTeleport Mark = 1 << iota
	MarkCell
	MarkCorrection
	MarkFault
	MarkViolation
)

func marksOf(in *frame.Input, before, after *frame.Snapshot) (marks Mark) {
	for mark, happened := range [...]bool{
		after.Teleport.Count != before.Teleport.Count,
		after.Player.Cell != before.Player.Cell,
		after.Server.Corrections != before.Server.Corrections,
		len(in.Faults) > 0 || after.Stream.Faults != before.Stream.Faults,
		len(after.Broken) > 0 && after.Broken[len(after.Broken)-1].Frame == after.Frame,
	} {
		if happened {
			marks |= 1 << mark
		}
	}
	return marks
}

// Summary is a stretch of frames, for a timeline.
type Summary struct {
	First, Last int
	Slowest     int // the frame that took longest, so that a spike is never averaged away
	Elapsed     time.Duration
	Marks       Mark
	Marked      int // the first frame with a mark other than a change of cell, or else with that
}

// Summarise cuts the frames from first to last into at most n stretches.
func (t *Tape) Summarise(first, last, n int) []Summary {
	lowest, highest := t.Span()
	first, last = max(first, lowest), min(last, highest)
	if n = min(n, last-first+1); n <= 0 {
		return nil
	}
	summaries := make([]Summary, n)
	for _, r := range t.reels(first, last) {
		for number := max(first, r.first); number <= min(last, r.last()); number++ {
			f, sum := &r.summaries[number-r.first], &summaries[(number-first)*n/(last-first+1)]
			if sum.Last = number; sum.First == 0 {
				sum.First = number
			}
			if f.elapsed > sum.Elapsed || sum.Slowest == 0 {
				sum.Slowest, sum.Elapsed = number, f.elapsed
			}
			if f.marks != 0 && (sum.Marks == 0 || sum.Marks == MarkCell && f.marks != MarkCell) {
				sum.Marked = number
			}
			sum.Marks |= f.marks
		}
	}
	return summaries
}

// TimeAt is the sum of the frame times up to the end of a frame, or of the nearest that the tape has.
func (t *Tape) TimeAt(number int) time.Duration {
	first, last := t.Span()
	if last < first {
		return 0
	}
	number = min(max(number, first), last)
	r := t.reel(number)
	at := r.began
	for _, s := range r.summaries[:number-r.first+1] {
		at += s.elapsed
	}
	return at
}
