package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

func px(length float32) float32 { return ui.Px(length) }

// unscaled is the reverse of px.
func unscaled(pixels float32) float32 { return pixels * 100 / px(100) }

func size(width, height float32) imgui.Vec2 { return ui.V(px(width), px(height)) }

func whole(p imgui.Vec2) imgui.Vec2 { return ui.V(float32(int(p.X)), float32(int(p.Y))) }

// Points of an area, and pivots: 0 is its left or top, and 1 its right or bottom.
var (
	topLeft, topRight    = ui.V(0, 0), ui.V(1, 0)
	middle, bottomMiddle = ui.V(0.5, 0.5), ui.V(0.5, 1)
	bottomRight          = ui.V(1, 1)
)

// placed is an area of a size, at a pivot of another.
func placed(in ui.Rect, pivot, size imgui.Vec2) ui.Rect {
	return ui.RectAt(whole(in.Min.Add(ui.V((in.Width()-size.X)*pivot.X, (in.Height()-size.Y)*pivot.Y))), size)
}

// cutTop takes a strip, of a thickness before scaling, off an area. So do the next three.
func cutTop(r *ui.Rect, thickness float32) ui.Rect {
	strip := ui.RectAt(r.Min, ui.V(r.Width(), px(thickness)))
	r.Min.Y = strip.Max.Y
	return strip
}

func cutBottom(r *ui.Rect, thickness float32) ui.Rect {
	r.Max.Y -= px(thickness)
	return ui.RectAt(ui.V(r.Min.X, r.Max.Y), ui.V(r.Width(), px(thickness)))
}

func cutLeft(r *ui.Rect, thickness float32) ui.Rect {
	strip := ui.RectAt(r.Min, ui.V(px(thickness), r.Height()))
	r.Min.X = strip.Max.X
	return strip
}

func cutRight(r *ui.Rect, thickness float32) ui.Rect {
	r.Max.X -= px(thickness)
	return ui.RectAt(ui.V(r.Max.X, r.Min.Y), ui.V(px(thickness), r.Height()))
}

// column is one of n equal parts of an area, with gaps between them.
func column(r ui.Rect, i, n int) ui.Rect {
	pitch := (r.Width() + px(4)) / float32(n)
	return ui.Rect{Min: whole(ui.V(r.Min.X+pitch*float32(i), r.Min.Y)), Max: whole(ui.V(r.Min.X+pitch*float32(i+1)-px(4), r.Max.Y))}
}
