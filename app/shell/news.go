package shell

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/render"
)

// report tells the user how one of their own lines ended.
func (b *bench) report(err error) {
	switch {
	case errors.Is(err, script.ErrQuit):
		b.finished = true
	case err != nil:
		b.console.add(failureLine, err.Error())
		if !b.tellPlayer(err) {
			b.toasts.add(failureLine, err.Error())
		}
	}
}

// takeNews passes on what the client has logged and heard since the last frame.
func (b *bench) takeNews(now *frame.Snapshot) {
	for _, note := range b.host.TakeNotes() {
		b.warn(note)
	}
	if b.host.Replaying() {
		now = b.host.Shown()
	}
	b.console.rewind(now)
	for _, entry := range now.Log {
		switch {
		case entry.Number <= b.console.logged:
			continue
		case entry.Warning && b.host.Replaying():
			b.console.add(warningLine, entry.Text)
		case entry.Warning:
			b.warn(entry.Text)
		default:
			b.console.add(logLine, entry.Text)
		}
		b.console.logged = entry.Number
	}
	lines := now.Chat.Lines
	for _, line := range lines[max(0, len(lines)-(now.Chat.Count-b.console.heard)):] {
		b.console.add(chatKind(line.Type), b.host.Reveal(line))
	}
	b.console.heard = now.Chat.Count
}

func (b *bench) warn(text string) {
	b.console.add(warningLine, text)
	b.toasts.add(warningLine, text)
	fmt.Fprintln(b.options.Notes, oneLine(text))
}

// guard is for the parts of the window that nobody can do without. One that panics is
// reported once, and tried again in each frame.
func (b *bench) guard(name string, draw func()) {
	ui.Guard(draw, func(cause any) {
		if !slices.Contains(b.faulty, name) {
			b.faulty = append(b.faulty, name)
			b.panelFailed(fmt.Sprintf("The %s panel failed: %v", name, cause), debug.Stack())
		}
	})
}

func (b *bench) panelFailed(sentence string, stack []byte) {
	b.warn(sentence)
	fmt.Fprintf(b.options.Notes, "%s\n", stack)
}

func (b *bench) drew(stats render.Stats) {
	b.context.Render = stats
	for _, fault := range stats.Faults {
		b.warn(fault.String())
	}
}

// oneLine also takes out control characters, which a server's text must not bring to a terminal.
func oneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, blank), " ")
}
