package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/track"
	"portalscope/panels/ui"
)

// trackList is the lanes under the ruler, and the pointer over them.
type trackList struct {
	lanes  []*lane
	zones  zoneLane
	reveal *lane // it is new, and may be out of view
	newest int   // the run's last frame, when the list was last drawn

	grabbed float64 // the place on the axis that a pan holds
	panned  bool    // so the right button's release opens no menu
	asked   string  // the track that the menu is about
	askedAt int
}

// match gives each of the host's tracks a lane.
func (t *trackList) match(c *Context) {
	tracks := c.investigation().Tracks()
	if slices.EqualFunc(t.lanes, tracks, func(l *lane, tr *track.Track) bool { return l.track == tr }) {
		return
	}
	var added []*lane
	old := t.lanes
	t.lanes = make([]*lane, len(tracks))
	for i, tr := range tracks {
		if at := slices.IndexFunc(old, func(l *lane) bool { return l.track == tr }); at >= 0 {
			t.lanes[i] = old[at]
			continue
		}
		t.lanes[i] = &lane{track: tr, palette: c.lens.palette(tr.Text())}
		added = append(added, t.lanes[i])
	}
	if len(added) == 1 { // a file's tracks come all at once, and are read from the top
		t.reveal = added[0]
	}
}

func (t *trackList) refresh(c *Context, a timeAxis, whole stretch) {
	t.match(c)
	run := c.investigation().Other()
	for i, l := range t.lanes {
		var other *track.Track
		if run != nil {
			other = run.Track(i)
		}
		l.refresh(a, run, other, whole.last > t.newest)
	}
	t.newest = whole.last
}

// rows shares a height out among the lanes and then the zones. With too little, the list scrolls.
func (t *trackList) rows(c *Context, a timeAxis, room ui.Rect) []ui.Rect {
	var weights []float32
	var total float32
	for _, l := range t.lanes {
		weights, total = append(weights, l.weight()), total+l.weight()
	}
	if zones := zonesWeight(c, a); zones > 0 {
		weights, total = append(weights, zones), total+zones
	}
	unit := min(max(room.Height()/total, ui.Px(18)), ui.Px(34))
	rows := make([]ui.Rect, len(weights))
	for i, weight := range weights {
		rows[i] = ui.RectAt(room.Min, ui.V(room.Width(), float32(int(unit*weight))))
		room.Min.Y = rows[i].Max.Y
	}
	return rows
}

// zonesWeight is 0 in a file, which holds no zones. Frames that are wide enough open into their parts.
func zonesWeight(c *Context, a timeAxis) float32 {
	switch {
	case c.Host.Replaying():
		return 0
	case a.width/float32(a.frames()) >= ui.Px(48):
		return 6
	}
	return 1.8
}

