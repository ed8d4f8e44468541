package shell

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"portalscope/app/host"
	"portalscope/app/internal/follow"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/app/shell/internal/lobby"
	"portalscope/layouts"
	"portalscope/panels/ui"
)

// These have the panels for looking through a file.
const (
	recordingLayout = "qa"
	captureLayout   = "capture"
)

func layoutFor(path string) string {
	file, err := os.Open(host.FileOf(path))
	if err != nil {
		return recordingLayout // opening it will say why
	}
	defer file.Close()
	if start, _ := bufio.NewReader(file).Peek(4); follow.IsCapture(start) {
		return captureLayout
	}
	return recordingLayout
}

// presentFile turns to what is worth seeing of a file that has just opened.
func (w *worlds) presentFile() {
	header := w.host.Tape().Header()
	if picture := w.host.FirstPicture(); header.Marked == 0 && picture != 0 {
		w.host.Show(picture)
	}
	if header.Config.Follow {
		w.Run("network messages")
	}
}

// recordingChoice is the dialog that asks for a recording or a capture.
type recordingChoice struct {
	asking   bool
	second   bool // the file is to be compared with this run
	problem  string
	picker   dialog.Picker
	previews previews
}

func isRecordingName(name string) bool {
	return slices.Contains([]string{".rec", ".pcap", ".pcapng", ".cap", ".gz", ".zip"}, strings.ToLower(filepath.Ext(name)))
}

func (r *recordingChoice) ask(path, problem string) {
	r.asking, r.second, r.problem = true, false, problem
	r.picker.Start(path, isRecordingName)
	r.previews = previews{}
	r.picker.Remark = r.previews.note
}

func (w *worlds) askForSecond() {
	folder := w.Folders.Recordings()
	if w.host.Replaying() {
		folder = filepath.Dir(w.opened.Recording)
	}
	w.recording.ask(folder, "")
	w.recording.second = true
}

func (w *worlds) parseReplay(args string) (script.Action, error) {
	if args == "" {
		return atOnce(func() { w.recording.ask(w.Folders.Recordings(), "") }), nil
	}
	return script.OneText(func(path string) (script.Action, error) {
		return func(*script.Session) (script.Wait, error) { return nil, w.replay(path) }, nil
	})(args)
}

// replay leaves the world for a recording, unless the file is plainly none.
func (w *worlds) replay(path string) error {
	if w.commands.runner != nil {
		return errors.New("a script stays in the world that it began in: name the recording on the command line")
	}
	if err := host.CheckRecording(path); err != nil {
		return err
	}
	options := w.opened
	options.Recording = path
	w.want(options)
	layout, err := layouts.Find(layoutFor(path))
	w.docks.choose(layout)
	return err
}

// dropped takes a file or a folder that was dragged onto the window.
func (w *worlds) dropped(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		w.news.warn(err.Error())
	case info.IsDir():
		w.lobby.AskForFolder(path, "")
	case strings.EqualFold(filepath.Ext(path), ".dat"):
		w.lobby.AskForFolder(filepath.Dir(path), "")
	case isKeymapName(path):
		w.Run(`keymap "` + path + `"`)
	case lobby.IsList(path):
		w.lobby.AskForList(path)
	case w.host != nil && w.host.Live(): // a slip of the mouse must not log anybody off
		w.recording.ask(path, "")
	default:
		w.report(w.replay(path))
	}
}

func (w *worlds) drawRecordingChoice() {
	r := &w.recording
	if !r.asking {
		return
	}
	title, advice := "Open a recording or a capture", "Choose a bug file, a recording, a pcap or a zip of them. You can also drop one on the window."
	if r.second {
		title, advice = "Compare with a second recording", "It is aligned with this run by their commands and events."
	}
	dialog.Show("Recording", title, dialog.WholeWindow(), 720, func() {
		ui.Wrapped(ui.Muted, advice)
		if w.host != nil && w.host.Live() && !w.host.Watching() && !r.second {
			ui.Wrapped(ui.Warn, "Opening it logs you off the server.")
		}
		entered := r.picker.Draw()
		r.previews.draw(w.shared, r.picker.Path())
		dialog.Foot(r.problem, "Open this file", entered, w.replayChoice, func() { r.asking = false })
	})
}

func (w *worlds) compare(path string) error {
	if err := w.commands.console.Run(`compare "` + path + `"`); err != nil {
		return err
	}
	w.Run("panel Differences")
	return nil
}

func (w *worlds) replayChoice() {
	open := w.replay
	if w.recording.second && w.host != nil {
		open = w.compare
	}
	err := open(w.recording.picker.Path())
	w.recording.asking = err != nil
	if err != nil {
		w.recording.problem = fmt.Sprintf("%v.", err)
	}
}
