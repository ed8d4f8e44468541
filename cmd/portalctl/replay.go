package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/journal"
)

func init() { commands = append(commands, replayCommand) }

func replayCommand() *cobra.Command {
	var tracePath string
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Make a recording's frames again and say what differs, or play a capture",
		Example: `  portalctl run --record walk.rec docs/scripts/acceptance.txt && portalctl replay walk.rec
  portalctl replay raid.pcap#Anna    # of several players, a character or a connection's number`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&tracePath, "trace", "", "write each frame's snapshot to `FILE` as a JSON line")
	return withRecording(cmd, func(ctx context.Context, out io.Writer, r *recording) (err error) {
		trace, err := createTrace(tracePath)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, trace.close()) }()
		frames := 0
		for {
			now, err := r.next(ctx)
			if err != nil {
				return err
			}
			if now == nil {
				return reportReplay(out, r, frames)
			}
			trace.add(now)
			frames++
		}
	})
}

func reportReplay(out io.Writer, r *recording, frames int) error {
	if r.FirstDifference == 0 {
		_, err := fmt.Fprintf(out, "%d frames, each as recorded\n", frames)
		return err
	}
	if differences := r.Differences(); len(differences) > 0 {
		printDifferences(out, differences)
	} else {
		fmt.Fprintf(out, "%d frames, all made again. %s\n", frames, r.ChecksumSentence())
	}
	return checkFailed{fmt.Errorf("%s: frame %d is the first of %d that differs from the recording", r.Path, r.FirstDifference, frames)}
}

// printDifferences gives the first difference, and under it the fields that followed.
func printDifferences(out io.Writer, all []journal.Difference) {
	const most = 20
	for i, d := range all[:min(len(all), most)] {
		indent := "  "
		if i == 0 {
			indent = ""
		}
		fmt.Fprintf(out, "%s%s (in %s)\n", indent, oneLine(d.String()), count(d.Frames, "frame"))
	}
	if len(all) > most {
		fmt.Fprintf(out, "  and %s\n", count(len(all)-most, "more field"))
	}
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// recording is an open file that is being replayed.
type recording struct {
	*host.Recording
	warned int
}

// next returns nil after the last frame.
func (r *recording) next(ctx context.Context) (*frame.Snapshot, error) {
	now, err := r.Next(ctx)
	printNotes(r.Path, r.Warnings[r.warned:])
	r.warned = len(r.Warnings)
	switch {
	case errors.Is(err, journal.ErrCut):
		fmt.Fprintf(os.Stderr, "%s: %v.\n", r.Path, err)
	case errors.Is(err, journal.ErrPanicked):
		return nil, checkFailed{fmt.Errorf("%s: %w", r.Path, err)}
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	return now, nil
}

func printNotes(path string, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(os.Stderr, "%s: %s\n", path, oneLine(note))
	}
}

// withRecording makes cmd open its argument on the chosen DAT files and hand it to use.
func withRecording(cmd *cobra.Command, use func(context.Context, io.Writer, *recording) error) *cobra.Command {
	dats := addDatsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		defer dats.close()
		library, err := dats.library()
		if err != nil {
			return err
		}
		r, err := host.OpenRecording(cmd.Context(), paths[0], library)
		if err != nil {
			return err
		}
		defer r.Close()
		return use(cmd.Context(), cmd.OutOrStdout(), &recording{Recording: r})
	}
	return cmd
}
