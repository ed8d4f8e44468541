package panels

import (
	"fmt"
	"strings"

	"portalscope/app/host"
	"portalscope/app/track"
	"portalscope/panels/ui"
)

// lane is a track's picture, which is made again only when it would look different.
type lane struct {
	track   *track.Track
	palette *statePalette
	madeFor laneView

	columns, others   []track.Column
	marks, otherMarks []laneMark
	scale             valueScale
}

// laneView is all that a lane's marks depend on.
type laneView struct {
	first, last, grain int // the ends are in columns of grain frames
	revision           int
	other              *track.Track
	otherRevision      int
	aligned            bool
}

// refresh sums the track up for an axis. While the run grows, that waits until there is a column more.
func (l *lane) refresh(a timeAxis, run *host.Other, other *track.Track, growing bool) {
	slots := max(int(a.width/ui.Px(2)), 1)
	grain := (a.frames() + slots - 1) / slots
	view := laneView{first: a.first, last: a.last, grain: grain, revision: l.track.Revision(), other: other}
	if growing && grain > 1 && l.track.Progress() == 1 {
		view.first, view.last, view.revision = a.first/grain, a.last/grain, -1
	}
	if other != nil {
		view.otherRevision, view.aligned = other.Revision(), run.Progress() == 1
	}
	if view == l.madeFor {
		return
	}
	l.madeFor = view
	l.columns = l.track.Columns(a.first, a.last, (a.frames()+grain-1)/grain, l.columns[:0])
	l.others = l.others[:0]
	if view.aligned {
		l.alignOther(run, other)
	}
	l.scale = scaleFor(l.columns, l.others)
	l.marks, l.otherMarks = l.marksOf(l.marks[:0], l.columns, l.color()), l.marksOf(l.otherMarks[:0], l.others, otherColor)
}

// alignOther sums up, under each column, the frames of the second run that belong to it.
func (l *lane) alignOther(run *host.Other, other *track.Track) {
	var one []track.Column
	for i := range l.columns {
		ours := columnStretch(&l.columns[i])
		first := run.FrameFor(ours.first)
		one = other.Columns(first, max(run.FrameFor(ours.last+1)-1, first), 1, one[:0])
		for _, column := range one {
			column.OtherAt += ours.first - column.First
			column.First, column.Last = ours.first, ours.last
			l.others = append(l.others, column)
		}
	}
}

func (l *lane) color() ui.Color {
	switch text := l.track.Text(); {
	case strings.Contains(text, "broken") || strings.Contains(text, "violations"):
		return ui.Bad
	case strings.Contains(text, "received") || strings.HasPrefix(text, "server."):
		return ui.Teal
	case strings.HasPrefix(text, "flood.") || strings.HasPrefix(text, "drawn(") || strings.HasPrefix(text, "sent("):
		return ui.Good
	case strings.HasPrefix(text, "stream."):
		return ui.Warn
	}
	return ui.Accent
}

func (l *lane) marksOf(marks []laneMark, columns []track.Column, color ui.Color) []laneMark {
	switch l.track.Shape() {
	case track.Band:
		return bandMarks(marks, columns, l.palette.color)
	case track.Ticks:
		return tickMarks(marks, columns, color)
	}
	if color != otherColor {
		marks = areaMarks(marks, columns, l.scale, color.Alpha(0.22))
	}
	return curveMarks(marks, columns, l.scale, color)
}

// weight is the lane's share of the height.
func (l *lane) weight() float32 {
	if l.track.Shape() == track.Curve || len(l.others) > 0 {
		return 1.4
	}
	return 1
}

