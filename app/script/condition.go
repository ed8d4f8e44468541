package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/plaintext"
	"portalscope/world/kit/slice"
)

// When reads a condition: the name of an invariant, all for any of them, or an expression.
func When(text string) (host.Breakpoint, error) {
	point, e, err := when(text)
	if err == nil && e != nil {
		err = e.Doubt
	}
	return point, err
}

// when also returns the expression, if it is one.
func when(text string) (point host.Breakpoint, e *expression.Expression, err error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if slices.Contains(checkNames(), name) {
		return host.Breakpoint{Text: name, Holds: brokenNow(name)}, nil, nil
	}
	e, err = compileCommented(whenBroken(text))
	if like := plaintext.Suggest(name, slices.Concat(checkNames(), ownInvariants())); err != nil && like != "" {
		err = fmt.Errorf("%.40q is neither an invariant nor an expression%s", text, like)
	}
	if err != nil {
		return point, nil, err
	}
	value, err := e.Value(nil, expression.Of(new(frame.Snapshot)))
	if _, isCondition := value.(bool); err == nil && value != nil && !isCondition {
		return point, nil, fmt.Errorf("%.80s is a value such as %.40s, not true or false", e.Text, e.Show(value))
	}
	return breakpointOf(e), e, nil
}

func breakpointOf(e *expression.Expression) host.Breakpoint {
	between := func(before, now *frame.Snapshot) bool {
		holds, _ := e.Holds(expression.Of(before), expression.Of(now))
		return holds
	}
	point := host.Breakpoint{Text: e.Text, Objects: e.Needs&expression.Objects != 0}
	point.Holds = func(now *frame.Snapshot) bool { return between(nil, now) }
	if e.Needs&expression.Before != 0 {
		point.Between = between
	}
	return point
}

func checkNames() []string {
	names := slice.Map(check.All(), func(c check.Invariant) string { return string(c.Name) })
	return append([]string{allChecks}, names...)
}

func brokenNow(name string) func(*frame.Snapshot) bool {
	return func(now *frame.Snapshot) bool {
		return slices.ContainsFunc(now.Broken, func(v frame.Violation) bool {
			return v.Frame == now.Frame && v.Is(name)
		})
	}
}

// happened is a failure that is not the fault of the line at which it was noticed.
type happened struct {
	error
	condition frame.Condition
}

// ending is the lines by which another build can try a script's last line again: that line,
// and the waits between it and the last line that did anything. Frames are no measure of
// when it is due, since a fix may change how long things take.
type ending struct {
	lines []string
	from  int
	waits bool // all of them do
}

// Words that wait, and words that only look.
var (
	waiting = []string{"wait", "step", "arrive"}
	looking = []string{"expect", "print", "snapshot", "allow", "check", "never", "explain", "plot", "watch", "mark", "marks"}
)

func wordOf(line string) string {
	word, _ := cutWord(strings.ToLower(line))
	return word
}

func (e *ending) begin(line string, s *Session) {
	const mostLines = 16
	e.lines = slices.DeleteFunc(e.lines, func(passed string) bool { return slices.Contains(looking, wordOf(passed)) })
	if !e.waits || len(e.lines) == 0 || len(e.lines) >= mostLines {
		e.lines, e.from = nil, s.Host.Shown().Frame
	}
	word := wordOf(line)
	if word == "arrive" { // a run that starts here was not told to expect a transit
		e.lines = append(e.lines, fmt.Sprint("wait teleport.count >= ", s.awaited))
	}
	e.lines = append(e.lines, line)
	e.waits = slices.Contains(waiting, word) || slices.Contains(looking, word)
}

func (e *ending) condition(failure error) frame.Condition {
	if h, ok := errors.AsType[happened](failure); ok {
		return h.condition
	}
	if len(e.lines) == 0 || !repeatable(e.lines[len(e.lines)-1]) {
		return frame.Condition{}
	}
	return frame.Condition{Fails: strings.Join(e.lines, "\n"), From: e.from}
}

// repeatable reports whether a line may be kept in a bug file and run by whoever opens it:
// it holds nothing private, writes no file and does not move about in time.
func repeatable(line string) bool {
	word := wordOf(line)
	plays := slices.ContainsFunc(slices.Concat(playWords, gameWords), func(w Word) bool { return w.Name == word })
	return plays && word != "say" || slices.Contains(waiting, word) || word == "expect" || word == "reload" || word == "recheck"
}

// Ending reads the lines that a condition Fails.
func (t *Table) Ending(condition frame.Condition) (*Script, error) {
	for line := range strings.Lines(strings.ReplaceAll(condition.Fails, "\r", "\n")) {
		if !repeatable(strings.TrimSpace(line)) {
			return nil, fmt.Errorf("a condition cannot have the line %.60q", line)
		}
	}
	script, err := t.Read("its condition", strings.NewReader(condition.Fails))
	if err == nil {
		script.midway = true
	}
	return script, err
}
