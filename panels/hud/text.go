package hud

import (
	"fmt"
	"sort"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"portalscope/panels/ui"
)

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
func grouped[N int | int64](n N) string { return humanize.Comma(int64(n)) }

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
