package frame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Condition says what a bug is, so that another build can be asked whether it still has it.
// One of When, Fails and Panics is set; the zero Condition is none.
type Condition struct {
	When   string // the name of an invariant that breaks, or an expression that is true
	Fails  string // the last lines of a script, which fail when they are given after frame From
	Panics bool

	From, To int // the frames in which it counts; 0 leaves that end open
}

// Covers reports whether the condition counts in a frame.
func (c Condition) Covers(frame int) bool { return frame >= c.From && (c.To == 0 || frame <= c.To) }

// LastLine is the line of Fails that failed. Those before it only wait.
func (c Condition) LastLine() string { return c.Fails[strings.LastIndex(c.Fails, "\n")+1:] }

// String is the condition as a user would write it, or empty for none.
func (c Condition) String() string {
	switch {
	case c.Panics:
		return "a panic"
	case c.Fails != "":
		return fmt.Sprintf("a failure of %q", c.LastLine())
	}
	return c.When
}

// Is reports whether a condition names the violation's invariant, or is "all" and the violation counts.
func (v Violation) Is(condition string) bool {
	return condition == string(v.Check) || condition == "all" && !v.Watched
}

// Nearest is the violation that a bug at a frame is most likely about.
func Nearest(broken []Violation, frame int) (nearest Violation, ok bool) {
	if len(broken) == 0 {
		return nearest, false
	}
	distance := func(v Violation) int { return max(v.Frame-frame, frame-v.Frame) }
	return slices.MinFunc(broken, func(a, b Violation) int { return cmp.Compare(distance(a), distance(b)) }), true
}
