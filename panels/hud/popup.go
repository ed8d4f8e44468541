package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// popup is the menu that a right click on an item or a player opens.
type popup struct {
	title                   string
	choices                 func()
	opening, shown, closing bool
}

func (h *HUD) openPopup(title string, choices func()) {
	h.popup = popup{title: title, choices: choices, opening: true}
}

func (h *HUD) drawPopup() {
	m := &h.popup
	if m.opening {
		m.opening = false
		imgui.OpenPopupStr("choices")
	}
	// Its title may be a friend's name, which a bug file's picture must not show.
	if m.choices == nil || h.c.Masked {
		return
	}
	onGlass(func() {
		if m.shown = imgui.BeginPopup("choices"); !m.shown {
			return
		}
		if m.closing {
			imgui.CloseCurrentPopup()
		}
		strong.with(func() { ui.Colored(gold, elide(m.title, px(260))) })
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, px(9))
		imgui.Spacing()
		m.choices()
		imgui.PopStyleVar()
		imgui.EndPopup()
	})
}

// offer is a choice of the popup, if it applies, and the line that it gives.
func (h *HUD) offer(when bool, title, format string, args ...any) {
	if when && ui.Choice(title, false) {
		h.run(format, args...)
	}
}
