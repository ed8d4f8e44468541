package host

import (
	"slices"

	"portalscope/app/frame"
	"portalscope/world/land"
)

const (
	// keptFrames is how many snapshots a window keeps, for its plots and for quick steps back.
	keptFrames = 600
	// keptFigures is about 20 MB. In a crowd, older snapshots go without theirs.
	keptFigures = 100_000
)

// history is the newest frames, oldest first, with no gaps.
type history struct {
	frames  []*frame.Snapshot
	bare    int // how many of the oldest have lost their figures
	figures int
}

// add returns the figures of an old frame, if no other has them.
func (h *history) add(s *frame.Snapshot) (spare []land.Figure) {
	if len(h.frames) == keptFrames {
		h.figures -= len(h.frames[0].View.Figures)
		h.frames, h.bare = slices.Delete(h.frames, 0, 1), max(h.bare-1, 0)
	}
	h.frames, h.figures = append(h.frames, s), h.figures+len(s.View.Figures)
	for ; h.figures > keptFigures && h.bare < len(h.frames)-1; h.bare++ {
		bare := *h.frames[h.bare]
		h.figures -= len(bare.View.Figures)
		if bare.Teleport.Cover == frame.CoverOff && h.frames[h.bare+1].Teleport.Cover == frame.CoverOff { // a fade-out shows one view for long
			spare = bare.View.Figures
		}
		bare.View.Figures, bare.View.Unseen = nil, nil
		h.frames[h.bare] = &bare
	}
	return spare
}

func (h *history) has(number int) bool { return len(h.frames) > 0 && number >= h.frames[0].Frame }

// whole returns a frame that is no later than the newest, or nil if it has to be made again to be drawn.
func (h *history) whole(number int) *frame.Snapshot {
	if !h.has(number - h.bare) {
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
