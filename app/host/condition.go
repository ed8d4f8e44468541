package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"portalscope/app/check"
	"portalscope/app/frame"
)

// An expression stands for a bug only near the frame that it was saved at, since it may be
// true for good reasons elsewhere: within this many frames, and short of its neighbours.
const conditionReach = 600

// Condition is what the frame that is shown was stopped for: its breakpoint, or else the
// open recording's own condition, or else the nearest broken invariant. It may be none.
func (h *Host) Condition() frame.Condition {
	shown := h.Shown().Frame
	if b := &h.breaks; b.stops > 0 && b.lastFrame == shown {
		if condition, err := h.ConditionOf(b.last); err == nil {
			return condition
		}
	}
	if stored := h.tape.Header().Condition; h.Replaying() && stored != (frame.Condition{}) {
		return stored
	}
	saved := slices.DeleteFunc(slices.Clone(h.latest.Broken), func(v frame.Violation) bool {
		return v.Frame <= shown-framesBefore || v.Frame > shown+framesAfter
	})
	nearest, _ := frame.Nearest(saved, shown)
	return frame.Condition{When: string(nearest.Check)}
}

// ConditionOf makes a breakpoint the condition of a bug at the frame that is shown.
func (h *Host) ConditionOf(point Breakpoint) (frame.Condition, error) {
	if _, named := check.Find(frame.Check(point.Text)); named || point.Text == "all" {
		return frame.Condition{When: point.Text}, nil
	}
	shown := h.Shown().Frame
	first, last := h.tape.Span()
	first, last = max(first, shown-conditionReach), min(last, shown+conditionReach)
	spells, err := h.spellsOf(point, first, last)
	if err != nil {
		return frame.Condition{}, err
	}
	if len(spells) == 0 {
		return frame.Condition{}, fmt.Errorf("%.80s is not true in any of the frames from %d to %d, so it would test nothing", point.Text, first, last)
	}
	nearest := slices.MinFunc(spells, func(a, b spell) int { return cmp.Compare(a.distance(shown), b.distance(shown)) })
	i := slices.Index(spells, nearest)
	if i > 0 {
		first = (spells[i-1].last + nearest.first + 2) / 2
	}
	if i+1 < len(spells) {
		last = (nearest.last + spells[i+1].first - 1) / 2
	} else if last == h.latest.Frame {
		last = 0 // on another build it may come after the last frame
	}
	return frame.Condition{When: point.Text, From: first, To: last}, nil
}

// spell is a run of frames in which something is true.
type spell struct{ first, last int }

func (s spell) distance(frame int) int { return max(s.first-frame, frame-s.last, 0) }

func (h *Host) spellsOf(point Breakpoint, first, last int) (spells []spell, err error) {
	if last < first {
		return nil, nil
	}
	var before *frame.Snapshot
	err = h.visit(context.Background(), point.Objects, first, last, func(s *frame.Snapshot) {
		holds := point.HoldsAfter(before, s)
		if before = s; !holds {
			return
		}
		if n := len(spells); n > 0 && spells[n-1].last == s.Frame-1 {
			spells[n-1].last = s.Frame
		} else {
			spells = append(spells, spell{s.Frame, s.Frame})
		}
	})
	return spells, err
}
