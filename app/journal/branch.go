package journal

import (
	"context"
	"errors"
	"iter"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/net/sandbox"
	"portalscope/world/kit/slice"
)

// ErrNoSandbox is the error of going back in a run whose server cannot go back too.
var ErrNoSandbox = errors.New("play can go on from a past frame only in the sandbox")

// Rewind is a point from which play can go on differently.
type Rewind struct {
	Start  Start          // with no Server, it is before the first frame of a new sandbox
	Client *client.Client // as at the start
	// Inputs are the frames from there up to the one asked for. Client must be given each
	// before the next is taken. They stay good whatever becomes of the tape.
	Inputs iter.Seq2[frame.Input, error]
}

// Rewind goes back to the last start before a frame. The tape is not changed.
func (t *Tape) Rewind(ctx context.Context, number int) (r Rewind, err error) {
	i, ok := t.playableFrom(t.find(number))
	if !ok {
		return r, ErrNoSandbox
	}
	r.Start = t.segments[i].start()
	r.Client, err = t.Restore(ctx, r.Start.Client)
	reels := slice.Map(t.reels(r.Start.Client.Frame()+1, number), func(reel *reel) iter.Seq[recfile.Frame] { return reel.frames(recfile.Inputs) })
	r.Inputs = func(yield func(frame.Input, error) bool) {
		for _, frames := range reels {
			for f := range frames {
				if f.Number > number || !yield(t.builds.input(ctx, renumber(f.Input, r.Client))) {
					return
				}
			}
		}
	}
	return r, err
}

// Restore returns a client that goes on from a checkpoint, with all that it rests on built again.
func (t *Tape) Restore(ctx context.Context, cp *client.Checkpoint) (*client.Client, error) {
	return t.builds.restore(ctx, cp)
}

// Branch is a Rewind with all its inputs at once.
type Branch struct {
	Client *client.Client
	Server *sandbox.Checkpoint
	Inputs []frame.Input // the frames from there up to the one asked for
}

// Branch goes back to the last checkpoint before a frame. The tape is not changed.
func (t *Tape) Branch(ctx context.Context, number int) (b Branch, err error) {
	start := t.segments[t.find(number)].start()
	if start.Server == nil {
		return b, ErrNoSandbox
	}
	b.Server = start.Server
	b.Client, err = t.Restore(ctx, start.Client)
	for n := start.Client.Frame() + 1; n <= number && err == nil; n++ {
		var in frame.Input
		in, err = t.builds.input(ctx, t.Input(n))
		b.Inputs = append(b.Inputs, in)
	}
	return b, err
}
