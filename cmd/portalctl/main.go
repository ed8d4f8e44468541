// Portalctl is the headless side of Portalscope: it runs scripts, reads DAT files
// and captures, and serves the sandbox. It needs no display and no cgo.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/cmd/internal/cli"
)

// commands holds a constructor for each subcommand; each file adds its own.
var commands []func() *cobra.Command

// checkFailed marks an error as a check that ran and failed (exit status 1),
// as against bad usage or unreadable input (exit status 2).
type checkFailed struct{ error }

func (e checkFailed) Unwrap() error { return e.error }

// cannotTell marks a check that has no answer. Its exit status makes git bisect skip the commit.
type cannotTell struct{ error }

func main() {
	host.RelayIfAsked()
	os.Exit(execute())
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "portalctl",
		Short: "The headless tool of Portalscope, an Asheron's Call client",
		Example: `  portalctl run docs/scripts/acceptance.txt
  portalctl replay bug.rec
  portalctl dat verify --dats ~/ac`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	cli.Finish(root)
	return root
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := rootCommand().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "portalctl:", oneLine(err.Error()))
	switch {
	case errors.As(err, new(checkFailed)):
		return 1
	case errors.As(err, new(cannotTell)):
		return 125
	}
	return 2
}

// oneLine also drops control characters, so that text from a file or a server cannot steer the terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
