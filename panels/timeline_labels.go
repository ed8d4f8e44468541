package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/track"
	"portalscope/panels/ui"
)

// laneButton is a small painted button in a lane's label.
type laneButton struct {
	name, help string
	paint      func(centre imgui.Vec2, color ui.Color)
}

var (
	lastButton   = laneButton{"last", "Go to its last change", func(at imgui.Vec2, color ui.Color) { paintArrow(at, -1, color) }}
	nextButton   = laneButton{"next", "Go to its next change", func(at imgui.Vec2, color ui.Color) { paintArrow(at, 1, color) }}
	removeButton = laneButton{"remove", "Remove this track", paintCross}
	pinButton    = laneButton{"pin", "This track goes when something else is selected. Click to keep it", paintPin}
)

func paintArrow(at imgui.Vec2, way float32, color ui.Color) {
	r := ui.Px(4)
	imgui.WindowDrawList().AddTriangleFilled(at.Add(ui.V(-way*r/2, -way*r)), at.Add(ui.V(way*r*0.8, 0)), at.Add(ui.V(-way*r/2, way*r)), color.U32())
}

func paintCross(at imgui.Vec2, color ui.Color) {
	r, list := ui.Px(3), imgui.WindowDrawList()
	list.AddLineV(at.Sub(ui.V(r, r)), at.Add(ui.V(r, r)), color.U32(), ui.Px(1))
	list.AddLineV(at.Add(ui.V(-r, r)), at.Add(ui.V(r, -r)), color.U32(), ui.Px(1))
}

func paintPin(at imgui.Vec2, color ui.Color) {
	imgui.WindowDrawList().AddCircleFilled(at.Sub(ui.V(0, ui.Px(2))), ui.Px(3), color.U32())
	ui.Fill(ui.Rect{Min: at.Sub(ui.V(0.5, 0)), Max: at.Add(ui.V(0.5, ui.Px(6)))}, color, 0)
}

// laneLabel is the left of a lane: its expression, its value in the shown frame, and its buttons.
type laneLabel struct {
	*lane
	number int     // of the track, from 1
	free   ui.Rect // what the buttons have left
	touch  ui.Touch
	used   bool // a button is under the pointer
}

// button takes its room from the right, and reports a click.
func (l *laneLabel) button(b laneButton, shown bool) bool {
	area := l.free
	area.Min.X = area.Max.X - ui.Px(16)
	l.free.Max.X = area.Min.X
	ui.NameArea(b.name+" "+l.track.Text(), area)
	if !l.touch.Hovered || !area.Contains(imgui.MousePos()) {
		if shown {
			b.paint(area.Centre(), ui.Muted.Alpha(0.7))
		}
		return false
	}
	l.used = true
	ui.Fill(area.Inset(1), ui.Rule, 3)
	b.paint(area.Centre(), ui.White)
	ui.Tip(b.help)
	return l.touch.Clicked
}

// draw expects the Small face. It reports the right button.
func (l laneLabel) draw(c *Context) (asked bool) {
	text, whole := l.track.Text(), l.free
	imgui.PushIDInt(int32(l.number))
	l.touch = ui.Sense("label", whole)
	imgui.PopID()
	ui.NameArea(text, whole)
	listed := text == c.lens.listed
	if listed {
		ui.Fill(whole, ui.Accent.Alpha(0.16), 3)
	} else if l.touch.Hovered {
		ui.Fill(whole, ui.White.Alpha(0.05), 3)
	}
	l.drawButtons(c)

	name := fitText(text, l.free.Width()*0.6)
	paintMiddled(l.free.Min.X+ui.Px(6), l.free, pick(listed, ui.White, ui.Muted.Mix(ui.Ink, 0.35)), name)
	value := valueText(l.track, c.Now.Frame)
	color := ui.Ink
	if l.track.Shape() == track.Band {
		color = l.palette.color(value).Mix(ui.White, 0.4)
	}
	value = fitText(value, l.free.Width()-ui.Measure(name).X-ui.Px(18))
	paintMiddled(l.free.Max.X-ui.Measure(value).X-ui.Px(4), l.free, color, value)

	if l.touch.Hovered && !l.used {
		ui.Tip(text + "\n" + valueText(l.track, c.Now.Frame) + "\nClick to list its changes in Findings. Right-click for more.")
		if l.touch.Clicked {
			listChanges(c, text)
		}
	}
	return l.touch.Hovered && imgui.IsMouseReleased(imgui.MouseButtonRight)
}

func (l *laneLabel) drawButtons(c *Context) {
	text := l.track.Text()
	if l.button(nextButton, true) {
		l.goToChange(c, false)
	}
	if l.button(lastButton, true) {
		l.goToChange(c, true)
	}
	if text == c.lens.followed {
		if l.button(pinButton, true) {
			c.Run("pin")
		}
	} else if l.button(removeButton, l.touch.Hovered) {
		c.Runf("unplot %d", l.number)
	}
}

// goToChange asks the track, which is at once, unless that is still being filled in.
func (l *lane) goToChange(c *Context, backwards bool) {
	if number, ok := l.track.Change(c.Now.Frame, backwards); ok && l.track.Progress() == 1 {
		c.seek(number)
		return
	}
	c.Run(pick(backwards, "last ", "next ") + l.track.Text())
}

func listChanges(c *Context, text string) {
	c.Run("changes " + text)
	c.Run("panel Findings")
}

// fitText cuts a text to a width in the current face.
func fitText(text string, width float32) string {
	whole := ui.Measure(text).X
	if whole <= width {
		return text
	}
	return ui.Shorten(text, max(int(float32(len([]rune(text)))*width/whole)-2, 0))
}
