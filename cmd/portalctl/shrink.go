package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/app/search"
	"portalscope/cmd/internal/cli"
	"portalscope/world/kit/files"
)

func init() { commands = append(commands, shrinkCommand) }

func shrinkCommand() *cobra.Command {
	var when, out string
	cmd := &cobra.Command{
		Use:   "shrink -o OUT FILE",
		Short: "Cut a script or a recording down to the few lines that its bug needs",
		Long: `Drop and simplify the causes in FILE for as long as the condition still holds. OUT is a
whole script: portalctl run fails on it until the bug is mended.`,
		Example: `  portalctl shrink -o bug.txt bug.rec
  portalctl shrink --when void -o void.txt long-walk.txt`,
		Args: cobra.ExactArgs(1),
	}
	dats := addDatsFlag(cmd)
	cmd.Flags().StringVar(&when, "when", "", "the `CONDITION`: an invariant's name or an expression (default: the file's own)")
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the script to `FILE`; - is standard output")
	cli.AddProjectFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, notes := args[0], cmd.ErrOrStderr()
		if err := checkShrunkPath(out); err != nil {
			return err
		}
		due := every(time.Second)
		shrunk, err := search.Shrink(cmd.Context(), datsOrDefault(dats.dir), showProgress, path, when, func(lines int) {
			if due() {
				fmt.Fprintf(notes, "Down to %s.\n", count(lines, "line"))
			}
		})
		switch {
		case err != nil && cmd.Context().Err() != nil:
			return errors.New("interrupted")
		case err != nil && !strings.Contains(err.Error(), path):
			return fmt.Errorf("%s: %w", path, err)
		case err != nil:
			return err
		case shrunk.Unfinished:
			fmt.Fprintln(notes, "It stopped early, so shrinking the result may make it shorter still.")
		}
		if out == "-" {
			_, err := fmt.Fprint(cmd.OutOrStdout(), shrunk.Script())
			return err
		}
		if err := files.Write(out, []byte(shrunk.Script())); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s, from %d. %.300s\n", out, count(len(shrunk.Lines), "line"), shrunk.From, oneLine(shrunk.Bug.String()))
		return err
	}
	return cmd
}

func checkShrunkPath(out string) error {
	old, errOut := os.Stat(out)
	switch {
	case out == "":
		return errors.New("say where the script is to go, with -o OUT")
	case errOut != nil:
		return nil
	case old.IsDir():
		return fmt.Errorf("%s is a folder, and -o names a file", out)
	case old.Mode().IsRegular() && host.CheckRecording(out) == nil:
		return fmt.Errorf("%s is a recording, and -o names the script to write", out)
	}
	return nil
}

// every returns a function that is true once in each interval.
func every(interval time.Duration) func() bool {
	last := time.Now()
	return func() bool {
		if time.Since(last) < interval {
			return false
		}
		last = time.Now()
		return true
	}
}
