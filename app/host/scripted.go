package host

import (
	"cmp"
	"time"

	"portalscope/app/frame"
	"portalscope/world/entity"
)

// Scripted is what lines have put in the place of the person at the window, and of the clock.
type Scripted struct {
	// Hands take the place of those of the window. The Look, the posture and the mouse's turn last for one frame.
	Hands     frame.Hands
	HeldFor   int           // the frames after which the keys are let go; 0 is never
	FrameTime time.Duration // of every new frame; 0 leaves it to the pacing
}

// Scripted may be changed between frames.
func (h *Host) Scripted() *Scripted { return &h.scripted }

// join adds the script's part to a frame's causes, and forgets what lasts for only that frame.
func (s *Scripted) join(in *frame.Input) {
	hands := &s.Hands
	in.Elapsed = cmp.Or(s.FrameTime, in.Elapsed)
	in.Viewport = cmp.Or(hands.Viewport, in.Viewport)
	in.Look = cmp.Or(hands.Look, in.Look)
	in.Controls = cmp.Or(hands.Controls, in.Controls)
	hands.Look, hands.Controls.Posture, hands.Controls.MouseTurn = frame.Look{}, 0, 0
	if s.HeldFor == 1 {
		hands.Controls = entity.Controls{}
	}
	s.HeldFor = max(0, s.HeldFor-1)
}
