package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/query"
	"portalscope/cmd/internal/cli"
)

func init() { commands = append(commands, queryCommand) }

func queryCommand() *cobra.Command {
	var where string
	var asCSV bool
	cmd := &cobra.Command{
		Use:   "query FILE EXPR...",
		Short: "Print expressions' values in each frame of a recording or a capture",
		Long: `Print a line {"frame", "values": [...]} for each frame that matches. Fields are read from
the recording as they were stored. For anything else, the frames are made again.`,
		Example: `  portalctl query --where 'changed(player.cell)' walk.rec player.cell player.pos
  portalctl query --csv --where 'changed(drawn(0x01250126))' walk.rec time 'why(0x01250126)'`,
		Args: cobra.MinimumNArgs(1),
	}
	dats := addDatsFlag(cmd)
	cmd.Flags().StringVar(&where, "where", "", "only the frames in which `EXPR` is true")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, with a row of titles")
	cli.AddProjectFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer dats.close()
		path, values := args[0], args[1:]
		if len(values) == 0 && where == "" {
			return errors.New("say what to print, as in: portalctl query FILE player.pos")
		}
		q, err := query.New(where, values...)
		if err != nil {
			return err
		}
		told := time.Now()
		q.Library = dats.library
		q.Note = func(sentence string) { printNotes(path, []string{sentence}) }
		q.Progress = func(frame int) {
			if frame%1000 == 0 && time.Since(told) > 2*time.Second {
				told = time.Now()
				fmt.Fprintf(cmd.ErrOrStderr(), "Making frame %d again\n", frame)
			}
		}
		row, flush := query.JSONLines(cmd.OutOrStdout())
		if asCSV {
			row, flush = query.CSV(cmd.OutOrStdout(), values)
		}
		return errors.Join(q.Run(cmd.Context(), path, row), flush())
	}
	return cmd
}
