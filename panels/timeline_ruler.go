package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/panels/ui"
)

// ruler is the time axis over the lanes, with the bookmarks. A drag along it selects a range.
type ruler struct {
	ticks    []rulerTick
	ticksFor timeAxis
	pressed  int // the frame at which a drag began
	dragged  bool
}

// draw expects the Small face.
func (r *ruler) draw(c *Context, a timeAxis, whole stretch, area ui.Rect) {
	if a != r.ticksFor {
		r.ticks, r.ticksFor = a.ticks(c.Host.Tape()), a
	}
	touch := ui.Sense("ruler", area)
	ui.Name("ruler")
	ui.Fill(area, ui.Ground.Mix(ui.Raised, 0.55), 0)
	notes, scale := area, area
	notes.Max.Y = area.Centre().Y
	scale.Min.Y = notes.Max.Y
	for _, tick := range r.ticks {
		x := a.x(tick.frame)
		paintUpright(x, scale, ui.Rule.Mix(ui.Muted, 0.3))
		if x+ui.Px(4)+ui.Measure(tick.label).X < area.Max.X {
			paintMiddled(x+ui.Px(4), scale, ui.Muted, tick.label)
		}
	}
	paintCursors(c, a, area)
	pointed := paintBookmarks(c, a, notes)
	paintPlayhead(c, a, scale)
	if touch.Hovered {
		c.lens.turnWheel(a, whole)
	}
	r.point(c, a, touch, pointed)
}

// paintBookmarks gives each as much of its note as fits before the next, and returns the one under the pointer.
func paintBookmarks(c *Context, a timeAxis, area ui.Rect) (pointed *host.Bookmark) {
	marks := c.investigation().Bookmarks()
	for i, mark := range marks {
		if !a.holds(mark.Frame) {
			continue
		}
		left, limit := float32(int(a.middle(mark.Frame))), area.Max.X
		if i+1 < len(marks) && marks[i+1].Frame > mark.Frame {
			limit = min(limit, a.middle(marks[i+1].Frame)-ui.Px(2))
		}
		note := ""
		if limit-left > ui.Px(40) {
			note = fitText(oneLine(mark.Note), min(limit-left, ui.Px(320))-ui.Px(10))
		}
		flag := ui.Rect{Min: ui.V(left, area.Min.Y+1), Max: ui.V(left+ui.Measure(note).X+ui.Px(8), area.Max.Y)}
		ui.Fill(flag, ui.Warn, 2)
		paintMiddled(left+ui.Px(4), flag, ui.Ground, note)
		ui.NameArea(fmt.Sprint("bookmark ", mark.Frame), flag)
		if flag.Contains(imgui.MousePos()) {
			pointed = &marks[i]
		}
	}
	return pointed
}

func paintPlayhead(c *Context, a timeAxis, area ui.Rect) {
	if !a.holds(c.Now.Frame) {
		return
	}
	text := clockText(c.Host.Tape().TimeAt(c.Now.Frame), 2)
	width := ui.Measure(text).X + ui.Px(10)
	left := max(min(a.middle(c.Now.Frame)-width/2, area.Max.X-width), area.Min.X)
	ui.Fill(ui.Rect{Min: ui.V(left, area.Min.Y+1), Max: ui.V(left+width, area.Max.Y)}, ui.Ink, 3)
	paintMiddled(left+ui.Px(5), area, ui.Ground, text)
}

func (r *ruler) point(c *Context, a timeAxis, touch ui.Touch, pointed *host.Bookmark) {
	under := a.frameAt(imgui.MousePos().X)
	if imgui.IsItemActivated() {
		r.pressed, r.dragged = under, false
	}
	switch {
	case touch.Held && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		r.dragged = true
		c.lens.picked = stretch{min(r.pressed, under), max(r.pressed, under)}
	case touch.Clicked && !r.dragged && pointed != nil:
		c.seek(pointed.Frame)
	case touch.Clicked && !r.dragged:
		c.seek(under)
	case touch.Hovered && pointed != nil:
		ui.Tooltip(c.when(pointed.Frame) + "\n" + pointed.Note)
	case touch.Hovered:
		ui.Tip(c.when(under) + "\nDrag here to select a range.\nOver the tracks, the wheel zooms and a drag with the right button pans.")
	}
}

// drawOverview is the whole run, with the part in view as a thumb to drag.
func drawOverview(c *Context, shown, whole stretch, area ui.Rect) {
	a := timeAxis{whole, area.Min.X, area.Width()}
	touch := ui.Sense("overview", area)
	ui.Name("overview")
	ui.Fill(area, ui.Ground, 3)
	thumb := area
	thumb.Min.X = min(a.x(shown.first), area.Max.X-ui.Px(6))
	thumb.Max.X = max(a.x(shown.last+1), thumb.Min.X+ui.Px(6))
	ui.Fill(thumb, pick(touch.Hovered || touch.Held, ui.Rule.Mix(ui.Muted, 0.4), ui.Rule), 3)
	paintCursors(c, a, area)
	ui.Tip("The whole run. Drag to pan.")
	if !touch.Held {
		return
	}
	mouse := imgui.MousePos()
	by := int(a.place(mouse.X) - a.place(mouse.X-imgui.CurrentIO().MouseDelta().X))
	if mouse.X < thumb.Min.X || mouse.X > thumb.Max.X {
		by = a.frameAt(mouse.X) - (shown.first+shown.last)/2
	}
	c.lens.pan(shown, by, whole)
}
