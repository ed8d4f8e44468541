package ui

import "github.com/AllenDang/cimgui-go/imgui"

// Branch starts a table row of a tree: its indent and, for a parent, the arrow that folds it.
// It reports a click on the arrow. The row's first widget follows on the same line.
func Branch(level int, parent, open bool) (clicked bool) {
	// A deep tree must leave room for what its rows say.
	indent := min(float32(level)*Px(10), max(imgui.ContentRegionAvail().X-Px(96), 0))
	at, size := imgui.CursorScreenPos().Add(V(indent, 0)), V(Px(13), imgui.TextLineHeight())
	imgui.SetCursorScreenPos(at)
	clicked = imgui.InvisibleButton("##branch", size) && parent
	if parent {
		Name("branch")
		color, middle, r := Muted, at.Add(size.Mul(0.5)).Sub(V(Px(1), 0)), Px(4)
		if imgui.IsItemHovered() {
			color = Ink
		}
		arrow := []imgui.Vec2{middle.Add(V(-r/2, -r)), middle.Add(V(r*0.8, 0)), middle.Add(V(-r/2, r))}
		if open {
			arrow = []imgui.Vec2{middle.Add(V(-r, -r/2)), middle.Add(V(r, -r/2)), middle.Add(V(0, r*0.8))}
		}
		Polygon(arrow, color, 0, 0)
	}
	imgui.SameLineV(0, 0)
	return clicked
}

// Halves shows a list and its detail: side by side where there is room, and else one above the other.
func Halves(list, detail func()) {
	room := imgui.ContentRegionAvail()
	size, beside := V(0, max(room.Y*0.45, Px(110))), room.X >= Px(620)
	if beside {
		size = V(room.X*0.5, 0)
	}
	for i, draw := range []func(){list, detail} {
		if imgui.BeginChildStrV([]string{"list", "detail"}[i], size, 0, 0) {
			draw()
		}
		imgui.EndChild()
		if size = V(0, 0); beside && i == 0 {
			imgui.SameLineV(0, Px(14))
		}
	}
}
