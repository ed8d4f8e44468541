package shell

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/app/shell/internal/lobby"
	"portalscope/layouts"
	"portalscope/panels/ui"
)

// recordingLayout has the panels for looking through a recording.
const recordingLayout = "qa"

// recordingChoice is the dialog that asks for a recording or a capture.
type recordingChoice struct {
	asking  bool
	problem string
	picker  dialog.Picker
}

func isRecordingName(name string) bool {
	return slices.Contains([]string{".rec", ".pcap", ".pcapng", ".cap", ".gz"}, strings.ToLower(filepath.Ext(name)))
}

func (r *recordingChoice) ask(path, problem string) {
	r.asking, r.problem = true, problem
	r.picker.Start(path, isRecordingName)
}

func (b *bench) parseReplay(args string) (script.Action, error) {
	if args == "" {
		return atOnce(func() { b.recording.ask(b.options.Folders.Recordings(), "") }), nil
	}
	return script.OneText(func(path string) (script.Action, error) {
		return func(*script.Session) (script.Wait, error) { return nil, b.replay(path) }, nil
	})(args)
}

// replay leaves the world for a recording, unless the file is plainly none.
func (b *bench) replay(path string) error {
	if b.runner != nil {
		return errors.New("a script stays in the world that it began in: name the recording on the command line")
	}
	if err := host.CheckRecording(path); err != nil {
		return err
	}
	options := b.opened
	options.Recording = path
	b.want(options)
	layout, err := layouts.Find(recordingLayout)
	b.desk.choose(layout)
	return err
}

// dropped takes a file or a folder that was dragged onto the window.
func (b *bench) dropped(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		b.warn(err.Error())
	case info.IsDir():
		b.lobby.AskForFolder(path, "")
	case strings.EqualFold(filepath.Ext(path), ".dat"):
		b.lobby.AskForFolder(filepath.Dir(path), "")
	case lobby.IsList(path):
		b.lobby.AskForList(path)
	case b.host != nil && b.host.Live(): // a slip of the mouse must not log anybody off
		b.recording.ask(path, "")
	default:
		b.report(b.replay(path))
	}
}

func (r *recordingChoice) draw(b *bench) {
	if !r.asking {
		return
	}
	dialog.Show("Recording", "Open a recording or a capture", dialog.WholeWindow(), 620, func() {
		ui.Wrapped(ui.Muted, "Choose a bug file, a recording or a pcap. You can also drop one on the window.")
		if b.host != nil && b.host.Live() {
			ui.Wrapped(ui.Warn, "Opening it logs you off the server.")
		}
		entered := r.picker.Draw()
		if r.problem != "" {
			ui.Wrapped(ui.Warn, r.problem)
		}
		if ui.Primary("Open this file", "") || entered {
			r.problem = ""
			if err := b.replay(r.picker.Path()); err != nil {
				r.problem = fmt.Sprintf("%v.", err)
			}
			r.asking = r.problem != ""
		}
		imgui.SameLine()
		if dialog.Cancel() {
			r.asking = false
		}
	})
}

// leaveBugFile saves the frames that led to a script's failure, and says where.
func (b *bench) leaveBugFile(err error) {
	failure, failed := errors.AsType[*script.Failure](err)
	if !failed || b.host.Replaying() {
		return
	}
	path, err := b.host.SaveFailure("", failure.Bug())
	if err != nil {
		b.failure = fmt.Errorf("%w (no bug file was left: %w)", b.failure, err)
		return
	}
	b.failure = fmt.Errorf("%w (the frames that led to this are in %s)", b.failure, path)
}
