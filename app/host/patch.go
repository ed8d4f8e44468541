package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/overlay"
	"portalscope/app/internal/patch"
	"portalscope/app/journal"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// openOverlay lays over the files what the server has patched, or what a rerun's recording was made on.
func (h *Host) openOverlay() (err error) {
	server := h.options.World.Server
	if server == "" || h.Replaying() || h.options.Watch != nil {
		h.set, _ = recordedFiles(h.set, h.recorded.overlay, h.recorded.path)
		return nil
	}
	if h.patcher, err = patch.New(home.Find().Patches(), server, h.set); err != nil {
		return err
	}
	h.onClose(func() error { h.patcher.Close(); return nil })
	h.set = h.patcher.Over(h.set)
	h.patcher.Use(h.set)
	return nil
}

// recordedFiles returns a set under the overlay that a recording names. Without that, it says so in a sentence.
func recordedFiles(set *dat.Set, want overlay.Ref, recording string) (_ *dat.Set, warning string) {
	if overlay.RefOf(set) == want {
		return set, ""
	}
	if set.Overlay() != nil {
		set = set.With(nil)
	}
	if want.Name == "" {
		return set, ""
	}
	store, err := overlay.Named(want.Name, filepath.Dir(recording), home.Find().Patches())
	switch {
	case err == nil:
		return set.With(store.At(want.Levels)), ""
	case !errors.Is(err, fs.ErrNotExist):
		return set, fmt.Sprintf("It needs a server's patches, but %v.", err)
	case want.Levels == overlay.Levels{}:
		return set, "" // the server had patched nothing
	}
	return set, fmt.Sprintf("It was recorded with a server's patches. Put their folder, %s, beside it or in %s.", want.Name, home.Find().Patches())
}

// RecordedLibrary returns a library of the same DAT files, under the server's patches on which a recording
// was made. If those cannot be had, it says so in a sentence.
func RecordedLibrary(library *land.Library, header journal.Header, path string) (_ *land.Library, warning string, err error) {
	set, warning := recordedFiles(library.Set(), header.Overlay, path)
	if set != library.Set() {
		library, err = NewLibrary(set)
	}
	return library, warning, err
}

// servePatcher does what the patcher has asked for. It runs between frames.
func (h *Host) servePatcher() {
	out := h.patcher.Take()
	for _, sentence := range out.Notes {
		h.Warn(sentence)
	}
	if out.Patched {
		out.Failure = errors.Join(out.Failure, h.adoptPatch())
	}
	if out.Failure != nil {
		h.unpatched = link.Status{State: link.Closed, Reason: link.PatchFailed, Detail: out.Failure.Error()}
		_ = h.conn.Close() // the failure is what matters
		return
	}
	for _, m := range out.Send {
		h.conn.Send(msg.Encode(m))
	}
	if out.Rebuild {
		h.commands = append(h.commands, frame.Command{Verb: frame.DoReload})
	}
}

// adoptPatch goes on with the patched files. Nobody is in the world yet, so the recording starts again on them.
func (h *Host) adoptPatch() (err error) {
	next, err := h.succeed(context.Background(), nil)
	if err != nil {
		return err
	}
	recording := h.file != nil
	err = h.endRecording()
	if recording && err == nil {
		next.file, err = journal.Create(h.options.Record, next.tape.Header())
	}
	if err != nil {
		h.note("The recording has stopped, and play goes on: %v.", err)
	}
	h.handOver(next)
	return nil
}
