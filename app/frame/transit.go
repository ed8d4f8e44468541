package frame

import (
	"time"

	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Phase is where an arrival stands.
type Phase string

// The arrival's phases.
const (
	Idle    Phase = "Idle"    // no destination is known
	Holding Phase = "Holding" // waiting for the destination to load
	Placing Phase = "Placing" // placed, and waiting for the cover to lift
)

// Outcome is how a hold ended.
type Outcome string

// The outcomes. It is empty until the first hold ends.
const (
	Ready      Outcome = "ready"
	Impossible Outcome = "impossible"
	Late       Outcome = "late"
	Refused    Outcome = "refused"
	Superseded Outcome = "superseded" // by another teleport or a logout; only the timeline shows it
)

// CoverState is what hides the world during a transit.
type CoverState string

// The cover's states, in order.
const (
	CoverOff       CoverState = "Off"
	WorldFadeOut   CoverState = "WorldFadeOut"
	TunnelFadeIn   CoverState = "TunnelFadeIn"
	Tunnel         CoverState = "Tunnel"
	TunnelContinue CoverState = "TunnelContinue"
	TunnelFadeOut  CoverState = "TunnelFadeOut"
	WorldFadeIn    CoverState = "WorldFadeIn"
)

// CoverLook is the cover as the renderer needs it.
type CoverLook struct {
	Tunnel bool          // the tunnel is drawn instead of the world
	Clock  time.Duration // how long the tunnel has been running
	Fade   float32       // 0 clear to 1 black
	Warp   float32       // 0 the normal field of view to 1 the widest
}

// Cause is what began a transit.
type Cause string

// The causes.
const (
	ByLogin    Cause = "login"
	ByTeleport Cause = "teleport"
)

// Stage is a point on a transit's timeline.
type Stage int

// The stages, in their usual order.
const (
	StageMessage Stage = iota
	StageAim
	StageQueued
	StageStarted
	StageBuilt
	StageApplied
	StageHydrated
	StagePlaced
	StageLoginComplete
	StageControl
	Stages // how many there are
)

func (s Stage) String() string {
	return [Stages]string{
		"message", "aim", "queued", "build started", "built", "applied", "hydrated", "placed", "LoginComplete", "control",
	}[s]
}

// Moment is a frame and a reading of the host's wall clock.
type Moment = stream.Moment

// Transit is the record of one teleport or login.
type Transit struct {
	Number      int // from 1
	Cause       Cause
	Destination world.Position // as the server named it
	Outcome     Outcome
	Problem     string // what failed, for any outcome but ready
	Marks       [Stages]Moment
	Landed      world.Position // where the body was put; no cell if it was not moved
	Lift        float32        // metres by which it was raised onto the ground
}

// Term is one condition of the destination's readiness.
type Term struct {
	Name   string `json:"name"`
	Met    bool   `json:"met"`
	Detail string `json:"detail"`
}

// Readiness is the one answer that both the hold and the cover act on.
type Readiness struct {
	Terms      []Term
	Impossible string // why the destination can never be ready
}

// Awaited is the first term that is not met.
func (r Readiness) Awaited() (Term, bool) {
	return slice.Find(r.Terms, func(term Term) bool { return !term.Met })
}
