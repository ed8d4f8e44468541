// Package chart owns what the workbench's maps and the player's have in common: the picture
// of the land, the plan of a landblock's rooms, and looking at either from above.
package chart

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
)

// Lens shows a part of the ground in an area of the screen, north up.
type Lens struct {
	Area   ui.Rect
	Middle world.Vec3 // the point in the middle of the area
	Zoom   float32    // pixels to a metre
}

// Point is where a point of the ground is on the screen.
func (l *Lens) Point(p world.Vec3) imgui.Vec2 {
	return l.Area.Centre().Add(ui.V((p.X-l.Middle.X)*l.Zoom, (l.Middle.Y-p.Y)*l.Zoom))
}

// Under is the reverse of Point.
func (l *Lens) Under(p imgui.Vec2) world.Vec3 {
	offset := p.Sub(l.Area.Centre())
	return world.V(l.Middle.X+offset.X/l.Zoom, l.Middle.Y-offset.Y/l.Zoom, 0)
}

// Rect is where a box is on the screen.
func (l *Lens) Rect(box world.Box) ui.Rect {
	lo, hi := l.Point(box.Min), l.Point(box.Max)
	return ui.Rect{Min: ui.V(lo.X, hi.Y), Max: ui.V(hi.X, lo.Y)}
}

// Fit shows the whole of a box, as far as the bounds of the zoom allow.
func (l *Lens) Fit(box world.Box, least, most float32) {
	room, extent := l.Area.Inset(ui.Px(10)), box.Max.Sub(box.Min)
	l.Middle = box.Center()
	l.Zoom = max(min(room.Width()/max(extent.X, 1), room.Height()/max(extent.Y, 1), most), least)
}

// Steer lets the wheel zoom about the pointer, within bounds, and a drag of the last widget pan.
func (l *Lens) Steer(hovered bool, least, most float32) (zoomed, panned bool) {
	io := imgui.CurrentIO()
	imgui.SetItemKeyOwner(imgui.KeyMouseWheelY)
	if zoomed = hovered && io.MouseWheel() != 0; zoomed {
		before := l.Under(io.MousePos())
		l.Zoom = min(max(l.Zoom*float32(math.Pow(1.3, float64(io.MouseWheel()))), least), most)
		l.Middle = l.Middle.Add(before.Sub(l.Under(io.MousePos())))
	}
	if panned = imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft); panned {
		delta := io.MouseDelta()
		l.Middle = l.Middle.Add(world.V(-delta.X/l.Zoom, delta.Y/l.Zoom, 0))
	}
	return zoomed, panned
}

// Ruler is a round number of metres that is at most some pixels long.
func (l *Lens) Ruler(pixels float32) (metres float32) {
	return float32(math.Pow(10, math.Floor(math.Log10(float64(pixels/l.Zoom)))))
}

// Pointer is the corners of an arrowhead that points at a heading, and is about twice a length long.
func Pointer(centre imgui.Vec2, heading, length float32) []imgui.Vec2 {
	forward := world.Facing(heading).Forward().Scale(length)
	ahead, aside := ui.V(forward.X, -forward.Y), ui.V(forward.Y, forward.X).Mul(0.7)
	tail := centre.Sub(ahead.Mul(0.7))
	return []imgui.Vec2{centre.Add(ahead.Mul(1.2)), tail.Add(aside), tail.Sub(aside)}
}
