// Package client owns Step, the one function that makes a frame.
//
// Step reads no clock, socket, file or random source, starts no goroutine and
// depends on no map order. The same inputs therefore give the same frames, which is
// what stepping, recording, replay and headless tests all rest on.
package client

import (
	"fmt"
	"time"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/play"
	"portalscope/app/teleport"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/stream"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/zone"
)

// How many entries the logs in a snapshot keep.
const (
	keptEntries  = 500
	keptLines    = 500
	keptMessages = 2000
	keptReadings = 240
	keptBuilds   = 600
	keptBroken   = 100
)

// paceFrames is about how many frames the frame rate is taken over.
const paceFrames = 16

// Config is what a client knows before its first frame.
type Config struct {
	Settings   frame.Settings
	Iterations dat.Iterations // of the DAT files, which the server asks for
	Version    string         // of the program, for /version
	// Character is entered as soon as the server lists it; empty means the first one.
	Character string
	// Choose stays at the character list instead.
	Choose bool
	// Follow moves the player as Input.Sent says, and sends nothing.
	Follow bool
}

// Output is what one frame gives back.
type Output struct {
	Snapshot *frame.Snapshot
	Send     [][]byte // for the server, in order
	Orders   stream.Orders
}

// state is what a client remembers between frames, apart from the server's objects.
// It is plain data.
type state struct {
	Config Config
	Now    frame.Moment
	Time   time.Duration
	Pace   time.Duration // of the last frames, smoothed

	Session   session
	Inbox     inbox
	Loading   loading
	Arrival   teleport.Arrival
	Readiness frame.Readiness // after a hold, as it was when that ended
	Camera    camera
	Chat      chat
	Play      play.State
	Checks    check.State
	Broken    []frame.Violation `plain:"log"`
	Log       []frame.Entry     `plain:"log"`
	Violated  int
	Logged    int
}

// Client is the state, and what is worked out from it and from the DAT files.
type Client struct {
	state
	driver   driver
	features *feature.Table[play.Word, frame.Snapshot]
	objects  *entity.World
	rules    *play.Rules
	game     *play.Game
	store    stream.Store
	scene    *physics.Scene
	flooded  lastFlood
	counted  countedSlots
	observer func(zone.Phase) // or nil

	// Gathered during a frame.
	elapsed  time.Duration
	out      Output
	sent     []msg.Message
	refusals []frame.Refusal
	cues     []play.Cue

	spare Spare
	last  *frame.Snapshot // parts of it that have not changed are shared with the next
}

// New returns a client that is waiting for its server.
func New(config Config) *Client {
	c := &Client{state: state{Config: config, Arrival: teleport.NewArrival()}}
	c.Session.Stage = frame.Connecting
	c.Camera.reset()
	c.scene = physics.NewScene(c.store.Blocks)
	c.bindFeatures()
	c.newObjects()
	c.last = c.snapshot(&frame.Input{}, false)
	return c
}

func (c *Client) newObjects() {
	c.objects = entity.New(c.store.Asset, c.scene)
	c.objects.SetResident(c.store.Blocks)
	c.Play = play.State{}
	c.bindGame()
	c.driver.begin()
}

// Snapshot is that of the last frame, or the zero frame before the first.
func (c *Client) Snapshot() *frame.Snapshot { return c.last }

// Observe has Step tell a function as each of its phases begins. Nothing comes back from it.
func (c *Client) Observe(observer func(zone.Phase)) { c.observer = observer }

func (c *Client) begin(phase zone.Phase) {
	if c.observer != nil {
		c.observer(phase)
	}
}

// Step makes one frame. It keeps the input's messages and built results, and does not change them.
// With no viewport, the snapshot leaves out what only a window shows.
func (c *Client) Step(in *frame.Input) Output { return c.StepFor(in, in.Viewport != frame.Size{}) }

