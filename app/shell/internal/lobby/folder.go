package lobby

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
	"portalscope/world/dat"
)

// folderChoice is the dialog that asks for DAT files.
type folderChoice struct {
	asking   bool
	problem  string
	picker   dialog.Picker
	remember bool
	// take is given the folder, in place of a world being opened on it.
	take func(dir string) error
	// opening is a folder that is to be saved if its world opens.
	opening *string
}

// AskForFolder offers to open the world again on other DAT files, after a problem or at the user's wish.
func (l *Lobby) AskForFolder(dir, problem string) {
	l.findDats()
	l.folder = folderChoice{asking: true, problem: problem, remember: true}
	l.folder.picker.Start(dir, nil)
}

// askForFolder hands a folder to take, once it is known to open.
func (l *Lobby) askForFolder(dir string, take func(dir string)) {
	l.AskForFolder(dir, "")
	l.folder.take = func(dir string) error {
		if dir != "" {
			set, err := dat.Open(dir)
			if err != nil {
				return err
			}
			_ = set.Close() // it was only read
		}
		take(dir)
		return nil
	}
}

// Opened is told when a world has opened.
func (l *Lobby) Opened() {
	if dir := l.folder.opening; dir != nil {
		l.Dats = *dir
		l.Shell.KeepDats(*dir)
	}
	l.folder.opening = nil
}

func (l *Lobby) chooseFolder(dir string) {
	f, world := &l.folder, l.view.World
	var err error
	if f.take != nil {
		err = f.take(dir)
	} else {
		if dir != world.Dats {
			world.Dats, world.Start = dir, ""
		}
		if err = l.Shell.Open(world, l.login.shown || world.Server != "" && world.Character == ""); err == nil && f.remember {
			f.opening = &dir
		}
	}
	if f.asking = err != nil; f.asking {
		f.problem = err.Error()
	}
}

func (l *Lobby) drawFolderChoice() {
	f, title := &l.folder, "Open DAT files"
	if f.take != nil {
		title = "Choose the game's files"
	} else if f.problem != "" {
		title = "The world could not be opened"
	}
	l.card("Folder", title, l.cardArea(), 620, func() {
		if f.problem != "" {
			dialog.Notice(ui.Warn, f.problem)
		}
		ui.Wrapped(ui.Muted, fmt.Sprintf("Choose the folder that holds %v and %v. The files are only read.", dat.PortalFile, dat.CellFile))
		if len(l.found) > 0 {
			caption("Found on this machine")
			well("found", ui.V(0, wellHeight(min(len(l.found), 3))), func() {
				for i, dir := range l.found {
					if row(i, dir, "", ui.Ink, dir == f.picker.Path()).Clicked {
						f.picker.Typed = dir
					}
				}
			})
		}
		entered := f.picker.Draw()
		l.drawFilesHeld()
		if f.take == nil {
			ui.Checkbox("Open the same next time", &f.remember, "Saves the choice in "+l.Folders.SettingsFile())
		}
		if dir := f.picker.Path(); (ui.Primary("Open this folder", "") || entered) && dir != "" {
			l.chooseFolder(dir)
		}
		if f.take == nil {
			imgui.SameLine()
			if ui.Button("Use the sample world", "Portalscope's own small world, which needs no game files") {
				l.chooseFolder("")
			}
		}
		imgui.SameLine()
		if l.view.Host == nil && !l.login.shown {
			l.drawQuit()
		} else if dialog.Cancel() {
			f.asking = false
			if f.take == nil {
				l.login.attempt = nil
			}
		}
	})
}

func (l *Lobby) drawFilesHeld() {
	var keys []ui.Key
	for _, file := range []dat.File{dat.PortalFile, dat.CellFile, dat.LanguageFile, dat.HighResFile} {
		key := ui.Key{Color: ui.Rule, Text: file.String()}
		if l.folder.picker.Holds(key.Text) {
			key.Color = ui.Good
		}
		if file == dat.HighResFile {
			key.Text += " (optional)"
		}
		keys = append(keys, key)
	}
	ui.Legend(keys...)
}

// usualDats is the folder for a server that has none of its own; empty is the sample world's.
func (l *Lobby) usualDats() string {
	if len(l.found) == 0 {
		return l.Dats
	}
	return cmp.Or(l.Dats, l.found[0])
}
