package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
)

const (
	allChecks = "all"
	maxSteps  = 100_000_000 // nineteen days of frames
)

// checkWords look at the frame that is shown.
var checkWords = []Word{
	{"wait", "EXPR", "Waits until the expression is true, for 30 s at most", withExpression(waitUntil)},
	{"expect", "EXPR", "Fails unless the expression is true now", withExpression(expect)},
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
		e, err := Compile(args)
		// A # also means "this element" in a predicate, so it starts a comment only if it has to.
		if at := strings.LastIndex(args, " #"); err != nil && at > 0 {
			e, err = Compile(args[:at])
		}
		return func(s *Session) (Wait, error) { return run(s, e) }, err
	}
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

func printValue(s *Session, e *Expression) (Wait, error) {
	now := s.Host.Shown()
	if path, isField := snapshotFields[e.text]; isField {
		_, err := fmt.Fprintln(s.Out, fieldOf(now, path))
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
	known := []string{allChecks}
	for _, c := range check.All() {
		known = append(known, string(c.Name))
	}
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
