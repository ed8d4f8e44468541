package shell

import (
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
	note           string
	resumes        bool // play was going on when it was asked for
	keyboardWanted bool
	saving         bool // the screenshot is awaited
}

// ask holds the frame, so that the file opens at what the user saw and not at the end of their typing.
func (b *bugCard) ask(s *script.Session) (script.Wait, error) {
	if !b.asking {
		b.asking, b.keyboardWanted, b.note, b.resumes = true, true, "", !s.Host.Paused()
		s.Host.SetPaused(true)
	}
	return nil, nil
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
		ui.Wrapped(ui.Muted, fmt.Sprintf("It opens at frame %d, with the minutes round it, a screenshot, and your tracks, "+
			"bookmarks, breakpoints, selection and layout.", b.Now.Frame))
		if b.keyboardWanted {
			imgui.SetKeyboardFocusHere()
			b.keyboardWanted = false
		}
		entered := ui.Field("bug note", "What went wrong?", &b.note, 0)
		dialog.Foot("", "Save the file", entered, b.save, b.close)
	})
}

// save starts the screenshot, which is of a later frame than the card's last.
func (b *bugCard) save() {
	b.asking, b.saving = false, true
	b.Run(`bugfile "" ` + strings.TrimSpace(b.note))
}

func (b *bugCard) close() {
	b.asking = false
	if b.resumes {
		b.Run("resume")
	}
}
