package host

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"portalscope/app/internal/follow"
	"portalscope/app/journal"
	"portalscope/world/kit/files"
	"portalscope/world/land"
)

// ErrReplaying is the error of whatever would change a recording.
var ErrReplaying = errors.New("this is a recording, which can be looked at but not played in")

// Replaying reports whether the host shows a recording.
func (h *Host) Replaying() bool { return h.options.Recording != "" }

// Ended reports whether the last frame of a recording is shown.
func (h *Host) Ended() bool { return h.Replaying() && h.Shown().Frame == h.latest.Frame }

// Recording is a recording or a capture that is being replayed.
type Recording struct {
	*journal.Replay
	Path   string
	Header journal.Header
	// Connections are those of a capture.
	Connections []Connection
	library     *land.Library // under the patches that it needs
	file        *os.File
	played      *follow.Played // nil unless it is a capture
	close       []func()
}

// CheckRecording says quickly why a file is neither a recording nor a capture.
func CheckRecording(path string) error {
	file, err := os.Open(FileOf(path))
	if err != nil {
		return err
	}
	defer file.Close()
	source := bufio.NewReader(file)
	if start, _ := source.Peek(4); follow.IsCapture(start) {
		return nil
	}
	reader, err := journal.NewReader(source)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	reader.Close()
	return nil
}

// OpenRecording opens a recording, or turns a capture into one. A capture's path may end in
// #WHO, with the number of the connection to follow or a character's name.
func OpenRecording(ctx context.Context, path string, library *land.Library) (*Recording, error) {
	r := &Recording{Path: path}
	if err := r.open(ctx, library); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Recording) open(ctx context.Context, library *land.Library) (err error) {
	path, who := cutChoice(r.Path)
	if r.file, err = os.Open(path); err != nil {
		return err
	}
	given, source := r.file, bufio.NewReader(r.file)
	r.close = append(r.close, func() { given.Close() })
	var notes []string
	if start, _ := source.Peek(4); follow.IsCapture(start) {
		if notes, err = r.convert(ctx, rewound(given, source), who, library); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		source = bufio.NewReader(r.file)
	} else if who != "" {
		return fmt.Errorf("%s: %w", r.Path, errOnePlayer)
	}
	reader, err := journal.NewReader(source)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Path, err)
	}
	r.close = append(r.close, reader.Close)
	library, unpatched, err := RecordedLibrary(library, reader.Header, path)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Path, err)
	}
	if unpatched != "" {
		notes = append(notes, unpatched)
	}
	r.Replay, r.Header, r.library = journal.NewReplay(reader, library), reader.Header, library
	r.Warnings = append(notes, r.Warnings...)
	return nil
}

// convert makes a capture into a recording in a temporary file, and opens that.
func (r *Recording) convert(ctx context.Context, capture io.Reader, who string, library *land.Library) (notes []string, err error) {
	scratch, err := files.NewScratch("")
	if err != nil {
		return nil, err
	}
	r.close = append(r.close, scratch.Remove)
	temp, err := os.Create(scratch.Path("capture.rec"))
	if err != nil {
		return nil, err
	}
	r.file, r.close = temp, append(r.close, func() { temp.Close() })
	result, err := follow.Convert(ctx, capture, who, library, temp.Name())
	r.Connections, r.played = result.Connections, &result.Played
	return result.Notes, err
}

// rewound is the file itself from its start, which a zip needs. A pipe can only be read on.
func rewound(file *os.File, buffered io.Reader) io.Reader {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return buffered
	}
	return file
}

// Close releases the file.
func (r *Recording) Close() {
	for i := len(r.close) - 1; i >= 0; i-- {
		r.close[i]()
	}
}

// load replays a whole recording onto the tape, and shows its marked frame.
func (h *Host) load(ctx context.Context) error {
	r, err := OpenRecording(ctx, h.options.Recording, h.library)
	if err != nil {
		return err
	}
	defer r.Close()
	h.set, h.library = r.library.Set(), r.library
	h.tape, h.openedFile, h.overview.connections = r.Keep(), r.Path, r.Connections
	h.tape.Limit = cmp.Or(h.options.Memory, h.tape.Limit)
	for {
		now, err := r.Next(ctx)
		if errors.Is(err, io.EOF) && h.latest != nil {
			break
		}
		if errors.Is(err, io.EOF) {
			err = errors.New("it has no frames")
		}
		if err != nil && (h.latest == nil || ctx.Err() != nil) {
			return fmt.Errorf("%s: %w", r.Path, err)
		}
		if err != nil {
			h.note("The frames up to %d are whole, but %v.", h.latest.Frame, err)
			break
		}
		h.overview.take(now)
		if r.played == nil {
			h.lintFrame(now, r.remade())
		}
		const reportEvery = 3600
		if h.latest = now; h.options.Progress != nil && now.Frame%reportEvery == 0 {
			h.options.Progress(r.progress(), fmt.Sprintf("Replaying frame %d", now.Frame))
		}
	}
	h.notes = append(h.notes, r.Warnings...)
	h.lintOpened(ctx, r)
	if differences := r.Differences(); len(differences) > 0 {
		h.note("This build does not make the frames as they were recorded, from %v.", differences[0])
	} else if r.FirstDifference != 0 {
		h.note("%s", r.ChecksumSentence())
	}
	if r.Header.Note != "" {
		h.note("The recording's note: %s", r.Header.Note)
	}
	if condition := h.tape.Header().Condition.String(); condition != "" {
		h.note("Its condition: %s", condition)
	}
	if h.options.Record != "" {
		h.note("%s is not written, since a recording makes no new frames. The word bugfile saves them.", h.options.Record)
	}
	h.startTracks()
	h.reopen(h.tape.Header().Investigation)
	first, _ := h.tape.Span()
	h.Show(cmp.Or(h.tape.Header().Marked, first))
	return nil
}

// progress is the share of the file that has been read.
func (r *Recording) progress() float64 {
	at, _ := r.file.Seek(0, io.SeekCurrent)
	if info, err := r.file.Stat(); err == nil && info.Size() > 0 {
		return float64(at) / float64(info.Size())
	}
	return 0
}
