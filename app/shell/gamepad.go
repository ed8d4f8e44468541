package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/panels/ui"
)

// How far a stick or a trigger is pushed, from 0 to 1.
const (
	deadZone = 0.25 // up to here it is at rest
	// A stick that moves the body must go further, or no push would be straight.
	stickPush = 0.3
	runPush   = 0.75
)

const (
	pointerSpeed = 900 // pixels a second, before scaling
	scrollSpeed  = 12  // notches a second
)

// padButtons are the buttons of a gamepad, named as on an Xbox's.
var padButtons = []struct {
	button glfw.GamepadButton
	key    imgui.Key
	name   string
}{
	{glfw.ButtonA, imgui.KeyGamepadFaceDown, "PadA"}, {glfw.ButtonB, imgui.KeyGamepadFaceRight, "PadB"},
	{glfw.ButtonX, imgui.KeyGamepadFaceLeft, "PadX"}, {glfw.ButtonY, imgui.KeyGamepadFaceUp, "PadY"},
	{glfw.ButtonLeftBumper, imgui.KeyGamepadL1, "PadLB"}, {glfw.ButtonRightBumper, imgui.KeyGamepadR1, "PadRB"},
	{glfw.ButtonLeftThumb, imgui.KeyGamepadL3, "PadLS"}, {glfw.ButtonRightThumb, imgui.KeyGamepadR3, "PadRS"},
	{glfw.ButtonBack, imgui.KeyGamepadBack, "PadBack"}, {glfw.ButtonStart, imgui.KeyGamepadStart, "PadStart"},
	{glfw.ButtonDpadUp, imgui.KeyGamepadDpadUp, "PadUp"}, {glfw.ButtonDpadDown, imgui.KeyGamepadDpadDown, "PadDown"},
	{glfw.ButtonDpadLeft, imgui.KeyGamepadDpadLeft, "PadLeft"}, {glfw.ButtonDpadRight, imgui.KeyGamepadDpadRight, "PadRight"},
}

// padWays makes a key of each way of a stick.
var padWays = []struct {
	axis      glfw.GamepadAxis
	sign      float32
	key       imgui.Key
	name      string
	threshold float32
}{
	{glfw.AxisLeftY, -1, imgui.KeyGamepadLStickUp, "LeftStickUp", stickPush}, {glfw.AxisLeftY, 1, imgui.KeyGamepadLStickDown, "LeftStickDown", stickPush},
	{glfw.AxisLeftX, -1, imgui.KeyGamepadLStickLeft, "LeftStickLeft", stickPush}, {glfw.AxisLeftX, 1, imgui.KeyGamepadLStickRight, "LeftStickRight", stickPush},
	{glfw.AxisRightY, -1, imgui.KeyGamepadRStickUp, "RightStickUp", deadZone}, {glfw.AxisRightY, 1, imgui.KeyGamepadRStickDown, "RightStickDown", deadZone},
	{glfw.AxisRightX, -1, imgui.KeyGamepadRStickLeft, "RightStickLeft", deadZone}, {glfw.AxisRightX, 1, imgui.KeyGamepadRStickRight, "RightStickRight", deadZone},
}

// gamepad gives ImGui a gamepad's buttons and sticks as keys, so that they are bound like any other.
// While it works the pointer, the left stick moves that, A and X click, and the right stick scrolls.
type gamepad struct {
	state    glfw.GamepadState
	pointing bool
	clicking [2]bool    // the left and the right button
	at       imgui.Vec2 // the pointer, with the part of a pixel that ImGui drops
}

// restingPad stands in for a gamepad that is absent, or not to be heard.
var restingPad = glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}

// firstGamepad is the state of the first one that is plugged in.
func firstGamepad() glfw.GamepadState {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		if state := joystick.GetGamepadState(); state != nil {
			return *state
		}
	}
	return restingPad
}

