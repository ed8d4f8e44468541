package host

import (
	"slices"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/feature"
)

const (
	// keptFrames is how many snapshots a window keeps, for its plots and for quick steps back.
	keptFrames = 600
	// keptFigures is about 20 MB. In a crowd, older snapshots go without theirs, and without their objects.
	keptFigures = 100_000
)

// history is the newest frames, oldest first, with no gaps.
type history struct {
	frames  []*frame.Snapshot
	bare    int // how many of the oldest have lost those
	figures int
}

// add returns the lists of an old frame that no other has.
func (h *history) add(s *frame.Snapshot) (spare client.Spare) {
	if len(h.frames) == keptFrames {
		h.figures -= len(h.frames[0].View.Figures)
		h.frames, h.bare = slices.Delete(h.frames, 0, 1), max(h.bare-1, 0)
	}
	h.frames, h.figures = append(h.frames, s), h.figures+len(s.View.Figures)
	for ; h.figures > keptFigures && h.bare < len(h.frames)-1; h.bare++ {
		bare, next := *h.frames[h.bare], h.frames[h.bare+1]
		h.figures -= len(bare.View.Figures)
		if bare.Teleport.Cover == frame.CoverOff && next.Teleport.Cover == frame.CoverOff { // a fade-out shows one view for long
			spare.Figures = bare.View.Figures
		}
		if feature.Identify(bare.Entities.Objects) != feature.Identify(next.Entities.Objects) {
			spare.Objects = bare.Entities.Objects
		}
		bare.View.Figures, bare.View.Unseen, bare.Entities.Objects = nil, nil, nil
		h.frames[h.bare] = &bare
	}
	return spare
}

func (h *history) has(number int) bool { return len(h.frames) > 0 && number >= h.frames[0].Frame }

// whole returns a frame that is no later than the newest, or nil if it has to be made again to be drawn.
func (h *history) whole(number int) *frame.Snapshot {
	if !h.has(number - h.bare - min(h.bare, 1)) { // the frame before is wanted too, to compare with
		return nil
	}
	return h.frames[number-h.frames[0].Frame]
}

// endAt forgets the frames after one.
func (h *history) endAt(number int) {
	for n := len(h.frames); n > 0 && h.frames[n-1].Frame > number; n-- {
		h.figures -= len(h.frames[n-1].View.Figures)
		h.frames, h.bare = slices.Delete(h.frames, n-1, n), min(h.bare, n-1)
	}
}
