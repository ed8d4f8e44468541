package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/world/sample"
)

func init() { commands = append(commands, sampleCommand) }

func sampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sample DIR",
		Short: "Write the sample world as DAT files",
		Long: `Write the sample world into DIR: the portal, cell and language files, and a
sandbox.toml with its server objects. An earlier sample world there is replaced;
a folder with other DAT files, or an edited sandbox.toml, is refused.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := sample.Write(args[0], showProgress); err != nil {
				return err
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), args[0])
			return err
		},
	}
}

func showProgress(done float64, stage string) {
	fmt.Fprintf(os.Stderr, "Sample world %3.0f%%: %s\n", 100*done, stage)
}
