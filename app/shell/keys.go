package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

const keysWindow = "Keys"

// drawKeys lists every key, and lets the user change those that give lines.
func (b *bench) drawKeys() {
	b.learnKey()
	ui.Heading("Workbench", "These keys give a line of the console's language. Click one to change it, or type: bind KEY LINE")
	ui.Facts("bound", 1, func() {
		usual := usualKeys()
		for _, u := range usual {
			b.drawBinding(u.does, u.line)
		}
		for _, own := range b.keys.bindings {
			if !slices.ContainsFunc(usual, func(u usualKey) bool { return u.line == own.line }) {
				b.drawBinding(own.line, own.line)
			}
		}
	})
	ui.Heading("Game", "As in the original client. None of them acts while you type.")
	ui.Facts("game", 1, func() {
		for _, g := range gameKeys {
			ui.Fact(g.does, "")
			ui.Text(g.shown)
		}
	})
}

func (b *bench) drawBinding(does, line string) {
	imgui.PushIDStr(line)
	defer imgui.PopID()
	ui.Fact(does, line)
	shown := b.keys.keyFor(line)
	if b.keys.learning == line {
		shown = "Press a key, or Escape to leave it"
	} else if shown == "" {
		shown = "none"
	}
	if ui.Choice(shown, b.keys.learning == line) {
		b.keys.learning = line
	}
}

// learnKey moves a line to the key that is pressed next.
func (b *bench) learnKey() {
	line := b.keys.learning
	b.keys.listened = imgui.FrameCount()
	if line == "" {
		return
	}
	for _, key := range keyNames {
		if !imgui.IsKeyPressedBoolV(key, false) {
			continue
		}
		b.keys.learning = ""
		pressed, old := withHeldModifiers(key), b.keys.keyFor(line)
		if pressed == (chord{key: imgui.KeyEscape}) {
			return
		}
		if old != "" && gameUseOf(pressed) == "" {
			b.run("bind " + old)
		}
		b.run("bind " + pressed.String() + " " + line)
		return
	}
}

// isLearning also gives up on a key once the list has been hidden.
func (m *keymap) isLearning() bool {
	if m.listened < imgui.FrameCount()-2 {
		m.learning = ""
	}
	return m.learning != ""
}
