package hud

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// The dock's measures, before scaling.
const (
	largeButton, smallButton = 34, 27
	dockGap, dockPadding     = 4, 5
	drawerWidth, drawerPitch = 164, 30
	// fewestButtons are shown however little room there is, and in the workbench no more than these.
	fewestButtons = 5
)

var moreGlyph = glyph{{3, 10.5, 8, 5.5, 13, 10.5}}

// dock is the buttons that open panes. Those that do not fit are in a drawer.
type dock struct{ drawerOpen bool }

// dockGrid is how the buttons are laid out.
type dockGrid struct {
	side           float32
	columns, lines int
}

func (g dockGrid) pitch() float32 { return px(g.side) + px(dockGap) }

func (g dockGrid) size() imgui.Vec2 {
	edge := 2*px(dockPadding) - px(dockGap)
	return ui.V(float32(g.columns)*g.pitch()+edge, float32(g.lines)*g.pitch()+edge)
}

// cell counts along the bottom line first, which has the buttons that are used most.
func (g dockGrid) cell(area ui.Rect, i int) ui.Rect {
	at := ui.V(float32(i%g.columns), float32(g.lines-1-i/g.columns)).Mul(g.pitch())
	return ui.RectAt(area.Inset(px(dockPadding)).Min.Add(at), size(g.side, g.side))
}

// fitDock finds the largest buttons that leave the quick bar in the middle, or else one line of as many as do.
func (h *HUD) fitDock(room ui.Rect, buttons int) dockGrid {
	if h.c.Quiet {
		return dockGrid{smallButton, min(buttons, fewestButtons), 1}
	}
	width := (room.Width()-actionBarWidth())/2 - px(8)
	for _, g := range []dockGrid{{largeButton, buttons, 1}, {smallButton, buttons, 1}, {smallButton, (buttons + 1) / 2, 2}} {
		if !h.narrow() && g.size().X <= width {
			return g
		}
	}
	g := dockGrid{side: smallButton, lines: 1}
	g.columns = min(max(int((width-g.size().X)/g.pitch()), fewestButtons), buttons)
	return g
}

// drawDock returns the area of the buttons.
func (h *HUD) drawDock(room ui.Rect) ui.Rect {
	buttons := slice.Filter(h.allPanes(), func(p *pane) bool { return p.Button != "" })
	grid, last := h.fitDock(room, len(buttons)), len(buttons)-1
	// The last button, the menu's, keeps the corner. A nil stands for the drawer's.
	var inDrawer []*pane
	shown := slices.Insert(slices.Clone(buttons[:last]), min(grid.columns-1, last), buttons[last])
	if grid.columns*grid.lines < len(buttons) {
		inDrawer = buttons[grid.columns-2 : last]
		shown = append(shown[:grid.columns-2], nil, buttons[last])
	}
	area := placed(room, bottomRight, grid.size())
	plate("dock", area, func() {
		for i, p := range shown {
			if r := grid.cell(area, i); p == nil {
				h.drawDrawerButton(r)
			} else {
				t := h.pressPane(p, r)
				p.Glyph.paint(r, grid.side*0.53, leadingIf(p.wanted).paint(r, t))
			}
		}
	})
	if h.dock.drawerOpen = h.dock.drawerOpen && len(inDrawer) > 0; h.dock.drawerOpen {
		h.drawDrawer(room, area, inDrawer)
	}
	return area
}

// pressPane is a pane's button. It brings a covered pane to the front, and closes one that is not.
func (h *HUD) pressPane(p *pane, r ui.Rect) ui.Touch {
	help := p.Button
	if len(p.Pages) > 0 {
		help = h.withKey(help, "hud "+p.Pages[0].Name)
	}
	t := press(p.Button, r, help)
	if t.Clicked {
		p.rising = h.isCovered(p)
		p.wanted, h.dock.drawerOpen = !p.wanted || p.rising, false
	}
	if v, ok := p.view.(receiver); ok {
		h.offerDrop(r, v)
	}
	return t
}

func (h *HUD) drawDrawerButton(r ui.Rect) {
	t := press("More", r, "More")
	moreGlyph.paint(r, 15, leadingIf(h.dock.drawerOpen).paint(r, t))
	if t.Clicked {
		h.dock.drawerOpen = !h.dock.drawerOpen
	}
}

// drawDrawer lists panes by name above the dock, in as many columns as the height calls for.
func (h *HUD) drawDrawer(room, dock ui.Rect, panes []*pane) {
	room.Max.Y = dock.Min.Y - px(6)
	tallest := max(int((room.Height()-2*px(dockPadding))/px(drawerPitch)), 1)
	columns := (len(panes) + tallest - 1) / tallest
	lines := (len(panes) + columns - 1) / columns
	cell := size(drawerWidth, drawerPitch)
	area := placed(room, bottomRight, ui.V(float32(columns)*cell.X, float32(lines)*cell.Y).Add(size(2*dockPadding, 2*dockPadding)))
	if at := imgui.MousePos(); imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !area.Contains(at) && !dock.Contains(at) {
		h.dock.drawerOpen = false
	}
	ui.Overlay("##hud drawer", area, 0, func() {
		ui.ToFront()
		paintPane(area)
		ui.NameArea("drawer", area)
		for i, p := range panes {
			r := ui.RectAt(area.Inset(px(dockPadding)).Min.Add(ui.V(float32(i/lines)*cell.X, float32(i%lines)*cell.Y)), cell)
			paintRow(r, h.pressPane(p, r), p.wanted)
			p.Glyph.paint(cutLeft(&r, drawerPitch), 15, gold)
			plain.write(r, flushLeft, ink, p.Button)
		}
	})
}
