package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// trustFrames is how long a guess about the keyboard stands before ImGui is asked again.
const trustFrames = 4

// typingFilter keeps typing quick when frames are slow. ImGui gives each press and each
// release a frame of its own, which is right for the game's keys, but makes text trail
// by two frames a letter. A text box needs only the characters, so while one has the
// keyboard the keys that made them are left out.
type typingFilter struct {
	typing  bool
	trusted int // frames for which typing is ahead of ImGui, which has not seen Enter yet
}

// beginFrame is called before the frame's events.
func (f *typingFilter) beginFrame() {
	if f.trusted = max(f.trusted-1, 0); f.trusted == 0 {
		f.typing = imgui.CurrentIO().WantTextInput()
	}
}

// passes reports whether ImGui is to hear of a key. It ignores the release of one that it never saw pressed.
func (f *typingFilter) passes(key glfw.Key, action glfw.Action, mods glfw.ModifierKey) bool {
	switch {
	case action == glfw.Release || mods&(glfw.ModControl|glfw.ModSuper|glfw.ModAlt) != 0:
	case action == glfw.Press && (key == glfw.KeyEnter || key == glfw.KeyEscape):
		f.typing, f.trusted = key == glfw.KeyEnter && !f.typing, trustFrames
	case f.typing:
		return key < glfw.KeySpace || key > glfw.KeyWorld2
	}
	return true
}

// chordKeeper keeps a chord whole when its modifier is let go before its key, which ImGui
// would otherwise report in the frame in which the key goes down, as the bare key.
type chordKeeper struct{ justPressed bool }

// before is called ahead of each key event that ImGui hears of.
func (k *chordKeeper) before(key glfw.Key, action glfw.Action) {
	modifier := key >= glfw.KeyLeftShift && key <= glfw.KeyRightSuper
	if modifier && action == glfw.Release && k.justPressed {
		// ImGui ends a frame's events where a key changes twice, and this one cannot be bound.
		imgui.CurrentIO().AddKeyEvent(imgui.KeyF24, true)
		imgui.CurrentIO().AddKeyEvent(imgui.KeyF24, false)
	}
	k.justPressed = !modifier && action == glfw.Press
}
