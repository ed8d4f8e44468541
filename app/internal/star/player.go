package star

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
)

// Player is a client as Starlark sees it. Its functions may be set and changed while nothing runs.
type Player struct {
	// Now is the frame, with its objects if they are asked for. With none, every field is zero.
	Now func(objects bool) *frame.Snapshot
	// Before is the frame before it, or nil.
	Before func(objects bool) *frame.Snapshot
	// Do runs a line to its end. A line that the game refuses gives a Failure.
	Do func(thread *starlark.Thread, line string) error
	// Await lets frames pass until something is true.
	Await func(thread *starlark.Thread, until func() bool) error
	// InProject keeps value from asking for the project's names, which would call themselves.
	InProject bool

	compiled map[string]*expression.Expression
}

var playerNames = []string{"game", "snapshot", "objects", "object", "value", "do", "attempt", "wait", "sleep"}

// Names are those by which a file looks at the player, and plays.
func (p *Player) Names() starlark.StringDict {
	names := starlark.StringDict{"game": liveGame{p}}
	for name, run := range map[string]func(Call) (starlark.Value, error){
		"snapshot": p.snapshot, "objects": p.objects, "object": p.object, "value": p.value,
		"do": p.do, "attempt": p.attempt, "wait": p.wait, "sleep": p.sleep,
	} {
		names[name] = Builtin(name, run)
	}
	return names
}

var noFrame = new(frame.Snapshot)

func (p *Player) now(objects bool) *frame.Snapshot {
	if p.Now == nil {
		return noFrame
	}
	return p.Now(objects)
}

func (p *Player) snapshot(c Call) (starlark.Value, error) { return Snapshot(p.now(false)), c.Unpack() }

func (p *Player) value(c Call) (starlark.Value, error) {
	var text string
	if err := c.Unpack("expression", &text); err != nil {
		return nil, err
	}
	e, err := p.compile(c.Thread, text)
	if err != nil {
		return nil, err
	}
	Charge(c.Thread, expressionSteps)
	whole := e.Needs&expression.Objects != 0
	var before *frame.Snapshot
	if e.Needs&expression.Before != 0 && p.Before != nil {
		before = p.Before(whole)
	}
	result, err := e.Value(expression.Of(before), expression.Of(p.now(whole)))
	return Of(result), err
}

func (p *Player) compile(thread *starlark.Thread, text string) (*expression.Expression, error) {
	const kept = 128
	if e := p.compiled[text]; e != nil {
		return e, nil
	}
	Charge(thread, lineSteps)
	e, err := expression.Compile(text)
	switch {
	case err != nil:
		return nil, err
	case e.Doubt != nil:
		return nil, e.Doubt
	case p.InProject && e.ReadsProject():
		return nil, errors.New("here, call the project's function itself")
	case p.compiled == nil || len(p.compiled) == kept:
		p.compiled = map[string]*expression.Expression{}
	}
	p.compiled[text] = e
	return e, nil
}

func (p *Player) do(c Call) (starlark.Value, error) {
	if p.Do == nil {
		return nil, errNotHere
	}
	if len(c.Args) == 0 || len(c.Keywords) > 0 {
		return nil, errors.New(`it takes a line, or its parts, as in do("take", item)`)
	}
	text, err := lineOf(c.Args)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(text) {
		Charge(c.Thread, lineSteps)
		if err := p.Do(c.Thread, strings.TrimSpace(line)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// lineOf joins the parts of a line. Only the first may hold several, so that a name or a chat line that is passed on starts no order.
func lineOf(parts starlark.Tuple) (string, error) {
	const firstID = 1 << 24 // no count is so large
	words := make([]string, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case starlark.String:
			if words[i] = string(part); i > 0 {
				words[i] = strings.ReplaceAll(words[i], "\n", " ")
			}
		case starlark.Float:
			words[i] = fmt.Sprintf("%v", float32(part))
		case starlark.Int:
			words[i] = part.String()
			if n, ok := part.Uint64(); ok && n >= firstID {
				words[i] = hexOf(part)
			}
		case record:
			if words[i] = part.id(); words[i] == "" {
				return "", fmt.Errorf("a %s has no id to name it by", part.Type())
			}
		default:
			return "", fmt.Errorf("a line cannot have %.60s in it", part.String())
		}
	}
	return strings.Join(words, " "), nil
}

// outcome is what attempt gives: true if the line passed.
type outcome struct{ Problem string }

func (p *Player) attempt(c Call) (starlark.Value, error) {
	_, err := p.do(c)
	if failure, failed := errors.AsType[Failure](err); failed {
		return Of(outcome{failure.Error()}), nil
	}
	return Of(outcome{}), err
}

func (p *Player) wait(c Call) (starlark.Value, error) {
	var condition starlark.Callable
	seconds := Number(30)
	if err := c.Unpack("condition", &condition, "seconds?", &seconds); err != nil {
		return nil, err
	}
	left := p.timer(seconds)
	for {
		result, err := starlark.Call(c.Thread, condition, nil, nil)
		if err != nil || result.Truth() {
			return result, err
		}
		if left() <= 0 {
			return nil, Failure{fmt.Errorf("gave up waiting after %g s", seconds)}
		}
		asked := p.now(false).Frame
		if err := p.await(c, func() bool { return p.now(false).Frame != asked }); err != nil {
			return nil, err
		}
	}
}

func (p *Player) sleep(c Call) (starlark.Value, error) {
	var seconds Number
	if err := c.Unpack("seconds", &seconds); err != nil {
		return nil, err
	}
	left, asked := p.timer(seconds), p.now(false).Frame
	return nil, p.await(c, func() bool { return p.now(false).Frame != asked && left() <= 0 })
}

// timer counts down in the game's time.
func (p *Player) timer(seconds Number) (left func() time.Duration) {
	const longest = 1e9
	end := p.now(false).Time + time.Duration(min(max(seconds, 0), longest)*Number(time.Second))
	return func() time.Duration { return end - p.now(false).Time }
}

func (p *Player) await(c Call, until func() bool) error {
	if p.Await == nil {
		return errNotHere
	}
	return p.Await(c.Thread, until)
}
