package host

import (
	"cmp"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/net/sandbox"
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
