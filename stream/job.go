package stream

import (
	"fmt"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/enum"
	"portalscope/world/land"
)

// Moment is a frame and a reading of the host's wall clock. Frames count from 1,
// so the zero Moment is one that has not come.
type Moment struct {
	Frame int
	At    time.Duration
}

// Reached reports whether the moment has come.
func (m Moment) Reached() bool { return m.Frame > 0 }

// Kind is what a job builds.
type Kind uint8

// The kinds of job. Recordings hold their numbers.
const (
	Nothing Kind = iota
	Terrain      // a landblock of the far window
	Whole        // a landblock with all that stands on it
	Record       // a model, motion table or effect that a server object needs
)

func (k Kind) String() string { return enum.Name(k, "nothing", "terrain", "whole", "record") }

// Ticket tells jobs apart, so that the result of one that was cancelled is never
// taken for that of a later job for the same thing.
type Ticket uint32

// Job is one build.
type Job struct {
	Ticket Ticket
	Kind   Kind
	Block  world.LandblockID // for Terrain and Whole
	Asset  dat.ID            // for Record
}

// ForBlock reports whether the job builds a landblock.
func (j Job) ForBlock() bool { return j.Kind == Terrain || j.Kind == Whole }

func (j Job) String() string {
	if j.ForBlock() {
		return fmt.Sprintf("landblock %v", j.Block)
	}
	return fmt.Sprintf("%v %v", j.Kind, j.Asset)
}

// Orders is what one Step asks of the Loader.
type Orders struct {
	Start  []Job
	Cancel []Ticket
	Focus  Focus
}

// Focus sets the order of builds and applies.
type Focus struct {
	Centre world.LandblockID
	Lane   []world.LandblockID // the priority lane: a destination, then the neighbours within reach of it
	InTurn bool                // no priorities at all: first come, first served
	Budget int                 // landblocks applied in a frame besides the lane; 0 is no limit
}

// Timing follows one job from the queue to the frame that applied it.
type Timing struct {
	Queued, Started, Built, Applied Moment
}

// Stage is how far a job has come.
type Stage uint8

// The stages of a job.
const (
	Queued Stage = iota
	Building
	InOutbox
	Applied
)

func (s Stage) String() string {
	return enum.Name(s, "queued", "being built", "waiting in the outbox", "applied")
}

// Stage is the latest one reached.
func (t Timing) Stage() Stage {
	switch {
	case t.Applied.Reached():
		return Applied
	case t.Built.Reached():
		return InOutbox
	case t.Started.Reached():
		return Building
	}
	return Queued
}

// BuildTime is how long a worker spent on an applied job.
func (t Timing) BuildTime() time.Duration { return t.Built.At - t.Started.At }

// ApplyLatency is how long an applied job waited in the outbox.
func (t Timing) ApplyLatency() time.Duration { return t.Applied.At - t.Built.At }

// Event says that a job has come further. One that is Applied carries its result.
type Event struct {
	Job      Job
	Timing   Timing
	Sabotage *Sabotage // what the fault lab did to this build, so that a replay can do the same
	Result   Result    // a recording leaves this out, and a replay builds it again
}

// Result is what a job built. It is immutable.
type Result struct {
	Block   *land.Block
	Asset   entity.Asset
	Failure string // why nothing was built
}
