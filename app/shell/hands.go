package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world/entity"
)

const (
	lookDegrees   = 0.25 // for each pixel that the pointer travels, at a scale of 1
	keypadDegrees = 90   // each second
	keypadNotches = 6    // each second
	longestLook   = 0.25 // seconds: a stall must not spin the camera
)

// gameKey is one of the original client's default keys.
type gameKey struct {
	does, shown string
	keys        []imgui.Key
	once        bool // it acts when pressed, and not while held
	act         func(h *frame.Hands, seconds float32)
}

func held(does, shown string, act func(*frame.Hands, float32), keys ...imgui.Key) gameKey {
	return gameKey{does: does, shown: shown, keys: keys, act: act}
}

func tapped(does, shown string, act func(*frame.Hands, float32), keys ...imgui.Key) gameKey {
	return gameKey{does: does, shown: shown, keys: keys, act: act, once: true}
}

func posture(p entity.Posture) func(*frame.Hands, float32) {
	return func(h *frame.Hands, _ float32) { h.Controls.Posture = p }
}

var (
	chatKeys      = []imgui.Key{imgui.KeyEnter, imgui.KeyTab, imgui.KeySlash}
	mouseLookKeys = []imgui.Key{imgui.KeyF2, imgui.KeyKeypadDivide}
)

// gameKeys is also the list that the user is shown. Those with no act are read elsewhere.
var gameKeys = []gameKey{
	held("Forward", "W or Up", func(h *frame.Hands, _ float32) { h.Controls.Forward = true }, imgui.KeyW, imgui.KeyUpArrow),
	held("Backward", "X or Down", func(h *frame.Hands, _ float32) { h.Controls.Backward = true }, imgui.KeyX, imgui.KeyDownArrow),
	held("Turn left", "A or Left", func(h *frame.Hands, _ float32) { h.Controls.TurnLeft = true }, imgui.KeyA, imgui.KeyLeftArrow),
	held("Turn right", "D or Right", func(h *frame.Hands, _ float32) { h.Controls.TurnRight = true }, imgui.KeyD, imgui.KeyRightArrow),
	held("Sidestep left", "Z, or Alt with a turn key", func(h *frame.Hands, _ float32) { h.Controls.StepLeft = true }, imgui.KeyZ),
	held("Sidestep right", "C, or Alt with a turn key", func(h *frame.Hands, _ float32) { h.Controls.StepRight = true }, imgui.KeyC),
	held("Stop", "S", func(h *frame.Hands, _ float32) { h.Controls.Stop = true }, imgui.KeyS),
	held("Autorun", "Q", func(h *frame.Hands, _ float32) { h.Controls.Autorun = true }, imgui.KeyQ),
	held("Walk", "Left Shift, held", func(h *frame.Hands, _ float32) { h.Controls.Walk = true }, imgui.KeyLeftShift),
	held("Jump", "Space: hold to charge, release to leap", func(h *frame.Hands, _ float32) { h.Controls.Jump = true }, imgui.KeySpace),
	tapped("Stand", "Y", posture(entity.Stand), imgui.KeyY),
	tapped("Sit", "G", posture(entity.Sit), imgui.KeyG),
	tapped("Crouch", "H", posture(entity.Crouch), imgui.KeyH),
	tapped("Lie down", "B", posture(entity.Lie), imgui.KeyB),
	{does: "Chat and console", shown: "Enter, Tab or /; Escape leaves it", keys: chatKeys},
	{does: "Select, use", shown: "Click, double-click"},
	{does: "Mouse look", shown: "Middle button, F2 or keypad /, held", keys: mouseLookKeys},
	{does: "Swing the camera", shown: "Right button, held"},
	held("Camera nearer", "Wheel, or keypad -", func(h *frame.Hands, s float32) { h.Look.Zoom -= keypadNotches * s }, imgui.KeyKeypadSubtract),
	held("Camera farther", "Wheel, or keypad +", func(h *frame.Hands, s float32) { h.Look.Zoom += keypadNotches * s }, imgui.KeyKeypadAdd),
	held("Camera left", "Keypad 4", func(h *frame.Hands, s float32) { h.Look.Swing += keypadDegrees * s }, imgui.KeyKeypad4),
	held("Camera right", "Keypad 6", func(h *frame.Hands, s float32) { h.Look.Swing -= keypadDegrees * s }, imgui.KeyKeypad6),
	held("Camera up", "Keypad 8", func(h *frame.Hands, s float32) { h.Look.Tilt += keypadDegrees * s }, imgui.KeyKeypad8),
	held("Camera down", "Keypad 2", func(h *frame.Hands, s float32) { h.Look.Tilt -= keypadDegrees * s }, imgui.KeyKeypad2),
	tapped("Look down", "Keypad 5", func(h *frame.Hands, _ float32) { h.Look.Reset, h.Look.Tilt = true, 60 }, imgui.KeyKeypad5),
	tapped("Default view", "Keypad 0", func(h *frame.Hands, _ float32) { h.Look.Reset = true }, imgui.KeyKeypad0),
}

