package stream

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"portalscope/world"
	"portalscope/world/land"
)

// Faults is what the fault lab does to builds. The zero value is nothing.
type Faults struct {
	Delays   map[world.LandblockID]int // frames for which a landblock's build is held
	DelayAll int                       // the same for every other landblock
	// Jitter is the most frames for which any build is held besides. How many follows from the seed and the job.
	Jitter     int
	JitterSeed uint64
	Fail       []world.LandblockID
	Records    land.Sabotage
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
	jitter := 0
	if f.Jitter > 0 {
		what := uint64(job.Kind)<<48 | uint64(job.Block)<<32 | uint64(job.Asset)
		jitter = rand.New(rand.NewPCG(f.JitterSeed, what)).IntN(f.Jitter + 1)
	}
	if !job.ForBlock() {
		return jitter
	}
	if frames, ok := f.Delays[job.Block]; ok {
		return frames + jitter
	}
	return f.DelayAll + jitter
}

func (f Faults) sabotageFor(job Job) *Sabotage {
	s := Sabotage{Fail: job.ForBlock() && slices.Contains(f.Fail, job.Block), Records: f.Records}
	if reflect.ValueOf(s).IsZero() {
		return nil
	}
	return &s
}
