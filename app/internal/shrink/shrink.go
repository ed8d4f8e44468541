package shrink

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/trial"
)

// Effort is counted in frames and not in time, so that any machine gives the same script.
const (
	usualEffort = 250_000
	loginEffort = 150 // what a guess costs besides its frames
)

// tail follows each guess, since with fewer lines a bug may come after the last. It is kept only if it does.
const tail = "step 60"

// Shrinker shrinks scripts and recordings on one world. It may be used from many goroutines.
type Shrinker struct {
	Rig *host.Rig
	// Workers is how many guesses are played at once; 0 is one for each core. It does not change the result.
	Workers int
	// Progress, if set, is told each time that the script gets shorter.
	Progress func(lines int)
}

// ErrNotSeen is the error of lines that do not show their bug.
var ErrNotSeen = errors.New("it never happens")

// Lines shrinks a script that has a bug. If ctx ends midway, the result is the shortest so far.
func (s Shrinker) Lines(ctx context.Context, lines []string, bug trial.Bug) (Result, error) {
	search, err := s.begin(ctx, withoutOthers(lines, bug), func(b trial.Bug) bool { return b.Key() == bug.Key() })
	if err != nil {
		return Result{}, err
	}
	return search.run(ctx)
}

// Confirm is Lines with no shrinking: it plays them once, and cuts them off at the bug.
func (s Shrinker) Confirm(ctx context.Context, lines []string, bug trial.Bug) (Result, error) {
	search, err := s.begin(ctx, withoutOthers(lines, bug), func(b trial.Bug) bool { return b.Key() == bug.Key() })
	if err != nil {
		return Result{}, err
	}
	return search.result(), nil
}

// search is the shrinking of one script.
type search struct {
	Shrinker
	best   outcome
	from   int // how many lines there were
	same   func(trial.Bug) bool
	tried  map[string]bool
	effort int // that is left
}

// outcome is how some lines went.
type outcome struct {
	found  bool
	lines  []string // up to the bug
	marks  []mark   // one for each of them
	bug    trial.Bug
	before []trial.Bug // those that came first
	frames int
	err    error
}

// begin plays lines for the first time. Any that fail on the way to the bug are given a try.
func (s Shrinker) begin(ctx context.Context, lines []string, wanted func(trial.Bug) bool) (*search, error) {
	first := s.play(ctx, lines, wanted, false, 0)
	if err := errors.Join(first.err, ctx.Err()); err != nil {
		return nil, err
	}
	if !first.found {
		return nil, ErrNotSeen
	}
	search := &search{Shrinker: s, best: first, from: len(lines), tried: map[string]bool{}, effort: usualEffort + min(200*first.frames, 2*usualEffort)}
	search.same = s.sameAs(ctx, first.bug)
	return search, nil
}

var frameNumber = regexp.MustCompile(`frame \d+`)

// sameAs tells a bug from others. A line such as an expect may fail with nothing before
// it too, which is no sign of the bug: it must then fail with the very same values.
func (s Shrinker) sameAs(ctx context.Context, bug trial.Bug) func(trial.Bug) bool {
	same := func(b trial.Bug) bool { return b.Key() == bug.Key() }
	if bug.Kind != trial.Failed || !s.play(ctx, []string{bug.Name}, same, true, 0).found {
		return same
	}
	return func(b trial.Bug) bool {
		return same(b) && frameNumber.ReplaceAllString(b.Sentence, "") == frameNumber.ReplaceAllString(bug.Sentence, "")
	}
}

// play runs lines up to a wanted bug. A strict run gives up at a line that fails.
func (s Shrinker) play(ctx context.Context, lines []string, wanted func(trial.Bug) bool, strict bool, mostFrames int) (o outcome) {
	t, err := trial.Open(s.Rig, trial.Chooses(lines))
	if err != nil {
		return outcome{err: err}
	}
	defer t.Close()
	t.MostFrames = mostFrames
	t.Until = func(bug trial.Bug) bool {
		if o.found = wanted(bug); o.found {
			o.bug = bug
		} else if bug.Kind == trial.Broken {
			o.before = append(o.before, bug)
		}
		return o.found || strict && bug.Kind != trial.Broken
	}
	t.LogIn(ctx)
	for _, line := range lines {
		if t.Over {
			break
		}
		o.marks = append(o.marks, markOf(t.Host.Latest()))
		t.Do(ctx, line)
		o.marks = o.marks[:len(t.Lines)]
	}
	o.lines, o.frames = t.Lines, t.Frames
	return o
}

