package plugin

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/star"
	"portalscope/app/script"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// The limits of one plug-in.
const (
	maxMemory   = 16 << 20
	maxTasks    = 32
	maxWaiting  = 4096 // events for one function
	longestLine = 500

	// So many in any rateWindow of the game's time.
	maxOrders, maxSpeeches, maxLines = 100, 10, 100
	rateWindow                       = 10 * time.Second
)

var limits = star.Limits{Steps: 100_000, Time: 2 * time.Second}

// Plugin is one file, on or off.
type Plugin struct {
	Name string
	Path string // empty for a shipped one
	// Problem is why it has stopped, if it has.
	Problem string

	*choices
	set      *Set
	program  *star.Program
	mistake  error // in its files
	stamp    string
	run      *run      // nil unless it is running
	commands []Command // that it had when it last ran
}

// run is a plug-in from one start to its stop.
type run struct {
	*star.Instance
	who     character
	data    *starlark.Dict
	session *script.Session
	hooks   map[string]star.Function
	keys    []Key
	started bool           // it has had its first frame
	opened  world.ObjectID // the container that it has been told of

	queues []*queue
	pane   pane
	asking *Question

	orders, speeches, lines rate
	savedAt                 time.Duration
	cost                    time.Duration // for a frame, smoothed
}

// queue is the calls of one function, which run one after another.
type queue struct {
	fn      starlark.Callable
	waiting []starlark.Tuple
	task    *star.Task // nil between calls
}

// On reports whether the user has switched it on.
func (p *Plugin) On() bool { return p.on }

// SeesTells reports whether the user lets it read private chat.
func (p *Plugin) SeesTells() bool { return p.tells }

// Summary is the first line of its docstring.
func (p *Plugin) Summary() string { return p.program.Summary() }

// Cost is its time for a frame of late, or 0 if it is not playing.
func (p *Plugin) Cost() time.Duration {
	if p.run == nil {
		return 0
	}
	return p.run.cost
}

func (p *Plugin) restart() {
	p.stop()
	if p.Problem = ""; !p.on {
		return
	}
	if err := p.start(); err != nil {
		p.run = nil // what it has made of its data is not to be saved
		p.fail(err)
	}
}

func (p *Plugin) start() (err error) {
	if p.mistake != nil {
		return p.mistake
	}
	if err := p.program.ForbidAssigning("data", errors.New("a new data would not be kept: change what is in the one that is there")); err != nil {
		return err
	}
	r := &run{who: p.set.character, savedAt: p.set.now(false).Time}
	r.session = &script.Session{Host: p.set.host, Out: io.Discard}
	if r.data, err = p.set.store.load(p.Name, r.who); err != nil {
		return err
	}
	p.run = r
	player := &star.Player{Now: p.set.now, Do: p.do, Await: star.Await}
	player.Before = func(objects bool) *frame.Snapshot {
		if p.set.host == nil {
			return nil
		}
		return p.set.host.Before(objects)
	}
	if r.Instance, err = p.program.Start(star.Setup{Player: player, Own: p.builtins(), Limits: limits, Print: p.print}); err != nil {
		return err
	}
	if err := errors.Join(r.findHooks(), r.weigh()); err != nil {
		return err
	}
	p.commands = p.Commands()
	return nil
}

// stop saves its data, unless that is what it is stopped for.
func (p *Plugin) stop() {
	r := p.run
	if r == nil {
		return
	}
	for _, t := range r.tasks() {
		t.Stop()
	}
	if err := p.save(); err != nil && p.Problem == "" {
		p.set.report(fmt.Errorf("the plug-in %s has lost its last changes: %w", p.Name, err))
	}
	p.run = nil
}

// fail stops the plug-in, and leaves play alone.
func (p *Plugin) fail(err error) {
	p.Problem = p.shorten(err)
	p.stop()
	p.set.options.Warn(fmt.Sprintf("The plug-in %s has stopped: %s", p.Name, p.Problem))
	p.tell("Stopped: " + p.Problem) // the warning may be gone before its author is back from the editor
}

