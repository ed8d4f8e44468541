// Package lobby owns the screens that stand between the user and the world: the login, the
// choice of DAT files, the character list, the making of a character, and being offline.
// It holds no game state. It reads a snapshot, gives lines, and asks for worlds to be opened.
package lobby

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/login"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
	"portalscope/render"
)

// Shell is what the screens can ask of the window.
type Shell interface {
	// Run gives a line of the command language.
	Run(line string)
	// Open leaves the world for another. With choose it stops at the character list.
	Open(world host.World, choose bool) error
	// Leave closes the world, or gives up opening it.
	Leave()
	// KeepDats saves a folder in the settings.
	KeepDats(dir string)
	Warn(text string)
}

// View is what the screens know of one frame.
type View struct {
	Host     *host.Host // nil while no world is open
	World    host.World // the one that is open, or was last asked for
	Progress *Progress  // while a world is being opened
	Viewport ui.Rect
	Picture  *imgui.TextureRef // what the renderer drew; nil with no GL

	Bare      bool // the workbench is put away
	Masked    bool // the frame is drawn for a bug file
	Reconnect bool // a lost connection is to be made again unasked
}

// Progress is how far the opening of a world has come.
type Progress struct {
	Stage    string
	Fraction float64
}

// stage is where the session stands, or empty if there is none to steer.
func (v *View) stage() frame.LoginStage {
	if v.Host == nil || v.Host.Replaying() || v.Host.Watching() {
		return ""
	}
	return v.Host.Latest().Login.Stage
}

func atList(stage frame.LoginStage) bool {
	return stage == frame.Choosing || stage == frame.Creating || stage == frame.Deleting || stage == frame.Restoring
}

// Lobby is the screens of one window.
type Lobby struct {
	Shell   Shell
	Folders home.Folders
	Keyring login.Keyring
	// Private neither reads nor writes the saved servers, as for a script.
	Private bool
	// Dats is the folder that the command line or the settings name.
	Dats string

	view    View
	tasks   tasks
	found   []string // folders of DAT files in the usual places
	sought  bool
	focused bool // a screen had the keyboard in the last frame

	login   loginScreen
	folder  folderChoice
	list    characterList
	maker   *maker // nil unless a character is being made
	session session
}

// Begin takes in a frame, before Covers and Draw.
func (l *Lobby) Begin(view View) {
	l.view = view
	l.tasks.finish()
	l.follow()
	if !atList(view.stage()) {
		l.dropMaker()
		l.list.deleting = ""
	}
}

// Covers reports whether a screen fills the window, so that nothing else need be drawn.
func (l *Lobby) Covers() bool {
	stage := l.view.stage()
	outside := atList(stage) || stage == frame.Connecting || stage == frame.Offline
	return l.view.Host == nil || l.login.shown || l.maker != nil || l.view.Bare && outside
}

// HasKeys reports whether the keyboard is a screen's, and not the game's.
func (l *Lobby) HasKeys() bool { return l.Covers() || l.folder.asking || l.focused }

// Scene is what the renderer is to draw while a screen covers the world, or nil for nothing.
func (l *Lobby) Scene() *render.Scene {
	if l.maker == nil || l.login.shown {
		return nil
	}
	return l.maker.preview.scene
}

// Draw shows whichever screens are called for.
func (l *Lobby) Draw() {
	area, stage := l.view.Viewport, l.view.stage()
	if l.focused = false; l.Covers() {
		area = dialog.WholeWindow()
		drawBackdrop(area, l.login.shown)
	}
	switch {
	case l.folder.asking:
		l.drawFolderChoice()
	case l.login.shown && l.view.Masked: // it names accounts
	case l.login.shown:
		l.drawLogin()
	case l.view.Progress != nil:
		dialog.Show("Opening", "Portalscope", area, 420, func() {
			ui.Wrapped(ui.Muted, l.view.Progress.Stage)
			ui.Meter(ui.Accent, float32(l.view.Progress.Fraction))
		})
	case l.maker != nil:
		l.drawMaker()
	case atList(stage):
		l.drawCharacters(area)
	case stage == frame.Offline || l.waiting():
		l.drawOffline(area)
	case stage == frame.Connecting && l.Covers():
		l.drawConnecting(area)
	}
}

// card is a dialog that notes whether it has the keyboard.
func (l *Lobby) card(id, title string, area ui.Rect, width float32, draw func()) {
	dialog.Show(id, title, area, width, func() {
		l.focused = l.focused || imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows)
		draw()
	})
}

// play gives a line that the server must answer, which it cannot while time stands still.
func (l *Lobby) play(line string) {
	l.Shell.Run("resume")
	l.Shell.Run(line)
}

// Detach is called before a world's files are closed.
func (l *Lobby) Detach() {
	l.dropMaker()
	l.view.Host, l.list = nil, characterList{}
}

// Close lets a password that is on its way to the keyring get there, if that is soon.
func (l *Lobby) Close() { l.tasks.drain() }

// findDats looks in the usual places once, and off the window's thread: one may be a sleeping drive.
func (l *Lobby) findDats() {
	if !l.sought {
		l.sought = true
		l.tasks.start(func(context.Context) func() {
			found := login.FindDats()
			return func() { l.found = found }
		})
	}
}
