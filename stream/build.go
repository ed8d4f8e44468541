package stream

import (
	"context"
	"errors"
	"fmt"

	"portalscope/world/entity"
	"portalscope/world/land"
	"portalscope/world/zone"
)

// Builder returns the BuildFunc of a library. A build that fails, or even panics,
// gives a result that says why, so that nothing waits for it for ever.
func Builder(library *land.Library) BuildFunc {
	return func(ctx context.Context, job Job, sabotage *Sabotage) (result Result) {
		defer func() {
			if cause := recover(); cause != nil {
				result = failed(job, fmt.Errorf("the builder panicked: %v", cause))
			}
		}()
		if sabotage == nil {
			sabotage = &Sabotage{}
		}
		var err error
		switch {
		case sabotage.fails(job):
			err = errSabotaged
		case job.Kind == Record:
			zone.WatchOf(ctx).Begin(zone.Models)
			result.Asset, err = entity.Load(library, job.Asset)
		default:
			result.Block, err = library.BuildWith(ctx, job.Block, job.detail(), sabotage.Records)
		}
		if err != nil {
			return failed(job, err)
		}
		return result
	}
}

var errSabotaged = errors.New("the fault lab made the build fail")

// failed stands an empty landblock in for one that could not be built: it is then
// resident, and known to be unreadable.
func failed(job Job, err error) Result {
	result := Result{Failure: err.Error()}
	if job.ForBlock() {
		result.Block = &land.Block{ID: job.Block, Detail: job.detail()}
	}
	return result
}

func (j Job) detail() land.Detail {
	if j.Kind == Whole {
		return land.Near
	}
	return land.Far
}

// Faults lists the records that the build could not use.
func (r Result) Faults() []land.Fault {
	if r.Block != nil {
		return r.Block.Faults
	}
	return r.Asset.Faults()
}
