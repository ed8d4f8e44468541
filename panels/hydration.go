package panels

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/land"
)

func init() {
	register(kind{"Hydration", "Every room of a landblock, and which of its parts are loaded", func() view { return new(hydrationPanel) }})
}

type hydrationPanel struct {
	plan       blockMap
	onlyFlawed bool
	revealed   world.CellID // the room that the table last scrolled to
	census     census
}

// census sorts out a landblock's rooms once, since a dungeon has thousands.
type census struct {
	of          *land.Block
	all, flawed []*land.Room
	keys        []ui.Key
}

func takeCensus(block *land.Block) census {
	c, counts := census{of: block}, map[ui.Key]int{}
	for i := range block.Rooms {
		room := &block.Rooms[i]
		state := hydrationOf(room)
		counts[state]++
		if c.all = append(c.all, room); state != roomWhole {
			c.flawed = append(c.flawed, room)
		}
	}
	for _, state := range []ui.Key{roomWhole, roomNoMesh, roomNoRoot, roomNotLoaded} {
		c.keys = append(c.keys, ui.Key{Color: state.Color, Text: fmt.Sprintf("%d %s", counts[state], state.Text)})
	}
	return c
}

var (
	roomWhole     = ui.Key{Color: ui.Good, Text: "whole"}
	roomNoMesh    = ui.Key{Color: ui.Accent, Text: "no mesh"}
	roomNoRoot    = ui.Key{Color: ui.Warn, Text: "no root"}
	roomNotLoaded = ui.Key{Color: ui.Bad, Text: "not loaded"}
)

const noRootHelp = "It has no containment tree, so it holds every point and can swallow its neighbours."

func hydrationOf(room *land.Room) ui.Key {
	switch {
	case room.Containment() == land.NotLoaded:
		return roomNotLoaded
	case room.Containment() == land.NoRoot:
		return roomNoRoot
	case !room.HasMesh:
		return roomNoMesh
	}
	return roomWhole
}

// chosenBlock is the selected landblock while that is resident, and else the one that streaming is centred on.
func (c *Context) chosenBlock() world.LandblockID {
	if c.Selected.HasBlock && c.Now.View.Resident.Block(c.Selected.Block) != nil {
		return c.Selected.Block
	}
	return c.Now.Stream.Window.Want.Centre
}

func (p *hydrationPanel) Draw(c *Context) {
	if len(c.Now.Stream.Window.Slots) == 0 {
		ui.Empty("No landblock is loaded until the player is in the world.")
		return
	}
	id := c.chosenBlock()
	block := c.Now.View.Resident.Block(id)
	p.drawChooser(c, id)
	switch {
	case block == nil:
		ui.Empty(fmt.Sprintf("Landblock %v is on its way.", id))
	case block.Detail != land.Near:
		ui.Empty(fmt.Sprintf("Landblock %v is in the far window, where only terrain is loaded.", id))
	case len(block.Rooms) == 0:
		ui.Empty(fmt.Sprintf("Landblock %v has no rooms.", id))
	default:
		p.drawRooms(c, block)
	}
}

func (p *hydrationPanel) drawChooser(c *Context, id world.LandblockID) {
	const following = "follow the player"
	chosen := fmt.Sprintf("%v (player)", id)
	if c.Selected.HasBlock && c.Selected.Block == id {
		chosen = id.String()
	} else if c.Selected.HasBlock {
		ui.Wrapped(ui.Muted, fmt.Sprintf("The selected landblock, %v, is not resident.", c.Selected.Block))
	}
	choices := []string{following}
	for _, block := range c.Now.View.Resident.All() {
		if len(block.Rooms) > 0 {
			choices = append(choices, block.ID.String())
		}
	}
	imgui.SetNextItemWidth(ui.Px(136))
	if picked, ok := ui.Combo("landblock", chosen, choices); ok {
		c.Run(pick(picked == following, "select none", "select landblock "+picked))
	}
	ui.Tip("The resident landblocks that have rooms. A click on any cell or landblock in another panel chooses one too.")
}

func (p *hydrationPanel) drawRooms(c *Context, block *land.Block) {
	if p.census.of != block {
		p.census = takeCensus(block)
	}
	rows := pick(p.onlyFlawed, p.census.flawed, p.census.all)
	imgui.SameLine()
	ui.Text(ui.Count(len(block.Rooms), "room"))
	width := ui.ButtonWidth("Flaws only") + ui.Px(12)
	ui.Beside(width)
	ui.AlignRight(width)
	ui.Checkbox("Flaws only", &p.onlyFlawed, "Lists only the rooms that lack some part")
	ui.Legend(p.census.keys...)

	style := mapStyle{
		Color: func(room *land.Room) ui.Color { return hydrationOf(room).Color },
		Tip:   func(room *land.Room) string { return hydrationOf(room).Text },
	}
	// Side by side where there is room for the table, and else the map on top.
	room := imgui.ContentRegionAvail()
	if spare := room.X - ui.Px(290); spare >= ui.Px(70) {
		p.plan.Draw(c, block, ui.V(max(spare-ui.Px(40), min(spare, room.Y)), max(room.Y, ui.RowsHeight(3))), style)
		imgui.SameLine()
	} else {
		p.plan.Draw(c, block, ui.V(0, max(room.Y/2, ui.Px(90))), style)
	}
	p.drawTable(c, rows)
}

func (p *hydrationPanel) drawTable(c *Context, rows []*land.Room) {
	table := ui.Table{ID: "rooms", Rows: len(rows), Columns: []ui.Column{
		{Title: "Cell", Fit: "0x00000000", Help: "The player's is tinted"},
		{Title: "Vis", Fit: "yes", Help: "Visibility node: the portal flood can enter the room"},
		{Title: "Solid", Fit: "yes", Help: "Collision record: bodies can be in the room"},
		{Title: "Contains", Help: "Containment: not loaded, loaded with no root, or loaded with a root. Only the first makes a room unavailable."},
		{Title: "Mesh", Fit: "yes", Help: "It has something to draw. A room needs none to be solid or seen through."},
	}}
	var failed world.CellID
	if t := &c.Now.Teleport; t.Outcome == frame.Impossible && !c.Now.Player.Indoors {
		failed = t.Destination
	}
	if focus := cmp.Or(c.Selected.Cell, failed, c.Now.Player.Cell); focus != p.revealed {
		if i := slices.IndexFunc(rows, func(room *land.Room) bool { return room.ID == focus }); i >= 0 {
			p.revealed = focus
			if !imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows) || p.plan.Area.Contains(imgui.MousePos()) {
				table.Reveal = i + 1
			}
		}
	}
	has := func(part bool, lacking ui.Color) {
		ui.Next()
		if part {
			ui.Dim("yes")
		} else {
			ui.Colored(lacking, "no")
		}
	}
	table.Draw(func(i int) {
		room := rows[i]
		if room.ID == c.Now.Player.Cell {
			ui.Tint(ui.Accent)
		}
		c.cellLink(room.ID)
		has(room.HasVisibility(), ui.Bad)
		has(room.HasCollision(), ui.Bad)
		ui.Next()
		switch room.Containment() {
		case land.HasRoot:
			ui.Dim("root")
		case land.NoRoot:
			ui.Colored(ui.Warn, "no root")
			ui.Tip(noRootHelp)
		case land.NotLoaded:
			ui.Colored(ui.Bad, "not loaded")
			ui.Tip(fmt.Sprintf("Its record, or that of its shape, is %v.", room.State))
		}
		has(room.HasMesh, ui.Accent)
	})
}
