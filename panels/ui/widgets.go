package ui

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Button is a button with a tooltip. Its label is ours, not the game's: "##" hides the rest.
func Button(label, help string) bool { return SizedButton(label, help, V(0, 0)) }

// SizedButton is a Button of a size. A side of 0 fits the label, and a negative one leaves that much of the window.
func SizedButton(label, help string, size imgui.Vec2) bool {
	pressed := imgui.ButtonV(label, size)
	Name(label)
	Tip(help)
	return pressed
}

// ButtonWidth is the width of a Button.
func ButtonWidth(label string) float32 { return imgui.CalcTextSizeV(label, true, -1).X + 2*Px(8) }

// Primary is the Button that a dialog leads to.
func Primary(label, help string) bool { return TintedButton(label, help, V(0, 0), Accent) }

// TintedButton is a SizedButton that stands out in a colour.
func TintedButton(label, help string, size imgui.Vec2, color Color) bool {
	imgui.PushStyleColorU32(imgui.ColButton, Raised.Mix(color, 0.5).U32())
	imgui.PushStyleColorU32(imgui.ColButtonHovered, Raised.Mix(color, 0.65).U32())
	defer imgui.PopStyleColorV(2)
	return SizedButton(label, help, size)
}

// Disabled greys out what draw adds, when the condition holds.
func Disabled(when bool, draw func()) {
	imgui.BeginDisabledV(when)
	draw()
	imgui.EndDisabled()
}

// Checkbox is a tick box with a tooltip. It reports a change.
func Checkbox(label string, on *bool, help string) bool {
	imgui.PushStyleVarFloat(imgui.StyleVarFrameBorderSize, 1)
	imgui.PushStyleColorU32(imgui.ColBorder, Rule.Mix(Muted, 0.3).U32())
	changed := imgui.Checkbox(label, on)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	Name(label)
	Tip(help)
	return changed
}

// Choice is a row of a list or menu that shows any text. Rows with the same text need a PushID.
func Choice(text string, chosen bool) bool {
	at := imgui.CursorPos()
	imgui.PushIDStr(strings.ReplaceAll(printable(text), "#", "_"))
	pressed := imgui.SelectableBoolV("##choice", chosen, 0, V(0, 0))
	imgui.PopID()
	Name(text)
	imgui.SetCursorPos(at)
	Text(text)
	return pressed
}

// Combo picks one of choices, and reports which when the user does.
func Combo(id, chosen string, choices []string) (picked string, ok bool) {
	open := imgui.BeginCombo("##"+id, printable(chosen))
	if !open {
		Name(id)
		return "", false
	}
	for _, choice := range choices {
		if Choice(choice, choice == chosen) {
			picked, ok = choice, true
		}
	}
	imgui.EndCombo()
	return picked, ok
}

// Slider drags a whole number. It reports the end of the drag; value follows all along.
func Slider(id string, value *int, lowest, highest int) (released bool) {
	const mostSteps = 300 // more than a slider has pixels
	v, flags := int32(*value), imgui.SliderFlagsAlwaysClamp
	if lowest >= 0 && highest-lowest > mostSteps {
		flags |= imgui.SliderFlagsLogarithmic
	}
	imgui.SliderIntV("##"+id, &v, int32(lowest), int32(highest), "%d", flags) //nolint:forbidigo // a fixed format
	*value = int(v)
	Name(id)
	return imgui.IsItemDeactivatedAfterEdit()
}

// SliderFloat drags a number that is shown with a unit. It reports a change.
func SliderFloat(id string, value *float32, lowest, highest float32, unit string) bool {
	format := "%.1f " + strings.ReplaceAll(printable(unit), "%", "%%")
	changed := imgui.SliderFloatV("##"+id, value, lowest, highest, format, imgui.SliderFlagsAlwaysClamp) //nolint:forbidigo // the unit is escaped
	Name(id)
	return changed
}

// Field is a box for one line of text. It reports Enter. A width of 0 or less leaves that much of the line.
func Field(id, hint string, text *string, width float32) (entered bool) {
	if width <= 0 {
		width = max(imgui.ContentRegionAvail().X+width, Px(40))
	}
	imgui.SetNextItemWidth(width)
	entered = imgui.InputTextWithHint("##"+id, hint, text, imgui.InputTextFlagsEnterReturnsTrue, nil)
	current.fallbacks.meet(*text)
	Name(id)
	return entered
}

