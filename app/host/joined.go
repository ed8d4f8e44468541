package host

import (
	"errors"
	"fmt"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/net/link"
)

// maxJoined bounds the further clients of one sandbox.
const maxJoined = 16

var errShared = errors.New("that cannot be done while several clients share the sandbox")

// Join logs one more client in to this host's sandbox, on a new account and with the default settings.
// It makes a frame after each of this host's, and is closed with it. Nobody else may step or close it.
func (h *Host) Join(choose bool) (*Host, error) {
	switch {
	case h.sandbox == nil || h.Replaying() || h.joins:
		return nil, errors.New("only the sandbox takes a second client")
	case len(h.joined) == maxJoined:
		return nil, fmt.Errorf("at most %d clients can join", maxJoined)
	}
	account := fmt.Sprint(sandboxAccount, len(h.joined)+2)
	g := &Host{
		options: Options{World: World{Dats: h.set.Dir(), Account: account}, Memory: h.options.Memory}, started: time.Now(), joins: true,
		set: h.set, library: h.library, rules: h.rules, content: h.content, sandbox: h.sandbox, linkConfig: link.Config{Account: account},
	}
	if err := g.dialSandbox(); err != nil {
		return nil, err
	}
	g.onClose(g.hangUp)
	h.onClose(g.Close)
	config := client.Config{Settings: frame.DefaultSettings(), Iterations: h.set.Iterations(), Choose: choose, Version: journal.Build()}
	if err := g.startClient(config); err != nil {
		return nil, err
	}
	h.joined = append(h.joined, g)
	if h.file != nil {
		h.file.Amend(h.header())
	}
	return g, nil
}

// shared reports whether other clients play in the sandbox too.
func (h *Host) shared() bool { return h.joins || len(h.joined) > 0 }

// header is the tape's. What other clients did is not among its causes, so a shared sandbox counts as a real server.
func (h *Host) header() journal.Header {
	header := h.tape.Header()
	header.Sandbox = header.Sandbox && !h.shared()
	return header
}
