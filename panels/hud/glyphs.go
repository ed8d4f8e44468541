package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// glyph is a line drawing on a grid of 16 by 16: each stroke is x, y, x, y and so on.
// The HUD's own symbols are drawn, so that they need no game files and are sharp at any scale.
type glyph [][]float32

var (
	crossGlyph = glyph{{4, 4, 12, 12}, {12, 4, 4, 12}}
	packGlyph  = glyph{
		{4, 4, 12, 4, 14, 6, 14, 14, 13, 15, 3, 15, 2, 14, 2, 6, 4, 4}, {5.5, 4, 6, 1, 10, 1, 10.5, 4},
		{2, 8, 5, 9.5, 11, 9.5, 14, 8}, {8, 8, 8, 12},
	}
	swordGlyph = glyph{{5, 9, 12, 1.5, 14.5, 1.5, 14.5, 4, 7, 11}, {3, 7.5, 8.5, 13}, {5.5, 10.5, 1.5, 14.5}}
	bowGlyph   = glyph{{3, 2, 8, 2.8, 11.2, 4.8, 13.2, 8, 14, 13, 3, 2}, {2, 14, 14.5, 1.5}, {11, 1.5, 14.5, 1.5, 14.5, 5}}
	starGlyph  = glyph{{8, 1, 9.8, 6.2, 15, 8, 9.8, 9.8, 8, 15, 6.2, 9.8, 1, 8, 6.2, 6.2, 8, 1}}
)

// paint draws the glyph in the middle of an area, with a side before scaling.
func (g glyph) paint(r ui.Rect, side float32, color ui.Color) {
	list, unit := imgui.WindowDrawList(), px(side)/16
	origin := r.Centre().Sub(ui.V(8*unit, 8*unit))
	for _, points := range g {
		for i := 0; i < len(points); i += 2 {
			list.PathLineTo(origin.Add(ui.V(points[i], points[i+1]).Mul(unit)))
		}
		list.PathStrokeV(color.U32(), 0, px(15)/10)
	}
}
