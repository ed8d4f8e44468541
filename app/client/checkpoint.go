package client

import (
	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/physics"
	"portalscope/stream"
	"portalscope/world/entity"
	"portalscope/world/kit/plain"
)

// Checkpoint is a client between two frames, as plain data. It is never changed.
type Checkpoint struct {
	State   state
	Objects entity.State
}

// Checkpoint copies the client's state.
func (c *Client) Checkpoint() *Checkpoint {
	cp := &Checkpoint{State: plain.Copy(c.state), Objects: c.objects.Save()}
	cp.fillDeaf()
	return cp
}

// Frame is the number of the last frame before the checkpoint.
func (cp *Checkpoint) Frame() int { return cp.State.Now.Frame }

// Settings are those in force at the checkpoint.
func (cp *Checkpoint) Settings() frame.Settings { return cp.State.Config.Settings }

// Size estimates the bytes that the checkpoint keeps alive.
func (cp *Checkpoint) Size() int { return plain.Size(cp, nil) }

// Builds lists the applied builds that the checkpoint rests on, without their results.
func (cp *Checkpoint) Builds() []stream.Event { return cp.State.Loading.Window.Applied() }

// Restore returns a client that goes on from a checkpoint, given its Builds with their results.
func Restore(cp *Checkpoint, built []stream.Event) *Client { return RestoreWithRules(cp, built, nil) }

// RestoreWithRules is Restore and WithRules, at less cost.
func RestoreWithRules(cp *Checkpoint, built []stream.Event, rules *play.Rules) *Client {
	c := &Client{state: plain.Copy(cp.State), rules: rules, last: &frame.Snapshot{}}
	c.store.Apply(built)
	c.scene = physics.NewScene(c.store.Blocks)
	c.objects = entity.Restore(cp.Objects, c.store.Asset, c.scene, c.store.Blocks)
	c.adoptDeaf()
	c.bindFeatures()
	c.bindGame()
	c.last = c.snapshot(&frame.Input{Wall: c.Now.At, Dispute: c.Checks.Dispute.Sentence}, false)
	c.last.Violations, c.last.Broken, c.last.Log = c.Violated, c.Broken, c.Log
	return c
}

// Pending lists the builds that were asked for and have not been applied.
func (c *Client) Pending() []stream.Job { return c.Loading.Window.Pending() }
