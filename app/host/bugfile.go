package host

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/journal"
)

// A bug file holds this many frames round its marked one: five minutes and one, at sixty a second.
const (
	framesBefore = 5 * 60 * 60
	framesAfter  = 60 * 60
)

// SaveBugFile writes the minutes round the frame that is shown, marked at that frame.
// With no path it chooses one in the user's recordings folder. It returns the path.
func (h *Host) SaveBugFile(path, note string, screenshot []byte) (string, error) {
	header := h.tape.Header()
	header.Marked, header.Note, header.Screenshot = h.Shown().Frame, note, screenshot
	if path == "" {
		return h.saveSomewhere("bug", header)
	}
	return path, h.save(path, header)
}

// saveSomewhere turns to the temporary folder when the user's own is full or read-only.
func (h *Host) saveSomewhere(kind string, header journal.Header) (string, error) {
	path := newRecordingPath(home.Find().Recordings(), kind)
	err := h.save(path, header)
	if spare := newRecordingPath(home.Spare(), kind); err != nil && h.save(spare, header) == nil {
		return spare, nil
	}
	return path, err
}

func (h *Host) save(path string, header journal.Header) error {
	if err := h.tape.Save(path, header, header.Marked-framesBefore, header.Marked+framesAfter); err != nil {
		return fmt.Errorf("saving the bug file: %w", err)
	}
	return nil
}

// Crash is what a Host panics with after it has saved the frames that led to a panic.
type Crash struct {
	Cause any
	Saved string // a sentence that names the file
}

func (c Crash) Error() string { return fmt.Sprintf("%v. %s", c.Cause, c.Saved) }

// recordPanic saves a bug file that ends with the fatal input, and lets the panic go on.
func (h *Host) recordPanic(in *frame.Input) {
	cause := recover()
	if cause == nil {
		return
	}
	h.pacer.shown = nil
	h.tape.Add(in, 0, h.latest, h.latest)
	if h.file != nil {
		h.file.Add(in, 0)
	}
	panic(h.Crashed(cause))
}

// Crashed saves a bug file for a panic, unless one has been, and returns what to go on panicking with.
func (h *Host) Crashed(cause any) any {
	if _, saved := cause.(Crash); saved || h == nil || h.Replaying() {
		return cause
	}
	header := h.tape.Header()
	header.Marked, header.Note = h.Shown().Frame, fmt.Sprint("The next frame panicked: ", cause)
	path, err := h.saveSomewhere("panic", header)
	if err != nil {
		return Crash{cause, "No recording was left: " + err.Error()}
	}
	return Crash{cause, "The frames that led to this are in " + path}
}

// newRecordingPath names a file that does not exist yet.
func newRecordingPath(dir, kind string) string {
	base := filepath.Join(dir, kind+time.Now().Format("-20060102-150405"))
	path := base + ".rec"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.rec", base, n)
	}
}
