package entity

import (
	"errors"
	"time"

	"portalscope/world"
	"portalscope/world/enum"
)

const (
	// Reach is how near its point a walk ends, in metres, unless it is blocked.
	Reach = 0.05

	onPoint      = 0.005                  // metres; a walk that can get this near, does
	blockedAfter = 500 * time.Millisecond // without getting Reach nearer
	airPatience  = 20                     // times as long with no ground to push against
	longestPace  = 4.0 / 30               // metres a sweep, so that a fast runner stops as near a wall as a slow one
	longestWalk  = 50_000                 // metres: more than the world's width
)

// Goal is something that a script has told the player to do.
type Goal struct {
	Kind    GoalKind
	Outcome Outcome
	Point   world.Position // of a walk; its height means nothing
	Heading float32        // of a turn
	Power   float32        // of a jump

	Started   bool // false while the server's movement or a transit holds it up
	Clockwise bool
	Nearest   float32       // the distance when it last made progress
	Stuck     time.Duration // since then
}

// GoalKind says what a Goal is.
type GoalKind uint8

// The kinds of goal.
const (
	WalkTo GoalKind = iota + 1
	Face
	Jump
)

func (k GoalKind) String() string { return enum.Name(k, "", "walkto", "face", "jump") }

// Outcome says how a Goal stands. It is zero before the first.
type Outcome uint8

// The outcomes of a goal.
const (
	Pursuing Outcome = iota + 1
	Reached
	Blocked     // a walk got no nearer for half a second, or a jump was refused
	Interrupted // by a key, a teleport, death or another goal
)

func (o Outcome) String() string {
	return enum.Name(o, "", "pursuing", "reached", "blocked", "interrupted")
}

// ErrCannotMove is returned for a goal set while there is no player, or one that is frozen or following.
var ErrCannotMove = errors.New("the player cannot be moved now")

// goals pursues and judges the player's goal.
type goals struct {
	*objects
	goal    *Goal
	steered *bool // as in Player
}

func (gs *goals) beginGoal(g Goal) {
	gs.endGoal(Interrupted)
	g.Outcome = Pursuing
	*gs.goal = g
}

func (gs *goals) restartGoal() { gs.goal.Started = false }

// startGoal takes the first step of a goal, or of one that the server held up.
func (gs *goals) startGoal(leap func(power float32) bool) {
	g, me := gs.goal, gs.me
	g.Started = true
	switch g.Kind {
	case WalkTo:
		g.Nearest, g.Stuck = gs.toGoal().Len(), 0
		gs.faceGoal()
	case Face:
		me.Motion.Aim = turnBetween(me.Body.Position.Rot.Heading(), g.Heading)
		g.Clockwise = me.Motion.Aim > 0
	case Jump:
		// It is over before the leap, so that the keys give the leap its direction.
		g.Outcome = Reached
		leapt := leap(g.Power)
		if !leapt {
			g.Outcome = Blocked
		}
		gs.emit(Event{Kind: GoalEnded, To: me.Body.Position})
	}
}

func (gs *goals) toGoal() world.Vec3 {
	return gs.me.Body.Position.OffsetTo(gs.goal.Point).Flat()
}

// faceGoal turns the body to its point at once, so that the path is straight. The picture follows.
func (gs *goals) faceGoal() {
	if to, at := gs.toGoal(), &gs.me.Body.Position; to.Len() > Reach {
		m := &gs.me.Motion
		m.Twist = turnBetween(to.Heading(), at.Rot.Heading()+m.Twist)
		if abs(m.Twist) < facingSlack {
			m.Twist = 0
		}
		at.Rot = world.Facing(to.Heading())
	}
}

// judgeGoal ends a goal that has been reached or cannot be.
func (gs *goals) judgeGoal() {
	g, me := gs.goal, gs.me
	if g.Outcome != Pursuing || !g.Started {
		return
	}
	if g.Kind == Face {
		if me.Motion.Aim == 0 {
			me.Body.Position.Rot = world.Facing(g.Heading)
			gs.endGoal(Reached)
		}
		return
	}
	left, grounded := gs.toGoal().Len(), me.Body.Grounded()
	switch {
	case left <= g.Nearest-Reach:
		g.Nearest, g.Stuck = left, 0
	case grounded:
		g.Stuck += tick
	default:
		g.Stuck += tick / airPatience
	}
	switch stuck := g.Stuck >= blockedAfter-tick/2; {
	case grounded && left <= onPoint, stuck && left <= Reach:
		gs.endGoal(Reached)
	case stuck:
		gs.endGoal(Blocked)
	}
}

// holdGoal lets time pass for a goal while there is no ground to pursue it on.
func (gs *goals) holdGoal(dt time.Duration) {
	if g := gs.goal; g.Outcome == Pursuing {
		g.Stuck += dt / airPatience
		if g.Stuck >= blockedAfter {
			gs.endGoal(Blocked)
		}
	}
}

func (gs *goals) endGoal(outcome Outcome) {
	g, me := gs.goal, gs.me
	if g.Outcome != Pursuing {
		return
	}
	g.Outcome = outcome
	if g.Started && !*gs.steered {
		me.halt()
		if outcome != Interrupted {
			// A stopping animation would carry the body past its point.
			me.show()
			me.Motion.Animator.SkipLinks()
			if me.Body.Grounded() {
				me.Body.Velocity = world.Vec3{}
			}
		}
	}
	gs.emit(Event{Kind: GoalEnded, To: me.Body.Position})
}
