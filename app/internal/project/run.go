package project

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/star"
)

// runner is an instance of a file. It is frozen, so what it answers depends on the frame alone.
type runner struct {
	*star.Instance
	player    star.Player
	random    *rand.Rand // while an action runs
	functions map[string]starlark.Value
}

func (f *File) newRunner() (r *runner, err error) {
	r = &runner{player: star.Player{InProject: true}, functions: map[string]starlark.Value{}}
	r.Instance, err = f.Start(star.Setup{Player: &r.player, Limits: Limits, Own: starlark.StringDict{
		"cases": star.Builtin("cases", func(star.Call) (starlark.Value, error) { return nil, nil }), // they are the tests' affair
		"pick":  star.Builtin("pick", r.pick), "between": star.Builtin("between", r.between),
	}})
	if err != nil {
		return nil, err
	}
	r.Freeze()
	for _, fn := range r.Functions("") {
		r.functions[fn.Short] = fn.Function
	}
	return r, nil
}

// call runs the entry's function on an idle instance, once join has given that its player.
func (e Entry) call(join func(*runner), args ...starlark.Value) (result starlark.Value, err error) {
	r, _ := e.file.idle.Get().(*runner)
	if r == nil {
		if r, err = e.file.newRunner(); err != nil {
			return nil, err
		}
	}
	defer e.file.idle.Put(r)
	r.player.Do, r.player.Await, r.player.Before, r.random = nil, nil, nil, nil
	join(r)
	r.Refill()
	return r.Call(r.functions[e.prefix+e.Name], args...)
}

func (e Entry) ask(before, now *frame.Snapshot) (starlark.Value, error) {
	if before == nil || !playing(before) {
		before = now
	}
	var args []starlark.Value
	if e.looksBack {
		args = append(args, star.Snapshot(before))
	}
	return e.call(func(r *runner) {
		r.player.Now = func(bool) *frame.Snapshot { return now }
		r.player.Before = func(bool) *frame.Snapshot { return before }
	}, args...)
}

// playing reports whether there is a character, with all that the server tells of it.
func playing(s *frame.Snapshot) bool {
	return s.Login.Stage == frame.InWorld && s.Player.Cell != 0 && s.Vitals.MaxHealth > 0 && !s.Inventory.Partial
}

// Why says how an invariant is broken in a frame, or is empty if it holds. One that cannot be worked out is broken.
func (e Entry) Why(before, now *frame.Snapshot) string {
	if !playing(now) {
		return ""
	}
	result, err := e.ask(before, now)
	switch {
	case err != nil:
		return err.Error()
	case result == starlark.None || result == starlark.True:
		return ""
	case result == starlark.False && e.Summary != "":
		return "it is not so that: " + e.Summary
	}
	return fmt.Sprintf("%s%s gave %.100s", e.prefix, e.Name, result.String())
}

func (e Entry) trackValue(before, now *frame.Snapshot) (any, error) {
	if !playing(now) {
		return nil, nil
	}
	result, err := e.ask(before, now)
	if err != nil {
		return nil, err
	}
	switch v := result.(type) {
	case starlark.NoneType:
		return nil, nil
	case starlark.Bool:
		return bool(v), nil
	case starlark.String:
		return string(v), nil
	case starlark.Float:
		return float64(v), nil
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return int(n), nil
		}
	}
	return nil, fmt.Errorf("%s%s gave a %s, and not a number, a text, a truth or None", e.prefix, e.Name, result.Type())
}

func (e Entry) definition() expression.Definition {
	d := expression.Definition{Name: e.Name, Needs: expression.Snapshot, Value: e.trackValue}
	if e.prefix == Invariant {
		d.Value, d.Why = nil, e.Why
	}
	if e.file.Mentions("objects", "object", "value") {
		d.Needs |= expression.Objects
	}
	if e.looksBack || e.file.Mentions("value") {
		d.Needs |= expression.Before
	}
	return d
}

// Stage is a hunt's run, as an action plays on it.
type Stage struct {
	Now    func(objects bool) *frame.Snapshot
	Do     func(line string) error
	Random *rand.Rand
}

// Act plays an action. A line that is refused only ends it; the error is a mistake in its file.
func (e Entry) Act(stage Stage) error {
	_, err := e.call(func(r *runner) {
		r.random, r.player.Now = stage.Random, stage.Now
		r.player.Do = func(_ *starlark.Thread, line string) error { return stage.Do(line) }
		r.player.Await = func(_ *starlark.Thread, until func() bool) (err error) {
			for err == nil && !until() {
				err = stage.Do("step 15") // a line for each frame would be slow to shrink
			}
			return err
		}
	})
	if errors.As(err, new(star.Failure)) {
		return nil
	}
	return err
}

var errNoAction = errors.New("only a hunt's action draws at random")

func (r *runner) pick(c star.Call) (starlark.Value, error) {
	var from starlark.Indexable
	switch err := c.Unpack("list", &from); {
	case err != nil:
		return nil, err
	case r.random == nil:
		return nil, errNoAction
	case from.Len() == 0:
		return nil, star.Failure{Err: errors.New("there is nothing to pick")}
	}
	return from.Index(r.random.IntN(from.Len())), nil
}

func (r *runner) between(c star.Call) (starlark.Value, error) {
	var low, high int32
	switch err := c.Unpack("low", &low, "high", &high); {
	case err != nil:
		return nil, err
	case r.random == nil:
		return nil, errNoAction
	case high < low:
		return nil, fmt.Errorf("%d is above %d", low, high)
	}
	return starlark.MakeInt64(int64(low) + r.random.Int64N(int64(high)-int64(low)+1)), nil
}
