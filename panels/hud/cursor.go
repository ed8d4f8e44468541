package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
)

var sightGlyph = glyph{{8, 0, 8, 5}, {8, 11, 8, 16}, {0, 8, 5, 8}, {11, 8, 16, 8}}

// drawCursor hangs the item that waits for its target on the pointer. Any click that selects then uses it.
func (h *HUD) drawCursor() {
	c := &h.now.Cursor
	if c.ID == 0 || !imgui.IsMousePosValid() {
		return
	}
	color, hint := gold, "Use "+ui.Shorten(c.Name, 40)+" on what?"
	if o := h.now.Entities.Find(h.c.Pointed); o != nil && !c.Item.Suits(o.Type) {
		color = ui.Bad
	}
	at := imgui.MousePos()
	tag := within(ui.RectAt(at.Add(size(16, -46)), size(small.width(hint)+slotSide+12, slotSide)), h.c.Area)
	ui.Overlay("##hud cursor", h.c.Area, imgui.WindowFlagsNoInputs, func() {
		ui.ToFront()
		sightGlyph.paint(ui.RectAt(at, ui.V(0, 0)), 26, color)
		ui.Fill(tag, glass.Alpha(0.9), 5)
		stroke(tag, color, 5)
		h.paintItem(cutLeft(&tag, slotSide), &c.Item)
		small.write(tag, centred, ink, hint)
	})
}

// touchWorld lets a thing in the picture be asked about with the right button, and picked up with a drag.
func (h *HUD) touchWorld(overWorld bool) {
	const left, right = imgui.MouseButtonLeft, imgui.MouseButtonRight
	for _, button := range []imgui.MouseButton{left, right} {
		if imgui.IsMouseClickedBool(button) {
			h.pressed[button] = 0
			if overWorld && !h.c.Replaying && h.now.Cursor.ID == 0 {
				h.pressed[button] = h.c.Pointed
			}
		}
	}
	// The right button also swings the camera, which a click does not.
	if id := h.pressed[right]; id != 0 && imgui.IsMouseReleased(right) {
		if imgui.CurrentIO().MouseDragMaxDistanceSqr()[right] < px(6)*px(6) {
			h.askAbout(id)
		}
		h.pressed[right] = 0
	}
	if o := h.now.Entities.Find(h.pressed[left]); o != nil && imgui.IsMouseDragging(left) && !h.drag.active() {
		if item := play.ItemOf(o.ID, o.Weenie); item.Portable() {
			h.drag = drag{item: item, from: source{holder: onGround}}
		}
		h.pressed[left] = 0
	}
}

// askAbout opens another player's menu, and examines anything else.
func (h *HUD) askAbout(id world.ObjectID) {
	if who := h.personAt(id); who.id != 0 {
		h.openPersonMenu(who)
	} else {
		h.run("examine %v", id)
	}
}