// feed is called before ImGui's frame. It returns where the pointer is to go, if it is to move.
func (p *gamepad) feed(state glfw.GamepadState, inWorld bool) (pointer imgui.Vec2, moved bool) {
	io, pointing := imgui.CurrentIO(), p.pointing || !inWorld
	io.SetBackendFlags(io.BackendFlags() | imgui.BackendFlagsHasGamepad)
	p.state = state
	for _, b := range padButtons {
		clicks := pointing && (b.button == glfw.ButtonA || b.button == glfw.ButtonX)
		io.AddKeyEvent(b.key, state.Buttons[b.button] == glfw.Press && !clicks)
	}
	for _, way := range padWays {
		io.AddKeyEvent(way.key, way.sign*state.Axes[way.axis] > way.threshold && !pointing)
	}
	io.AddKeyEvent(imgui.KeyGamepadL2, state.Axes[glfw.AxisLeftTrigger] > 0)
	io.AddKeyEvent(imgui.KeyGamepadR2, state.Axes[glfw.AxisRightTrigger] > 0)
	for i, button := range []glfw.GamepadButton{glfw.ButtonA, glfw.ButtonX} {
		if down := pointing && state.Buttons[button] == glfw.Press; down != p.clicking[i] {
			p.clicking[i] = down
			io.AddMouseButtonEvent(int32(i), down)
		}
	}
	if !pointing {
		return pointer, false
	}
	return p.point(min(io.DeltaTime(), longestLook))
}

func (p *gamepad) point(seconds float32) (pointer imgui.Vec2, moved bool) {
	io, axes := imgui.CurrentIO(), &p.state.Axes
	if scroll := eased(axes[glfw.AxisRightY]); scroll != 0 {
		io.AddMouseWheelEvent(0, -scroll*scrollSpeed*seconds)
	}
	travel := ui.V(eased(axes[glfw.AxisLeftX]), eased(axes[glfw.AxisLeftY])).Mul(ui.Px(pointerSpeed) * seconds)
	if travel == (imgui.Vec2{}) {
		return pointer, false
	}
	screen := ui.RectAt(ui.V(0, 0), io.DisplaySize())
	if whole := ui.V(float32(int(p.at.X)), float32(int(p.at.Y))); whole != io.MousePos() { // the mouse has moved it
		p.at = io.MousePos()
	}
	if !screen.Contains(p.at) {
		p.at = screen.Centre()
	}
	to := p.at.Add(travel)
	p.at = ui.V(min(max(to.X, 0), screen.Max.X-1), min(max(to.Y, 0), screen.Max.Y-1))
	io.AddMousePosEvent(p.at.X, p.at.Y)
	return p.at, true
}

// eased is a stick's push beyond the dead zone, squared so that a small one is fine.
func eased(push float32) float32 {
	beyond := max(max(push, -push)-deadZone, 0) / (1 - deadZone)
	if push < 0 {
		return -beyond * beyond
	}
	return beyond * beyond
}

// strength is how hard a key is held: 1, but for a way of a stick.
func (p *gamepad) strength(key imgui.Key) float32 {
	for _, way := range padWays {
		if way.key == key {
			return max(eased(way.sign*p.state.Axes[way.axis]), 0)
		}
	}
	return 1
}

// walks reports whether the left stick is pushed far enough to move, and not far enough to run.
func (p *gamepad) walks() bool {
	x, y := p.state.Axes[glfw.AxisLeftX], p.state.Axes[glfw.AxisLeftY]
	return !p.pointing && max(x, -x, y, -y) > stickPush && x*x+y*y < runPush*runPush
}

// padKeys are a gamepad's usual buttons, by the line that each gives. Either trigger is a modifier.
var padKeys = map[string]string{
	"+forward": "leftstickup", "+backward": "leftstickdown", "+step_left": "leftstickleft", "+step_right": "leftstickright",
	"+look_left": "rightstickleft", "+look_right": "rightstickright", "+camera_down": "rightstickup", "+camera_up": "rightstickdown",
	"+jump": "pada", "dismiss": "padb", "interact": "padx", "combat": "pady", "+autorun": "padls", "+default_view": "padrs",
	"target next monster": "padlb", "strike medium": "padrb", "strike low": "trigger+padlb", "strike high": "trigger+padrb",
	"target previous": "padleft", "target next": "padright", "examine": "padup", "take": "paddown",
	"toggle pointer": "padback", "hud menu": "padstart", "hud inventory": "trigger+padstart", "hud map": "trigger+padback",
	"hotkey 1": "trigger+pada", "hotkey 2": "trigger+padb", "hotkey 3": "trigger+padx", "hotkey 4": "trigger+pady",
	"hotkey 5": "trigger+padup", "hotkey 6": "trigger+padright", "hotkey 7": "trigger+paddown", "hotkey 8": "trigger+padleft",
	"+camera_nearer": "trigger+rightstickup", "+camera_farther": "trigger+rightstickdown",
}
