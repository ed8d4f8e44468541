package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/world/kit/files"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// sandboxAccount plays in the sandbox when no other is named.
const sandboxAccount = "sandbox"

func (h *Host) connect(ctx context.Context) (err error) {
	w := &h.options.World
	w.Account = cmp.Or(w.Account, sandboxAccount)
	config := &h.linkConfig
	*config = link.Config{Account: w.Account, Password: w.Password, Version: w.ClientVersion}
	if w.Capture != "" {
		file, err := files.Create(w.Capture)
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
	server, content, err := h.newSandbox(h.library)
	if err != nil {
		return err
	}
	h.sandbox, h.content = server, content
	h.onClose(func() error { return h.sandbox.Close() }) // a reload replaces it
	return nil
}

func (h *Host) newSandbox(library *land.Library) (*sandbox.Sandbox, *spawn.Content, error) {
	start, err := h.options.World.start()
	if err != nil {
		return nil, nil, err
	}
	content := h.content
	if !h.rigged {
		if content, h.folder, err = loadContent(context.Background(), library.Set(), h.options.World.Content); err != nil {
			return nil, nil, err
		}
		h.notes = append(h.notes, content.Warnings...)
	}
	// A borrower does not warm the client's cache and flatter its timings.
	server, err := sandbox.New(sandbox.Config{Library: library.Borrower(), Spawns: content, Start: start, Audit: true})
	if err != nil {
		return nil, nil, fmt.Errorf("starting the sandbox: %w", err)
	}
	return server, content, nil
}
