package host

import "portalscope/app/frame"

// StepWith makes a frame from an input that no real link or loader would give.
func (h *Host) StepWith(in frame.Input) { h.makeFrame(&in, 0) }
