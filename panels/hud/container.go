package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "container", New: func() view { return new(container) }, Order: 40, Place: onRight,
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Container.ID }, BringsInventory: true,
	})
}

// container is how a chest or a corpse is being looked into.
type container struct {
	pack  world.ObjectID
	lines int // of the grid
}

func (v *container) forget()             { *v = container{} }
func (*container) refusal(h *HUD) string { return h.refusalToStow(h.now.Container.ID) }
func (*container) receive(h *HUD)        { h.dropInPack(h.now.Container.ID, 0) }

func (v *container) measure(h *HUD) (string, imgui.Vec2) {
	const fewestRows, mostRows = 2, 5
	box, most := &h.now.Container, 0
	for _, pack := range box.Packs {
		most = max(most, len(pack.Items))
	}
	v.lines = min(max(most/gridColumns+1, fewestRows), mostRows)
	height := float32(v.lines)*slotPitch() + px(34)
	if len(box.Packs) > 1 {
		height += slotPitch() + px(6)
	}
	return box.Name, ui.V(paneWidth(), height)
}

func (v *container) draw(h *HUD, r ui.Rect) {
	box := &h.now.Container
	footer := cutBottom(&r, 28)
	if button("Take all", cutRight(&footer, 110), leading.onlyIf(box.Count > 0), "") {
		h.run("take all")
	}
	if box.Count == 0 {
		small.write(footer, flushLeft, faded, "Empty")
	} else {
		small.write(footer, flushLeft, faded, ui.Count(box.Count, "thing")+". Double-click to take.")
	}
	cutBottom(&r, 6)
	pack := new(play.Pack)
	if len(box.Packs) == 1 {
		pack = &box.Packs[0]
	} else {
		pack, _ = h.drawPacks(&r, box.Packs, &v.pack, source{holder: inContainer})
		cutTop(&r, 6)
	}
	imgui.PushIDInt(int32(pack.ID))
	h.drawGrid(r, pack.ID, pack.Items, max(v.lines, len(pack.Items)/gridColumns+1)*gridColumns, source{holder: inContainer})
	imgui.PopID()
}
