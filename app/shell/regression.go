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
	asking         bool
	path, when     string
	found          frame.Condition // of the frame, which stands unless the user writes another
	folder         string          // of the last one saved
	problem        string
	keyboardWanted bool
}

// parseRegression adds the dialog to the word that every program has.
func (b *bench) parseRegression(args string) (script.Action, error) {
	if args != "" {
		return script.NewTable().Parse("regression " + args)
	}
	return func(s *script.Session) (script.Wait, error) {
		s.Host.SetPaused(true)
		r := &b.regression
		if r.folder == "" {
			r.folder = filepath.Join(b.options.Folders.Recordings(), "tests")
		}
		r.found = s.Host.Condition()
		r.path = filepath.Join(r.folder, time.Now().Format("bug-20060102-150405.rec"))
		r.asking, r.keyboardWanted, r.when, r.problem = true, true, r.found.When, ""
		return nil, nil
	}, nil
}

func (r *regressionCard) draw(b *bench) {
	if !r.asking {
		return
	}
	dialog.Show("Regression", "Save as regression test", dialog.WholeWindow(), 620, func() {
		ui.Wrapped(ui.Muted, fmt.Sprintf("The minutes round frame %d are saved with what the bug is. "+
			"portalctl verify fails on the file, or on its folder, for as long as that still happens.", b.host.Shown().Frame))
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
		if r.problem != "" {
			ui.Wrapped(ui.Warn, r.problem)
		}
		if ui.Primary("Save the test", "") || entered {
			r.save(b)
		}
		imgui.SameLine()
		if dialog.Cancel() {
			r.asking = false
		}
	})
}

func (r *regressionCard) save(b *bench) {
	path, when := strings.Trim(r.path, `" `), strings.TrimSpace(r.when)
	if when == r.found.When {
		when = ""
	}
	if err := b.commands.Run(fmt.Sprintf(`regression "%s" %s`, path, when)); err != nil {
		r.problem = err.Error() + "."
		return
	}
	r.asking, r.folder = false, filepath.Dir(path)
}
