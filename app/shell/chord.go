package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/plaintext"
)

// modifiers is a set of Ctrl, Alt, Shift and a gamepad's triggers.
type modifiers uint8

const (
	shift modifiers = 1 << iota
	alt
	ctrl
	trigger
)

// modifierKeys are in the order in which they are written.
var modifierKeys = []struct {
	is          modifiers
	name        string
	left, right imgui.Key
}{
	{ctrl, "Ctrl", imgui.KeyLeftCtrl, imgui.KeyRightCtrl},
	{shift, "Shift", imgui.KeyLeftShift, imgui.KeyRightShift},
	{alt, "Alt", imgui.KeyLeftAlt, imgui.KeyRightAlt},
	{trigger, "Trigger", imgui.KeyGamepadL2, imgui.KeyGamepadR2},
}

// modifierOf is the modifier that a key holds, if any.
func modifierOf(key imgui.Key) modifiers {
	for _, m := range modifierKeys {
		if key == m.left || key == m.right {
			return m.is
		}
	}
	return 0
}

func heldModifiers() (held modifiers) {
	io := imgui.CurrentIO()
	for i, down := range []bool{io.KeyShift(), io.KeyAlt(), io.KeyCtrl() || io.KeySuper(), isDown(imgui.KeyGamepadL2) || isDown(imgui.KeyGamepadR2)} {
		if down {
			held |= 1 << i
		}
	}
	return held
}

// chord is a key or a mouse button, with the modifiers that are held with it.
type chord struct {
	key  imgui.Key
	with modifiers
}

// The two ways of the wheel count as keys.
const (
	wheelUp imgui.Key = -1 - iota
	wheelDown
)

// keyNames are the keys that can be named. The left button is not among them: it works the window.
var keyNames = func() map[imgui.Key]string {
	names := map[imgui.Key]string{
		imgui.KeyEscape: "Escape", imgui.KeyEnter: "Enter", imgui.KeyTab: "Tab", imgui.KeySpace: "Space", imgui.KeyBackspace: "Backspace",
		imgui.KeyInsert: "Insert", imgui.KeyDelete: "Delete", imgui.KeyHome: "Home", imgui.KeyEnd: "End",
		imgui.KeyPageUp: "PageUp", imgui.KeyPageDown: "PageDown", imgui.KeyPause: "Pause",
		imgui.KeyCapsLock: "CapsLock", imgui.KeyNumLock: "NumLock", imgui.KeyScrollLock: "ScrollLock", imgui.KeyMenu: "Menu",
		imgui.KeyUpArrow: "Up", imgui.KeyDownArrow: "Down", imgui.KeyLeftArrow: "Left", imgui.KeyRightArrow: "Right",
		imgui.KeyGraveAccent: "`", imgui.KeyMinus: "-", imgui.KeyEqual: "=", imgui.KeyLeftBracket: "[", imgui.KeyRightBracket: "]",
		imgui.KeyBackslash: `\`, imgui.KeySemicolon: ";", imgui.KeyApostrophe: "'", imgui.KeyComma: ",", imgui.KeyPeriod: ".", imgui.KeySlash: "/",
		imgui.KeyKeypadDecimal: "Keypad.", imgui.KeyKeypadMultiply: "Keypad*", imgui.KeyKeypadDivide: "Keypad/",
		imgui.KeyKeypadAdd: "Keypad+", imgui.KeyKeypadSubtract: "Keypad-", imgui.KeyKeypadEnter: "KeypadEnter",
		imgui.KeyMouseRight: "MouseRight", imgui.KeyMouseMiddle: "MouseMiddle", imgui.KeyMouseX1: "Mouse4", imgui.KeyMouseX2: "Mouse5",
		wheelUp: "WheelUp", wheelDown: "WheelDown",
	}
	for _, m := range modifierKeys {
		names[m.left], names[m.right] = "Left"+m.name, "Right"+m.name
	}
	for _, b := range padButtons {
		names[b.key] = b.name
	}
	for _, way := range padWays {
		names[way.key] = way.name
	}
	for i := range imgui.Key(26) {
		names[imgui.KeyA+i] = string('A' + rune(i))
	}
	for i := range imgui.Key(10) {
		names[imgui.Key0+i], names[imgui.KeyKeypad0+i] = fmt.Sprint(int(i)), fmt.Sprint("Keypad", int(i))
	}
	for i := range imgui.Key(12) {
		names[imgui.KeyF1+i] = fmt.Sprint("F", int(i+1))
	}
	return names
}()

var (
	allKeys    = slices.Sorted(maps.Keys(keyNames))
	keysByName = func() map[string]imgui.Key {
		keys := map[string]imgui.Key{}
		for key, name := range keyNames {
			keys[strings.ToLower(name)] = key
		}
		return keys
	}()
)

func onMouse(key imgui.Key) bool {
	return key < 0 || key >= imgui.KeyMouseLeft && key <= imgui.KeyMouseX2
}

func onPad(key imgui.Key) bool {
	return key >= imgui.KeyGamepadStart && key <= imgui.KeyGamepadRStickDown
}

// notches is how far the wheel has turned that way in this frame.
func notches(way imgui.Key) float32 {
	if way == wheelUp {
		return max(imgui.CurrentIO().MouseWheel(), 0)
	}
	return max(-imgui.CurrentIO().MouseWheel(), 0)
}

func justPressed(key imgui.Key) bool {
	if key < 0 {
		return notches(key) > 0
	}
	return imgui.IsKeyPressedBoolV(key, false)
}

func isDown(key imgui.Key) bool {
	if key < 0 {
		return notches(key) > 0
	}
	return imgui.IsKeyDown(key)
}

func parseChord(text string) (c chord, err error) {
	name := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for range modifierKeys {
		for _, m := range modifierKeys {
			if rest, ok := strings.CutPrefix(name, strings.ToLower(m.name)+"+"); ok {
				name, c.with = rest, c.with|m.is
			}
		}
	}
	if c.key = keysByName[name]; c.key != 0 {
		c.with &^= modifierOf(c.key)
		return c, nil
	}
	if first, rest, _ := strings.Cut(name, "+"); rest != "" {
		return c, fmt.Errorf("%.40q is not ctrl, shift, alt or trigger", first)
	}
	return c, fmt.Errorf("there is no key %.40q%s", name, plaintext.Suggest(name, slices.Sorted(maps.Keys(keysByName))))
}

// String is what parseChord reads, in the letter case of a menu.
func (c chord) String() (text string) {
	for _, m := range modifierKeys {
		if c.with&m.is != 0 {
			text += m.name + "+"
		}
	}
	return text + keyNames[c.key]
}
