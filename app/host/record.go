package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/journal"
	"portalscope/net/sandbox"
)

// A bug file holds this many frames round its marked one: five minutes and one, at sixty a second.
const (
	framesBefore = 5 * 60 * 60
	framesAfter  = 60 * 60
)

func (h *Host) startRecording(header journal.Header) (err error) {
	h.tape = journal.NewTape(header, h.library)
	h.tape.Limit = cmp.Or(h.options.Memory, h.tape.Limit)
	if path := h.options.Record; path != "" {
		if h.file, err = journal.Create(path, header); err != nil {
			return err
		}
		h.onClose(h.file.Close)
	}
	if h.options.Blackbox {
		h.blackbox = &blackbox{header: header}
		h.onClose(func() error { h.blackbox.discard(); return nil })
	}
	h.checkpoint()
	return nil
}

func (h *Host) record(in *frame.Input, hash uint32, now *frame.Snapshot) {
	h.tape.Add(in, hash, h.latest, now)
	h.latest = now
	if h.file != nil && h.file.Err() == nil {
		if h.file.Add(in, hash); h.file.Err() != nil {
			h.note("The recording has stopped, and play goes on: %v. What it holds so far can be replayed.", h.file.Err())
		}
	}
	if b := h.blackbox; b != nil && b.file != nil {
		b.frames++
		if b.file.Add(in, hash); b.file.Err() != nil {
			h.note("A crash will leave no recording: %v.", b.file.Err())
			b.giveUp()
		}
	}
	if h.tape.Due() {
		h.checkpoint()
	}
}

// checkpoint is taken straight after a frame, so that it holds no fault injected for the next.
func (h *Host) checkpoint() {
	var server *sandbox.Checkpoint
	if h.sandbox != nil {
		server = h.sandbox.Checkpoint()
	}
	start := h.client.Checkpoint()
	h.tape.Begin(start, server)
	if b := h.blackbox; b != nil && (b.file == nil || b.frames >= framesBefore) {
		if err := b.turnOver(start); err != nil {
			h.note("A crash will leave no recording: %v.", err)
		}
	}
}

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

// blackbox keeps the last minutes on disk in two files, starting a new one and deleting
// the older as each fills, so that nothing has to be rewritten.
type blackbox struct {
	header journal.Header
	file   *journal.Writer
	frames int
	paths  []string
	failed bool
}

const (
	blackboxKind = "unfinished"
	// keptUnfinished bounds what killed runs leave behind.
	keptUnfinished = 20
)

func (b *blackbox) turnOver(start *client.Checkpoint) (err error) {
	if b.failed {
		return nil
	}
	if b.file != nil {
		err = b.file.Close()
	}
	if len(b.paths) == 2 {
		os.Remove(b.paths[0])
		b.paths = b.paths[1:]
	}
	path := newRecordingPath(home.Find().Recordings(), blackboxKind)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err == nil {
		b.file, err = journal.Create(path, b.header)
	}
	if b.frames, b.paths = 0, append(b.paths, path); err != nil {
		b.giveUp()
		return err
	}
	b.file.StartFrom(start)

	left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), blackboxKind+"-*.rec")) // their names sort by age
	for _, old := range left[:max(0, len(left)-keptUnfinished)] {
		if !slices.Contains(b.paths, old) {
			os.Remove(old)
		}
	}
	return nil
}

// giveUp also gives a full disk its room back.
func (b *blackbox) giveUp() {
	b.discard()
	b.file, b.paths, b.failed = nil, nil, true
}

func (b *blackbox) discard() {
	if b.file != nil {
		b.file.Close()
	}
	for _, path := range b.paths {
		os.Remove(path)
	}
}
