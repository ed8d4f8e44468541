package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/script"
	"portalscope/app/verify"
	"portalscope/cmd/internal/cli"
)

func init() { commands = append(commands, verifyCommand) }

func verifyCommand() *cobra.Command {
	var verifier verify.Verifier
	var junitPath string
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Say whether the bug in a bug file still happens on this build",
		Long: `Play each file's causes against this build's client, streamer and sandbox, and watch for
its condition. A folder stands for every .rec file under it.

The exit status is 1 if a bug happens, 0 if none does, and 125 if it cannot be told,
which is what git bisect run expects.`,
		Example: `  portalctl verify bug.rec
  portalctl verify --when 'player.pos[2] < 0' bug.rec
  portalctl verify --junit bugs.xml bugs/`,
		Args: cobra.MinimumNArgs(1),
	}
	dats := addDatsFlag(cmd)
	cli.AddProjectFlag(cmd)
	cmd.Flags().StringVar(&verifier.When, "when", "", "the `CONDITION`: an invariant's name or an expression (default: the file's own)")
	cmd.Flags().BoolVar(&verifier.OtherFiles, "other-dats", false, "the DAT files differ from the recorded ones on purpose")
	cmd.Flags().StringVar(&junitPath, "junit", "", "write the results to `FILE` as JUnit XML")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		defer dats.close()
		if cmd.Flags().Changed("when") {
			if _, err := script.When(verifier.When); err != nil {
				return fmt.Errorf("--when: %w", err)
			}
		}
		paths, err := bugFiles(args)
		if err != nil {
			return err
		}
		if verifier.Library, err = dats.library(); err != nil {
			return err
		}
		var results []*result
		for _, path := range paths {
			results = append(results, verifyOne(cmd, verifier, path, len(paths) > 1))
			if cmd.Context().Err() != nil {
				return errors.New("interrupted")
			}
		}
		if err := writeJUnit(junitPath, "bug", results); err != nil {
			return err
		}
		return worstOf(results)
	}
	return cmd
}

func bugFiles(args []string) (paths []string, err error) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		err := fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
			// macOS keeps a file's attributes in ._NAME beside it.
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), "._") && strings.EqualFold(filepath.Ext(path), ".rec") {
				paths = append(paths, filepath.Join(arg, path))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		if len(paths) == before {
			return nil, fmt.Errorf("%s has no .rec file in it", arg)
		}
	}
	return paths, nil
}

func verifyOne(cmd *cobra.Command, verifier verify.Verifier, path string, oneOfMany bool) *result {
	res, began := &result{name: path}, time.Now()
	verdict, err := verifier.File(cmd.Context(), path)
	res.took, res.broken = time.Since(began), err
	printNotes(path, verdict.Notes)
	res.log.WriteString(strings.Join(verdict.Notes, "\n"))
	if err != nil {
		if oneOfMany {
			fmt.Fprintln(cmd.ErrOrStderr(), oneLine(err.Error()))
		}
		return res
	}
	sentence := fmt.Sprintf("%v: %s", verdict.Answer, verdict.Why)
	switch verdict.Answer {
	case verify.Happens:
		res.failure = errors.New(sentence)
	case verify.CannotTell:
		res.skipped = sentence
	case verify.Gone:
		sentence = fmt.Sprintf("%v (%.200s): %s", verdict.Answer, verdict.Condition, verdict.Why)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", path, oneLine(sentence))
	return res
}

// worstOf puts a file that could not be tried before a bug that happens, and that before one that cannot be told.
func worstOf(results []*result) error {
	var broken, happen, untold int
	for _, res := range results {
		switch {
		case res.broken != nil && len(results) == 1:
			return res.broken
		case res.broken != nil:
			broken++
		case res.failure != nil:
			happen++
		case res.skipped != "":
			untold++
		}
	}
	of := " of " + count(len(results), "file")
	switch {
	case broken > 0:
		return fmt.Errorf("%d%s could not be tried", broken, of)
	case happen > 0:
		return checkFailed{fmt.Errorf("the bug happens in %d%s", happen, of)}
	case untold > 0:
		return cannotTell{fmt.Errorf("cannot tell for %d%s", untold, of)}
	}
	return nil
}
