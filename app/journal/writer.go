package journal

import (
	"errors"
	"fmt"
	"io"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/world/kit/files"
)

// Start is all that play can go on from: checkpoints of the client and of the sandbox, if
// there is one, and the faults in force.
type Start = recfile.Start

// Writer records frames as they are made.
type Writer struct {
	path   string
	file   io.WriteCloser
	frames *recfile.Writer
}

// Create starts a recording.
func Create(path string, header Header) (*Writer, error) {
	if err := recfile.Replaceable(path); err != nil {
		return nil, err
	}
	file, err := files.Create(path)
	if err != nil {
		return nil, err
	}
	return newWriter(path, file, header)
}

func newWriter(path string, file io.WriteCloser, header Header) (w *Writer, err error) {
	w = &Writer{path: path, file: file}
	w.frames, err = recfile.NewWriter(file, header.stored())
	if err != nil {
		return nil, w.Close()
	}
	if header.set != nil {
		w.frames.Used = header.set.Used
	}
	return w, nil
}

// Record adds a frame. A failure to write stops the recording, and Close reports it.
func (w *Writer) Record(in *frame.Input, values *Values) {
	w.frames.Add(recfile.Frame{Input: *in, Values: values.row})
}

// Add is Record for a frame of which only the Hash is kept.
func (w *Writer) Add(in *frame.Input, hash uint32) {
	w.frames.Add(recfile.Frame{Input: *in, Checksum: hash})
}

// Err is the failure that stopped the recording, if one has.
func (w *Writer) Err() error { return w.frames.Err() }

// StartAt says that the next frame goes on from a start, and not from the last frame added.
func (w *Writer) StartAt(start Start) { w.frames.Start(start.Store()) }

// StartFrom is StartAt with only a client.
func (w *Writer) StartFrom(cp *client.Checkpoint) {
	if cp != nil {
		w.StartAt(Start{Client: cp})
	}
}

// Amend replaces the header with one that knows more, such as the bug that the run ended in.
func (w *Writer) Amend(header Header) { w.frames.Amend(header.stored()) }

// Close writes the last frames.
func (w *Writer) Close() error {
	if err := errors.Join(w.frames.Close(), w.file.Close()); err != nil {
		return fmt.Errorf("recording to %s: %w", w.path, err)
	}
	return nil
}
