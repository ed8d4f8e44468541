package journal

import (
	"context"
	"iter"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
)

// Film is a tape as it was at one moment. It never changes, so any goroutine may read it while play goes on.
type Film struct {
	segments []*segment
	builds   *builds // only to be forked
}

// Film costs little: it shares all but the newest frames with the tape.
func (t *Tape) Film() *Film {
	f := &Film{builds: t.builds.fork()}
	for _, s := range t.segments {
		own := *s
		own.reels = nil
		for _, r := range s.reels {
			sealed := *r
			sealed.seal()
			own.reels = append(own.reels, &sealed)
		}
		f.segments = append(f.segments, &own)
	}
	return f
}

// Span is its first and last frame. When it is empty, last is less than first.
func (f *Film) Span() (first, last int) { return spanOf(f.segments) }

// Began is the time before its first frame.
func (f *Film) Began() time.Duration {
	if len(f.segments) == 0 {
		return 0
	}
	return f.segments[0].reels[0].began
}

func init() {
	recfile.FramesOf = func(film recfile.Film, layers recfile.Layers) iter.Seq[recfile.Frame] {
		return film.(*Film).frames(layers)
	}
}

func (f *Film) frames(layers recfile.Layers) iter.Seq[recfile.Frame] {
	return func(yield func(recfile.Frame) bool) {
		for _, s := range f.segments {
			for _, r := range s.reels {
				for stored := range r.frames(layers) {
					if !yield(stored) {
						return
					}
				}
			}
		}
	}
}

// Inputs gives every frame's number and input, without built results.
func (f *Film) Inputs() iter.Seq2[int, frame.Input] {
	return func(yield func(int, frame.Input) bool) {
		for stored := range f.frames(recfile.Inputs) {
			if !yield(stored.Number, stored.Input) {
				return
			}
		}
	}
}

// Remake makes the frames from first to last again, and shows each to see. Whole frames
// have their objects and figures, and take longer.
func (f *Film) Remake(ctx context.Context, first, last int, whole bool, see func(*frame.Snapshot)) (err error) {
	var c *client.Client
	builds := f.builds.fork()
	for _, s := range f.segments {
		if s.newest().last() < first || s.after >= last {
			continue
		}
		if c == nil || s.newLink {
			if c, err = builds.restore(ctx, s.checkpoint()); err != nil {
				return err
			}
		}
		for _, r := range s.reels {
			for stored := range r.frames(recfile.Inputs) {
				if stored.Number > last || ctx.Err() != nil {
					return ctx.Err()
				}
				_, out, err := builds.step(ctx, c, stored.Input, whole && stored.Number >= first)
				if err != nil {
					return err
				}
				if stored.Number >= first {
					see(out.Snapshot)
				}
			}
		}
	}
	return nil
}
