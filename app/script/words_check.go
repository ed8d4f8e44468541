package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/schema"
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
	{"allow", "CHECK", "Lets an invariant break without failing the script; all for every one", parseAllow},
	{"quit", "", "Ends the run", NoArguments(func(*Session) (Wait, error) { return nil, ErrQuit })},
}

func withExpression(run func(*Session, *Expression) (Wait, error)) func(string) (Action, error) {
	return func(args string) (Action, error) {
		if args == "" {
			return nil, errUsage
		}
		e, err := compileCommented(args)
		return func(s *Session) (Wait, error) { return run(s, e) }, err
	}
}

func compileCommented(text string) (*Expression, error) {
	e, err := Compile(text)
	// A # also means "this element" in a predicate, so it starts a comment only if it has to.
	if at := strings.LastIndex(text, " #"); err != nil && at > 0 {
		return Compile(text[:at])
	}
	return e, err
}

func waitUntil(s *Session, e *Expression) (Wait, error) {
	return within(s, func(*frame.Snapshot) (bool, error) { return e.holds(s.Host.Shown()) },
		func(*frame.Snapshot) string { return e.operands(s.Host.Shown()) }), nil
}

func expect(s *Session, e *Expression) (Wait, error) {
	now := s.Host.Shown()
	holds, err := e.holds(now)
	if err == nil && !holds {
		err = fmt.Errorf("false in frame %d, where %s", now.Frame, e.operands(now))
	}
	return nil, err
}

func never(s *Session, e *Expression) (Wait, error) {
	if len(s.forbidden) == maxBreakpoints {
		return nil, fmt.Errorf("a script may have never at most %d times", maxBreakpoints)
	}
	_, err := e.holds(s.Host.Shown())
	s.forbidden = append(s.forbidden, forbidden{e, s.Host.Latest().Frame + 1})
	return nil, err
}

func printValue(s *Session, e *Expression) (Wait, error) {
	now := s.Host.Shown()
	if f := schema.Find(e.text); f != nil {
		_, err := fmt.Fprintln(s.Out, f.In(now).Interface())
		return nil, err
	}
	value, err := e.value(now)
	if err == nil {
		_, err = fmt.Fprintln(s.Out, value)
	}
	return nil, err
}

func printSnapshot(s *Session) (Wait, error) {
	return nil, json.NewEncoder(s.Out).Encode(s.Host.Shown())
}

func parseAllow(args string) (Action, error) {
	names := fields(strings.ToLower(args))
	if len(names) == 0 {
		return nil, errUsage
	}
	known := checkNames()
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%.40q is not one of %s%s", name, strings.Join(known, ", "), plaintext.Suggest(name, known))
		}
	}
	return func(s *Session) (Wait, error) {
		s.allowed = append(s.allowed, names...)
		return nil, nil
	}, nil
}
