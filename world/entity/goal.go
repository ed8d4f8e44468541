package entity

import (
	"errors"
	"fmt"
	"time"

	"portalscope/world"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/enum"
	"portalscope/world/pmath"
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

// WalkTo runs straight at a point of the landblock that the player is in. Like every goal it
// starts in the next step, waits for a movement of the server's to finish, and is over
// when Player.Goal.Outcome is no longer Pursuing.
func (w *World) WalkTo(x, y float32) error {
	if !(abs(x) <= longestWalk && abs(y) <= longestWalk) {
		return fmt.Errorf("cannot walk to %v %v: each must be a number within %d m", x, y, longestWalk)
	}
	at, _ := w.Where()
	at.Frame = world.At(world.V(x, y, 0))
	return w.setGoal(Goal{Kind: WalkTo, Point: at})
}

// Face turns to a heading, in degrees clockwise from north.
func (w *World) Face(heading float32) error {
	if !finite(heading) {
		return fmt.Errorf("cannot face %v degrees", heading)
	}
	return w.setGoal(Goal{Kind: Face, Heading: turnBetween(0, heading)})
}

// Jump leaps with a power from 0 to 1. The goal is reached as the feet leave the ground.
func (w *World) Jump(power float32) error {
	if !(power >= 0 && power <= 1) {
		return fmt.Errorf("a jump's power is from 0 to 1, not %v", power)
	}
	return w.setGoal(Goal{Kind: Jump, Power: power})
}

func (w *World) setGoal(g Goal) error {
	p := &w.state.Player
	if w.me == nil || p.Frozen || p.Following {
		return ErrCannotMove
	}
	w.endGoal(Interrupted)
	g.Outcome = Pursuing
	p.Goal, p.Posture = g, 0
	return nil
}

// startGoal takes the first step of a goal, or of one that the server held up.
func (w *World) startGoal() {
	p, me := &w.state.Player, w.me
	g := &p.Goal
	if g.Outcome != Pursuing || g.Started {
		return
	}
	g.Started = true
	switch g.Kind {
	case WalkTo:
		p.Autorun = false
		g.Nearest, g.Stuck = w.toGoal().Len(), 0
		w.faceGoal()
	case Face:
		p.Autorun = false
		me.Motion.Aim = turnBetween(me.Body.Position.Rot.Heading(), g.Heading)
		g.Clockwise = me.Motion.Aim > 0
	case Jump:
		// It is over before the leap, so that the keys give the leap its direction.
		g.Outcome = Reached
		if !w.leap(g.Power) {
			g.Outcome = Blocked
		}
		w.emit(Event{Kind: GoalEnded, To: me.Body.Position})
	}
}

func (w *World) toGoal() world.Vec3 {
	return w.me.Body.Position.OffsetTo(w.state.Player.Goal.Point).Flat()
}

// faceGoal turns the body to its point at once, so that the path is straight. The picture follows.
func (w *World) faceGoal() {
	if to, at := w.toGoal(), &w.me.Body.Position; to.Len() > Reach {
		m := &w.me.Motion
		if m.Twist = turnBetween(to.Heading(), at.Rot.Heading()+m.Twist); abs(m.Twist) < facingSlack {
			m.Twist = 0
		}
		at.Rot = world.Facing(to.Heading())
	}
}

// walk is one tick of a WalkTo. It goes at the nominal speed and not by root motion, so
// that a script does the same whenever the animations arrive.
func (w *World) walk() {
	me := w.me
	length := motion.RunSpeed * w.state.Player.Sheet.RunRate() * me.Scale * seconds(tick)
	paces := min(max(1, pmath.Ceil(float64(length/longestPace)-1e-3)), 16)
	if !me.Body.Grounded() {
		// A whole tick, for in a shorter one a fall never gets past the speed at which bodies are stopped.
		w.sweepPlayer(world.Vec3{}, tick)
		paces = 0
	}
	for i := 0; i < paces && me.Body.Grounded(); i++ {
		me.Body.Velocity = world.Vec3{} // no skidding on after a drop
		to := w.toGoal()
		w.sweepPlayer(to.Unit().Scale(min(to.Len(), length/float32(paces))), tick/time.Duration(paces))
	}
	w.faceGoal()
}

// judgeGoal ends a goal that has been reached or cannot be.
func (w *World) judgeGoal() {
	g, me := &w.state.Player.Goal, w.me
	if g.Outcome != Pursuing || !g.Started {
		return
	}
	if g.Kind == Face {
		if me.Motion.Aim == 0 {
			me.Body.Position.Rot = world.Facing(g.Heading)
			w.endGoal(Reached)
		}
		return
	}
	left, grounded := w.toGoal().Len(), me.Body.Grounded()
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
		w.endGoal(Reached)
	case stuck:
		w.endGoal(Blocked)
	}
}

// holdGoal lets time pass for a goal while there is no ground to pursue it on.
func (w *World) holdGoal(dt time.Duration) {
	if g := &w.state.Player.Goal; g.Outcome == Pursuing {
		if g.Stuck += dt / airPatience; g.Stuck >= blockedAfter {
			w.endGoal(Blocked)
		}
	}
}

func (w *World) endGoal(outcome Outcome) {
	p, me := &w.state.Player, w.me
	if p.Goal.Outcome != Pursuing {
		return
	}
	p.Goal.Outcome = outcome
	if p.Goal.Started && !p.Steered {
		w.halt(me)
		if outcome != Interrupted {
			// A stopping animation would carry the body past its point.
			w.show(me)
			me.Motion.Animator.SkipLinks()
			if me.Body.Grounded() {
				me.Body.Velocity = world.Vec3{}
			}
		}
	}
	w.emit(Event{Kind: GoalEnded, To: me.Body.Position})
}
