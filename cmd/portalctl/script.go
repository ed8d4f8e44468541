package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"portalscope/app/journal"
	"portalscope/app/retell"
)

func init() { commands = append(commands, scriptCommand) }

func scriptCommand() *cobra.Command {
	var from, to int
	cmd := &cobra.Command{
		Use:     "script FILE",
		Short:   "Turn a stretch of a recording or a capture into a script",
		Example: "  portalctl script bug.rec --from 1200 --to 1800 > bug.txt && portalctl run bug.txt",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if from < 0 || to < 0 || to != 0 && to < from {
				return errors.New("--from and --to are frame numbers, the earlier one first")
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&from, "from", 0, "start at frame `N`, or at the next in which the player stands in the world")
	cmd.Flags().IntVar(&to, "to", 0, "end at frame `N` (default: the last)")
	return withRecording(cmd, func(ctx context.Context, out io.Writer, r *recording) error {
		last := 0
		teller := retell.Teller{From: from, Capture: r.Header.Config.Follow, Condition: journal.ConditionOf(r.Path)}
		for {
			now, err := r.next(ctx)
			if err != nil {
				return err
			}
			if now == nil || to != 0 && now.Frame > to {
				break
			}
			teller.Add(&r.Input, now)
			last = now.Frame
		}
		text, err := teller.Script()
		if last < from {
			return fmt.Errorf("%s: it ends at frame %d, before --from", r.Path, last)
		} else if err != nil {
			return fmt.Errorf("%s: %w", r.Path, err)
		}
		_, err = io.WriteString(out, text)
		return err
	})
}
