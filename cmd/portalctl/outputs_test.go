package main

import (
	"slices"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"portalscope/cmd/internal/cli"
)

func TestEveryFlagThatNamesAFileIsAnInputOrAnOutput(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			if slices.Contains([]string{"FILE", "CSV", "SCRIPT"}, placeholder) && !slices.Contains(slices.Concat(cli.InputFlags, cli.OutputFlags), flag.Name) {
				t.Errorf("%s --%s is in neither list of package cli", cmd.Name(), flag.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand())
}
