package shell

import (
	"errors"
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/world"
)

// hudLayer is the HUD, and how much of it shows.
type hudLayer struct {
	*shared
	docks   *docks
	plugins *plugins
	diary   *diary

	hud.HUD
	area ui.Rect
	// The whole HUD shows in the bare layout and only a part in the workbench, unless these say otherwise.
	hiddenWhenBare, wholeInWorkbench bool
	failed                           bool // it panicked, and stays away until it is toggled

	paint func(*imgui.DrawList, image.Image, ui.Rect)
	sound func(key uint32) // or nil
}

var chatCommands = client.ChatCommands()

func (h *hudLayer) isWhole() bool {
	if h.docks.layout.Bare {
		return !h.hiddenWhenBare
	}
	return h.wholeInWorkbench
}

func (h *hudLayer) toggle() {
	switch {
	case h.failed:
		h.HUD, h.failed = hud.HUD{}, false
	case h.docks.layout.Bare:
		h.hiddenWhenBare = !h.hiddenWhenBare
	default:
		h.wholeInWorkbench = !h.wholeInWorkbench
	}
}

// takeKeyboard gives the keyboard to the HUD's chat, unless the console is the one to have it.
func (h *hudLayer) takeKeyboard(text string) bool {
	if h.docks.layout.Bare {
		h.hiddenWhenBare = false
	}
	if h.failed || !h.isWhole() {
		return false
	}
	if h.host.Shown().Login.Stage == frame.InWorld {
		h.StartTyping(text)
	}
	return true
}

func (h *hudLayer) menu() []hud.MenuEntry {
	workbench := "Workbench"
	if !h.docks.bare {
		workbench = "Hide the workbench"
	}
	return []hud.MenuEntry{
		{Title: "Settings", Line: "settings"}, {Title: "Keys", Line: "settings keys"}, {Title: "Full screen", Line: "toggle fullscreen"},
		{Title: "Put the panes back", Line: "hud reset"}, {Title: workbench, Line: "toggle workbench"}, {Title: "Save a bug file", Line: "report"},
		{Title: "Log off", Line: "logoff"}, {Title: "Quit", Line: "exit"},
	}
}

func (h *hudLayer) context() *hud.Context {
	return &hud.Context{
		Now: h.Now, Area: h.area, Quiet: !h.isWhole(), Masked: h.masked(), Menu: h.menu(),
		Run: h.Run, Reveal: h.host.Reveal, KeyFor: h.keyFor, Icon: h.host.Library().Set().Image, Paint: h.paint,
		Cards: h.plugins.cards(), Commands: h.plugins.commands(chatCommands), Replaying: h.host.Replaying() || h.host.Watching(),
		Library: h.host.Library(), Places: h.host.Places(), Explored: h.diary.explored,
		Clock: time.Now(), TimeStamps: h.prefs.ChatTimeStamps, ChatStays: h.prefs.ChatStays,
		Mapped: h.host.Library().Set().Mapped, Sound: h.sound,
	}
}

// drawTab is a pane of the HUD inside the settings window.
func (h *hudLayer) drawTab(tab string) {
	c := &hud.Context{Now: new(frame.Snapshot)}
	if h.host != nil {
		c = h.context()
	}
	h.DrawSettingsTab(c, tab)
}

// draw is called in the viewport's window.
func (h *hudLayer) draw(area ui.Rect, pointed world.ObjectID) {
	if h.failed {
		return
	}
	h.area = area
	c := h.context()
	c.Pointed = pointed
	ui.Guard(func() { h.Draw(c) }, func(cause any) {
		h.HUD, h.failed = hud.HUD{}, true
		h.news.panelFailed(fmt.Sprintf(`The HUD panel failed in frame %d and was stopped: %v. "toggle hud" starts it again.`, c.Now.Frame, cause), debug.Stack())
	})
}

// tellPlayer shows a failure without the line that caused it, which a player never typed.
func (h *hudLayer) tellPlayer(failure error) bool {
	if h.host == nil || !h.docks.bare || h.failed || h.host.Shown().Login.Stage != frame.InWorld {
		return false
	}
	if line := new(script.LineError); errors.As(failure, &line) {
		failure = line.Err
	}
	h.Notify(play.Sentence(failure.Error()))
	return true
}
