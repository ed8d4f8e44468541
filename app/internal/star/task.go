package star

import (
	"errors"
	"iter"

	"go.starlark.net/starlark"
)

const taskKey = "task"

// Task is Starlark that may wait for frames. It is a coroutine, since waking a goroutine from the window's
// locked thread can take a millisecond. So a task that is made on a locked thread must stay on it, and be stopped there.
type Task struct {
	in     *Instance
	thread *starlark.Thread
	until  func() bool // what it waits for

	resume func() (until func() bool, waits bool)
	yield  func(until func() bool) bool
	stop   func()
	done   bool
	err    error
}

// NewTask returns a task that starts at its first Advance. The body calls Starlark by the task's Call.
func (in *Instance) NewTask(body func(*Task) error) *Task {
	t := &Task{in: in, thread: in.newThread()}
	t.thread.SetLocal(taskKey, t)
	t.resume, t.stop = iter.Pull(func(yield func(func() bool) bool) {
		t.yield = yield
		t.err = body(t)
	})
	return t
}

// Call runs a function, which may wait.
func (t *Task) Call(fn starlark.Value, args ...starlark.Value) (starlark.Value, error) {
	return t.in.call(t.thread, fn, args)
}

// Advance runs the task for as long as it has nothing to wait for.
func (t *Task) Advance() (done bool, err error) {
	for !t.done && (t.until == nil || t.until()) {
		t.in.turn(t.thread, t.switchTo)
	}
	return t.done, t.err
}

func (t *Task) switchTo() {
	until, waits := t.resume()
	t.until, t.done = until, !waits
}

var errStopped = errors.New("it was stopped")

// Stop ends a task wherever it waits.
func (t *Task) Stop() {
	t.stop()
	t.done = true
}

// Where places an error at the line in which the task waits.
func (t *Task) Where(err error) error {
	return t.in.explainRun(&starlark.EvalError{Msg: err.Error(), CallStack: t.thread.CallStack()})
}

// Await makes the task that is calling a built-in wait. Until is asked at once and then after
// every frame, always by the caller of Advance, so it may do whatever that one may.
func Await(thread *starlark.Thread, until func() bool) error {
	t, _ := thread.Local(taskKey).(*Task)
	if t == nil {
		return errNotHere
	}
	if !t.yield(until) {
		return errStopped
	}
	return nil
}
