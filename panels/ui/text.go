package ui

import (
	"math"
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Font is one of the workbench's faces.
type Font uint8

// The faces.
const (
	Regular Font = iota
	Bold
	Mono  // ids, positions and figures that change
	Small // captions inside plots and maps
	Large // a dialog's title
)

// face is a font at a size. The zero value is the one that no With has replaced.
type face struct {
	font *imgui.Font
	size float32
}

func (f face) with(draw func()) {
	defer func(outer face) { current.face = outer }(current.face)
	current.face = f
	imgui.PushFont(f.font, f.size)
	draw()
	imgui.PopFont()
}

// With draws in a face.
func With(font Font, draw func()) {
	[...]face{
		Regular: {current.regular, textSize}, Bold: {current.bold, textSize}, Mono: {current.mono, monoSize},
		Small: {current.regular, smallSize}, Large: {current.bold, largeSize},
	}[font].with(draw)
}

// Sized draws in the Regular or the Bold face, at a size in pixels before scaling.
func Sized(font Font, size float32, draw func()) {
	f := face{current.regular, size}
	if font == Bold {
		f.font = current.bold
	}
	f.with(draw)
}

// printable replaces what would end a C string or swallow its neighbours.
func printable(text string) string {
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = text[i] >= ' ' && text[i] <= '~'
	}
	if plain {
		return text
	}
	current.fallbacks.meet(text)
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Text shows a line of text.
func Text(text string) { imgui.TextUnformatted(printable(text)) }

// Colored shows a line of text in a colour.
func Colored(color Color, text string) {
	imgui.PushStyleColorU32(imgui.ColText, color.U32())
	Text(text)
	imgui.PopStyleColor()
}

// Dim shows a label, or something of little weight.
func Dim(text string) { Colored(Muted, text) }

// Code shows an id or a figure in the fixed-width face.
func Code(color Color, text string) { With(Mono, func() { Colored(color, text) }) }

// Wrapped shows a paragraph that wraps at the edge of the window or table cell.
func Wrapped(color Color, text string) {
	wrapped(color, text, imgui.ContentRegionAvail().X)
}

// Note is a Wrapped of little weight, in the small face.
func Note(text string) { With(Small, func() { Wrapped(Muted, text) }) }

func wrapped(color Color, text string, width float32) {
	imgui.PushTextWrapPosV(imgui.CursorPosX() + width + 1) // for a word that is wider than the line
	Colored(color, breakLines(text, width))
	imgui.PopTextWrapPos()
}

// breakLines wraps only at spaces. ImGui also wraps after a full stop, and so in the middle of 1.25.
func breakLines(text string, width float32) string {
	if Measure(text).X <= width {
		return text
	}
	var out strings.Builder
	space := Measure(" ").X
	for line := range strings.Lines(text) {
		var used float32
		for i, word := range strings.Split(line, " ") {
			size := Measure(word).X
			if i > 0 && used+space+size > width {
				out.WriteByte('\n')
				used = 0
			} else if i > 0 {
				out.WriteByte(' ')
				used += space
			}
			out.WriteString(word)
			used += size
		}
	}
	return out.String()
}

// Right shows a figure against the right edge of its table cell.
func Right(color Color, text string) {
	With(Mono, func() {
		AlignRight(Measure(text).X)
		Colored(color, text)
	})
}

// Heading starts a section. Help, if any, is its tooltip.
func Heading(text, help string) {
	imgui.Dummy(V(0, Px(1)))
	With(Bold, func() { Colored(Muted, text) })
	Tip(help)
	end := imgui.ItemRectMax()
	y := end.Y - Px(6)
	if right := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X; right > end.X+Px(8) {
		imgui.WindowDrawList().AddRectFilled(V(end.X+Px(8), y), V(right, y+1), Raised.U32())
	}
}

// Empty fills the rest of the window with the reason why it has nothing to show.
func Empty(why string) {
	room := imgui.ContentRegionAvail()
	wrap := max(min(room.X-Px(24), Px(300)), 1)
	size := MeasureWrapped(why, wrap)
	imgui.SetCursorPos(imgui.CursorPos().Add(V(max(0, room.X-size.X)/2, max(0, room.Y-size.Y)*0.4)))
	wrapped(Muted, why, wrap)
}

// Tip explains the last widget when the pointer rests on it. An empty text shows nothing.
func Tip(text string) {
	if text != "" && imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		Tooltip(text)
	}
}

// LazyTip is Tip for a text that takes work to make.
func LazyTip(text func() string) {
	if imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		Tooltip(text())
	}
}

// Tooltip shows a text beside the pointer at once.
func Tooltip(text string) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(10), Px(8)))
	if imgui.BeginTooltip() {
		With(Regular, func() { wrapped(Ink, text, Px(380)) })
		imgui.EndTooltip()
	}
	imgui.PopStyleVar()
}

// Measure is the size of a text in the current face.
func Measure(text string) imgui.Vec2 {
	const longest, most = 200, 4096 // of the texts whose sizes are remembered
	key := measured{current.face, text}
	size, known := current.sizes[key]
	if known {
		return size
	}
	if size = imgui.CalcTextSizeV(printable(text), false, -1); len(text) <= longest {
		if len(current.sizes) == most {
			clear(current.sizes)
		}
		current.sizes[key] = size
	}
	return size
}

type measured struct {
	face face
	text string
}

// Paint draws a text at a point of the screen, without taking up room.
func Paint(at imgui.Vec2, color Color, text string) {
	imgui.WindowDrawList().AddTextVec2(V(float32(int(at.X)), float32(int(at.Y))), color.U32(), printable(text))
}

// Beside puts the next widget on the same line if it still has room for width, and else on a new one.
func Beside(width float32) {
	imgui.SameLine()
	if imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// MeasureWrapped is the size of a paragraph that wraps at a width.
func MeasureWrapped(text string, width float32) imgui.Vec2 {
	return imgui.CalcTextSizeV(printable(breakLines(text, width)), false, width+1)
}

// PaintWrapped is Paint for a paragraph.
func PaintWrapped(at imgui.Vec2, color Color, width float32, text string) {
	everywhere := imgui.Vec4{X: -math.MaxFloat32, Y: -math.MaxFloat32, Z: math.MaxFloat32, W: math.MaxFloat32}
	imgui.WindowDrawList().AddTextFontPtrV(imgui.CurrentFont(), imgui.FontSize(), at, color.U32(), printable(breakLines(text, width)), width+1, &everywhere)
}
