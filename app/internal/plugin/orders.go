package plugin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/argument"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/star"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// words are those of the language that a plug-in has: what a player does in the world, and nothing that touches a file, a setting or time.
var words = slices.Concat(
	strings.Fields("say walkto face jump recall teleport arrive logoff"),
	slice.Map(play.Words(), func(w play.Word) string { return string(w.Verb) }))

// Question is a plug-in's wish to do something that the user has yet to allow or refuse.
type Question struct {
	Plugin     string
	Permission Permission
	Line       string // the order that waits
}

// Question is the first that waits for an answer, or nil.
func (s *Set) Question() *Question {
	for _, p := range s.all {
		if p.isAsking() {
			return p.run.asking
		}
	}
	return nil
}

func (p *Plugin) isAsking() bool {
	if p.run == nil || p.run.asking == nil {
		return false
	}
	_, answered := p.answers[p.run.asking.Permission]
	return !answered
}

// errLater is the answer to an order whose time has not come.
var errLater = errors.New("later")

// overLimit stops the plug-in, and cannot be attempted away.
type overLimit struct{ error }

func (p *Plugin) do(thread *starlark.Thread, line string) error {
	action, err := p.set.parse(line)
	if action == nil || err != nil {
		return err
	}
	var wait script.Wait
	stopped := star.Await(thread, func() (done bool) {
		if wait != nil {
			done, err = wait(p.set.now(false))
			return done || err != nil
		}
		p.run.session.Vet = p.vet
		wait, err = action(p.run.session)
		if errors.Is(err, errLater) {
			wait = nil
			return false
		}
		return wait == nil || err != nil
	})
	if stopped != nil || err == nil || errors.As(err, new(overLimit)) {
		return cmp.Or(stopped, err)
	}
	return star.Failure{Err: err}
}

// parse looks at the word first, since some do something as they are parsed.
func (s *Set) parse(line string) (script.Action, error) {
	const longest = 4096
	word, _ := argument.Cut(line)
	is := func(name string) bool { return strings.EqualFold(name, word) }
	switch {
	case len(line) > longest:
		return nil, fmt.Errorf("a line can have at most %d bytes", longest)
	case line == "" || strings.ContainsAny(line[:1], "#/@") || slices.ContainsFunc(words, is):
		return s.table.Parse(line)
	}
	return nil, fmt.Errorf("%.40q is no order that a plug-in can give%s", word, plaintext.Suggest(word, words))
}

// vet judges the command itself, so it does not matter how its line was spelled.
func (p *Plugin) vet(c *frame.Command) error {
	r, now := p.run, p.set.now(true)
	busy := now.Action.Busy && c.Verb == frame.DoPlay && c.Order.Verb != play.Cancel
	if busy || p.set.orderedIn == now.Frame {
		return errLater
	}
	needed := needs(*c, now)
	allowed, answered := p.answers[needed]
	if needed != harmless && !answered {
		if !p.isAsking() {
			r.asking = &Question{p.Name, needed, describe(*c, now)}
		}
		return errLater
	}
	if r.asking != nil && r.asking.Permission == needed {
		r.asking = nil
	}
	switch {
	case !r.orders.allows(now.Time, maxOrders):
		return overLimit{fmt.Errorf("it gave over %d orders in %v", maxOrders, rateWindow)}
	case needed != harmless && !allowed:
		return fmt.Errorf("it is not allowed to %s; the settings can change that", needed.Deed())
	case c.Verb == frame.DoSay && !r.speeches.allows(now.Time, maxSpeeches):
		return overLimit{fmt.Errorf("it said over %d lines in %v", maxSpeeches, rateWindow)}
	}
	c.By, p.set.orderedIn = p.Name, now.Frame
	return nil
}

// describe is a command's line, with names in place of ids.
func describe(c frame.Command, now *frame.Snapshot) string {
	for _, name := range []*string{&c.Order.What, &c.Order.With} {
		if o := objectWithID(now, *name); o != nil {
			*name = o.Name
		}
	}
	return script.Line(c)
}
