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
	stickDegrees  = 180  // each second
	keypadNotches = 6    // each second
	longestLook   = 0.25 // seconds: a stall must not spin the camera
	lookDownTilt  = 60
)

// The lines that give the pointer to the camera while they are held.
const (
	mouseLook  = "+mouse_look"
	mouseSwing = "+mouse_swing"
)

// whileHeld is what lines do to the hands for as long as their keys are down.
var whileHeld = map[string]func(h *frame.Hands, seconds float32){
	"+forward":        func(h *frame.Hands, _ float32) { h.Controls.Forward = true },
	"+backward":       func(h *frame.Hands, _ float32) { h.Controls.Backward = true },
	"+turn_left":      func(h *frame.Hands, _ float32) { h.Controls.TurnLeft = true },
	"+turn_right":     func(h *frame.Hands, _ float32) { h.Controls.TurnRight = true },
	"+look_left":      func(h *frame.Hands, s float32) { h.Controls.MouseTurn -= stickDegrees * s },
	"+look_right":     func(h *frame.Hands, s float32) { h.Controls.MouseTurn += stickDegrees * s },
	"+step_left":      func(h *frame.Hands, _ float32) { h.Controls.StepLeft = true },
	"+step_right":     func(h *frame.Hands, _ float32) { h.Controls.StepRight = true },
	"+stop":           func(h *frame.Hands, _ float32) { h.Controls.Stop = true },
	"+autorun":        func(h *frame.Hands, _ float32) { h.Controls.Autorun = true },
	"+walk":           func(h *frame.Hands, _ float32) { h.Controls.Walk = true },
	"+jump":           func(h *frame.Hands, _ float32) { h.Controls.Jump = true },
	"+camera_nearer":  func(h *frame.Hands, s float32) { h.Look.Zoom -= keypadNotches * s },
	"+camera_farther": func(h *frame.Hands, s float32) { h.Look.Zoom += keypadNotches * s },
	"+camera_left":    func(h *frame.Hands, s float32) { h.Look.Swing += keypadDegrees * s },
	"+camera_right":   func(h *frame.Hands, s float32) { h.Look.Swing -= keypadDegrees * s },
	"+camera_up":      func(h *frame.Hands, s float32) { h.Look.Tilt += keypadDegrees * s },
	"+camera_down":    func(h *frame.Hands, s float32) { h.Look.Tilt -= keypadDegrees * s },
}

// whenPressed is what lines do to the hands in the frame in which their keys go down.
var whenPressed = map[string]func(h *frame.Hands){
	"+stand":        func(h *frame.Hands) { h.Controls.Posture = entity.Stand },
	"+sit":          func(h *frame.Hands) { h.Controls.Posture = entity.Sit },
	"+crouch":       func(h *frame.Hands) { h.Controls.Posture = entity.Crouch },
	"+lie":          func(h *frame.Hands) { h.Controls.Posture = entity.Lie },
	"+look_down":    func(h *frame.Hands) { h.Look.Reset, h.Look.Tilt = true, lookDownTilt },
	"+default_view": func(h *frame.Hands) { h.Look.Reset = true },
}

// keyboard turns the keys and the mouse into lines and Hands.
type keyboard struct {
	*shared
	view *viewport
	pad  gamepad
	keymap
}

// readForWindow gives only the lines that concern the window, while something else has the keys.
func (k *keyboard) readForWindow(typing bool) {
	for _, line := range k.read(false) {
		ofWorkbench := !typing && isWorkbenchLine(line)
		if ofWorkbench || needsNoWorld(line) && (!typing || !writesText(k.chordsOf(line))) {
			k.giveKey(line)
		}
	}
}

// writesText reports whether one of the chords that is down could be meant for a text box.
func writesText(chords []chord) bool {
	held := heldModifiers() &^ shift
	const altGr = ctrl | alt
	return (held == 0 || held == altGr) && slices.ContainsFunc(chords, func(c chord) bool {
		return isDown(c.key) && (c.key < imgui.KeyF1 || c.key > imgui.KeyF12)
	})
}

// readForGame turns this frame's keys and mouse into Hands, and bound keys into lines.
//
// It reads ImGui's keys and not GLFW's, because ImGui gives a press and its release a frame
// each, however slow the frames are, and releases every key when the window loses the focus.
func (k *keyboard) readForGame(hands *frame.Hands) {
	for _, line := range k.read(k.view.hovered || k.view.looking) {
		k.giveKey(line)
	}
	for _, held := range k.holding {
		seconds := min(imgui.CurrentIO().DeltaTime(), longestLook)
		if held.chord.key < 0 {
			seconds = notches(held.chord.key) / keypadNotches
		} else if onPad(held.chord.key) {
			seconds *= k.stickSpeed(held)
		}
		if act := whileHeld[held.line]; act != nil {
			act(hands, seconds)
		} else if act := whenPressed[held.line]; act != nil && justPressed(held.chord.key) {
			act(hands)
		}
	}
	if hands.Look.Reset && k.host.Settings().Camera != frame.Chase {
		k.Run(k.cameraLine(frame.Chase))
	}
	hands.Controls.Walk = hands.Controls.Walk || k.pad.walks()
	k.steer(hands)
}

// stickSpeed scales what a way of a stick does each second.
func (k *keyboard) stickSpeed(held binding) float32 {
	speed := k.pad.strength(held.chord.key) * float32(k.prefs.MouseSpeed) / 100
	if k.prefs.InvertLook && (held.line == "+camera_up" || held.line == "+camera_down") {
		return -speed
	}
	return speed
}

// cameraLine changes the camera, and in the user's own game keeps it for later runs.
func (s *shared) cameraLine(mode frame.CameraMode) string {
	if s.host.Replaying() || s.host.Watching() {
		return "set camera " + string(mode)
	}
	return "keep camera " + string(mode)
}

// steer adds the pointer's travel, while a key gives it to the camera.
func (k *keyboard) steer(hands *frame.Hands) {
	was, turning := k.view.looking, k.down(mouseLook)
	k.view.looking = turning || k.down(mouseSwing)
	if !was || !k.view.looking {
		return
	}
	travel := imgui.CurrentIO().MouseDelta().Mul(lookDegrees * float32(k.prefs.MouseSpeed) * float32(k.prefs.UIScale) / 100 / ui.Px(100))
	if k.prefs.InvertLook {
		travel.Y = -travel.Y
	}
	hands.Look.Tilt += travel.Y
	if turning {
		hands.Controls.MouseTurn += travel.X
	} else {
		hands.Look.Swing += travel.X
	}
}
