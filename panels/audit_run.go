package panels

import (
	"context"

	"portalscope/app/audit"
	"portalscope/world"
	"portalscope/world/land"
)

// auditRun is the audit of one landblock, which goes on behind the frame.
type auditRun struct {
	library *land.Library
	block   world.LandblockID
	stop    context.CancelFunc
	guarded[auditResult]
}

type auditResult struct {
	audit.Totals
	rooms    int
	findings []audit.Finding // only ever added to
	done     bool
	err      error
}

func startAudit(library *land.Library, block world.LandblockID) *auditRun {
	ctx, stop := context.WithCancel(context.Background())
	r := &auditRun{library: library, block: block, stop: stop}
	go func() {
		err := r.work(ctx)
		r.change(func(s *auditResult) { s.done, s.err = true, err })
	}()
	return r
}

func (r *auditRun) work(ctx context.Context) error {
	rooms, err := audit.RoomsOf(r.library.Set(), r.block)
	if err != nil {
		return err
	}
	// A borrower does not warm the client's cache and flatter its timings.
	_, err = audit.Run(ctx, r.library.Borrower(), rooms, func(findings []audit.Finding, totals audit.Totals) error {
		r.change(func(s *auditResult) {
			s.Totals, s.rooms, s.findings = totals, len(rooms), append(s.findings, findings...)
		})
		return nil
	})
	return err
}
