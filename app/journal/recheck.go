package journal

import (
	"context"

	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
)

// recheckEvery is how often a recheck goes through a checkpoint of its own, as a step back does.
const recheckEvery = 3 * stepBackEvery

// Recheck makes the frames from first on again, each from a checkpoint shortly before it, as going back
// in time does. It returns the fields that differ from the first time in the earliest frame where any does.
func (t *Tape) Recheck(ctx context.Context, first int) ([]Difference, error) {
	for _, s := range t.segments[t.find(first):] {
		if differences, err := t.recheck(ctx, s); len(differences) > 0 || err != nil {
			return differences, err
		}
	}
	return nil, nil
}

func (t *Tape) recheck(ctx context.Context, s *segment) ([]Difference, error) {
	c, err := t.builds.restore(ctx, s.checkpoint())
	if err != nil {
		return nil, err
	}
	var values Values
	tally := newTally(schema.Columns, schema.Columns, func(schema.Column) bool { return false })
	for _, r := range s.reels {
		for f := range r.frames(recfile.Inputs | recfile.Values) {
			if (f.Number-1)%recheckEvery == 0 {
				if c, err = t.builds.restore(ctx, c.Checkpoint()); err != nil {
					return nil, err
				}
			}
			_, out, err := t.builds.step(ctx, c, f.Input, false)
			if err != nil {
				return nil, err
			}
			values.Take(c, out)
			if f.Values != nil && tally.add(f.Number, f.Number, f.Values, values.row) {
				return tally.differences(), nil
			}
		}
	}
	return nil, nil
}
