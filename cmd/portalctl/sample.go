package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/cmd/internal/cli"
	"portalscope/world/sample"
)

func init() { commands = append(commands, sampleCommand) }

var scales = map[string]func(string, sample.Progress) error{"small": sample.Write, "retail": sample.WriteRetailScale}

func sampleCommand() *cobra.Command {
	var scale, weather string
	var quirks bool
	cmd := &cobra.Command{
		Use:   "sample DIR",
		Short: "Write the sample world as DAT files",
		Long: `Write the sample world into DIR: the portal, cell and language files, and a
sandbox.toml with its server objects. An earlier sample world there is replaced;
a folder with other DAT files, or an edited sandbox.toml, is refused.

With --scale retail the town stands on a mainland of villages and dungeons, and the
files are as large as the game's: 805,000 cell records, 80,000 portal records, 1.4 GB.

With --quirks it is small, and has every oddity that others have measured in the
game's own files: uncounted rooms, portals with no partner, hidden markers and the rest.

With --weather, every day of the small world has rain and thunder, or snow.`,
		Example: "  portalctl sample world && portalscope --dats world",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			write, ok := scales[scale]
			if !ok {
				return fmt.Errorf("--scale is small or retail, not %q", scale)
			}
			if quirks && scale != "small" {
				return errors.New("--quirks makes a small world, so it cannot go with --scale retail")
			}
			if quirks {
				write = sample.WriteQuirks
			}
			if weather != "" {
				write = func(dir string, progress sample.Progress) error {
					return sample.WriteInWeather(dir, sample.Weather(weather), progress)
				}
			}
			if err := write(args[0], showProgress); err != nil {
				return err
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), args[0])
			return err
		},
	}
	cmd.Flags().StringVar(&scale, "scale", "small", "the `SIZE` of the files: small or retail")
	cmd.Flags().BoolVar(&quirks, "quirks", false, "give the world the oddities of the game's own files")
	cli.Choices(cmd, "scale", "small", "retail")
	cmd.Flags().StringVar(&weather, "weather", "", "the `KIND` of weather on every day: rain or snow")
	cli.Choices(cmd, "weather", string(sample.Rain), string(sample.Snow))
	cmd.MarkFlagsMutuallyExclusive("scale", "weather")
	cmd.MarkFlagsMutuallyExclusive("quirks", "weather")
	return cmd
}

func showProgress(done float64, stage string) {
	fmt.Fprintf(os.Stderr, "Sample world %3.0f%%: %s\n", 100*done, stage)
}
