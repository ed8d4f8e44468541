package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"portalscope/app/script"
	"portalscope/app/suite"
	"portalscope/world/kit/slice"
)

// tests plays those of a Starlark file, each in a world of its own, and then ends the program.
type tests struct {
	*shared
	commands *commands
	worlds   *worlds
	shots    *screenshots

	bugs    string
	left    []*suite.Test // the first is being played
	runner  *suite.Runner
	results *[]suite.Result
}

func (t *tests) read(options Options) error {
	all, err := suite.Read(options.Script)
	t.left, t.bugs, t.results = suite.Shard(all, options.Shard, options.Shards), options.Bugs, cmp.Or(options.Tested, new([]suite.Result))
	t.commands.finished = len(t.left) == 0 // this shard has none
	if len(t.left) > 1 && (options.Record != "" || options.World.Capture != "") {
		return errors.New("--record and --capture hold one login, so they take one test")
	}
	if failure, failed := errors.AsType[*script.Failure](err); failed {
		*t.results = append(*t.results, suite.Result{Name: options.Script, Class: "script", Failure: failure})
	}
	return err
}

func (t *tests) attach() {
	if len(t.left) == 0 {
		return
	}
	session := *t.commands.console.Session
	session.Out = io.MultiWriter(t.commands.out, &t.news)
	screenshot := func(use func(png []byte) error) script.Wait { return t.shots.ask(&shot{use: use}) }
	t.runner = t.left[0].Start(suite.Stage{Session: &session, Table: t.table, Bugs: t.bugs, Screenshot: screenshot})
}

func (t *tests) detach() {
	if t.runner != nil {
		t.runner.Stop()
	}
	t.runner = nil
}

func (t *tests) advance() {
	if t.runner == nil {
		return
	}
	result := t.runner.Advance()
	if result == nil {
		return
	}
	fmt.Fprintf(t.news.notes, "%s%v\n", result.Log, result)
	t.runner, t.left, *t.results = nil, t.left[1:], append(*t.results, *result)
	if len(t.left) > 0 {
		t.worlds.want(t.worlds.opened)
		return
	}
	t.commands.finished = true
	if failed := slice.Filter(*t.results, func(r suite.Result) bool { return r.Failure != nil }); len(failed) > 0 {
		t.commands.failure = fmt.Errorf("%d of %d failed, the first with: %w", len(failed), len(*t.results), failed[0].Failure)
	}
}
