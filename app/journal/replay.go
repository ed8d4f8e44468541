package journal

import (
	"context"
	"fmt"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/stream"
	"portalscope/world/land"
)

// Replay makes a recording's frames again. It waits for each build that the recording
// applied, and shows the recorded timings, not today's.
type Replay struct {
	reader *Reader
	build  stream.BuildFunc
	client *client.Client

	// Warnings says why the frames may come out differently.
	Warnings []string
	// FirstDifference is the first frame whose hash was not the recorded one, or 0.
	FirstDifference int
}

// NewReplay prepares to replay on the DAT files of library.
func NewReplay(reader *Reader, library *land.Library) *Replay {
	r := &Replay{reader: reader, build: stream.Builder(library), client: client.New(reader.Header.Config)}
	recorded, now := reader.Header, NewHeader(reader.Header.Config, library.Set())
	if recorded.World != now.World {
		r.Warnings = append(r.Warnings, fmt.Sprintf("It was recorded on other DAT files (%.20s, and these are %s).", recorded.World, now.World))
	}
	if recorded.Build != now.Build {
		r.Warnings = append(r.Warnings, fmt.Sprintf("It was recorded by another build (%.80q, and this is %q).", recorded.Build, now.Build))
	}
	return r
}

// Next makes the next frame. Its errors are those of Reader.Next, or that of ctx.
func (r *Replay) Next(ctx context.Context) (*frame.Snapshot, error) {
	in, hash, err := r.reader.Next()
	if err != nil {
		return nil, err
	}
	for i := range in.Stream {
		if e := &in.Stream[i]; e.Timing.Stage() == stream.Applied {
			e.Result = r.build(ctx, e.Job, e.Sabotage)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out := r.client.Step(&in)
	if r.FirstDifference == 0 && Hash(r.client, out) != hash {
		r.FirstDifference = out.Snapshot.Frame
	}
	return out.Snapshot, nil
}
