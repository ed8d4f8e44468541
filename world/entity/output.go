package entity

import (
	"fmt"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/enum"
)

// Output is what a World has to say, each list in the order in which it happened.
type Output struct {
	Send   []msg.GameAction // for the server; the caller numbers them
	Wants  []dat.ID         // assets to load; an id is not named again until it has been answered
	Events []Event
	Hooks  []Hook
}

// ledger is a World's clock, its counts and its output.
type ledger struct {
	now    time.Duration
	counts Counts
	out    Output
}

// Now is the sum of all steps.
func (l *ledger) Now() time.Duration { return l.now }

// Counts tallies the messages so far.
func (l *ledger) Counts() Counts { return l.counts }

// Take returns the output since the last call.
func (l *ledger) Take() Output {
	out := l.out
	l.out = Output{}
	return out
}

// Reuse lets later output write over the Hooks that Take gave, of which a crowd makes many.
func (l *ledger) Reuse(hooks []Hook) {
	if len(l.out.Hooks) == 0 {
		l.out.Hooks = hooks[:0]
	}
}

// Hook is an animation's hook that an object has just passed, such as a footfall.
type Hook struct {
	Object world.ObjectID
	*dat.Hook
}

// Event is something that the client must act on, or that a user should be able to see.
type Event struct {
	Kind     EventKind
	Object   world.ObjectID
	From, To world.Position
	Seq      msg.Seq
	Cause    Cause  // of a Destination
	Problem  string // why it was refused or cannot be used
}

// Gap is the distance between the event's two positions, in metres.
func (e Event) Gap() float32 { return e.From.OffsetTo(e.To).Len() }

// EventKind says what an Event is, and so which of its fields count.
type EventKind uint8

// The kinds of event. The first two freeze the player; see World.Arrive and World.Resume.
const (
	// TeleportBegun: the server announced a teleport with Seq, and has not yet said where to.
	TeleportBegun EventKind = iota + 1
	// Destination: the player is to go To. Seq is the new teleport sequence. The position
	// is as the server sent it; Problem is set if no body could be there.
	Destination
	// Echoed: the server confirmed that the player is at To.
	Echoed
	// Corrected: the server moved the player From one place To another, with the forced
	// position sequence Seq. It has been applied, and will be echoed.
	Corrected
	// Settled: after Await or a correction, the body that was claimed to be at From stands at To.
	// With a Problem it was rescued instead, or, where nothing could hold it, is frozen.
	Settled
	// StalePosition: a position To of the player, with teleport sequence Seq, was out of date.
	StalePosition
	// NotEchoed: the server never confirmed the reported position To. Its last was From.
	NotEchoed
	// Refused: a message about Object was not taken, because of Problem.
	Refused
	// UnknownObject: the first update came for an Object that is not held.
	UnknownObject
	// PortalTouched: the player, at To, has begun to touch the portal Object.
	PortalTouched
	// JumpRefused: the player could not jump, because of Problem.
	JumpRefused
	// GoalEnded: the player's goal ended at To. Player.Goal says how.
	GoalEnded
)

func (k EventKind) String() string {
	return enum.Name(k, "", "teleport begun", "destination", "echoed", "corrected", "settled", "stale position", "not echoed",
		"refused", "unknown object", "portal touched", "jump refused", "goal ended")
}

// Cause says why a position is a Destination.
type Cause uint8

// The causes of a Destination.
const (
	Login       Cause = iota + 1 // the player's object was created
	Announced                    // it follows a TeleportBegun
	Unannounced                  // an admin move, or a position that overtook its announcement: no TeleportBegun comes
	Redirected                   // the transit under way now leads somewhere else
)

func (c Cause) String() string {
	return enum.Name(c, "", "login", "announced", "unannounced", "redirected")
}

// String is the event as a line for a log.
func (e Event) String() string {
	at := func(p world.Position) string { return fmt.Sprintf("%v %v", p.Cell, p.Origin) }
	text := e.Kind.String()
	switch e.Kind {
	case TeleportBegun:
		text += fmt.Sprintf(" (sequence %d)", e.Seq)
	case Destination:
		text += fmt.Sprintf(" %s (%v, sequence %d)", at(e.To), e.Cause, e.Seq)
	case Corrected:
		text += fmt.Sprintf(" by %.2f m from %s to %s (UpdatePosition, forced sequence %d)", e.Gap(), at(e.From), at(e.To), e.Seq)
	case NotEchoed:
		text += fmt.Sprintf(": %s; the server last had %s", at(e.To), at(e.From))
	case Echoed, Settled, StalePosition, GoalEnded:
		text += " at " + at(e.To)
	case Refused, UnknownObject, PortalTouched:
		text += " " + e.Object.String()
	}
	if e.Problem != "" {
		text += ": " + e.Problem
	}
	return text
}

func (l *ledger) emit(e Event) { l.out.Events = append(l.out.Events, e) }

func (l *ledger) refuse(id world.ObjectID, problem string) {
	l.counts.Refused++
	l.emit(Event{Kind: Refused, Object: id, Problem: problem})
}

func (l *ledger) believable(a *actor, p world.Position) bool {
	err := p.Check()
	if err != nil {
		l.refuse(a.ID, err.Error())
	}
	return err == nil
}

// advanceSeq takes a sequence number if it is newer, and counts the update as stale if not.
func (l *ledger) advanceSeq(have *msg.Seq, got msg.Seq) bool {
	if !got.After(*have) {
		l.counts.Stale++
		return false
	}
	*have = got
	return true
}
