package hud

import "portalscope/panels/ui"

func (h *HUD) drawExamined() {
	const factPitch, spellPitch, tallest = 20, slotSide + 2, 400
	e := &h.now.Examined
	text := shorten(e.Text, longestText)
	switch {
	case e.Waiting:
		text = "Looking closer…"
	case !e.Success:
		text = "You cannot tell all there is to know.\n" + text
	case text == "" && len(e.Facts)+len(e.Spells) == 0:
		text = "There is nothing more to see."
	}
	width := px(300)
	beside := width - 2*px(panePadding) - px(11) - px(slotSide+10)
	head := max(plain.height(beside, text), px(slotSide)) + px(8)
	height := head + float32(len(e.Facts))*px(factPitch) + float32(len(e.Spells))*px(spellPitch)
	h.inPane(examinePane, e.Name, width, min(height+px(2), px(tallest)), func(r ui.Rect) {
		scroll("examined", r, height, func(r ui.Rect) {
			top := r
			slot := placed(cutLeft(&top, slotSide+10), topLeft, size(slotSide, slotSide))
			paintWell(slot, false)
			h.paintIcon(slot.Inset(px(2)), icon{base: e.Icon, outlined: true}, e.Name)
			top.Max.X = top.Min.X + beside
			plain.paragraph(&top, ink, text)
			r.Min.Y += head
			for i, fact := range e.Facts {
				row := cutTop(&r, factPitch)
				if i%2 == 0 {
					fill(row, ink.Alpha(0.04), 3)
				}
				cutLeft(&row, 4)
				cutRight(&row, 4)
				small.write(cutLeft(&row, small.width(fact.Label)+8), flushLeft, faded, fact.Label)
				label.write(row, flushRight, ink, fact.Value)
			}
			for i := range e.Spells {
				h.paintSpell(cutTop(&r, spellPitch), &e.Spells[i], ink, e.Spells[i].Description)
			}
		})
	})
}
