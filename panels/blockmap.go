package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/land"
)

// blockMap shows a landblock's rooms from above, north up, with the player and the viewer.
// The wheel zooms, a drag pans, a double click fits it again, and a room is a link.
// A panel keeps one from frame to frame; the zero value is ready.
type blockMap struct {
	chart.Lens
	block   world.LandblockID
	moved   bool // by the user, so it is no longer fitted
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

// Draw shows the map. A side of 0 takes what is left of the window.
func (m *blockMap) Draw(c *Context, block *land.Block, size imgui.Vec2, style mapStyle) {
	m.Area = ui.Canvas("map", size)
	hovered := imgui.IsItemHovered()
	plan := chart.PlanOf(block)
	if block.ID != m.block || hovered && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		m.block, m.moved = block.ID, false
	}
	if !m.moved {
		m.Fit(plan.Bounds, minMapZoom, ui.Px(widestFit))
	}
	zoomed, panned := m.Steer(hovered, minMapZoom, maxMapZoom)
	m.moved = m.moved || zoomed || panned

	list := imgui.WindowDrawList()
	list.PushClipRectV(m.Area.Min, m.Area.Max, true)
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

func (m *blockMap) drawLandCells() {
	list := imgui.WindowDrawList()
	for i := range world.CellsPerSide + 1 {
		at := float32(i * world.CellSize)
		list.AddLine(m.Point(world.V(at, 0, 0)), m.Point(world.V(at, world.BlockSize, 0)), ui.Raised.U32())
		list.AddLine(m.Point(world.V(0, at, 0)), m.Point(world.V(world.BlockSize, at, 0)), ui.Raised.U32())
	}
}

// drawRooms returns the room under the pointer. The storey of interest is drawn last and
// brightest: that of the selected room, or else of the player's.
func (m *blockMap) drawRooms(c *Context, plan *chart.Plan, style mapStyle) (pointed *land.Room) {
	focus := c.Now.View.Resident.Room(c.Selected.Cell)
	if focus == nil || focus.ID.Landblock() != m.block {
		focus = c.Now.View.Resident.Room(c.Now.Player.Cell)
	}
	focused, level := focus != nil && focus.ID.Landblock() == m.block, float32(0)
	if focused {
		level = focus.Bounds.Center().Z
	}
	pointer, tiny, dots := m.Under(imgui.MousePos()), ui.Px(5), ui.NewStrips()
	var corners, selected []imgui.Vec2
	var color, dotColor ui.Color
	for _, storey := range []bool{false, true} {
		for i := range plan.Rooms {
			f := &plan.Rooms[i]
			if onStorey := !focused || f.Box.Min.Z <= level && level <= f.Box.Max.Z; onStorey != storey {
				continue
			}
			lo, hi := m.Point(f.Box.Min), m.Point(f.Box.Max)
			if hi.X < m.Area.Min.X || lo.X > m.Area.Max.X || lo.Y < m.Area.Min.Y || hi.Y > m.Area.Max.Y {
				continue
			}
			own := ui.Muted
			if style.Color != nil {
				own = style.Color(f.Room)
			}
			dot := hi.X-lo.X < tiny && lo.Y-hi.Y < tiny
			if !dot || f.ID == c.Selected.Cell {
				corners = corners[:0]
				for _, p := range f.Outline {
					corners = append(corners, m.Point(p))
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
			if f.ID == c.Selected.Cell {
				selected = slices.Clone(corners)
			}
			if f.Holds(pointer) {
				pointed = f.Room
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
		return m.Point(p.Add(cell.Landblock().OriginIn(m.block)))
	}
	player := &c.Now.Player
	imgui.WindowDrawList().AddCircleFilled(at(c.Now.Viewer.Cell, c.Now.Viewer.Pos), ui.Px(2.5), ui.Violet.U32())
	ui.Polygon(chart.Pointer(at(player.Cell, player.Pos), player.Heading, ui.Px(5)), ui.White, ui.Ground, 1)
}

func (m *blockMap) drawScale() {
	metres := m.Ruler(ui.Px(60))
	from := ui.V(m.Area.Min.X+ui.Px(6), m.Area.Max.Y-ui.Px(9))
	to := from.Add(ui.V(metres*m.Zoom, 1))
	imgui.WindowDrawList().AddRectFilled(from, to, ui.Muted.U32())
	ui.With(ui.Small, func() { ui.Paint(to.Add(ui.V(ui.Px(4), -ui.Px(7))), ui.Muted, fmt.Sprintf("%g m", metres)) })
}
