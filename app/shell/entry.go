package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
)

const keptHistory = 200

// entry is the line that the user types into.
type entry struct {
	text     string
	history  []string
	recalled int // how far back in the history the text is from; 0 is not at all

	active   bool    // it has the keyboard in this frame
	opening  int     // frames left in which it is to take the keyboard
	replace  *string // a text that is to stand in the box instead
	byKey    bool    // it was opened with a key, and so gives the keyboard back after one line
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
		e.text = text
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
	const label = "##entry"
	e := &b.console.entry
	b.drawPasted()
	// SetKeyboardFocusHere takes two frames, in which a quick typist's letters would be lost.
	if e.opening > 0 && len(b.desk.raise) == 0 {
		imgui.CurrentContext().SetNavActivateId(imgui.IDStr(label))
		imgui.CurrentContext().SetNavActivateFlags(imgui.ActivateFlagsPreferInput)
		e.opening, e.replace = 0, new(e.text)
	}
	imgui.SetNextItemWidth(-1)
	flags := imgui.InputTextFlagsEnterReturnsTrue |
		imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackHistory | imgui.InputTextFlagsCallbackAlways
	if b.masked() {
		flags |= imgui.InputTextFlagsPassword
	}
	before := e.text
	entered := imgui.InputTextWithHint(label, hint, &e.text, flags, b.editEntry)
	ui.Name("entry")
	e.active = imgui.IsItemActive()
	switch io := imgui.CurrentIO(); {
	case entered:
		b.submit(strings.TrimSpace(e.text))
		e.text, e.recalled, e.justSent = "", 0, true
		if !e.byKey {
			e.opening = openingFrames
		}
	case imgui.IsItemDeactivated() && justPressed(imgui.KeyEscape):
		e.text, e.recalled, e.pasted = "", 0, nil
	case e.active && (io.KeyCtrl() && imgui.IsKeyPressedBool(imgui.KeyV) || io.KeyShift() && imgui.IsKeyPressedBool(imgui.KeyInsert)):
		// The box holds one line, and would run several together.
		if lines := strings.FieldsFunc(imgui.ClipboardText(), func(r rune) bool { return r == '\n' || r == '\r' }); len(lines) > 1 {
			e.pasted, e.replace = lines, &before
		}
	case imgui.IsItemClicked():
		e.byKey = false
	}
}

func (b *bench) drawPasted() {
	e := &b.console.entry
	if len(e.pasted) == 0 {
		return
	}
	if ui.Primary(fmt.Sprintf("Run %d pasted lines", len(e.pasted)), shorten(strings.Join(e.pasted, "\n"), longestToast)) {
		b.submit("")
	}
	imgui.SameLine()
	if ui.Button("Discard", "") {
		e.pasted = nil
	}
}

// editEntry is called by ImGui while the entry has the keyboard.
func (b *bench) editEntry(data imgui.InputTextCallbackData) int {
	e := &b.console.entry
	switch data.EventFlag() {
	case imgui.InputTextFlagsCallbackCompletion:
		text, choices := b.complete(data.Buf())
		if text == data.Buf() && len(choices) > 1 {
			b.console.add(logLine, strings.Join(choices, "   "))
			e.justSent = true
		}
		e.replace = &text
	case imgui.InputTextFlagsCallbackHistory:
		step := 1
		if data.EventKey() == imgui.KeyDownArrow {
			step = -1
		}
		e.recalled, e.replace = min(max(e.recalled+step, 0), len(e.history)), new("")
		if e.recalled > 0 {
			*e.replace = e.history[len(e.history)-e.recalled]
		}
	case imgui.InputTextFlagsCallbackAlways:
	default:
		return 0
	}
	if e.replace != nil {
		data.DeleteChars(0, data.BufTextLen())
		data.InsertChars(0, *e.replace)
		data.SetCursorPos(data.BufTextLen())
		data.ClearSelection()
		e.replace = nil
	}
	return 0
}

// submit gives what was typed. A location by itself is a teleport.
func (b *bench) submit(text string) {
	e := &b.console.entry
	if text == "" {
		b.runPasted()
		return
	}
	if n := len(e.history); n == 0 || e.history[n-1] != text {
		e.history = frame.Append(e.history, keptHistory, text)
	}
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
