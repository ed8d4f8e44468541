//go:build race

package shell

// useClipboard does nothing here: the race detector's pointer checks stop ImGui's binding
// when a clipboard handler is set.
func useClipboard() {}
