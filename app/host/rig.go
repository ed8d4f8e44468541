package host

import (
	"context"
	"errors"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/app/play"
	"portalscope/net/link"
	"portalscope/physics"
	"portalscope/world/land"
	"portalscope/world/sample"
	"portalscope/world/spawn"
)

// rigBlockBytes holds several windows of landblocks.
const rigBlockBytes = 96 << 20

// Rig is a world that is opened once for many short runs in the sandbox, on any goroutines.
// They share its files and built landblocks, and leave no file behind.
type Rig struct {
	Library *land.Library
	Content *spawn.Content
	World   World // that gives any other host the same
	rules   *play.Rules
}

// OpenRig opens a folder of DAT files, or with no folder the sample world.
func OpenRig(dats string, progress sample.Progress) (*Rig, error) {
	set, err := OpenDats(dats, progress)
	if err != nil {
		return nil, err
	}
	r := &Rig{World: World{Dats: set.Dir()}}
	r.Library, err = land.NewLibrary(set, land.Options{Prepare: physics.Prepare, BlockBytes: rigBlockBytes})
	if err == nil {
		r.Content, err = LoadContent(context.Background(), set, "")
	}
	if err != nil {
		return nil, errors.Join(err, set.Close())
	}
	r.rules, _ = play.ReadRules(set) // any other host does without the same tables
	return r, nil
}

// AddContent gives the rig a folder of ACE's SQL files, before its first host.
func (r *Rig) AddContent(ctx context.Context, dir string) (err error) {
	r.World.Content = dir
	r.Content, err = LoadContent(ctx, r.Library.Set(), dir)
	return err
}

// Close closes the files. Its hosts are closed first.
func (r *Rig) Close() error { return r.Library.Set().Close() }

// Open returns a host that is about to log in with the default settings, as a script's does.
func (r *Rig) Open(choose bool) (*Host, error) {
	h, err := r.newHost(choose)
	if err != nil {
		return nil, err
	}
	if err := h.dialSandbox(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.restart(client.New(h.tape.Header().Config).WithRules(r.rules))
	return h, nil
}

func (r *Rig) newHost(choose bool) (*Host, error) {
	set := r.Library.Set()
	h := &Host{
		options: Options{World: World{Dats: set.Dir(), Account: sandboxAccount}}, started: time.Now(), rerun: true, rigged: true,
		set: set, library: r.Library, rules: r.rules, content: r.Content, linkConfig: link.Config{Account: sandboxAccount},
	}
	if err := h.startSandbox(); err != nil {
		return nil, err
	}
	config := client.Config{Settings: frame.DefaultSettings(), Iterations: set.Iterations(), Choose: choose, Version: journal.Build()}
	h.tape = journal.NewTape(journal.Header{Config: config, Sandbox: true}, r.Library)
	h.tape.Limit = rerunMemory
	h.startTracks()
	h.startLoader()
	return h, nil
}

// Saved is a run between two frames. It is never changed, so any number of runs can go on from it.
type Saved struct {
	start    journal.Start
	scripted Scripted
	played   time.Duration
}

// Save returns nil unless a run that goes on from here would make the same frames as this one. No
// checkpoint holds the link or the workers, so the network must never have been bad, and nothing may be loading.
func (h *Host) Save() *Saved {
	if h.lab.spoiled || len(h.lab.fresh)+len(h.commands)+len(h.client.Pending()) > 0 || h.Paused() {
		return nil
	}
	start := journal.Start{Client: h.client.Checkpoint(), Server: h.sandbox.Checkpoint(), Faults: h.Faults()}
	return &Saved{start, h.scripted, h.pacer.played}
}

// Resume returns a host that goes on from a saved run.
func (r *Rig) Resume(ctx context.Context, saved *Saved, read FaultReader) (*Host, error) {
	h, err := r.newHost(saved.start.Client.State.Config.Choose)
	if err != nil {
		return nil, err
	}
	h.scripted, h.pacer.played = saved.scripted, saved.played
	h.private.Adopt(sandboxAccount, saved.start.Client.State.Chat.Lines)
	h.private.Reserve(&saved.start.Client.State.Play)
	c, err := h.tape.Restore(ctx, saved.start.Client)
	if err == nil {
		err = errors.Join(h.restoreServer(saved.start), h.resetFaults(saved.start.Faults, read))
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.restart(c)
	h.resumeBuilds()
	return h, nil
}
