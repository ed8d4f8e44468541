package panels

import (
	"context"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// linkMenu is what a right click on one of a panel's links or values opens.
type linkMenu struct {
	opening  bool
	kind, id string
	cell     world.CellID // where it is, for a cell or a landblock
	spot     world.Position
	located  bool
	value    string // the expression that was clicked, or whose value the link is
}

func (c *Context) link(menu linkMenu, selected bool) {
	left, right := ui.Link(menu.id, selected)
	if left {
		c.Runf("select %s %s", menu.kind, menu.id)
	}
	if right {
		c.offer(menu)
	}
}

func (c *Context) offer(menu linkMenu) {
	menu.opening = true
	*c.links = menu
}

func cellMenu(cell world.CellID) linkMenu {
	return linkMenu{kind: "cell", id: cell.String(), cell: cell}
}

func blockMenu(id world.LandblockID) linkMenu {
	return linkMenu{kind: "landblock", id: id.String(), cell: id.LandCell(world.CellsPerSide/2, world.CellsPerSide/2)}
}

// cellLink shows a cell id. A click selects it, and a right click offers to copy it as a location.
func (c *Context) cellLink(cell world.CellID) {
	if cell == 0 {
		ui.Dim("none")
		return
	}
	c.link(cellMenu(cell), cell == c.Selected.Cell)
	ui.Tip("Click to select this cell. Right-click to copy it as a location, or to go there.")
}

// blockLink is cellLink for a landblock.
func (c *Context) blockLink(id world.LandblockID) {
	c.link(blockMenu(id), c.Selected.HasBlock && id == c.Selected.Block)
}

// objectLink is cellLink for a server object.
func (c *Context) objectLink(id world.ObjectID) {
	c.link(linkMenu{kind: "object", id: id.String()}, id == c.Selected.Object)
}

// recordLink is cellLink for a DAT record.
func (c *Context) recordLink(id dat.ID) {
	c.link(linkMenu{kind: "record", id: id.String()}, id == c.Selected.Record)
}

// around lets draw use links and values, and then shows the menu of the one that was right-clicked.
func (m *linkMenu) around(c *Context, draw func()) {
	c.links = m
	if value := ui.Values(draw); value != "" {
		if !m.opening {
			*m = linkMenu{opening: true}
		}
		m.value = value
	}
	m.draw(c)
}

func (m *linkMenu) draw(c *Context) {
	if m.opening {
		m.opening = false
		if m.cell != 0 {
			m.spot, m.located = spotIn(c.Host.Library(), m.cell)
		}
		imgui.OpenPopupStr("link")
	}
	if !imgui.BeginPopup("link") {
		return
	}
	if m.id != "" {
		m.offerID(c)
	}
	if m.id != "" && m.value != "" {
		imgui.Separator()
	}
	if m.value != "" {
		c.offerValue(m.value)
	}
	imgui.EndPopup()
}

func (m *linkMenu) offerID(c *Context) {
	c.choice("Select "+m.id, fmt.Sprintf("select %s %s", m.kind, m.id))
	if ui.Choice("Copy the id", false) {
		imgui.SetClipboardText(m.id)
	}
	if m.cell != 0 {
		ui.Disabled(!m.located, func() {
			if ui.Choice("Copy as a location", false) {
				imgui.SetClipboardText(m.spot.String())
			}
			c.choice("Teleport there", fmt.Sprintf("teleport %v", m.spot))
		})
	}
	if m.kind == "object" || m.kind == "cell" && m.cell.Indoors() {
		c.offerDrawn(m.id)
	}
}

// spotIn is a place to stand in a cell: its middle, on the floor or the ground. It reads
// the files, because a link may name a cell that is no longer resident.
func spotIn(library *land.Library, cell world.CellID) (world.Position, bool) {
	detail := pick(cell.Indoors(), land.Near, land.Far)
	block, err := library.Build(context.Background(), cell.Landblock(), detail)
	if err != nil {
		return world.Position{}, false
	}
	var spot world.Vec3
	if room := block.Room(cell); room != nil {
		spot = room.Bounds.Center()
		spot.Z = room.Bounds.Min.Z
	} else if cell.Outdoors() && block.Terrain != nil {
		cx, cy := cell.LandXY()
		spot = world.V((float32(cx)+0.5)*world.CellSize, (float32(cy)+0.5)*world.CellSize, 0)
		spot.Z = block.Terrain.HeightAt(spot.X, spot.Y)
	} else {
		return world.Position{}, false
	}
	return world.Position{Cell: cell, Frame: world.At(spot)}, true
}
