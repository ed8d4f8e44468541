package hud

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "salvage", New: func() view { return salvage{} }, Order: 55,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Salvage.Tool }, BringsInventory: true,
	})
}

// salvage is the list of what an Ust is to break down.
type salvage struct{}

func (salvage) measure(*HUD) (string, imgui.Vec2) {
	return "Salvage", ui.V(paneWidth(), px(6*slotSide+64))
}

func (salvage) refusal(h *HUD) string {
	if !h.drag.from.carried() {
		return "Only what you carry can be salvaged."
	}
	if err := h.drag.item.Unsalvageable(); err != nil {
		return play.Sentence(err.Error())
	}
	return ""
}

func (salvage) receive(h *HUD) { h.run("salvagelist add %v", h.takeDragged().item.ID) }

func (v salvage) draw(h *HUD, r ui.Rect) {
	s := &h.now.Salvage
	h.offerDrop(r, v)
	buttons := cutBottom(&r, 28)
	if captioned("Salvage", "Salvage "+ui.Count(s.Count, "item"), cutRight(&buttons, 150), leading.onlyIf(s.Count > 0), "They are destroyed for good.") {
		h.run("salvage")
	}
	if button("Clear", cutLeft(&buttons, 70), ordinary.onlyIf(s.Count > 0), "") {
		h.run("salvagelist clear")
	}
	switch note := cutBottom(&r, 30); {
	case s.Spilt > 0:
		small.write(note, flushLeft, ui.Bad, fmt.Sprintf("A bag holds %d units, so %d would be lost.", msg.FullBag, s.Spilt))
	case s.Units > 0:
		small.write(note, flushLeft, gold, "You obtained "+ui.Count(s.Units, "unit")+" of salvage.")
	}
	if s.Count == 0 {
		nothing(r, "Drag loot or part-filled bags here.")
		return
	}
	rows("to salvage", r, len(s.Items), px(slotSide), func(i int, row ui.Rect) {
		item := &s.Items[i]
		if h.drawListed(row, item, item.Name, fmt.Sprintf("workmanship %.3g", item.Workmanship), faded) {
			h.run("salvagelist remove %v", item.ID)
		}
	})
}

// drawListed is a row of a list of items. It reports a click on its cross.
func (h *HUD) drawListed(r ui.Rect, item *play.Item, title, note string, color ui.Color) (removed bool) {
	cross := placed(cutRight(&r, 26), middle, size(22, 22))
	t := press("unlist "+item.Name, cross, "Takes it off the list")
	paintRow(cross, t, false)
	crossGlyph.paint(cross, 14, faded)

	row := sense("listed", r)
	ui.Name("listed " + item.Name)
	paintRow(r, row, false)
	if row.Asked || row.Clicked {
		h.run("examine %v", item.ID)
	}
	one := *item
	one.Count = 1
	h.paintItem(cutLeft(&r, slotSide), &one)
	cutLeft(&r, 6)
	small.write(cutRight(&r, small.width(note)+8), flushRight, color, note)
	plain.write(r, flushLeft, ink, title)
	return t.Clicked
}
