package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"portalscope/app/audit"
	"portalscope/app/shell"
	"portalscope/app/suite"
	"portalscope/cmd/internal/cli"
)

// testFlags go with a --script that is a Starlark file.
type testFlags struct{ shard, junit string }

func (f *testFlags) add(flags *pflag.FlagSet, options *shell.Options) {
	flags.StringVar(&f.shard, "shard", "1/1", "play only part `i/n` of the tests, counting from 1")
	flags.StringVar(&f.junit, "junit", "", "write the tests' results to `FILE` as JUnit XML")
	flags.StringVar(&options.Bugs, "bugs", "", "leave the bug files and pictures of tests that fail in `DIR` (default: the recordings folder)")
}

// run shows the window, and writes the results of its tests if it has any.
func (f *testFlags) run(cmd *cobra.Command, options shell.Options) (err error) {
	if !suite.Is(options.Script) && slices.ContainsFunc([]string{"shard", "junit", "bugs"}, cmd.Flags().Changed) {
		return errors.New("--shard, --junit and --bugs go with --script FILE.star")
	}
	if options.Shard, options.Shards, err = audit.ParseShard(f.shard); err != nil {
		return fmt.Errorf("--shard: %w", err)
	}
	var results []suite.Result
	options.Tested = &results
	err = shell.Run(cmd.Context(), options)
	if err != nil && len(results) == 0 {
		return err
	}
	return errors.Join(err, cli.WriteJUnit(f.junit, results))
}
