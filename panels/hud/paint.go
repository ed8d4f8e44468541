package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// The palette is warmer than the workbench's, since it lies over the world.
const (
	ink   ui.Color = 0xEFEAE0FF
	faded ui.Color = 0xA7A59EFF
	gold  ui.Color = 0xE2BE74FF
	glass ui.Color = 0x12151CFF
	well  ui.Color = 0x05060AA6 // sunk into the glass
	black ui.Color = 0x000000FF

	red    ui.Color = 0xD2433FFF
	amber  ui.Color = 0xD9A033FF
	blue   ui.Color = 0x3F83DBFF
	violet ui.Color = 0x9B7BE6FF
)

func stroke(r ui.Rect, color ui.Color, rounding float32) {
	imgui.WindowDrawList().AddRectV(r.Min, r.Max, color.U32(), px(rounding), 0, max(px(1), 1))
}

// rule is a hairline along the top of an area.
func rule(r ui.Rect) { ui.Fill(ui.RectAt(r.Min, ui.V(r.Width(), max(px(1), 1))), gold.Alpha(0.18), 0) }

// paintPlate is the ground of every part of the HUD.
func paintPlate(r ui.Rect, opacity float32) {
	for spread := float32(1); spread <= 3; spread++ {
		shadow := r.Inset(-px(spread))
		stroke(shadow, black.Alpha(0.3*opacity/spread), 7+spread)
	}
	ui.Fill(r, glass.Alpha(opacity), 7)
	stroke(r, gold.Alpha(0.3*opacity), 7)
}

// fraction is a part of a whole that may be zero or, from a server, nonsense.
func fraction[N int | int64](part, whole N) float32 {
	if whole <= 0 {
		return 0
	}
	return min(max(float32(part)/float32(whole), 0), 1)
}

// paintBar is a gauge, filled from the left.
func paintBar(r ui.Rect, color ui.Color, share float32) {
	ui.Fill(r, well.Mix(color, 0.12), 3)
	if full := r.Inset(max(px(1), 1)); share > 0 {
		full.Max.X = full.Min.X + max(full.Width()*min(share, 1), px(2))
		ui.Fill(full, color.Mix(black, 0.2), 2)
		light, none := ui.White.Alpha(0.24).U32(), ui.White.Alpha(0).U32()
		imgui.WindowDrawList().AddRectFilledMultiColor(full.Min, full.Max, light, light, none, none)
	}
	stroke(r, black.Alpha(0.55), 3)
}
