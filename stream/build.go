package stream

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/land"
)

// Faults is what the fault lab does to builds. The zero value is nothing.
type Faults struct {
	Delays   map[world.LandblockID]int // frames for which a landblock's build is held
	DelayAll int                       // the same for every other landblock
	Fail     []world.LandblockID
	Records  land.Sabotage
}

// Sabotage is what was done to one build.
type Sabotage struct {
	Fail    bool
	Records land.Sabotage
}

func (f Faults) delayFor(job Job) int {
	if !job.ForBlock() {
		return 0
	}
	if frames, ok := f.Delays[job.Block]; ok {
		return frames
	}
	return f.DelayAll
}

func (f Faults) sabotageFor(job Job) *Sabotage {
	s := Sabotage{Fail: job.ForBlock() && slices.Contains(f.Fail, job.Block), Records: f.Records}
	if reflect.ValueOf(s).IsZero() {
		return nil
	}
	return &s
}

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
		case sabotage.Fail, slices.Contains(sabotage.Records.Hide, job.Asset), slices.Contains(sabotage.Records.Corrupt, job.Asset):
			err = errSabotaged
		case job.Kind == Record:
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
