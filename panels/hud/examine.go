package hud

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "examination", New: func() view { return new(examination) }, Order: 60,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Examined.ID },
	})
}

const factPitch, spellPitch = 20, slotSide + 2

// examination is what is known of a thing, as it was last measured.
type examination struct {
	prose        prose
	head, height float32 // of the icon with the text, and of everything
}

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

func (v *examination) measure(h *HUD) (string, imgui.Vec2) {
	const tallest = 400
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
	v.prose.layOut(text, beside)
	v.head = max(v.prose.height, px(slotSide)) + px(8)
	v.height = v.head + float32(len(e.Facts))*px(factPitch) + float32(len(e.Spells))*px(spellPitch)
	return e.Name, ui.V(width, min(v.height+px(2), px(tallest)))
}

func (v *examination) draw(h *HUD, r ui.Rect) {
	e := &h.now.Examined
	scroll("examined", r, v.height, func(r ui.Rect) {
		top := r
		slot := placed(cutLeft(&top, slotSide+10), topLeft, size(slotSide, slotSide))
		paintWell(slot, false)
		h.paintIcon(slot.Inset(px(2)), icon{base: e.Icon, outlined: true}, e.Name)
		v.prose.paint(top.Min)
		r.Min.Y += v.head
		for i, fact := range e.Facts {
			row := cutTop(&r, factPitch)
			if i%2 == 0 {
				ui.Fill(row, ink.Alpha(0.04), 3)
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
}
