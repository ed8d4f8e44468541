package hud

import "portalscope/panels/ui"

func (h *HUD) drawMenu() {
	const pitch = 34
	h.inPane(menuPane, "Menu", px(260), float32(len(h.c.Menu))*px(pitch), func(r ui.Rect) {
		rows("entries", r, len(h.c.Menu), px(pitch), func(i int, row ui.Rect) {
			entry := h.c.Menu[i]
			cutTop(&row, 4)
			t := press(entry.Title, row, "")
			color := ordinary.paint(row, t)
			cutLeft(&row, 10)
			cutRight(&row, 10)
			plain.write(row, flushLeft, color, entry.Title)
			if small.write(row, flushRight, faded, h.c.KeyFor(entry.Line)); t.clicked {
				h.closePane(menuPane)
				h.c.Run(entry.Line)
			}
		})
	})
}
