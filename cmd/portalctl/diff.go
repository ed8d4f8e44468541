package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/script"
)

func init() { commands = append(commands, diffCommand) }

func diffCommand() *cobra.Command {
	diff := journal.Diff{Line: script.Line}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Say where and how two recordings' values differ",
		Example: `  portalctl diff before.rec after.rec
  portalctl diff --align --ignore viewer --ignore flood before.rec after.rec`,
		Args: cobra.ExactArgs(2),
	}
	dats := addDatsFlag(cmd)
	cmd.Flags().BoolVar(&diff.Align, "align", false, "match the runs by their commands and events, and not frame for frame")
	cmd.Flags().StringSliceVar(&diff.Ignore, "ignore", nil, "leave out a `FIELD` or a group; it may be given again")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		defer dats.close()
		diff.Names = [2]string(paths)
		found, err := compareFiles(cmd.Context(), diff, dats)
		if err != nil {
			return err
		}
		if asJSON {
			err = json.NewEncoder(cmd.OutOrStdout()).Encode(found)
		} else {
			printComparison(cmd.OutOrStdout(), found)
		}
		if err == nil && !found.Same() {
			err = checkFailed{errors.New("the recordings differ")}
		}
		return err
	}
	return cmd
}

func compareFiles(ctx context.Context, diff journal.Diff, dats *datsFlag) (found journal.Comparison, err error) {
	var valued [2]*host.Valued
	for i, path := range diff.Names {
		if valued[i], err = host.WithValues(ctx, path, dats.library); err != nil {
			return found, err
		}
		defer valued[i].Close()
		printNotes(path, valued[i].Notes)
	}
	found, err = diff.CompareFiles(valued[0].Path, valued[1].Path)
	if err != nil {
		return found, err
	}
	for i, v := range valued {
		if v.Differs != 0 {
			found.Notes = append(found.Notes, fmt.Sprintf("%s keeps only checksums, so its values are this build's, "+
				"which does not match them from frame %d.", diff.Names[i], v.Differs))
		}
	}
	if !found.Same() || valued[0].Differs+valued[1].Differs == 0 || diff.Align || len(diff.Ignore) > 0 {
		return found, nil
	}
	return found, compareChecksums(diff.Names, valued, &found)
}

// compareChecksums finds a difference that only the files' own checksums show. Where this
// build matches one file for longer than the other, they part there. Otherwise both are of format 1.
func compareChecksums(paths [2]string, valued [2]*host.Valued, found *journal.Comparison) error {
	differ := func(number int) {
		found.Events = append(found.Events, fmt.Sprintf("frame %d: the recorded checksums differ, and format 1 does not say in which field", number))
	}
	if a, b := valued[0].Differs, valued[1].Differs; a != b {
		if a == 0 || b != 0 && b < a {
			a = b
		}
		differ(a)
		return nil
	}
	return withReaders(paths, func(a, b *journal.Reader) error {
		for n := 1; ; n++ {
			_, x, errA := a.Next()
			_, y, errB := b.Next()
			if errA != nil || errB != nil {
				return nil // the values have been read, so these are only the ends
			}
			if x != y {
				differ(n)
				return nil
			}
		}
	})
}

func withReaders(paths [2]string, use func(a, b *journal.Reader) error) error {
	var readers [2]*journal.Reader
	for i, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if readers[i], err = journal.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		defer readers[i].Close()
	}
	return use(readers[0], readers[1])
}

func printComparison(out io.Writer, found journal.Comparison) {
	if found.Same() {
		fmt.Fprintf(out, "%d frames, all the same\n", found.Frames)
	}
	printDifferences(out, found.Differences)
	printSome(out, found.Events)
	printSome(os.Stderr, found.Notes)
}

func printSome(out io.Writer, sentences []string) {
	const most = 20
	printLines(out, sentences[:min(len(sentences), most)])
	if len(sentences) > most {
		fmt.Fprintf(out, "and %d more, which --json lists\n", len(sentences)-most)
	}
}
