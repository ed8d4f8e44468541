package shell

import (
	"errors"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
)

// bugCard is the dialog that asks for a bug file's note.
type bugCard struct {
	*shared

	asking         bool
	frames         string // the first and the last that were chosen, if any were
	whole          bool   // with none chosen: all that are kept, and not the minutes round the shown one
	note           string
	resumes        bool // play was going on when it was asked for
	keyboardWanted bool
	saving         bool // the screenshot is awaited
}

func (b *bugCard) parseReport(args string) (action script.Action, err error) {
	if len(strings.Fields(args)) == 2 {
		_, err = b.table.Parse("clip " + args)
	} else if args != "" {
		err = errors.New("write it as: report [FROM TO]")
	}
	return atOnce(func() { b.ask(args) }), err
}

// ask holds the frame, so that the file opens at what the user saw and not at the end of their typing.
func (b *bugCard) ask(frames string) {
	if !b.asking {
		b.asking, b.keyboardWanted, b.note, b.resumes = true, true, "", !b.host.Paused()
		b.host.SetPaused(true)
	}
	b.showOneOf(frames)
	// What was found in a file, or bookmarked, may lie anywhere in the run.
	b.frames, b.whole = frames, b.host.Replaying() || len(b.host.Bookmarks()) > 0
}

// showOneOf goes into a range, so that its file's screenshot is of the frame at which that opens.
func (b *bugCard) showOneOf(frames string) {
	var first, last int
	if _, err := fmt.Sscan(frames, &first, &last); err != nil {
		return // none were chosen
	}
	if shown := b.host.Shown().Frame; shown < first || shown > last {
		b.host.Show(first)
	}
}

func (b *bugCard) draw() {
	if b.saving && !b.masked() {
		b.saving = false
		b.close()
	}
	if !b.asking {
		return
	}
	dialog.Show("Bug file", "Save a bug file", dialog.WholeWindow(), 560, func() {
		ui.Wrapped(ui.Muted, "It opens as you leave it, with your tracks, bookmarks, breakpoints, selection and layout, and holds a screenshot.")
		if b.keyboardWanted {
			imgui.SetKeyboardFocusHere()
			b.keyboardWanted = false
		}
		entered := ui.Field("bug note", "What went wrong?", &b.note, 0)
		if b.frames == "" {
			ui.Checkbox("The whole run", &b.whole, "Every frame that is kept, and not only the minutes round this one")
		} else {
			ui.Text("Frames " + strings.Join(strings.Fields(b.frames), " to "))
		}
		dialog.Foot("", "Save the file", entered, b.save, b.close)
	})
}

// save starts the screenshot, which is of a later frame than the card's last.
func (b *bugCard) save() {
	word := "bugfile"
	if b.frames != "" {
		word = "clip " + b.frames
	} else if b.whole {
		first, last := b.host.Tape().Span()
		word = fmt.Sprint("clip ", first, " ", last)
	}
	b.asking, b.saving = false, true
	b.Runf(`%s "" %s`, word, strings.TrimSpace(b.note))
}

func (b *bugCard) close() {
	b.asking = false
	if b.resumes {
		b.Run("resume")
	}
}
