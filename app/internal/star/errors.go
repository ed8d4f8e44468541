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
		e := p.errorAt(bad.Pos, errors.New(bad.Msg))
		e.Err = hinted(hinted(e.Err, e.Text, lineHints), bad.Msg, messageHints)
		return e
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
	if !errors.As(cause, new(Failure)) {
		e.Err = hinted(e.Err, cause.Error(), messageHints)
	}
	return e
}

// hint is for what Python allows, or what a word processor or a web page does to code.
type hint struct {
	pattern *regexp.Regexp
	advice  string
}

// lineHints match a line that cannot be parsed.
var lineHints = []hint{
	{regexp.MustCompile(`^(import|from)\b`), `there is no import: write load("FILE.star", "NAME")`},
	{regexp.MustCompile(`^assert\b`), "there is no assert: write expect(CONDITION)"},
	{regexp.MustCompile(`^(try|except|raise)\b`), "there are no exceptions: attempt(LINE) gives an order that may fail"},
	{regexp.MustCompile(`^(global|nonlocal|class)\b`), "keep what changes in a dict"},
	{regexp.MustCompile(`\bf["']`), `there are no f-strings: write "%s" % x`},
	{regexp.MustCompile(`\bis (not )?(None|True|False)\b`), "write == or != for is"},
	{regexp.MustCompile(`[“”‘’]`), "quotes must be straight ones"},
}

// messageHints match what the interpreter says.
var messageHints = []hint{
	{regexp.MustCompile(`^unexpected input character '\\u00a0'`), "that is a no-break space, as web pages have: type a plain one"},
	{regexp.MustCompile(`^got for, want`), "put a loop that makes values in square brackets"},
	{regexp.MustCompile(`^got '\*\*'`), "write math.pow(x, y)"},
	{regexp.MustCompile(`^(unknown conversion %[-.\d]|format spec features)`), "there are no widths or precisions: write round(x, 2), or commas(x)"},
	{regexp.MustCompile(`^local variable .* referenced before`), "a function cannot assign to a name outside it, so keep what changes in a dict"},
	{regexp.MustCompile(`^unknown binary op: (string \+ (int|float)|(int|float) \+ string)`), "write str(x) for a number's text"},
	{regexp.MustCompile(`^list has no \.(sort|reverse) `), "write sorted(list), or reversed(list)"},
}

// hinted adds the first of some hints that matches a text.
func hinted(err error, text string, hints []hint) error {
	for _, h := range hints {
		if h.pattern.MatchString(text) {
			return fmt.Errorf("%w; %s", err, h.advice)
		}
	}
	return err
}
