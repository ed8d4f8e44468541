package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/layouts"
	"portalscope/panels/ui"
)

// menuBar keeps nothing: it ticks what other parts show.
type menuBar struct {
	*shared
	docks *docks
	hud   *hudLayer
	view  *viewport
}

func (m *menuBar) draw() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	menu("File", m.drawFileMenu)
	menu("Places", m.drawPlacesMenu)
	menu("Recall", func() {
		for _, r := range recalls {
			m.item(r.title, "recall "+r.word, false)
		}
	})
	menu("View", m.drawViewMenu)
	menu("Panels", m.drawPanelsMenu)
	menu("Layout", m.drawLayoutMenu)
	menu("Help", func() {
		m.item("Take the tour", "tour", false)
		m.item("Keys", "settings keys", false)
		if m.item("Commands", "help", false) {
			m.Run("panel " + consoleWindow)
		}
		m.item("Check the files and the graphics...", "doctor", false)
	})
	m.drawWhereabouts()
	imgui.EndMainMenuBar()
}

func menu(title string, draw func()) {
	open := imgui.BeginMenu(title)
	if !open {
		ui.Name(title)
		return
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(8))
	draw()
	imgui.PopStyleVar()
	imgui.EndMenu()
}

// item is a menu entry that gives a line, and shows the key that gives the same.
func (m *menuBar) item(title, line string, ticked bool) bool {
	chosen := imgui.MenuItemBoolV(title, m.keyFor(line), ticked, true)
	ui.Name(title)
	if chosen {
		m.Run(line)
	}
	return chosen
}

func (m *menuBar) drawFileMenu() {
	m.item("Log in...", "login", false)
	m.item("Open DAT files...", "open", false)
	m.item("Open a recording or a capture...", "replay", false)
	m.item("Compare with a recording...", "versus", false)
	if m.host.Replaying() {
		m.item("Close the recording", "reconnect", false)
	}
	imgui.Separator()
	m.item("Save a bug file...", "report", false)
	m.item("Save as regression test...", "regression", false)
	m.item("Save a screenshot", "screenshot", false)
	imgui.Separator()
	m.item("Settings", "settings", false)
	imgui.Separator()
	ui.Disabled(m.host.Latest().Login.Stage != frame.InWorld || m.host.Watching(), func() { m.item("Log off", "logoff", false) })
	m.item("Quit", "exit", false)
}

func (m *menuBar) drawPlacesMenu() {
	places := m.host.Places()
	for i, place := range places {
		imgui.PushIDInt(int32(i))
		if ui.Choice(place.Name, false) {
			m.Run(script.Line(frame.Command{Verb: frame.DoTeleport, Location: place.Location}))
		}
		imgui.PopID()
	}
	if len(places) == 0 {
		ui.Dim("This world names no places.")
	}
	imgui.Separator()
	m.item("Map of the world", "panel World", false)
	m.item("Paste a location...", "panel Teleport", false)
	if here := m.Now.View.Player; imgui.MenuItemBoolV("Copy this location", "", false, here.Cell != 0) {
		imgui.SetClipboardText(here.String())
	}
}

func (m *menuBar) drawViewMenu() {
	camera := m.host.Settings().Camera
	m.item("First person", "toggle first_person", camera == frame.FirstPerson)
	m.item("From above", "toggle overhead", camera == frame.Overhead)
	m.item("The player's HUD", "toggle hud", m.hud.isWhole())
	m.item("Names over objects", "toggle names", m.view.names)
	imgui.Separator()
	m.item("Full screen", "toggle fullscreen", m.prefs.Fullscreen)
	m.item("Hide the workbench", "toggle workbench", false)
}

func (m *menuBar) drawPanelsMenu() {
	byName := func(a, b *dockWindow) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	for _, w := range slices.SortedFunc(slices.Values(m.docks.windows), byName) {
		if w.visible {
			m.item(w.name, "close "+w.name, true)
		} else {
			m.item(w.name, "panel "+w.name, w.open)
		}
		ui.Tip(w.help)
	}
}

func (m *menuBar) drawLayoutMenu() {
	for _, layout := range layouts.All() {
		m.item(layout.Name, "layout "+layout.Name, layout.Name == m.docks.layout.Name)
		ui.Tip(layout.Help)
	}
	imgui.Separator()
	m.item("Reset this layout", "layout reset", false)
	ui.Tip("Forgets your changes to it")
}

// drawWhereabouts says who is playing where, at the right of the menu bar.
func (m *menuBar) drawWhereabouts() {
	now := m.Now
	dot, text := ui.Warn, now.Login.Status
	switch now.Login.Stage {
	case frame.InWorld:
		dot, text = ui.Good, now.Login.Character+" on "+now.Login.World
		if at := now.View.Player; at.Cell != 0 {
			text += " · " + cmp.Or(at.MapText(1), "indoors")
		}
	case frame.Offline:
		dot, text = ui.Bad, "Offline"
	}
	text = ui.Shorten(strings.Join(strings.Fields(text), " "), 80)
	if spare := imgui.ContentRegionAvail().X - ui.Measure(text).X - ui.Px(18); spare > 0 {
		at := imgui.CursorScreenPos().Add(ui.V(spare, ui.Px(4)))
		imgui.WindowDrawList().AddCircleFilled(at.Add(ui.V(ui.Px(4), imgui.TextLineHeight()/2+0.5)), ui.Px(4), dot.U32())
		ui.Paint(at.Add(ui.V(ui.Px(14), 0)), ui.Muted, text)
	}
}
