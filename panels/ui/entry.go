package ui

import "github.com/AllenDang/cimgui-go/imgui"

const keptHistory = 200

// Entry is a line that is typed into, with a history on the Up and Down keys. The zero value is ready.
type Entry struct {
	Text string

	history  []string
	recalled int     // how far back in the history the text is from; 0 is not at all
	replace  *string // a text that is to stand in the box instead
}

// Prompt is how an Entry looks and helps in one frame. Its functions answer with Replace, if at all.
type Prompt struct {
	ID, Hint string
	Masked   bool
	Focus    bool              // it takes the keyboard now, with the cursor after its text
	Complete func(text string) // on Tab
	Expand   func(text string) // in every frame in which it has the keyboard; may be nil
}

// Draw shows the box, and reports Enter.
func (e *Entry) Draw(p Prompt) (entered bool) {
	if p.Focus {
		Focus(p.ID)
		e.Replace(e.Text)
	}
	flags := imgui.InputTextFlagsEnterReturnsTrue |
		imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackHistory | imgui.InputTextFlagsCallbackAlways
	if p.Masked {
		flags |= imgui.InputTextFlagsPassword
	}
	entered = imgui.InputTextWithHint("##"+p.ID, p.Hint, &e.Text, flags, func(data imgui.InputTextCallbackData) int {
		e.edit(p, data)
		return 0
	})
	current.fallbacks.meet(e.Text)
	Name(p.ID)
	return entered
}

// edit is called by ImGui while the box has the keyboard.
func (e *Entry) edit(p Prompt, data imgui.InputTextCallbackData) {
	switch data.EventFlag() {
	case imgui.InputTextFlagsCallbackCompletion:
		p.Complete(data.Buf())
	case imgui.InputTextFlagsCallbackHistory:
		step := 1
		if data.EventKey() == imgui.KeyDownArrow {
			step = -1
		}
		e.recall(step)
	case imgui.InputTextFlagsCallbackAlways:
		if p.Expand != nil && e.replace == nil {
			p.Expand(data.Buf())
		}
	default:
		return
	}
	if e.replace != nil {
		data.DeleteChars(0, data.BufTextLen())
		data.InsertChars(0, *e.replace)
		data.SetCursorPos(data.BufTextLen())
		data.ClearSelection()
		e.replace = nil
	}
}

func (e *Entry) recall(step int) {
	if e.recalled = min(max(e.recalled+step, 0), len(e.history)); e.recalled > 0 {
		e.Replace(e.history[len(e.history)-e.recalled])
	} else {
		e.Replace("")
	}
}

// Replace changes the text of a box that has the keyboard, since ImGui then ignores Text.
func (e *Entry) Replace(text string) { e.replace = &text }

// Remember adds a line to the history, unless it is the newest there.
func (e *Entry) Remember(line string) {
	if n := len(e.history); n == 0 || e.history[n-1] != line {
		e.history = append(e.history[max(0, n-keptHistory+1):], line)
	}
}

// Clear empties the box, and returns to the end of the history.
func (e *Entry) Clear() { e.Text, e.recalled = "", 0 }

// Focus gives a Field that is still to be drawn the keyboard at once. SetKeyboardFocusHere
// takes two frames, in which a quick typist's letters would be lost.
func Focus(id string) {
	imgui.CurrentContext().SetNavActivateId(imgui.IDStr("##" + id))
	imgui.CurrentContext().SetNavActivateFlags(imgui.ActivateFlagsPreferInput)
}
