package hud

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/internal/chart"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{
		Name: "map", New: func() view { return new(mapView) }, Order: 35, Place: onRight,
		Pages:  []Page{{"map", "f7", "Map"}},
		Button: "Map", Glyph: glyph{{1, 4, 5.5, 2, 10.5, 4, 15, 2, 15, 12, 10.5, 14, 5.5, 12, 1, 14, 1, 4}, {5.5, 2, 5.5, 12}, {10.5, 4, 10.5, 14}},
	})
}

type mapTab int

const (
	worldTab mapTab = iota
	roomsTab
)

// Zooms, in pixels to a metre before scaling.
const (
	farthestZoom, nearestZoom = 0.004, 24
	worldZoom, roomsZoom      = 0.6, 4
)

// mapView is how the world, or the rooms that have been explored, are being looked at.
type mapView struct {
	tab     mapTab
	lenses  [roomsTab + 1]chart.Lens
	roaming bool // the player has moved the map, so it no longer follows them
	inside  bool // of a dungeon, in the last frame
	typed   string
	whole   world.Box // all that the tab has to show

	tip, tipBody, tipLine string // of the mark under the pointer
}

func (v *mapView) forget() { *v = mapView{} }

func (*mapView) measure(*HUD) (string, imgui.Vec2) { return "Map", size(420, 392) }

func (v *mapView) lens() *chart.Lens { return &v.lenses[v.tab] }

func (v *mapView) draw(h *HUD, r ui.Rect) {
	if inside := h.now.Player.Indoors && !h.now.Player.SeenOutside; inside != v.inside {
		v.inside, v.roaming, v.tab = inside, false, map[bool]mapTab{true: roomsTab}[inside]
	}
	if tabs(cutTop(&r, 24), &v.tab, "World", "Dungeon") {
		v.roaming = false
	}
	cutTop(&r, 6)
	v.drawFoot(h, cutBottom(&r, 26))
	cutBottom(&r, 6)
	region("chart", r, unscrolled, func() {
		ui.Fill(r, well, 4)
		v.lens().Area, v.tip = r, ""
		if v.tab == worldTab {
			v.drawWorld(h)
		} else {
			v.drawRooms(h)
		}
		stroke(r, gold.Alpha(0.25), 4)
	})
}

// drawFoot is the ways of setting the arrow, besides a click.
func (v *mapView) drawFoot(h *HUD, r ui.Rect) {
	if button("My corpse", cutRight(&r, 84), ordinary.onlyIf(h.corpse(h.now).Check() == nil), "Points the arrow at where you last died") {
		h.run("arrow corpse")
	}
	cutRight(&r, 6)
	if h.c.Masked {
		return
	}
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	if ui.Field("destination", "Arrow to coordinates, or a name", &v.typed, r.Width()) && strings.TrimSpace(v.typed) != "" {
		h.run("arrow %s", v.typed)
		v.typed = ""
	}
}

// steer takes the pointer, and keeps a point in the middle until the map is dragged. Whole is all that there is to see.
// It reports whether the pointer is on the map, and a click that was no drag.
func (v *mapView) steer(followed world.Vec3, whole world.Box, zoom float32) (hovered, clicked bool) {
	l, unit := v.lens(), px(100)/100
	least, most := farthestZoom*unit, nearestZoom*unit
	if l.Zoom == 0 {
		l.Zoom = zoom * unit
	}
	imgui.SetNextItemAllowOverlap()
	t := press("ground", l.Area, "")
	if _, panned := l.Steer(t.Hovered, least, most); panned {
		v.roaming = true
	}
	if !v.roaming {
		l.Middle = followed
	}
	v.whole = whole
	return t.Hovered && !imgui.IsMouseDragging(imgui.MouseButtonLeft), t.Clicked && imgui.MouseDragDelta() == imgui.Vec2{}
}

var (
	plusGlyph   = glyph{{3, 8, 13, 8}, {8, 3, 8, 13}}
	minusGlyph  = glyph{{3, 8, 13, 8}}
	wholeGlyph  = glyph{{2, 6, 2, 2, 6, 2}, {10, 2, 14, 2, 14, 6}, {14, 10, 14, 14, 10, 14}, {6, 14, 2, 14, 2, 10}}
	followGlyph = glyph{{8, 2, 13, 14, 8, 11, 3, 14, 8, 2}}
)

