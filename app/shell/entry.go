package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/argument"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
)

// entry is the line that the user types into.
type entry struct {
	ui.Entry
	active   bool // it has the keyboard in this frame
	opening  int  // frames left in which it is to take the keyboard
	byKey    bool // it was opened with a key, and so gives the keyboard back after one line
	justSent bool
	pasted   []string // several lines that wait for Enter
}

// openingFrames is long enough for a hidden console to come to the front.
const openingFrames = 12

func (c *console) wantsKeys() bool { return c.active || c.opening > 0 }

// takeKeyboard gives the keyboard to the entry.
func (c *console) takeKeyboard(text string) {
	c.opening, c.byKey = openingFrames, true
	if text != "" {
		c.Text = text
	}
	if w, _ := c.docks.find(consoleWindow); c.docks.layout.Bare || !w.visible {
		c.docks.show(w)
	}
}

// tick counts a frame for the console, whether or not it is drawn.
func (c *console) tick() {
	c.opening, c.active = max(c.opening-1, 0), false
}

func (c *console) drawEntry(hint string) {
	c.drawPasted()
	focus, before := c.opening > 0 && len(c.docks.raise) == 0, c.Text
	if focus {
		c.opening = 0
	}
	imgui.SetNextItemWidth(-1)
	entered := c.Draw(ui.Prompt{ID: "entry", Hint: hint, Masked: c.masked(), Focus: focus, Complete: c.completeEntry})
	c.active = imgui.IsItemActive()
	switch io := imgui.CurrentIO(); {
	case entered:
		c.submit(strings.TrimSpace(c.Text))
		c.Clear()
		c.justSent = true
		if !c.byKey {
			c.opening = openingFrames
		}
	case imgui.IsItemDeactivated() && justPressed(imgui.KeyEscape):
		c.Clear()
		c.pasted = nil
	case c.active && (io.KeyCtrl() && imgui.IsKeyPressedBool(imgui.KeyV) || io.KeyShift() && imgui.IsKeyPressedBool(imgui.KeyInsert)):
		// The box holds one line, and would run several together.
		if lines := strings.FieldsFunc(imgui.ClipboardText(), func(r rune) bool { return r == '\n' || r == '\r' }); len(lines) > 1 {
			c.pasted = lines
			c.Replace(before)
		}
	case imgui.IsItemClicked():
		c.byKey = false
	}
}

// completeEntry lists the choices when Tab can add nothing.
func (c *console) completeEntry(typed string) {
	text, choices := c.complete(typed)
	if text == typed && len(choices) > 1 {
		c.news.add(logLine, strings.Join(choices, "   "))
		c.justSent = true
	}
	c.Replace(text)
}

func (c *console) drawPasted() {
	if len(c.pasted) == 0 {
		return
	}
	if ui.Primary(fmt.Sprintf("Run %d pasted lines", len(c.pasted)), ui.Shorten(strings.Join(c.pasted, "\n"), longestToast)) {
		c.submit("")
	}
	imgui.SameLine()
	if ui.Button("Discard", "") {
		c.pasted = nil
	}
}

// submit gives what was typed. A location by itself is a teleport.
func (c *console) submit(text string) {
	if text == "" {
		c.runPasted()
		return
	}
	c.Remember(text)
	c.news.add(typedLine, "> "+text)
	if _, err := c.table.Parse(text); err != nil && !c.startsWithWord(text) {
		if _, err := world.ParseLocation(text); err == nil {
			text = "teleport " + text
		}
	}
	c.Run(text)
}

func (c *console) startsWithWord(text string) bool {
	first, _ := argument.Cut(text)
	return slices.ContainsFunc(c.table.Words(), func(w script.Word) bool { return strings.EqualFold(w.Name, first) })
}

// runPasted plays the pasted lines as a script: each waits for the one before.
func (c *console) runPasted() {
	if len(c.pasted) > 0 {
		c.news.add(typedLine, "> "+strings.Join(c.pasted, "\n> "))
		c.commands.play(strings.Join(c.pasted, "\n"))
		c.pasted = nil
	}
}
