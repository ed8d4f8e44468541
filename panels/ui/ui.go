// Package ui owns the workbench's look and its vocabulary of widgets: fonts, colours,
// text, tables and plots.
//
// It is also the only place that may call the Dear ImGui functions that read their text
// as a C printf format, where a "%n" in a chat line would end the process. Every text
// that a function here takes is shown as it is, whoever wrote it.
package ui

import (
	"runtime"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// Text sizes in pixels, before scaling.
const (
	textSize  = 14
	monoSize  = 13
	smallSize = 12
	largeSize = 21
)

// current belongs to the one ImGui context that a process has at a time.
var current struct {
	scale               float32
	regular, bold, mono *imgui.Font
	recovery            []*imgui.ErrorRecoveryState // one for each depth of Guard
	guards              int
	clippers            []*imgui.ListClipper // spare ones: they live in C memory
	watch               func(name string, area Rect)
	values              []float32 // of the plot being drawn
	face                face
	fallbacks           fallbacks
	sizes               map[measured]imgui.Vec2
	asking              bool   // the right button came up in this frame
	asked               string // over the widget of this expression
}

// Open makes the ImGui context, with the fonts and the theme at a display's scale.
// It returns the function that destroys it.
func Open(scale float32) (destroy func()) {
	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigFlags(io.ConfigFlags() | imgui.ConfigFlagsDockingEnable)
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigErrorRecoveryEnableTooltip(false)
	current.regular, current.bold, current.mono = addFont(goregular.TTF), addFont(gobold.TTF), addFont(gomono.TTF)
	SetScale(scale)
	return func() {
		for _, clipper := range current.clippers {
			clipper.Destroy()
		}
		current.clippers, current.watch, current.fallbacks = nil, nil, fallbacks{}
		for _, state := range current.recovery {
			state.InternalDestroy()
		}
		current.recovery = nil
		imgui.DestroyContext()
	}
}

// addFont has ImGui take a copy of a font.
func addFont(ttf []byte, adjustments ...func(*imgui.FontConfig)) *imgui.Font {
	defer runtime.KeepAlive(ttf)
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	config.SetRasterizerMultiply(1.15) // light text on a dark ground looks thinner than it is
	for _, adjust := range adjustments {
		adjust(config)
	}
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), textSize, config, nil)
}

// Px turns a length at a scale of 1 into whole pixels on this display.
func Px(length float32) float32 { return float32(int(length*current.scale + 0.5)) }

// V is a point or a size on the screen.
func V(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

// Rect is an area of the screen.
type Rect struct{ Min, Max imgui.Vec2 }

// RectAt is the area of a given size whose top left corner is at.
func RectAt(at, size imgui.Vec2) Rect { return Rect{at, at.Add(size)} }

// Width is the area's width.
func (r Rect) Width() float32 { return r.Max.X - r.Min.X }

// Height is the area's height.
func (r Rect) Height() float32 { return r.Max.Y - r.Min.Y }

// Centre is the area's middle.
func (r Rect) Centre() imgui.Vec2 { return r.Min.Add(r.Max).Mul(0.5) }

// Contains reports whether a point lies in the area.
func (r Rect) Contains(p imgui.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether two areas have a point in common.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
}

// Inset is the area less a margin on each side.
func (r Rect) Inset(by float32) Rect { return Rect{r.Min.Add(V(by, by)), r.Max.Sub(V(by, by))} }

// Guard runs draw. If that panics it closes whatever draw had begun, so that the frame
// can go on, and hands the panic's value to report while its stack can still be read.
func Guard(draw func(), report func(cause any)) {
	if current.guards == len(current.recovery) {
		current.recovery = append(current.recovery, imgui.InternalNewErrorRecoveryState())
	}
	state := current.recovery[current.guards]
	imgui.InternalErrorRecoveryStoreState(state)
	current.guards++
	defer func() {
		current.guards--
		cause := recover()
		if cause != nil {
			report(cause)
		}
		io := imgui.CurrentIO()
		io.SetConfigErrorRecoveryEnableAssert(false)
		imgui.InternalErrorRecoveryTryToRecoverState(state)
		io.SetConfigErrorRecoveryEnableAssert(true)
	}()
	draw()
}

// Watch has every named widget reported as it is drawn, so that a test can find and click it.
func Watch(report func(name string, area Rect)) { current.watch = report }

// Name reports the last widget to the watcher. The widgets of this package do so themselves.
func Name(name string) {
	if current.watch != nil {
		current.watch(name, Rect{imgui.ItemRectMin(), imgui.ItemRectMax()})
	}
}

// NameArea is Name for something that is painted, and so is no widget.
func NameArea(name string, area Rect) {
	if current.watch != nil {
		current.watch(name, area)
	}
}
