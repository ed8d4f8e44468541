package shell

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
)

// keyEditor is the tab of keys.
type keyEditor struct {
	keys *keyboard

	filter   string
	news     string    // what the last change took from another line
	learning binding   // the line whose key is being waited for, and the chord that this will replace
	modifier imgui.Key // one that went down while waiting: it is the key if it comes up alone
	listened int32     // the last ImGui frame in which the tab was shown

	choosing bool // a .keymap file
	picker   dialog.Picker

	justLearned bool // in this frame, so the press means nothing else
}

// isLearning also gives up on a key once the tab has been hidden.
func (e *keyEditor) isLearning() bool {
	if e.listened < imgui.FrameCount()-2 {
		e.learning = binding{}
	}
	return e.learning.line != ""
}

func (e *keyEditor) draw() {
	if e.choosing {
		e.drawFileChoice()
		return
	}
	e.learnKey()
	const reset, bring = "Usual keys", "Import..."
	ui.Field("find", "Find an action or a key", &e.filter, -ui.ButtonWidth(reset)-ui.ButtonWidth(bring)-ui.Px(16))
	imgui.SameLine()
	if ui.Button(bring, "Takes your keys from a .keymap file of the original client") {
		e.askForFile()
	}
	imgui.SameLine()
	restoring := e.keys.restoring()
	ui.Disabled(len(restoring) == 0, func() {
		if ui.Button(reset, "Puts every action back on its usual keys") {
			e.keys.report(e.keys.rebind(restoring...))
			e.news = ""
		}
	})
	switch {
	case e.isLearning():
		ui.Wrapped(ui.Accent, "Press a key or a button, or turn the wheel. A click leaves it as it was.")
	case e.news != "":
		ui.Wrapped(ui.Warn, ui.Shorten(e.news, longestToast))
		ui.Tip(ui.Shorten(e.news, longestLine))
	default:
		ui.Wrapped(ui.Muted, "Click a key to change it, or right-click to take it away.")
	}
	imgui.BeginChildStrV("keys", ui.V(0, 0), 0, imgui.WindowFlagsNoNavInputs)
	for _, group := range append(keyGroups(), e.ownKeys()) {
		shown := slices.DeleteFunc(slices.Clone(group.keys), func(u usualKey) bool { return !e.matchesFilter(u) })
		if len(shown) == 0 {
			continue
		}
		ui.Heading(group.title, group.help)
		dialog.Grid(group.title, 0, 3, []float32{56, 44}, func() {
			for _, u := range shown {
				e.drawKeyRow(u)
			}
		})
	}
	imgui.EndChild()
}

func (e *keyEditor) ownKeys() keyGroup {
	own, known := keyGroup{title: "Your own", help: "In the console: bind KEY LINE"}, usualKeys()
	for _, bound := range e.keys.bindings {
		if !slices.ContainsFunc(known, func(u usualKey) bool { return u.line == bound.line }) {
			row := usualKey{line: bound.line, does: bound.line}
			own.keys, known = append(own.keys, row), append(known, row)
		}
	}
	return own
}

func (e *keyEditor) matchesFilter(u usualKey) bool {
	filter := strings.ToLower(strings.TrimSpace(e.filter))
	isKey := func(c chord) bool { return strings.EqualFold(c.String(), filter) }
	return strings.Contains(strings.ToLower(u.does), filter) || slices.ContainsFunc(e.keys.chordsOf(u.line), isKey)
}

func (e *keyEditor) drawKeyRow(u usualKey) {
	imgui.PushIDStr(strings.ReplaceAll(u.line, "#", "_"))
	defer imgui.PopID()
	imgui.TableNextRow()
	ui.Next()
	imgui.AlignTextToFramePadding()
	ui.Text(u.does)
	ui.Tip("In the console: bind KEY " + u.line)
	ui.Next()
	for i, c := range append(e.keys.chordsOf(u.line), chord{}) {
		label, help, button := c.String(), "", ui.Button
		if c.key == 0 {
			label, help = "+", "Adds a key"
			imgui.PushStyleColorU32(imgui.ColButton, 0)
		}
		if e.learning == (binding{c, u.line}) {
			label, button = "Press a key", ui.Primary
		}
		if i > 0 {
			ui.Beside(ui.ButtonWidth(label))
		}
		if button(label, help) {
			e.learning, e.modifier, e.news = binding{c, u.line}, 0, ""
		}
		if c.key == 0 {
			ui.Name("+ " + u.does)
			imgui.PopStyleColor()
		} else if imgui.IsItemClickedV(imgui.MouseButtonRight) && !e.justLearned {
			e.keys.report(e.keys.rebind(binding{chord: c}))
		}
	}
}

// learnKey gives the line that is waiting to the key that is pressed next.
func (e *keyEditor) learnKey() {
	e.listened, e.justLearned = imgui.FrameCount(), false
	if !e.isLearning() {
		return
	}
	pressed, ok := e.nextChord()
	if !ok {
		return
	}
	old := e.learning
	if e.learning, e.justLearned = (binding{}), true; pressed == old.chord {
		return
	}
	if taken := e.keys.lineOf(pressed); taken != "" && taken != old.line {
		e.news = lostKey(pressed, taken)
	}
	changes := []binding{{pressed, old.line}}
	if old.chord.key != 0 {
		changes = append(changes, binding{chord: old.chord})
	}
	e.keys.report(e.keys.rebind(changes...))
}

// nextChord gives the old chord if the user backs out. Escape does that, but for a line that usually has it.
func (e *keyEditor) nextChord() (c chord, ok bool) {
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		return e.learning.chord, true
	}
	if e.modifier != 0 && !isDown(e.modifier) {
		return chord{key: e.modifier}, true
	}
	for _, key := range allKeys {
		switch c := (chord{key, heldModifiers()}); {
		case !justPressed(key):
		case modifierOf(key) != 0:
			e.modifier = key
		case c == chord{key: imgui.KeyEscape} && new(defaultKeymap()).lineOf(c) != e.learning.line:
			return e.learning.chord, true
		default:
			return c, true
		}
	}
	return c, false
}