// gameUseOf says what the game does with a chord, if anything.
func gameUseOf(c chord) string {
	for _, g := range gameKeys {
		if !c.ctrl && slices.Contains(g.keys, c.key) {
			return g.does
		}
	}
	return ""
}

func justPressed(key imgui.Key) bool { return imgui.IsKeyPressedBoolV(key, false) }

// readHands turns this frame's keys and mouse into Hands, and bound keys into lines.
//
// It reads ImGui's keys and not GLFW's, because ImGui gives a press and its release a frame
// each, however slow the frames are, and releases every key when the window loses the focus.
func (b *bench) readHands() frame.Hands {
	hands, io := frame.Hands{Viewport: b.view.pixels()}, imgui.CurrentIO()
	if io.WantTextInput() || b.console.wantsKeys() || b.lobby.asking || b.keys.isLearning() {
		b.view.looking = false
		return hands
	}
	for _, line := range b.keys.pressed() {
		b.run(line)
	}
	if io.KeyCtrl() || io.KeySuper() {
		return b.view.steer(hands)
	}
	if i := slices.IndexFunc(chatKeys, justPressed); i >= 0 && !io.KeyAlt() {
		b.startTyping(chatKeys[i] == imgui.KeySlash)
		return hands
	}
	for _, g := range gameKeys {
		down := imgui.IsKeyDown
		if g.once {
			down = justPressed
		}
		if g.act != nil && slices.ContainsFunc(g.keys, down) {
			g.act(&hands, min(io.DeltaTime(), longestLook))
		}
	}
	if c := &hands.Controls; io.KeyAlt() {
		c.StepLeft, c.StepRight = c.StepLeft || c.TurnLeft, c.StepRight || c.TurnRight
		c.TurnLeft, c.TurnRight = false, false
	}
	if hands.Look.Reset && b.host.Latest().Settings.Camera != frame.Chase {
		b.run("set camera " + string(frame.Chase))
	}
	return b.view.steer(hands)
}

// steer adds the mouse.
func (v *viewport) steer(hands frame.Hands) frame.Hands {
	io := imgui.CurrentIO()
	if v.hovered {
		hands.Look.Zoom -= io.MouseWheel()
	}
	turning := imgui.IsMouseDown(imgui.MouseButtonMiddle) || slices.ContainsFunc(mouseLookKeys, imgui.IsKeyDown)
	began := v.hovered && (imgui.IsMouseClickedBool(imgui.MouseButtonMiddle) || imgui.IsMouseClickedBool(imgui.MouseButtonRight)) ||
		slices.ContainsFunc(mouseLookKeys, justPressed)
	was := v.looking
	v.looking = (was || began) && (turning || imgui.IsMouseDown(imgui.MouseButtonRight))
	if !was || !v.looking {
		return hands
	}
	travel := io.MouseDelta().Mul(lookDegrees * 100 / ui.Px(100))
	hands.Look.Tilt += travel.Y
	if turning {
		hands.Controls.MouseTurn = travel.X
	} else {
		hands.Look.Swing += travel.X
	}
	return hands
}
