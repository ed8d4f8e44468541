package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

const menuPane, menuPitch = "menu", 34

func init() {
	register(kind{
		Name: menuPane, New: func() view { return menu{} }, Order: 1000, Place: inMiddle,
		Pages:  []Page{{"menu", "f10", "Menu"}},
		Button: "Menu", Glyph: glyph{{2, 4, 14, 4}, {2, 8, 14, 8}, {2, 12, 14, 12}},
	})
}

type menu struct{}

func (menu) measure(h *HUD) (string, imgui.Vec2) {
	return "Menu", ui.V(px(260), float32(len(h.c.Menu))*px(menuPitch))
}

func (menu) draw(h *HUD, r ui.Rect) {
	rows("entries", r, len(h.c.Menu), px(menuPitch), func(i int, row ui.Rect) {
		entry := h.c.Menu[i]
		cutTop(&row, 4)
		t := press(entry.Title, row, "")
		color := ordinary.paint(row, t)
		cutLeft(&row, 10)
		cutRight(&row, 10)
		plain.write(row, flushLeft, color, entry.Title)
		small.write(row, flushRight, faded, h.c.KeyFor(entry.Line))
		if t.Clicked {
			h.closePane(h.pane(menuPane))
			h.c.Run(entry.Line)
		}
	})
}
