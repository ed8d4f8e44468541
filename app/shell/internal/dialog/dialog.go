// Package dialog owns the cards in which the window asks for something, and its file picker.
package dialog

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// Plain is a window with no frame, which the user cannot move or dock.
const Plain = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoCollapse |
	imgui.WindowFlagsNoDocking | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoMove

// Show draws a titled card in the middle of an area. Menus and panels stay usable around it.
// Cards that can be up together need different ids.
func Show(id, title string, over ui.Rect, width float32, draw func()) {
	screen := imgui.MainViewport().Size()
	imgui.SetNextWindowPosV(over.Centre(), 0, ui.V(0.5, 0.5))
	size := ui.V(min(ui.Px(width), screen.X), 0)
	if last := imgui.InternalFindWindowByName(id); last.CData != nil && last.ContentSize().Y+2*ui.Px(18) > screen.Y {
		size.Y = screen.Y // and it scrolls
	}
	imgui.SetNextWindowSize(size)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(22), ui.Px(18)))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(10))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, ui.V(ui.Px(8), ui.Px(6)))
	imgui.BeginV(id, nil, Plain)
	ui.With(ui.Large, func() { ui.Wrapped(ui.Ink, title) })
	draw()
	imgui.End()
	imgui.PopStyleVarV(3)
}

// WholeWindow is the area of the program's window.
func WholeWindow() ui.Rect { return ui.RectAt(imgui.MainViewport().Pos(), imgui.MainViewport().Size()) }

// Pressed reports a key that went down, with no modifier, while the current window has the keyboard.
func Pressed(key imgui.Key) bool {
	return imgui.IsKeyPressedBoolV(key, false) && imgui.CurrentIO().KeyMods() == 0 && Focused()
}

// Entered reports either Enter key, as Pressed does.
func Entered() bool { return Pressed(imgui.KeyEnter) || Pressed(imgui.KeyKeypadEnter) }

// Focused reports whether the current window, or a part of it, has the keyboard, and no popup is in its way.
func Focused() bool {
	return imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy) && !imgui.IsWindowAppearing()
}

// Cancel is the button that backs out, as Escape does.
func Cancel() bool { return ui.Button("Cancel", "") || Pressed(imgui.KeyEscape) }

// Foot ends a card with its problem, if it has one, the button that it leads to, and Cancel.
// Entered says that a field above has had Enter.
func Foot(problem, label string, entered bool, agree, cancel func()) {
	if problem != "" {
		Notice(ui.Warn, problem)
	}
	if ui.Primary(label, "") || entered {
		agree()
	}
	imgui.SameLine()
	if Cancel() {
		cancel()
	}
}

// Notice says how something went.
func Notice(color ui.Color, text string) {
	ui.Wrapped(color, text)
	ui.Name(text)
}

// Tabs draws a row of tabs, and under it the page of the one in front. A name in turnTo comes to the front.
func Tabs(names []string, turnTo string, page func(name string)) {
	styled := func(draw func() bool) bool {
		imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, ui.V(ui.Px(16), ui.Px(7)))
		imgui.PushStyleColorU32(imgui.ColTabSelected, ui.Raised.Mix(ui.Accent, 0.3).U32())
		imgui.PushStyleColorU32(imgui.ColTabHovered, ui.Raised.Mix(ui.Accent, 0.2).U32())
		defer imgui.PopStyleVar()
		defer imgui.PopStyleColorV(2)
		return draw()
	}
	if !styled(func() bool { return imgui.BeginTabBar("tabs") }) {
		return
	}
	for _, name := range names {
		var flags imgui.TabItemFlags
		if name == turnTo {
			flags = imgui.TabItemFlagsSetSelected
		}
		shown := styled(func() bool { return imgui.BeginTabItemV(name, nil, flags) })
		if ui.Name(name); shown {
			imgui.Spacing()
			page(name)
			imgui.EndTabItem()
		}
	}
	imgui.EndTabBar()
}

// Grid is a table with no borders, whose columns take shares of the width. Each row has a gap above and below.
func Grid(id string, flags imgui.TableFlags, gap float32, shares []float32, rows func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, ui.V(ui.Px(6), ui.Px(gap)))
	if imgui.BeginTableV(id, int32(len(shares)), flags|imgui.TableFlagsNoSavedSettings, ui.V(0, 0), 0) {
		for _, share := range shares {
			imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, share, 0)
		}
		rows()
		imgui.EndTable()
	}
	imgui.PopStyleVar()
}
