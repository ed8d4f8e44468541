package panels

import (
	"context"
	"encoding"
	"errors"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Selection is what the panels are looking at together. Zero ids mean none.
type Selection struct {
	Cell     world.CellID
	Block    world.LandblockID // the Cell's, or one that was chosen by itself
	HasBlock bool              // landblock 0x0000 is a real one
	Object   world.ObjectID
	CellLast bool // the Cell was selected after the Object
	Record   dat.ID
}

const selectUsage = "[cell|landblock|object|record] ID, or none"

func (s *Set) selectWord() script.Word {
	return script.Word{Name: "select", Usage: "[KIND] ID", Help: "Selects a cell, landblock, object or record in every panel; none clears", Parse: s.parseSelect}
}

func (s *Set) parseSelect(args string) (script.Action, error) {
	words := plainWords(args)
	if len(words) == 0 || len(words) > 2 {
		return nil, errors.New("write it as: select " + selectUsage)
	}
	kind, id := "", words[len(words)-1]
	if len(words) == 2 {
		kind = words[0]
	}
	_, err := Selection{}.with(kind, id, &frame.Snapshot{})
	return func(session *script.Session) (_ script.Wait, err error) {
		s.selected, err = s.selected.with(kind, id, session.Host.Shown())
		return nil, err
	}, err
}

// with selects an id. With no kind, four digits are a landblock, an id that the server
// has given to an object is that object, and any other is a cell.
func (s Selection) with(kind, id string, now *frame.Snapshot) (Selection, error) {
	if kind == "" {
		var object world.ObjectID
		switch {
		case id == "none":
			return Selection{}, nil
		case len(strings.TrimPrefix(id, "0x")) <= 4:
			kind = "landblock"
		case object.UnmarshalText([]byte(id)) == nil && now.Entities.Find(object) != nil:
			kind = "object"
		default:
			kind = "cell"
		}
	}
	into, ok := map[string]encoding.TextUnmarshaler{"cell": &s.Cell, "landblock": &s.Block, "object": &s.Object, "record": &s.Record}[kind]
	if !ok {
		return s, errors.New("write it as: select " + selectUsage)
	}
	err := into.UnmarshalText([]byte(id))
	switch kind {
	case "cell":
		s.Block, s.HasBlock, s.CellLast = s.Cell.Landblock(), true, true
	case "object":
		s.CellLast = false
	case "landblock":
		s.Cell, s.HasBlock = 0, true
	}
	return s, err
}

// outlineSelection shows the selected room in the viewport.
func (c *Context) outlineSelection() {
	if room := c.Now.View.Blocks.Room(c.Selected.Cell); room != nil && !c.Now.View.Cover.Tunnel && !c.Bare {
		c.Viewport.Box(room.ID.Landblock(), Pen{Line: ui.White.Alpha(0.6), OnTop: true}, room.Frame, room.Structure.Bounds)
	}
}

// linkMenu is what a right click on one of a panel's links opens.
type linkMenu struct {
	opening  bool
	kind, id string
	cell     world.CellID // where it is, for a cell or a landblock
	spot     world.Position
	located  bool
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

// CellLink shows a cell id. A click selects it, and a right click offers to copy it as a location.
func (c *Context) CellLink(cell world.CellID) {
	if cell == 0 {
		ui.Dim("none")
		return
	}
	c.link(cellMenu(cell), cell == c.Selected.Cell)
	ui.Tip("Click to select this cell. Right-click to copy it as a location, or to go there.")
}

// BlockLink is CellLink for a landblock.
func (c *Context) BlockLink(id world.LandblockID) {
	c.link(blockMenu(id), c.Selected.HasBlock && id == c.Selected.Block)
}

// ObjectLink is CellLink for a server object.
func (c *Context) ObjectLink(id world.ObjectID) {
	c.link(linkMenu{kind: "object", id: id.String()}, id == c.Selected.Object)
}

// RecordLink is CellLink for a DAT record.
func (c *Context) RecordLink(id dat.ID) {
	c.link(linkMenu{kind: "record", id: id.String()}, id == c.Selected.Record)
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
	if ui.Choice("Select "+m.id, false) {
		c.Runf("select %s %s", m.kind, m.id)
	}
	if ui.Choice("Copy the id", false) {
		imgui.SetClipboardText(m.id)
	}
	if m.cell != 0 {
		ui.Disabled(!m.located, func() {
			if ui.Choice("Copy as a location", false) {
				imgui.SetClipboardText(m.spot.String())
			}
			if ui.Choice("Teleport there", false) {
				c.Runf("teleport %v", m.spot)
			}
		})
	}
	imgui.EndPopup()
}

// spotIn is a place to stand in a cell: its middle, on the floor or the ground. It reads
// the files, because a link may name a cell that is no longer resident.
func spotIn(library *land.Library, cell world.CellID) (world.Position, bool) {
	detail := land.Far
	if cell.Indoors() {
		detail = land.Near
	}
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
