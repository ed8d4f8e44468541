package shell

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/panels/ui"
	"portalscope/world/dat"
)

// lobby is the dialogs that stand between the user and the world: its loading, the
// choice of DAT files, the character list, and the reason for being offline.
type lobby struct {
	progress  *progress // while a world is being opened
	asking    bool      // for a folder
	everShown bool
	problem   string
	picker    folderPicker
	remember  bool // save the folder that is being opened, if it opens
	newName   string
}

// dialog is a titled card in the middle of an area. Menus and panels stay usable around it.
func dialog(title string, over ui.Rect, width float32, draw func()) {
	imgui.SetNextWindowPosV(over.Centre(), 0, ui.V(0.5, 0.5))
	imgui.SetNextWindowSize(ui.V(min(ui.Px(width), imgui.MainViewport().Size().X), 0))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(22), ui.Px(18)))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(10))
	imgui.BeginV("Dialog", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoMove)
	ui.With(ui.Large, func() { ui.Wrapped(ui.Ink, title) })
	draw()
	imgui.End()
	imgui.PopStyleVarV(2)
}

func wholeWindow() ui.Rect { return ui.RectAt(imgui.MainViewport().Pos(), imgui.MainViewport().Size()) }

// ask offers the choice of DAT files, after a problem or at the user's wish.
func (l *lobby) ask(dir, problem string) {
	l.asking, l.everShown, l.problem, l.remember = true, true, problem, false
	l.picker.start(dir)
}

// opened is told when a world has opened.
func (l *lobby) opened(b *bench) {
	if l.remember {
		b.report(b.keep(home.KeyDats, b.opened.World.Dats))
	}
	l.everShown, l.remember = true, false
}

// drawAlone is the whole window while there is no world.
func (l *lobby) drawAlone(b *bench) {
	if l.asking {
		l.drawFolderChoice(b)
	} else if p := l.progress; p != nil {
		dialog("Portalscope", wholeWindow(), 420, func() {
			ui.Wrapped(ui.Muted, p.stage)
			ui.Meter(ui.Accent, float32(p.fraction))
		})
	}
}

func (l *lobby) draw(b *bench) {
	switch login := &b.host.Latest().Login; {
	case l.asking:
		l.drawFolderChoice(b)
	case login.Stage == frame.Choosing:
		dialog("Characters on "+login.World, b.view.area, 380, func() { l.drawCharacters(b, login) })
	case login.Stage == frame.Offline:
		dialog("Offline", b.view.area, 440, func() {
			ui.Wrapped(ui.Ink, cmp.Or(login.Problem, login.Status))
			if ui.Primary("Connect again", "") {
				b.run("reconnect")
			}
			imgui.SameLine()
			if ui.Button("Quit", "") {
				b.run("quit")
			}
		})
	}
}

func (l *lobby) drawCharacters(b *bench, login *frame.Login) {
	if len(login.Characters) == 0 {
		ui.Wrapped(ui.Muted, "This account has no characters yet.")
	} else {
		ui.Dim("Click one to enter the world.")
	}
	for i, character := range login.Characters {
		imgui.PushIDInt(int32(i))
		ui.Disabled(character.DeleteIn != 0, func() {
			shown := character.Name
			if character.DeleteIn != 0 {
				shown += " (being deleted)"
			}
			ui.With(ui.Bold, func() {
				if ui.Choice(shown, true) {
					b.run("resume")
					b.run("enter " + character.Name)
				}
			})
		})
		imgui.PopID()
	}
	imgui.Separator()
	entered := ui.Field("name", "Name of a new character", &l.newName, -ui.ButtonWidth("Create")-ui.Px(8))
	imgui.SameLine()
	name := strings.TrimSpace(l.newName)
	ui.Disabled(name == "", func() {
		entered = ui.Button("Create", "Makes a plain character, of the first heritage and template in the DAT files") || entered
	})
	if entered && name != "" {
		b.run("resume")
		b.run("create " + name)
		l.newName = ""
	}
	if login.Problem != "" {
		ui.Wrapped(ui.Warn, login.Problem)
	}
}

func (l *lobby) drawFolderChoice(b *bench) {
	title := "Open DAT files"
	if l.problem != "" {
		title = "The world could not be opened"
	}
	open := func(dir string) {
		options := b.opened
		if dir != options.World.Dats {
			options.World.Dats, options.World.Start = dir, ""
		}
		if b.host != nil {
			options.Settings = b.host.Latest().Settings
		}
		b.want(options)
		l.asking, l.remember = false, l.picker.remember
	}
	dialog(title, wholeWindow(), 620, func() {
		if l.problem != "" {
			ui.Wrapped(ui.Warn, l.problem)
		}
		ui.Wrapped(ui.Muted, fmt.Sprintf("Choose the folder that holds %v and %v. The files are only read.", dat.PortalFile, dat.CellFile))
		entered := l.picker.draw()
		ui.Checkbox("Open the same next time", &l.picker.remember, "Saves the choice in "+b.options.Folders.SettingsFile())
		ui.Disabled(b.runner != nil, func() {
			if dir := l.picker.path(); (ui.Primary("Open this folder", "") || entered) && dir != "" {
				open(dir)
			}
			imgui.SameLine()
			if ui.Button("Use the sample world", "Portalscope's own small world, which needs no game files") {
				open("")
			}
		})
		imgui.SameLine()
		if b.host == nil {
			b.finished = ui.Button("Quit", "")
		} else if ui.Button("Cancel", "") || justPressed(imgui.KeyEscape) {
			l.asking = false
		}
	})
}
