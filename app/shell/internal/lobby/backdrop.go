package lobby

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// The backdrop's colours. It is painted, since no DAT files may be open yet.
const (
	zenith   ui.Color = 0x070A16FF
	horizon  ui.Color = 0x34386AFF
	farHill  ui.Color = 0x20264AFF
	nearHill ui.Color = 0x090C16FF
)

// roomyWidth is the width from which the title and the portal stand beside the login card.
const roomyWidth = 1180

// drawBackdrop fills an area with hills at night, and a portal on them.
func drawBackdrop(area ui.Rect, titled bool) {
	ui.Overlay("Backdrop", area, imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoBringToFrontOnFocus, func() { paintNight(area, titled) })
}

func paintNight(area ui.Rect, titled bool) {
	list, clock := imgui.WindowDrawList(), imgui.Time()
	point := func(x, y float64) imgui.Vec2 {
		return area.Min.Add(ui.V(float32(x)*area.Width(), float32(y)*area.Height()))
	}
	list.AddRectFilledMultiColor(area.Min, point(1, 0.8), zenith.U32(), zenith.U32(), horizon.U32(), horizon.U32())
	for i := range 160 {
		y := 0.66 * scatter(i, 1) * scatter(i, 2)
		twinkle := 0.75 + 0.25*math.Sin(clock*(0.6+scatter(i, 3))+float64(i))
		list.AddCircleFilledV(point(scatter(i, 0), y), ui.Px(100)*float32(0.005+0.007*scatter(i, 4)), ui.Ink.Alpha(float32((0.75-y)*twinkle)).U32(), 6)
	}

	portalX := float64(ui.Px(240)/area.Width()) + 0.03
	const ranges = 4
	for r := range ranges {
		depth := float64(r) / (ranges - 1)
		ridge := func(x float64) float64 {
			x = x*float64(area.Width()/area.Height())*(4.2-2.4*depth) + 7.3*float64(r)
			return 0.68 + 0.22*depth - (0.035*math.Sin(x)+0.016*math.Sin(2.3*x+1)+0.005*(1-depth)*math.Sin(7.1*x))*(1.2-0.6*depth)
		}
		paintHills(point, ridge, farHill.Mix(nearHill, float32(depth)))
		if r == ranges-2 && area.Width() >= ui.Px(roomyWidth) {
			radius := min(area.Height()*0.15, ui.Px(130))
			paintPortal(point(portalX, ridge(portalX)).Sub(ui.V(0, radius*0.98)), radius, clock)
		}
	}
	if titled && area.Width() >= ui.Px(roomyWidth) {
		paintTitle(point(portalX, 0.24))
	}
}

// scatter is a number from 0 to 1 that is always the same for a thing and a purpose.
func scatter(thing, purpose int) float64 {
	h := uint32(thing+1)*0x9E3779B1 ^ uint32(purpose+1)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>13) * 0x297A2D39
	return float64(h>>8) / (1 << 24)
}

func paintHills(point func(x, y float64) imgui.Vec2, ridge func(x float64) float64, color ui.Color) {
	const steps = 120
	list := imgui.WindowDrawList()
	flags := list.Flags()
	list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill) // or the strips show seams
	for i := range steps {
		a, b := float64(i)/steps, float64(i+1)/steps
		list.AddQuadFilled(point(a, ridge(a)), point(b, ridge(b)), point(b, 1), point(a, 1), color.U32())
	}
	list.SetFlags(flags)
	for i := range steps + 1 {
		list.PathLineTo(point(float64(i)/steps, ridge(float64(i)/steps)))
	}
	list.PathStrokeV(color.U32(), 0, ui.Px(2))
}

// paintPortal is a whirl of light that is taller than it is wide.
func paintPortal(centre imgui.Vec2, radius float32, clock float64) {
	const narrow = 0.68
	list := imgui.WindowDrawList()
	on := func(angle, out float64) imgui.Vec2 {
		return centre.Add(ui.V(float32(narrow*out*math.Cos(angle)), float32(out*math.Sin(angle))).Mul(radius))
	}
	paintGlow(centre, ui.V(radius*1.9, radius*2.1), ui.Violet.Mix(horizon, 0.3).Alpha(0.4))
	paintGlow(centre, ui.V(radius*narrow*1.15, radius*1.15), ui.Violet.Alpha(0.8))
	paintGlow(centre, ui.V(radius*narrow*0.5, radius*0.5), ui.White.Alpha(0.85))
	for i := range 90 {
		age := math.Mod(scatter(i, 5)+clock*0.07, 1)
		out := 1.02 - 0.85*age*age
		start := 2*math.Pi*scatter(i, 6) + 7*age*age + clock*0.35
		for step := range 13 {
			list.PathLineTo(on(start+float64(step)*0.09, out*(1-0.008*float64(step))))
		}
		color := ui.Violet.Mix(ui.Accent, float32(scatter(i, 7))*0.7).Mix(ui.White, float32(age)*0.8)
		list.PathStrokeV(color.Alpha(float32(0.6*math.Sin(math.Pi*age))).U32(), 0, radius*float32(0.008+0.016*scatter(i, 8)))
	}
}

// paintGlow fades a colour out from a point, along a curve that shows no edge.
func paintGlow(centre, radii imgui.Vec2, color ui.Color) {
	const sides, rings = 32, 6
	list, white := imgui.WindowDrawList(), imgui.FontTexUvWhitePixel()
	corner := func(side, ring int) {
		angle, out := 2*math.Pi*float64(side)/sides, float32(ring)/rings
		at := centre.Add(ui.V(radii.X*float32(math.Cos(angle)), radii.Y*float32(math.Sin(angle))).Mul(out))
		list.PrimVtx(at, white, color.Alpha(float32(color&0xFF)/255*(1-out*out)*(1-out)).U32())
	}
	list.PrimReserve(6*sides*rings, 6*sides*rings)
	for ring := range rings {
		for side := range sides {
			for _, c := range [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
				corner(side+c[0], ring+c[1])
			}
		}
	}
}

func paintTitle(centre imgui.Vec2) {
	const title, titleSize, tagline = "Portalscope", 54, "A client for Asheron's Call that can explain every frame"
	ui.With(ui.Bold, func() {
		imgui.PushFont(imgui.CurrentFont(), titleSize)
		size := ui.Measure(title)
		ui.Paint(centre.Sub(ui.V(size.X/2, size.Y)), ui.White, title)
		imgui.PopFont()
	})
	ui.Paint(centre.Add(ui.V(-ui.Measure(tagline).X/2, ui.Px(8))), ui.Ink.Mix(ui.Violet, 0.35), tagline)
}
