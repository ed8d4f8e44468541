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

// typing reports whether the keyboard is wanted for something other than bound keys.
func (b *bench) typing() bool {
	return imgui.CurrentIO().WantTextInput() || b.console.wantsKeys() || b.hud.WantsKeys() || b.settings.isLearning()
}

// readWindowKeys gives only the lines that concern the window, while a screen stands before the world.
func (b *bench) readWindowKeys() {
	if !b.settings.isLearning() {
		for _, line := range b.keys.read(false) {
			ofWorkbench := !b.typing() && slices.ContainsFunc(workbenchKeys(), func(u usualKey) bool { return u.line == line })
			if ofWorkbench || needsNoWorld(line) && (!b.typing() || !writesText(b.keys.chordsOf(line))) {
				b.run(line)
			}
		}
	}
	b.keys.release()
}

// writesText reports whether one of the chords that is down could be meant for a text box.
func writesText(chords []chord) bool {
	held := heldModifiers() &^ shift
	const altGr = ctrl | alt
	return (held == 0 || held == altGr) && slices.ContainsFunc(chords, func(c chord) bool {
		return isDown(c.key) && (c.key < imgui.KeyF1 || c.key > imgui.KeyF12)
	})
}

// readHands turns this frame's keys and mouse into Hands, and bound keys into lines.
//
// It reads ImGui's keys and not GLFW's, because ImGui gives a press and its release a frame
// each, however slow the frames are, and releases every key when the window loses the focus.
func (b *bench) readHands() frame.Hands {
	hands, io := frame.Hands{Viewport: b.view.pixels()}, imgui.CurrentIO()
	if b.settings.takesEscape() {
		return hands
	}
	if b.typing() || b.lobby.HasKeys() || b.recording.asking || b.regression.asking {
		b.readWindowKeys()
		b.view.looking = false
		return hands
	}
	for _, line := range b.keys.read(b.view.hovered || b.view.looking) {
		b.run(line)
	}
	for _, held := range b.keys.holding {
		seconds := min(io.DeltaTime(), longestLook)
		if held.chord.key < 0 {
			seconds = notches(held.chord.key) / keypadNotches
		}
		if act := whileHeld[held.line]; act != nil {
			act(&hands, seconds)
		} else if act := whenPressed[held.line]; act != nil && justPressed(held.chord.key) {
			act(&hands)
		}
	}
	if hands.Look.Reset && b.host.Settings().Camera != frame.Chase {
		b.run("set camera " + string(frame.Chase))
	}
	b.steer(&hands)
	return hands
}

// steer adds the pointer's travel, while a key gives it to the camera.
func (b *bench) steer(hands *frame.Hands) {
	was, turning := b.view.looking, b.keys.down(mouseLook)
	if b.view.looking = turning || b.keys.down(mouseSwing); !was || !b.view.looking {
		return
	}
	travel := imgui.CurrentIO().MouseDelta().Mul(lookDegrees * float32(b.prefs.MouseSpeed) * float32(b.prefs.UIScale) / 100 / ui.Px(100))
	if b.prefs.InvertLook {
		travel.Y = -travel.Y
	}
	hands.Look.Tilt += travel.Y
	if turning {
		hands.Controls.MouseTurn = travel.X
	} else {
		hands.Look.Swing += travel.X
	}
}
