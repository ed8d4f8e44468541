package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// pane is one of the HUD's movable windows.
type pane struct {
	kind
	view view

	wanted, shown bool
	broughtAlong  bool           // it opened with another pane, and closes with it
	subject       world.ObjectID // of one of the game's panes
	area          ui.Rect
	bounds        ui.Rect    // the picture for which it was placed
	moved         bool       // by the player, and so it comes back to the same place
	share         imgui.Vec2 // where that is: its corner, in parts of the picture
	rising        bool       // it is to come to the front
	rank          int        // the highest is in front
}

const (
	titleHeight = 36
	panePadding = 12
	// A pane keeps off the quick bar, unless that would leave it too short to use.
	footHeight   = 81
	shortestPane = 352
)

// paneWidth has room for a grid of items and its scroll bar.
func paneWidth() float32 { return gridColumns*slotPitch() + px(11) + 2*px(panePadding) }

// betweenFixtures shortens a pane's content, which must scroll, so that it covers neither the vitals nor the bars.
// Spare is more to leave free at the foot, before scaling.
func (h *HUD) betweenFixtures(height, spare float32) float32 {
	const frame, least = titleHeight + 8 + panePadding, 220
	return min(height, max(h.c.Area.Height()-px(12+belowVitals+frame+footHeight+spare), px(least)))
}

// allPanes makes one of each kind when they are first needed.
func (h *HUD) allPanes() []*pane {
	if h.panes == nil {
		h.panes = slice.Map(registry, func(k kind) *pane { return &pane{kind: k, view: k.New()} })
	}
	return h.panes
}

// pane takes the name of a registered kind.
func (h *HUD) pane(name string) *pane {
	return slice.First(h.allPanes(), func(p *pane) bool { return p.Name == name })
}

// turnTo opens one of the pane's pages, or closes the pane if it shows that page.
func (p *pane) turnTo(page int) {
	showing := p.wanted
	if v, ok := p.view.(tabbed); ok {
		showing = showing && *v.frontTab() == page
		*v.frontTab() = page
	}
	p.wanted = !showing
}

func (h *HUD) drawOpenPanes() {
	for _, p := range h.allPanes() {
		p.shown = p.shown && p.wanted
	}
	for _, p := range h.allPanes() {
		if p.wanted {
			h.drawPane(p)
		}
	}
}

// followGame opens and closes the game's panes, and the inventory with those that bring it.
func (h *HUD) followGame() {
	var wasNeeded, needed bool
	for _, p := range h.allPanes() {
		wasNeeded = wasNeeded || p.BringsInventory && p.wanted
		if p.Subject != nil && p.Subject(h.now) != p.subject {
			p.subject = p.Subject(h.now)
			p.wanted = p.subject != 0
		}
		needed = needed || p.BringsInventory && p.wanted
	}
	switch packs := h.pane(inventoryPane); {
	case needed && !wasNeeded && !packs.wanted && !h.narrow() && !h.c.Replaying:
		packs.wanted, packs.broughtAlong = true, true
	case packs.broughtAlong && (!needed || !packs.wanted):
		packs.wanted, packs.broughtAlong = false, false
	}
}

func paintPane(r ui.Rect) {
	list := imgui.WindowDrawList()
	list.PushClipRectFullScreen()
	paintPlate(r, 1)
	list.PopClipRect()
}

// drawPane draws a pane's frame, and its view in what is left.
func (h *HUD) drawPane(p *pane) {
	title, content := p.view.measure(h)
	screen := ui.RectAt(imgui.MainViewport().WorkPos(), imgui.MainViewport().WorkSize()).Inset(px(4))
	aboveBar := max(h.c.Area.Height()-px(12+footHeight), px(shortestPane))
	extent := ui.V(min(content.X, screen.Width()), min(content.Y+px(titleHeight)+px(8)+px(panePadding), aboveBar, screen.Height()))
	opening := !p.shown
	if opening || p.bounds != h.c.Area {
		p.area = h.placeOf(p, extent)
	}
	p.area, p.bounds, p.shown = within(ui.RectAt(p.area.Min, extent), screen), h.c.Area, true

	ui.Overlay("##hud "+p.Name, p.area, 0, func() {
		if opening || p.rising || imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows) && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			h.raised++
			p.rank, p.rising = h.raised, false
			ui.ToFront()
		}
		r := p.area
		paintPane(r)
		ui.NameArea(p.Name+" pane", r)
		bar := cutTop(&r, titleHeight)
		rule(r)
		cross := cutRight(&bar, titleHeight).Inset(px(6))
		t := press("close "+p.Name, cross, "")
		paintRow(cross, t, false)
		if t.Clicked {
			h.closePane(p)
		}
		crossGlyph.paint(cross, 16, faded)
		if press("move "+p.Name, bar, "").Held && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
			h.move(p, within(ui.RectAt(p.area.Min.Add(imgui.CurrentIO().MouseDelta()), extent), screen))
		}
		cutLeft(&bar, panePadding)
		heading.write(bar, flushLeft, gold, title)
		r = r.Inset(px(panePadding))
		r.Min.Y -= px(panePadding) - px(8)
		p.view.draw(h, r)
	})
}

func (h *HUD) closePane(p *pane) {
	p.wanted = false
	if p.Subject != nil && !h.c.Replaying {
		h.run("shut %s", p.Name)
	}
}

// frontPane is the open pane that was last opened or clicked, but not one that closes with another. It may be nil.
func (h *HUD) frontPane() (front *pane) {
	for _, p := range h.panes {
		if p.shown && p.wanted && !p.broughtAlong && (front == nil || p.rank > front.rank) {
			front = p
		}
	}
	return front
}
