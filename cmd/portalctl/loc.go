package main

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"portalscope/world"
)

func init() { commands = append(commands, locCommand) }

func locCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "loc TEXT",
		Short: "Read a location in any form and print it as JSON",
		Example: `  portalctl loc "42.1N, 33.6E"
  portalctl loc "Your location is: 0x2B110028 [104.27 191.11 48.0] 0.22 0 0 -0.97"`,
		DisableFlagParsing: true, // an unquoted location has words such as -60
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return cmd.Help()
			}
			loc, err := world.ParseLocation(strings.Join(args, " "))
			if err != nil {
				return err
			}
			return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
				Cell    world.CellID `json:"cell"`
				Pos     world.Vec3   `json:"pos"`
				Rot     world.Quat   `json:"rot"`
				Indoors bool         `json:"indoors"`
				Map     string       `json:"map"`
			}{loc.Cell, loc.Origin, loc.Rot, loc.Cell.Indoors(), loc.MapText(6)})
		},
	}
}