// shorten leaves the folder out of an error's paths.
func (p *Plugin) shorten(err error) string {
	return fmt.Sprintf("%.*s", longestLine, strings.ReplaceAll(err.Error(), p.set.Folder()+string(filepath.Separator), ""))
}

func (p *Plugin) save() error {
	r := p.run
	if r.who == (character{}) {
		return nil
	}
	if err := r.weigh(); err != nil { // which also makes it safe to encode
		return err
	}
	return p.set.store.save(p.Name, r.who, r.data)
}

func (r *run) tasks() (all []*star.Task) {
	for _, q := range r.queues {
		if q.task != nil {
			all = append(all, q.task)
		}
	}
	return all
}

func (r *run) weigh() error {
	held := slices.Concat([]starlark.Value{r.data}, r.pane.functions(), slice.Map(r.keys, func(k Key) starlark.Value { return k.fn }))
	for _, q := range r.queues {
		held = append(held, q.fn)
	}
	return r.Weigh(maxMemory, r.tasks(), held...)
}

// frame gives the plug-in a new frame's events, and lets it run.
func (p *Plugin) frame(before, now *frame.Snapshot, weigh bool) {
	const saveEvery, smoothing = 10 * time.Second, 60
	r, began := p.run, time.Now()
	r.Refill()
	p.raiseEvents(before, now)
	err := p.advance()
	if err == nil {
		err = r.refreshPane(now.Time)
	}
	if err == nil && weigh {
		err = r.weigh()
	}
	if err == nil && now.Time-r.savedAt >= saveEvery {
		r.savedAt, err = now.Time, p.save()
	}
	r.cost += (time.Since(began) - r.cost) / smoothing
	if err != nil {
		p.fail(err)
	}
}

// call has a function called, when its earlier calls are over. Past the limit, the oldest that waits is dropped.
func (r *run) call(fn starlark.Callable, args ...starlark.Value) {
	q := r.queueOf(fn)
	if q == nil {
		q = &queue{fn: fn}
		r.queues = append(r.queues, q)
	}
	q.waiting = append(q.waiting[max(0, len(q.waiting)-maxWaiting+1):], args)
}

func (r *run) queueOf(fn starlark.Callable) *queue {
	return slice.First(r.queues, func(q *queue) bool { return q.fn == fn })
}

func (p *Plugin) advance() error {
	r := p.run
	if len(r.queues) > maxTasks {
		return fmt.Errorf("over %d of its functions are waiting at once", maxTasks)
	}
	for _, q := range r.queues {
		if q.task == nil {
			q.task = r.NewTask(func(t *star.Task) error { return p.drain(q, t) })
		}
		done, err := q.task.Advance()
		if err != nil {
			return err
		}
		if done {
			q.task = nil
		}
	}
	r.queues = slices.DeleteFunc(r.queues, func(q *queue) bool { return q.task == nil })
	return nil
}

// drain makes a queue's calls. What the game refuses ends only the call that asked for it.
func (p *Plugin) drain(q *queue, t *star.Task) error {
	for len(q.waiting) > 0 {
		args := q.waiting[0]
		q.waiting = q.waiting[1:]
		_, err := t.Call(q.fn, args...)
		if errors.As(err, new(star.Failure)) {
			err = p.print(p.shorten(err))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Plugin) print(text string) error {
	for line := range strings.Lines(text) {
		if !p.run.lines.allows(p.set.now(false).Time, maxLines) {
			return fmt.Errorf("it printed over %d lines in %v", maxLines, rateWindow)
		}
		p.tell(line)
	}
	return nil
}

// tell writes a line in the player's own chat.
func (p *Plugin) tell(line string) {
	if p.set.character != (character{}) {
		line = fmt.Sprintf("%.*s", longestLine, strings.ToValidUTF8(strings.TrimSpace(line), "?"))
		_ = p.set.host.Do(frame.Command{Verb: frame.DoInform, Text: line, By: p.Name}) // there is no character in a recording
	}
}

// rate is when something was lately done.
type rate []time.Duration

func (r *rate) allows(now time.Duration, most int) bool {
	*r = append(slices.DeleteFunc(*r, func(at time.Duration) bool { return now-at >= rateWindow }), now)
	return len(*r) <= most
}
