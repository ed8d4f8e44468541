package panels

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/land"
)

// blockMap shows a landblock's rooms from above, north up, with the player and the viewer.
// The wheel zooms, a drag pans, a double click fits it again, and a room is a link.
// A panel keeps one from frame to frame; the zero value is ready.
type blockMap struct {
	block   world.LandblockID
	moved   bool       // by the user, so it is no longer fitted
	middle  world.Vec3 // the point in the middle of the map
	zoom    float32    // pixels to a metre
	area    ui.Rect
	covered bool // Over has drawn something under the pointer, which is then not on a room
}

// mapStyle is what a panel adds to a blockMap. Any of it may be nil.
type mapStyle struct {
	Color func(room *land.Room) ui.Color // nil is Muted
	Tip   func(room *land.Room) string   // follows the room's id
	Over  func()                         // draws on top, with the map's point
}

const (
	minMapZoom, maxMapZoom = 0.01, 200
	widestFit              = 12 // pixels to a metre: a single room need not fill the map
)

// point is where a point of the landblock is on the screen.
func (m *blockMap) point(p world.Vec3) imgui.Vec2 {
	return m.area.Centre().Add(ui.V((p.X-m.middle.X)*m.zoom, (m.middle.Y-p.Y)*m.zoom))
}

func (m *blockMap) under(p imgui.Vec2) world.Vec3 {
	offset := p.Sub(m.area.Centre())
	return world.V(m.middle.X+offset.X/m.zoom, m.middle.Y-offset.Y/m.zoom, 0)
}

// Draw shows the map. A side of 0 takes what is left of the window.
func (m *blockMap) Draw(c *Context, block *land.Block, size imgui.Vec2, style mapStyle) {
	m.area = ui.Canvas("map", size)
	hovered := imgui.IsItemHovered()
	plan := land.Derive(&block.Memo, func() *floorPlan { return newFloorPlan(block) })
	if block.ID != m.block || hovered && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		m.block, m.moved = block.ID, false
	}
	if !m.moved {
		m.fit(plan.bounds)
	}
	m.steer(hovered)

	list := imgui.WindowDrawList()
	list.PushClipRectV(m.area.Min, m.area.Max, true)
	if !block.Dungeon {
		m.drawLandCells()
	}
	pointed := m.drawRooms(c, plan, style)
	if style.Over != nil {
		style.Over()
	}
	m.drawPlayer(c)
	m.drawScale()
	list.PopClipRect()

	if !hovered || pointed == nil || m.covered || imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		return
	}
	tip := pointed.ID.String()
	if style.Tip != nil {
		tip += "\n" + style.Tip(pointed)
	}
	ui.Tooltip(tip)
	if imgui.IsItemDeactivated() && imgui.MouseDragDelta() == (imgui.Vec2{}) {
		c.Runf("select cell %v", pointed.ID)
	}
	if imgui.IsMouseReleased(imgui.MouseButtonRight) {
		c.offer(cellMenu(pointed.ID))
	}
}

func (m *blockMap) fit(bounds world.Box) {
	room, extent := m.area.Inset(ui.Px(10)), bounds.Max.Sub(bounds.Min)
	m.middle = bounds.Center()
	m.zoom = max(min(room.Width()/max(extent.X, 1), room.Height()/max(extent.Y, 1), ui.Px(widestFit)), minMapZoom)
}

func (m *blockMap) steer(hovered bool) {
	io := imgui.CurrentIO()
	imgui.SetItemKeyOwner(imgui.KeyMouseWheelY)
	if wheel := io.MouseWheel(); hovered && wheel != 0 {
		before := m.under(io.MousePos())
		m.zoom = min(max(m.zoom*float32(math.Pow(1.3, float64(wheel))), minMapZoom), maxMapZoom)
		m.middle, m.moved = m.middle.Add(before.Sub(m.under(io.MousePos()))), true
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		delta := io.MouseDelta()
		m.middle, m.moved = m.middle.Add(world.V(-delta.X/m.zoom, delta.Y/m.zoom, 0)), true
	}
}

func (m *blockMap) drawLandCells() {
	list := imgui.WindowDrawList()
	for i := range world.CellsPerSide + 1 {
		at := float32(i * world.CellSize)
		list.AddLine(m.point(world.V(at, 0, 0)), m.point(world.V(at, world.BlockSize, 0)), ui.Raised.U32())
		list.AddLine(m.point(world.V(0, at, 0)), m.point(world.V(world.BlockSize, at, 0)), ui.Raised.U32())
	}
}

