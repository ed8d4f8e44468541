package hud

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

const keptHistory = 200

// entry is the line of chat that is being typed.
type entry struct {
	text     string
	history  []string
	recalled int // how far back in the history the text is from; 0 is not at all

	active, wasActive bool    // it has the keyboard in this frame, and had it in the last
	opening           bool    // it is to take the keyboard
	replace           *string // a text that is to stand in the box instead
	toEnd             bool    // the lines are to scroll to the newest

	completions []string // that Tab goes through
	completed   int
}

// StartTyping gives the keyboard to the chat. A text, if any, replaces what was left there.
func (h *HUD) StartTyping(text string) {
	if h.chat.opening = true; text != "" {
		h.chat.text = text
	}
}

// beginEntry lets go of the keyboard unless the entry is drawn again.
func (h *HUD) beginEntry() {
	e := &h.chat.entry
	e.wasActive, e.active, e.opening = e.active, false, e.opening && !h.c.Quiet
}

func (h *HUD) drawEntry(r ui.Rect) {
	const id = "##say"
	e := &h.chat.entry
	if !h.chat.awake {
		hint := placed(r, ui.V(0, 0.5), size(small.width("Enter to chat")+14, 20))
		fill(hint, glass.Alpha(0.5), 10)
		small.write(hint, centred, ink.Alpha(0.75), "Enter to chat")
		return
	}
	// SetKeyboardFocusHere takes two frames, in which a quick typist's letters would be lost.
	if e.opening {
		imgui.CurrentContext().SetNavActivateId(imgui.IDStr(id))
		imgui.CurrentContext().SetNavActivateFlags(imgui.ActivateFlagsPreferInput)
		e.opening, e.replace = false, new(e.text)
	}
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	imgui.SetNextItemWidth(r.Width())
	flags := imgui.InputTextFlagsEnterReturnsTrue |
		imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackHistory | imgui.InputTextFlagsCallbackAlways
	if h.c.Masked {
		flags |= imgui.InputTextFlagsPassword
	}
	entered := imgui.InputTextWithHint(id, "Say something, or try /help", &e.text, flags, h.editEntry)
	if e.active = imgui.IsItemActive(); e.active {
		ui.Name("typing")
	}
	ui.Name("say")
	switch text := strings.TrimSpace(e.text); {
	case entered && text != "":
		if n := len(e.history); n == 0 || e.history[n-1] != text {
			e.history = frame.Append(e.history, keptHistory, text)
		}
		h.c.Run("say " + text)
		e.text, e.recalled, e.toEnd = "", 0, true
	case imgui.IsItemDeactivated() && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false):
		e.text, e.recalled = "", 0
	}
}

// editEntry is called by ImGui while the entry has the keyboard.
func (h *HUD) editEntry(data imgui.InputTextCallbackData) int {
	e := &h.chat.entry
	switch text := data.Buf(); data.EventFlag() {
	case imgui.InputTextFlagsCallbackCompletion:
		if len(e.completions) > 0 && text == e.completions[e.completed] {
			e.completed = (e.completed + 1) % len(e.completions)
		} else {
			e.completions, e.completed = completions(text, h.now, h.c.Commands), 0
		}
		if len(e.completions) > 0 {
			e.replace = new(e.completions[e.completed])
		}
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
		// The name is put in now, so that a tell which arrives meanwhile cannot take the reply.
		if to := h.now.Chat.ReplyTo; e.replace == nil && to != "" && (text == "/r " || text == "/reply ") {
			e.replace = new("/tell " + to + ", ")
		}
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

// completions are the lines that a text could become: it may end in part of a command, or of a player's name.
func completions(text string, now *frame.Snapshot, commands []string) (lines []string) {
	var done, partial string
	after, candidates := " ", playerNames(now)
	switch command, rest, hasRest := strings.Cut(text, " "); {
	case text == "":
		return nil
	case !hasRest && (text[0] == '/' || text[0] == '@'):
		partial, candidates = "/"+text[1:], commands
	case (command == "/tell" || command == "/t") && !strings.Contains(rest, ","):
		done, partial, after = command+" ", rest, ", "
	default:
		at := strings.LastIndexByte(text, ' ') + 1
		done, partial = text[:at], text[at:]
	}
	for _, candidate := range candidates {
		if line := done + candidate + after; strings.HasPrefix(strings.ToLower(candidate), strings.ToLower(partial)) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// playerNames lists those who have spoken, the latest first, and then those nearby.
func playerNames(now *frame.Snapshot) (names []string) {
	for _, line := range slices.Backward(now.Chat.Lines) {
		if line.From != "" {
			names = append(names, line.From)
		}
	}
	for i := range now.Entities.Objects {
		if o := &now.Entities.Objects[i]; o.Flags&msg.IsPlayer != 0 && o.ID != now.Player.ID {
			names = append(names, o.Name)
		}
	}
	return names
}
