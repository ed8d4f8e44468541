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
	"portalscope/app/script"
)

func init() { commands = append(commands, replayCommand, diffCommand) }

func replayCommand() *cobra.Command {
	var tracePath string
	cmd := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Make a recording's frames again and check their hashes, or play a capture",
		Example: "  portalctl run --record walk.rec docs/scripts/acceptance.txt && portalctl replay walk.rec",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&tracePath, "trace", "", "write each frame's snapshot to `FILE` as a JSON line")
	return withRecordings(cmd, func(ctx context.Context, out io.Writer, recordings []*recording) (err error) {
		trace, err := createTrace(tracePath)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, trace.close()) }()
		r, frames := recordings[0], 0
		for {
			now, err := r.next(ctx)
			if err != nil {
				return err
			}
			if now == nil {
				break
			}
			trace.add(now)
			frames++
		}
		if r.FirstDifference != 0 {
			return checkFailed{fmt.Errorf("%s: frame %d is the first of %d that differs from the recording", r.Path, r.FirstDifference, frames)}
		}
		_, err = fmt.Fprintf(out, "%d frames, each as recorded\n", frames)
		return err
	})
}

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "diff A B",
		Short:   "Find the first frame and field at which two recordings differ",
		Example: "  portalctl diff before.rec after.rec",
		Args:    cobra.ExactArgs(2),
	}
	return withRecordings(cmd, func(ctx context.Context, out io.Writer, recordings []*recording) error {
		for n := 1; ; n++ {
			a, errA := recordings[0].next(ctx)
			b, errB := recordings[1].next(ctx)
			var difference string
			switch {
			case errA != nil || errB != nil:
				return errors.Join(errA, errB)
			case a == nil && b == nil:
				_, err := fmt.Fprintf(out, "%d frames, all the same\n", n-1)
				return err
			case a == nil:
				difference = recordings[0].Path + " has ended"
			case b == nil:
				difference = recordings[1].Path + " has ended"
			default:
				if all := script.Differences(a, b); len(all) > 0 {
					difference = fmt.Sprintf("%s is %s and %s", all[0].Name, all[0].A, all[0].B)
				}
			}
			if difference != "" {
				fmt.Fprintf(out, "frame %d: %s\n", n, difference)
				return checkFailed{errors.New("the recordings differ")}
			}
		}
	})
}

// recording is an open file that is being replayed.
type recording struct{ *host.Recording }

// next returns nil after the last frame.
func (r *recording) next(ctx context.Context) (*frame.Snapshot, error) {
	now, err := r.Next(ctx)
	if errors.Is(err, journal.ErrCut) {
		fmt.Fprintf(os.Stderr, "%s: %v.\n", r.Path, err)
	} else if errors.Is(err, journal.ErrPanicked) {
		return nil, checkFailed{fmt.Errorf("%s: %w", r.Path, err)}
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	return now, nil
}

// withRecordings makes cmd open its arguments on the chosen DAT files and hand them to use.
func withRecordings(cmd *cobra.Command, use func(context.Context, io.Writer, []*recording) error) *cobra.Command {
	dats := addDatsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		set, err := dats.open()
		if err != nil {
			return err
		}
		defer set.Close()
		library, err := host.NewLibrary(set)
		if err != nil {
			return err
		}
		var recordings []*recording
		for _, path := range paths {
			r, err := host.OpenRecording(cmd.Context(), path, library)
			if err != nil {
				return err
			}
			defer r.Close()
			for _, warning := range r.Warnings {
				fmt.Fprintf(os.Stderr, "%s: %s\n", path, warning)
			}
			recordings = append(recordings, &recording{r})
		}
		return use(cmd.Context(), cmd.OutOrStdout(), recordings)
	}
	return cmd
}
