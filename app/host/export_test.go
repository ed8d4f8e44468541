package host

import (
	"time"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/net/link"
)

// StepWith makes a frame from an input that no real link or loader would give.
func (h *Host) StepWith(in frame.Input) { h.makeFrame(&in, 0) }

// Intercept puts something between the client and its server.
func (h *Host) Intercept(wrap func(link.Conn) link.Conn) { h.conn = wrap(h.conn) }

// Now is a checkpoint of the client and the sandbox as they stand, which the tape is not given.
func (h *Host) Now() journal.Start {
	return journal.Start{Client: h.client.Checkpoint(), Server: h.sandbox.Checkpoint()}
}

// Stall puts the clock forward, as if the program had stood still.
func (h *Host) Stall(d time.Duration) { h.started = h.started.Add(-d) }
