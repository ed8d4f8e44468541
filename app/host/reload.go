package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/app/play"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world/dat"
	"portalscope/world/kit/panics"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// successor is the run on other DAT files. It is made whole before the host gives up anything.
type successor struct {
	library *land.Library
	differ  int // how many of the records that the run has used are no longer the same
	tape    *journal.Tape
	client  *client.Client
	file    *journal.Writer // that takes over the recording, or nil

	// These are nil against a real server.
	sandbox *sandbox.Sandbox
	content *spawn.Content
	conn    link.Conn
}

// ReloadFiles goes on with the DAT files as they now are on disk, if any has changed. Then
// Library and Tape are new ones: a frame can be made again only from the files that it was made
// on, so the earlier frames are forgotten and Options.Record ends. After an error nothing has changed.
func (h *Host) ReloadFiles(ctx context.Context) error {
	if h.Replaying() {
		return ErrReplaying
	}
	changed := h.set.Changed()
	names := slice.Map(changed, dat.File.String)
	if h.folder != nil && h.folder.Changed(ctx) {
		names = append(names, "the SQL files")
	}
	if len(names) == 0 || h.rigged {
		return nil
	}
	if h.shared() {
		return errShared
	}
	if len(h.lab.fresh) > 0 {
		h.Step(FrameTime, frame.Hands{}) // a checkpoint may hold no fault that is meant for the next frame
	}
	folder := h.folder
	next, err := h.succeed(ctx, changed)
	if err != nil {
		h.folder = folder
		return fmt.Errorf("the world stays as it was: %w", err)
	}
	h.note("Read %s again. Records in use that differ: %d. Going back in time now ends at frame %d.",
		strings.Join(names, " and "), next.differ, h.latest.Frame+1)
	h.handOver(next)
	return nil
}

func (h *Host) succeed(ctx context.Context, changed []dat.File) (next successor, err error) {
	set, err := dat.Open(h.set.Dir())
	if err != nil {
		return next, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, set.Close())
		}
	}()
	defer panics.Into(&err, "reading the new files panicked")
	if was := h.set.Overlay(); h.patcher != nil {
		set = h.patcher.Over(set)
	} else if was != nil {
		set = set.With(was)
	}
	header, old := journal.NewHeader(h.tape.Header().Config, set), h.tape.Header()
	header.Sandbox, header.Start, header.Realtime = old.Sandbox, old.Start, old.Realtime
	if next.differ, err = countDiffering(set, changed, h.set.Used()); err != nil {
		return next, err
	}
	if next.library, err = NewLibrary(set); err != nil {
		return next, err
	}
	next.tape = journal.NewTape(header, next.library)
	next.tape.Limit = h.tape.Limit

	if next.client, err = next.tape.Restore(ctx, h.unsettledClient()); err != nil {
		return next, err
	}
	if h.sandbox != nil {
		if err := h.succeedSandbox(&next); err != nil {
			return next, err
		}
	}
	if moving := set.Changed(); len(moving) > 0 {
		return next, fmt.Errorf("%v is still being written", moving[0])
	}
	return next, nil
}

// unsettledClient is the client without what it had learnt of the old files.
func (h *Host) unsettledClient() *client.Checkpoint {
	checkpoint := h.client.Checkpoint()
	checkpoint.State.Loading.Faults = nil // those that are not mended show again as their landblocks are built
	// The floor may have moved or gone, so the player is set down as at an arrival.
	if player := &checkpoint.Objects.Player; h.latest.Player.Cell != 0 && !player.Frozen {
		player.Settling = true
	}
	return checkpoint
}

// countDiffering counts the used records that differ in a set. It refuses files that look half
// written: those with a damaged directory, or in which a record that was whole is cut off.
func countDiffering(set *dat.Set, changed []dat.File, used []dat.Use) (differ int, err error) {
	for _, file := range changed {
		for _, err := range set.Entries(file) {
			if err != nil {
				return 0, err
			}
		}
	}
	for _, use := range used {
		if !slices.Contains(changed, use.File) || set.Sum(use.File, use.ID) == use.Sum {
			continue
		}
		differ++
		entry, err := set.Find(use.File, use.ID)
		if err != nil {
			continue // the author has deleted it
		}
		if _, err := set.Bytes(entry); err != nil {
			return 0, err
		}
	}
	return differ, nil
}

// succeedSandbox gives a sandbox on the new files the state of the old one, and a fresh link.
func (h *Host) succeedSandbox(next *successor) (err error) {
	if next.sandbox, next.content, err = h.newSandbox(next.library); err != nil {
		return err
	}
	conns, err := next.sandbox.Restore(h.sandbox.Checkpoint())
	if err != nil {
		return fmt.Errorf("the sandbox cannot go on, so reconnect instead: %w", err)
	}
	if next.conn = conns[h.options.World.Account]; next.conn == nil {
		if next.conn, err = next.sandbox.Dial(h.linkConfig); err != nil { // it had yet to connect
			return err
		}
	}
	return next.sandbox.Impair(h.lab.network)
}

func (h *Host) handOver(next successor) {
	if h.file != nil {
		h.note("%s ends here, since a recording belongs to one set of DAT files.", h.options.Record)
	}
	h.loader.Close()
	err := errors.Join(h.endRecording(), h.set.Close())
	if next.sandbox != nil {
		err = errors.Join(err, h.sandbox.Close())
		h.sandbox, h.content, h.conn = next.sandbox, next.content, next.conn
	}
	if err != nil {
		h.note("Closing the old files: %v.", err)
	}
	h.set, h.library, h.tape, h.history, h.loader = next.library.Set(), next.library, next.tape, history{}, nil
	if h.file = next.file; h.patcher != nil {
		h.patcher.Use(h.set)
	}
	if h.linting.frames != nil {
		h.linting.frames.Use(h.library)
	}
	if h.rules, err = play.ReadRules(h.set); err != nil {
		h.note("Some names and costs will be missing: %v.", err)
	}
	if h.blackbox != nil {
		h.blackbox.discard()
		h.blackbox = &blackbox{header: h.tape.Header()}
	}
	h.startLoader()
	h.loader.SetFaults(h.lab.builds)
	h.restart(next.client)
	if h.resumeBuilds(); h.patcher != nil {
		h.loader.Submit(stream.Orders{Cancel: h.patcher.Held(), Focus: h.client.Focus()}, h.latest.Now())
	}
	h.breaks.stopSearch()
	if h.Paused() {
		h.pacer.shown = h.client.Described()
	}
}