// paint expects the Small face.
func (l *lane) paint(a timeAxis, area ui.Rect) {
	if problem := l.track.Problem(); problem != "" {
		paintMiddled(area.Min.X+ui.Px(6), area, ui.Bad, problem)
		return
	}
	ours, theirs := area, area
	if len(l.others) > 0 && l.track.Shape() != track.Curve {
		ours.Max.Y = float32(int(area.Min.Y + 0.62*area.Height()))
		theirs.Min.Y = ours.Max.Y + 1
	}
	if l.track.Shape() == track.Curve && l.scale != (valueScale{}) {
		ui.Paint(area.Min.Add(ui.V(ui.Px(3), 0)), ui.Muted, l.scale.String()) // under the curve, where it hides no spike
	}
	paintMarks(l.otherMarks, a, theirs)
	paintMarks(l.marks, a, ours)
	if done := l.track.Progress(); done < 1 {
		text := fmt.Sprintf("Making the frames again: %.0f%%", 100*done)
		plate := ui.Rect{Min: ui.V(area.Max.X-ui.Measure(text).X-ui.Px(12), area.Min.Y), Max: area.Max}
		ui.Fill(plate, ui.Ground.Alpha(0.85), 0)
		paintMiddled(plate.Min.X+ui.Px(6), area, ui.Accent, text)
		ui.Fill(ui.Rect{Min: ui.V(area.Min.X, area.Max.Y), Max: ui.V(area.Min.X+float32(done)*area.Width(), area.Max.Y+1)}, ui.Accent, 0)
	}
}

func paintMarks(marks []laneMark, a timeAxis, area ui.Rect) {
	strips, line, height := ui.NewStrips(), ui.Px(1), area.Height()
	place := func(m *laneMark) ui.Rect {
		left, top := float32(int(a.x(m.first))), float32(int(area.Max.Y-line-m.high*(height-line)))
		right := max(float32(int(a.x(m.last+1))), left+line)
		return ui.Rect{Min: ui.V(left, top), Max: ui.V(right, float32(int(area.Max.Y-m.low*(height-line))))}
	}
	for i := range marks {
		r := place(&marks[i])
		if marks[i].text != "" && r.Width() > ui.Px(6) {
			r.Max.X-- // two states may share a colour
		}
		strips.Add(r, marks[i].color)
	}
	strips.Flush()
	for i := range marks {
		m := &marks[i]
		if m.text == "" {
			continue
		}
		if r := place(m); r.Width() > ui.Px(24) && height >= ui.Px(12) {
			paintState(m, r)
		}
	}
}

// paintState names a mark's state if there is room. A cell can do with the digits after its landblock.
func paintState(m *laneMark, area ui.Rect) {
	fits := func(text string) bool { return ui.Measure(text).X+ui.Px(7) < area.Width() }
	text := m.text
	if !fits(text) && len(text) == len("0x00000000") && strings.HasPrefix(text, "0x") {
		text = text[len("0x0000"):]
	}
	if fits(text) {
		paintMiddled(area.Min.X+ui.Px(4), area, inkOn(m.color), text)
	}
}

// paintMiddled writes a line of text half way up an area.
func paintMiddled(x float32, area ui.Rect, color ui.Color, text string) {
	ui.Paint(ui.V(x, area.Centre().Y-ui.Measure("x").Y/2), color, text)
}

// frameNear is the frame at a place, or that of a change or a spike close by, since those are thin.
func (l *lane) frameNear(a timeAxis, x float32) int {
	found, best := a.frameAt(x), float32(0)
	if a.width/float32(a.frames()) >= ui.Px(4) {
		return found
	}
	for i := range l.marks {
		m := &l.marks[i]
		closeness := 1 - max(a.middle(m.at)-x, x-a.middle(m.at))/ui.Px(6)
		if m.at == 0 || closeness <= 0 {
			continue
		}
		// Of a flicker's two edges, the first is wanted; and of spikes, the tallest.
		score := closeness + 8*(m.high-m.low)
		if a.x(m.last+1)-a.x(m.first) < ui.Px(6) {
			score++
		}
		if score > best {
			found, best = m.at, score
		}
	}
	return found
}

// valueText is a track's value in a frame, as it is shown.
func valueText(t *track.Track, number int) string {
	value, known := t.At(number)
	if !known {
		return "…"
	}
	if t.Shape() == track.Curve {
		return roundedText(value.Number)
	}
	return oneLine(ui.Shorten(value.Text, 200))
}
