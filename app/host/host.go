// Package host owns everything around Step that is not pure: the clock, the link or
// the sandbox, the streaming workers and the recording. Both programs drive one.
package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/content"
	"portalscope/app/internal/follow"
	"portalscope/app/internal/overlay"
	"portalscope/app/internal/patch"
	"portalscope/app/internal/private"
	"portalscope/app/journal"
	"portalscope/app/play"
	"portalscope/app/track"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/physics"
	"portalscope/stream"
	"portalscope/world/dat"
	"portalscope/world/kit/panics"
	"portalscope/world/land"
	"portalscope/world/sample"
	"portalscope/world/spawn"
	"portalscope/world/zone"
)

// Options configure a Host.
type Options struct {
	World    World
	Settings frame.Settings
	// Realtime lets builds finish when they finish. Otherwise, in the sandbox, each frame
	// waits for them, so that a script gives the same result on any machine.
	Realtime bool
	InTown   bool   // with no Start, the game's own files start in Holtburg and not in the Training Academy
	Choose   bool   // stay at the character list
	Record   string // a file to record every frame's input in
	// Blackbox also records the last minutes in the user's recordings folder, and leaves
	// them there if the program never gets to close.
	Blackbox bool
	// Goodbyes is a folder in which to remember leaving a server, so as not to return too soon.
	Goodbyes string
	// Memory caps the bytes kept for going back in time; 0 is the journal's default.
	Memory int
	// ReuseFigures lets new frames write over the figures and objects of those long past, so that a crowd makes no garbage.
	// It is for a caller that looks only at the figures of the frame that is shown and the one before.
	ReuseFigures bool
	// Recording is a recording or a capture to look at, instead of playing.
	Recording string
	// Lint looks for broken rules in the frames, for Findings.
	Lint bool
	// Watch is a relay one of whose players to follow, instead of playing. Follow is that player's
	// connection number or character, or empty for the first. A Recording comes before both.
	Watch    *Relay
	Follow   string
	Progress sample.Progress // told of the making of the sample world, and of the loading of a recording
}

// Host runs one client. It belongs to one goroutine.
type Host struct {
	options    Options
	started    time.Time
	hurried    atomic.Int64 // the time that passed for frames that were made faster than it does
	closers    []func() error
	overview   overview // of the opened file
	openedFile string   // the recording, even after play has gone on from it

	set        *dat.Set
	library    *land.Library
	rules      *play.Rules
	content    *spawn.Content
	folder     *content.Folder  // of World.Content, or nil
	sandbox    *sandbox.Sandbox // nil against a real server
	conn       link.Conn
	linkConfig link.Config
	between    func()
	feed       *follow.Feed   // in place of conn, when watching
	patcher    *patch.Patcher // nil unless the server is a real one
	unpatched  link.Status    // why the patcher ended the connection, if it did
	loader     *stream.Loader
	client     *client.Client

	tape     *journal.Tape
	cursor   *journal.Cursor // nil until a frame is needed that history lacks
	file     *journal.Writer
	blackbox *blackbox
	values   journal.Values // of the newest frame
	halted   bool           // the window has gone on after a panic, and play has not yet
	panicked bool           // in a frame, so that no more can be made
	rerun    bool           // it is given a recording's causes
	recorded struct {       // what a rerun's recording says of its files
		overlay overlay.Ref
		path    string
	}
	rigged bool // its files are a Rig's
	trial  trial
	joined []*Host // further clients of its sandbox
	joins  bool    // it is one of those

	linting   linting
	tracks    *track.Set
	bookmarks []Bookmark
	other     *Other
	before    *frame.Snapshot // the frame before the latest

	commands []frame.Command
	scripted Scripted
	private  private.Table
	lab      lab
	pacer    pacer
	latest   *frame.Snapshot
	history  history // kept only for a window
	window   bool
	masked   bool
	notes    []string
	breaks   breakpoints
	stepTook time.Duration
	zones    *zone.Log
}

