package host

import (
	"cmp"

	"portalscope/app/frame"
	"portalscope/app/journal"
)

func (h *Host) startRecording(header journal.Header) (err error) {
	h.tape = journal.NewTape(header, h.library)
	h.tape.Limit = cmp.Or(h.options.Memory, h.tape.Limit)
	h.startTracks()
	if path := h.options.Record; path != "" {
		if h.file, err = journal.Create(path, header); err != nil {
			return err
		}
		h.onClose(h.endRecording)
	}
	if h.options.Blackbox {
		h.blackbox = &blackbox{header: header}
		h.onClose(func() error { h.blackbox.discard(); return nil })
	}
	h.checkpoint(true)
	return nil
}

// Recorded reports whether the frames are being written to Options.Record.
func (h *Host) Recorded() bool { return h.file != nil }

func (h *Host) endRecording() error {
	file := h.file
	if file == nil {
		return nil
	}
	h.file = nil
	return file.Close()
}

func (h *Host) record(in *frame.Input, now *frame.Snapshot) {
	h.tape.Record(in, &h.values, h.latest, now)
	h.tracks.See(h.latest, now)
	h.lintFrame(now, false)
	h.before, h.latest = h.latest, now
	if h.file != nil && h.file.Err() == nil {
		if h.file.Record(in, &h.values); h.file.Err() != nil {
			h.note("The recording has stopped, and play goes on: %v. What it holds so far can be replayed.", h.file.Err())
		}
	}
	if b := h.blackbox; b != nil && b.file != nil {
		b.frames++
		if b.file.Record(in, &h.values); b.file.Err() != nil {
			h.note("A crash will leave no recording: %v.", b.file.Err())
			b.giveUp()
		}
	}
	if h.tape.Due() {
		h.checkpoint(false)
	}
}

// checkpoint is taken straight after a frame, so that it holds no fault injected for the next.
func (h *Host) checkpoint(newLink bool) journal.Start {
	start := journal.Start{Client: h.client.Checkpoint(), Faults: h.Faults(), NewLink: newLink}
	if h.sandbox != nil {
		start.Server = h.sandbox.Checkpoint()
	}
	h.tape.BeginAt(start)
	if b := h.blackbox; b != nil && (b.file == nil || b.frames >= framesBefore) {
		if err := b.turnOver(start); err != nil {
			h.note("A crash will leave no recording: %v.", err)
		}
	}
	return start
}
