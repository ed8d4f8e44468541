package hud

import "portalscope/panels/ui"

// AskToQuit has the player asked whether to end the program.
func (h *HUD) AskToQuit() { h.quitting = true }

// drawQuitting takes no keys, so that a fight can go on under it, and no key answers yes.
func (h *HUD) drawQuitting() {
	if !h.quitting || h.prompt.open() || h.asked() {
		return
	}
	text := "Quit the game?"
	if h.atWar() {
		text = "You are in combat. Quit the game all the same?"
	}
	h.inQuestion(text, 0, func(_, buttons ui.Rect) {
		if button("Keep playing", column(buttons, 0, 2), leading, "") {
			h.quitting = false
		}
		if button("Quit now", column(buttons, 1, 2), ordinary, "") {
			h.run("quit")
		}
	})
}
