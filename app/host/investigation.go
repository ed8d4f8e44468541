package host

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/argument"
	"portalscope/app/track"
)

// Limits on an investigation.
const (
	mostBookmarks = 1000
	longestNote   = 1000
)

// Bookmark is a frame that the user wants to find again.
type Bookmark struct {
	Frame int
	Note  string
}

// Opened is the path of the recording or capture that was opened, if one was.
func (h *Host) Opened() string { return h.openedFile }

// Bookmarks lists those of the frames on the tape, in order.
func (h *Host) Bookmarks() []Bookmark {
	first, _ := h.tape.Span()
	at, _ := h.findBookmark(first)
	end, _ := h.findBookmark(h.latest.Frame + 1)
	return slices.Clip(h.bookmarks[at:max(at, end)])
}

func (h *Host) findBookmark(number int) (int, bool) {
	return slices.BinarySearchFunc(h.bookmarks, number, func(b Bookmark, number int) int { return cmp.Compare(b.Frame, number) })
}

// Mark bookmarks a frame, or gives its bookmark another note.
func (h *Host) Mark(number int, note string) error {
	if first, last := h.tape.Span(); number < first || number > last {
		return fmt.Errorf("frame %d is not among those kept, which are %d to %d", number, first, last)
	}
	h.Unmark(number)
	if len(h.bookmarks) == mostBookmarks {
		return fmt.Errorf("there can be at most %d bookmarks", mostBookmarks)
	}
	note = fmt.Sprintf("%.*s", longestNote, strings.Join(strings.Fields(note), " "))
	at, _ := h.findBookmark(number)
	h.bookmarks = slices.Insert(slices.Clip(h.bookmarks), at, Bookmark{number, note})
	return nil
}

// Unmark removes a frame's bookmark, and reports whether it had one.
func (h *Host) Unmark(number int) bool {
	at, found := h.findBookmark(number)
	if found {
		h.bookmarks = slices.Concat(h.bookmarks[:at], h.bookmarks[at+1:])
	}
	return found
}

// Tracks lists what is plotted. In a window, their pasts fill in over the next updates.
func (h *Host) Tracks() []*track.Track { return h.tracks.All() }

// Plot adds the track of an expression.
func (h *Host) Plot(text string) error { return h.tracks.Add(text) }

// Unplot removes one of the Tracks.
func (h *Host) Unplot(i int) { h.tracks.Remove(i) }

func (h *Host) startTracks() {
	h.tracks = track.NewSet(h.tape)
	h.onClose(func() error {
		h.tracks.Close()
		h.other.close()
		return nil
	})
}

// investigation is the lines that bring the bookmarks, tracks and breakpoints back.
func (h *Host) investigation() (lines []string) {
	for _, b := range h.Bookmarks() {
		lines = append(lines, fmt.Sprintf("mark at %d %s", b.Frame, b.Note))
	}
	for _, t := range h.Tracks() {
		lines = append(lines, "plot "+t.Text())
	}
	for _, point := range h.Breakpoints() {
		lines = append(lines, "break "+point.Text)
	}
	return lines
}

// reopen takes up a file's bookmarks and tracks. Its breakpoints would stop a script that
// looks at it, so they and the view are for a window to ask for.
func (h *Host) reopen(lines []string) {
	for _, line := range lines {
		word, rest := argument.Cut(line)
		if word == "plot" {
			if err := h.Plot(rest); err != nil {
				h.note("The track %.80s is left out: %v.", rest, err)
			}
		}
		if rest, ok := strings.CutPrefix(rest, "at "); ok && word == "mark" {
			number, note := argument.Cut(rest)
			at, _ := strconv.Atoi(number)
			_ = h.Mark(at, note) // a part of a run has only some of its frames
		}
	}
}

// Before is the frame before the one that is shown, or nil. A whole one has its objects.
func (h *Host) Before(whole bool) *frame.Snapshot {
	number := h.Shown().Frame - 1
	if b := h.before; b != nil && b.Frame == number && b.Frame > 0 && (!whole || b.Entities.Objects != nil) {
		return b
	}
	if first, _ := h.tape.Span(); number < first {
		return nil
	}
	return h.Frame(number)
}
