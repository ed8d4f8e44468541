package ui

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Fill paints an area. The rounding of its corners is in pixels before scaling.
func Fill(r Rect, color Color, rounding float32) {
	imgui.WindowDrawList().AddRectFilledV(r.Min, r.Max, color.U32(), Px(rounding), 0)
}

// Touch is what the pointer did to an area in this frame.
type Touch struct {
	Hovered, Held bool
	Clicked       bool // the left button came up
	Twice         bool // it went down for a double click
	Asked         bool // the right button went down
}

// Sense makes an area answer to the pointer, for a widget that is painted. The id is ours, never a server's text.
func Sense(id string, r Rect) (t Touch) {
	imgui.SetCursorScreenPos(r.Min)
	t.Clicked = imgui.InvisibleButton(id, V(max(r.Width(), 1), max(r.Height(), 1)))
	t.Hovered, t.Held = imgui.IsItemHovered(), imgui.IsItemActive()
	t.Twice = t.Hovered && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
	t.Asked = t.Hovered && imgui.IsMouseClickedBool(imgui.MouseButtonRight)
	return t
}

// Overlay is a window over an area, with nothing of ImGui's own about it. It leaves the keys where they are.
func Overlay(id string, r Rect, flags imgui.WindowFlags, draw func()) {
	flags |= imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoBackground | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoDocking |
		imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoNavInputs | imgui.WindowFlagsNoFocusOnAppearing
	imgui.SetNextWindowPos(r.Min)
	imgui.SetNextWindowSize(r.Max.Sub(r.Min))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(0, 0))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, V(1, 1))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.BeginV(id, nil, flags)
	imgui.PopStyleVarV(3)
	draw()
	imgui.End()
}

// ToFront raises the current window without giving it the keyboard.
func ToFront() { imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow()) }

// AlignRight moves the cursor so that a widget of a width ends at the right edge.
func AlignRight(width float32) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-width, 0))
}

// Smooth is a picture that is to be blurred, and not shown as squares, where it is enlarged.
type Smooth struct{ *image.RGBA }
