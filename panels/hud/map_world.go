package hud

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
)

// housesFrom is the zoom, before scaling, from which buildings are drawn.
const housesFrom = 0.25

func (v *mapView) drawWorld(h *HUD) {
	l, atlas := v.lens(), chart.AtlasOf(h.c.Library)
	switch {
	case atlas == nil:
		nothing(l.Area, "Reading the land...")
		return
	case atlas.Blocks.Empty():
		nothing(l.Area, "This world has no open land.")
		return
	}
	followed := atlas.Bounds().Center()
	if h.lastOnLand.Cell != 0 {
		followed = chart.OnGround(h.lastOnLand)
	}
	hovered, clicked := v.steer(followed, atlas.Bounds(), worldZoom)
	// A pixel has the colour of its cell's south-west corner.
	ground := l.Rect(atlas.Bounds())
	shift := ui.V(-world.CellSize/2, world.CellSize/2).Mul(l.Zoom)
	h.c.Paint(imgui.WindowDrawList(), ui.Smooth{RGBA: atlas.Picture}, ui.Rect{Min: ground.Min.Add(shift), Max: ground.Max.Add(shift)})
	if at, isLand := atlas.LandAt(l.Under(imgui.MousePos())); isLand {
		v.tip, v.tipBody, v.tipLine = at.MapText(1), "", "arrow "+at.MapText(3)
	}
	if unscaled(l.Zoom) >= housesFrom {
		v.drawHouses(h)
	}
	v.drawPlaces(h)
	v.drawMarks(h, func(at world.Position) bool { return !h.underground(at) })
	v.drawOver()
	v.answer(h, hovered, clicked)
}

// drawHouses draws those of the landblocks that are loaded.
func (v *mapView) drawHouses(h *HUD) {
	const roof ui.Color = 0x5A4634FF
	l := v.lens()
	for _, block := range h.now.View.Resident.All() {
		if len(block.Buildings) == 0 {
			continue
		}
		for _, room := range chart.PlanOf(block).Rooms {
			if room.Room.SeenOutside && v.inView(block.ID, room.Box) {
				ui.Polygon(onLens(l, block.ID, room.Outline), roof, 0, 0)
			}
		}
	}
}

// drawPlaces names as many as fit without overlapping.
func (v *mapView) drawPlaces(h *HUD) {
	l := v.lens()
	me := l.Point(chart.OnGround(playerAt(h.now)))
	taken := []ui.Rect{ui.Rect{Min: me, Max: me}.Inset(-px(8))}
	for _, place := range h.c.Places {
		at := l.Point(chart.OnGround(place.Location.Position))
		if !place.Location.Cell.Outdoors() || !l.Area.Contains(at) {
			continue
		}
		imgui.WindowDrawList().AddCircleFilled(at, px(3), black.Alpha(0.7).U32())
		imgui.WindowDrawList().AddCircleFilled(at, px(2), ink.U32())
		v.offer(at, place.Name, place.Location.MapText(1), "arrow "+place.Location.MapText(3))
		name := ui.RectAt(at.Add(size(6, -8)), size(small.width(place.Name)+8, 16))
		if name.Max.X < l.Area.Max.X && !slices.ContainsFunc(taken, name.Overlaps) {
			ui.Fill(name, glass.Alpha(0.55), 4)
			small.write(name, centred, ink, place.Name)
			taken = append(taken, name)
		}
	}
}
