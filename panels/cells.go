package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"Cells", "The viewer's cell beside the player's, and what each decides", func() view { return cellsPanel{} }})
}

type cellsPanel struct{}

func (cellsPanel) Draw(c *Context) {
	if !c.inWorld() {
		ui.Empty("There are no cells until the player is in the world.")
		return
	}
	viewer, player := &c.Now.Viewer, &c.Now.Player
	if why := sight.Void(c.Now); why != "" {
		ui.Chip(ui.Bad, "void")
		ui.Value("flood.void")
		ui.Tip("The place that the eye is in is not drawn")
		c.Sentence(ui.Warn, why)
	}
	ui.Facts("cells", 2, func() {
		ui.Fact("", "")
		drawWhoAndSide(ui.Violet, "Viewer", viewer.Indoors, "The camera, swept from the player's head to where it wants to be. Its cell is the one in which that sweep ended.")
		ui.Value("viewer.indoors")
		ui.Next()
		drawWhoAndSide(ui.Ink, "Player", player.Indoors, "The body. Only its own movement changes its cell.")
		ui.Value("player.indoors")
		ui.Fact("Cell", "")
		c.cellLink(viewer.Cell)
		ui.Value("viewer.cell")
		ui.Next()
		c.cellLink(player.Cell)
		ui.Value("player.cell")
		ui.Fact("At", "Metres east, north and up in the cell's landblock")
		ui.Text(shortPosition(viewer.Pos))
		ui.Value("viewer.pos")
		ui.Next()
		ui.Text(shortPosition(player.Pos))
		ui.Value("player.pos")
		ui.Fact("Decides", "The viewer decides what is drawn, and the player how it is lit and what stays loaded")
		drawDecisions(viewerDecisions(c.Now))
		ui.Next()
		drawDecisions(playerDecisions(c.Now))
	})

	ui.Heading("History", "Each cell has a colour of its own, so a flap shows as stripes. Click to pause on a frame.")
	drawCellStrip(c, "viewer", func(s *frame.Snapshot) world.CellID { return s.Viewer.Cell })
	drawCellStrip(c, "player", func(s *frame.Snapshot) world.CellID { return s.Player.Cell })
	if viewer.Changes >= manyCellChanges {
		ui.Wrapped(ui.Warn, fmt.Sprintf("The viewer cell changed %d times in the last 60 frames.", viewer.Changes))
	}
	for _, broken := range slices.Backward(c.Now.Broken) {
		if broken.Check == "flap" {
			c.button(fmt.Sprintf("Flap in frame %d", broken.Frame), "Pauses there", fmt.Sprintf("seek %d", broken.Frame))
			c.Sentence(ui.Bad, broken.Sentence)
			break
		}
	}
}

// manyCellChanges is more than a run through small rooms makes.
const manyCellChanges = 4

func drawWhoAndSide(color ui.Color, who string, indoors bool, help string) {
	ui.With(ui.Bold, func() { ui.Colored(color, who) })
	ui.Tip(help)
	imgui.SameLine()
	if indoors {
		ui.Chip(ui.Teal, "inside")
	} else {
		ui.Chip(ui.Good, "outside")
	}
}

func shortPosition(p world.Vec3) string { return fmt.Sprintf("%.1f  %.1f  %.1f", p.X, p.Y, p.Z) }

type decision struct{ text, help, expression string }

func drawDecisions(decisions []decision) {
	for _, d := range decisions {
		ui.Wrapped(ui.Ink, d.text)
		ui.Value(d.expression)
		ui.Tip(d.help)
	}
}

func viewerDecisions(now *frame.Snapshot) []decision {
	root := pick(now.Flood.Root.Indoors(), "floods from its room", "floods from outside")
	if now.Settings.FloodRoot == frame.RootPlayer {
		root = "flood root overridden"
	}
	eye := pick(now.Viewer.Blocked, "eye stopped short", "eye in the clear")
	if !now.Settings.CameraCollision {
		eye = "eye not collided"
	}
	return []decision{
		{root, "The portal flood starts in the viewer's cell, unless the setting flood_root says otherwise", "flood.root"},
		{pick(now.Flood.Outside, "landscape in view", "landscape hidden"), "From inside, the landscape shows only through exits", "flood.outside"},
		{eye, "The projection and each portal's side test use the collided eye", "viewer.blocked"},
	}
}

func playerDecisions(now *frame.Snapshot) []decision {
	seen := now.Player.SeenOutside
	return []decision{
		{pick(seen, "seen from outside", "sealed from outside"), "Whether the player's cell is outdoors, or a room that is marked as seen from there", "player.seen_outside"},
		{pick(seen, "sunlight on", "indoor ambient"), "Lighting follows the player, so that it does not flicker as the camera swings through a door", "player.seen_outside"},
		{pick(now.Stream.Collapsed, "landscape dropped", "landscape kept"), "In a sealed room, streaming collapses to its landblock", "stream.collapsed"},
	}
}

// cellColor gives neighbouring ids far-apart hues.
func cellColor(cell world.CellID) ui.Color {
	palette := [...]ui.Color{ui.Accent, ui.Warn, ui.Teal, ui.Bad, ui.Good, ui.Violet, ui.Ink}
	if cell == 0 {
		return ui.Raised
	}
	return palette[cell%world.CellID(len(palette))].Mix(ui.Ground, 0.15+0.15*float32(cell/world.CellID(len(palette))%3))
}

// drawCellStrip marks every change of cell, so that one which lasts a frame still shows.
func drawCellStrip(c *Context, name string, cellOf func(*frame.Snapshot) world.CellID) {
	ui.With(ui.Small, func() { ui.Dim(name) })
	imgui.SameLineV(ui.Px(52), 0)
	area := ui.Canvas(name, ui.V(0, ui.Px(13)))
	ui.Value(name + ".cell")
	history := c.History
	if len(history) == 0 {
		return
	}
	list, step := imgui.WindowDrawList(), area.Width()/float32(len(history))
	column := func(from, to int, color ui.Color) {
		left := area.Min.X + step*float32(from)
		list.AddRectFilled(ui.V(left, area.Min.Y), ui.V(max(area.Min.X+step*float32(to), left+1), area.Max.Y), color.U32())
	}
	var changes []int
	start := 0
	for i := 1; i <= len(history); i++ {
		if i == len(history) || cellOf(history[i]) != cellOf(history[start]) {
			column(start, i, cellColor(cellOf(history[start])))
			changes, start = append(changes, start), i
		}
	}
	for _, i := range changes[1:] {
		column(i, i, ui.Ground)
	}
	if cursor := c.cursor(); cursor > 0 {
		column(cursor-1, cursor-1, ui.White)
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		i := min(max(int((imgui.MousePos().X-area.Min.X)/step), 0), len(history)-1)
		ui.Tooltip(fmt.Sprintf("Frame %d\nViewer %v\nPlayer %v\n%s of the %s's cell in %s", history[i].Frame, history[i].Viewer.Cell, history[i].Player.Cell,
			ui.Count(len(changes)-1, "change"), name, ui.Count(len(history), "frame")))
		if imgui.IsItemActive() {
			c.seek(history[i].Frame)
		}
	}
}
