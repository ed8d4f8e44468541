package hud

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// prose is a text that may be a whole book. It is measured once, and only what is in view is drawn.
type prose struct {
	text          string
	width, height float32
	paragraphs    []string
	heights       []float32
}

func (p *prose) layOut(text string, width float32) {
	if p.text == text && p.width == width {
		return
	}
	*p = prose{text: text, width: width}
	for line := range strings.Lines(text) {
		line = ui.Shorten(strings.TrimSpace(line), longestText)
		height := max(plain.height(width, line), px(8))
		p.paragraphs, p.heights, p.height = append(p.paragraphs, line), append(p.heights, height), p.height+height
	}
}

func (p *prose) paint(at imgui.Vec2) {
	for i, paragraph := range p.paragraphs {
		if r := ui.RectAt(at, ui.V(p.width, p.heights[i])); imgui.IsRectVisibleVec2(r.Min, r.Max) {
			plain.paragraph(&r, ink, paragraph)
		}
		at.Y += p.heights[i]
	}
}

func (h *HUD) drawExamined() {
	const factPitch, spellPitch, tallest = 20, slotSide + 2, 400
	e := &h.now.Examined
	text := e.Text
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
	h.prose.layOut(text, beside)
	head := max(h.prose.height, px(slotSide)) + px(8)
	height := head + float32(len(e.Facts))*px(factPitch) + float32(len(e.Spells))*px(spellPitch)
	h.inPane(examinePane, e.Name, width, min(height+px(2), px(tallest)), func(r ui.Rect) {
		scroll("examined", r, height, func(r ui.Rect) {
			top := r
			slot := placed(cutLeft(&top, slotSide+10), topLeft, size(slotSide, slotSide))
			paintWell(slot, false)
			h.paintIcon(slot.Inset(px(2)), icon{base: e.Icon, outlined: true}, e.Name)
			h.prose.paint(top.Min)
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
				row, spell := cutTop(&r, spellPitch), &e.Spells[i]
				if !imgui.IsRectVisibleVec2(row.Min, row.Max) {
					continue
				}
				if h.paintSpell(row, spell, ink, spell.Description); imgui.IsWindowHovered() && row.Contains(imgui.MousePos()) {
					card(spell.Name, spell.Description, "")
				}
			}
		})
	})
}
