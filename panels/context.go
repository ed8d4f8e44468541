package panels

import (
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/track"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/world/land"
	"portalscope/world/spawn"
	"portalscope/world/zone"
)

// Context is all that a panel may look at in one frame, and its ways of asking for things.
type Context struct {
	OwnChecks []OwnCheck // the invariants of the user's project

	Now      *frame.Snapshot   // the frame that is shown; during a pause it may be a past one
	History  []*frame.Snapshot // the kept frames, oldest first, with none missing
	Messages []frame.Message   // those of the whole opened file; nil in play
	Selected Selection
	Host     Host
	Folders  home.Folders

	Zones    *zone.Log    // where the time of the recent frames went; it may be nil
	Render   render.Stats // of the last picture
	Driver   string       // what the OpenGL driver calls itself
	Viewport Viewport
	Watching bool // the player is a relay's, whose packets can be spoiled
	Bare     bool // the world fills the window, and no panel shows

	// Run gives a line of the command language, as if it were typed into the console.
	Run func(line string)
	// Image shows a picture as a widget. The picture must never change: it is sent to
	// the GPU once, and freed when a frame passes without it.
	Image func(picture image.Image, size imgui.Vec2)
	// Failed reports a panel's panic.
	Failed func(sentence string, stack []byte)

	links *linkMenu
	lens  *lens
}

// Host is what a panel may know of the world outside the frame. It changes nothing.
type Host interface {
	Paused() bool
	Live() bool // the server is a real one
	Faults() []string
	StepTook() time.Duration
	Places() []spawn.Place
	Reveal(frame.Line) string
	Library() *land.Library

	Replaying() bool // it is a recording
	Searching() bool
	Speed() float64
	Tape() *journal.Tape
	Breakpoints() []host.Breakpoint
}

// investigator is a Host that also has what the Timeline shows, as a *host.Host does.
// Host is released, so it can gain no method: add new ones here.
type investigator interface {
	Tracks() []*track.Track
	Bookmarks() []host.Bookmark
	Findings() []host.Finding
	Other() *host.Other // the second run, or nil
}

// noInvestigation stands in for a Host that is no investigator.
type noInvestigation struct{}

func (noInvestigation) Tracks() []*track.Track     { return nil }
func (noInvestigation) Bookmarks() []host.Bookmark { return nil }
func (noInvestigation) Findings() []host.Finding   { return nil }
func (noInvestigation) Other() *host.Other         { return nil }

func (c *Context) investigation() investigator {
	if h, ok := c.Host.(investigator); ok {
		return h
	}
	return noInvestigation{}
}

var _ investigator = (*host.Host)(nil)

// Runf is Run with fmt's formatting.
func (c *Context) Runf(format string, args ...any) { c.Run(fmt.Sprintf(format, args...)) }

// button gives a line when it is pressed.
func (c *Context) button(label, help, line string) {
	if ui.Button(label, help) {
		c.Run(line)
	}
}

// switchBox is a tick box that gives a line of the word and then on or off.
func (c *Context) switchBox(label string, on bool, help, word string) {
	if ui.Checkbox(label, &on, help) {
		c.Run(word + pick(on, " on", " off"))
	}
}

// copyButton puts a text on the clipboard.
func copyButton(label, help, text string) {
	if ui.Button(label, help) {
		imgui.SetClipboardText(text)
	}
}

// row makes a table's row give a line when it is clicked.
func (c *Context) row(chosen bool, format string, args ...any) {
	if ui.Row(chosen) {
		c.Runf(format, args...)
	}
}

// flow puts an item of a list beside the one before it, if there is one and the width is left.
func flow(index int, width float32) {
	if index > 0 {
		ui.Beside(width)
	}
}

// choice is a row of a menu that gives a line.
func (c *Context) choice(text, line string) {
	if ui.Choice(text, false) {
		c.Run(line)
	}
}

// inWorld reports whether there is a player to say anything about.
func (c *Context) inWorld() bool { return c.Now.Player.Cell != 0 }

// cursor is the ui.Bars.Cursor of a plot of the History.
func (c *Context) cursor() int {
	if !c.Host.Paused() || len(c.History) == 0 {
		return 0
	}
	return c.Now.Frame - c.History[0].Frame + 1
}

// plotHistory draws a plot with one bar for each kept frame. A click pauses on that frame.
func (c *Context) plotHistory(plot ui.Bars) {
	plot.Count, plot.Slots, plot.Cursor = len(c.History), max(plot.Slots, 120), c.cursor()
	if i, ok := plot.Draw(); ok {
		c.seek(c.History[i].Frame)
	}
}
