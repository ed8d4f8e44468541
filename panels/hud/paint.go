package hud

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// The palette is warmer than the workbench's, since it lies over the world.
const (
	ink   ui.Color = 0xEFEAE0FF
	faded ui.Color = 0xA7A59EFF
	gold  ui.Color = 0xE2BE74FF
	glass ui.Color = 0x12151CFF
	well  ui.Color = 0x05060AA6 // sunk into the glass
	black ui.Color = 0x000000FF

	red    ui.Color = 0xD2433FFF
	amber  ui.Color = 0xD9A033FF
	blue   ui.Color = 0x3F83DBFF
	violet ui.Color = 0x9B7BE6FF
)

func px(length float32) float32 { return ui.Px(length) }

func size(width, height float32) imgui.Vec2 { return ui.V(px(width), px(height)) }

func whole(p imgui.Vec2) imgui.Vec2 { return ui.V(float32(int(p.X)), float32(int(p.Y))) }

// Points of an area, and pivots: 0 is its left or top, and 1 its right or bottom.
var (
	topLeft, topRight    = ui.V(0, 0), ui.V(1, 0)
	middle, bottomMiddle = ui.V(0.5, 0.5), ui.V(0.5, 1)
	bottomRight          = ui.V(1, 1)
)

// placed is an area of a size, at a pivot of another.
func placed(in ui.Rect, pivot, size imgui.Vec2) ui.Rect {
	return ui.RectAt(whole(in.Min.Add(ui.V((in.Width()-size.X)*pivot.X, (in.Height()-size.Y)*pivot.Y))), size)
}

// cutTop takes a strip, of a thickness before scaling, off an area. So do the next three.
func cutTop(r *ui.Rect, thickness float32) ui.Rect {
	strip := ui.RectAt(r.Min, ui.V(r.Width(), px(thickness)))
	r.Min.Y = strip.Max.Y
	return strip
}

func cutBottom(r *ui.Rect, thickness float32) ui.Rect {
	r.Max.Y -= px(thickness)
	return ui.RectAt(ui.V(r.Min.X, r.Max.Y), ui.V(r.Width(), px(thickness)))
}

func cutLeft(r *ui.Rect, thickness float32) ui.Rect {
	strip := ui.RectAt(r.Min, ui.V(px(thickness), r.Height()))
	r.Min.X = strip.Max.X
	return strip
}

func cutRight(r *ui.Rect, thickness float32) ui.Rect {
	r.Max.X -= px(thickness)
	return ui.RectAt(ui.V(r.Max.X, r.Min.Y), ui.V(px(thickness), r.Height()))
}

// column is one of n equal parts of an area, with gaps between them.
func column(r ui.Rect, i, n int) ui.Rect {
	pitch := (r.Width() + px(4)) / float32(n)
	return ui.Rect{Min: whole(ui.V(r.Min.X+pitch*float32(i), r.Min.Y)), Max: whole(ui.V(r.Min.X+pitch*float32(i+1)-px(4), r.Max.Y))}
}

func fill(r ui.Rect, color ui.Color, rounding float32) {
	imgui.WindowDrawList().AddRectFilledV(r.Min, r.Max, color.U32(), px(rounding), 0)
}

func stroke(r ui.Rect, color ui.Color, rounding float32) {
	imgui.WindowDrawList().AddRectV(r.Min, r.Max, color.U32(), px(rounding), 0, max(px(1), 1))
}

// rule is a hairline along the top of an area.
func rule(r ui.Rect) { fill(ui.RectAt(r.Min, ui.V(r.Width(), max(px(1), 1))), gold.Alpha(0.18), 0) }

// paintPlate is the ground of every part of the HUD.
func paintPlate(r ui.Rect, opacity float32) {
	for spread := float32(1); spread <= 3; spread++ {
		shadow := r.Inset(-px(spread))
		stroke(shadow, black.Alpha(0.3*opacity/spread), 7+spread)
	}
	fill(r, glass.Alpha(opacity), 7)
	stroke(r, gold.Alpha(0.3*opacity), 7)
}

