package audit

import (
	"context"
	"slices"

	"portalscope/world/land"
)

// dropKnown takes out the target's findings that the baseline has as well. Of the rest, even a usual mistake is the author's own.
func (in *inspector) dropKnown(ctx context.Context) error {
	old := in.baseline
	if old == nil || len(in.findings) == 0 {
		return nil
	}
	old.target, old.at, old.findings = in.target, in.target.Position, nil
	err := old.visit(ctx, &batch{block: func() (*land.Block, error) {
		if id := in.target.Cell.Landblock(); old.block == nil || old.block.ID != id {
			return old.library.Build(ctx, id, land.Near)
		}
		return old.block, nil
	}})
	in.findings = slices.DeleteFunc(in.findings, func(f Finding) bool {
		return slices.ContainsFunc(old.findings, func(known Finding) bool { return known.Sentence == f.Sentence })
	})
	for i := range in.findings {
		if in.findings[i].usual {
			in.findings[i].Severity = Failure
		}
	}
	return err
}