// draw fills the current window, and expects the Small face.
func (t *trackList) draw(c *Context, a timeAxis, whole stretch, ticks []rulerTick) {
	t.refresh(c, a, whole)
	room := ui.RectAt(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	room.Max.X = a.left + a.width
	rows := t.rows(c, a, room)
	plot := ui.Rect{Min: ui.V(a.left, room.Min.Y), Max: room.Max}
	if len(rows) > 0 {
		plot.Max.Y = max(plot.Max.Y, rows[len(rows)-1].Max.Y)
	}
	ui.Fill(plot, ui.Ground, 0)
	for _, tick := range ticks {
		paintUpright(a.x(tick.frame), plot, ui.White.Alpha(0.05))
	}
	if len(t.lanes) == 0 {
		paintMiddled(a.left+ui.Px(12), plot, ui.Muted, "There are no tracks. Right-click a value in any panel to plot it.")
	}

	var pointed *lane
	for i, row := range rows {
		label := ui.Rect{Min: row.Min, Max: ui.V(a.left-ui.Px(4), row.Max.Y)}
		area := ui.Rect{Min: ui.V(a.left, row.Min.Y+ui.Px(2)), Max: row.Max.Sub(ui.V(0, ui.Px(2)))}
		if i == len(t.lanes) {
			paintMiddled(label.Min.X+ui.Px(6), label, ui.Muted.Mix(ui.Ink, 0.35), "where the frame went")
			t.zones.draw(c, area, a.first, a.last)
			break
		}
		l := t.lanes[i]
		if row.Contains(imgui.MousePos()) {
			pointed = l
		}
		t.drawLane(c, a, laneLabel{lane: l, number: i + 1, free: label}, area)
	}
	paintCursors(c, a, plot)
	t.point(c, a, whole, plot, pointed)
	t.drawMenu(c)
}

func (t *trackList) drawLane(c *Context, a timeAxis, label laneLabel, area ui.Rect) {
	if label.draw(c) {
		t.ask(label.lane, c.Now.Frame)
	}
	if t.reveal == label.lane {
		t.reveal = nil
		imgui.SetScrollHereYV(1)
	}
	ui.NameArea("lane "+label.track.Text(), area)
	if imgui.IsRectVisibleVec2(area.Min, area.Max) {
		label.paint(a, area)
		ui.Fill(ui.Rect{Min: ui.V(a.left, label.free.Max.Y-1), Max: ui.V(area.Max.X, label.free.Max.Y)}, ui.Surface, 0)
	}
}

func paintUpright(x float32, area ui.Rect, color ui.Color) {
	x = float32(int(x))
	ui.Fill(ui.Rect{Min: ui.V(x, area.Min.Y), Max: ui.V(x+ui.Px(1), area.Max.Y)}, color, 0)
}

// paintCursors draws the range, the bookmarks and the shown frame across an area.
func paintCursors(c *Context, a timeAxis, area ui.Rect) {
	if picked := c.lens.picked; picked != (stretch{}) && picked.first <= a.last && picked.last >= a.first {
		left, right := a.x(max(picked.first, a.first)), a.x(min(picked.last, a.last)+1)
		ui.Fill(ui.Rect{Min: ui.V(left, area.Min.Y), Max: ui.V(right, area.Max.Y)}, ui.Accent.Alpha(0.13), 0)
		paintUpright(left, area, ui.Accent.Alpha(0.8))
		paintUpright(right-1, area, ui.Accent.Alpha(0.8))
	}
	for _, mark := range c.investigation().Bookmarks() {
		if a.holds(mark.Frame) {
			paintUpright(a.middle(mark.Frame), area, ui.Warn.Alpha(0.55))
		}
	}
	if now := c.Now.Frame; a.holds(now) {
		ui.Fill(ui.Rect{Min: ui.V(a.x(now), area.Min.Y), Max: ui.V(a.x(now+1), area.Max.Y)}, ui.White.Alpha(0.08), 0)
		paintUpright(a.middle(now), area, ui.White.Alpha(0.9))
	}
}

// point seeks with the left button, pans with the others, and zooms with the wheel.
func (t *trackList) point(c *Context, a timeAxis, whole stretch, plot ui.Rect, pointed *lane) {
	imgui.SetCursorScreenPos(plot.Min)
	buttons := imgui.ButtonFlagsMouseButtonLeft | imgui.ButtonFlagsMouseButtonRight | imgui.ButtonFlagsMouseButtonMiddle
	imgui.InvisibleButtonV("timeline", ui.V(plot.Width(), max(plot.Height(), 1)), buttons)
	ui.Name("timeline")
	imgui.SetItemKeyOwner(imgui.KeyMouseWheelY)
	hovered, held, x := imgui.IsItemHovered(), imgui.IsItemActive(), imgui.MousePos().X
	if imgui.IsItemActivated() {
		t.grabbed, t.panned = a.place(x), false
	}
	if held && (imgui.IsMouseDragging(imgui.MouseButtonRight) || imgui.IsMouseDragging(imgui.MouseButtonMiddle)) {
		t.panned = true
		c.lens.pan(a.stretch, int(math.Round(t.grabbed-a.place(x))), whole)
		return
	}
	if !hovered && !held {
		return
	}
	c.lens.turnWheel(a, whole)
	target := a.frameAt(x)
	if pointed != nil && !imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		target = pointed.frameNear(a, x)
	}
	paintUpright(a.middle(target), plot, ui.White.Alpha(0.3))
	if pointed != nil {
		ui.Tooltip(describeLane(c, pointed, target))
	}
	if held && imgui.IsMouseDown(imgui.MouseButtonLeft) {
		c.seek(target)
	}
	if pointed != nil && imgui.IsMouseReleased(imgui.MouseButtonRight) && !t.panned {
		t.ask(pointed, target)
	}
}

func (l *lens) pan(from stretch, by int, whole stretch) {
	l.show(stretch{from.first + by, from.last + by}, whole)
}

// show keeps no zoom for the whole run, so that the view then grows with it.
func (l *lens) show(s, whole stretch) {
	if l.zoom = s.within(whole); l.zoom == whole {
		l.zoom = stretch{}
	}
}

// turnWheel zooms about the pointer. A wheel that tilts, or a touchpad, also pans.
func (l *lens) turnWheel(a timeAxis, whole stretch) {
	io := imgui.CurrentIO()
	if turns := io.MouseWheel(); turns != 0 {
		l.show(a.zoomed(imgui.MousePos().X, turns), whole)
	} else if tilt := io.MouseWheelH(); tilt != 0 {
		l.pan(a.stretch, int(-tilt*float32(a.frames()+10)/10), whole)
	}
}

func describeLane(c *Context, l *lane, number int) string {
	text := fmt.Sprintf("%s: %s\n%s", ui.Shorten(l.track.Text(), 80), valueText(l.track, number), c.when(number))
	if other := l.madeFor.other; other != nil && l.madeFor.aligned {
		theirs := c.investigation().Other().FrameFor(number)
		text += fmt.Sprintf("\nIn the second run: %s, in its frame %d", valueText(other, theirs), theirs)
	}
	return text
}

func (t *trackList) ask(l *lane, number int) {
	t.asked, t.askedAt = l.track.Text(), number
	imgui.OpenPopupStr("track")
}

func (t *trackList) drawMenu(c *Context) {
	if !imgui.BeginPopup("track") {
		return
	}
	ui.With(ui.Regular, func() {
		ui.Code(ui.Muted, ui.Shorten(t.asked, 48))
		if ui.Choice("List its changes", false) {
			listChanges(c, t.asked)
		}
		c.offerChanges(t.asked)
		i := findTrack(c, t.asked)
		if i < 0 {
			return
		}
		if ui.Choice(fmt.Sprint("Bookmark frame ", t.askedAt), false) {
			c.Runf("mark at %d %s", t.askedAt, noteFrom(c.investigation().Tracks()[i], t.askedAt))
		}
		imgui.Separator()
		c.choice("Remove this track", fmt.Sprint("unplot ", i+1))
	})
	imgui.EndPopup()
}

// noteFrom is a bookmark's note for those who type none.
func noteFrom(t *track.Track, number int) string { return t.Text() + ": " + valueText(t, number) }