// fraction is a part of a whole that may be zero or, from a server, nonsense.
func fraction[N int | int64](part, whole N) float32 {
	if whole <= 0 {
		return 0
	}
	return min(max(float32(part)/float32(whole), 0), 1)
}

// paintBar is a gauge, filled from the left.
func paintBar(r ui.Rect, color ui.Color, share float32) {
	fill(r, well.Mix(color, 0.12), 3)
	if full := r.Inset(max(px(1), 1)); share > 0 {
		full.Max.X = full.Min.X + max(full.Width()*min(share, 1), px(2))
		fill(full, color.Mix(black, 0.2), 2)
		light, none := ui.White.Alpha(0.24).U32(), ui.White.Alpha(0).U32()
		imgui.WindowDrawList().AddRectFilledMultiColor(full.Min, full.Max, light, light, none, none)
	}
	stroke(r, black.Alpha(0.55), 3)
}

// face is a font at a size.
type face struct {
	font ui.Font
	size float32
}

var (
	plain   = face{ui.Regular, 14}
	strong  = face{ui.Bold, 14}
	small   = face{ui.Regular, 12}
	label   = face{ui.Bold, 12}
	tiny    = face{ui.Regular, 11}
	heading = face{ui.Bold, 16}
	banner  = face{ui.Bold, 34}
)

// Where a line of text stands in its area.
const (
	flushLeft  = 0
	centred    = 0.5
	flushRight = 1
)

func (f face) with(draw func()) { ui.Sized(f.font, f.size, draw) }

// width is that of a line of text, before scaling.
func (f face) width(text string) (width float32) {
	f.with(func() { width = ui.Measure(text).X*100/px(100) + 2 })
	return width
}

// write paints one line with a shadow, and cuts it short if it is too wide for its area.
func (f face) write(r ui.Rect, align float32, color ui.Color, text string) {
	f.with(func() {
		shown := elide(text, r.Width())
		at := placed(r, ui.V(align, 0.5), ui.Measure(shown))
		ui.Paint(at.Min.Add(size(1, 1)), black.Alpha(0.75*float32(color&0xFF)/255), shown)
		ui.Paint(at.Min, color, shown)
		ui.NameArea(text, at)
	})
}

// height is that of a paragraph, in pixels.
func (f face) height(width float32, text string) (height float32) {
	if text != "" {
		f.with(func() { height = ui.MeasureWrapped(text, width).Y })
	}
	return height
}

// paragraph paints wrapped text at the top of an area, and takes that much off it.
func (f face) paragraph(r *ui.Rect, color ui.Color, text string) {
	used := ui.RectAt(r.Min, ui.V(r.Width(), f.height(r.Width(), text)))
	f.with(func() {
		ui.PaintWrapped(r.Min.Add(size(1, 1)), black.Alpha(0.75*float32(color&0xFF)/255), r.Width(), text)
		ui.PaintWrapped(r.Min, color, r.Width(), text)
	})
	ui.NameArea(text, used)
	r.Min.Y = used.Max.Y
}

// The most characters that are shown of a name, and of a paragraph.
const (
	longestName = 200
	longestText = 4000
)

func elide(text string, width float32) string {
	text = strings.ReplaceAll(ui.Shorten(text, longestName), "\n", " ")
	if ui.Measure(text).X <= width {
		return text
	}
	letters := []rune(text)
	fit := sort.Search(len(letters), func(n int) bool { return ui.Measure(string(letters[:n+1])+"…").X > width })
	return strings.TrimRight(string(letters[:fit]), " ") + "…"
}

// grouped writes a number with commas.
func grouped[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// brief writes a number in a few characters, never as more than it is.
func brief[N int | int64](n N) string {
	switch v := int64(n); {
	case v >= 10_000_000:
		return fmt.Sprint(v/1_000_000, "M")
	case v >= 10_000:
		return fmt.Sprint(v/1000, "k")
	}
	return fmt.Sprint(n)
}

// span writes a duration in its largest unit.
func span(d time.Duration) string {
	switch {
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d h", d/time.Hour)
	case d >= 100*time.Second:
		return fmt.Sprintf("%d min", d/time.Minute)
	}
	return fmt.Sprintf("%d s", d/time.Second)
}
