package host

import (
	"cmp"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/world/zone"
)

// statsEvery is how many frames pass between readings of the link's statistics.
const statsEvery = 15

// Zones says where the time of the recent frames went. An opened file's frames have none.
func (h *Host) Zones() *zone.Log { return h.zones }

// Do gives the client a command in the next frame.
func (h *Host) Do(command frame.Command) error {
	if h.Replaying() {
		return ErrReplaying
	}
	h.commands = append(h.commands, h.private.HideCommand(command, h.client.Described))
	return nil
}

// Step makes one new frame in which elapsed passes, paused or not. A recording has no new frames.
func (h *Host) Step(elapsed time.Duration, hands frame.Hands) *frame.Snapshot {
	return h.stepScripted(frame.Input{Elapsed: elapsed, Hands: hands})
}

// stepScripted is step with what a script has put in the place of the hands and the clock.
func (h *Host) stepScripted(in frame.Input) *frame.Snapshot {
	if h.Replaying() || h.halted {
		return h.latest
	}
	h.scripted.join(&in)
	return h.step(in)
}

// step makes a frame from its causes, with the commands and faults that are waiting.
func (h *Host) step(in frame.Input) *frame.Snapshot {
	if h.patcher != nil {
		h.servePatcher()
	}
	h.zones.BeginFrame(h.latest.Frame+1, zone.Sandbox)
	defer h.zones.EndFrame()
	in.Commands, in.Faults = append(h.commands, in.Commands...), h.lab.fresh
	h.commands, h.lab.fresh = nil, nil
	if h.conn != nil {
		h.hear(&in)
	} else if h.feed != nil {
		h.overhear(&in)
	}
	if !h.realtime() {
		h.zones.Begin(zone.AwaitingBuilds)
		h.loader.Wait()
	}
	h.zones.Begin(zone.Outbox)
	began := h.clock()
	in.Stream = h.loader.Collect(h.latest.Frame + 1)
	in.Wall = h.clock()
	before := h.latest
	out := h.makeFrame(&in, began)
	h.zones.Begin(zone.Submitting)
	if h.patcher != nil {
		out.Orders = h.patcher.Gate(out.Orders)
	}
	h.loader.Submit(out.Orders, out.Snapshot.Now())
	h.pacer.played += in.Elapsed
	h.zones.Begin(zone.Breakpoints)
	h.breaks.watch(h, before, out.Snapshot)
	for _, other := range h.joined {
		other.Step(in.Elapsed, frame.Hands{})
	}
	return out.Snapshot
}

// hear lets the sandbox's time pass, and fills in what has come over the link.
func (h *Host) hear(in *frame.Input) {
	defer h.recordPanic(in)
	if h.sandbox != nil && !h.joins {
		h.sandbox.Step(in.Elapsed)
	}
	if h.sandbox != nil {
		in.Refusals = h.sandbox.Stats().Refusals
		in.Dispute, in.Astray = h.dispute(), h.sandbox.Astray()
	}
	h.zones.Begin(zone.Link)
	status := cmp.Or(h.unpatched, h.conn.Status()) // before Receive, so that a refusal's own message is not missed
	in.Link = h.private.HideStatus(status, h.linkConfig.Account, h.linkConfig.Password)
	h.private.Advance(in.Elapsed)
	messages := h.conn.Receive()
	if h.patcher != nil {
		messages = h.patcher.Hear(in.Elapsed, status, messages)
	}
	for i, data := range messages {
		messages[i] = h.private.HideMessage(data)
	}
	in.Messages = messages // only now, as a panic records the input
	// Step must know of a resend no later than of the server's answer to it.
	if stats := h.conn.Stats(); (h.latest.Frame+1)%statsEvery == 0 || in.Link != h.latest.Server.Link || stats.Out.Resends != h.Latest().Server.Stats.Out.Resends {
		in.Stats = new(stats)
	}
}

// makeFrame runs Step, sends what it says to send, and records the frame.
func (h *Host) makeFrame(in *frame.Input, began time.Duration) client.Output {
	defer h.recordPanic(in)
	out := h.client.StepFor(in, in.Viewport != frame.Size{} || h.breaks.needObjects() || h.tracks.NeedsObjects())
	h.stepTook = h.clock() - began
	h.zones.Begin(zone.Sending)
	for _, data := range out.Send {
		if h.conn != nil {
			h.conn.Send(h.private.RevealMessage(data))
		}
	}
	h.zones.Begin(zone.Recording)
	h.values.Take(h.client, out)
	h.record(in, out.Snapshot)
	if h.window = in.Viewport != (frame.Size{}); h.window {
		if spare := h.history.add(out.Snapshot); h.options.ReuseFigures && !h.Paused() {
			h.client.Reuse(spare)
		}
	} else {
		h.history = history{}
	}
	return out
}
