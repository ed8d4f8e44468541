package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

func init() {
	register(kind{"Map", "The landblock from above, with the player, the viewer and the flood", func() view { return &mapPanel{follow: true} }})
}

type mapPanel struct {
	plan   blockMap
	follow bool
	placed world.Vec3   // where following last put the middle; anywhere else, the user has dragged it
	shown  world.CellID // the selection that was last brought into view
}

// followSpan is how many metres the map shows when it starts to follow the viewer.
const followSpan = 110

func (p *mapPanel) Draw(c *Context) {
	view := &c.Now.View
	if view.Flood == nil {
		ui.Empty("There is no map until the world is drawn.")
		return
	}
	block := view.Blocks.Block(view.Camera.Cell.Landblock())
	if selected := view.Blocks.Block(c.Selected.Block); c.Selected.HasBlock && selected != nil && len(selected.Rooms) > 0 {
		block = selected
	}
	if block == nil {
		ui.Empty(fmt.Sprintf("Landblock %v is not resident.", view.Camera.Cell.Landblock()))
		return
	}
	p.drawControls(c, block)
	depths, root := floodDepths(view.Flood), view.Blocks.Room(view.Flood.Root)
	listed := map[world.CellID]bool{}
	if root != nil {
		for _, cell := range root.Visible {
			listed[cell] = true
		}
	}
	ui.Legend(append(depthLegend(), ui.Key{Color: mapListed, Text: "listed"}, ui.Key{Color: mapUnlisted, Text: "other"})...)
	ui.Tip("Rooms by their depth in the flood; those that are on the root's visible list and were not reached; and the rest")
	p.plan.Draw(c, block, ui.V(0, 0), mapStyle{
		Color: func(room *land.Room) ui.Color {
			if depth, reached := depths[room.ID]; reached {
				return depthColor(depth)
			} else if listed[room.ID] {
				return mapListed
			}
			return mapUnlisted
		},
		Tip:  func(room *land.Room) string { return sight.Cell(c.Now, room.ID).Sentence },
		Over: func() { p.drawOver(c, block.ID) },
	})
}

var mapListed, mapUnlisted = ui.Ink.Mix(ui.Muted, 0.5), ui.Muted.Mix(ui.Ground, 0.4)

func (p *mapPanel) drawControls(c *Context, block *land.Block) {
	m, eye := &p.plan, c.Now.View.Camera
	imgui.AlignTextToFramePadding()
	c.blockLink(block.ID)
	imgui.SameLine()
	ui.Dim(ui.Count(len(block.Rooms), "room"))
	ui.Beside(ui.ButtonWidth("Follow") + ui.Px(16))
	restart := ui.Checkbox("Follow", &p.follow, "Keeps the viewer in the middle. The wheel zooms, and a drag pans.") || m.block != block.ID
	ui.Beside(ui.ButtonWidth("Fit"))
	home := block.ID == eye.Cell.Landblock()
	if refitted := home && !m.moved && !restart; ui.Button("Fit", "Shows the whole landblock") || refitted {
		p.follow, m.moved = false, false
	}
	if dragged := home && !restart && m.Middle != p.placed && imgui.IsMouseDragging(imgui.MouseButtonLeft); dragged {
		p.follow = false
	}
	if p.follow && home {
		if restart {
			room := imgui.ContentRegionAvail()
			m.Zoom = max(min(room.X, room.Y), ui.Px(100)) / followSpan
		}
		m.block, m.moved, m.Middle, p.placed = block.ID, true, eye.Origin, eye.Origin
	}
	if cell := c.Selected.Cell; cell != p.shown {
		p.shown = cell
		if room := block.Room(cell); room != nil && m.moved && m.Area.Width() > 0 && !m.Area.Contains(m.Point(room.Bounds.Center())) {
			p.follow, m.Middle = false, room.Bounds.Center()
		}
	}
}

func (p *mapPanel) drawOver(c *Context, block world.LandblockID) {
	view, list := &c.Now.View, imgui.WindowDrawList()
	point := func(in world.LandblockID, at world.Vec3) imgui.Vec2 { return p.plan.Point(at.Add(in.OriginIn(block))) }
	home, eye := view.Camera.Cell.Landblock(), view.Camera.Origin
	edge := func(x float32) imgui.Vec2 {
		return point(home, eye.Add(view.Camera.Ray(vis.Point{X: x}).Flat().Unit().Scale(ui.Px(44)/p.plan.Zoom)))
	}
	ui.Polygon([]imgui.Vec2{point(home, eye), edge(-1), edge(-0.4), edge(0.4), edge(1)}, ui.Violet.Alpha(0.22), ui.Violet.Alpha(0.7), 1)

	for _, test := range floodTests(view.Flood) {
		for _, face := range testedFaces(view.Blocks, test) {
			corners := slice.Map(face.Corners, func(corner world.Vec3) imgui.Vec2 { return point(test.From.Landblock(), corner) })
			for i := range corners {
				list.AddLineV(corners[i], corners[(i+1)%len(corners)], verdictColor(test.Verdict).U32(), min(max(p.plan.Zoom/2, 1), ui.Px(2)))
			}
		}
	}
	if answer, ok := selectedAnswer(c); ok {
		from := point(home, eye)
		for _, step := range answer.Path {
			if faces := testedFaces(view.Blocks, step); len(faces) > 0 && len(faces[0].Corners) > 0 {
				to := point(step.From.Landblock(), faces[0].Center())
				list.AddLineV(from, to, ui.White.U32(), 1)
				list.AddCircleFilled(to, ui.Px(2), ui.White.U32())
				from = to
			}
		}
	}
	p.drawObjects(c, point)
	if o := c.Viewport.Scene.Observer; o != nil {
		list.AddCircle(point(o.Cell.Landblock(), o.Origin), ui.Px(4), ui.Warn.U32())
	}
}

// drawObjects puts a dot on each object, and takes the pointer from the room under the one that it is on.
func (p *mapPanel) drawObjects(c *Context, point func(world.LandblockID, world.Vec3) imgui.Vec2) {
	const most = 2000
	list, objects, hovered := imgui.WindowDrawList(), c.Now.Entities.Objects, imgui.IsItemHovered()
	var dots []imgui.Vec2
	var ids []world.ObjectID
	for i := 0; i < len(objects) && len(dots) < most; i++ {
		o := &objects[i]
		at := point(o.Position.Cell.Landblock(), o.Position.Origin)
		if o.Position.Cell == 0 || o.ID == c.Now.Player.ID || !p.plan.Area.Contains(at) {
			continue
		}
		color := pick(o.Status == entity.Present, ui.Warn, ui.Bad)
		half := ui.V(ui.Px(1.5), ui.Px(1.5)).Mul(min(p.plan.Zoom/2, 1))
		list.AddRectFilled(at.Sub(half), at.Add(half), color.U32())
		if o.ID == c.Selected.Object {
			list.AddCircle(at, ui.Px(5), ui.White.U32())
		}
		dots, ids = append(dots, at), append(ids, o.ID)
	}
	i := slices.IndexFunc(dots, func(at imgui.Vec2) bool { return ui.Rect{Min: at, Max: at}.Inset(-ui.Px(3)).Contains(imgui.MousePos()) })
	if p.plan.covered = hovered && i >= 0; p.plan.covered {
		ui.Tooltip(sight.Object(c.Now, ids[i]).Sentence)
		if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			c.Runf("select object %v", ids[i])
		}
	}
}
