package shell

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
)

// regressionCard is the dialog that saves the shown frame's bug as a test.
type regressionCard struct {
	*shared
	commands *commands

	asking         bool
	path, when     string
	found          frame.Condition // of the frame, which stands unless the user writes another
	folder         string          // of the last one saved
	problem        string
	keyboardWanted bool
}

// parseRegression adds the dialog to the word that every program has.
func (r *regressionCard) parseRegression(args string) (script.Action, error) {
	if args != "" {
		return script.NewTable().Parse("regression " + args)
	}
	return func(s *script.Session) (script.Wait, error) {
		s.Host.SetPaused(true)
		if r.folder == "" {
			r.folder = filepath.Join(r.Folders.Recordings(), "tests")
		}
		r.found = s.Host.Condition()
		r.path = filepath.Join(r.folder, time.Now().Format("bug-20060102-150405.rec"))
		r.asking, r.keyboardWanted, r.when, r.problem = true, true, r.found.When, ""
		return nil, nil
	}, nil
}

func (r *regressionCard) draw() {
	if !r.asking {
		return
	}
	dialog.Show("Regression", "Save as regression test", dialog.WholeWindow(), 620, func() {
		ui.Wrapped(ui.Muted, fmt.Sprintf("The minutes round frame %d are saved with what the bug is. "+
			"portalctl verify fails on the file, or on its folder, for as long as that still happens.", r.host.Shown().Frame))
		ui.Text("The bug is that")
		if r.keyboardWanted {
			imgui.SetKeyboardFocusHere()
			r.keyboardWanted = false
		}
		hint := "An invariant's name, or an expression such as flood.void"
		if r.found.When == "" && r.found != (frame.Condition{}) {
			hint = r.found.String()
		}
		entered := ui.Field("condition", hint, &r.when, 0)
		ui.Text("File")
		entered = ui.Field("file", "", &r.path, 0) || entered
		dialog.Foot(r.problem, "Save the test", entered, r.save, func() { r.asking = false })
	})
}

func (r *regressionCard) save() {
	path, when := strings.Trim(r.path, `" `), strings.TrimSpace(r.when)
	if when == r.found.When {
		when = ""
	}
	if err := r.commands.console.Run(fmt.Sprintf(`regression "%s" %s`, path, when)); err != nil {
		r.problem = err.Error() + "."
		return
	}
	r.asking, r.folder = false, filepath.Dir(path)
}
