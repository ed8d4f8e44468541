package shell

import (
	"errors"
	"fmt"
	"image"
	"runtime/debug"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/world"
)

// headsUp is the HUD, and how much of it shows.
type headsUp struct {
	hud.HUD
	// The whole HUD shows in the bare layout and only a part in the workbench, unless these say otherwise.
	hiddenWhenBare, wholeInWorkbench bool
	failed                           bool // it panicked, and stays away until it is toggled

	paint func(*imgui.DrawList, image.Image, ui.Rect)
}

var chatCommands = client.ChatCommands()

func (b *bench) hudWords() []script.Word {
	return b.hud.Words(func(line string) (script.Action, error) { return b.table.Parse(line) })
}

func (b *bench) hudIsWhole() bool {
	if b.desk.layout.Bare {
		return !b.hud.hiddenWhenBare
	}
	return b.hud.wholeInWorkbench
}

func (b *bench) toggleHUD() {
	switch h := &b.hud; {
	case h.failed:
		h.HUD, h.failed = hud.HUD{}, false
	case b.desk.layout.Bare:
		h.hiddenWhenBare = !h.hiddenWhenBare
	default:
		h.wholeInWorkbench = !h.wholeInWorkbench
	}
}

// typeIntoHUD gives the keyboard to the HUD's chat, unless the console is the one to have it.
func (b *bench) typeIntoHUD(text string) bool {
	if b.desk.layout.Bare {
		b.hud.hiddenWhenBare = false
	}
	if b.hud.failed || !b.hudIsWhole() {
		return false
	}
	if b.host.Shown().Login.Stage == frame.InWorld {
		b.hud.StartTyping(text)
	}
	return true
}

func (b *bench) hudMenu() []hud.MenuEntry {
	workbench := "Workbench"
	if !b.desk.bare {
		workbench = "Hide the workbench"
	}
	return []hud.MenuEntry{
		{Title: "Settings", Line: "settings"}, {Title: "Keys", Line: "settings keys"}, {Title: "Full screen", Line: "toggle fullscreen"},
		{Title: workbench, Line: "toggle workbench"}, {Title: "Save a bug file", Line: "bugfile"},
		{Title: "Log off", Line: "logoff"}, {Title: "Quit", Line: "quit"},
	}
}

func (b *bench) hudContext() *hud.Context {
	return &hud.Context{
		Now: b.context.Now, Area: b.view.area, Quiet: !b.hudIsWhole(), Masked: b.masked(), Menu: b.hudMenu(),
		Run: b.run, Reveal: b.host.Reveal, KeyFor: b.keys.keyFor, Icon: b.host.Library().Set().Image, Paint: b.hud.paint,
		Commands: chatCommands, Replaying: b.host.Replaying(),
	}
}

// drawHUDTab is a pane of the HUD inside the settings window.
func (b *bench) drawHUDTab(tab string) {
	c := &hud.Context{Now: new(frame.Snapshot)}
	if b.host != nil {
		c = b.hudContext()
	}
	b.hud.DrawSettingsTab(c, tab)
}

// drawHUD is called in the viewport's window.
func (b *bench) drawHUD(pointed world.ObjectID) {
	h := &b.hud
	if h.failed {
		return
	}
	c := b.hudContext()
	c.Pointed = pointed
	ui.Guard(func() { h.Draw(c) }, func(cause any) {
		h.HUD, h.failed = hud.HUD{}, true
		b.panelFailed(fmt.Sprintf(`The HUD panel failed in frame %d and was stopped: %v. "toggle hud" starts it again.`, c.Now.Frame, cause), debug.Stack())
	})
}

// tellPlayer shows a failure without the line that caused it, which a player never typed.
func (b *bench) tellPlayer(failure error) bool {
	if b.host == nil || !b.desk.bare || b.hud.failed || b.host.Shown().Login.Stage != frame.InWorld {
		return false
	}
	if line := new(script.LineError); errors.As(failure, &line) {
		failure = line.Err
	}
	b.hud.Notify(play.Sentence(failure.Error()))
	return true
}
