package panels

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/panels/ui"
)

// Scrubber is the whole run in a strip: frame times, transits and broken invariants. The zero value is ready.
type Scrubber struct {
	// Summing up an hour takes a millisecond, so it is done again only when it would show.
	tape      *journal.Tape
	summed    [3]int
	summaries []journal.Summary
}

// Draw goes to the frame that is clicked.
func (s *Scrubber) Draw(c *Context, size imgui.Vec2) {
	area := ui.Canvas("frames", size)
	hovered, held := imgui.IsItemHovered(), imgui.IsItemActive()
	a, tape := timeAxis{left: area.Min.X, width: area.Width()}, c.Host.Tape()
	if a.first, a.last = tape.Span(); a.frames() <= 0 {
		return
	}
	slots := max(1, int(area.Width()/ui.Px(3)))
	grain := 1 + a.frames()/slots/4
	if summed := [3]int{a.first / grain, a.last / grain, slots}; summed != s.summed || tape != s.tape {
		s.tape, s.summed, s.summaries = tape, summed, tape.Summarise(a.first, a.last, slots)
	}
	s.paint(a, area.Inset(ui.Px(2)))
	paintCursors(c, a, area)
	if !hovered && !held {
		return
	}
	target := a.frameAt(imgui.MousePos().X)
	ui.Tooltip(c.when(target) + "\nClick or drag to pause on a frame. Violet is a teleport, and red a broken invariant.")
	if held {
		c.seek(target)
	}
}

func (s *Scrubber) paint(a timeAxis, area ui.Rect) {
	const tallest = 100 * time.Millisecond // so that one stall does not flatten the rest
	scale := 2 * host.FrameTime
	for _, sum := range s.summaries {
		scale = max(scale, min(sum.Elapsed, tallest))
	}
	strips := ui.NewStrips()
	for _, sum := range s.summaries {
		color, share := ui.Accent.Mix(ui.Ground, 0.55), min(float32(sum.Elapsed)/float32(scale), 1)
		if sum.Marks&journal.MarkViolation != 0 {
			color, share = ui.Bad, 1
		} else if sum.Marks&journal.MarkTeleport != 0 {
			color, share = ui.Violet, 1
		}
		top := float32(int(area.Max.Y - share*area.Height()))
		strips.Add(ui.Rect{Min: ui.V(a.x(sum.First), top), Max: ui.V(a.x(sum.Last+1), area.Max.Y)}, color)
	}
	strips.Flush()
}
