package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/format1"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// ErrPanicked is how a replay ends at a frame that cannot be made.
var ErrPanicked = errors.New("panics")

// Once a replay differs, it reads this far ahead to learn which builds the recording has.
const (
	framesAhead   = 600
	messagesAhead = 200_000
)

// Replay makes a recording's frames again. It waits for each build that the recording
// applied, and shows the recorded timings, not today's.
type Replay struct {
	// Warnings says why the frames may come out differently. More may follow as they are read.
	Warnings []string
	// FirstDifference is the first frame that did not come out as recorded, or 0.
	FirstDifference int
	// Input is that of the last frame made, or of the one that panicked.
	Input frame.Input
	// FirstFaults were in force before the first frame.
	FirstFaults []string
	// Whole has each snapshot made with its objects and figures, as for a window.
	Whole bool

	file     *recfile.Reader
	ahead    []recfile.Frame
	messages int // in those
	set      *dat.Set
	world    worldCheck
	origin   origin

	builds   *builds
	supplier *supplier
	client   *client.Client
	values   Values
	tally    *tally
	tape     *Tape   // nil unless the frames are being kept
	copy     *Writer // likewise
}

// NewReplay prepares to replay on the DAT files of library.
func NewReplay(reader *Reader, library *land.Library) *Replay {
	r := &Replay{file: reader.file, set: library.Set(), builds: newBuilds(library), supplier: newSupplier(nil)}
	r.client = client.New(reader.Header.Config).WithRules(r.builds.rules)
	r.tally = newTally(r.file.Columns, schema.Columns, func(schema.Column) bool { return false })
	r.set.Track()
	r.world = worldCheck{set: r.set, digest: identify(r.set)}
	r.warn(r.world.atStart(r.file))
	if recorded := reader.Header.Build; recorded != Build() {
		r.warn(fmt.Sprintf("It was recorded by another build (%.80q, and this is %q).", recorded, Build()))
	}
	if r.file.Format > 1 {
		r.Warnings = append(r.Warnings, r.tally.uncompared("the recording", "this build")...)
	}
	return r
}

func (r *Replay) warn(sentence string) {
	if sentence != "" {
		r.Warnings = append(r.Warnings, sentence)
	}
}

// header is the recording's latest, with what format 1 does not say.
func (r *Replay) header() Header {
	h := headerOf(r.file.Header)
	h.set = r.set
	if r.file.Format == 1 {
		h.Sandbox, h.Start, h.Realtime = r.origin.sandbox && !r.origin.midway, r.origin.start, true
	}
	return h
}

// Described is the header for a copy of the frames that have been made.
func (r *Replay) Described() Header { return r.header().remade() }

// Differences lists each field that has not come out as recorded, the earliest first.
// It is empty where the recording keeps only a checksum of each frame.
func (r *Replay) Differences() []Difference { return r.tally.differences() }

// ChecksumSentence says what a FirstDifference means when there are no Differences to show for it.
func (r *Replay) ChecksumSentence() string {
	return fmt.Sprintf("From frame %d on, the recording's checksums do not match. It keeps one for each frame and no values, "+
		"so it cannot say what differs: a reworded sentence or any correction since is enough.", r.FirstDifference)
}

// Keep returns a tape that takes every frame from now on. Call it before the first.
func (r *Replay) Keep() *Tape {
	r.tape = &Tape{header: r.header(), builds: r.builds, Limit: defaultLimit}
	return r.tape
}

// CopyTo has every frame from now on recorded again, with its values on this build.
func (r *Replay) CopyTo(w *Writer) { r.copy = w }

// Next makes the next frame. Its errors are those of Reader.Next and of ctx, and ErrPanicked.
func (r *Replay) Next(ctx context.Context) (*frame.Snapshot, error) {
	next, err := r.read()
	if r.tape != nil {
		r.tape.header = r.header()
	}
	if err != nil {
		return nil, err
	}
	if err := r.begin(ctx, next.Start); err != nil {
		return nil, err
	}
	before := r.client.Snapshot()
	in, out, err := r.builds.step(ctx, r.client, r.fit(next.Input), r.Whole)
	r.Input = in
	if errors.Is(err, ErrPanicked) {
		r.keepFatal(&in)
	}
	if err != nil {
		return nil, err
	}
	r.values.Take(r.client, out)
	r.compare(&next, out)
	r.origin.notice(out.Snapshot, r.file.Header.Config.Follow)
	r.warn(r.world.after(r.file, out.Snapshot, r.FirstDifference != 0))
	if r.tape != nil {
		r.tape.Record(&in, &r.values, before, out.Snapshot)
	}
	if r.copy != nil {
		r.copy.Record(&in, &r.values)
	}
	return out.Snapshot, ctx.Err()
}