// Link is an id that can be clicked. It reports the left and the right button.
func Link(text string, selected bool) (left, right bool) {
	color := Accent
	if selected {
		color = White
	}
	Code(color, text)
	Name(text)
	hovered := imgui.IsItemHovered()
	if hovered || selected {
		lo, hi := imgui.ItemRectMin(), imgui.ItemRectMax()
		imgui.WindowDrawList().AddRectFilled(V(lo.X, hi.Y), V(hi.X, hi.Y+1), color.U32())
	}
	if !hovered {
		return false, false
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	return imgui.IsMouseClickedBool(imgui.MouseButtonLeft), imgui.IsMouseReleased(imgui.MouseButtonRight)
}

// Chip shows a state as a word on a tinted ground, as high as a line of text.
func Chip(color Color, text string) {
	at, size, pad := imgui.CursorScreenPos(), Measure(text), Px(6)
	Fill(Rect{at.Sub(V(0, Px(1))), at.Add(V(size.X+2*pad, size.Y+Px(1)))}, color.Alpha(0.17), 4)
	imgui.BeginGroup()
	imgui.SetCursorScreenPos(at.Add(V(pad, 0)))
	Colored(color, text)
	imgui.SameLineV(0, 0)
	imgui.Dummy(V(pad, 0))
	imgui.EndGroup()
}

// Dot shows a text after a coloured dot, as in a legend or a checklist.
func Dot(dot, color Color, text string) {
	height := imgui.TextLineHeight()
	imgui.BeginGroup()
	imgui.WindowDrawList().AddCircleFilled(imgui.CursorScreenPos().Add(V(Px(4), height/2+0.5)), Px(4), dot.U32())
	imgui.Dummy(V(Px(8), height))
	imgui.SameLineV(0, Px(5))
	Colored(color, text)
	imgui.EndGroup()
}

// Key is one entry of a Legend.
type Key struct {
	Color Color
	Text  string
}

// Legend says what colours mean, on as many lines as that takes.
func Legend(keys ...Key) {
	With(Small, func() {
		for i, key := range keys {
			if i > 0 {
				Beside(Measure(key.Text).X + Px(13))
			}
			Dot(key.Color, Muted, key.Text)
		}
	})
}

// Meter is a thin bar that is filled to a fraction.
func Meter(color Color, fraction float32) {
	line := RectAt(imgui.CursorScreenPos(), V(max(imgui.ContentRegionAvail().X, 1), imgui.TextLineHeight()))
	imgui.Dummy(V(line.Width(), line.Height()))
	bar := Rect{V(line.Min.X, line.Centre().Y-Px(2)), V(line.Max.X, line.Centre().Y+Px(3))}
	Fill(bar, Raised, 2)
	if fraction > 0 {
		bar.Max.X = bar.Min.X + bar.Width()*min(fraction, 1)
		Fill(bar, color, 2)
	}
}

// Figure is one of a row of headline numbers.
type Figure struct {
	Label, Value, Help string
	Color              Color  // of the value; zero is Ink
	Expression         string // that it shows, if any; see Value
}

// Figures shows headline numbers side by side, each above its label.
func Figures(id string, figures ...Figure) {
	if !imgui.BeginTableV(id, int32(len(figures)), imgui.TableFlagsSizingStretchSame|imgui.TableFlagsNoSavedSettings, V(0, 0), 0) {
		return
	}
	for _, f := range figures {
		imgui.TableNextColumn()
		imgui.BeginGroup()
		Sized(Bold, textSize+4, func() { Colored(cmp.Or(f.Color, Ink), f.Value) })
		imgui.SetCursorPosY(imgui.CursorPosY() - Px(4))
		With(Small, func() { Dim(f.Label) })
		imgui.EndGroup()
		Name(f.Label)
		Value(f.Expression)
		Tip(f.Help)
	}
	imgui.EndTable()
}

// Canvas takes up an area to draw on, which answers to the pointer like a button.
// A side of 0 takes what is left of the window.
func Canvas(id string, size imgui.Vec2) Rect {
	room := imgui.ContentRegionAvail()
	size = V(max(cmp.Or(size.X, room.X), 1), max(cmp.Or(size.Y, room.Y), 1))
	area := RectAt(imgui.CursorScreenPos(), size)
	imgui.InvisibleButton("##"+id, size)
	Name(id)
	Fill(area, Ground, 3)
	return area
}

// Polygon fills a convex polygon and outlines it. A colour of zero leaves that part out.
func Polygon(corners []imgui.Vec2, fill, outline Color, thickness float32) {
	// The binding's AddConvexPolyFilled and AddPolyline copy only the first point.
	list := imgui.WindowDrawList()
	if fill != 0 && len(corners) > 2 {
		var area float32
		for i, p := range corners {
			q := corners[(i+1)%len(corners)]
			area += p.X*q.Y - q.X*p.Y
		}
		for i := range corners {
			if area < 0 { // ImGui smooths the edge on the outside only of a clockwise path
				i = len(corners) - 1 - i
			}
			list.PathLineTo(corners[i])
		}
		list.PathFillConvex(fill.U32())
	}
	if outline != 0 {
		for _, p := range corners {
			list.PathLineTo(p)
		}
		list.PathStrokeV(outline.U32(), imgui.DrawFlagsClosed, thickness)
	}
}
