package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"portalscope/app/host"
	"portalscope/app/shell"
	"portalscope/net/relay"
)

// watchFlags choose the relay, and whom of it or of a capture to follow.
type watchFlags struct{ host.RelayOptions }

func (w *watchFlags) add(flags *pflag.FlagSet, options *shell.Options) {
	flags.StringVar(&w.Listen, "watch", "", "relay any client from `HOST:PORT` to --server, and show its player live")
	flags.StringVar(&options.Follow, "follow", "", "`WHO` to show of a relay or a capture: a character, or a connection's number (default: the first player)")
	host.AddImpairmentFlags(flags, &w.Impairments, &w.Seed)
}

// take checks the combination. With --watch, the server and the capture become the relay's.
func (w *watchFlags) take(flags *pflag.FlagSet, options *shell.Options) error {
	if !flags.Changed("watch") {
		return w.takeWithoutRelay(options)
	}
	if w.Listen == "" {
		return errors.New("--watch needs the HOST:PORT for clients to connect to")
	}
	if options.Recording != "" {
		return errors.New("--watch shows a relay, so no recording can be named beside it")
	}
	for _, name := range []string{"account", "character", "start", "client-version"} {
		if flags.Changed(name) {
			return fmt.Errorf("--%s is the watched client's affair: leave it out, or choose a player with --follow", name)
		}
	}
	w.Server, w.Capture = options.World.Server, options.World.Capture
	options.World = host.World{Dats: options.World.Dats}
	return w.Check()
}

func (w *watchFlags) takeWithoutRelay(options *shell.Options) error {
	switch {
	case w.Impairments != relay.Impairments{} || w.Seed != 0:
		return errors.New("only --watch can be given a bad network; in the sandbox, use the word fault")
	case options.Follow == "":
	case options.Recording == "":
		return errors.New("--follow needs --watch or a capture")
	default:
		options.Recording, options.Follow = host.FileOf(options.Recording)+"#"+options.Follow, ""
	}
	return nil
}

// run does not defer closing the relay: after a panic of the window, its clients play on.
func (w *watchFlags) run(ctx context.Context, options shell.Options) (err error) {
	if options.Watch, err = host.StartRelayApart(w.RelayOptions); err != nil {
		return err
	}
	fmt.Fprintln(options.Out, "listening on", options.Watch.Address())
	if warning := options.Watch.Warning(); warning != "" {
		fmt.Fprintln(options.Notes, warning)
	}
	leaveOwnConsole()
	err = shell.Run(ctx, options)
	return errors.Join(err, options.Watch.Close())
}