// keepFatal gives a copy the input that panicked, so that another build can be tried on it.
func (r *Replay) keepFatal(in *frame.Input) {
	if r.copy != nil {
		r.copy.Add(in, 0)
	}
}

func (r *Replay) read() (recfile.Frame, error) {
	for r.FirstDifference != 0 && len(r.ahead) < framesAhead && r.messages < messagesAhead {
		f, err := r.file.Next()
		if err != nil {
			break // the reader says so again when it is its turn
		}
		f.Values = slices.Clone(f.Values)
		r.ahead = append(r.ahead, f)
		r.lookAt(&f, 1)
	}
	if len(r.ahead) == 0 {
		return r.file.Next()
	}
	f := r.ahead[0]
	r.ahead = r.ahead[1:]
	r.lookAt(&f, -1)
	return f, nil
}

func (r *Replay) lookAt(f *recfile.Frame, by int) {
	r.supplier.expect(f.Input.Stream, by)
	r.messages += by * (len(f.Input.Messages) + len(f.Input.Sent) + len(f.Input.Stream))
}

// begin goes back or on to a frame's start, if it has one, and gives the tape its checkpoints.
func (r *Replay) begin(ctx context.Context, stored *recfile.StoredStart) error {
	if stored == nil {
		if r.tape != nil && r.tape.Due() {
			r.tape.BeginAt(Start{Client: r.client.Checkpoint(), NewLink: r.client.Snapshot().Frame == 0})
		}
		return nil
	}
	start, err := stored.Decode(r.file.Header.Config)
	if err != nil {
		return err
	}
	if r.client.Snapshot().Frame == 0 {
		r.FirstFaults = start.Faults
	}
	if r.client, err = r.builds.restore(ctx, start.Client); err != nil {
		return err
	}
	coming := r.supplier.coming
	r.supplier = newSupplier(r.client.Pending())
	r.supplier.coming = coming
	r.origin.midway = r.origin.midway || stored.Frame > 0
	if r.tape != nil {
		r.tape.BeginAt(start)
	}
	if r.copy != nil {
		r.copy.StartAt(start)
	}
	return nil
}

// fit makes a recorded input answer what this build has asked for.
func (r *Replay) fit(in frame.Input) frame.Input {
	differs := r.FirstDifference != 0
	if len(in.Stream) == 0 && !differs {
		return in
	}
	in, pending := renumber(in, r.client), r.client.Pending()
	r.supplier.follow(in.Stream, pending)
	if differs {
		before := r.client.Snapshot().Now()
		now := stream.Moment{Frame: before.Frame + 1, At: in.Wall}
		in.Stream = slices.Concat(in.Stream, r.supplier.supply(in.Stream, pending, before, now))
	}
	return in
}

func (r *Replay) compare(recorded *recfile.Frame, out client.Output) {
	differs := false
	switch {
	case recorded.Values != nil:
		differs = r.tally.add(recorded.Number, recorded.Number, recorded.Values, r.values.row)
	case r.FirstDifference != 0:
		return
	case r.file.Format == 1:
		differs = recorded.Checksum != format1.Checksum(resultOf(r.client, out))
	default:
		differs = recorded.Checksum != r.values.row.Sum(schema.Columns)
	}
	if differs && r.FirstDifference == 0 {
		r.FirstDifference = recorded.Number
	}
}

// origin is what format 1 does not say but its frames show: whether a new sandbox could play the run again.
type origin struct {
	sandbox bool
	start   string // where the first login led
	midway  bool   // a frame goes on from a checkpoint, and format 1 has none of the sandbox
}

func (o *origin) notice(s *frame.Snapshot, capture bool) {
	if o.start == "" && s.Teleport.Destination != 0 {
		o.start = s.Teleport.Current.Destination.String()
		o.sandbox = s.Login.World == sandbox.WorldName && !capture
	}
}
