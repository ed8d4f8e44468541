package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

const (
	toastSeconds = 8
	maxToasts    = 3   // the console has them all
	longestToast = 400 // characters
)

// toasts are the newest warnings, shown over the viewport for a while.
type toasts []toast

type toast struct {
	kind  lineKind
	text  string
	times int
	age   float32 // seconds for which it has been shown
}

func (t *toasts) add(kind lineKind, text string) {
	fresh := toast{kind: kind, text: ui.Shorten(text, longestToast), times: 1}
	if i := slices.IndexFunc(*t, func(old toast) bool { return old.text == fresh.text }); i >= 0 {
		fresh.times += (*t)[i].times
		*t = slices.Delete(*t, i, i+1)
	}
	*t = append((*t)[max(0, len(*t)-maxToasts+1):], fresh)
}

// drop takes away those that hold a text.
func (t *toasts) drop(text string) {
	*t = slices.DeleteFunc(*t, func(old toast) bool { return strings.Contains(old.text, text) })
}

func (t *toasts) draw(area ui.Rect) {
	*t = slices.DeleteFunc(*t, func(old toast) bool { return old.age > toastSeconds })
	at := ui.V(area.Centre().X, area.Min.Y+ui.Px(12))
	for i := range *t {
		toast := &(*t)[i]
		text := toast.text
		if toast.times > 1 {
			text += fmt.Sprintf(" (%d times)", toast.times)
		}
		card := paintCard(at, ui.V(0.5, 0), area, toast.kind.color(), min(toastSeconds-toast.age, 1), text)
		at.Y = card.Max.Y + ui.Px(6)
		if !card.Contains(imgui.MousePos()) {
			toast.age += imgui.CurrentIO().DeltaTime()
		} else if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			toast.age = toastSeconds + 1
		}
	}
}

// paintCard writes a wrapped sentence on a plate with a coloured edge. The pivot says which
// part of the plate is at the point, from 0 to 1 each way.
func paintCard(at, pivot imgui.Vec2, within ui.Rect, edge ui.Color, opacity float32, text string) ui.Rect {
	pad := ui.V(ui.Px(14), ui.Px(8))
	wrap := max(min(within.Width()-ui.Px(60), ui.Px(520)), ui.Px(60))
	size := ui.MeasureWrapped(text, wrap).Add(pad.Mul(2))
	card := ui.RectAt(ui.V(float32(int(at.X-size.X*pivot.X)), float32(int(at.Y-size.Y*pivot.Y))), size)
	ui.Fill(card, ui.Surface.Alpha(0.94*opacity), 4)
	list := imgui.WindowDrawList()
	list.AddRectFilledV(card.Min, ui.V(card.Min.X+ui.Px(4), card.Max.Y), edge.Alpha(opacity).U32(), ui.Px(4), imgui.DrawFlagsRoundCornersLeft)
	ui.PaintWrapped(card.Min.Add(pad), ui.Ink.Alpha(opacity), wrap, text)
	return card
}
