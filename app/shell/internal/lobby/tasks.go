package lobby

import (
	"context"
	"slices"
	"time"
)

// tasks are things that may be slow, such as asking the keyring. Each runs on a goroutine of
// its own, and returns what is then to be done on the window's.
type tasks []*task

type task struct {
	ctx    context.Context
	cancel context.CancelFunc
	done   chan func()
}

// start returns the function that gives the task up. Its result is then dropped.
func (t *tasks) start(work func(ctx context.Context) (then func())) (cancel func()) {
	started := &task{done: make(chan func(), 1)}
	started.ctx, started.cancel = context.WithCancel(context.Background())
	go func() { started.done <- work(started.ctx) }()
	*t = append(*t, started)
	return started.cancel
}

func (t *tasks) finish() {
	for _, task := range slices.Clone(*t) {
		select {
		case then := <-task.done:
			*t = slices.Delete(*t, slices.Index(*t, task), slices.Index(*t, task)+1)
			task.conclude(then)
		default:
		}
	}
}

func (t *task) conclude(then func()) {
	if t.ctx.Err() == nil {
		then()
	}
	t.cancel()
}

func (t *tasks) drain() {
	const patience = time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for _, task := range *t {
		select {
		case <-task.done:
		case <-task.ctx.Done():
		case <-ctx.Done():
		}
		task.cancel()
	}
	*t = nil
}
