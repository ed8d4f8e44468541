package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/doctor"
)

func init() { commands = append(commands, doctorCommand) }

func doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check a set of DAT files, and write a short report that can be sent to us",
		Long: `Find the game's files, decode every record, compare them with the figures that others
have published, and arrive at a few well-known places. The report holds no path and
no account. The window's Help menu does the same, and checks the graphics driver too.`,
		Example: "  portalctl doctor\n  portalctl doctor --dats ~/ac > report.txt",
		Args:    cobra.NoArgs,
	}
	dats := addDatsFlag(cmd)
	cmd.Flag("dats").Usage = "the `DIR` of DAT files (default: the one in the settings, else where the game is installed, else the sample world)"
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as one line of JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options := doctor.Find(dats.dir, datsOrDefault(dats.dir))
		options.Progress = func(done float64, stage string) { fmt.Fprintf(os.Stderr, "%3.0f%%: %s\n", 100*done, oneLine(stage)) }
		report, err := doctor.Run(cmd.Context(), options)
		if cmd.Context().Err() != nil {
			return errors.New("interrupted")
		}
		var printErr error
		if asJSON {
			printErr = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
		} else {
			_, printErr = fmt.Fprint(cmd.OutOrStdout(), report)
		}
		switch {
		case err != nil:
			return err
		case printErr == nil && report.Problems > 0:
			return checkFailed{errors.New("the report has problems")}
		}
		return printErr
	}
	return cmd
}
