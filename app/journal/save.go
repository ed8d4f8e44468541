package journal

import (
	"errors"
	"fmt"
	"slices"

	"portalscope/app/internal/recfile"
	"portalscope/world/kit/files"
)

// Save writes the frames from about first up to last as a recording with that header.
func (t *Tape) Save(path string, header Header, first, last int) error {
	if lowest, highest := t.Span(); highest < lowest {
		return errors.New("no frame has been made yet")
	} else if last < lowest {
		return fmt.Errorf("the frames before %d are no longer kept", lowest)
	}
	if err := recfile.Replaceable(path); err != nil {
		return err
	}
	file, err := files.Replace(path)
	if err != nil {
		return err
	}
	w, err := newWriter(path, file, header.remade())
	if err != nil {
		return err
	}
	from := t.find(first)
	if i, ok := t.playableFrom(from); ok && header.Sandbox {
		from = i
	}
	for i, s := range t.segments[from : t.find(last)+1] {
		if i == 0 || s.newLink {
			w.StartAt(s.start())
		}
		for _, r := range s.reels {
			w.copy(r, last)
		}
	}
	return w.Close()
}

func (w *Writer) copy(r *reel, last int) {
	for f := range r.frames(recfile.Inputs | recfile.Values) {
		if f.Number <= last {
			w.frames.Add(f)
		}
	}
}

// playableFrom is the nearest segment, at or before one, whose start the sandbox can go on
// from. A tape that was read from a file has few: it never ran a sandbox.
func (t *Tape) playableFrom(i int) (nearest int, ok bool) {
	for i, s := range slices.Backward(t.segments[:i+1]) {
		if s.hasServer || s.after == 0 && t.header.Sandbox {
			return i, true
		}
	}
	return 0, false
}

// SandboxKept is the latest frame, up to one, from which the sandbox could go on.
func (t *Tape) SandboxKept(number int) (first int, ok bool) {
	i, ok := t.playableFrom(t.find(number))
	return t.segments[i].after + 1, ok
}

// LinkMade is the first frame on the link that a frame was played on, if the tape still has it.
func (t *Tape) LinkMade(number int) (first int, ok bool) {
	for _, s := range slices.Backward(t.segments[:t.find(number)+1]) {
		if s.newLink {
			return s.after + 1, true
		}
	}
	return 0, false
}
