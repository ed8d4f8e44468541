package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/frame"
	"portalscope/app/host"
)

func init() { commands = append(commands, relayCommand) }

func relayCommand() *cobra.Command {
	var options host.RelayOptions
	recording := host.Options{Settings: frame.DefaultSettings(), Progress: showProgress}
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Pass any client's traffic on to a server, to capture, record or spoil it",
		Long: `Pass any client's traffic on to a server until interrupted. Point the client at the
relay instead of the server. Both use the port given and the next one up. The datagrams are
not changed, and no login's password is stored. portalscope --watch is the same relay, shown live.`,
		Example: `  portalctl relay --listen 127.0.0.1:9010 --server 127.0.0.1:9000 --capture session.pcap
  portalctl relay --server 127.0.0.1:9000 --record anna.rec --follow Anna --drop 0.1 --delay 150ms`,
		Args: cobra.NoArgs,
	}
	dats, flags := addDatsFlag(cmd), cmd.Flags()
	flags.StringVar(&options.Listen, "listen", "127.0.0.1:9010", "the `HOST:PORT` for clients; port 0 picks a free pair")
	flags.StringVar(&options.Server, "server", "", "the server's `HOST:PORT`")
	flags.StringVar(&options.Capture, "capture", "", "write every client's traffic to a pcap `FILE`, with passwords blanked")
	flags.StringVar(&recording.Record, "record", "", "follow one player on the DAT files, and record that in `FILE`")
	flags.StringVar(&recording.Follow, "follow", "", "`WHO` to record: a character, or a connection's number (default: the first player)")
	host.AddImpairmentFlags(flags, &options.Impairments, &options.Seed)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := options.Check(); err != nil {
			return err
		}
		if options.Unwatched = recording.Record == ""; !options.Unwatched {
			recording.World.Dats = datsOrDefault(dats.dir)
		} else if recording.Follow != "" {
			return errors.New("--follow chooses whom to record, so it needs --record FILE")
		}
		return runRelay(cmd, options, recording)
	}
	return cmd
}

func runRelay(cmd *cobra.Command, options host.RelayOptions, recording host.Options) error {
	ctx, notes := cmd.Context(), cmd.ErrOrStderr()
	relay, err := startRelay(ctx, options)
	if err != nil {
		return err
	}
	var recorder *host.Host
	if recording.Record != "" {
		recording.Watch = relay
		if recorder, err = host.Open(ctx, recording); err != nil {
			return errors.Join(err, relay.Close())
		}
	}
	fmt.Fprintln(cmd.OutOrStdout(), "listening on", relay.Address())
	if warning := relay.Warning(); warning != "" {
		fmt.Fprintln(notes, warning)
	}
	if recorder == nil {
		tellNews(ctx, notes, relay)
		return relay.Close()
	}
	if err = record(ctx, notes, relay, recorder); err != nil {
		fmt.Fprintln(notes, "The relay goes on, but", oneLine(err.Error()))
		tellNews(ctx, notes, relay)
	}
	return errors.Join(err, relay.Close(), recorder.Close()) // in this order, so that the recording gets the last messages
}

// startRelay keeps the traffic clear of a recording's frames and builds, which can fill every core.
func startRelay(ctx context.Context, options host.RelayOptions) (*host.Relay, error) {
	if options.Unwatched {
		return host.StartRelay(ctx, options)
	}
	return host.StartRelayApart(options)
}

func tellNews(ctx context.Context, notes io.Writer, relay *host.Relay) {
	for tick := time.Tick(time.Second / 4); ctx.Err() == nil; printLines(notes, relay.TakeNews()) {
		select {
		case <-tick:
		case <-ctx.Done():
		}
	}
}

// record makes frames until it is interrupted, or one panics.
func record(ctx context.Context, notes io.Writer, relay *host.Relay, recorder *host.Host) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the recording has ended with a panic: %v", recorder.Crashed(cause))
		}
	}()
	for warnings := (warningPrinter{to: notes}); ctx.Err() == nil; {
		now, _ := recorder.Next(ctx)
		printLines(notes, append(relay.TakeNews(), recorder.TakeNotes()...))
		warnings.print(now)
	}
	if recorder.Latest().Teleport.Count == 0 {
		fmt.Fprintln(notes, "The player to record never entered the world, so the recording shows nobody.")
	}
	return nil
}

func printLines(w io.Writer, sentences []string) {
	for _, sentence := range sentences {
		fmt.Fprintln(w, oneLine(sentence))
	}
}
