package journal

import (
	"context"
	"errors"
	"fmt"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/world/land"
)

// ErrPanicked is how a replay ends at a frame that cannot be made.
var ErrPanicked = errors.New("panics")

// Replay makes a recording's frames again. It waits for each build that the recording
// applied, and shows the recorded timings, not today's.
type Replay struct {
	reader *Reader
	builds *builds
	client *client.Client
	tape   *Tape // nil unless the frames are being kept

	// Warnings says why the frames may come out differently.
	Warnings []string
	// FirstDifference is the first frame whose hash was not the recorded one, or 0.
	FirstDifference int
	// Input is that of the last frame made.
	Input frame.Input
}

// NewReplay prepares to replay on the DAT files of library.
func NewReplay(reader *Reader, library *land.Library) *Replay {
	r := &Replay{reader: reader, builds: newBuilds(library)}
	r.client = client.New(reader.Header.Config).WithRules(r.builds.rules)
	recorded, now := reader.Header, NewHeader(reader.Header.Config, library.Set())
	if recorded.World != now.World {
		r.Warnings = append(r.Warnings, fmt.Sprintf("It was recorded on other DAT files (%.20s, and these are %s).", recorded.World, now.World))
	}
	if recorded.Build != now.Build {
		r.Warnings = append(r.Warnings, fmt.Sprintf("It was recorded by another build (%.80q, and this is %q).", recorded.Build, now.Build))
	}
	return r
}

// Keep returns a tape that takes every frame from now on. Call it before the first.
func (r *Replay) Keep() *Tape {
	r.tape = &Tape{header: r.reader.Header, builds: r.builds, Limit: defaultLimit}
	return r.tape
}

// Next makes the next frame. Its errors are those of Reader.Next and of ctx, and ErrPanicked.
func (r *Replay) Next(ctx context.Context) (*frame.Snapshot, error) {
	next, err := r.reader.next()
	if err != nil {
		return nil, err
	}
	if next.Start != nil {
		if r.client, err = r.builds.restore(ctx, next.Start); err != nil {
			return nil, err
		}
	}
	if r.tape != nil && (next.Start != nil || r.tape.Due()) {
		r.tape.Begin(r.client.Checkpoint(), nil)
	}
	before := r.client.Snapshot()
	in, out, err := r.builds.step(ctx, r.client, &next, false)
	if err != nil {
		return nil, err
	}
	if r.FirstDifference == 0 && Hash(r.client, out) != next.Hash {
		r.FirstDifference = out.Snapshot.Frame
	}
	if r.Input = in; r.tape != nil {
		r.tape.Add(&in, next.Hash, before, out.Snapshot)
	}
	return out.Snapshot, nil
}
