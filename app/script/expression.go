package script

import (
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/schema"
	"portalscope/world/kit/slice"
)

// Expression is a condition or a value over a frame. Its names are the
// snapshot's JSON names; an id is a number and a position is a list of three.
type Expression struct{ compiled *expression.Expression }

// Compile checks an expression's names and types, so that a mistake shows before a script runs.
func Compile(text string) (*Expression, error) {
	e, err := expression.Compile(text)
	if err != nil {
		return nil, err
	}
	return &Expression{e}, nil
}

func (e *Expression) String() string { return e.compiled.Text }

// SnapshotNames lists every field of the snapshot that an expression can read.
func SnapshotNames() []string {
	return slice.Map(schema.Fields, func(f schema.Field) string { return f.Name })
}

func compileCommented(text string) (*expression.Expression, error) {
	e, err := expression.Compile(text)
	// A # also means "this element" in a predicate, so it starts a comment only if it has to.
	if at := strings.LastIndex(text, " #"); err != nil && at > 0 {
		return expression.Compile(text[:at])
	}
	return e, err
}

func withExpression(run func(*Session, *expression.Expression) (Wait, error)) func(string) (Action, error) {
	return func(args string) (Action, error) {
		if args == "" {
			return nil, errUsage
		}
		e, err := compileCommented(args)
		return func(s *Session) (Wait, error) {
			if err := s.doubt(e); err != nil {
				return nil, err
			}
			return run(s, e)
		}, err
	}
}

// doubt refuses a misspelt state that is typed. In a script, which may be older than the check, it only warns.
func (s *Session) doubt(e *expression.Expression) error {
	if e.Doubt == nil || !s.scripted {
		return e.Doubt
	}
	s.Host.Warn("In " + e.Text + ", " + e.Doubt.Error())
	return nil
}

// shown is the frame that is shown, and the one before it, with all that an expression needs of them.
func (s *Session) shown(e *expression.Expression) (before, now *expression.Frame) {
	whole := e.Needs&expression.Objects != 0
	var earlier *frame.Snapshot
	if e.Needs&expression.Before != 0 {
		earlier = s.Host.Before(whole)
	}
	if whole {
		return expression.Of(earlier), expression.Of(s.Host.Described())
	}
	return expression.Of(earlier), expression.Of(s.Host.Shown())
}
