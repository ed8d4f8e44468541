package render

import (
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func TestADriverIsTriedByDrawing(t *testing.T) {
	useGL(t)
	trial, err := TryDriver(t.Context())
	must(t, err)
	if len(trial.Failed) > 0 || len(trial.Passed) != len(trialSpots) || trial.Samples != 4 || !strings.Contains(trial.Driver, "OpenGL 4.") {
		t.Errorf("%+v", trial)
	}
}

// State that the renderer never sets stands in for a driver's fault.
func TestABrokenDriverFailsItsTrial(t *testing.T) {
	useGL(t)
	for want, change := range map[string]func(broken bool){
		"textures": func(broken bool) {
			map[bool]func(uint32){true: gl.Enable, false: gl.Disable}[broken](gl.RASTERIZER_DISCARD)
		},
		"stencil": func(broken bool) { gl.StencilMask(map[bool]uint32{true: 0, false: 0xFF}[broken]) },
		"blending": func(broken bool) {
			map[bool]func(uint32){true: gl.Enable, false: gl.Disable}[broken](gl.COLOR_LOGIC_OP)
		},
	} {
		change(true)
		trial, err := TryDriver(t.Context())
		change(false)
		if err != nil || !strings.Contains(strings.Join(trial.Failed, " "), want) {
			t.Errorf("with broken %s: %+v, %v", want, trial, err)
		}
	}
}
