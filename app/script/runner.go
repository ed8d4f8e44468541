package script

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"portalscope/app/frame"
)

// Runner takes a script through its lines as frames pass.
type Runner struct {
	script      *Script
	session     *Session
	current     line
	next        int
	wait        Wait
	checked     int // violations already looked at
	ending      ending
	interrupted func() error // or nil
	server      serverWatch
	prolonged   bool
}

// Start returns a runner that begins once the player stands in the world, or is choosing.
// What broke before it is not held against it.
func (s *Script) Start(session *Session) *Runner {
	session.scripted = true
	if s.midway {
		session.allowed = []string{allChecks}
	}
	if session.Host.Replaying() || s.midway {
		return &Runner{script: s, session: session, checked: session.Host.Latest().Violations}
	}
	ready := standing
	if s.Chooses {
		ready = choosing
	}
	return &Runner{script: s, session: session, checked: session.Host.Latest().Violations, wait: within(session, ready, func(now *frame.Snapshot) string {
		return "the login got no further. " + now.Login.Status
	})}
}

func choosing(now *frame.Snapshot) (bool, error) {
	return now.Login.Stage == frame.Choosing, problem(now)
}

func standing(now *frame.Snapshot) (bool, error) {
	return now.Login.Stage == frame.InWorld && settled(now) && unpacked(now), problem(now)
}

// unpacked reports whether the whole inventory has come. An item that never does is not waited for long.
func unpacked(now *frame.Snapshot) bool {
	const patience = 300 // frames
	since := now.Frame - now.Teleport.Current.Marks[frame.StageControl].Frame
	return !now.Inventory.Partial && now.Entities.Backlog == 0 || since > patience
}

// problem is why the server would not do what was last asked of it at login, if it would not.
func problem(now *frame.Snapshot) error {
	if now.Login.Problem != "" {
		return errors.New(now.Login.Problem)
	}
	return nil
}

// settled reports whether the player has control, the server has had a frame to hear
// of that, and the body is not still dropping to the ground.
func settled(now *frame.Snapshot) bool {
	const beforeFalling = 4 // frames in which a body in the air may not have moved yet
	since, player := now.Frame-now.Teleport.Current.Marks[frame.StageControl].Frame, &now.Player
	resting := player.Grounded || player.Still || player.Velocity.Z == 0 && since > beforeFalling
	return !now.Teleport.InTransit && since > 0 && resting
}

// Give makes a line the next to run, for a script that is written as it plays. The line
// before it is waited for no longer. Its error is that of a line that does not parse.
func (r *Runner) Give(table *Table, text string) error {
	action, err := table.Parse(text)
	if action == nil || err != nil {
		return err
	}
	given := *r.script
	given.lines = []line{{r.current.number + 1, text, action}}
	r.script, r.next, r.wait = &given, 0, nil
	return nil
}

// Prolong says whether more lines may be given. While they may, the runner does not ask after its server when it runs out.
func (r *Runner) Prolong(more bool) { r.prolonged = more }

// Advance runs lines until one has to wait. Call it after every frame, and once
// before the first. It returns a *Failure, or ErrQuit for the word quit.
func (r *Runner) Advance() (done bool, err error) {
	done, err = r.advance()
	if err != nil && !errors.Is(err, ErrQuit) {
		failure := &Failure{Script: r.script.Name, Line: r.current.number, Text: r.current.text, Err: err}
		failure.Condition = r.ending.condition(err)
		err = failure
	}
	return done || err != nil, err
}

func (r *Runner) advance() (done bool, err error) {
	now := r.session.Host.Latest()
	if err := r.checkInvariants(now); err != nil {
		return false, err
	}
	if err := r.checkForbidden(); err != nil {
		return false, err
	}
	for {
		now = r.session.Host.Latest() // the last line may have gone back in time
		if r.wait != nil {
			if done, err := r.wait(now); !done || err != nil {
				return false, explainWith(now, err)
			}
		}
		r.server.passed(r.current.text, now)
		if r.next == len(r.script.lines) {
			r.wait = nil
			if r.prolonged {
				return true, r.server.quit
			}
			return r.server.confirm(r.session, now)
		}
		r.current = r.script.lines[r.next]
		r.next++
		r.ending.begin(r.current.text, r.session)
		if r.wait, err = r.act(); errors.Is(err, ErrQuit) {
			r.next, r.wait, r.server.quit = len(r.script.lines), nil, err
		} else if err != nil {
			return false, err
		}
	}
}

func (r *Runner) act() (Wait, error) {
	if r.interrupted != nil && r.interrupted() != nil { // many lines may go by with no frame
		return nil, r.interrupted()
	}
	action := r.current.action
	if action == nil {
		action, _ = r.script.table.Parse(r.current.text) // it did when the script was read
	}
	return action(r.session)
}

// explainWith adds the reason why a wait was hopeless, if there is one.
func explainWith(now *frame.Snapshot, err error) error {
	if err == nil || now.Login.Problem == "" || strings.Contains(err.Error(), now.Login.Problem) {
		return err
	}
	return fmt.Errorf("%w. %s", err, now.Login.Problem)
}

func (r *Runner) checkInvariants(now *frame.Snapshot) error {
	count := now.Violations - r.checked
	r.checked = now.Violations
	if count <= 0 {
		return nil
	}
	counted := slices.DeleteFunc(slices.Clone(now.Broken), func(v frame.Violation) bool { return v.Watched })
	fresh := counted[max(0, len(counted)-count):]
	for _, v := range fresh {
		if !slices.Contains(r.session.allowed, allChecks) && !slices.Contains(r.session.allowed, string(v.Check)) {
			err := fmt.Errorf("the invariant %q broke in frame %d: %s", v.Check, v.Frame, v.Sentence)
			return happened{err, frame.Condition{When: string(v.Check)}}
		}
	}
	return nil
}

func (r *Runner) checkForbidden() error {
	now := r.session.Host.Shown()
	for _, f := range r.session.forbidden {
		if f.invariant != "" && r.session.Allows(frame.Check(strings.ToLower(f.invariant))) {
			continue
		}
		before, shown := r.session.shown(f.Expression)
		if holds, _ := f.Holds(before, shown); holds && now.Frame >= f.from {
			err := fmt.Errorf("%s is true in frame %d, where %s", f.Text, now.Frame, f.Operands(before, shown))
			return happened{err, frame.Condition{When: f.Text, From: f.from}}
		}
	}
	return nil
}

// Run plays the script with no window, and shows each frame to watch. A panic is its Failure.
func (s *Script) Run(ctx context.Context, session *Session, watch func(*frame.Snapshot)) (err error) {
	runner := s.Start(session)
	runner.interrupted = ctx.Err
	defer func() {
		if cause := recover(); cause != nil {
			err = &Failure{
				Script: s.Name, Line: runner.current.number, Text: runner.current.text, Err: fmt.Errorf("a panic: %v", cause),
				Condition: frame.Condition{Panics: true}, Stack: string(debug.Stack()),
			}
		}
	}()
	for {
		if done, err := runner.Advance(); errors.Is(err, ErrQuit) {
			return nil
		} else if done {
			return err
		}
		now, err := session.Host.Next(ctx)
		if err != nil {
			return err
		}
		watch(now)
	}
}
