package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/audit"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

func init() { commands = append(commands, auditCommand) }

type auditTool struct {
	destinations, content, shard string
	json                         bool
	baseline                     datsFlag
	only                         *world.LandblockID // nil for all
}

func auditCommand() *cobra.Command {
	var tool auditTool
	cmd := &cobra.Command{
		Use:     "audit [LANDBLOCK]",
		Short:   "Arrive in every room, or at each destination of a list, and report what is wrong there",
		Example: "  portalctl audit 0x0125\n  portalctl audit --dats ~/ac --shard 1/4\n  portalctl audit --destinations portals.csv --json",
		Args:    cobra.ArbitraryArgs, // a location is several,
	}
	dats := addDatsFlag(cmd)
	cmd.Flags().StringVar(&tool.destinations, "destinations", "", "check the places in this `CSV` file, which has the columns cell, x, y and z (- is standard input)")
	cmd.Flags().StringVar(&tool.content, "content", "", "check the placements and portal destinations in this `DIR` of ACE's world SQL files")
	cmd.MarkFlagsMutuallyExclusive("content", "destinations")
	cmd.Flags().StringVar(&tool.baseline.dir, "baseline", "", "leave out what is wrong in this `DIR` of DAT files too, such as the untouched game's")
	cmd.Flags().StringVar(&tool.shard, "shard", "1/1", "check only part `i/n` of them, counting from 1")
	cmd.Flags().BoolVar(&tool.json, "json", false, "print a JSON line for each finding, and one with the totals")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			id, err := audit.ParseLandblock(strings.Join(args, " "))
			if err != nil {
				return err
			}
			tool.only = &id
		}
		if _, err := audit.Shard(nil, tool.shard); err != nil {
			return fmt.Errorf("--shard: %w", err)
		}
		set, err := dats.open()
		if err != nil {
			return err
		}
		defer set.Close()
		return tool.run(cmd.Context(), set, cmd.OutOrStdout())
	}
	return cmd
}

func (t auditTool) targets(ctx context.Context, set *dat.Set) ([]audit.Target, error) {
	switch {
	case t.destinations != "":
		targets, err := t.readDestinations()
		elsewhere := func(target audit.Target) bool { return t.only != nil && target.Cell.Landblock() != *t.only }
		return slices.DeleteFunc(targets, elsewhere), err
	case t.only != nil:
		return audit.RoomsOf(set, *t.only)
	}
	return audit.Rooms(ctx, set)
}

func (t auditTool) readDestinations() ([]audit.Target, error) {
	file := os.Stdin
	if t.destinations != "-" {
		var err error
		if file, err = os.Open(t.destinations); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	targets, err := audit.ReadDestinations(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.destinations, err)
	}
	return targets, nil
}

func (t auditTool) run(ctx context.Context, set *dat.Set, out io.Writer) error {
	const progressEvery = 2 * time.Second
	library, err := host.NewLibrary(set)
	if err != nil {
		return err
	}
	var baseline *land.Library
	if t.baseline.dir != "" {
		if baseline, err = t.baseline.library(); err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		defer t.baseline.close()
	}
	var targets []audit.Target
	var unread []audit.Finding
	if t.content != "" {
		targets, unread, err = audit.ContentTargets(ctx, t.content, home.Find().Cache, t.only)
	} else {
		targets, err = t.targets(ctx, set)
	}
	if err == nil {
		targets, err = audit.Shard(targets, t.shard)
	}
	if err != nil {
		return err
	}
	noun := "rooms"
	if t.destinations != "" {
		noun = "destinations"
	} else if t.content != "" {
		noun = "placements and destinations"
	}
	for _, finding := range unread {
		if err := t.print(out, finding, finding.String()); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "Checking %d %s.\n", len(targets), noun)
	began, told, notes := time.Now(), time.Duration(0), 0
	totals, err := audit.RunAgainst(ctx, library, baseline, targets, func(findings []audit.Finding, sofar audit.Totals) error {
		notes += slice.Count(findings, func(f audit.Finding) bool { return f.Severity == audit.Note })
		for _, finding := range findings {
			if err := t.print(out, finding, finding.String()); err != nil {
				return err
			}
		}
		if spent := time.Since(began); spent-told >= progressEvery {
			left := time.Duration(float64(spent) * float64(len(targets)-sofar.Checked) / float64(sofar.Checked))
			fmt.Fprintf(os.Stderr, "%d of %d, %d failed, %v to go\n", sofar.Checked, len(targets), sofar.Failed, left.Round(time.Second))
			told = spent
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("stopped after %d %s: %w", totals.Checked, noun, err)
	}
	totals.Checked, totals.Failed = totals.Checked+len(unread), totals.Failed+len(unread)
	if err := t.print(out, totals, fmt.Sprintf("%s checked: %d, failed: %d, notes: %d", noun, totals.Checked, totals.Failed, notes)); err != nil {
		return err
	}
	if totals.Failed > 0 {
		return checkFailed{fmt.Errorf("%d of %d %s failed the audit", totals.Failed, totals.Checked, noun)}
	}
	return nil
}

func (t auditTool) print(out io.Writer, value any, text string) error {
	if t.json {
		return json.NewEncoder(out).Encode(value)
	}
	_, err := fmt.Fprintln(out, text)
	return err
}
