package star

import (
	"errors"

	"go.starlark.net/starlark"
)

const taskKey = "task"

// Task is Starlark that may wait for frames. It has a goroutine for its stack, which runs only within Advance.
type Task struct {
	in     *Instance
	thread *starlark.Thread
	body   func(*Task) error // until it starts
	until  func() bool       // what it waits for

	resume, yield chan struct{}
	done, stopped bool
	err           error
}

// NewTask returns a task that starts at its first Advance. The body calls Starlark by the task's Call.
func (in *Instance) NewTask(body func(*Task) error) *Task {
	t := &Task{in: in, thread: in.newThread(), body: body, resume: make(chan struct{}), yield: make(chan struct{})}
	t.thread.SetLocal(taskKey, t)
	return t
}

// Call runs a function, which may wait.
func (t *Task) Call(fn starlark.Value, args ...starlark.Value) error {
	_, err := t.in.call(t.thread, fn, args)
	return err
}

// Advance runs the task for as long as it has nothing to wait for.
func (t *Task) Advance() (done bool, err error) {
	for !t.done && (t.until == nil || t.until()) {
		t.in.turn(t.thread, t.switchTo)
	}
	return t.done, t.err
}

func (t *Task) switchTo() {
	if body := t.body; body != nil {
		t.body = nil
		go func() {
			t.err = body(t)
			t.done = true
			t.yield <- struct{}{}
		}()
	} else {
		t.resume <- struct{}{}
	}
	<-t.yield
}

var errStopped = errors.New("it was stopped")

// Stop ends a task that waits.
func (t *Task) Stop() {
	if t.stopped = true; !t.done && t.body == nil {
		t.thread.Cancel(errStopped.Error())
		t.switchTo()
	}
	t.done = true
}

// Where places an error at the line in which the task waits.
func (t *Task) Where(err error) error {
	return t.in.explainRun(&starlark.EvalError{Msg: err.Error(), CallStack: t.thread.CallStack()})
}

// Await makes the task that is calling a built-in wait. Until is asked at once and then after
// every frame, always on the goroutine of Advance, so it may do whatever that one may.
func Await(thread *starlark.Thread, until func() bool) error {
	t, _ := thread.Local(taskKey).(*Task)
	if t == nil {
		return errNotHere
	}
	if !t.stopped {
		t.until = until
		t.yield <- struct{}{}
		<-t.resume
	}
	if t.stopped {
		return errStopped
	}
	return nil
}
