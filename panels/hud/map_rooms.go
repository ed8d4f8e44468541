package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Explored is the rooms that a character has stood in or seen, by landblock.
type Explored map[world.LandblockID]map[world.CellID]bool

// Add notes a room.
func (e Explored) Add(room world.CellID) {
	block := room.Landblock()
	if e[block] == nil {
		e[block] = map[world.CellID]bool{}
	}
	e[block][room] = true
}

// explore notes the player's room and those in view from indoors, whether or not the map is open.
func (h *HUD) explore() {
	now := h.now
	if now.Teleport.InTransit || !now.Player.Cell.Valid() {
		return
	}
	if !h.underground(playerAt(now)) {
		h.lastOnLand = playerAt(now)
	}
	if !now.Player.Indoors || h.c.Explored == nil {
		return
	}
	h.c.Explored.Add(now.Player.Cell)
	if now.View.Flood == nil || !now.Viewer.Indoors {
		return
	}
	for view := range now.View.Flood.Views {
		for _, visit := range view.Rooms {
			h.c.Explored.Add(visit.Cell)
		}
	}
}

// The colours of the plan.
const (
	floorColor, wallColor           ui.Color = 0x5B5343FF, 0xD9CBA8FF
	otherFloorColor, otherWallColor ui.Color = 0x23252BFF, 0x4B4A48FF
	unexploredColor                          = ui.Accent
)

func (v *mapView) drawRooms(h *HUD) {
	l, me := v.lens(), playerAt(h.now)
	block := h.now.View.Resident.Block(me.Cell.Landblock())
	if block == nil || !h.now.Player.Indoors {
		nothing(l.Area, "Rooms are drawn here as you explore them.")
		return
	}
	explored, whole := h.c.Explored[block.ID], world.EmptyBox().Grow(chart.OnGround(me))
	// The player's storey is what the middle of their body is in.
	level, origin := me.Origin.Z+1, block.ID.OriginIn(0)
	var storey, others []*chart.Footprint
	for i, rooms := 0, chart.PlanOf(block).Rooms; i < len(rooms); i++ {
		switch room := &rooms[i]; {
		case !explored[room.ID]:
			continue
		case room.Box.Min.Z <= level && level <= room.Box.Max.Z:
			storey = append(storey, room)
		default:
			others = append(others, room)
		}
		whole = whole.Grow(rooms[i].Box.Min.Add(origin)).Grow(rooms[i].Box.Max.Add(origin))
	}
	hovered, clicked := v.steer(chart.OnGround(me), whole, roomsZoom)
	v.paintStorey(others, explored, otherFloorColor, otherWallColor)
	v.paintStorey(storey, explored, floorColor, wallColor)
	v.drawMarks(h, func(at world.Position) bool { return explored[at.Cell] })
	v.drawOver()
	key := l.Area.Inset(px(6))
	key = cutBottom(&key, 14)
	small.write(cutRight(&key, small.width("Unexplored")), flushRight, ink, "Unexplored")
	at := cutRight(&key, 16).Centre()
	imgui.WindowDrawList().AddCircleFilled(at, px(3), unexploredColor.U32())
	v.answer(h, hovered, clicked)
}

// paintStorey draws rooms with their walls, opens those at each doorway, and dots the ones that lead on.
func (v *mapView) paintStorey(rooms []*chart.Footprint, explored map[world.CellID]bool, floor, wall ui.Color) {
	const smallestWalled = 4 // pixels
	l, list := v.lens(), imgui.WindowDrawList()
	var walled []*chart.Footprint
	for _, room := range rooms {
		if !v.inView(room.ID.Landblock(), room.Box) {
			continue
		}
		corners := onLens(l, room.ID.Landblock(), room.Outline)
		if (room.Box.Max.X-room.Box.Min.X)*l.Zoom < px(smallestWalled) {
			ui.Polygon(corners, floor.Mix(wall, 0.5), 0, 0)
			continue
		}
		ui.Polygon(corners, floor, wall, px(1))
		ui.NameArea("room "+room.ID.String(), l.Rect(room.Box))
		walled = append(walled, room)
	}
	var unexplored []imgui.Vec2
	for _, room := range walled {
		for i := range room.Room.Portals {
			portal := &room.Room.Portals[i]
			ends := onLens(l, room.ID.Landblock(), doorway(portal))
			if len(ends) == 0 {
				continue
			}
			if max(portal.Plane.N.Z, -portal.Plane.N.Z) < 0.5 {
				along := ends[1].Sub(ends[0]).Mul(0.04) // spares the walls' corners
				list.AddLineV(ends[0].Add(along).Sub(ui.V(0.5, 0.5)), ends[1].Sub(along).Sub(ui.V(0.5, 0.5)), floor.U32(), px(3))
			}
			if !portal.Exit() && !explored[portal.To] {
				unexplored = append(unexplored, ends[0].Add(ends[1]).Mul(0.5))
			}
		}
	}
	for _, at := range unexplored {
		list.AddCircleFilled(at, px(3), unexploredColor.Mix(floor, 0.15).U32())
		ui.NameArea("way on", ui.Rect{Min: at, Max: at})
	}
}

// doorway is the two corners of a portal that are farthest apart from above.
func doorway(portal *land.Portal) (ends []world.Vec3) {
	var longest float32
	for i, a := range portal.Corners {
		for _, b := range portal.Corners[:i] {
			if length := a.Sub(b).Flat().Len(); length > longest {
				ends, longest = []world.Vec3{a, b}, length
			}
		}
	}
	return ends
}

func (v *mapView) inView(block world.LandblockID, box world.Box) bool {
	origin := block.OriginIn(0)
	return v.lens().Rect(world.Box{Min: box.Min.Add(origin), Max: box.Max.Add(origin)}).Overlaps(v.lens().Area)
}

// onLens is where points of a landblock are on the screen.
func onLens(l *chart.Lens, block world.LandblockID, points []world.Vec3) []imgui.Vec2 {
	return slice.Map(points, func(p world.Vec3) imgui.Vec2 { return l.Point(p.Add(block.OriginIn(0))) })
}
