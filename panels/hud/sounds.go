package hud

// The keys of the interface's sound table.
const (
	soundPickUp = 0x6F
	soundDrop   = 0x70
	soundButton = 0x72
)

// buttonPressed is set by the widgets, which know no HUD. Like ImGui's own state, it belongs to the one thread that draws.
var buttonPressed bool

// makeSounds comes last in a frame.
func (h *HUD) makeSounds() {
	carrying := h.drag.item.ID != 0 || h.drag.spell.ID != 0
	switch {
	case h.c.Sound == nil:
	case buttonPressed:
		h.c.Sound(soundButton)
	case carrying && !h.carried:
		h.c.Sound(soundPickUp)
	case h.carried && !carrying:
		h.c.Sound(soundDrop)
	}
	buttonPressed, h.carried = false, carrying
}
