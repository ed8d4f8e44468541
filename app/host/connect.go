package host

import (
	"context"
	"errors"
	"fmt"
	"os"

	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/world/spawn"
)

// sandboxAccount plays in the sandbox when no other is named.
const sandboxAccount = "sandbox"

func (h *Host) connect(ctx context.Context) (err error) {
	w := &h.options.World
	if w.Account == "" {
		w.Account = sandboxAccount
	}
	config := &h.linkConfig
	*config = link.Config{Account: w.Account, Password: w.Password, Version: w.ClientVersion}
	if w.Capture != "" {
		file, err := os.Create(w.Capture)
		if err != nil {
			return err
		}
		writer := capture.NewWriter(file)
		h.onClose(func() error {
			if err := errors.Join(writer.Err(), file.Close()); err != nil {
				return fmt.Errorf("the capture is cut short: %w", err)
			}
			return nil
		})
		config.Tap = writer.Add
	}
	if w.Server != "" {
		h.conn, err = h.dial(ctx, *config)
	} else if err = h.startSandbox(); err == nil {
		err = h.dialSandbox()
	}
	if err == nil {
		h.onClose(h.hangUp)
	}
	return err
}

// hangUp closes the connection of the moment: going back in time replaces it.
func (h *Host) hangUp() error { return h.conn.Close() }

func (h *Host) dial(ctx context.Context, config link.Config) (link.Conn, error) {
	if dir := h.options.Goodbyes; dir != "" {
		last := goodbyeIn(dir, &h.options.World)
		if err := last.await(ctx); err != nil {
			return nil, err
		}
		h.onClose(func() error { last.note(); return nil })
	}
	return link.Dial(ctx, h.options.World.Server, config)
}

func (h *Host) dialSandbox() (err error) {
	h.conn, err = h.sandbox.Dial(h.linkConfig)
	return err
}

func (h *Host) startSandbox() error {
	start, err := h.options.World.start()
	if err != nil {
		return err
	}
	if h.content, err = spawn.Load(h.set.Dir()); err != nil {
		return err
	}
	// A borrower does not warm the client's cache and flatter its timings.
	library := h.library.Borrower()
	if h.sandbox, err = sandbox.New(sandbox.Config{Library: library, Spawns: h.content, Start: start}); err != nil {
		return fmt.Errorf("starting the sandbox: %w", err)
	}
	h.onClose(h.sandbox.Close)
	return nil
}
