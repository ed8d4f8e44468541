package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/project"
	"portalscope/app/internal/star"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// Stage is where a test is played: a host that has yet to log in.
type Stage struct {
	Session *script.Session
	Table   *script.Table
	// Bugs is the folder for what a failure leaves. With none, that is the user's folder of recordings.
	Bugs string
	// Screenshot, in a window, waits until all is drawn, and hands the PNG to use.
	Screenshot func(use func(png []byte) error) script.Wait
}

// Runner takes a test through its frames. It belongs to one goroutine, which must not lock or unlock its thread meanwhile.
type Runner struct {
	test    *Test
	stage   Stage
	began   time.Time
	outside *project.Project // the program's, before the test's file joined it

	in      *star.Instance
	task    *star.Task
	clients []*client
	frame   int   // that the instance was last refilled for
	failure error // of the start
	played  bool  // the function has returned

	skipped string
	log     strings.Builder
}

// Start returns a runner that begins once the player stands in the world. Until it is
// done, or is stopped, the invariants and tracks of the test's file are the project's too.
func (t *Test) Start(stage Stage) *Runner {
	r := &Runner{test: t, stage: stage, began: time.Now(), outside: project.Current()}
	r.failure = r.start()
	return r
}

func (r *Runner) start() (err error) {
	t, all := r.test, cases{}
	if err := project.Add(t.program, true); err != nil {
		return err
	}
	first, err := r.addClient(r.stage.Session, r.stage.Table, false)
	if err != nil {
		return err
	}
	player := new(star.Player) // the top level sees no game, so that it lists the same cases as before
	r.in, err = t.program.Start(star.Setup{Player: player, Limits: project.Limits, Print: r.print, Own: starlark.StringDict{
		"cases": all.builtin(), "client": star.Builtin("client", r.join), "skip": star.Builtin("skip", r.skip),
		"expect_screenshot": star.Builtin("expect_screenshot", r.expectScreenshot),
	}})
	if err != nil {
		return err
	}
	*player = first.player()
	fn := slice.First(r.in.Functions(testPrefix), func(fn star.Function) bool { return fn.Short == t.function })
	var args starlark.Tuple
	if own := all[fn.Function]; own != nil {
		args = own[t.place].args
	}
	r.task = r.in.NewTask(func(task *star.Task) error {
		result, err := task.Call(fn.Function, args...)
		if result == starlark.False {
			return r.in.Blame(fn.Function, errors.New("it gave False"))
		}
		return err
	})
	return nil
}

func (r *Runner) print(text string) error {
	_, err := fmt.Fprintln(r.stage.Session.Out, text)
	return err
}

var errSkipped = errors.New("skipped")

func (r *Runner) skip(c star.Call) (starlark.Value, error) {
	var why string
	if err := c.Unpack("why", &why); err != nil {
		return nil, err
	}
	r.skipped = cmp.Or(why, "it gave no reason")
	return nil, errSkipped
}

// Advance runs the test until it has to wait. Call it after every frame, and once before the first, until it gives a result.
func (r *Runner) Advance() *Result {
	done, err := r.advance()
	if !done && err == nil {
		return nil
	}
	return r.end(err)
}

func (r *Runner) advance() (done bool, err error) {
	if r.failure != nil {
		return true, r.failure
	}
	if now := r.stage.Session.Host.Latest().Frame; now != r.frame {
		r.frame = now
		r.in.Refill()
	}
	for _, c := range r.clients {
		if err := c.advance(); err != nil {
			return true, r.task.Where(err)
		}
	}
	if !r.played && r.clients[0].ready {
		r.played, err = r.task.Advance()
		if err != nil && !errors.Is(err, errSkipped) && !errors.Is(err, script.ErrQuit) {
			return true, err
		}
	}
	if !r.played {
		return false, nil
	}
	first := r.clients[0].runner
	first.Prolong(false)
	if done, err = first.Advance(); err != nil && !errors.Is(err, script.ErrQuit) {
		return true, r.clients[0].failureOf(err)
	}
	return done, nil
}

// Stop gives the test up.
func (r *Runner) Stop() {
	if r.task != nil {
		r.task.Stop()
	}
	project.Use(r.outside)
}

func (r *Runner) end(err error) *Result {
	r.Stop()
	result := &Result{Name: r.test.Name, Class: r.test.program.Path, Took: time.Since(r.began), Skipped: r.skipped}
	if err != nil {
		inner, _ := errors.AsType[lineFailure](err)
		failure, located := errors.AsType[*script.Failure](asFailure(err))
		if !located {
			failure = &script.Failure{Script: r.test.program.Path, Err: err, Condition: inner.condition}
		}
		result.Failure, result.Skipped = failure, ""
		r.leaveBugFiles(failure, inner.client)
	}
	result.Log = r.log.String()
	return result
}

// leaveBugFiles saves what each client saw. Only that whose line failed has the failure's condition.
func (r *Runner) leaveBugFiles(failure *script.Failure, failed *client) {
	for i, c := range r.clients {
		if h := c.session.Host; h.Replaying() || h.Latest().Frame == 0 {
			continue
		}
		bug, path, whose := failure.Bug(), r.test.fileName(), ""
		bug.Note = fmt.Sprintf("The test %s%s of %s failed at line %d.", testPrefix, r.test.function, filepath.Base(failure.Script), failure.Line)
		if c != cmp.Or(failed, r.clients[0]) {
			bug.Condition = frame.Condition{}
		}
		if i > 0 {
			path, whose = fmt.Sprint(path, ".client", i+1), fmt.Sprintf(", as %s saw them,", c.name())
		}
		if path = filepath.Join(r.stage.Bugs, path+".rec"); r.stage.Bugs == "" {
			path = ""
		}
		if saved, err := c.session.Host.SaveFailure(path, bug); err != nil {
			fmt.Fprintf(&r.log, "No bug file was left: %v.\n", err)
		} else {
			fmt.Fprintf(&r.log, "The frames that led to this%s are in %s\n", whose, saved)
		}
	}
}

// Run plays the test with no window, and shows each frame to watch. A panic is its failure.
func (t *Test) Run(ctx context.Context, stage Stage, watch func(*frame.Snapshot)) (result *Result) {
	r := t.Start(stage)
	defer func() {
		if cause := recover(); cause != nil {
			r.log.Write(debug.Stack())
			result = r.end(r.task.Where(lineFailure{error: fmt.Errorf("a panic: %v", cause), condition: frame.Condition{Panics: true}}))
		}
	}()
	for {
		if result := r.Advance(); result != nil {
			return result
		}
		now, err := stage.Session.Host.Next(ctx)
		if err != nil {
			r.Stop()
			return &Result{Name: t.Name, Class: t.program.Path, Broken: err}
		}
		watch(now)
	}
}
