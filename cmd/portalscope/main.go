// Portalscope is an Asheron's Call client inside a workbench that can explain every frame.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/shell"
	"portalscope/cmd/internal/cli"
	"portalscope/layouts"
	"portalscope/world/kit/slice"
)

// GLFW and OpenGL belong to the thread on which the process starts.
func init() { runtime.LockOSThread() }

func main() {
	host.RelayIfAsked()
	os.Exit(execute())
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the process at once
	err := run(ctx)
	if err == nil {
		return 0
	}
	sentence := strings.Join(strings.Fields(err.Error()), " ")
	fmt.Fprintln(os.Stderr, "portalscope:", sentence)
	showLastWords(sentence)
	if errors.As(err, new(*script.Failure)) {
		return 1
	}
	return 2
}

func run(ctx context.Context) error {
	options := &shell.Options{Folders: home.Find(), Out: cli.Plain(os.Stdout), Notes: os.Stderr}
	cmd := command(options)
	if fromLauncher(os.Args[1:]) {
		l, err := parseLaunch(hideArguments(), cmd.Flags())
		if err != nil {
			return err
		}
		options.Launched, options.World.Password = true, l.password
		cmd.SetArgs(l.args)
	}
	return cmd.ExecuteContext(ctx)
}

func command(options *shell.Options) *cobra.Command {
	var size string
	var watch watchFlags
	var tests testFlags
	cmd := &cobra.Command{
		Use:   "portalscope [RECORDING or CAPTURE]",
		Short: "An Asheron's Call client inside a workbench that can explain every frame",
		Long: `An Asheron's Call client inside a workbench that can explain every frame.
With no flags it plays on its own sample world and sandbox server.

` + launcherHelp,
		Example: `  portalscope --layout player
  portalscope bug.rec
  portalscope --dats "C:\Turbine\Asheron's Call" --server 127.0.0.1:9000 --account tester
  portalscope --watch 127.0.0.1:9010 --server 127.0.0.1:9000
  portalscope --size 1600x900 --script docs/scripts/acceptance-window.txt`,
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 1 {
				return fmt.Errorf("only one recording can be opened, and %.80q is a second; a path with spaces needs quotes", args[1])
			} else if len(args) == 1 {
				options.Recording = args[0]
			}
			if options.Size, err = parseSize(size); err != nil {
				return err
			}
			if scale := options.Scale; scale != 0 && !(scale >= minScale && scale <= maxScale) {
				return fmt.Errorf("--scale is a number from %g to %g", minScale, maxScale)
			}
			if err := watch.take(cmd.Flags(), options); err != nil {
				return err
			}
			if watch.Listen != "" {
				return watch.run(cmd.Context(), *options)
			}
			if err := options.World.Check(); err != nil {
				return err
			}
			// With no password from elsewhere, the login screen asks for it.
			if err := options.World.AskPassword(); err != nil && (options.Script != "" || !errors.Is(err, host.ErrNoPassword)) {
				return err
			}
			leaveOwnConsole()
			return tests.run(cmd, *options)
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return withoutArgument(err) })
	names := slice.Map(layouts.All(), func(layout layouts.Layout) string { return layout.Name })
	flags := cmd.Flags()
	options.World.AddFlags(flags)
	watch.add(flags, options)
	tests.add(flags, options)
	flags.StringVar(&options.Layout, "layout", "", "the `NAME` of the layout to open in: "+strings.Join(names, ", ")+" (default: the last one used)")
	flags.StringVar(&options.Script, "script", "", "play the script in `FILE`, and exit with its status if it fails or quits; or the tests of a FILE.star")
	flags.StringVar(&options.Record, "record", "", "record the run in `FILE`, for portalctl replay")
	flags.StringVar(&size, "size", "", "the window's size in pixels, as `WxH`")
	flags.Float32Var(&options.Scale, "scale", 0, "the size of text and widgets, as a `FACTOR` (default: the display's)")
	cli.AddProjectFlag(cmd)
	cli.Choices(cmd, "layout", names...)
	cli.Finish(cmd)
	return cmd
}

const (
	minScale, maxScale  = 0.5, 4.0
	minWidth, minHeight = 320, 240
	maxSide             = 8192
)

func parseSize(text string) (frame.Size, error) {
	if text == "" {
		return frame.Size{}, nil
	}
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	width, _ := strconv.Atoi(w)
	height, _ := strconv.Atoi(h)
	if width < minWidth || height < minHeight || max(width, height) > maxSide {
		return frame.Size{}, fmt.Errorf("--size is WxH, from %dx%d to %dx%d, not %.40q", minWidth, minHeight, maxSide, maxSide, text)
	}
	return frame.Size{Width: width, Height: height}, nil
}
