package host

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"sync/atomic"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/app/track"
	"portalscope/world/kit/files"
	"portalscope/world/kit/panics"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// otherMemory is the tape of a second run.
const otherMemory = 96 << 20

// Other is a second run, aligned with the host's as that was when it was asked for.
// It is read in the background, and has nothing to show until Progress is 1.
type Other struct {
	Path string

	held     *os.File // so that nothing is saved over it
	cancel   context.CancelFunc
	done     chan struct{}
	progress atomic.Uint64 // the bits of a float

	// These are to be read once done is closed.
	tape       *journal.Tape
	comparison journal.Comparison
	err        error

	own    *track.Set // the host's
	tracks *track.Set // nil until it has been read
	cursor *journal.Cursor
	ghost  *frame.Snapshot
}

// Other is the second run, or nil.
func (h *Host) Other() *Other { return h.other }

// Compare opens a second run beside this one. With no path, it closes the one that is open.
// Line writes a command for the list of differences.
func (h *Host) Compare(path string, line func(frame.Command) string) error {
	if path != "" {
		if err := CheckRecording(path); err != nil {
			return err
		}
	}
	h.other.close()
	if h.other = nil; path == "" {
		return nil
	}
	own, discard, err := h.ownFile()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	o := &Other{Path: path, cancel: cancel, done: make(chan struct{}), own: h.tracks}
	if o.held, err = os.Open(FileOf(path)); err == nil { // load says why not
		files.Hold(o.held)
	}
	h.other = o
	diff, library := journal.Diff{Align: true, Line: line, Names: [2]string{"this run", "the other"}}, h.library
	go func() {
		defer close(o.done)
		defer discard()
		defer panics.Into(&o.err, "reading it panicked")
		o.err = o.load(ctx, library)
		if o.err == nil {
			o.comparison, o.err = compareFiles(ctx, diff, [2]string{own, path}, library)
		}
	}()
	return nil
}

// ownFile is a file of this run: the open one, or else the tape in a temporary one.
func (h *Host) ownFile() (path string, discard func(), err error) {
	if h.Replaying() {
		return h.openedFile, func() {}, nil
	}
	scratch, err := files.NewScratch("")
	if err != nil {
		return "", nil, err
	}
	path = scratch.Path("run.rec")
	first, last := h.tape.Span()
	if err := h.tape.Save(path, h.tape.Header(), first, last); err != nil {
		scratch.Remove()
		return "", nil, err
	}
	return path, scratch.Remove, nil
}

func (o *Other) load(ctx context.Context, library *land.Library) error {
	r, err := OpenRecording(ctx, o.Path, library)
	if err != nil {
		return err
	}
	defer r.Close()
	o.tape = r.Keep()
	o.tape.Limit = otherMemory
	for n := 0; err == nil; n++ {
		if _, err = r.Next(ctx); n%600 == 0 {
			o.progress.Store(math.Float64bits(0.9 * r.progress()))
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, journal.ErrCut) {
		return nil
	}
	return err
}

func compareFiles(ctx context.Context, diff journal.Diff, paths [2]string, library *land.Library) (journal.Comparison, error) {
	for i, path := range paths {
		valued, err := WithValues(ctx, path, func() (*land.Library, error) { return library, nil })
		if err != nil {
			return journal.Comparison{}, err
		}
		defer valued.Close()
		paths[i] = valued.Path
	}
	return diff.CompareFiles(paths[0], paths[1])
}

// update takes the run in once it has been read, and keeps its tracks the host's.
func (o *Other) update() {
	if o.Progress() < 1 || o.Problem() != "" {
		return
	}
	for i, t := range slices.Backward(o.tracks.All()) {
		if !slices.ContainsFunc(o.own.All(), func(own *track.Track) bool { return own.Text() == t.Text() }) {
			o.tracks.Remove(i)
		}
	}
	for i, own := range o.own.All() {
		if o.Track(i) == nil {
			_ = o.tracks.Add(own.Text()) // the host's set took it
		}
	}
	o.tracks.Update()
}

func (o *Other) close() {
	if o == nil {
		return
	}
	o.cancel()
	<-o.done
	o.held.Close()
	if o.tracks != nil {
		o.tracks.Close()
	}
}

// Progress is how much of it has been read, from 0 to 1.
func (o *Other) Progress() float64 {
	select {
	case <-o.done:
	default:
		return math.Float64frombits(o.progress.Load())
	}
	if o.tracks == nil && o.err == nil {
		o.tracks, o.cursor = track.NewSet(o.tape), journal.NewCursor(o.tape)
	}
	return 1
}

// Problem is why it could not be read, if it could not.
func (o *Other) Problem() string {
	if o.Progress() < 1 || o.err == nil {
		return ""
	}
	return o.err.Error()
}

// Comparison is what portalctl diff --align says of the two.
func (o *Other) Comparison() journal.Comparison {
	if o.Progress() < 1 {
		return journal.Comparison{}
	}
	return o.comparison
}

// FrameFor is its frame that goes with one of the host's.
func (o *Other) FrameFor(number int) int { return o.Comparison().FrameFor(number) }

// Track is the same expression as one of the host's Tracks, by its own frames' numbers. It is nil until there is one.
func (o *Other) Track(i int) *track.Track {
	if o.tracks == nil || i >= len(o.own.All()) {
		return nil
	}
	text := o.own.All()[i].Text()
	return slice.First(o.tracks.All(), func(t *track.Track) bool { return t.Text() == text })
}

// Frame is its snapshot that goes with one of the host's frames, or nil if it has none.
func (o *Other) Frame(number int) *frame.Snapshot {
	if o.Progress() < 1 || o.tracks == nil {
		return nil
	}
	number = o.FrameFor(number)
	if first, last := o.tape.Span(); number < first || number > last {
		return nil
	}
	if o.ghost == nil || o.ghost.Frame != number {
		o.ghost, _ = o.cursor.Seek(context.Background(), number) // a frame that cannot be made has no ghost
	}
	return o.ghost
}
