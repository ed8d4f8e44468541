package hud

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
)

// Arrangement is how the player has laid the HUD out. The zero value is the usual layout.
type Arrangement struct {
	Moved    map[string]imgui.Vec2 // the top left corners of panes, in parts of the picture
	Open     []string              // of the panes that have a button
	Cards    map[string]imgui.Vec2 // how far those of plug-ins are from their usual places, by title
	ChatSize imgui.Vec2            // before scaling
	ChatTab  frame.ChatTab
}

// Arrangement is to be asked for in the world, since leaving it closes every pane.
func (h *HUD) Arrangement() Arrangement {
	a := Arrangement{Moved: map[string]imgui.Vec2{}, Open: slices.Clone(h.reopening), ChatSize: h.chat.size, ChatTab: frame.ChatTabs[h.chat.tab]}
	a.Cards = map[string]imgui.Vec2{}
	for title, place := range h.cards {
		if place.moved != (imgui.Vec2{}) {
			a.Cards[title] = place.moved
		}
	}
	for _, p := range h.allPanes() {
		if p.moved {
			a.Moved[p.Name] = p.share
		}
		if p.wanted && p.staysOpen() && !p.broughtAlong {
			a.Open = append(a.Open, p.Name)
		}
	}
	return a
}

// Arrange lays the HUD out, and opens the panes once the player is in the world. It ignores names that it does not know.
func (h *HUD) Arrange(a Arrangement) {
	for _, p := range h.allPanes() {
		p.share, p.moved = a.Moved[p.Name]
		p.bounds = ui.Rect{} // so that an open one is placed again
	}
	h.cards = map[string]cardPlace{}
	for title, moved := range a.Cards {
		h.cards[title] = cardPlace{moved: moved}
	}
	h.reopening, h.chat.size, h.chat.tab = a.Open, a.ChatSize, max(slices.Index(frame.ChatTabs, a.ChatTab), 0)
}

func (p *pane) staysOpen() bool { return p.Button != "" && p.Subject == nil && p.Name != menuPane }

func (h *HUD) reopen() {
	for _, name := range h.reopening {
		if p := h.pane(name); p != nil && p.staysOpen() {
			p.wanted = true
		}
	}
	h.reopening = nil
}
