// Package audit checks a world without playing it: it arrives in every room of a set of
// DAT files, or at every destination of a list, and says what would go wrong there.
package audit

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"portalscope/app/internal/content"
	"portalscope/world"
	"portalscope/world/land"
)

// Check names what a finding is about.
type Check string

// The checks.
const (
	Hydration Check = "hydration" // the place and what stands in it can be built
	Floor     Check = "floor"     // a body that arrives has something to stand on
	Portals   Check = "portals"   // each opening meets one that leads back
	Flood     Check = "flood"     // what can be seen is on the visible list
)

// Severity says whether a finding fails the audit.
type Severity string

// The severities.
const (
	Failure Severity = "failure"
	Note    Severity = "note" // odd, but the client copes
)

// Finding is one thing that is wrong or odd.
type Finding struct {
	Cell     world.CellID `json:"cell"`
	Severity Severity     `json:"severity"`
	Check    Check        `json:"check"`
	Sentence string       `json:"message"`
	Location string       `json:"location"`        // for teleport and @teleloc; it faces the flaw
	File     string       `json:"file,omitempty"`  // of SQL, within its folder
	Line     int          `json:"line,omitempty"`  // of that, or of the list of destinations
	Class    uint32       `json:"class,omitempty"` // of the weenie that it is about
	Flaw     world.Box    `json:"-"`               // what to look at, in the metres of Cell's landblock

	usual bool // a mistake, but one that the untouched game has too
}

func (f Finding) String() string {
	line := ""
	if f.File != "" {
		line = content.Origin{File: f.File, Line: f.Line}.String() + ": "
	} else if f.Line != 0 {
		line = fmt.Sprintf("line %d: ", f.Line)
	}
	text := fmt.Sprintf("%s: %s: %s%s", f.Severity, f.Check, line, f.Sentence)
	if f.Location == "" {
		return text
	}
	return text + "\n    teleport " + f.Location
}

// Target is a place to check.
type Target struct {
	world.Location
	Anywhere bool // in the cell: no point is given
	Line     int  // of the list that named it, or 0

	whole bool   // its landblock's own findings are its to report
	claim *claim // nil unless an SQL file names it
}

// Totals counts targets, not findings.
type Totals struct {
	Checked int `json:"checked"`
	Failed  int `json:"failed"`
}

// Shard returns the part of the targets that text, such as "2/8", names. Parts count from 1,
// and 0 is the last, so a job that counts from 0 covers everything too.
func Shard(targets []Target, text string) ([]Target, error) {
	i, n, err := ParseShard(text)
	if err != nil {
		return nil, err
	}
	return targets[i*len(targets)/n : (i+1)*len(targets)/n], nil
}

// ParseShard reads the text of Shard, and counts the part from 0.
func ParseShard(text string) (part, parts int, err error) {
	const most = 1 << 20
	first, second, _ := strings.Cut(text, "/")
	i, errI := strconv.Atoi(first)
	n, errN := strconv.Atoi(second)
	if errI != nil || errN != nil || n < 1 || n > most || i < 0 || i > n {
		return 0, 0, fmt.Errorf("%.40q is no shard: want i/n with i from 1 to n, such as 2/8", text)
	}
	return (i + n - 1) % n, n, nil
}

// batch is some targets of one landblock, which one worker checks.
type batch struct {
	targets []Target
	block   func() (*land.Block, error)

	done     chan struct{}
	findings []Finding
	failed   int
	err      error
}

// Run checks targets, which are sorted by landblock, on all cores. It calls report on
// the caller's goroutine with the next findings, in the targets' order, and the totals so far.
func Run(ctx context.Context, library *land.Library, targets []Target, report func([]Finding, Totals) error) (totals Totals, err error) {
	return RunAgainst(ctx, library, nil, targets, report)
}

// RunAgainst is Run without the findings that a baseline has too, unless that is nil.
func RunAgainst(ctx context.Context, library, baseline *land.Library, targets []Target, report func([]Finding, Totals) error) (totals Totals, err error) {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()

	cores := runtime.GOMAXPROCS(0)
	work, ordered := make(chan *batch), make(chan *batch, 4*cores)
	workers.Go(func() {
		defer close(work)
		defer close(ordered)
		for b := range batches(ctx, library, targets) {
			select {
			case ordered <- b:
				work <- b
			case <-ctx.Done():
				return
			}
		}
	})
	for range cores {
		workers.Go(func() {
			in := &inspector{library: library}
			if baseline != nil {
				in.baseline = &inspector{library: baseline}
			}
			for b := range work {
				b.err = in.inspect(ctx, b)
				close(b.done)
			}
		})
	}
	for b := range ordered {
		if <-b.done; b.err != nil {
			return totals, b.err
		}
		totals.Checked, totals.Failed = totals.Checked+len(b.targets), totals.Failed+b.failed
		if err := report(b.findings, totals); err != nil {
			return totals, err
		}
	}
	return totals, ctx.Err()
}

// batches splits a large landblock among the workers, which share one build of it.
func batches(ctx context.Context, library *land.Library, targets []Target) func(yield func(*batch) bool) {
	const size = 128
	return func(yield func(*batch) bool) {
		var block func() (*land.Block, error)
		for start, end := 0, 0; start < len(targets); start = end {
			id := targets[start].Cell.Landblock()
			if start == 0 || targets[start-1].Cell.Landblock() != id {
				block = sync.OnceValues(func() (*land.Block, error) { return library.Build(ctx, id, land.Near) })
			}
			for end < min(len(targets), start+size) && targets[end].Cell.Landblock() == id {
				end++
			}
			if !yield(&batch{targets: targets[start:end], block: block, done: make(chan struct{})}) {
				return
			}
		}
	}
}
