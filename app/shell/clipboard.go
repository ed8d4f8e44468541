//go:build !race

package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// useClipboard sends ImGui's pastes through the Go binding of GLFW. Left to itself, ImGui
// leaves an empty clipboard's error behind, and the binding's next call panics on it.
func useClipboard() { imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{}) }

type clipboard struct{}

func (clipboard) GetClipboard() string     { return glfw.GetClipboardString() }
func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }
