package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"portalscope/app/frame"
	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world"
)

// lab is the faults that are in force.
type lab struct {
	builds  stream.Faults
	network sandbox.Impairments
	lines   []string
	fresh   []string // not yet told to Step
	past    []injected
	spoiled bool // the network has been a bad one at some time
}

const keptFaults = 1000

// injected is a fault as it has to be done again when play goes on from a past frame.
type injected struct {
	frame int // the first that it affected
	fault func(Lab) error
}

// Lab is what a fault may change.
type Lab struct {
	Builds  *stream.Faults // they affect the builds asked for from now on
	Network *sandbox.Impairments
	Server  *sandbox.Sandbox // nil against a real server
	Account string
}

// ErrNeedsSandbox is the error of a fault that only the sandbox can have.
var ErrNeedsSandbox = errors.New("this fault needs the sandbox: a real server cannot be told to misbehave")

// Inject puts a fault in force. Faults lists its line until they are cleared.
func (h *Host) Inject(line string, fault func(Lab) error) error {
	if h.Replaying() {
		return ErrReplaying
	}
	lab := h.scratchLab()
	if err := fault(lab); err != nil {
		return err
	}
	builds, network := *lab.Builds, *lab.Network
	if network != h.lab.network {
		if err := h.impair(network); err != nil {
			return err
		}
	}
	l := &h.lab
	l.spoiled = l.spoiled || network != sandbox.Impairments{}
	l.builds, l.network, l.lines, l.fresh = builds, network, frame.Append(l.lines, keptFaults, line), append(l.fresh, line)
	l.past = frame.Append(l.past, keptFaults, injected{h.latest.Frame + 1, fault})
	h.loader.SetFaults(builds)
	return nil
}

func (h *Host) impair(network sandbox.Impairments) error {
	switch {
	case h.Watching():
		return h.options.Watch.impair(network)
	case h.Live():
		return ErrNeedsSandbox
	}
	return h.sandbox.Impair(network)
}

// FaultReader turns a line that Faults listed into the fault again.
type FaultReader func(line string) (func(Lab) error, error)

// injectRecorded puts a recorded frame's faults in force.
func (h *Host) injectRecorded(lines []string, read FaultReader) error {
	for _, line := range lines {
		if line == "clear" {
			if err := h.ClearFaults(); err != nil {
				return err
			}
			continue
		}
		fault, err := read(line)
		if err == nil {
			err = h.Inject(line, fault)
		}
		if err != nil {
			return fmt.Errorf("fault %.80s: %w", line, err)
		}
	}
	return nil
}

// resetFaults puts in force what lasts of those at a checkpoint. What they did to the server is in its own.
func (h *Host) resetFaults(lines []string, read FaultReader) error {
	h.lab = lab{}
	lasting := h.scratchLab()
	lasting.Server = nil
	for _, line := range lines {
		fault, err := read(line)
		if err == nil {
			err = fault(lasting)
		}
		if err != nil && !errors.Is(err, ErrNeedsSandbox) {
			return fmt.Errorf("fault %.80s: %w", line, err)
		}
	}
	network := *lasting.Network
	h.lab = lab{builds: *lasting.Builds, network: network, lines: slices.Clip(lines), spoiled: network != sandbox.Impairments{}}
	h.loader.SetFaults(h.lab.builds)
	if h.sandbox == nil {
		return nil
	}
	return h.sandbox.Impair(network)
}

// scratchLab is a copy of the faults in force, since the workers may be reading them.
func (h *Host) scratchLab() Lab {
	builds, network := h.lab.builds, h.lab.network
	builds.Delays = map[world.LandblockID]int{}
	maps.Copy(builds.Delays, h.lab.builds.Delays)
	return Lab{&builds, &network, h.sandbox, h.options.World.Account}
}

// ClearFaults ends every fault that lasts.
func (h *Host) ClearFaults() error {
	if h.Replaying() {
		return ErrReplaying
	}
	h.lab = lab{fresh: append(h.lab.fresh, "clear"), past: h.lab.past, spoiled: h.lab.spoiled}
	h.loader.SetFaults(stream.Faults{})
	if h.Watching() {
		return h.impair(sandbox.Impairments{})
	}
	if h.Live() {
		return nil
	}
	h.lab.past = frame.Append(h.lab.past, keptFaults, injected{h.latest.Frame + 1, clearServer})
	return errors.Join(clearServer(h.scratchLab()), h.sandbox.Impair(sandbox.Impairments{}))
}

func clearServer(lab Lab) error {
	_ = lab.Server.ClearFaults(lab.Account) // an account that is not logged in has none
	return nil
}

// Faults lists the faults injected since they were last cleared, as they were written.
func (h *Host) Faults() []string { return slices.Clip(h.lab.lines) }
