package host

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// A run on a bad network is saved from where its link was made, if that is within this many frames.
const framesToLink = 60 * 60 * 60

// keptUnasked bounds the files of each kind that are left without anybody asking for them.
const keptUnasked = 20

// Bug is what a bug file says besides its frames.
type Bug struct {
	Note       string
	Screenshot []byte // PNG
	Condition  frame.Condition
}

// SaveBugFile is SaveBug with the Condition of the frame that is shown.
func (h *Host) SaveBugFile(path, note string, screenshot []byte) (string, error) {
	return h.SaveBug(path, Bug{note, screenshot, h.Condition()})
}

// SaveBug writes the minutes round the frame that is shown, marked at that frame.
// With no path it chooses one in the user's recordings folder. It returns the path.
func (h *Host) SaveBug(path string, bug Bug) (string, error) {
	if path == "" {
		return h.saveSomewhere("bug", h.headerFor(bug))
	}
	return path, h.save(path, h.headerFor(bug))
}

// SaveFailure leaves a bug file for a script that failed, and gives the run's own recording
// the same condition. With no path it chooses one among the user's last few.
func (h *Host) SaveFailure(path string, bug Bug) (string, error) {
	header := h.headerFor(bug)
	if h.file != nil {
		h.file.Amend(header)
	}
	if path != "" {
		return path, h.save(path, header)
	}
	const kind = "failed"
	path, err := h.saveSomewhere(kind, header)
	prune(filepath.Dir(path), kind, path)
	return path, err
}

func (h *Host) headerFor(bug Bug) journal.Header {
	header := h.tape.Header()
	header.Marked, header.Note, header.Screenshot, header.Condition = h.Shown().Frame, bug.Note, bug.Screenshot, bug.Condition
	header.Realtime = header.Realtime || h.options.Realtime // play may have gone on from a file that was not
	return header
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
	if sameFile(path, h.openedFile) {
		return fmt.Errorf("%s is the file that is open, which is never written to: choose another name", path)
	}
	first := header.Marked - framesBefore
	if from := header.Condition.From; from > 0 {
		first = min(first, from)
	}
	if made, ok := h.tape.LinkMade(first); ok && h.lab.spoiled && header.Marked-made <= framesToLink {
		first = made
	}
	if err := h.tape.Save(path, header, first, header.Marked+framesAfter); err != nil {
		return fmt.Errorf("saving the bug file: %w", err)
	}
	return nil
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// prune deletes the oldest files of a kind, but none that is in use.
func prune(dir, kind string, inUse ...string) {
	left, _ := filepath.Glob(filepath.Join(dir, kind+"-[0-9]*-[0-9]*.rec")) // their names sort by age
	for _, old := range left[:max(0, len(left)-keptUnasked)] {
		if !slices.Contains(inUse, old) {
			os.Remove(old)
		}
	}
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
	if _, saved := cause.(Crash); saved || h == nil || h.Replaying() || h.rerun {
		return cause
	}
	header := h.headerFor(Bug{Note: h.private.Mask(fmt.Sprint("The next frame panicked: ", cause)), Condition: frame.Condition{Panics: true}})
	if h.file != nil {
		h.file.Amend(header)
	}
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
