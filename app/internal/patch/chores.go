package patch

// chores does slow work in order on another goroutine, and what follows from it on the caller's.
type chores struct {
	queued  []chore
	running chan []chore // nil when none are
}

type chore struct {
	work func() error
	then func(error)
	err  error
}

func (c *chores) add(work func() error, then func(error)) {
	c.queued = append(c.queued, chore{work: work, then: then})
}

func (c *chores) idle() bool { return c.running == nil && len(c.queued) == 0 }

// step takes in the work that is done, and starts what has been added since.
func (c *chores) step() {
	select {
	case done := <-c.running:
		c.finish(done)
	default:
	}
	if c.running != nil || len(c.queued) == 0 {
		return
	}
	batch, running := c.queued, make(chan []chore, 1)
	c.queued, c.running = nil, running
	go func() {
		var err error // nothing may be written on top of a failure
		for i := range batch {
			if err == nil {
				err = batch[i].work()
			}
			batch[i].err = err
		}
		running <- batch
	}()
}

func (c *chores) finish(done []chore) {
	c.running = nil
	for _, chore := range done {
		if chore.then(chore.err); chore.err != nil {
			c.queued = nil
		}
	}
}

// wait returns when all the work is done.
func (c *chores) wait() {
	for c.step(); c.running != nil; c.step() {
		c.finish(<-c.running)
	}
}
