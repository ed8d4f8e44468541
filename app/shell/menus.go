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

func (b *bench) drawMenus() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	menu("File", b.drawFileMenu)
	menu("Places", b.drawPlacesMenu)
	menu("Recall", func() {
		for _, r := range recalls {
			b.item(r.title, "recall "+r.word, false)
		}
	})
	menu("View", b.drawViewMenu)
	menu("Panels", b.drawPanelsMenu)
	menu("Layout", b.drawLayoutMenu)
	menu("Help", func() {
		b.item("Take the tour", "tour", false)
		b.item("Keys", "settings keys", false)
		if b.item("Commands", "help", false) {
			b.run("panel " + consoleWindow)
		}
	})
	b.drawWhereabouts()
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
func (b *bench) item(title, line string, ticked bool) bool {
	chosen := imgui.MenuItemBoolV(title, b.keys.keyFor(line), ticked, true)
	ui.Name(title)
	if chosen {
		b.run(line)
	}
	return chosen
}

func (b *bench) drawFileMenu() {
	b.item("Log in...", "login", false)
	b.item("Open DAT files...", "open", false)
	b.item("Open a recording or a capture...", "replay", false)
	if b.host.Replaying() {
		b.item("Close the recording", "reconnect", false)
	}
	imgui.Separator()
	b.item("Save a bug file", "bugfile", false)
	b.item("Save as regression test...", "regression", false)
	b.item("Save a screenshot", "screenshot", false)
	imgui.Separator()
	b.item("Settings", "settings", false)
	imgui.Separator()
	ui.Disabled(b.host.Latest().Login.Stage != frame.InWorld, func() { b.item("Log off", "logoff", false) })
	b.item("Quit", "quit", false)
}

func (b *bench) drawPlacesMenu() {
	places := b.host.Places()
	for i, place := range places {
		imgui.PushIDInt(int32(i))
		if ui.Choice(place.Name, false) {
			b.run(script.Line(frame.Command{Verb: frame.DoTeleport, Location: place.Location}))
		}
		imgui.PopID()
	}
	if len(places) == 0 {
		ui.Dim("This world names no places.")
	}
	imgui.Separator()
	b.item("Paste a location...", "panel Teleport", false)
	if here := b.context.Now.View.Player; imgui.MenuItemBoolV("Copy this location", "", false, here.Cell != 0) {
		imgui.SetClipboardText(here.String())
	}
}

func (b *bench) drawViewMenu() {
	camera := b.host.Settings().Camera
	b.item("First person", "toggle first_person", camera == frame.FirstPerson)
	b.item("From above", "toggle overhead", camera == frame.Overhead)
	b.item("The player's HUD", "toggle hud", b.hudIsWhole())
	b.item("Names over objects", "toggle names", b.view.names)
	imgui.Separator()
	b.item("Full screen", "toggle fullscreen", b.prefs.Fullscreen)
	b.item("Hide the workbench", "toggle workbench", false)
}

func (b *bench) drawPanelsMenu() {
	byName := func(a, b *deskWindow) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	for _, w := range slices.SortedFunc(slices.Values(b.desk.windows), byName) {
		if w.visible {
			b.item(w.name, "close "+w.name, true)
		} else {
			b.item(w.name, "panel "+w.name, w.open)
		}
		ui.Tip(w.help)
	}
}

func (b *bench) drawLayoutMenu() {
	for _, layout := range layouts.All() {
		b.item(layout.Name, "layout "+layout.Name, layout.Name == b.desk.layout.Name)
		ui.Tip(layout.Help)
	}
	imgui.Separator()
	b.item("Reset this layout", "layout reset", false)
	ui.Tip("Forgets your changes to it")
}

// drawWhereabouts says who is playing where, at the right of the menu bar.
func (b *bench) drawWhereabouts() {
	now := b.context.Now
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
