package journal

import (
	"iter"
	"time"
	"unsafe"

	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
)

// reel is the frames from one checkpoint to the next. Once it is full it is sealed: encoded
// as in a file, which takes a tenth of the memory, and never changed again.
type reel struct {
	first     int
	began     time.Duration // the time before that
	summaries []summary
	open      *recfile.Encoder // nil once it is sealed
	sealed    *recfile.Block
}

// summary is what a timeline needs of every frame.
type summary struct {
	elapsed time.Duration
	marks   Mark
}

func newReel(first int, began time.Duration) *reel {
	return &reel{first: first, began: began, summaries: make([]summary, 0, checkpointEvery), open: new(recfile.Encoder)}
}

func (r *reel) last() int { return r.first + len(r.summaries) - 1 }

func (r *reel) add(f recfile.Frame, marks Mark) {
	f.Number = r.last() + 1
	r.open.Add(f)
	r.summaries = append(r.summaries, summary{f.Input.Elapsed, marks})
}

func (r *reel) seal() {
	if r.open != nil {
		r.sealed, r.open = r.open.Block(), nil
	}
}

func (r *reel) bytes() int {
	summaries := cap(r.summaries) * int(unsafe.Sizeof(summary{}))
	if r.open != nil {
		return summaries + r.open.Bytes()
	}
	return summaries + r.sealed.Bytes()
}

// frames decodes those layers of the reel, as it is now.
func (r *reel) frames(layers recfile.Layers) iter.Seq[recfile.Frame] {
	block := r.sealed
	if r.open != nil {
		block = r.open.Block()
	}
	return func(yield func(recfile.Frame) bool) {
		decoder := recfile.Decoder{Columns: schema.Columns, Trusted: true}
		if err := decoder.Load(block, layers); err != nil {
			panic(err) // we encoded it
		}
		for decoder.More() && yield(decoder.Next()) {
		}
	}
}

func (r *reel) inputs() (all []frame.Input) {
	for f := range r.frames(recfile.Inputs) {
		all = append(all, f.Input)
	}
	return all
}

// upTo returns a reel without the frames after one.
func (r *reel) upTo(last int) *reel {
	if last >= r.last() {
		return r
	}
	shorter := newReel(r.first, r.began)
	for f := range r.frames(recfile.Inputs | recfile.Values) {
		if f.Number <= last {
			shorter.add(f, r.summaries[f.Number-r.first].marks)
		}
	}
	return shorter
}
