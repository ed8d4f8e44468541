package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/app/lint"
	"portalscope/net/rulebook"
)

func init() { commands = append(commands, lintCommand) }

func lintCommand() *cobra.Command {
	var asJSON bool
	var junit string
	var serverPort uint16
	cmd := &cobra.Command{
		Use:   "lint FILE",
		Short: "Find where a client or a server broke one of ACE's rules, in a capture or a recording",
		Long: `Find where a client or a server broke one of ACE's rules, or did something odd.
Each finding has its time, its frame (Wireshark's, in a capture) and a sentence.
The exit status is 1 if there is an error among them, and 0 if there are only notes.`,
		Example: "  portalctl run --record walk.rec docs/scripts/acceptance.txt && portalctl lint walk.rec",
		Args:    cobra.ExactArgs(1),
	}
	dats := addDatsFlag(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON line for each finding")
	cmd.Flags().StringVar(&junit, "junit", "", "write a test case for each rule to `FILE` as JUnit XML")
	cmd.Flags().Uint16Var(&serverPort, "port", 0, "the server's port, if it is not 9000 to 10013 and the capture lacks the handshake")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		defer dats.close()
		library, err := dats.library()
		if err != nil {
			return err
		}
		findings, notes, err := host.LintFile(cmd.Context(), paths[0], library, serverPort)
		if err != nil {
			return err
		}
		printNotes(paths[0], notes)
		if err := errors.Join(printFindings(cmd.OutOrStdout(), findings, asJSON), writeJUnit(junit, "lint", lintResults(findings))); err != nil {
			return err
		}
		return sumUpFindings(cmd.ErrOrStderr(), paths[0], findings)
	}
	return cmd
}

type lintLine struct {
	Rule     rulebook.Rule `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Time     float64       `json:"time"`
	Frame    int           `json:"frame"`
	Message  string        `json:"message"`
	Conn     int           `json:"conn"`
	File     string        `json:"file,omitempty"`
}

func printFindings(w io.Writer, findings []lint.Finding, asJSON bool) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	for _, f := range findings {
		if !asJSON {
			fmt.Fprintln(out, findingText(f))
		} else if err := encoder.Encode(lintLine{f.Rule, f.Severity, f.Time.Seconds(), f.Frame, f.Message, f.Conn, f.File}); err != nil {
			return err
		}
	}
	return out.Flush()
}

func findingText(f lint.Finding) string {
	where := fmt.Sprintf("%.3f s, frame %d", f.Time.Seconds(), f.Frame)
	if f.Conn != 0 {
		where += fmt.Sprintf(", connection %d", f.Conn)
	}
	if f.File != "" {
		where = f.File + ", " + where
	}
	return oneLine(fmt.Sprintf("%s: %s %s: %s", where, f.Severity, f.Rule, f.Message))
}

// lintResults has a case for each rule, so that a CI system can follow one from run to run.
func lintResults(findings []lint.Finding) (results []*result) {
	for _, entry := range lint.Rules() {
		res := &result{name: string(entry.Rule)}
		var broken []string
		for _, f := range findings {
			switch {
			case f.Rule != entry.Rule:
			case f.Severity == lint.Error:
				broken = append(broken, findingText(f))
			case f.Rule == lint.Skipped:
				res.skipped = f.Message
			default:
				fmt.Fprintln(&res.log, findingText(f))
			}
		}
		if len(broken) > 0 {
			res.failure = errors.New(strings.Join(broken, "\n"))
		}
		results = append(results, res)
	}
	return results
}

func sumUpFindings(log io.Writer, path string, findings []lint.Finding) error {
	broken := lint.Errors(findings)
	sum := fmt.Sprintf("%s: %s and %s", path, count(broken, "error"), count(len(findings)-broken, "note"))
	if broken > 0 {
		return checkFailed{errors.New(sum)}
	}
	fmt.Fprintln(log, sum)
	return nil
}
