// Package teleport owns the arrival and cover machines and the timeline that they
// leave behind. The machines touch nothing themselves: time and readiness go in,
// and what the client must do comes out as values.
package teleport

import (
	"fmt"
	"time"

	"portalscope/app/frame"
	"portalscope/world"
)

// Deadline is how much frame time a transit waits, for its destination and then
// again for that to load, before the player is let go regardless.
const Deadline = 10 * time.Second

// keptTransits bounds the timeline's history.
const keptTransits = 64

// Orders is what the client must do after a call, in this order.
type Orders struct {
	Recentre      bool // stream around the destination, with the priority lane on it
	Ended         bool // the hold is over: act on the outcome
	LoginComplete bool
	Materialise   bool // give control back and clear the priority lane
}

// Arrival is the state of the transit in progress, and the record of earlier ones.
type Arrival struct {
	InTransit bool
	Phase     frame.Phase
	Cover     Cover
	Waited    time.Duration
	Outcome   frame.Outcome   // of the last hold that ended
	Current   frame.Transit   // the one in progress, or else the last
	Earlier   []frame.Transit `plain:"log"`
}

// NewArrival is the state before any login.
func NewArrival() Arrival {
	return Arrival{Phase: frame.Idle, Cover: Cover{State: frame.CoverOff}}
}

// Begin starts a transit. One that is under way is given up, and the two share the
// later one's LoginComplete: an earlier one would make the server show a player
// who cannot yet see.
func (a *Arrival) Begin(cause frame.Cause, now frame.Moment, style frame.CoverStyle) {
	a.supersede("another teleport began")
	if a.Current.Number > 0 {
		a.Earlier = frame.Append(a.Earlier, keptTransits, a.Current)
	}
	a.Current = frame.Transit{Number: a.Current.Number + 1, Cause: cause}
	a.Current.Marks[frame.StageMessage] = now
	a.InTransit, a.Phase, a.Waited = true, frame.Idle, 0
	a.Cover.raise(style, cause != frame.ByLogin)
}

// Abandon ends a transit because the player has left the world. Nothing of it is
// left for the next login but its line in the timeline.
func (a *Arrival) Abandon() {
	a.supersede("the player left the world")
	a.InTransit, a.Phase, a.Waited = false, frame.Idle, 0
	a.Cover = Cover{State: frame.CoverOff}
}

func (a *Arrival) supersede(why string) {
	if a.InTransit && a.Current.Outcome == "" {
		a.Current.Outcome, a.Current.Problem = frame.Superseded, why
	}
}

// Aim names the destination of the transit in progress. Another place restarts the
// hold, and a repeat changes nothing.
func (a *Arrival) Aim(destination world.Position, now frame.Moment, announce frame.Announce) Orders {
	t := &a.Current
	if !a.InTransit || t.Marks[frame.StageAim].Reached() && samePlace(t.Destination, destination) {
		return Orders{}
	}
	announced := t.Marks[frame.StageLoginComplete]
	*t = frame.Transit{Number: t.Number, Cause: t.Cause, Destination: destination, Marks: [frame.Stages]frame.Moment{
		frame.StageMessage: t.Marks[frame.StageMessage], frame.StageAim: now, frame.StageLoginComplete: announced,
	}}
	a.Phase, a.Waited = frame.Holding, 0
	a.Cover.raise(a.Cover.Style, true)

	orders := Orders{LoginComplete: announce == frame.AtAim && a.announce(now)}
	if err := refusal(destination); err != nil {
		a.endHold(frame.Refused, err.Error(), now)
		orders.Ended = true
	} else {
		orders.Recentre = true
	}
	return orders
}

// refusal says why a destination leads to no landblock. With only its cell number wrong
// it does lead to one, and is found impossible there.
func refusal(to world.Position) error {
	if to.Cell != 0 && !to.Cell.Valid() {
		to.Cell = to.Cell.Landblock().LandCell(0, 0)
	}
	return to.Check()
}

// samePlace compares by text, under which a position with a NaN equals its repeat.
func samePlace(a, b world.Position) bool {
	return a.Cell == b.Cell && a.Origin.String() == b.Origin.String()
}

// Step advances one frame. With hold off the player is placed without waiting.
func (a *Arrival) Step(dt time.Duration, now frame.Moment, readiness frame.Readiness, hold bool) Orders {
	if !a.InTransit {
		return Orders{}
	}
	var orders Orders
	// The frame of the aim always holds, so that a trace shows every phase.
	if a.Phase != frame.Placing && now != a.Current.Marks[frame.StageAim] {
		a.Waited += dt
		if outcome, problem := a.judge(readiness, hold); outcome != "" {
			a.endHold(outcome, problem, now)
			orders.Ended = true
		}
	}
	a.Cover.step(dt, a.Phase == frame.Placing)
	if a.Phase == frame.Placing && a.Cover.State == frame.CoverOff && now != a.Current.Marks[frame.StagePlaced] {
		a.InTransit, a.Phase = false, frame.Idle
		a.Current.Marks[frame.StageControl] = now
		orders.LoginComplete, orders.Materialise = a.announce(now), true
	}
	return orders
}

// judge returns no outcome while the hold should go on.
func (a *Arrival) judge(readiness frame.Readiness, hold bool) (outcome frame.Outcome, problem string) {
	awaited, waiting := readiness.Awaited()
	switch {
	case a.Phase == frame.Idle && a.Waited >= Deadline:
		return frame.Late, fmt.Sprintf("the server named no destination within %v of starting the teleport in frame %d", Deadline, a.Current.Marks[frame.StageMessage].Frame)
	case a.Phase == frame.Idle:
		return "", ""
	case readiness.Impossible != "":
		return frame.Impossible, readiness.Impossible
	case !waiting:
		return frame.Ready, ""
	case !hold:
		return frame.Late, "the hold is turned off, and " + awaited.Detail
	case a.Waited >= Deadline:
		return frame.Late, fmt.Sprintf("after %v, %s", Deadline, awaited.Detail)
	}
	return "", ""
}

func (a *Arrival) endHold(outcome frame.Outcome, problem string, now frame.Moment) {
	a.Phase, a.Outcome = frame.Placing, outcome
	a.Current.Outcome, a.Current.Problem = outcome, problem
	a.Current.Marks[frame.StagePlaced] = now
}

// Fail records that a destination which had loaded has no room for the body.
func (a *Arrival) Fail(problem string) {
	a.Outcome, a.Current.Outcome, a.Current.Problem = frame.Impossible, frame.Impossible, problem
}

// Mark records the first time that a stage of the destination's loading is reached.
func (a *Arrival) Mark(stage frame.Stage, at frame.Moment) {
	if !a.Current.Marks[stage].Reached() {
		a.Current.Marks[stage] = at
	}
}

// announce reports whether this transit's LoginComplete is still to be sent, and takes it as sent.
func (a *Arrival) announce(now frame.Moment) bool {
	due := !a.Current.Marks[frame.StageLoginComplete].Reached()
	a.Mark(frame.StageLoginComplete, now)
	return due
}

// Remaining is the frame time left before the transit is late, or zero when nothing is awaited.
func (a *Arrival) Remaining() time.Duration {
	if !a.InTransit || a.Phase == frame.Placing {
		return 0
	}
	return Deadline - a.Waited
}
