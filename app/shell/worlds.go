package shell

import (
	"errors"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/app/shell/internal/lobby"
	"portalscope/panels"
	"portalscope/panels/ui"
	"portalscope/render"
)

// worlds is which world is open or wanted, and the screens that choose one. It is the lobby's Shell.
type worlds struct {
	*shared
	docks    *docks
	commands *commands
	view     *viewport
	tests    *tests

	// wanted is a world that the shell is to open, and opened the last that it was asked for.
	wanted *host.Options
	opened host.Options

	leaving  bool            // the shell is to close the world
	progress *lobby.Progress // while a world is being opened
	inWindow bool            // what goes wrong is now put right in the window, and does not end the program
	covered  bool            // a screen of the lobby fills the window

	lobby     lobby.Lobby
	recording recordingChoice
}

func (w *worlds) Run(line string)     { w.shared.Run(line) }
func (w *worlds) Warn(text string)    { w.news.warn(text) }
func (w *worlds) KeepDats(dir string) { w.report(w.keep(home.KeyDats, dir)) }
func (w *worlds) Leave()              { w.wanted, w.leaving = nil, true }

func (w *worlds) want(options host.Options) { w.wanted, w.opened = &options, options }

// attach is told that the wanted world has opened.
func (w *worlds) attach() {
	// A second world must not overwrite the files of the first.
	w.opened.Record, w.opened.World.Capture = "", ""
	w.inWindow = true
	w.lobby.Opened()
	if w.host.Replaying() && !w.scripted {
		w.presentFile()
	}
}

func (w *worlds) Open(world host.World, choose bool) error {
	if w.commands.runner != nil || w.tests.runner != nil {
		return errors.New("a script stays in the world that it began in: choose that with --dats and --server")
	}
	options := w.opened
	world.Capture = options.World.Capture
	if world.Server != "" {
		world.Content = ""
	}
	options.World, options.Choose, options.Recording = world, choose, ""
	if w.host != nil && !w.host.Replaying() {
		options.Settings = w.host.Latest().Settings
	}
	w.want(options)
	return nil
}

// start opens the first world, or shows the login screen: for a server whose password is
// not known, and in the player's layout when the command line names nowhere to go.
func (w *worlds) start(first host.Options) {
	world := first.World
	nowhere := w.docks.layout.Bare && world.Server == "" && world.Start == "" && world.Character == ""
	if w.scripted || first.Recording != "" || first.Watch != nil || !nowhere && (world.Server == "" || !world.Password.Empty()) {
		w.want(first)
		return
	}
	w.opened, w.inWindow = first, true
	w.lobby.LogIn(world)
}

// couldNotOpen returns the error if the user can do nothing about it in the window.
func (w *worlds) couldNotOpen(err error) error {
	badFolder := errors.As(err, new(badFolder))
	if w.scripted || !w.inWindow && !badFolder {
		return err
	}
	fmt.Fprintln(w.news.notes, err)
	w.inWindow = true
	if path := w.opened.Recording; path != "" && !badFolder {
		w.opened.Recording = ""
		w.start(w.opened)
		w.recording.ask(path, err.Error())
		return nil
	}
	w.lobby.CouldNotOpen(w.opened.World, err, badFolder)
	return nil
}

// beginLobby tells the screens of this frame, and reports whether one of them fills the window.
func (w *worlds) beginLobby() (covers bool) {
	view := lobby.View{
		Host: w.host, World: w.opened.World, Progress: w.progress, Viewport: w.view.area, Picture: w.view.picture,
		Bare: w.docks.layout.Bare, Masked: w.masked(), Reconnect: w.prefs.Reconnect,
	}
	if w.wanted != nil || w.leaving {
		view.Host = nil // it is as good as closed
	}
	w.lobby.Begin(view)
	covers = w.lobby.Covers()
	if covers && !w.covered {
		w.docks.choose(w.docks.layout) // docks that go undrawn forget which tabs were in front
	} else if w.covered && !covers {
		w.docks.age = 0 // they are restored now, with the panels that a file has asked for meanwhile
	}
	w.covered = covers
	return covers
}

func (w *worlds) drawScreens() {
	w.news.guard("Login", w.lobby.Draw)
	w.drawRecordingChoice()
}

// drawCover draws a screen that fills the window, with the warnings over it.
func (w *worlds) drawCover() {
	w.drawScreens()
	w.view.hovered, w.Viewport = false, panels.Viewport{}
	if scene := w.lobby.Scene(); scene != nil {
		w.Viewport = panels.Viewport{Scene: *scene, Options: render.Options{Samples: w.host.Latest().Settings.AntiAliasing}}
	}
	w.dropExplainedToasts()
	if len(w.news.toasts) == 0 || w.masked() {
		return
	}
	area := dialog.WholeWindow()
	ui.Overlay("Warnings", area, imgui.WindowFlagsNoInputs, func() {
		ui.ToFront()
		w.news.toasts.draw(area)
	})
}

// dropExplainedToasts leaves a refusal to the screen that shows it.
func (w *worlds) dropExplainedToasts() {
	if w.host == nil || w.host.Replaying() || w.host.Watching() {
		return
	}
	if login := &w.host.Latest().Login; login.Problem != "" && login.Stage != frame.InWorld {
		w.news.toasts.drop(login.Problem)
	}
}

// sampleWord stands for the sample world where a folder is asked for.
const sampleWord = "sample"

func (w *worlds) parseOpen(args string) (script.Action, error) {
	if args == "" {
		return atOnce(func() { w.lobby.AskForFolder(w.opened.World.Dats, "") }), nil
	}
	return script.OneText(func(dir string) (script.Action, error) {
		if dir == sampleWord {
			dir = ""
		}
		return w.reopen(&dir), nil
	})(args)
}

// reopen starts again, on other DAT files if dats is not nil.
func (w *worlds) reopen(dats *string) script.Action {
	return func(*script.Session) (script.Wait, error) {
		world := w.opened.World
		if dats != nil {
			world.Dats, world.Start = *dats, ""
		}
		return nil, w.Open(world, w.opened.Choose)
	}
}

func (w *worlds) showLogin() {
	if w.opened.Watch != nil {
		w.news.warn("This window watches a relay. To play, start another Portalscope.")
		return
	}
	w.lobby.LogIn(w.opened.World)
	w.docks.age = 0 // a screenshot waits for the screen
}
