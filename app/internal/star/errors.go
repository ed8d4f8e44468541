package star

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Error is a mistake in a file, or a failure while it ran.
type Error struct {
	File    string
	Line    int
	Text    string   // of that line
	Callers []string // each as FILE:LINE, nearest first
	Err     error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Reason()) }
func (e *Error) Unwrap() error { return e.Err }

// Reason is the error without its own place.
func (e *Error) Reason() error {
	if len(e.Callers) == 0 {
		return e.Err
	}
	return fmt.Errorf("%w (called from %s)", e.Err, strings.Join(e.Callers, ", "))
}

func (p *Program) errorAt(at syntax.Position, err error) *Error {
	e := &Error{File: at.Filename(), Line: int(at.Line), Err: err}
	for _, s := range p.sources {
		if s.path == e.File && e.Line >= 1 && e.Line <= len(s.lines) {
			e.Text = strings.TrimSpace(s.lines[e.Line-1])
		}
	}
	return e
}

// Blame places an error at a function's def.
func (p *Program) Blame(fn *starlark.Function, err error) error { return p.errorAt(fn.Position(), err) }

// explain gives one of the interpreter's errors its file and line.
func (p *Program) explain(err error) error {
	if located, ok := errors.AsType[*Error](err); ok { // in a file that was loaded
		return located
	}
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		if bad.Pos.Col == 1 && strings.HasPrefix(bad.Msg, "got newline") { // the scanner is on the next line by then
			bad.Pos.Line--
		}
		return withHint(p.errorAt(bad.Pos, errors.New(bad.Msg)))
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return p.errorAt(list[0].Pos, errors.New(list[0].Msg))
	}
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		return p.explainRun(failed)
	}
	return err
}

func (p *Program) explainRun(failed *starlark.EvalError) error {
	const longest = 2000
	cause := failed.Unwrap()
	if why, cut := strings.CutPrefix(failed.Msg, "Starlark computation cancelled: "); cut || cause == nil || len(why) > longest {
		cause = fmt.Errorf("%.*s", longest, why)
	}
	var e *Error
	for _, f := range slices.Backward(failed.CallStack) {
		switch {
		case f.Pos.Line == 0: // a built-in
		case e == nil:
			e = p.errorAt(f.Pos, cause)
		default:
			e.Callers = append(e.Callers, fmt.Sprintf("%s:%d", f.Pos.Filename(), f.Pos.Line))
		}
	}
	if e == nil {
		return cause
	}
	return e
}

// hints are for what Python allows, and what a word processor or a web page does to code.
var hints = []struct {
	pattern *regexp.Regexp
	hint    string
}{
	{regexp.MustCompile(`^(import|from)\b`), `there is no import: write load("FILE.star", "NAME")`},
	{regexp.MustCompile(`^assert\b`), "there is no assert: write expect(CONDITION)"},
	{regexp.MustCompile(`^(try|except|raise)\b`), "there are no exceptions: attempt(LINE) gives an order that may fail"},
	{regexp.MustCompile(`^(global|nonlocal|class)\b`), "keep what changes in a dict"},
	{regexp.MustCompile(`\bf["']`), `there are no f-strings: write "%s" % x`},
	{regexp.MustCompile(`\bis (not )?(None|True|False)\b`), "write == or != for is"},
	{regexp.MustCompile(`[“”‘’]`), "quotes must be straight ones"},
}

func withHint(e *Error) *Error {
	for _, h := range hints {
		if h.pattern.MatchString(e.Text) {
			e.Err = fmt.Errorf("%w; %s", e.Err, h.hint)
			return e
		}
	}
	if strings.Contains(e.Err.Error(), `\u00a0`) {
		e.Err = fmt.Errorf("%w; that is a no-break space, as web pages have: type a plain one", e.Err)
	}
	return e
}
