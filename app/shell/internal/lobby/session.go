package lobby

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/shell/internal/dialog"
	"portalscope/net/link"
	"portalscope/panels/ui"
)

// retryAfter is the seconds before each attempt to get back in. Together they outlast
// the minute for which ACE holds the account of a client that has fallen silent.
var retryAfter = []float32{5, 10, 20, 30, 60}

// session follows the connection from one host to the next.
type session struct {
	host      *host.Host
	admitted  bool   // this host has seen the character list
	ended     bool   // and has been seen to go offline
	character string // the one that was in the world when the connection ended

	attempts int     // to get back in, made unasked
	retryIn  float32 // seconds; 0 if no attempt is coming
}

// lostByAccident is true of the ends that waiting may cure. A second login is not among
// them: two clients would put each other out for ever.
func lostByAccident(why link.Reason) bool {
	return slices.Contains([]link.Reason{link.Lost, link.ResendRefused, link.PeerClosed, link.Overflow, link.SocketError}, why)
}

func notBackYet(why link.Reason) bool {
	return lostByAccident(why) || slices.Contains([]link.Reason{link.NoAnswer, link.NoSecondPort, link.AccountInUse, link.ServerFull}, why)
}

func (l *Lobby) follow() {
	s, stage := &l.session, l.view.stage()
	if s.host != l.view.Host && l.view.Host != nil {
		s.host, s.admitted, s.ended, s.retryIn = l.view.Host, false, false, 0
	}
	switch {
	case stage == "" || stage == frame.Connecting:
	case stage != frame.Offline:
		if !s.admitted {
			s.admitted = true
			l.admitted()
		}
		switch stage {
		case frame.InWorld:
			s.character, s.attempts = s.host.Latest().Login.Character, 0
		case frame.Leaving:
			s.character = ""
		}
	case !s.ended:
		s.ended = true
		l.ended(s.host.Latest())
	}
	if s.retryIn > 0 && !l.login.shown {
		if s.retryIn -= imgui.CurrentIO().DeltaTime(); s.retryIn <= 0 {
			s.attempts++
			l.reconnect()
		}
	}
}

func (l *Lobby) ended(now *frame.Snapshot) {
	s, why := &l.session, now.Server.Link.Reason
	switch {
	case l.Private:
	case s.admitted && lostByAccident(why) || !s.admitted && s.attempts > 0 && notBackYet(why):
		l.retryLater()
	case !s.admitted && l.view.World.Server != "" && (l.login.attempt != nil || l.view.Bare || why == link.WrongPassword):
		l.refused(now.Login.Problem)
	}
}

// retryLater holds back in the workbench, since a new connection ends the frames that show why the old was lost.
func (l *Lobby) retryLater() bool {
	s := &l.session
	if l.view.Reconnect && l.view.Bare && s.attempts < len(retryAfter) {
		s.retryIn = retryAfter[s.attempts]
	}
	return s.retryIn > 0
}

// reconnect goes back to the same server, as the character that was being played.
func (l *Lobby) reconnect() {
	world := l.view.World
	l.session.retryIn, world.Character = 0, ""
	if world.Server != "" { // a new sandbox has only its first character
		world.Character = l.session.character
	}
	if err := l.Shell.Open(world, world.Character == ""); err != nil {
		l.Shell.Warn(err.Error())
	}
}

// CouldNotOpen is told why the world that was asked for did not open, and whether other files might.
func (l *Lobby) CouldNotOpen(world host.World, err error, badFolder bool) {
	l.view.World = world
	switch {
	case badFolder || world.Server == "":
		l.AskForFolder(world.Dats, err.Error())
	case l.session.attempts > 0 && l.retryLater():
		l.list.problem = err.Error() // as when the network is down, and no name can be looked up
	default:
		l.refused(err.Error())
	}
}

// waiting reports whether there is no world only because the next attempt is not yet due.
func (l *Lobby) waiting() bool { return l.view.Host == nil && l.session.retryIn > 0 }

func (l *Lobby) drawOffline(area ui.Rect) {
	s, problem := &l.session, l.list.problem
	if l.view.Host != nil {
		login := &l.view.Host.Latest().Login
		problem = cmp.Or(login.Problem, login.Status)
	}
	l.card("Offline", "Offline", area, 440, func() {
		ui.Wrapped(ui.Ink, problem)
		if s.retryIn > 0 {
			ui.Dim(fmt.Sprintf("Trying again in %.0f s (attempt %d of %d).", math.Ceil(float64(s.retryIn)), s.attempts+1, len(retryAfter)))
			ui.Meter(ui.Accent, 1-s.retryIn/retryAfter[s.attempts])
		}
		if ui.Primary("Connect again", "") {
			l.reconnect()
		}
		if s.retryIn > 0 && l.view.Host != nil {
			imgui.SameLine()
			if ui.Button("Stay offline", "Keeps the last frames, for a bug file") {
				s.retryIn = 0
			}
		}
		if l.view.Host != nil && l.view.Host.Latest().Server.Link.Reason == link.DATMismatch {
			imgui.SameLine()
			if ui.Button("Other DAT files...", "") {
				l.AskForFolder(l.view.World.Dats, "")
			}
		}
		imgui.SameLine()
		if ui.Button("Log in...", "Goes to the login screen") {
			s.retryIn = 0
			l.LogIn(l.view.World)
		}
		imgui.SameLine()
		l.drawQuit()
	})
}

func (l *Lobby) drawConnecting(area ui.Rect) {
	l.card("Connecting", cmp.Or(l.view.World.Server, "Portalscope"), area, 420, func() {
		drawBusy(l.view.Host.Latest().Login.Status)
		l.drawPatching()
		if dialog.Cancel() && !l.Private {
			l.Shell.Leave()
			l.LogIn(l.view.World)
		}
	})
}

// drawPatching shows how far a server's patch has come.
func (l *Lobby) drawPatching() {
	if l.view.stage() != frame.Connecting {
		return
	}
	if login := &l.view.Host.Latest().Login; login.Patching > 0 {
		ui.Meter(ui.Accent, float32(login.Patched)/float32(login.Patching))
		ui.Note("It is kept apart from your own files. If you stop, the next login goes on with it.")
	}
}