// Open loads the world and starts to connect. The first frame is still to be made.
func Open(ctx context.Context, options Options) (*Host, error) {
	h := &Host{options: options, started: time.Now()}
	h.zones = zone.NewLog(h.started)
	if err := h.open(ctx); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

func (h *Host) open(ctx context.Context) (err error) {
	defer panics.Into(&err, "opening the world panicked") // a window opens its world on a worker
	if err := h.openFiles(); err != nil {
		return err
	}
	if h.options.Recording != "" {
		return h.load(ctx)
	}
	if h.options.Watch != nil {
		return h.watch(ctx)
	}
	if err := h.connect(ctx); err != nil {
		return err
	}
	return h.startClient(client.Config{
		Settings: h.options.Settings, Iterations: h.set.Iterations(), Character: h.options.World.Character,
		Choose: h.options.Choose, Version: journal.Build(),
	})
}

func (h *Host) openFiles() (err error) {
	w := &h.options.World
	if err := w.Check(); err != nil {
		return err
	}
	if h.set, err = OpenDats(w.Dats, h.options.Progress); err != nil {
		return err
	}
	h.onClose(func() error { return h.set.Close() }) // a reload replaces it
	if err := h.openOverlay(); err != nil {
		return err
	}
	h.set.Track()
	if h.options.InTown && w.Start == "" && w.Server == "" && isDereth(h.set) {
		w.Start = holtburg
	}
	if h.library, err = NewLibrary(h.set); err != nil {
		return err
	}
	if h.rules, err = play.ReadRules(h.set); err != nil {
		h.note("Some names and costs will be missing: %v.", err)
	}
	return nil
}

func (h *Host) startClient(config client.Config) error {
	h.startLoader()
	h.client = client.New(config).WithRules(h.rules)
	h.client.Observe(h.zones.Begin)
	h.latest = h.client.Snapshot()
	header := journal.NewHeader(config, h.set)
	// Whoever opens the file may lack the SQL files, so the messages of a sandbox that has any count as a real server's.
	header.Sandbox, header.Start, header.Realtime = h.sandbox != nil && h.folder == nil && !h.joins, h.options.World.Start, h.realtime()
	return h.startRecording(header)
}

func (h *Host) startLoader() {
	if h.loader == nil {
		h.loader = stream.NewLoader(stream.Builder(h.library), h.clock)
		h.loader.SetZones(h.zones)
		h.onClose(func() error { h.loader.Close(); return nil })
	}
}

// NewLibrary returns a library whose landblocks are ready to be applied in one pointer swap.
func NewLibrary(set *dat.Set) (*land.Library, error) {
	return land.NewLibrary(set, land.Options{Prepare: physics.Prepare})
}

func (h *Host) onClose(f func() error) { h.closers = append(h.closers, f) }

// Close says goodbye to the server, finishes the recording and stops the workers.
func (h *Host) Close() error {
	var errs []error
	for _, f := range slices.Backward(h.closers) {
		errs = append(errs, f())
	}
	h.closers = nil
	return errors.Join(errs...)
}

// clock counts whole microseconds, since finer ones are noise that a recording would have to keep.
func (h *Host) clock() time.Duration {
	return (time.Since(h.started) + time.Duration(h.hurried.Load())).Truncate(time.Microsecond)
}

func (h *Host) realtime() bool { return (h.options.Realtime || h.Live()) && !h.rerun }

// Live reports whether the server is a real one, whose time cannot be stopped.
func (h *Host) Live() bool { return h.sandbox == nil && !h.Replaying() }

// LinkStats is the connection's figures at this moment, which a snapshot has a few times a second.
func (h *Host) LinkStats() link.Stats {
	if h.conn == nil {
		return link.Stats{}
	}
	return h.conn.Stats()
}

// Latest is the snapshot of the newest frame.
func (h *Host) Latest() *frame.Snapshot { return h.latest }

// StepTook is how long the newest frame spent applying builds and in Step.
func (h *Host) StepTook() time.Duration { return h.stepTook }

// Reveal is a chat line's text with its private words put back.
func (h *Host) Reveal(line frame.Line) string {
	if h.masked && line.Private {
		return Masked
	}
	return h.private.Reveal(line)
}

// RevealToPlugin is Reveal, but for the account's name and the password, should someone have written them.
func (h *Host) RevealToPlugin(line frame.Line) string {
	return h.private.WithoutLogin(h.private.Reveal(line), h.linkConfig.Password)
}

// Masked stands in for private text in a bug file's screenshot.
const Masked = "(private)"

// Mask makes Reveal keep private words back, while a bug file's screenshot is drawn.
func (h *Host) Mask(on bool) { h.masked = on }

// TakeNotes returns what the host has had to say since the last call, a sentence each.
func (h *Host) TakeNotes() []string {
	notes := h.notes
	h.notes = nil
	return notes
}

// Warn adds a sentence to the notes.
func (h *Host) Warn(sentence string) { h.note("%s", sentence) }

func (h *Host) note(format string, args ...any) {
	const keptNotes = 100
	h.notes = frame.Append(h.notes, keptNotes, fmt.Sprintf(format, args...))
}

// Library builds from the DAT files in use.
func (h *Host) Library() *land.Library { return h.library }

// Places lists the named places of the sandbox's world.
func (h *Host) Places() []spawn.Place {
	if h.content == nil {
		return nil
	}
	return h.content.Places
}
