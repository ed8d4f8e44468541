package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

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

func (e *entry) wantsKeys() bool { return e.active || e.opening > 0 }

// startTyping gives the keyboard to the entry.
func (b *bench) startTyping(text string) {
	if b.typeIntoHUD(text) {
		return
	}
	e := &b.console.entry
	e.opening, e.byKey = openingFrames, true
	if text != "" {
		e.Text = text
	}
	if w, _ := b.desk.find(consoleWindow); b.desk.layout.Bare || !w.visible {
		b.desk.show(w)
	}
}

// tick counts a frame for the console, whether or not it is drawn.
func (c *console) tick() {
	c.opening, c.active = max(c.opening-1, 0), false
}

func (b *bench) drawEntry(hint string) {
	e := &b.console.entry
	b.drawPasted()
	focus, before := e.opening > 0 && len(b.desk.raise) == 0, e.Text
	if focus {
		e.opening = 0
	}
	imgui.SetNextItemWidth(-1)
	entered := e.Draw(ui.Prompt{ID: "entry", Hint: hint, Masked: b.masked(), Focus: focus, Complete: b.completeEntry})
	e.active = imgui.IsItemActive()
	switch io := imgui.CurrentIO(); {
	case entered:
		b.submit(strings.TrimSpace(e.Text))
		e.Clear()
		e.justSent = true
		if !e.byKey {
			e.opening = openingFrames
		}
	case imgui.IsItemDeactivated() && justPressed(imgui.KeyEscape):
		e.Clear()
		e.pasted = nil
	case e.active && (io.KeyCtrl() && imgui.IsKeyPressedBool(imgui.KeyV) || io.KeyShift() && imgui.IsKeyPressedBool(imgui.KeyInsert)):
		// The box holds one line, and would run several together.
		if lines := strings.FieldsFunc(imgui.ClipboardText(), func(r rune) bool { return r == '\n' || r == '\r' }); len(lines) > 1 {
			e.pasted = lines
			e.Replace(before)
		}
	case imgui.IsItemClicked():
		e.byKey = false
	}
}

// completeEntry lists the choices when Tab can add nothing.
func (b *bench) completeEntry(typed string) {
	text, choices := b.complete(typed)
	if text == typed && len(choices) > 1 {
		b.console.add(logLine, strings.Join(choices, "   "))
		b.console.justSent = true
	}
	b.console.Replace(text)
}

func (b *bench) drawPasted() {
	e := &b.console.entry
	if len(e.pasted) == 0 {
		return
	}
	if ui.Primary(fmt.Sprintf("Run %d pasted lines", len(e.pasted)), ui.Shorten(strings.Join(e.pasted, "\n"), longestToast)) {
		b.submit("")
	}
	imgui.SameLine()
	if ui.Button("Discard", "") {
		e.pasted = nil
	}
}

// submit gives what was typed. A location by itself is a teleport.
func (b *bench) submit(text string) {
	if text == "" {
		b.runPasted()
		return
	}
	b.console.Remember(text)
	b.console.add(typedLine, "> "+text)
	if _, err := b.table.Parse(text); err != nil && !b.startsWithWord(text) {
		if _, err := world.ParseLocation(text); err == nil {
			text = "teleport " + text
		}
	}
	b.run(text)
}

func (b *bench) startsWithWord(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return slices.ContainsFunc(b.table.Words(), func(w script.Word) bool { return strings.EqualFold(w.Name, first) })
}

// runPasted plays the pasted lines as a script: each waits for the one before.
func (b *bench) runPasted() {
	lines := b.console.pasted
	if len(lines) == 0 {
		return
	}
	b.console.pasted = nil
	b.console.add(typedLine, "> "+strings.Join(lines, "\n> "))
	s, err := b.table.Read("pasted", strings.NewReader(strings.Join(lines, "\n")))
	if err == nil {
		b.pasted = s.Start(b.commands.Session)
	}
	b.report(err)
}
