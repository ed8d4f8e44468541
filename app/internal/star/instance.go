package star

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portalscope/world/kit/panics"
)

// Instance is a program with values of its own. Only one of its functions runs at a time.
type Instance struct {
	*Program
	limits      Limits
	left        uint64 // of the threads' count, until the next Refill
	print       func(text string) error
	predeclared starlark.StringDict
	modules     map[*source]starlark.StringDict
	thread      *starlark.Thread // of Call
}

// Setup is what an instance is joined to.
type Setup struct {
	Player *Player
	// Own has the values of the program's own names. One that is missing says that it cannot be used here.
	Own    starlark.StringDict
	Limits Limits
	// Print, if set, takes what the file prints. Its error ends the function that printed.
	Print func(text string) error
}

// Start runs the top level of the files. Their values are not frozen, so that functions can keep things in them.
func (p *Program) Start(setup Setup) (in *Instance, err error) {
	in = &Instance{Program: p, limits: setup.Limits, print: setup.Print, modules: map[*source]starlark.StringDict{}}
	in.predeclared = maps.Clone(pure)
	for _, name := range p.own {
		in.predeclared[name] = Builtin(name, func(Call) (starlark.Value, error) { return nil, errNotHere })
	}
	maps.Copy(in.predeclared, setup.Player.Names())
	maps.Copy(in.predeclared, setup.Own)
	in.Refill()
	in.thread = in.newThread()
	in.turn(in.thread, func() { _, err = in.run(in.thread, p.main) })
	in.Refill()
	return in, p.explain(err)
}

func (in *Instance) run(thread *starlark.Thread, s *source) (globals starlark.StringDict, err error) {
	defer panics.Into(&err, "the interpreter panicked")
	if known, ran := in.modules[s]; ran {
		return known, nil
	}
	thread.Load = func(thread *starlark.Thread, module string) (starlark.StringDict, error) {
		defer func(load func(*starlark.Thread, string) (starlark.StringDict, error)) { thread.Load = load }(thread.Load)
		globals, err := in.run(thread, in.sources[loadedName(s.name, module)])
		return globals, in.explain(err)
	}
	globals, err = s.code.Init(thread, in.predeclared)
	in.modules[s] = globals
	return globals, err
}

func (in *Instance) newThread() *starlark.Thread {
	thread := &starlark.Thread{OnMaxSteps: func(thread *starlark.Thread) {
		thread.Cancel(fmt.Sprintf("it took over %d steps in one frame, as an endless loop would", in.limits.Steps))
	}}
	thread.Print = func(thread *starlark.Thread, text string) {
		Charge(thread, lineSteps)
		if in.print == nil {
			return
		}
		if err := in.print(text); err != nil {
			thread.Cancel(err.Error())
		}
	}
	return thread
}

// Call runs a function that never waits.
func (in *Instance) Call(fn starlark.Value, args ...starlark.Value) (result starlark.Value, err error) {
	in.thread.Uncancel()
	in.turn(in.thread, func() { result, err = in.call(in.thread, fn, args) })
	return result, err
}

func (in *Instance) call(thread *starlark.Thread, fn starlark.Value, args starlark.Tuple) (result starlark.Value, err error) {
	defer panics.Into(&err, "the interpreter panicked")
	thread.SetLocal(notesKey, nil)
	result, err = starlark.Call(thread, fn, args, nil)
	if err != nil {
		return nil, in.explain(err)
	}
	return result, nil
}

// Freeze keeps functions from changing the values of the top level.
func (in *Instance) Freeze() {
	for _, globals := range in.modules {
		globals.Freeze()
	}
}

// Function is one whose name has a prefix that gives it a meaning.
type Function struct {
	*starlark.Function
	Short string // its name without the prefix
}

// Summary is the first line of its docstring.
func (f Function) Summary() string { return firstLine(f.Doc()) }

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}

// Functions lists those of the main file whose names start with a prefix, in the order in which they are written.
func (in *Instance) Functions(prefix string) (all []Function) {
	for name, value := range in.modules[in.main] {
		fn, isFunction := value.(*starlark.Function)
		if short, ok := strings.CutPrefix(name, prefix); ok && isFunction {
			all = append(all, Function{fn, short})
		}
	}
	slices.SortFunc(all, func(a, b Function) int {
		if a.Position().Line != b.Position().Line {
			return int(a.Position().Line - b.Position().Line)
		}
		return strings.Compare(a.Short, b.Short)
	})
	return all
}

// Summary is the first line of the main file's docstring.
func (p *Program) Summary() string { return firstLine(p.doc) }
