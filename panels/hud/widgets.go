package hud

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

const unscrolled = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse

// region keeps the pointer in an area from the world behind it.
func region(id string, r ui.Rect, flags imgui.WindowFlags, draw func()) {
	ui.NameArea(id, r)
	imgui.SetCursorScreenPos(r.Min)
	flags |= imgui.WindowFlagsNoBackground | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoNavInputs // Tab is the game's
	if imgui.BeginChildStrV(id, ui.V(max(r.Width(), 1), max(r.Height(), 1)), 0, flags) {
		draw()
	}
	imgui.EndChild()
}

// plate is a region on glass.
func plate(id string, r ui.Rect, draw func()) {
	paintPlate(r, 0.88)
	region(id, r, unscrolled, draw)
}

// scroll is a region whose content, of a height in pixels, may not fit.
func scroll(id string, r ui.Rect, height float32, draw func(content ui.Rect)) {
	region(id, r, 0, func() {
		content := ui.RectAt(imgui.CursorScreenPos(), ui.V(imgui.ContentRegionAvail().X, height))
		imgui.Dummy(ui.V(1, height))
		draw(content)
	})
}

// rows is a list of which only the rows in view cost anything.
func rows(id string, r ui.Rect, n int, pitch float32, draw func(i int, row ui.Rect)) {
	scroll(id, r, float32(n)*pitch, func(content ui.Rect) {
		for i := max(int((r.Min.Y-content.Min.Y)/pitch), 0); i < n; i++ {
			row := ui.RectAt(content.Min.Add(ui.V(0, float32(i)*pitch)), ui.V(content.Width(), pitch))
			if row.Min.Y >= r.Max.Y {
				break
			}
			imgui.PushIDInt(int32(i))
			draw(i, row)
			imgui.PopID()
		}
	})
}

// sense is ui.Sense for a thing that a double click works: the second click of two is not also one.
func sense(id string, r ui.Rect) ui.Touch {
	t := ui.Sense(id, r)
	t.Clicked = t.Clicked && imgui.CurrentIO().MouseClickedLastCount()[imgui.MouseButtonLeft] != 2
	return t
}

// press is ui.Sense for a button, on which each of two quick clicks counts.
func press(id string, r ui.Rect, help string) ui.Touch {
	t := ui.Sense(id, r)
	ui.Name(id)
	ui.Tip(help)
	buttonPressed = buttonPressed || t.Clicked
	return t
}

// look is how a button stands out.
type look uint8

const (
	ordinary look = iota
	leading       // it is what its pane is for, or it is switched on
	disabled
)

func leadingIf(on bool) look {
	if on {
		return leading
	}
	return ordinary
}

func (l look) onlyIf(enabled bool) look {
	if enabled {
		return l
	}
	return disabled
}

// paint draws a button's ground, and returns the colour for what is on it.
func (l look) paint(r ui.Rect, t ui.Touch) ui.Color {
	tint, opacity, color := ink, float32(0.07), ink
	switch l {
	case leading:
		tint, opacity, color = gold, 0.2, gold.Mix(ui.White, 0.35)
	case disabled:
		opacity, color, t = 0.03, faded.Alpha(0.55), ui.Touch{}
	}
	if t.Held {
		opacity += 0.16
	} else if t.Hovered {
		opacity += 0.09
	}
	ui.Fill(r, tint.Alpha(opacity), 4)
	stroke(r, tint.Alpha(2*opacity), 4)
	return color
}

func button(title string, r ui.Rect, l look, help string) bool {
	return captioned(title, title, r, l, help)
}

// captioned is a button whose caption changes.
func captioned(id, caption string, r ui.Rect, l look, help string) bool {
	t := press(id, r, help)
	label.write(r, centred, l.paint(r, t), caption)
	return t.Clicked && l != disabled
}

// tabs is a row of titles, one of them underlined. It reports a click on any.
func tabs[T ~int](r ui.Rect, chosen *T, titles ...string) (clicked bool) {
	for i, title := range titles {
		area, color := column(r, i, len(titles)), faded
		t := press(title, area, "")
		if t.Clicked {
			*chosen, clicked = T(i), true
		}
		if t.Hovered {
			color = ink
		}
		if line := area; *chosen == T(i) {
			color = gold
			ui.Fill(cutBottom(&line, 2), gold, 1)
		}
		label.write(area, centred, color, title)
	}
	return clicked
}

// paintRow is the ground of a row of a list.
func paintRow(r ui.Rect, t ui.Touch, chosen bool) {
	if chosen {
		ui.Fill(r, gold.Alpha(0.16), 4)
	} else if t.Hovered {
		ui.Fill(r, ink.Alpha(0.06), 4)
	}
}

// slide makes an area a slider. While it is held it gives the pointer's place, from 0 to 1.
func slide(id string, r ui.Rect, help string) (share float32, held bool) {
	t := press(id, r, help)
	return min(max((imgui.MousePos().X-r.Min.X)/r.Width(), 0), 1), t.Held
}

func paintThumb(track ui.Rect, share float32) {
	thumb := placed(track, ui.V(share, 0.5), ui.V(px(5), track.Height()+px(6)))
	ui.Fill(thumb, ink, 2)
	stroke(thumb, black.Alpha(0.6), 2)
}

// amountField edits a count from 1 to most.
func amountField(r ui.Rect, n *int, most int) {
	value := int32(*n)
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	imgui.SetNextItemWidth(r.Width())
	imgui.InputIntV("##amount", &value, 0, 0, imgui.InputTextFlagsAutoSelectAll)
	ui.Name("amount")
	*n = max(min(int(value), most), 1)
}

func searchField(r ui.Rect, hint string, text *string) {
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	ui.Field("search", hint, text, r.Width())
}

// matches reports whether a text has every word of a search, in any letter case.
func matches(text, search string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// nothing says why an area is empty.
func nothing(r ui.Rect, why string) { plain.write(r, centred, faded, why) }

// card is a tooltip with a title. It shows at once.
func card(title, body, hint string) {
	title, body = ui.Shorten(title, longestName), ui.Shorten(body, longestText)
	width := px(min(max(strong.width(title), small.width(body), tiny.width(hint)), 280))
	height := strong.height(width, title) + px(3) + small.height(width, body)
	if hint != "" {
		height += px(5) + tiny.height(width, hint)
	}
	onGlass(func() {
		if !imgui.BeginTooltip() {
			return
		}
		r := ui.RectAt(imgui.CursorScreenPos(), ui.V(width, height))
		imgui.Dummy(ui.V(width, height))
		strong.paragraph(&r, gold, title)
		cutTop(&r, 3)
		small.paragraph(&r, ink, body)
		cutTop(&r, 5)
		tiny.paragraph(&r, faded, hint)
		imgui.EndTooltip()
	})
}

// onGlass gives ImGui's own popups the HUD's look.
func onGlass(draw func()) {
	imgui.PushStyleColorU32(imgui.ColPopupBg, glass.Alpha(0.97).U32())
	imgui.PushStyleColorU32(imgui.ColBorder, gold.Alpha(0.35).U32())
	imgui.PushStyleColorU32(imgui.ColHeaderHovered, gold.Alpha(0.18).U32())
	imgui.PushStyleColorU32(imgui.ColHeaderActive, gold.Alpha(0.3).U32())
	draw()
	imgui.PopStyleColorV(4)
}
