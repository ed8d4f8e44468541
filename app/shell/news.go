package shell

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/panels/ui"
)

// news is the log, the chat and the results of commands, in the order in which they came.
type news struct {
	lines         []*consoleLine
	logged, heard int // how much of the client's log and chat it has taken
	toasts        toasts
	notes         io.Writer // has the warnings too
	faulty        []string  // the guarded parts that have panicked
}

func (n *news) startWorld() { n.logged, n.heard = 0, 0 }

// rewind lets the log and the chat be taken again from a frame that is earlier than the last.
func (n *news) rewind(now *frame.Snapshot) {
	newest := 0
	if len(now.Log) > 0 {
		newest = now.Log[len(now.Log)-1].Number
	}
	n.logged, n.heard = min(n.logged, newest), min(n.heard, now.Chat.Count)
}

func (n *news) add(kind lineKind, text string) {
	n.lines = frame.Append(n.lines, keptLines, &consoleLine{kind: kind, text: ui.Shorten(text, longestLine)})
}

// Write takes the results of commands, which come in whole lines.
func (n *news) Write(p []byte) (int, error) {
	for line := range strings.Lines(string(p)) {
		n.add(resultLine, strings.TrimRight(line, "\n"))
	}
	return len(p), nil
}

// take passes on what the client has logged and heard since the last frame.
func (n *news) take(h *host.Host) {
	now := h.Latest()
	for _, note := range h.TakeNotes() {
		n.warn(note)
	}
	if h.Replaying() {
		now = h.Shown()
	}
	n.rewind(now)
	for _, entry := range now.Log {
		switch {
		case entry.Number <= n.logged:
			continue
		case entry.Warning && h.Replaying():
			n.add(warningLine, entry.Text)
		case entry.Warning:
			n.warn(entry.Text)
		default:
			n.add(logLine, entry.Text)
		}
		n.lines[len(n.lines)-1].frame = entry.Frame
		n.logged = entry.Number
	}
	lines := now.Chat.Lines
	for _, line := range lines[max(0, len(lines)-(now.Chat.Count-n.heard)):] {
		if line.Alert && now.Login.Problem != "" && now.Login.Stage != frame.InWorld && !h.Replaying() && !h.Watching() {
			continue // the log has just told this refusal
		}
		n.add(chatKind(line.Type), h.Reveal(line))
		n.lines[len(n.lines)-1].frame = line.Frame
	}
	n.heard = now.Chat.Count
}

func (n *news) warn(text string) {
	n.add(warningLine, text)
	n.toasts.add(warningLine, text)
	fmt.Fprintln(n.notes, oneLine(text))
}

// guard is for the parts of the window that nobody can do without. One that panics is
// reported once, and tried again in each frame.
func (n *news) guard(name string, draw func()) {
	ui.Guard(draw, func(cause any) {
		if !slices.Contains(n.faulty, name) {
			n.faulty = append(n.faulty, name)
			n.panelFailed(fmt.Sprintf("The %s panel failed: %v", name, cause), debug.Stack())
		}
	})
}

func (n *news) panelFailed(sentence string, stack []byte) {
	n.warn(sentence)
	fmt.Fprintf(n.notes, "%s\n", stack)
}

// oneLine also takes out control characters, which a server's text must not bring to a terminal.
func oneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, blank), " ")
}
