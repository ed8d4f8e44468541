// Package uitest runs ImGui frames with no window and no GL, for tests: it reads the
// text that was shown, and clicks and types as a user would.
package uitest

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// Screen is a display of 1600 by 900. A process has one at a time, so its tests cannot be parallel.
type Screen struct {
	// Frame makes one whole frame, from NewFrame to Render.
	Frame func()

	t       testing.TB
	widgets map[string]ui.Rect
	text    string
}

// Open makes a screen that lasts as long as the test.
func Open(t testing.TB) *Screen {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	t.Cleanup(ui.Open(1))
	io := imgui.CurrentIO()
	io.SetDisplaySize(ui.V(1600, 900))
	io.SetDeltaTime(1.0 / 60)
	io.SetBackendFlags(io.BackendFlags() | imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset)
	s := &Screen{t: t, widgets: map[string]ui.Rect{}}
	ui.Watch(func(name string, area ui.Rect) {
		if _, seen := s.widgets[name]; !seen {
			s.widgets[name] = area
		}
	})
	return s
}

// Window makes every frame one window of the given size, with draw's widgets in it.
func (s *Screen) Window(width, height float32, draw func()) {
	s.Frame = func() {
		imgui.NewFrame()
		imgui.SetNextWindowPos(ui.V(0, 0))
		imgui.SetNextWindowSize(ui.V(width, height))
		imgui.BeginV("test", nil, imgui.WindowFlagsNoTitleBar)
		imgui.InternalLogToBuffer()
		draw()
		buffer := imgui.CurrentContext().LogBuffer()
		s.text = buffer.Cstr()
		imgui.LogFinish()
		imgui.End()
		imgui.Render()
	}
}

// Frames lets n frames pass.
func (s *Screen) Frames(n int) {
	for range n {
		clear(s.widgets)
		s.Frame()
	}
}

// Text is all that the Window shows once it has settled, with one space between words.
// Rows that are scrolled out of view are included; what is painted on a canvas is not.
func (s *Screen) Text() string {
	s.Frames(3)
	return strings.Join(strings.Fields(strings.ReplaceAll(s.text, "|", " ")), " ")
}

// Shows fails the test unless the Window shows each of the texts.
func (s *Screen) Shows(texts ...string) {
	s.t.Helper()
	shown := s.Text()
	for _, text := range texts {
		if !strings.Contains(shown, strings.Join(strings.Fields(text), " ")) {
			s.t.Errorf("%q is not shown in: %.3000s", text, shown)
		}
	}
}

// Find is where the first widget of that name is. See ui.Name.
func (s *Screen) Find(name string) ui.Rect {
	s.t.Helper()
	s.Frames(3)
	area, ok := s.widgets[name]
	if !ok {
		s.t.Fatalf("there is no widget %q among %.40q", name, slices.Sorted(maps.Keys(s.widgets)))
	}
	return area
}

// Click clicks a widget with the left button.
func (s *Screen) Click(name string) {
	s.t.Helper()
	s.ClickAt(s.Find(name).Centre(), imgui.MouseButtonLeft)
}

// ClickAt clicks a point of the screen.
func (s *Screen) ClickAt(at imgui.Vec2, button imgui.MouseButton) {
	io := imgui.CurrentIO()
	io.AddMousePosEvent(at.X, at.Y)
	s.Frames(2)
	for _, down := range []bool{true, false} {
		io.AddMouseButtonEvent(int32(button), down)
		s.Frames(2)
	}
}

// Type types into whatever has the keyboard.
func (s *Screen) Type(text string) {
	imgui.CurrentIO().AddInputCharactersUTF8(text)
	s.Frames(2)
}

// Press presses keys together, and lets them go.
func (s *Screen) Press(keys ...imgui.Key) {
	for _, down := range []bool{true, false} {
		for _, key := range keys {
			imgui.CurrentIO().AddKeyEvent(key, down)
		}
		s.Frames(2)
	}
}

// Has reports whether the last frame had a widget of that name.
func (s *Screen) Has(name string) bool {
	_, ok := s.widgets[name]
	return ok
}

// Names lists the widgets of the last frame.
func (s *Screen) Names() []string { return slices.Sorted(maps.Keys(s.widgets)) }
