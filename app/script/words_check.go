package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/schema"
	"portalscope/world/kit/slice"
)

const (
	allChecks = "all"
	maxSteps  = 100_000_000 // nineteen days of frames
)

// checkWords look at the frame that is shown.
var checkWords = []Word{
	{"wait", "EXPR", "Waits until the expression is true, for 30 s at most", withExpression(waitUntil)},
	{"expect", "EXPR", "Fails unless the expression is true now", withExpression(expect)},
	{"never", "EXPR", "Fails the script if the expression is true in any frame from now on", withExpression(never)},
	{"print", "EXPR", "Prints the expression's value", withExpression(printValue)},
	{"snapshot", "", "Prints the current snapshot as one JSON line", NoArguments(printSnapshot)},
	{"allow", "CHECK", "Lets an invariant break without failing the script; all for every one", withChecks(allow)},
	{"check", "CHECK", "Makes an invariant that is only watched fail the script too; all for every one", withChecks(count)},
	{"quit", "", "Ends the run", NoArguments(func(*Session) (Wait, error) { return nil, ErrQuit })},
}

func waitUntil(s *Session, e *expression.Expression) (Wait, error) {
	return within(s, func(*frame.Snapshot) (bool, error) { return e.Holds(s.shown(e)) },
		func(*frame.Snapshot) string { return e.Operands(s.shown(e)) }), nil
}

func expect(s *Session, e *expression.Expression) (Wait, error) {
	before, now := s.shown(e)
	holds, err := e.Holds(before, now)
	if err == nil && !holds {
		err = fmt.Errorf("false in frame %d, where %s", now.Number, e.Operands(before, now))
	}
	return nil, err
}

func never(s *Session, e *expression.Expression) (Wait, error) {
	if len(s.forbidden) == maxBreakpoints {
		return nil, fmt.Errorf("a script may have never at most %d times", maxBreakpoints)
	}
	_, err := e.Holds(s.shown(e))
	s.forbidden = append(s.forbidden, forbidden{e, s.Host.Shown().Frame + 1, ""})
	return nil, err
}

func printValue(s *Session, e *expression.Expression) (Wait, error) {
	if f := schema.Find(e.Text); f != nil {
		_, err := fmt.Fprintln(s.Out, f.In(s.Host.Shown()).Interface())
		return nil, err
	}
	value, err := e.Value(s.shown(e))
	if err == nil {
		_, err = fmt.Fprintln(s.Out, e.Show(value))
	}
	return nil, err
}

func printSnapshot(s *Session) (Wait, error) {
	return nil, json.NewEncoder(s.Out).Encode(s.Host.Shown())
}

// withChecks makes a word whose arguments name invariants.
func withChecks(act func(s *Session, names []string) (Wait, error)) func(string) (Action, error) {
	return func(args string) (Action, error) {
		names := fields(strings.ToLower(args))
		if len(names) == 0 {
			return nil, errUsage
		}
		known := slices.Concat(checkNames(), slice.Map(ownInvariants(), strings.ToLower))
		for _, name := range names {
			if !slices.Contains(known, name) {
				return nil, fmt.Errorf("%.40q is not one of %s%s", name, strings.Join(known, ", "), plaintext.Suggest(name, known))
			}
		}
		return func(s *Session) (Wait, error) { return act(s, names) }, nil
	}
}

func allow(s *Session, names []string) (Wait, error) {
	s.allowed = append(s.allowed, names...)
	return nil, nil
}

// count takes no frame of its own, so that it can be added to a script without changing its timing.
func count(s *Session, names []string) (Wait, error) {
	for _, own := range ownInvariants() {
		if slices.Contains(names, strings.ToLower(own)) {
			return nil, fmt.Errorf("%s is the project's: name its file with --project, or write never %s", own, whenBroken(own))
		}
	}
	return nil, s.Host.Do(frame.Command{Verb: frame.DoCheck, Text: strings.Join(names, " ")})
}
