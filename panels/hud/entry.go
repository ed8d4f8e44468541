package hud

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

// entry is the line of chat that is being typed.
type entry struct {
	ui.Entry
	active, wasActive bool // it has the keyboard in this frame, and had it in the last
	opening           bool // it is to take the keyboard
	toEnd             bool // the lines are to scroll to the newest

	completions []string // that Tab goes through
	completed   int
}

// StartTyping gives the keyboard to the chat. A text, if any, replaces what was left there.
func (h *HUD) StartTyping(text string) {
	if h.chat.opening = true; text != "" {
		h.chat.Text = text
	}
}

// beginEntry lets go of the keyboard unless the entry is drawn again.
func (h *HUD) beginEntry() {
	e := &h.chat.entry
	e.wasActive, e.active, e.opening = e.active, false, e.opening && !h.c.Quiet
}

func (h *HUD) drawEntry(r ui.Rect) {
	e := &h.chat.entry
	if !h.chat.awake {
		hint := placed(r, ui.V(0, 0.5), size(small.width("Enter to chat")+14, 20))
		ui.Fill(hint, glass.Alpha(0.5), 10)
		small.write(hint, centred, ink.Alpha(0.75), "Enter to chat")
		return
	}
	imgui.SetCursorScreenPos(placed(r, middle, ui.V(r.Width(), imgui.FrameHeight())).Min)
	imgui.SetNextItemWidth(r.Width())
	entered := e.Draw(ui.Prompt{
		ID: "say", Hint: "Say something, or try /help", Masked: h.c.Masked, Focus: e.opening,
		Complete: h.completeEntry, Expand: h.expandReply,
	})
	e.opening = false
	if e.active = imgui.IsItemActive(); e.active {
		ui.Name("typing")
	}
	switch text := strings.TrimSpace(e.Text); {
	case entered && text != "":
		e.Remember(text)
		h.c.Run(lineFor(text))
		e.Clear()
		e.toEnd = true
	case imgui.IsItemDeactivated() && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false):
		e.Clear()
	}
}

// arrowCommand is the one chat command that the HUD takes itself.
const arrowCommand = "/arrow"

func lineFor(typed string) string {
	if command, rest, _ := strings.Cut(typed, " "); strings.EqualFold(command, arrowCommand) {
		return "arrow " + rest
	}
	return "say " + typed
}

// completeEntry goes on to the next completion with each Tab.
func (h *HUD) completeEntry(text string) {
	e := &h.chat.entry
	if len(e.completions) > 0 && text == e.completions[e.completed] {
		e.completed = (e.completed + 1) % len(e.completions)
	} else {
		e.completions, e.completed = completions(text, h.now, append([]string{arrowCommand}, h.c.Commands...)), 0
	}
	if len(e.completions) > 0 {
		e.Replace(e.completions[e.completed])
	}
}

// expandReply puts the name in at once, so that a tell which arrives meanwhile cannot take the reply.
func (h *HUD) expandReply(text string) {
	if to := h.now.Chat.ReplyTo; to != "" && (text == "/r " || text == "/reply ") {
		h.chat.Replace("/tell " + to + ", ")
	}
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
