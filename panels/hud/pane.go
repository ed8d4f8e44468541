package hud

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
)

// paneKind names one of the HUD's movable windows.
type paneKind int

const (
	inventoryPane paneKind = iota
	sheetPane
	bookPane
	containerPane
	shopPane
	examinePane
	menuPane
	paneKinds
)

// shutBy names, for the word shut, the panes that the game opens and closes. The rest are the player's.
var shutBy = map[paneKind]string{containerPane: "container", shopPane: "vendor", examinePane: "examination"}

// pane is where a window stands.
type pane struct {
	wanted, shown bool
	subject       world.ObjectID // of one of the game's panes
	area          ui.Rect
	bounds        ui.Rect // the picture for which it was placed
	moved         bool    // by the player, and so it comes back to the same place
	rank          int     // the highest is in front
}

const (
	titleHeight = 36
	panePadding = 12
	// A pane keeps off the quick bar, unless that would leave it too short to use.
	footHeight   = 74
	shortestPane = 352
)

// paneWidth has room for a grid of items and its scroll bar.
func paneWidth() float32 { return gridColumns*slotPitch() + px(11) + 2*px(panePadding) }

func (h *HUD) drawPanes() {
	h.followGame()
	for kind := range h.panes {
		h.panes[kind].shown = h.panes[kind].shown && h.panes[kind].wanted
	}
	for kind, draw := range [paneKinds]func(){
		inventoryPane: h.drawInventory, sheetPane: h.drawSheet, bookPane: h.drawBook, containerPane: h.drawContainer,
		shopPane: h.drawShop, examinePane: h.drawExamined, menuPane: h.drawMenu,
	} {
		if h.panes[kind].wanted {
			draw()
		}
	}
}

// followGame opens and closes the game's panes. Loot and wares bring the inventory with them.
func (h *HUD) followGame() {
	trading := func() bool { return h.panes[containerPane].wanted || h.panes[shopPane].wanted }
	was := trading()
	for kind, id := range [paneKinds]world.ObjectID{containerPane: h.now.Container.ID, shopPane: h.now.Vendor.ID, examinePane: h.now.Examined.ID} {
		if p := &h.panes[kind]; p.subject != id {
			p.subject, p.wanted = id, id != 0
		}
	}
	switch packs := &h.panes[inventoryPane]; {
	case trading() && !was && !packs.wanted && !h.narrow() && !h.c.Replaying:
		packs.wanted, h.inventory.broughtAlong = true, true
	case h.inventory.broughtAlong && (!trading() || !packs.wanted):
		packs.wanted, h.inventory.broughtAlong = false, false
	}
}

// floating is a window above the world, with nothing of ImGui's own about it.
func floating(id string, r ui.Rect, flags imgui.WindowFlags, draw func()) {
	imgui.SetNextWindowPos(r.Min)
	imgui.SetNextWindowSize(r.Max.Sub(r.Min))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(0, 0))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, ui.V(1, 1))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.BeginV("##hud "+id, nil, flags|bareWindow|unscrolled|imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVarV(3)
	draw()
	imgui.End()
}

// toFront raises the current window without taking the keyboard from the chat.
func toFront() { imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow()) }

func paintPane(r ui.Rect) {
	list := imgui.WindowDrawList()
	list.PushClipRectFullScreen()
	paintPlate(r, 1)
	list.PopClipRect()
}

var paneNames = [paneKinds]string{"inventory", "character", "spells", "container", "vendor", "examination", "menu"}

// inPane draws a pane's frame, and its content in what is left. The content's height, in
// pixels, is what it would like: a small window gives it less.
func (h *HUD) inPane(kind paneKind, title string, width, height float32, draw func(r ui.Rect)) {
	p, screen := &h.panes[kind], ui.RectAt(imgui.MainViewport().WorkPos(), imgui.MainViewport().WorkSize()).Inset(px(4))
	aboveBar := max(h.c.Area.Height()-px(12+footHeight), px(shortestPane))
	extent := ui.V(width, min(height+px(titleHeight)+px(8)+px(panePadding), aboveBar, screen.Height()))
	opening := !p.shown
	if !p.moved && (opening || p.bounds != h.c.Area) {
		p.area = h.freePlace(kind, extent)
	}
	at := ui.V(max(min(p.area.Min.X, screen.Max.X-extent.X), screen.Min.X), max(min(p.area.Min.Y, screen.Max.Y-extent.Y), screen.Min.Y))
	p.area, p.bounds, p.shown = ui.RectAt(whole(at), extent), h.c.Area, true

	floating(paneNames[kind], p.area, 0, func() {
		if opening || imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows) && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			h.raised++
			p.rank = h.raised
			toFront()
		}
		r := p.area
		paintPane(r)
		ui.NameArea(paneNames[kind]+" pane", r)
		bar := cutTop(&r, titleHeight)
		rule(r)
		cross := cutRight(&bar, titleHeight).Inset(px(6))
		t := press("close "+paneNames[kind], cross, "")
		if paintRow(cross, t, false); t.clicked {
			h.closePane(kind)
		}
		crossGlyph.paint(cross, 16, faded)
		if press("move "+paneNames[kind], bar, "").held && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
			p.area, p.moved = ui.RectAt(p.area.Min.Add(imgui.CurrentIO().MouseDelta()), extent), true
		}
		cutLeft(&bar, panePadding)
		heading.write(bar, flushLeft, gold, title)
		r = r.Inset(px(panePadding))
		r.Min.Y -= px(panePadding) - px(8)
		draw(r)
	})
}

// freePlace is the first place along its side of the picture where a pane hides no other.
func (h *HUD) freePlace(kind paneKind, extent imgui.Vec2) ui.Rect {
	room := h.c.Area.Inset(px(12))
	if kind == menuPane {
		return placed(room, middle, extent)
	}
	pivot, below := topLeft, px(136) // the vitals
	if kind == inventoryPane || kind == containerPane || kind == shopPane {
		pivot, below = topRight, px(180) // the radar
	}
	room.Min.Y += max(min(below, room.Height()-extent.Y-px(footHeight-12)), 0)
	for rest := room; rest.Width() >= extent.X; {
		r := placed(rest, pivot, extent)
		i := slices.IndexFunc(h.panes[:], func(p pane) bool { return p.shown && p != h.panes[kind] && p.area.Overlaps(r) })
		switch {
		case i < 0:
			return r
		case pivot == topRight:
			rest.Max.X = h.panes[i].area.Min.X - px(8)
		default:
			rest.Min.X = h.panes[i].area.Max.X + px(8)
		}
	}
	return placed(room, ui.V(0.5, 0), extent)
}

func (h *HUD) closePane(kind paneKind) {
	h.panes[kind].wanted = false
	if what, games := shutBy[kind]; games && !h.c.Replaying {
		h.run("shut %s", what)
	}
}

// frontPane is the open pane that was last opened or clicked, but not one that closes with another.
func (h *HUD) frontPane() (front paneKind, found bool) {
	for kind, p := range h.panes {
		along := paneKind(kind) == inventoryPane && h.inventory.broughtAlong
		if p.shown && p.wanted && !along && (!found || p.rank > h.panes[front].rank) {
			front, found = paneKind(kind), true
		}
	}
	return front, found
}
