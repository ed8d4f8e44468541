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
	"portalscope/world/kit/files"
)

// A bug file holds this many frames round its marked one: five minutes and one, at sixty a second.
const (
	framesBefore = 5 * 60 * 60
	framesAfter  = 60 * 60
)

// A run on a bad network is saved from where its link was made, if that is within this many frames.
const framesToLink = 60 * 60 * 60

// framesToSandbox is how far before its first frame a part of a run may start, to have its sandbox.
const framesToSandbox = 720

// keptUnasked bounds the files of each kind that are left without anybody asking for them.
const keptUnasked = 20

// Bug is what a bug file says besides its frames.
type Bug struct {
	Note       string
	Screenshot []byte // PNG
	Condition  frame.Condition
	View       []string // lines that bring back what a window shows
	// From and To choose the frames. With no To, they are the minutes round the one that is shown.
	From, To int
}

// SaveBugFile is SaveBug with the Condition of the frame that is shown.
func (h *Host) SaveBugFile(path, note string, screenshot []byte) (string, error) {
	return h.SaveBug(path, Bug{Note: note, Screenshot: screenshot, Condition: h.Condition()})
}

// SaveBug writes the minutes round the frame that is shown, marked at that frame.
// With no path it chooses one in the user's recordings folder. It returns the path.
func (h *Host) SaveBug(path string, bug Bug) (string, error) {
	if first, last := h.tape.Span(); bug.To != 0 && (bug.From > last || bug.To < max(first, bug.From)) {
		return "", fmt.Errorf("frames %d to %d are not among those kept, which are %d to %d", bug.From, bug.To, first, last)
	}
	if path == "" {
		return h.saveSomewhere("bug", bug)
	}
	return path, h.save(path, bug)
}

// SaveFailure leaves a bug file for a script that failed, and gives the run's own recording
// the same condition. With no path it chooses one among the user's last few.
func (h *Host) SaveFailure(path string, bug Bug) (string, error) {
	if h.file != nil {
		h.file.Amend(h.headerFor(bug))
	}
	if path != "" {
		return path, h.save(path, bug)
	}
	const kind = "failed"
	path, err := h.saveSomewhere(kind, bug)
	prune(filepath.Dir(path), kind, path)
	return path, err
}

func (h *Host) headerFor(bug Bug) journal.Header {
	header := h.header()
	header.Marked, header.Note, header.Screenshot, header.Condition = h.Shown().Frame, bug.Note, bug.Screenshot, bug.Condition
	header.Realtime = header.Realtime || h.options.Realtime // play may have gone on from a file that was not
	header.Investigation = slices.Concat(h.investigation(), bug.View)
	if bug.To != 0 {
		header.Marked = min(max(header.Marked, bug.From), bug.To)
		// A file that was opened has few checkpoints of its sandbox, and to go back to one would not be a part.
		kept, ok := h.tape.SandboxKept(bug.From)
		header.Sandbox = header.Sandbox && ok && bug.From-kept <= framesToSandbox
	}
	return header
}

// saveSomewhere turns to the temporary folder when the user's own is full or read-only.
func (h *Host) saveSomewhere(kind string, bug Bug) (string, error) {
	path := newRecordingPath(home.Find().Recordings(), kind)
	err := h.save(path, bug)
	if spare := newRecordingPath(home.Spare(), kind); err != nil && h.save(spare, bug) == nil {
		return spare, nil
	}
	return path, err
}

func (h *Host) save(path string, bug Bug) error {
	if files.Same(path, FileOf(h.openedFile)) {
		return fmt.Errorf("%s is the file that is open, which is never written to: choose another name", path)
	}
	header := h.headerFor(bug)
	first, last := bug.From, bug.To
	if bug.To == 0 {
		first, last = h.firstFor(header), header.Marked+framesAfter
	}
	if err := h.tape.Save(path, header, first, last); err != nil {
		return fmt.Errorf("saving the bug file: %w", err)
	}
	return nil
}

// firstFor is the frame from which a bug can be played again.
func (h *Host) firstFor(header journal.Header) int {
	first := header.Marked - framesBefore
	if from := header.Condition.From; from > 0 {
		first = min(first, from)
	}
	if made, ok := h.tape.LinkMade(first); ok && h.lab.spoiled && header.Marked-made <= framesToLink {
		return made
	}
	return first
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
	h.pacer.shown, h.panicked = nil, true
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
	bug := Bug{Note: h.private.Mask(fmt.Sprint("The next frame panicked: ", cause)), Condition: frame.Condition{Panics: true}}
	if h.file != nil {
		h.file.Amend(h.headerFor(bug))
	}
	path, err := h.saveSomewhere("panic", bug)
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

// Halt is for a program that goes on after a panic in a frame. The frames before it can still be shown, and
// play can go on from one of those. It saves a bug file, unless one has been, and returns a sentence.
func (h *Host) Halt(cause any) string {
	h.halted = true
	h.SetPaused(true)
	return h.private.Mask(fmt.Sprintf("Frame %d panicked, so play has stopped: %v", h.latest.Frame+1, h.Crashed(cause)))
}