// StepFor is Step for a replay, whose own window or lack of one decides what the
// snapshot needs. That changes nothing else.
func (c *Client) StepFor(in *frame.Input, window bool) Output {
	c.begin(zone.Applying)
	c.Now = frame.Moment{Frame: c.Now.Frame + 1, At: in.Wall}
	c.Time += in.Elapsed
	c.Pace += (in.Elapsed - c.Pace) / paceFrames
	c.elapsed, c.out, c.sent, c.refusals, c.cues = in.Elapsed, Output{}, c.sent[:0], nil, nil

	for _, fault := range in.Faults {
		c.note("Fault injected: %s", fault)
	}
	c.applyBuilds(in.Stream)
	c.begin(zone.Messages)
	c.driver.take(in.Sent)
	c.receive(in)
	c.followUp()
	c.begin(zone.Orders)
	for _, command := range in.Commands {
		if err := c.obey(command); err != nil {
			c.refusals = append(c.refusals, frame.Refusal{Verb: command.Verb, Why: err.Error()})
		}
	}
	c.begin(zone.Arrival)
	c.stepArrival(in.Elapsed)
	c.begin(zone.Objects)
	c.objects.SetSolidGhosts(in.SolidGhosts)
	c.objects.SetLagging(c.Session.lagging())
	c.objects.Step(in.Elapsed, in.Controls)
	c.drainObjects()
	c.begin(zone.Features)
	c.features.Step()
	c.game.Step(len(c.Inbox.Backlog) > 0)
	c.drainGame()
	c.begin(zone.Streaming)
	c.wantWorld()
	c.begin(zone.Camera)
	c.moveCamera(in)

	c.begin(zone.Snapshot)
	snapshot := c.snapshot(in, window)
	c.begin(zone.Invariants)
	for _, v := range c.Checks.Run(snapshot, c.sent, c.scene) {
		if !c.driver.excuses(v) {
			c.broke(v)
		}
	}
	snapshot.Violations, snapshot.Broken, snapshot.Log = c.Violated, c.Broken, c.Log
	c.last, c.out.Snapshot = snapshot, snapshot
	return c.out
}

func (c *Client) broke(v frame.Violation) {
	c.Broken = frame.Append(c.Broken, keptBroken, v)
	if v.Watched {
		c.note("Broken invariant %q, which counts only after \"check %s\": %s", v.Check, v.Check, v.Sentence)
		return
	}
	c.Violated++
	c.warn("Broken invariant %q: %s", v.Check, v.Sentence)
}

func (c *Client) send(m msg.Message) { c.driver.send(m) }

// drainObjects acts on what the server's objects and the player's movement have to say.
func (c *Client) drainObjects() {
	out := c.objects.Take()
	for _, id := range out.Wants {
		c.Loading.Window.WantAsset(id, &c.out.Orders)
	}
	for _, action := range out.Send {
		c.send(action)
	}
	for _, hook := range out.Hooks {
		c.cue(play.HookCue(c.objects, hook))
	}
	c.objects.Reuse(out.Hooks)
	for _, e := range out.Events {
		switch e.Kind {
		case entity.TeleportBegun:
			c.beginTransit(frame.ByTeleport)
		case entity.Destination:
			c.aim(e)
		case entity.Corrected:
			c.Session.Corrections++
			c.Session.Correction = frame.Correction{From: e.From, To: e.To, Seq: e.Seq, Cause: c.Inbox.lastHeard()}
			c.warn("%s", play.Sentence(e.String()))
		case entity.Settled:
			c.settled(e)
		case entity.NotEchoed, entity.Refused, entity.JumpRefused:
			c.warn("%s", play.Sentence(e.String()))
		case entity.UnknownObject, entity.StalePosition, entity.PortalTouched:
			c.note("%s", play.Sentence(e.String()))
		}
	}
}

func (c *Client) note(format string, args ...any) { c.log(false, fmt.Sprintf(format, args...)) }
func (c *Client) warn(format string, args ...any) { c.log(true, fmt.Sprintf(format, args...)) }

func (c *Client) log(warning bool, text string) {
	c.Logged++
	c.Log = frame.Append(c.Log, keptEntries, frame.Entry{Number: c.Logged, Frame: c.Now.Frame, Warning: warning, Text: text})
}
