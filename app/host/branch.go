package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/net/link"
	"portalscope/stream"
)

// Branch makes the frame that is shown the newest, so that play goes on from there,
// and forgets those after it. The pause stays.
//
// Client and sandbox go back to the checkpoint before that frame, on a fresh link, and
// are given the recorded keys, commands and builds up to it.
func (h *Host) Branch() error {
	target := h.Shown()
	if h.Replaying() {
		return ErrReplaying
	}
	if target.Frame == h.latest.Frame && !h.halted {
		return nil
	}
	if h.shared() {
		return errShared
	}
	rewind, err := h.tape.Rewind(context.Background(), target.Frame)
	if err != nil {
		return err
	}
	if err := h.restoreServer(rewind.Start); err != nil {
		return err
	}
	h.restart(rewind.Client)
	h.lab.past = slices.DeleteFunc(h.lab.past, func(f injected) bool { return f.frame > target.Frame })
	return h.playUpTo(target, rewind, func(*frame.Input) (err error) {
		for _, f := range h.lab.past {
			if f.frame == h.latest.Frame+1 {
				err = errors.Join(err, f.fault(h.scratchLab()))
			}
		}
		return err
	})
}

// Fork is Branch for a recording that was made in the sandbox, which then is one no longer.
// The file is not changed. Settings that were being tried come into force.
func (h *Host) Fork(read FaultReader) (err error) {
	target, path := h.Shown(), h.options.Recording
	if !h.Replaying() {
		return h.Branch()
	}
	rewind, err := h.tape.Rewind(context.Background(), target.Frame)
	if err != nil {
		return err
	}
	defer func() { // the sandbox's state is a stranger's
		if cause := recover(); cause != nil {
			h.options.Recording = path
			err = fmt.Errorf("the sandbox cannot go on from this recording: %v", cause)
		}
	}()
	h.options.World.Start = h.tape.Header().Start
	h.startLoader()
	if err := h.adoptServer(rewind.Start); err != nil {
		return err
	}
	if err := h.resetFaults(rewind.Start.Faults, read); err != nil {
		return err
	}
	h.options.Recording = ""
	h.restart(rewind.Client)
	h.started = time.Now().Add(-target.Wall)
	h.zones.SetOrigin(h.started)
	h.pacer.last = h.clock()
	err = h.playUpTo(target, rewind, func(in *frame.Input) error {
		defer func() { h.lab.fresh = nil }() // the input has them
		return h.injectRecorded(in.Faults, read)
	})
	h.commands, h.trial = h.trial, nil
	return err
}

// playUpTo makes a rewind's frames with the live sandbox, and hands the workers what is then under way.
func (h *Host) playUpTo(target *frame.Snapshot, rewind journal.Rewind, inject func(*frame.Input) error) (failure error) {
	for in, err := range rewind.Inputs {
		if err != nil {
			failure = errors.Join(failure, err)
			break
		}
		failure = errors.Join(failure, inject(&in))
		h.hear(&in)
		h.makeFrame(&in, h.clock())
	}
	h.bookmarks = h.Bookmarks() // without those of the future that was given up
	h.resumeBuilds()
	h.pacer.shown = h.latest
	if !alike(h.latest, target) {
		h.note("Frame %d came out a little differently, as packets were being lost or delayed, or the sandbox has changed.", target.Frame)
	}
	return failure
}

func alike(a, b *frame.Snapshot) bool {
	return a.Player.Pos == b.Player.Pos && a.Entities.Count == b.Entities.Count && a.Teleport.Phase == b.Teleport.Phase
}

func (h *Host) resumeBuilds() {
	h.loader.Resume(h.latest.Stream.Window, h.client.Focus(), stream.Moment{Frame: h.latest.Frame, At: h.clock()})
}

// adoptServer starts a sandbox for a start that was read from a file.
func (h *Host) adoptServer(start journal.Start) error {
	account := sandboxAccount
	if start.Server != nil {
		account = recfile.Account
	}
	h.options.World.Account, h.linkConfig = account, link.Config{Account: account}
	if start.Client != nil {
		h.private.Adopt(account, start.Client.State.Chat.Lines)
		h.private.Reserve(&start.Client.State.Play)
	}
	if err := h.startSandbox(); err != nil {
		return err
	}
	if start.Server != nil {
		return h.restoreServer(start)
	}
	return h.dialSandbox()
}

// restoreServer puts the sandbox back to a start, on a fresh link.
func (h *Host) restoreServer(start journal.Start) error {
	if start.Server == nil {
		return h.adoptServer(start)
	}
	conns, err := h.sandbox.Restore(start.Server)
	if err != nil {
		return err
	}
	if conn := conns[h.options.World.Account]; conn != nil {
		h.conn = conn
		return nil
	}
	return h.dialSandbox() // it had yet to connect
}

// restart makes a client from a checkpoint the one that is played and recorded.
func (h *Host) restart(c *client.Client) {
	h.client, h.latest, h.cursor = c, c.Snapshot(), nil
	h.panicked, h.halted = false, false
	c.Observe(h.zones.Begin)
	h.history.endAt(h.latest.Frame)
	start := h.checkpoint(true)
	h.tracks.EndAt(h.latest.Frame)
	if h.file != nil {
		h.file.StartAt(start)
	}
	if h.blackbox != nil && h.blackbox.file != nil {
		h.blackbox.file.StartAt(start)
	}
}