// drawOver is the buttons and the ruler, which lie on the map.
func (v *mapView) drawOver() {
	const step = 2
	l, unit := v.lens(), px(100)/100
	corner := l.Area.Inset(px(6))
	strip := cutRight(&corner, 24)
	tool := func(name string, symbol glyph, l look) bool {
		r := cutTop(&strip, 24)
		cutTop(&strip, 4)
		t := press(name, r, name)
		ui.Fill(r, glass.Alpha(0.9), 4)
		symbol.paint(r, 13, l.paint(r, t))
		return t.Clicked
	}
	if tool("Zoom in", plusGlyph, ordinary) {
		l.Zoom = min(l.Zoom*step, nearestZoom*unit)
	}
	if tool("Zoom out", minusGlyph, ordinary) {
		l.Zoom = max(l.Zoom/step, farthestZoom*unit)
	}
	if tool("Show all", wholeGlyph, ordinary) {
		l.Fit(v.whole, farthestZoom*unit, nearestZoom*unit)
		v.roaming = true
	}
	if tool("Follow me", followGlyph, leadingIf(!v.roaming)) {
		v.roaming = false
	}
	metres, foot := l.Ruler(px(100)), cutBottom(&corner, 14)
	ui.Fill(placed(foot, ui.V(0, 0.5), ui.V(metres*l.Zoom, px(2))), ink, 0)
	foot.Min.X += metres*l.Zoom + px(5)
	small.write(foot, flushLeft, ink, distance(metres))
}

// offer makes a point of the map answer to the pointer, with the line that a click there gives.
func (v *mapView) offer(at imgui.Vec2, title, body, line string) {
	spot := ui.Rect{Min: at, Max: at}.Inset(-px(6))
	if ui.NameArea("map "+title, spot); spot.Contains(imgui.MousePos()) {
		v.tip, v.tipBody, v.tipLine = title, body, line
	}
}

// answer explains what is under the pointer, and points the arrow there on a click.
func (v *mapView) answer(h *HUD, hovered, clicked bool) {
	if hovered && v.tip != "" {
		card(v.tip, v.tipBody, "Click for an arrow.")
	}
	if clicked && v.tip != "" {
		h.c.Run(v.tipLine)
	}
}

// drawMarks draws the landmarks and fellows in range, the corpse, the arrow's goal and the player, as far as shows lets it.
func (v *mapView) drawMarks(h *HUD, shows func(world.Position) bool) {
	l, now := v.lens(), h.now
	for i := range now.Entities.Objects {
		o := &now.Entities.Objects[i]
		m := h.markOf(o)
		if (m == portalMark || m == lifestoneMark || m == fellowMark) && o.ID != now.Player.ID && onRadar(o) && shows(o.Position) {
			at := l.Point(chart.OnGround(o.Position))
			m.paint(at, TintIn(now, o), false)
			v.offer(at, o.Name, m.meaning, "arrow "+o.ID.String())
		}
	}
	if corpse := h.corpse(now); corpse.Check() == nil && shows(corpse) {
		at := l.Point(chart.OnGround(corpse))
		corpseMark.paint(at, ui.Bad, false)
		v.offer(at, "Your corpse", corpseMark.meaning, "arrow corpse")
	}
	me, list := l.Point(chart.OnGround(playerAt(now))), imgui.WindowDrawList()
	if goal := h.arrow.place.Position; h.showsArrow() && shows(goal) {
		at := l.Point(chart.OnGround(goal))
		if shows(playerAt(now)) {
			list.AddLineV(me, at, gold.Alpha(0.6).U32(), px(1))
		}
		list.AddCircleV(at, px(8), black.Alpha(0.6).U32(), 0, px(4))
		list.AddCircleV(at, px(8), gold.U32(), 0, px(2))
	}
	if shows(playerAt(now)) {
		ui.Polygon(chart.Pointer(me, now.Player.Heading, px(7)), ui.White, black, px(1))
		ui.NameArea("you", ui.Rect{Min: me, Max: me})
	}
}