func (s *search) run(ctx context.Context) (Result, error) {
	s.dropKinds(ctx)
	for changed := true; changed && s.effort > 0 && ctx.Err() == nil; {
		before := s.best.lines
		s.cutShort(ctx)
		s.dropStretches(ctx)
		s.simplify(ctx)
		changed = !slices.Equal(before, s.best.lines)
	}
	s.excuseLast(context.WithoutCancel(ctx))
	result := s.result()
	result.Unfinished = s.effort <= 0 || ctx.Err() != nil
	return result, nil
}

// excuseLast gives the last line a try if it would fail after the bug, so that the mended script passes.
func (s *search) excuseLast(ctx context.Context) {
	lines, kind := s.best.lines, s.best.bug.Kind
	if last := len(lines) - 1; kind == trial.Broken && last >= 0 {
		whole := s.play(ctx, lines, func(trial.Bug) bool { return false }, false, s.mostFrames())
		if len(whole.lines) == len(lines) {
			s.best.lines = whole.lines
		}
	}
}

// mostFrames lets a guess wait in vain once.
func (s *search) mostFrames() int { return s.best.frames + 2000 }

// first plays guesses in order, several at a time, and takes the first that has the bug and is
// better than the best so far. It returns that one's number, or -1. A nil guess is passed over.
func (s *search) first(ctx context.Context, from, to int, guess func(int) []string, better func(outcome) bool) int {
	workers := s.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	for next := from; next < to && s.effort > 0 && ctx.Err() == nil; {
		var batch []*attempt
		var playing sync.WaitGroup
		for ; next < to && len(batch) < workers; next++ {
			lines := guess(next)
			a := &attempt{number: next, text: strings.Join(lines, "\n")}
			if lines == nil || s.tried[a.text] || slices.ContainsFunc(batch, func(b *attempt) bool { return b.text == a.text }) {
				continue
			}
			batch = append(batch, a)
			playing.Go(func() { a.outcome = s.play(ctx, append(slices.Clip(lines), tail), s.same, true, s.mostFrames()) })
		}
		playing.Wait()
		if taken := s.take(batch, better); taken >= 0 {
			return taken
		}
	}
	return -1
}

type attempt struct {
	number int
	text   string
	outcome
}

// take counts only the attempts that one worker would have made.
func (s *search) take(batch []*attempt, better func(outcome) bool) int {
	for _, a := range batch {
		if s.effort <= 0 {
			break
		}
		s.tried[a.text] = true
		s.effort -= a.frames + loginEffort
		if !a.found || !better(a.outcome) {
			continue
		}
		if len(a.lines) < len(s.best.lines) && s.Progress != nil {
			s.Progress(len(a.lines))
		}
		s.best = a.outcome
		return a.number
	}
	return -1
}

func (s *search) shorter(o outcome) bool { return len(o.lines) < len(s.best.lines) }

// withoutOthers takes out the lines that would hide a bug, end a trial early or write a file, and has an invariant count.
func withoutOthers(lines []string, bug trial.Bug) []string {
	lines = slices.DeleteFunc(harmless(lines), func(line string) bool {
		word, args := trial.Word(line)
		return word == "allow" || word == "check" || word == "never" && (bug.Kind != trial.Forbidden || !strings.HasPrefix(args, bug.Name))
	})
	if bug.Kind == trial.Broken {
		return WithFirst(lines, "check "+bug.Name)
	}
	return lines
}

// WithFirst puts a line before all but those for the character list, since the first word says where a script starts.
func WithFirst(lines []string, first ...string) []string {
	at := 0
	for at < len(lines) && trial.Chooses(lines[at:]) {
		at++
	}
	return slices.Concat(lines[:at], first, lines[at:])
}

// harmless is the lines that do anything, less those whose word may write a file.
func harmless(lines []string) (kept []string) {
	writes := map[string]bool{"screenshot": true}
	for _, word := range trial.Table.Words() {
		writes[word.Name] = strings.Contains(word.Usage, "FILE")
	}
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if word, _ := trial.Word(line); line != "" && line[0] != '#' && !writes[word] {
			kept = append(kept, line)
		}
	}
	return kept
}

func notSeen(condition frame.Condition) error {
	return fmt.Errorf("%.200s: %w when the file is played on this build", condition, ErrNotSeen)
}
