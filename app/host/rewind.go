package host

import (
	"context"
	"errors"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/stream"
)

// Tape holds every frame that can be shown. Only the host may add to it.
func (h *Host) Tape() *journal.Tape { return h.tape }

// Show pauses on a frame, or on the nearest that is still kept.
func (h *Host) Show(number int) {
	h.SetPaused(true)
	h.show(number)
}

func (h *Host) show(number int) {
	if s := h.Frame(number); s != nil {
		h.pacer.shown = s
	}
}

// Frame returns a past frame, or the nearest that is still kept. It is nil, and a note says
// why, if the frame cannot be made again.
func (h *Host) Frame(number int) *frame.Snapshot {
	if number = min(number, h.latest.Frame); number == h.latest.Frame && !h.Replaying() {
		return h.latest
	}
	if s := h.history.whole(number); s != nil {
		return s
	}
	s, err := h.seeker().Seek(context.Background(), number)
	if err != nil {
		h.note("Frame %d cannot be shown: %v.", number, err)
	}
	return s
}

func (h *Host) seeker() *journal.Cursor {
	if h.cursor == nil {
		h.cursor = journal.NewCursor(h.tape)
	}
	return h.cursor
}

// Shown is the frame that the viewport, the panels and expressions show.
func (h *Host) Shown() *frame.Snapshot {
	if h.pacer.shown != nil {
		return h.pacer.shown
	}
	return h.latest
}

// Described is Shown with its objects and figures, which a headless frame leaves out.
func (h *Host) Described() *frame.Snapshot {
	if shown := h.Shown(); shown != h.latest || shown.Entities.Objects != nil || h.Replaying() {
		return shown
	}
	return h.client.Described()
}

// History is a run of snapshots with the shown one among them, oldest first.
func (h *Host) History() []*frame.Snapshot {
	shown := h.Shown()
	if h.history.has(shown.Frame) {
		return h.history.frames
	}
	if h.cursor != nil && slices.Contains(h.cursor.History(), shown) {
		return h.cursor.History()
	}
	return []*frame.Snapshot{shown}
}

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
	if target.Frame == h.latest.Frame {
		return nil
	}
	branch, err := h.tape.Branch(context.Background(), target.Frame)
	if err != nil {
		return err
	}
	conns, err := h.sandbox.Restore(branch.Server)
	if err != nil {
		return err
	}
	if conn := conns[h.options.World.Account]; conn != nil {
		h.conn = conn
	} else if h.conn, err = h.sandbox.Dial(h.linkConfig); err != nil { // it had yet to connect
		return err
	}
	abandoned := h.client.Pending()
	h.restart(branch)

	h.lab.past = slices.DeleteFunc(h.lab.past, func(f injected) bool { return f.frame > target.Frame })
	var orders stream.Orders
	for i := range branch.Inputs {
		for _, f := range h.lab.past {
			if f.frame == h.latest.Frame+1 {
				err = errors.Join(err, f.fault(h.scratchLab()))
			}
		}
		h.hear(&branch.Inputs[i])
		orders = h.makeFrame(&branch.Inputs[i], h.clock()).Orders
	}
	cancel := stream.Orders{}
	for _, job := range abandoned {
		cancel.Cancel = append(cancel.Cancel, job.Ticket)
	}
	now := stream.Moment{Frame: h.latest.Frame, At: h.clock()}
	h.loader.Submit(cancel, now)
	h.loader.Submit(stream.Orders{Start: h.client.Pending(), Focus: orders.Focus}, now)

	h.pacer.shown = h.latest
	if got, want := h.latest, target; got.Player.Pos != want.Player.Pos || got.Entities.Count != want.Entities.Count || got.Teleport.Phase != want.Teleport.Phase {
		h.note("Frame %d came out a little differently, as packets were being lost or delayed.", target.Frame)
	}
	return err
}

// restart makes a branch's client the one that is played and recorded.
func (h *Host) restart(branch journal.Branch) {
	h.client, h.latest, h.cursor = branch.Client, branch.Client.Snapshot(), nil
	h.history.endAt(h.latest.Frame)
	start := h.client.Checkpoint()
	h.tape.Begin(start, branch.Server)
	if h.file != nil {
		h.file.StartFrom(start)
	}
	if h.blackbox != nil && h.blackbox.file != nil {
		h.blackbox.file.StartFrom(start)
	}
}
