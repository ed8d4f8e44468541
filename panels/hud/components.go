package hud

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// drawComponents is the book's tab of what spells are made of.
func (h *HUD) drawComponents(r ui.Rect, search string) {
	c, footer := &h.now.Components, cutBottom(&r, 28)
	cutBottom(&r, 6)
	open := h.now.Vendor.ID != 0
	if button("List what I lack", cutRight(&footer, 130), leading.onlyIf(open && c.Lacking > 0), "Puts it on the open shop's list to buy (/fillcomps)") {
		h.run("say /fillcomps")
	}
	small.write(footer, flushLeft, faded, fmt.Sprintf("%s carried, %s lacking", grouped(c.Carried), grouped(c.Lacking)))

	found := slice.Filter(c.All, func(c play.Component) bool { return matches(c.Name+" "+c.Kind, search) })
	if len(found) == 0 {
		nothing(r, "You carry and need no such component.")
		return
	}
	titles := cutTop(&r, 18)
	cutRight(&titles, 11)
	tiny.write(cutRight(&titles, 62), centred, faded, "Wanted")
	tiny.write(cutRight(&titles, 60), centred, faded, "Carried")
	rows("components", r, len(found), px(slotSide), func(i int, row ui.Rect) {
		row.Max.X = r.Max.X - px(11)
		h.drawComponent(row, &found[i])
	})
}

func (h *HUD) drawComponent(r ui.Rect, c *play.Component) {
	field := cutRight(&r, 62)
	imgui.SetCursorScreenPos(placed(field, middle, ui.V(field.Width(), imgui.FrameHeight())).Min)
	imgui.SetNextItemWidth(field.Width())
	wanted := int32(c.Wanted)
	if imgui.InputIntV("##wanted", &wanted, 0, 0, imgui.InputTextFlagsAutoSelectAll) {
		h.run("restock %d %d", min(max(wanted, 0), play.MostWanted), c.Class)
	}
	ui.Name("wanted " + c.Name)
	color := ink
	if c.Carried < c.Wanted {
		color = ui.Warn
	}
	label.write(cutRight(&r, 60), centred, color, grouped(c.Carried))
	h.paintSpell(r, &play.Spell{Name: c.Name, Icon: c.Icon}, ink, c.Kind)
}