// drawRooms returns the room under the pointer. The storey of interest is drawn last and
// brightest: that of the selected room, or else of the player's.
func (m *blockMap) drawRooms(c *Context, plan *floorPlan, style mapStyle) (pointed *land.Room) {
	focus := c.Now.View.Resident.Room(c.Selected.Cell)
	if focus == nil || focus.ID.Landblock() != m.block {
		focus = c.Now.View.Resident.Room(c.Now.Player.Cell)
	}
	focused, level := focus != nil && focus.ID.Landblock() == m.block, float32(0)
	if focused {
		level = focus.Bounds.Center().Z
	}
	pointer, tiny, dots := m.under(imgui.MousePos()), ui.Px(5), ui.NewStrips()
	var corners, selected []imgui.Vec2
	var color, dotColor ui.Color
	for _, storey := range []bool{false, true} {
		for i := range plan.rooms {
			f := &plan.rooms[i]
			if onStorey := !focused || f.box.Min.Z <= level && level <= f.box.Max.Z; onStorey != storey {
				continue
			}
			lo, hi := m.point(f.box.Min), m.point(f.box.Max)
			if hi.X < m.area.Min.X || lo.X > m.area.Max.X || lo.Y < m.area.Min.Y || hi.Y > m.area.Max.Y {
				continue
			}
			own := ui.Muted
			if style.Color != nil {
				own = style.Color(f.room)
			}
			dot := hi.X-lo.X < tiny && lo.Y-hi.Y < tiny
			if !dot || f.id == c.Selected.Cell {
				corners = corners[:0]
				for _, p := range f.outline {
					corners = append(corners, m.point(p))
				}
			}
			if own != color {
				color, dotColor = own, shade(own, storey, 0.25)
			}
			if dot {
				dots.Add(ui.Rect{Min: ui.V(lo.X, hi.Y), Max: ui.V(max(hi.X, lo.X+1), max(lo.Y, hi.Y+1))}, dotColor)
			} else {
				dots.Flush()
				ui.Polygon(corners, shade(own, storey, 0.62), shade(own, storey, 0.15), 1)
			}
			if f.id == c.Selected.Cell {
				selected = slices.Clone(corners)
			}
			if f.holds(pointer) {
				pointed = f.room
			}
		}
		color = 0
	}
	dots.Flush()
	ui.Polygon(selected, 0, ui.White, ui.Px(2))
	return pointed
}

func shade(color ui.Color, onStorey bool, by float32) ui.Color {
	if !onStorey {
		color = color.Mix(ui.Ground, 0.5)
	}
	return color.Mix(ui.Ground, by)
}

func (m *blockMap) drawPlayer(c *Context) {
	if !c.inWorld() {
		return
	}
	at := func(cell world.CellID, p world.Vec3) imgui.Vec2 {
		return m.point(p.Add(cell.Landblock().OriginIn(m.block)))
	}
	player := &c.Now.Player
	imgui.WindowDrawList().AddCircleFilled(at(c.Now.Viewer.Cell, c.Now.Viewer.Pos), ui.Px(2.5), ui.Violet.U32())
	forward := world.Facing(player.Heading).Forward().Scale(ui.Px(5))
	centre, ahead, aside := at(player.Cell, player.Pos), ui.V(forward.X, -forward.Y), ui.V(forward.Y, forward.X).Mul(0.7)
	tail := centre.Sub(ahead.Mul(0.7))
	ui.Polygon([]imgui.Vec2{centre.Add(ahead.Mul(1.2)), tail.Add(aside), tail.Sub(aside)}, ui.White, ui.Ground, 1)
}

func (m *blockMap) drawScale() {
	metres := float32(math.Pow(10, math.Floor(math.Log10(float64(ui.Px(60)/m.zoom)))))
	from := ui.V(m.area.Min.X+ui.Px(6), m.area.Max.Y-ui.Px(9))
	to := from.Add(ui.V(metres*m.zoom, 1))
	imgui.WindowDrawList().AddRectFilled(from, to, ui.Muted.U32())
	ui.With(ui.Small, func() { ui.Paint(to.Add(ui.V(ui.Px(4), -ui.Px(7))), ui.Muted, fmt.Sprintf("%g m", metres)) })
}
