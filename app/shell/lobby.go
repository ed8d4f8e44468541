package shell

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/app/shell/internal/dialog"
	"portalscope/app/shell/internal/lobby"
	"portalscope/panels"
	"portalscope/render"
)

// doorway is the bench as the lobby's screens see it.
type doorway struct{ *bench }

func (d doorway) Run(line string)     { d.run(line) }
func (d doorway) Warn(text string)    { d.warn(text) }
func (d doorway) KeepDats(dir string) { d.report(d.keep(home.KeyDats, dir)) }
func (d doorway) Leave()              { d.wanted, d.leaving = nil, true }

func (d doorway) Open(world host.World, choose bool) error {
	if d.runner != nil {
		return errors.New("a script stays in the world that it began in: choose that with --dats and --server")
	}
	options := d.opened
	world.Capture = options.World.Capture
	options.World, options.Choose, options.Recording = world, choose, ""
	if d.host != nil && !d.host.Replaying() {
		options.Settings = d.host.Latest().Settings
	}
	d.want(options)
	return nil
}

// datsFor chooses the files of the first world. For a launcher they are where the original client's would be.
func datsFor(options *Options, inSettings string) string {
	if options.World.Dats != "" || !options.Launched {
		return cmp.Or(options.World.Dats, inSettings)
	}
	if dir := cmp.Or(login.DatsAtHand(), inSettings); dir != "" {
		return dir
	}
	return cmp.Or(login.FindDats()...)
}

// withSavedServer gives a server of the command line the files and the version that it was saved with.
func (b *bench) withSavedServer(world host.World) host.World {
	if world.Server == "" || b.scripted {
		return world
	}
	book, _ := login.Load(b.options.Folders) // the login screen reports its mistakes
	if saved := book.Find(world.Server); saved != nil {
		world.Dats, world.ClientVersion = cmp.Or(world.Dats, saved.Dats), cmp.Or(world.ClientVersion, saved.ClientVersion)
	}
	return world
}

// start opens the first world, or shows the login screen: for a server whose password is
// not known, and in the player's layout when the command line names nowhere to go.
func (b *bench) start(first host.Options) {
	w := first.World
	nowhere := b.desk.layout.Bare && w.Server == "" && w.Start == "" && w.Character == ""
	if b.scripted || first.Recording != "" || !nowhere && (w.Server == "" || !w.Password.Empty()) {
		b.want(first)
		return
	}
	b.opened, b.inWindow = first, true
	b.lobby.LogIn(w)
}

// couldNotOpen returns the error if the user can do nothing about it in the window.
func (b *bench) couldNotOpen(err error) error {
	badFolder := errors.As(err, new(badFolder))
	if b.scripted || !b.inWindow && !badFolder {
		return err
	}
	fmt.Fprintln(b.options.Notes, err)
	b.inWindow = true
	if path := b.opened.Recording; path != "" && !badFolder {
		b.opened.Recording = ""
		b.start(b.opened)
		b.recording.ask(path, err.Error())
		return nil
	}
	b.lobby.CouldNotOpen(b.opened.World, err, badFolder)
	return nil
}

// beginLobby tells the screens of this frame, and reports whether one of them fills the window.
func (b *bench) beginLobby() (covers bool) {
	view := lobby.View{
		Host: b.host, World: b.opened.World, Progress: b.progress, Viewport: b.view.area, Picture: b.view.picture,
		Bare: b.desk.layout.Bare, Masked: b.masked(), Reconnect: b.prefs.Reconnect,
	}
	if b.wanted != nil || b.leaving {
		view.Host = nil // it is as good as closed
	}
	b.lobby.Begin(view)
	if covers = b.lobby.Covers(); covers != b.covered {
		b.desk.choose(b.desk.layout) // docks that go undrawn forget which tabs were in front
	}
	b.covered = covers
	return covers
}

// drawCover draws a screen that fills the window, with the warnings over it.
func (b *bench) drawCover() {
	b.guard("Login", b.lobby.Draw)
	b.recording.draw(b)
	b.view.hovered, b.context.Viewport = false, panels.Viewport{}
	if scene := b.lobby.Scene(); scene != nil {
		b.context.Viewport = panels.Viewport{Scene: *scene, Options: render.Options{Samples: b.host.Latest().Settings.AntiAliasing}}
	}
	if b.dropExplainedToasts(); len(b.toasts) == 0 || b.masked() {
		return
	}
	area := dialog.WholeWindow()
	imgui.SetNextWindowPos(area.Min)
	imgui.SetNextWindowSize(area.Max.Sub(area.Min))
	inEdgelessWindow("Warnings", dialog.Plain|imgui.WindowFlagsNoInputs, func() {
		imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow())
		b.toasts.draw(area)
	})
}

// dropExplainedToasts leaves a refusal to the screen that shows it.
func (b *bench) dropExplainedToasts() {
	if b.host == nil || b.host.Replaying() {
		return
	}
	if login := &b.host.Latest().Login; login.Problem != "" && login.Stage != frame.InWorld {
		b.toasts.drop(login.Problem)
	}
}
