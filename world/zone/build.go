package zone

import (
	"context"
	"fmt"
	"time"

	"portalscope/world"
	"portalscope/world/enum"
)

// Kind is what a worker builds.
type Kind uint8

// The kinds of build.
const (
	FarBlock   Kind = iota // a landblock's terrain
	WholeBlock             // a landblock with all that stands on it
	Record                 // what a server object needs
	Drawable               // meshes and textures, on the renderer's workers
)

func (k Kind) String() string {
	return enum.Name(k, "terrain", "landblock", "record", "meshes and textures")
}

// Part is a kind of work within a build. They take turns, so a build has only the sum of each.
type Part uint8

// The parts.
const (
	Other Part = iota
	Reading
	Terrain
	Buildings
	Rooms
	Models
	Scenery
	Collision
	Parts // how many there are
)

func (p Part) String() string {
	return enum.Name(p, "the rest", "reading", "terrain", "buildings", "rooms", "models", "scenery", "collision")
}

// Build is one job of a worker.
type Build struct {
	Kind    Kind
	Block   world.LandblockID // of a FarBlock or a WholeBlock
	Record  uint32            // the id of any other
	Worker  int               // from 0; the renderer's are counted apart
	Awaited bool              // it was in the priority lane
	Delayed bool              // a fault held its result back afterwards
	Frame   int               // the newest when it ended; 0 for a Drawable
	Interval
	Parts [Parts]time.Duration
}

func (b Build) String() string {
	switch {
	case b.Kind == FarBlock || b.Kind == WholeBlock:
		return fmt.Sprintf("%v %v", b.Kind, b.Block)
	case b.Record == 0:
		return b.Kind.String()
	}
	return fmt.Sprintf("%v 0x%08X", b.Kind, b.Record)
}

// Watch times one build, on its worker. A nil Watch does nothing.
type Watch struct {
	log   *Log
	build Build
	part  Part
}

// StartBuild starts to time a build. It is safe from any goroutine.
func (l *Log) StartBuild(b Build) *Watch {
	if l == nil {
		return nil
	}
	b.From = l.now()
	b.To = b.From
	return &Watch{log: l, build: b}
}

// Begin counts the time from now on toward a part, and returns the part that it interrupts.
func (w *Watch) Begin(part Part) (before Part) {
	if w == nil {
		return Other
	}
	now := w.log.now()
	w.build.Parts[w.part] += now - w.build.To
	before, w.part, w.build.To = w.part, part, now
	return before
}

// Keep puts the build in the log, as it was at the last Begin.
func (w *Watch) Keep(frame int, delayed bool) {
	if w == nil {
		return
	}
	w.build.Frame, w.build.Delayed = frame, delayed
	w.log.mu.Lock()
	defer w.log.mu.Unlock()
	w.log.builds.add(w.build)
	if w.build.Awaited {
		w.log.awaited.add(w.build)
	}
}

type watchKey struct{}

// WithWatch returns a context that carries a watch to the code that builds.
func WithWatch(ctx context.Context, w *Watch) context.Context {
	return context.WithValue(ctx, watchKey{}, w)
}

// WatchOf returns a context's watch, or nil.
func WatchOf(ctx context.Context) *Watch {
	w, _ := ctx.Value(watchKey{}).(*Watch)
	return w
}

// Builds lists the builds within an interval, in the order in which they ended.
func (l *Log) Builds(within Interval) []Build {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.builds.where(func(b *Build) bool { return b.Overlaps(within) })
}

// BuildOf finds the last build of a whole landblock that began by a time.
func (l *Log) BuildOf(block world.LandblockID, by time.Duration) (last Build, found bool) {
	if l == nil {
		return last, false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	wanted := func(b *Build) bool { return b.Block == block && b.Kind == WholeBlock && b.From <= by }
	for _, b := range append(l.awaited.where(wanted), l.builds.where(wanted)...) {
		if b.From >= last.From {
			last, found = b, true
		}
	}
	return last, found
}

// Busy lists the stretches within an interval in which a worker was building, or rested
// for less than a millisecond. They may overlap.
func (l *Log) Busy(within Interval) (busy []Interval) {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for b := range l.builds.all {
		if !b.Overlaps(within) {
			continue
		}
		if n := len(busy); n > 0 && b.From <= busy[n-1].To+time.Millisecond {
			busy[n-1] = Interval{min(busy[n-1].From, b.From), max(busy[n-1].To, b.To)}
		} else {
			busy = append(busy, b.Interval)
		}
	}
	return busy
}
