package stream

import (
	"reflect"
	"slices"

	"portalscope/world"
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

// fails reports whether nothing at all is to be built. A landblock does without its spoiled records.
func (s *Sabotage) fails(job Job) bool {
	spoiled := slices.Contains(s.Records.Hide, job.Asset) || slices.Contains(s.Records.Corrupt, job.Asset)
	return s.Fail || job.Kind == Record && spoiled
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
