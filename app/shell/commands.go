package shell

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"portalscope/app/script"
)

// commands runs the lines of the user and of scripts, and knows when the program is to end.
type commands struct {
	*shared
	tellPlayer func(failure error) bool

	console *script.Console // nil while no world is open
	queued  []string        // lines to give before the next frame
	script  *script.Script  // the one from the command line, until it ends
	out     io.Writer       // for its results
	runner  *script.Runner
	pasted  *script.Runner // lines that were pasted into the console together

	finished bool
	failure  error
}

func (c *commands) attach(picture func(use func(png []byte) error) script.Wait, view func() []string) {
	c.console = &script.Console{Table: c.table, Session: &script.Session{Host: c.host, Out: &c.news, Picture: picture, View: view}}
	c.host.BetweenFrames(c.advance)
	if c.script != nil {
		session := &script.Session{Host: c.host, Out: io.MultiWriter(c.out, &c.news), Picture: picture, View: view}
		c.report(session.CheckProject())
		c.runner = c.script.Start(session)
	}
}

func (c *commands) detach() { c.console, c.runner, c.pasted, c.queued = nil, nil, nil, nil }

// play runs pasted lines as a script.
func (c *commands) play(lines string) {
	s, err := c.table.Read("pasted", strings.NewReader(lines))
	if err == nil {
		c.pasted = s.Start(c.console.Session)
	}
	c.report(err)
}

// run gives a line before the next frame, so that nothing changes under the panels as they draw.
func (c *commands) run(line string) { c.queued = append(c.queued, line) }

func (c *commands) giveQueued() {
	lines := c.queued
	c.queued = nil
	for _, line := range lines {
		if c.host != nil {
			c.report(c.console.Run(line))
		} else if needsNoWorld(line) {
			_, err := c.give(&script.Session{Out: &c.news}, "%s", line)
			c.report(err)
		}
	}
}

func (c *commands) advance() {
	for _, err := range c.console.Advance() {
		c.report(err)
	}
	if c.pasted != nil {
		if done, err := c.pasted.Advance(); done {
			c.pasted = nil
			c.report(err)
		}
	}
	if c.runner != nil {
		if done, err := c.runner.Advance(); done {
			c.runner, c.script = nil, nil
			c.finished = err != nil
			if !errors.Is(err, script.ErrQuit) {
				c.failure = err
			}
			c.leaveBugFile(err)
		}
	}
}

// report tells the user how one of their own lines ended.
func (c *commands) report(err error) {
	switch {
	case errors.Is(err, script.ErrQuit):
		c.finished = true
	case err != nil:
		c.news.add(failureLine, err.Error())
		if !c.tellPlayer(err) {
			c.news.toasts.add(failureLine, err.Error())
		}
	}
}

// leaveBugFile saves the frames that led to a script's failure, and says where.
func (c *commands) leaveBugFile(err error) {
	failure, failed := errors.AsType[*script.Failure](err)
	if !failed || c.host.Replaying() {
		return
	}
	path, err := c.host.SaveFailure("", failure.Bug())
	if err != nil {
		c.failure = fmt.Errorf("%w (no bug file was left: %w)", c.failure, err)
		return
	}
	c.failure = fmt.Errorf("%w (the frames that led to this are in %s)", c.failure, path)
}

func (c *commands) parseForward(args string) (script.Action, error) {
	step, err := c.table.Parse("step " + args)
	return func(s *script.Session) (script.Wait, error) {
		s.Host.SetPaused(true)
		return step(s)
	}, err
}
