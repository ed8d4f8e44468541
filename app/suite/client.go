package suite

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"portalscope/app/frame"
	"portalscope/app/internal/star"
	"portalscope/app/script"
)

// client is one of a test's. Its lines go through a script's runner, which also watches its invariants.
type client struct {
	session *script.Session
	table   *script.Table
	runner  *script.Runner
	first   bool

	ready  bool  // it has logged in, and its last line is over
	failed error // how that line ended
	line   string
}

// lineFailure is a failure in the game, with what a bug file says of it.
type lineFailure struct {
	error
	client    *client
	condition frame.Condition
}

func (r *Runner) addClient(session *script.Session, table *script.Table, chooses bool) (*client, error) {
	c := &client{session: session, table: table, runner: (&script.Script{Chooses: chooses}).Start(session), first: len(r.clients) == 0}
	c.runner.Prolong(true)
	r.clients = append(r.clients, c)
	return c, session.CheckProject()
}

func (c *client) name() string {
	return cmp.Or(c.session.Host.Latest().Login.Character, "a second client")
}

// advance returns only what no line can be excused for: a broken invariant, or a failed login.
func (c *client) advance() error {
	done, err := c.runner.Advance()
	if !done {
		return nil
	}
	failure, failed := errors.AsType[*script.Failure](err)
	switch {
	case failed && (failure.Condition.When != "" || c.line == ""):
		return c.failureOf(err)
	case c.ready:
		return nil
	case failed:
		err = star.Failure{Err: c.failureOf(err)}
		_ = c.runner.Give(c.table, "step 0") // or it would go on waiting for the line that failed
	}
	c.ready, c.failed, c.line = true, err, ""
	return nil
}

func (c *client) failureOf(err error) error {
	f := lineFailure{error: err, client: c}
	if failure, ok := errors.AsType[*script.Failure](err); ok {
		f.error, f.condition = failure.Err, failure.Condition
	}
	if f.condition.When == "" && c.line != "" {
		f.error = fmt.Errorf("%.80s: %w", c.line, f.error)
	}
	if !c.first {
		f.error = fmt.Errorf("for %s, %w", c.name(), f.error)
	}
	return f
}

func (c *client) do(thread *starlark.Thread, line string) (err error) {
	given := false
	stopped := star.Await(thread, func() bool {
		if !given {
			given = true
			err = c.give(line)
		}
		return err != nil || c.ready
	})
	return cmp.Or(stopped, err, c.failed)
}

func (c *client) give(line string) error {
	if !c.first && movesInTime.MatchString(line) {
		return errors.New("the first client keeps the time and the files for all")
	}
	if err := c.runner.Give(c.table, line); err != nil {
		return fmt.Errorf("%.80s: %w", line, err)
	}
	c.line, c.ready, c.failed = line, false, nil
	return c.advance()
}

var movesInTime = regexp.MustCompile(`(?i)^((try|start)\s+)?(pause|resume|back|seek|speed|break|continue|reverse|last|next|compare|frametime|reload)\b`)

func (c *client) player() star.Player {
	h := c.session.Host
	now := func(objects bool) *frame.Snapshot {
		if objects {
			return h.Described()
		}
		return h.Shown()
	}
	return star.Player{Now: now, Before: h.Before, Do: c.do, Await: c.await}
}

var errEnded = errors.New("the recording has ended")

func (c *client) await(thread *starlark.Thread, until func() bool) error {
	came := false
	err := star.Await(thread, func() bool {
		came = until()
		return came || c.session.Host.Ended()
	})
	if err == nil && !came {
		return star.Failure{Err: errEnded}
	}
	return err
}

// join is the built-in client. With a name it makes that character, as the word create would.
func (r *Runner) join(call star.Call) (starlark.Value, error) {
	var character string
	if err := call.Unpack("character?", &character); err != nil {
		return nil, err
	}
	var c *client
	var err error
	stopped := star.Await(call.Thread, func() bool {
		if c == nil {
			c, err = r.logIn(character != "")
		}
		return err != nil || c.ready
	})
	if err := cmp.Or(stopped, err); err != nil {
		return nil, err
	}
	if character != "" {
		name := strings.TrimSpace(choices.ReplaceAllString(character, ""))
		if err := c.do(call.Thread, "create "+character); err != nil {
			return nil, err
		}
		if err := c.do(call.Thread, "enter "+name); err != nil {
			return nil, err
		}
	}
	player := c.player()
	members := player.Names()
	members["name"] = starlark.String(c.name())
	return starlarkstruct.FromStringDict(starlark.String("client"), members), nil
}

// choices are what follows the name in the arguments of create.
var choices = regexp.MustCompile(`\s\S+\s*=.*`)

func (r *Runner) logIn(chooses bool) (*client, error) {
	h, err := r.stage.Session.Host.Join(chooses)
	if err != nil {
		return nil, err
	}
	return r.addClient(&script.Session{Host: h, Out: r.stage.Session.Out}, script.NewTable(), chooses)
}
