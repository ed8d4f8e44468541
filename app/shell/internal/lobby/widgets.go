package lobby

import (
	"fmt"
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
)

// wide is a button of a width; 0 takes the rest of the line.
func wide(label string, width float32, color ui.Color) bool {
	if width == 0 {
		width = imgui.ContentRegionAvail().X
	}
	imgui.PushStyleColorU32(imgui.ColButtonActive, ui.Raised.Mix(color, 0.8).U32())
	defer imgui.PopStyleColor()
	return ui.TintedButton(label, "", ui.V(max(width, 1), imgui.FrameHeight()+ui.Px(4)), color)
}

func (l *Lobby) drawQuit() {
	if ui.Button("Quit", "") {
		l.Shell.Run("quit")
	}
}

// altPressed reports a letter with Alt, while the current window has the keyboard.
func altPressed(key imgui.Key) bool {
	io := imgui.CurrentIO()
	return io.KeyAlt() && !io.KeyCtrl() && imgui.IsKeyPressedBoolV(key, false) && dialog.Focused()
}

// caption stands over a field.
func caption(text string) {
	ui.With(ui.Small, func() { ui.Dim(text) })
	imgui.SetCursorPosY(imgui.CursorPosY() - ui.Px(6))
}

// row is entry i of a list: any text, with a note at its right.
func row(i int, text, note string, color ui.Color, chosen bool) ui.Touch {
	at, width, pad := imgui.CursorScreenPos(), max(imgui.ContentRegionAvail().X, 1), ui.V(ui.Px(10), ui.Px(6))
	area := ui.RectAt(at, ui.V(width, imgui.TextLineHeight()+2*pad.Y))
	t := ui.Sense(fmt.Sprint("row ", i), area)
	ui.Name(text)
	if chosen {
		ui.Fill(area, ui.Accent.Alpha(0.22), 4)
		ui.Fill(ui.RectAt(at, ui.V(ui.Px(3), area.Height())), ui.Accent, 2)
	} else if t.Hovered {
		ui.Fill(area, ui.Accent.Alpha(0.1), 4)
	}
	right := area.Max.X - pad.X
	ui.With(ui.Small, func() {
		right -= min(ui.Measure(note).X, width/2)
		ui.Paint(ui.V(right, area.Centre().Y-imgui.TextLineHeight()/2), ui.Muted, note)
	})
	imgui.PushClipRect(at, ui.V(right-ui.Px(4), area.Max.Y), true)
	ui.Paint(at.Add(pad), color, strings.ReplaceAll(text, "\n", " "))
	imgui.PopClipRect()
	return t
}

// well is a sunken area that scrolls.
func well(id string, size imgui.Vec2, draw func()) {
	imgui.PushStyleColorU32(imgui.ColChildBg, ui.Ground.Alpha(0.6).U32())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(4), ui.Px(4)))
	imgui.BeginChildStrV(id, size, imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsNoNavInputs)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(1))
	draw()
	imgui.PopStyleVar()
	imgui.EndChild()
}

// wellHeight is the height of a well that shows so many rows.
func wellHeight(rows int) float32 {
	return float32(rows)*(imgui.TextLineHeight()+ui.Px(13)) + ui.Px(8)
}

// drawBusy says what is being waited for, after a turning ring.
func drawBusy(text string) {
	size, list := imgui.TextLineHeight(), imgui.WindowDrawList()
	from := float32(math.Mod(imgui.Time()*5, 2*math.Pi))
	list.PathArcTo(imgui.CursorScreenPos().Add(ui.V(size/2, size/2)), size*0.42, from, from+4.5)
	list.PathStrokeV(ui.Accent.U32(), 0, ui.Px(2))
	imgui.Dummy(ui.V(size, size))
	imgui.SameLine()
	ui.Wrapped(ui.Ink, text)
}

// toRight puts the next widget on this line, so that a width is left before the right edge.
func toRight(width float32) {
	imgui.SameLine()
	ui.AlignRight(width)
}
