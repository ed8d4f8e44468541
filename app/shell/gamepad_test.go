package shell

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/app/play"
)

// plugIn gives the rig a gamepad, whose state the test then changes.
func (r *rig) plugIn() *glfw.GamepadState {
	state, frame := restingPad, r.Frame
	r.Frame = func() {
		r.keys.pad.feed(state, r.padPlays())
		frame()
	}
	return &state
}

func (r *rig) tap(pad *glfw.GamepadState, button glfw.GamepadButton) {
	for _, action := range []glfw.Action{glfw.Press, glfw.Release} {
		pad.Buttons[button] = action
		r.Frames(3)
	}
}

func TestTheSticksWalkRunAndTurn(t *testing.T) {
	r := playerRig(t)
	pad, hands := r.plugIn(), &r.Viewport.Hands
	for push, want := range map[float32][2]bool{-0.2: {false, false}, -0.5: {true, true}, -1: {true, false}} {
		pad.Axes[glfw.AxisLeftY] = push
		if r.Frames(2); [2]bool{hands.Controls.Forward, hands.Controls.Walk} != want {
			t.Errorf("a push of %v gives %+v", push, hands.Controls)
		}
	}
	turn := func(push float32) float32 {
		pad.Axes[glfw.AxisRightX] = push
		r.Frames(2)
		return hands.Controls.MouseTurn
	}
	if drift, half, left := turn(0.2), turn(0.6), turn(-1); drift != 0 || half <= 0 || left > -2*half {
		t.Errorf("drift turns %v, half a push right %v, and a whole push left %v", drift, half, left)
	}
	*pad = restingPad // as when it is pulled out
	if r.Frames(2); hands.Controls.Forward || hands.Controls.MouseTurn != 0 {
		t.Errorf("the hands go on with %+v", hands.Controls)
	}
}

func TestAGamepadFightsAndWorksThePanes(t *testing.T) {
	r := playerRig(t)
	pad := r.plugIn()
	r.tap(pad, glfw.ButtonLeftBumper)
	r.tap(pad, glfw.ButtonY)
	r.until("combat", func() bool { return r.now().Combat.Mode == play.Melee && r.now().Target.Attackable })

	pad.Axes[glfw.AxisRightTrigger] = 1
	r.tap(pad, glfw.ButtonStart)
	pad.Axes[glfw.AxisRightTrigger] = -1
	cross := r.Find("close inventory")
	r.tap(pad, glfw.ButtonBack)
	r.until("the pointer", func() bool {
		way := cross.Centre().Sub(r.keys.pad.at)
		push := func(pixels float32) float32 { return min(max(pixels, -0.3), 0.3) + min(max(pixels/100, -0.7), 0.7) }
		pad.Axes[glfw.AxisLeftX], pad.Axes[glfw.AxisLeftY] = push(way.X), push(way.Y)
		return cross.Contains(imgui.MousePos()) || r.Viewport.Hands.Controls.Forward
	})
	*pad = restingPad
	r.tap(pad, glfw.ButtonA)
	if r.Has("inventory pane") {
		t.Error("A did not click the pane's cross")
	}
}
