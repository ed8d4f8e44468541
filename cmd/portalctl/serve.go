package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/dat"
)

func init() { commands = append(commands, serveCommand) }

func serveCommand() *cobra.Command {
	var config sandbox.Config
	var listen, start string
	var anyDats bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the sandbox server over UDP",
		Long: `Run the sandbox server over UDP until interrupted. It uses the port given and the
next one up. An account is made at its first login, with that password and a
character. Nothing is saved.`,
		Example: `  portalctl serve
  portalctl serve --listen 127.0.0.1:0 --drop 0.2 --duplicate 0.1 --reorder 0.2 --delay 40ms`,
		Args: cobra.NoArgs,
	}
	dats, flags := addDatsFlag(cmd), cmd.Flags()
	flags.StringVar(&listen, "listen", "127.0.0.1:9000", "the `HOST:PORT` to serve on; port 0 picks a free pair")
	flags.StringVar(&start, "start", "", "the `LOCATION` of new characters (default: the first starter area)")
	flags.String("content", "", host.ContentHelp)
	flags.BoolVar(&anyDats, "any-dats", false, "let in clients whose DAT files are older or newer")
	flags.BoolVar(&config.Patches, "patch", false, "patch the DAT files of clients that are behind, as ACE can")
	cmd.MarkFlagsMutuallyExclusive("any-dats", "patch")
	host.AddImpairmentFlags(flags, &config.Impairments, &config.Seed)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := config.Impairments.Check(); err != nil {
			return err
		}
		if start != "" {
			location, err := world.ParseLocation(start)
			if err != nil {
				return fmt.Errorf("--start: %w", err)
			}
			config.Start = &location
		}
		set, err := dats.open()
		if err != nil {
			return err
		}
		defer set.Close()
		if iterations := set.Iterations(); !anyDats {
			config.Iterations = &iterations
		}
		return serve(cmd, set, config, listen)
	}
	return cmd
}

func serve(cmd *cobra.Command, set *dat.Set, config sandbox.Config, listen string) (err error) {
	if config.Library, err = host.NewLibrary(set); err != nil {
		return err
	}
	if config.Spawns, err = host.LoadContent(cmd.Context(), set, cmd.Flag("content").Value.String()); err != nil {
		return err
	}
	printLines(cmd.ErrOrStderr(), config.Spawns.Warnings)
	server, err := sandbox.New(config)
	if err != nil {
		return err
	}
	address, err := server.Listen(listen)
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "listening on", address)
	if !address.Addr().IsLoopback() {
		fmt.Fprintln(cmd.ErrOrStderr(), "anyone who can reach this address can make an account, and passwords travel in clear")
	}
	server.Run(cmd.Context())
	fmt.Fprintf(cmd.ErrOrStderr(), "stopped; positions refused: %d\n", server.Stats().Refusals)
	return server.Close()
}
