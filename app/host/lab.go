package host

import (
	"errors"
	"maps"
	"slices"

	"portalscope/net/sandbox"
	"portalscope/stream"
	"portalscope/world"
)

// lab is the faults that are in force.
type lab struct {
	builds  stream.Faults
	network sandbox.Impairments
	lines   []string
}

// Lab is what a fault may change.
type Lab struct {
	Builds  *stream.Faults // they affect the builds asked for from now on
	Network *sandbox.Impairments
	// Server and Account are nil and empty against a real server.
	Server  *sandbox.Sandbox
	Account string
}

// ErrNeedsSandbox is the error of a fault that only the sandbox can have.
var ErrNeedsSandbox = errors.New("this fault needs the sandbox: a real server cannot be told to misbehave")

// Inject puts a fault in force. Faults lists its line until they are cleared.
func (h *Host) Inject(line string, fault func(Lab) error) error {
	// The workers may be reading the old lists.
	builds, network := h.lab.builds, h.lab.network
	builds.Delays = map[world.LandblockID]int{}
	maps.Copy(builds.Delays, h.lab.builds.Delays)
	if err := fault(Lab{&builds, &network, h.sandbox, h.options.World.Account}); err != nil {
		return err
	}
	if network != h.lab.network {
		if h.Live() {
			return ErrNeedsSandbox
		}
		if err := h.sandbox.Impair(network); err != nil {
			return err
		}
	}
	h.lab = lab{builds, network, append(h.lab.lines, line)}
	h.loader.SetFaults(builds)
	return nil
}

// ClearFaults ends every fault that lasts.
func (h *Host) ClearFaults() error {
	h.lab = lab{}
	h.loader.SetFaults(stream.Faults{})
	if h.Live() {
		return nil
	}
	// An account that is not logged in has none.
	_ = h.sandbox.ClearFaults(h.options.World.Account)
	return h.sandbox.Impair(sandbox.Impairments{})
}

// Faults lists the faults injected since they were last cleared, as they were written.
func (h *Host) Faults() []string { return slices.Clip(h.lab.lines) }
